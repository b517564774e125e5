//! Commands by name, and what a motion table has.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use acanim_dat_schema::{MotionCommand, MotionTableId};
use acanim_motiontable::{self as motiontable, Table};

use crate::assets::Assets;
use crate::error::{Failure, guard};
use crate::kinds::{EntryKind, Status};
use crate::numbers::Motion;
use crate::pointers::{Buffer, answer, need, utf8};

/// Something that a motion table has.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableEntry {
    /// What it is.
    pub kind: EntryKind,
    /// Its stance, or 0 for any.
    pub stance: Motion,
    /// The motion that a link leaves, or 0 for any.
    pub from: Motion,
    /// The command that plays it, or a stance's idle cycle.
    pub motion: Motion,
}

impl TableEntry {
    fn at(place: motiontable::Place) -> Option<Self> {
        let (kind, key, from, motion) = match place {
            motiontable::Place::Cycle(key) => (EntryKind::Cycle, key, 0, key.motion()),
            motiontable::Place::Modifier(key) => (EntryKind::Modifier, key, 0, key.motion()),
            motiontable::Place::Link(key, to) => (EntryKind::Link, key, key.motion().0, to),
            motiontable::Place::Stance(_) => return None,
        };
        Some(Self { kind, stance: key.stance().0, from, motion: motion.0 })
    }
}

/// Lists a table's stances, the default one first, and then its cycles, modifiers and links.
///
/// # Safety
/// `items` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_table_entries(
    assets: Option<&Assets>,
    table: u32,
    items: *mut TableEntry,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| {
        let table = need!(assets).cache.load::<Table>(MotionTableId(table))?;
        let stances = table.stances().into_iter().map(|stance| TableEntry {
            kind: EntryKind::Stance,
            stance: stance.0,
            from: 0,
            motion: table.idle(stance).unwrap_or_default().0,
        });
        let motions = table.motions().into_iter().filter_map(|(place, _)| TableEntry::at(place));
        // SAFETY: the caller's promise.
        unsafe { Buffer::new(items, capacity) }?.fill(stances.chain(motions), count)
    })
}

/// A command's name, or its value in hex if it has none. The text ends in a NUL, which is counted.
///
/// # Safety
/// `text` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_motion_name(
    motion: Motion,
    text: *mut c_char,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| {
        let name = format!("{}\0", MotionCommand(motion));
        // SAFETY: the caller's promise.
        unsafe { Buffer::new(text.cast(), capacity) }?.fill(name.bytes(), count)
    })
}

/// The command of a name in any letter case, or of a value in hex.
///
/// # Safety
/// `name` ends in a NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_motion_parse(
    name: *const c_char,
    out: Option<&mut MaybeUninit<Motion>>,
) -> Status {
    guard(|| {
        // SAFETY: the caller's promise.
        let parsed = unsafe { utf8(name, "name") }?.parse::<MotionCommand>();
        answer(out, || Ok(parsed.map_err(|error| Failure::new(Status::NotFound, error))?.0))
    })
}
