//! Playing scripts, and the parts of a hook's effect that need the world.

use acanim_dat_schema::{Assets, HookKind, ScriptId, ScriptTableId, ScriptType};
use acanim_hooks::{ScriptError, Scripts, WorldRequest};

use super::{Object, ObjectKey, World, WorldError};
use crate::Host;

impl World {
    /// Adds a script to the queue of an object that is in the world.
    pub fn play_script(&mut self, key: ObjectKey, id: ScriptId) -> Result<(), WorldError> {
        self.require_in_world(key)?;
        self.queue_script(key, |scripts, assets, now| scripts.play(id, assets, now))
    }

    /// Plays the script that the object's table has for a type and an intensity, and returns its
    /// id.
    pub fn play_script_type(
        &mut self,
        key: ObjectKey,
        script_type: ScriptType,
        intensity: f32,
    ) -> Result<ScriptId, WorldError> {
        self.require_in_world(key)?;
        self.queue_script_type(key, script_type, intensity)
    }

    /// Plays the type and intensity of [`Self::set_default_script`].
    pub fn play_default_script(&mut self, key: ObjectKey) -> Result<ScriptId, WorldError> {
        let (script_type, intensity) = self.object(key)?.scripts.default_script();
        self.play_script_type(key, script_type, intensity)
    }

    /// Sets what the DefaultScript hooks play.
    pub fn set_default_script(
        &mut self,
        key: ObjectKey,
        script_type: ScriptType,
        intensity: f32,
    ) -> Result<(), WorldError> {
        super::finite(intensity.into(), "intensity")?;
        self.object_mut(key).map(|object| object.scripts.set_default_script(script_type, intensity))
    }

    /// Replaces an object's script table. Id 0 clears it; a missing one is refused.
    pub fn set_script_table(
        &mut self,
        key: ObjectKey,
        id: ScriptTableId,
    ) -> Result<(), WorldError> {
        self.object(key)?;
        let table = (id != ScriptTableId::NONE).then(|| self.assets.load(id)).transpose()?;
        self.object_mut(key).map(|object| object.scripts.set_table(table))
    }

    fn require_in_world(&self, key: ObjectKey) -> Result<(), WorldError> {
        if self.object(key)?.is_in_world() { Ok(()) } else { Err(WorldError::OutOfWorld) }
    }

    pub(super) fn queue_script_type(
        &mut self,
        key: ObjectKey,
        script_type: ScriptType,
        intensity: f32,
    ) -> Result<ScriptId, WorldError> {
        self.queue_script(key, |scripts, assets, now| {
            scripts.play_type(script_type, intensity, assets, now)
        })
    }

    pub(super) fn queue_script<T>(
        &mut self,
        key: ObjectKey,
        play: impl FnOnce(&mut Scripts, &Assets, f64) -> Result<T, ScriptError>,
    ) -> Result<T, WorldError> {
        let object = self.objects.get_mut(key).ok_or(WorldError::NoSuchObject)?;
        let played = play(&mut object.scripts, &self.assets, self.now)?;
        object.list_as_timed(key, &mut self.timed);
        Ok(played)
    }

    /// Reports a script that the library itself tried to play, unless nothing was meant to play.
    pub(super) fn report_script<T>(&mut self, key: ObjectKey, played: Result<T, WorldError>) {
        match played {
            Ok(_)
            | Err(
                WorldError::OutOfWorld
                | WorldError::Script(ScriptError::NoTable | ScriptError::NotInTable(..)),
            ) => {}
            Err(error) => self.outbox.refused(key, error),
        }
    }

    /// Applies a hook's whole effect. Returns false if its object is gone.
    #[inline]
    pub(super) fn apply_hook(
        &mut self,
        key: ObjectKey,
        hook: &HookKind,
        host: &mut impl Host,
    ) -> bool {
        let Some(object) = self.objects.get_mut(key) else { return false };
        match object.effects.apply(hook, self.now, || self.random.f32()) {
            Ok(None) if object.effects.has_ramps() => object.list_as_timed(key, &mut self.timed),
            Ok(None) => {}
            Ok(Some(request)) => {
                let granted = self.grant(key, request, host);
                self.report_script(key, granted);
            }
            Err(error) => self.outbox.refused(key, error),
        }
        true
    }

    fn grant(
        &mut self,
        key: ObjectKey,
        request: WorldRequest,
        host: &mut impl Host,
    ) -> Result<(), WorldError> {
        match request {
            WorldRequest::EndEthereal => {
                let object = self.object_mut(key)?;
                let can_collide = object.is_in_world() && object.attachment.is_none();
                object.effects.end_ethereal(can_collide && host.is_occupied(key));
                Ok(())
            }
            WorldRequest::PlayScript(id) => self.play_script(key, id),
            WorldRequest::PlayDefaultScript => self.play_default_script(key).map(drop),
            WorldRequest::PlayChildScript(part) => {
                let child = self
                    .held_by(self.object(key)?)
                    .find_map(|(child, holder)| (holder == part).then_some(child));
                child.map_or(Ok(()), |child| self.play_default_script(child).map(drop))
            }
            _ => Ok(()),
        }
    }

    /// Takes objects that are gone, or whose ramps and scripts have ended, off the list.
    pub(super) fn prune_timed(&mut self) {
        self.timed.retain(|&key| {
            self.objects.get_mut(key).is_some_and(|object| {
                object.is_timed = object.effects.has_ramps() || !object.scripts.is_empty();
                object.is_timed
            })
        });
    }

    /// Steps every ramp and timer.
    pub(super) fn step_ramps(&mut self) {
        self.prune_timed();
        let Self { objects, timed, outbox, assets, now, .. } = self;
        for &key in &*timed {
            let Some(object) = objects.get_mut(key) else { continue };
            let is_in_world = object.is_in_world();
            // A timer that runs out while its object is out of the world is lost.
            let stepped = object.effects.step_ramps(*now, |script| {
                if is_in_world && let Err(error) = object.scripts.play(script, assets, *now) {
                    outbox.refused(key, error);
                }
            });
            stepped.unwrap_or_else(|error| outbox.refused(key, error));
        }
    }
}

impl Object {
    fn list_as_timed(&mut self, key: ObjectKey, timed: &mut Vec<ObjectKey>) {
        if !std::mem::replace(&mut self.is_timed, true) {
            timed.push(key);
        }
    }
}
