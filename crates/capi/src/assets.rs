//! Opening an archive.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::Arc;

use acanim_dat_schema::{self as schema, Archive, DataId, RecordKind, sample};
use acanim_motiontable::Table;

use crate::error::{Failure, guard};
use crate::kinds::Status;
use crate::pointers::{Buffer, answer, array, hand_over, need, take_back, utf8};

/// An archive, with a cache of what has been loaded from it. Any number of threads may use it.
#[derive(Debug)]
pub struct Assets {
    pub(crate) cache: schema::Assets,
    /// It is `None` if the records come from the host.
    pub(crate) archive: Option<Arc<Archive>>,
}

impl From<Archive> for Assets {
    fn from(archive: Archive) -> Self {
        let archive = Arc::new(archive);
        Self { cache: schema::Assets::new(archive.clone()), archive: Some(archive) }
    }
}

/// Opens a portal archive, such as client_portal.dat, or the one in a folder.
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
        hand_over(made, || Ok(Archive::open(Archive::portal_at(path))?.into()))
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
        hand_over(made, || Ok(Archive::from_bytes(bytes.to_vec())?.into()))
    })
}

/// Opens the sample archive that is built in, whose ids are the `ACANIM_SAMPLE_` ones.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_assets_sample(made: Option<&mut MaybeUninit<*mut Assets>>) -> Status {
    guard(|| hand_over(made, || Ok(sample::archive()?.into())))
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
    guard(|| answer(out, || Ok(need!(assets).cache.contains(DataId(id))?)))
}

/// Loads a Setup, animation, motion table, script or script table now, so that no frame has to.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_assets_preload(assets: Option<&Assets>, id: u32) -> Status {
    guard(|| {
        let assets = &need!(assets).cache;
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

/// Lists the ids of the records of one kind, in ascending order. `kind` is any id of that kind, such
/// as 0x02000000 for the Setups. Records that come from the host can't be listed: that is REFUSED.
///
/// # Safety
/// `items` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_assets_ids(
    assets: Option<&Assets>,
    kind: u32,
    items: *mut u32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| {
        let unlisted = || Failure::new(Status::Refused, "only the host can list its own records");
        let archive = need!(assets).archive.as_ref().ok_or_else(unlisted)?;
        let kind = DataId(kind).kind().ok_or_else(|| {
            let message = format_args!("{} is of no kind of record that is read", DataId(kind));
            Failure::new(Status::InvalidArgument, message)
        })?;
        // SAFETY: the caller's promise.
        unsafe { Buffer::new(items, capacity) }?
            .fill(archive.ids(kind)?.into_iter().map(|id| id.0), count)
    })
}

/// Has a record read again when it is next needed, because the host has changed it. Objects that exist
/// already keep what they have.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_assets_forget(assets: Option<&Assets>, id: u32) -> Status {
    guard(|| {
        need!(assets).cache.forget(DataId(id));
        Ok(())
    })
}

/// Drops what has been loaded and is no longer in use, and says how many things that was.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_assets_release_unused(
    assets: Option<&Assets>,
    out: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| answer(out, || Ok(need!(assets).cache.release_unused())))
}
