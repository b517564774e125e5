//! A body's hooks and scripts.

use acanim_csequence::NotFinite;
use acanim_dat_schema::{DataId, Hook, HookKind, ScriptId, ScriptTableId, ScriptType};
use acanim_hooks::{ScriptError, WorldRequest};

use super::{Body, BodySink, HookTarget};
use crate::error::WorldError;

/// Reports a script that the library itself tried to play, unless nothing was meant to play.
pub(super) fn report_script<T>(
    played: Result<T, impl Into<WorldError>>,
    events: &mut impl BodySink,
) {
    match played.map_err(Into::into) {
        Ok(_)
        | Err(
            WorldError::OutOfWorld
            | WorldError::Script(ScriptError::NoTable | ScriptError::NotInTable(..)),
        ) => {}
        Err(error) => events.refused(error),
    }
}

impl Body {
    /// Adds a script to its queue.
    ///
    /// # Errors
    /// It is out of the world, the script can't be loaded, or the queue is full.
    pub fn play_script(&mut self, id: ScriptId) -> Result<(), WorldError> {
        self.require_in_world()?;
        Ok(self.scripts.play(id, &self.assets, self.now)?)
    }

    /// Plays the script that its table has for a type and an intensity, and returns that one's id.
    ///
    /// # Errors
    /// As for [`Self::play_script`]; or it has no script table, or that has no such script.
    pub fn play_script_type(
        &mut self,
        script_type: ScriptType,
        intensity: f32,
    ) -> Result<ScriptId, WorldError> {
        self.require_in_world()?;
        Ok(self.scripts.play_type(script_type, intensity, &self.assets, self.now)?)
    }

    /// Plays the type and intensity of [`Self::set_default_script`].
    ///
    /// # Errors
    /// As for [`Self::play_script_type`].
    pub fn play_default_script(&mut self) -> Result<ScriptId, WorldError> {
        let (script_type, intensity) = self.scripts.default_script();
        self.play_script_type(script_type, intensity)
    }

    /// Plays the default script because a hook says so.
    pub(crate) fn answer_default_script(&mut self, events: &mut impl BodySink) {
        report_script(self.play_default_script(), events);
    }

    fn require_in_world(&self) -> Result<(), WorldError> {
        if self.is_in_world() { Ok(()) } else { Err(WorldError::OutOfWorld) }
    }

    /// Sets what the DefaultScript hooks play.
    ///
    /// # Errors
    /// The intensity isn't finite.
    pub fn set_default_script(
        &mut self,
        script_type: ScriptType,
        intensity: f32,
    ) -> Result<(), WorldError> {
        NotFinite::unless(intensity.is_finite(), "intensity")?;
        self.scripts.set_default_script(script_type, intensity);
        Ok(())
    }

    /// Replaces its script table. Id 0 clears it.
    ///
    /// # Errors
    /// The table is missing or damaged.
    pub fn set_script_table(&mut self, id: ScriptTableId) -> Result<(), WorldError> {
        let table = (id != ScriptTableId::NONE).then(|| self.assets.load(id)).transpose()?;
        self.scripts.set_table(table);
        Ok(())
    }

    /// Replaces the id of its sound table, which only the host uses. 0 clears it.
    pub fn set_sound_table(&mut self, sound_table: DataId) {
        self.sound_table = sound_table;
    }

    /// Keeps it from being drawn while its holder is hidden, and then gives it its own no-draw back.
    /// Returns whether that is a change.
    pub(crate) fn hide_with_holder(&mut self, is_hidden: bool) -> bool {
        let changes = is_hidden != self.effects.own_no_draw.is_some();
        if changes {
            let own = self.effects.own_no_draw.take().unwrap_or(self.effects.no_draw());
            self.effects_mut().set_no_draw(is_hidden || own);
            self.effects.own_no_draw = is_hidden.then_some(own);
        }
        changes
    }

    /// The same for a loaded body. Version 1 didn't save the no-draw to go back to.
    #[cfg(feature = "save")]
    pub(crate) fn restore_hiding(&mut self, is_hidden: bool) {
        self.effects.own_no_draw = self.effects.own_no_draw.or(is_hidden.then_some(false));
    }

    /// Whether it, or what holds it, is hidden.
    pub(crate) fn hides_what_it_holds(&self) -> bool {
        self.hidden || self.effects.own_no_draw.is_some()
    }

    /// Whether it has ramps, timers or scripts, which need a visit in every frame.
    #[inline]
    pub(crate) fn is_timed(&self) -> bool {
        self.effects.has_ramps() || !self.scripts.is_empty()
    }

    /// Gives a hook its effect, unless that is on a child.
    #[inline]
    pub(crate) fn apply_hook(
        &mut self,
        hook: &HookKind,
        random: &mut fastrand::Rng,
        is_occupied: impl FnOnce() -> bool,
        events: &mut impl BodySink,
    ) -> HookTarget {
        match self.effects.apply(hook, self.now, || random.f32()) {
            Ok(Some(WorldRequest::PlayChildScript(part))) => return HookTarget::ChildAt(part),
            Ok(Some(WorldRequest::PlayScript(id))) => report_script(self.play_script(id), events),
            Ok(Some(WorldRequest::PlayDefaultScript)) => self.answer_default_script(events),
            Ok(Some(WorldRequest::EndEthereal)) => {
                let can_collide = self.is_in_world() && !self.held;
                self.effects.end_ethereal(can_collide && is_occupied());
            }
            Ok(_) => {}
            Err(error) => events.refused(error.into()),
        }
        HookTarget::Itself
    }

    /// Steps every ramp and timer. A timer that runs out while it is out of the world is lost.
    pub(crate) fn step_ramps(&mut self, events: &mut impl BodySink) {
        let Self { effects, scripts, assets, now, actor, .. } = self;
        let stepped = effects.step_ramps(*now, |script| {
            if actor.is_in_world() {
                report_script(scripts.play(script, assets, *now), events);
            }
        });
        stepped.unwrap_or_else(|error| events.refused(error.into()));
    }

    pub(crate) fn next_script_hook(&mut self, events: &mut impl BodySink) -> Option<Hook> {
        self.scripts.next_due(self.now).unwrap_or_else(|limit| {
            events.refused(WorldError::Limit(limit));
            None
        })
    }
}
