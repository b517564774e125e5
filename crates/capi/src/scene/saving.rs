//! Checkpoints and saves. Each holds the scene with its roster.

use std::mem::MaybeUninit;

use acanim_presenter::SceneCheckpoint;
use acanim_runtime::Roster;
use acanim_runtime::save::{SaveFile, Saver};

use super::{Contents, Scene, change, read};
use crate::assets::Assets;
use crate::error::guard;
use crate::exclusive::Exclusive;
use crate::kinds::Status;
use crate::pointers::{Buffer, array, hand_over, need, take_back};

/// A scene as it was at one moment, in memory.
#[derive(Debug)]
pub struct Checkpoint(Exclusive<(SceneCheckpoint, Roster)>);

/// Takes a checkpoint, which can be rewound to any number of times.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_checkpoint_new(
    scene: Option<&Scene>,
    made: Option<&mut MaybeUninit<*mut Checkpoint>>,
) -> Status {
    read(scene, |Contents { stage, roster, .. }| {
        hand_over(made, || Ok(Checkpoint(Exclusive::new((stage.checkpoint(), roster.clone())))))
    })
}

/// Takes a checkpoint in the memory of an old one.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_checkpoint_retake(
    scene: Option<&Scene>,
    checkpoint: Option<&Checkpoint>,
) -> Status {
    read(scene, |contents| {
        let (stage, roster) = &mut *need!(checkpoint).0.write()?;
        contents.stage.checkpoint_into(stage);
        roster.clone_from(&contents.roster);
        Ok(())
    })
}

/// Frees a checkpoint.
///
/// # Safety
/// `owned` is null, or is never used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_checkpoint_free(owned: *mut Checkpoint) -> Status {
    // SAFETY: the caller's promise.
    guard(|| unsafe { take_back(owned) })
}

/// Goes back to a checkpoint, poses included. Keys that were valid then are valid again, and those
/// made since never are.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_scene_rewind(
    scene: Option<&Scene>,
    checkpoint: Option<&Checkpoint>,
) -> Status {
    change(scene, |contents| {
        let (stage, roster) = &*need!(checkpoint).0.read()?;
        contents.stage.rewind(stage);
        contents.roster.clone_from(roster);
        Ok(())
    })
}

/// Writes the scene as bytes that every later release can load. Assets are saved by id.
///
/// # Safety
/// `bytes` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_scene_save(
    scene: Option<&Scene>,
    bytes: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    read(scene, |Contents { stage, roster, .. }| {
        // SAFETY: the caller's promise.
        let buffer = unsafe { Buffer::new(bytes, capacity) }?;
        buffer.fill(Saver::new().with(stage).with(roster).finish(), count)
    })
}

/// Makes a scene from saved bytes. Its keys are as they were, and its clock goes on from there.
///
/// # Safety
/// `bytes` has `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_scene_load(
    assets: Option<&Assets>,
    bytes: *const u8,
    length: usize,
    made: Option<&mut MaybeUninit<*mut Scene>>,
) -> Status {
    guard(|| {
        // SAFETY: the caller's promise.
        let file = SaveFile::open(unsafe { array(bytes, length) }?, &need!(assets).0)?;
        // A program in Rust may have saved a scene without one.
        let roster = file.load_all()?.into_iter().next().unwrap_or_default();
        hand_over(made, || Ok(Scene::new(file.load()?, roster)))
    })
}
