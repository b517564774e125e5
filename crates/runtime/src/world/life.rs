//! Making, removing, entering, leaving and hiding.

use acanim_dat_schema::Frame;
use acanim_wire::StateWord;
use glam::Vec3;

use super::{Object, ObjectKey, World};
use crate::body::{Body, ObjectSpec};
use crate::error::WorldError;

impl World {
    /// Makes an object, out of the world and off the ground.
    ///
    /// ```
    /// # use acanim_runtime::dat_schema::{Frame, sample};
    /// # use acanim_runtime::{ObjectSpec, World, WorldOptions};
    /// let mut world = World::new(sample::assets()?, 0.0, WorldOptions::default())?;
    /// let door = world.create(ObjectSpec::new(sample::DOOR))?;
    /// world.enter_world(door, Frame::IDENTITY, true)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Body::new`].
    pub fn create(&mut self, spec: ObjectSpec) -> Result<ObjectKey, WorldError> {
        let body = self.build(spec)?;
        self.insert(body, &spec)
    }

    /// Removes an object and makes another, with a new key, in its stead.
    ///
    /// # Errors
    /// As for [`Body::new`]. The old object then stays.
    pub fn replace(&mut self, key: ObjectKey, spec: ObjectSpec) -> Result<ObjectKey, WorldError> {
        self.object(key)?;
        let body = self.build(spec)?;
        self.remove(key)?;
        self.insert(body, &spec)
    }

    pub(crate) fn build(&self, mut spec: ObjectSpec) -> Result<Body, WorldError> {
        spec.reading.get_or_insert(self.reading);
        Body::build(&self.assets, spec, self.now)
    }

    pub(crate) fn insert(
        &mut self,
        body: Body,
        spec: &ObjectSpec,
    ) -> Result<ObjectKey, WorldError> {
        let id = body.id();
        let key = self.objects.insert(Object::new(body, self.ticker));
        self.targets.objects.extend(id.map(|id| (id, key)));
        self.work.far.make_room(key.slot());
        self.follow_player_flag(key)?;
        self.edit(key, |body, events| body.finish_making(spec, events)).map(|()| key)
    }

    /// Removes an object, and detaches its children. Its undelivered events are dropped.
    pub fn remove(&mut self, key: ObjectKey) -> Result<(), WorldError> {
        while let Some(&child) = self.object(key)?.children().last() {
            self.detach(child)?;
        }
        self.unlink(key)?;
        let object = self.objects.remove(key).ok_or(WorldError::NoSuchObject)?;
        // A newer object may have taken the id, and then keeps it.
        if let Some(id) = object.id().filter(|&id| self.key_of(id) == Some(key)) {
            self.targets.objects.remove(&id);
        }
        self.named_removals += u64::from(object.body.id().is_some());
        self.work.forget(key.slot());
        self.outbox.tidy(|key| self.objects.contains(key));
        if self.work.timed.len() > 2 * self.objects.len() {
            self.prune_timed();
        }
        Ok(())
    }

    /// Does [`Body::enter_world`] for an object, and whatever it holds enters with it.
    ///
    /// # Errors
    /// It is a child, the root isn't finite, or its rotation is zero.
    pub fn enter_world(
        &mut self,
        key: ObjectKey,
        root: Frame,
        on_ground: bool,
    ) -> Result<Option<Vec3>, WorldError> {
        let stepped_early = self.parentless(key)?.stepped_early;
        let launch = self.edit(key, |body, events| {
            let played_to = body.clock.played_to;
            let launch = body.enter_world(root, on_ground, events)?;
            // An early step has taken its clock past the world's time, and mustn't be played twice.
            if stepped_early {
                body.clock.played_to = played_to.max(body.now());
            }
            Ok::<_, WorldError>(launch)
        })??;
        self.settle_children(key).map(|()| launch)
    }

    /// Does [`Body::leave_world`] for an object, and whatever it holds leaves with it. Its key is
    /// kept.
    ///
    /// # Errors
    /// It is a child.
    pub fn leave_world(&mut self, key: ObjectKey) -> Result<Option<Vec3>, WorldError> {
        let was_in_world = self.parentless(key)?.is_in_world();
        let launch = self.take_out(key)?;
        if was_in_world {
            self.settle_children(key)?;
        }
        Ok(launch)
    }

    /// Takes one object out of the world, and leaves its children as they are.
    pub(super) fn take_out(&mut self, key: ObjectKey) -> Result<Option<Vec3>, WorldError> {
        self.object_mut(key)?.family.topmost = None;
        self.edit(key, |body, events| body.leave_world(events))
    }

    /// Does [`Body::set_hidden`] for an object, and hides or shows what it holds.
    pub fn set_hidden(&mut self, key: ObjectKey, hidden: bool) -> Result<(), WorldError> {
        self.edit(key, |body, events| body.set_hidden(hidden, events))?;
        self.hide_children(key)
    }

    /// Does [`Body::set_state`] for an object, and hides or shows what it holds.
    pub fn set_state(&mut self, key: ObjectKey, state: StateWord) -> Result<(), WorldError> {
        self.edit(key, |body, events| body.set_state(state, events))?;
        self.hide_children(key)
    }

    /// The object, or an error if it is a child, whose place depends on its parent.
    pub(super) fn parentless(&self, key: ObjectKey) -> Result<&Object, WorldError> {
        let object = self.object(key)?;
        if object.attachment().is_some() { Err(WorldError::IsChild) } else { Ok(object) }
    }
}
