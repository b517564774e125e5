//! Which poses have changed since a host last looked.

use acanim_runtime::{ObjectKey, WorldId};
use slotmap::SecondaryMap;

use super::Scene;

/// One entry of the effect pose registry that isn't what it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// The object has a pose for the first time, or a new [`version`](crate::Posed::version) of it.
    Updated(ObjectKey),
    /// The object had a pose, and now has none.
    Gone(ObjectKey),
}

/// Remembers what one of the host's systems has seen of one scene. Each system keeps its own.
#[derive(Clone, Debug, Default)]
pub struct ChangeTracker {
    versions: SecondaryMap<ObjectKey, u64>,
    changes: Vec<Change>,
    world: Option<WorldId>,
}

impl ChangeTracker {
    /// A tracker that has seen nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// What has gone since the last call, and then what has been updated.
    pub fn poll(&mut self, scene: &Scene) -> &[Change] {
        let Self { versions, changes, world } = self;
        changes.clear();
        if world.as_ref() != Some(scene.world().id()) {
            *world = Some(scene.world().id().clone());
            changes.extend(std::mem::take(versions).keys().map(Change::Gone));
        }
        versions.retain(|key, _| {
            scene.posed(key).inspect_err(|_| changes.push(Change::Gone(key))).is_ok()
        });
        for (key, posed) in scene.iter() {
            if versions.insert(key, posed.version()) != Some(posed.version()) {
                changes.push(Change::Updated(key));
            }
        }
        changes
    }
}
