//! Making, removing, entering, leaving and hiding.

use std::sync::Arc;

use acanim_csequence::Node;
use acanim_dat_schema::{Frame, Model, MotionTableId, ScriptId, ScriptType};
use acanim_motiontable::Table;
use glam::Vec3;

use super::outbox::Outbox;
use super::spec::Shape;
use super::{Object, ObjectKey, ObjectSpec, World, WorldError};
use crate::cursor::Sample;
use crate::{Actor, ObjectFlags};

const DEFAULT_FRAMERATE: f32 = 30.0;

impl World {
    /// Makes an object, out of the world and off the ground.
    ///
    /// # Errors
    /// The Setup is missing, something that it needs is damaged, or a number isn't finite. A
    /// missing table or animation is only left out.
    pub fn create(&mut self, spec: ObjectSpec) -> Result<ObjectKey, WorldError> {
        let object = self.build(spec)?;
        Ok(self.insert(object))
    }

    /// Removes an object and makes another, with a new key, in its stead. If that fails the old one
    /// stays.
    pub fn replace(&mut self, key: ObjectKey, spec: ObjectSpec) -> Result<ObjectKey, WorldError> {
        self.object(key)?;
        let object = self.build(spec)?;
        self.remove(key)?;
        Ok(self.insert(object))
    }

    fn build(&self, spec: ObjectSpec) -> Result<Object, WorldError> {
        let model = match spec.shape {
            Shape::None => Arc::default(),
            Shape::Mesh(mesh) => Arc::new(Model::of_mesh(mesh)),
            Shape::Setup(id) => self.assets.load::<Model>(id)?,
        };
        let mut actor = Actor::without_table(self.reading, spec.flags);
        actor.set_run_rate(spec.run_rate)?;
        let animation = self.assets.load_optional(model.default_animation())?;
        if let Some(node) = animation.and_then(|clip| Node::new(clip, 0, -1, DEFAULT_FRAMERATE)) {
            actor.sequence_mut().append(node)?;
        }
        // The host can't know the key yet, so it isn't told of motions that complete in the making.
        actor.set_table(
            self.assets.load_optional(spec.table.unwrap_or(model.default_motion_table()))?,
            &mut (),
        )?;
        let mut object = Object::new(model, actor);
        object.effects.set_scale(spec.scale)?;
        object.scripts.set_table(self.assets.load_optional(object.model.default_script_table())?);
        object.set_placement(spec.placement);
        Ok(object)
    }

    fn insert(&mut self, object: Object) -> ObjectKey {
        let script = object.model.default_script();
        let key = self.objects.insert(object);
        if script != ScriptId::NONE {
            let played =
                self.queue_script(key, |scripts, assets, now| scripts.play(script, assets, now));
            self.report_script(key, played);
        }
        self.structure_revision += 1;
        key
    }

    /// Removes an object, and detaches its children. Nothing of it is delivered any more.
    pub fn remove(&mut self, key: ObjectKey) -> Result<(), WorldError> {
        while let Some(&child) = self.object(key)?.children.last() {
            self.detach(child)?;
        }
        self.unlink(key)?;
        self.objects.remove(key);
        self.outbox.tidy(|key| self.objects.contains_key(key));
        if self.timed.len() > 2 * self.objects.len() {
            self.prune_timed();
        }
        self.structure_revision += 1;
        Ok(())
    }

    /// Puts an object into the world, or moves it there anew. Its links are skipped, so that a
    /// corpse or an open door appears in its final pose.
    ///
    /// Returns a launch velocity as [`Self::set_on_ground`] does.
    pub fn enter_world(
        &mut self,
        key: ObjectKey,
        root: Frame,
        on_ground: bool,
    ) -> Result<Option<Vec3>, WorldError> {
        self.set_root(key, root)?;
        let now = self.now;
        let (object, outbox) = self.split(key)?;
        object.active = !object.flags().contains(ObjectFlags::STATIC);
        // An early step has already taken the clock past the world's time.
        object.clock = if object.stepped_early { object.clock.max(now) } else { now };
        let launch = object.enter(key, on_ground, outbox);
        self.settle_children(key)?;
        Ok(launch)
    }

    /// Takes an object out of the world. Its pending motions complete without success, and its key,
    /// scripts and effects are kept.
    ///
    /// Returns a launch velocity as [`Self::set_on_ground`] does.
    pub fn leave_world(&mut self, key: ObjectKey) -> Result<Option<Vec3>, WorldError> {
        let (object, outbox) = self.split(key)?;
        if object.attachment.is_some() {
            return Err(WorldError::IsChild);
        }
        let (was_in_world, launch) = (object.is_in_world(), object.leave(key, outbox));
        if was_in_world {
            self.settle_children(key)?;
        }
        Ok(launch)
    }

    /// Hides or unhides an object. That stops or resumes its motion, hides or shows what it holds,
    /// and plays the script that fades it.
    pub fn set_hidden(&mut self, key: ObjectKey, hidden: bool) -> Result<(), WorldError> {
        if std::mem::replace(&mut self.object_mut(key)?.hidden, hidden) == hidden {
            return Ok(());
        }
        let played = self.queue_script_type(
            key,
            if hidden { ScriptType::HIDE } else { ScriptType::UNHIDE },
            1.0,
        );
        self.report_script(key, played);
        for index in 0..self.object(key)?.children.len() {
            self.set_no_draw(self.object(key)?.children[index], hidden)?;
        }
        self.remove_links(key)
    }

    /// Does [`Actor::set_table`] for an object. Id 0 takes its table away; a missing one is
    /// refused.
    pub fn set_table(&mut self, key: ObjectKey, id: MotionTableId) -> Result<(), WorldError> {
        self.object(key)?;
        let table =
            (id != MotionTableId::NONE).then(|| self.assets.load::<Table>(id)).transpose()?;
        let (object, outbox) = self.split(key)?;
        let (actor, mut events) = object.actor_with_events(key, outbox);
        actor.set_table(table, &mut events)?;
        // In place of the old one, so that an object that isn't being stepped doesn't keep the old
        // table's pose.
        object.take_sample();
        Ok(())
    }
}

impl Object {
    pub(super) fn enter(
        &mut self,
        key: ObjectKey,
        on_ground: bool,
        outbox: &mut Outbox,
    ) -> Option<Vec3> {
        let (actor, mut events) = self.actor_with_events(key, outbox);
        let launch = actor.enter_world(on_ground, &mut events);
        self.withdraw();
        self.take_sample();
        launch
    }

    pub(super) fn leave(&mut self, key: ObjectKey, outbox: &mut Outbox) -> Option<Vec3> {
        let (actor, mut events) = self.actor_with_events(key, outbox);
        let launch = actor.leave_world(&mut events);
        (self.active, self.topmost) = (false, None);
        self.withdraw();
        self.sample = Sample::default();
        launch
    }
}
