//! What each type of hook does.

use acanim_csequence::{EPSILON, NotFinite};
use acanim_dat_schema::{HookKind, ScriptId};
use glam::Vec2;

use super::ramp::{Channel, Ramp, Target};
use super::{EffectError, Effects};

/// The rest of a hook's effect, which needs more than the object's own state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorldRequest {
    /// Find out whether something is inside the object, and tell [`Effects::end_ethereal`].
    EndEthereal,
    /// Play the object's default script.
    PlayDefaultScript,
    /// Play the default script of the first child that is attached at this part.
    PlayChildScript(usize),
    /// Play this script, if the object is in the world.
    PlayScript(ScriptId),
}

impl Effects {
    /// False for the commonest hooks, which only the host acts on: the sounds, an attack, and an
    /// animation's end. [`Self::apply`] does nothing with those.
    #[inline]
    pub fn acts_on(hook: &HookKind) -> bool {
        use HookKind::{AnimationDone, Attack, Sound, SoundTable, SoundTweaked};
        !matches!(
            hook,
            Sound { .. } | SoundTable { .. } | SoundTweaked { .. } | Attack { .. } | AnimationDone
        )
    }

    /// Applies a hook at time `now`, and returns whatever is left for the world to do.
    ///
    /// `random` gives a number in `0..1`, and is called only for a CallPES with a pause. A part
    /// index that is out of range changes nothing.
    ///
    /// # Errors
    /// A number isn't finite, a scale is too large, or too many ramps are running. Nothing changes.
    pub fn apply(
        &mut self,
        hook: &HookKind,
        now: f64,
        random: impl FnOnce() -> f32,
    ) -> Result<Option<WorldRequest>, EffectError> {
        match *hook {
            HookKind::Ethereal { ethereal: 0 } => return Ok(Some(WorldRequest::EndEthereal)),
            HookKind::DefaultScript => return Ok(Some(WorldRequest::PlayDefaultScript)),
            HookKind::DefaultScriptPart { part_index } => {
                return Ok(Some(WorldRequest::PlayChildScript(part_index as usize)));
            }
            HookKind::CallPes { script_id, pause } if pause < EPSILON => {
                return Ok(Some(WorldRequest::PlayScript(script_id)));
            }
            HookKind::CallPes { script_id, pause } => {
                self.add_ramp(Ramp {
                    target: Target::Timer(script_id),
                    start: 0.0,
                    end: 1.0,
                    time: pause * random(),
                    began: now,
                })?;
            }
            HookKind::Ethereal { .. } => self.edit().set_ethereal(true),
            HookKind::NoDraw { no_draw } => self.edit().set_no_draw(no_draw != 0),
            HookKind::SetLight { lights_on } => self.edit().set_lights(lights_on != 0),
            HookKind::SetOmega { axis } => self.edit().set_omega(axis)?,
            HookKind::TextureVelocity { u_speed, v_speed } => {
                self.scroll(None, Vec2::new(u_speed, v_speed))?;
            }
            HookKind::TextureVelocityPart { part_index, u_speed, v_speed } => {
                self.scroll(Some(part_index as usize), Vec2::new(u_speed, v_speed))?;
            }
            _ => self.ramp_of(hook, now).map_or(Ok(()), |ramp| self.begin_ramp(ramp))?,
        }
        Ok(None)
    }

    fn ramp_of(&self, hook: &HookKind, began: f64) -> Option<Ramp> {
        let part = |channel, index: u32| {
            ((index as usize) < self.parts().len()).then_some(Target::Part(channel, index as usize))
        };
        let (target, start, end, time) = match *hook {
            HookKind::Transparent { start, end, time } => {
                (Target::AllParts(Channel::Translucency), start, end, time)
            }
            HookKind::Luminous { start, end, time } => {
                (Target::AllParts(Channel::Luminosity), start, end, time)
            }
            HookKind::Diffuse { start, end, time } => {
                (Target::AllParts(Channel::Diffuse), start, end, time)
            }
            HookKind::TransparentPart { part_index, start, end, time } => {
                (part(Channel::Translucency, part_index)?, start, end, time)
            }
            HookKind::LuminousPart { part_index, start, end, time } => {
                (part(Channel::Luminosity, part_index)?, start, end, time)
            }
            HookKind::DiffusePart { part_index, start, end, time } => {
                (part(Channel::Diffuse, part_index)?, start, end, time)
            }
            HookKind::Scale { end, time } => (Target::Scale, self.scale, end, time),
            _ => return None,
        };
        Some(Ramp { target, start, end, time, began })
    }

    fn scroll(&mut self, part: Option<usize>, velocity: Vec2) -> Result<(), EffectError> {
        NotFinite::unless(velocity.is_finite(), "texture velocity")?;
        match part {
            Some(index) => self.look.change_one(index, |part| part.texture_velocity = velocity),
            None => self.look.change_all(|part| part.texture_velocity = velocity),
        }
        Ok(())
    }
}
