#![doc = include_str!("../README.md")]
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod archive;
mod assets;
mod codec;
mod command;
mod frame;
mod id;
#[cfg(feature = "overlay")]
pub mod json;
mod kind;
#[cfg(feature = "overlay")]
mod overlay;
#[doc(hidden)]
pub mod portable;
#[doc(hidden)]
pub mod prefetch;
pub mod records;
#[cfg(feature = "sample")]
pub mod sample;
#[doc(hidden)]
pub mod shared;
#[cfg(feature = "overlay")]
#[doc(hidden)]
pub mod typos;

pub use archive::{
    Archive, ArchiveError, ArchiveFault, ArchiveWriter, Entry, MAX_UNPACKED_SIZE, WriteError,
};
pub use assets::{
    Asset, Assets, Clip, Holding, LoadError, MAX_COORDINATE, Model, PartBlock, RecordSet,
    RecordSource, Script, ScriptTable,
};
pub use codec::{DecodeError, DecodeFault, EncodeError};
pub use command::{MotionCommand, Numbering, ParseCommandError};
pub use frame::Frame;
pub use glam;
pub use id::{
    AnimationId, DataId, GfxObjId, LocationId, MotionTableId, ParseIdError, PlacementId, ScriptId,
    ScriptTableId, ScriptType, SetupId,
};
pub use kind::RecordKind;
pub use records::{Direction, Hook, HookKind, Record, TypedRecord};
#[cfg(feature = "overlay")]
pub use {
    archive::{Pack, PackError},
    overlay::{
        FileStamps, LostDyes, MAX_OVERLAY_FILE_SIZE, Overlay, OverlayError, OverlayFault,
        OverlayFile,
    },
};
