//! Checkpoints and saves. Each holds the scene with its roster.

use std::mem::MaybeUninit;

use acanim_client::{Client, ClientCheckpoint};
use acanim_runtime::save::{SaveError, SaveFile, Saveable, Saver};

use super::{Contents, Scene, change, read};
use crate::assets::Assets;
use crate::error::{Failure, guard};
use crate::exclusive::Exclusive;
use crate::keys::Keys;
use crate::kinds::Status;
use crate::pointers::{Buffer, array, hand_over, need, take_back};

/// A scene as it was at one moment, in memory.
#[derive(Debug)]
pub struct Checkpoint(Exclusive<Taken>);

#[derive(Debug)]
struct Taken {
    state: ClientCheckpoint,
    /// That of the scene which it was taken of.
    serial: u32,
}

/// Takes a checkpoint, which can be rewound to any number of times.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_checkpoint_new(
    scene: Option<&Scene>,
    made: Option<&mut MaybeUninit<*mut Checkpoint>>,
) -> Status {
    read(scene, |contents| {
        let taken = || Taken { state: contents.client.checkpoint(), serial: contents.serial };
        hand_over(made, || Ok(Checkpoint(Exclusive::new(taken()))))
    })
}

/// Takes a checkpoint in the memory of an old one.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_checkpoint_retake(
    scene: Option<&Scene>,
    checkpoint: Option<&Checkpoint>,
) -> Status {
    read(scene, |contents| {
        let mut taken = need!(checkpoint).0.write()?;
        contents.client.checkpoint_into(&mut taken.state);
        taken.serial = contents.serial;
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
/// made since never are. Another scene's checkpoint is INVALID_ARGUMENT.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_scene_rewind(
    scene: Option<&Scene>,
    checkpoint: Option<&Checkpoint>,
) -> Status {
    change(scene, |contents| {
        let taken = need!(checkpoint).0.read()?;
        if taken.serial != contents.serial {
            let message = "the checkpoint was taken of another scene";
            return Err(Failure::new(Status::InvalidArgument, message));
        }
        contents.client.rewind(&taken.state);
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
    read(scene, |Contents { client, keys, .. }| {
        // SAFETY: the caller's promise.
        let buffer = unsafe { Buffer::new(bytes, capacity) }?;
        buffer.fill(Saver::new().with(client).with(keys).finish(), count)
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
        let file = SaveFile::open(unsafe { array(bytes, length) }?, &need!(assets).cache)?;
        // An earlier release, or a program in Rust, may have saved only a scene.
        let client = match file.load_all()?.into_iter().next() {
            Some(client) => client,
            None => Client::from_parts(file.load()?, first_or_default(&file)?),
        };
        let keys: Keys = first_or_default(&file)?;
        hand_over(made, || Ok(Scene::with_keys(client, Some(keys))))
    })
}

fn first_or_default<T: Saveable + Default>(file: &SaveFile<'_>) -> Result<T, SaveError> {
    Ok(file.load_all()?.into_iter().next().unwrap_or_default())
}
