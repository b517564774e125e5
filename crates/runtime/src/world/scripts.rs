//! Playing scripts, and the parts of a hook's effect that need the world.

use acanim_dat_schema::{HookKind, ScriptId, ScriptTableId, ScriptType};
use acanim_hooks::{ScriptError, WorldRequest};

use super::{ObjectKey, World, WorldError};
use crate::Host;

impl World {
    /// Adds a script to the queue of an object that is in the world.
    pub fn play_script(&mut self, key: ObjectKey, id: ScriptId) -> Result<(), WorldError> {
        self.require_in_world(key)?;
        let object = self.objects.get_mut(key).ok_or(WorldError::NoSuchObject)?;
        Ok(object.scripts.play(id, &self.assets, self.now)?)
    }

    /// Plays the script that the object's table has for a type and an intensity, and returns its id.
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
        let object = self.objects.get_mut(key).ok_or(WorldError::NoSuchObject)?;
        Ok(object.scripts.play_type(script_type, intensity, &self.assets, self.now)?)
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
                let is_there = |&child: &ObjectKey| {
                    self.objects
                        .get(child)
                        .and_then(|it| it.attachment)
                        .is_some_and(|it| it.holding.part == part)
                };
                let child = self.object(key)?.children.iter().copied().find(is_there);
                child.map_or(Ok(()), |child| self.play_default_script(child).map(drop))
            }
            _ => Ok(()),
        }
    }

    /// Steps every ramp and timer.
    pub(super) fn step_ramps(&mut self) {
        let Self { objects, outbox, assets, now, .. } = self;
        for (key, object) in objects.iter_mut().filter(|(_, object)| object.effects.has_ramps()) {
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
