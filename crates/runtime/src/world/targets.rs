//! Finding what an errand or a stick is aimed at.

use acanim_csequence::NotFinite;
use acanim_movement::Target;
use acanim_wire::ServerId;
use educe::Educe;
use rustc_hash::FxHashMap;
use slotmap::Key;

use super::{ObjectKey, World};
use crate::error::WorldError;

#[derive(Debug, Default, Educe)]
#[educe(Clone)]
pub(super) struct Targets {
    /// The objects that have an id.
    pub(super) objects: FxHashMap<ServerId, ObjectKey>,
    /// The host's own.
    pub(super) placed: FxHashMap<ServerId, Target>,
}

impl World {
    /// The object that was made [with this id](crate::ObjectSpec::with_id).
    pub fn key_of(&self, id: ServerId) -> Option<ObjectKey> {
        self.targets.objects.get(&id).copied()
    }

    /// What an errand or a stick finds under this id: an object that is in the world, else a target
    /// of the host's. An object that is held is found where its holder is.
    pub fn target(&self, id: ServerId) -> Option<Target> {
        let object = self.key_of(id).and_then(|key| self.object_as_target(key));
        object.or_else(|| self.targets.placed.get(&id).copied())
    }

    fn object_as_target(&self, key: ObjectKey) -> Option<Target> {
        let object = self.get(key)?;
        let mut target = self.topmost(object).body.as_target()?;
        target.holder_radius = object.attachment().map(|_| target.size.radius);
        (target.size, target.incarnation) = (object.body.size(), key.data().as_ffi());
        Some(target)
    }

    /// Places a target that isn't one of the world's objects, or moves it. `None` takes it away.
    ///
    /// # Errors
    /// A number isn't finite.
    pub fn set_target(&mut self, id: ServerId, target: Option<Target>) -> Result<(), WorldError> {
        NotFinite::unless(target.is_none_or(|target| target.is_finite()), "target")?;
        match target {
            Some(target) => self.targets.placed.insert(id, target),
            None => self.targets.placed.remove(&id),
        };
        Ok(())
    }
}
