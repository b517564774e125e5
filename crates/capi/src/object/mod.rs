//! One object, by its key.

pub mod life;
pub mod look;
pub mod motion;
pub mod state;

use acanim_runtime::{ObjectKey, World};

use crate::error::Outcome;
use crate::kinds::Status;
use crate::scene::{Scene, change};

/// Runs an export that changes one object.
fn edit(
    scene: Option<&Scene>,
    key: u64,
    body: impl FnOnce(&mut World, ObjectKey) -> Outcome,
) -> Status {
    change(scene, |contents| {
        let key = contents.keys.key(key)?;
        body(contents.world_mut(), key)
    })
}
