//! Opening an archive.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use acanim_dat_schema::{self as schema, Archive, DataId, RecordKind, sample};
use acanim_motiontable::Table;

use crate::error::{Failure, guard};
use crate::kinds::Status;
use crate::pointers::{answer, array, hand_over, need, take_back, utf8};

/// An archive, with a cache of what has been loaded from it. Any number of threads may use it.
#[derive(Debug)]
pub struct Assets(pub(crate) schema::Assets);

/// Opens a portal archive, such as client_portal.dat.
///
/// # Safety
/// `path` is UTF-8, on Windows too, and ends in a NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_assets_open(
    path: *const c_char,
    made: Option<&mut MaybeUninit<*mut Assets>>,
) -> Status {
    guard(|| {
        // SAFETY: the caller's promise.
        let path = unsafe { utf8(path, "path") }?;
        hand_over(made, || Ok(Assets(schema::Assets::new(Archive::open(path)?))))
    })
}

/// Opens a copy of an archive that is in memory.
///
/// # Safety
/// `bytes` has `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_assets_from_bytes(
    bytes: *const u8,
    length: usize,
    made: Option<&mut MaybeUninit<*mut Assets>>,
) -> Status {
    guard(|| {
        // SAFETY: the caller's promise.
        let bytes = unsafe { array(bytes, length) }?;
        hand_over(made, || Ok(Assets(schema::Assets::new(Archive::from_bytes(bytes.to_vec())?))))
    })
}

/// Opens the sample archive that is built in, whose ids are the `ACANIM_SAMPLE_` ones.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_assets_sample(made: Option<&mut MaybeUninit<*mut Assets>>) -> Status {
    guard(|| hand_over(made, || Ok(Assets(sample::assets()?))))
}

/// Lets go of an archive. Whatever was made from it goes on working.
///
/// # Safety
/// `owned` is null, or is never used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_assets_free(owned: *mut Assets) -> Status {
    // SAFETY: the caller's promise.
    guard(|| unsafe { take_back(owned) })
}

/// Whether the archive has a record, sound or not.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_assets_contains(
    assets: Option<&Assets>,
    id: u32,
    out: Option<&mut MaybeUninit<bool>>,
) -> Status {
    guard(|| answer(out, || Ok(need!(assets).0.contains(DataId(id))?)))
}

/// Loads a Setup, animation, motion table, script or script table now, so that no frame has to.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_assets_preload(assets: Option<&Assets>, id: u32) -> Status {
    guard(|| {
        let assets = &need!(assets).0;
        Ok(match DataId(id).kind() {
            Some(RecordKind::Setup) => assets.load::<schema::Model>(schema::SetupId(id)).map(drop),
            Some(RecordKind::Animation) => {
                assets.load::<schema::Clip>(schema::AnimationId(id)).map(drop)
            }
            Some(RecordKind::MotionTable) => {
                assets.load::<Table>(schema::MotionTableId(id)).map(drop)
            }
            Some(RecordKind::PhysicsScript) => {
                assets.load::<schema::Script>(schema::ScriptId(id)).map(drop)
            }
            Some(RecordKind::PhysicsScriptTable) => {
                assets.load::<schema::ScriptTable>(schema::ScriptTableId(id)).map(drop)
            }
            _ => {
                let message = format_args!("{} is nothing that is played", DataId(id));
                return Err(Failure::new(Status::InvalidArgument, message));
            }
        }?)
    })
}

/// Drops what has been loaded and is no longer in use, and says how many things that was.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_assets_release_unused(
    assets: Option<&Assets>,
    out: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| answer(out, || Ok(need!(assets).0.release_unused())))
}
