//! The ACE server's questions, answered bit for bit as it answers them.

use std::mem::MaybeUninit;
use std::sync::Arc;

use acanim_dat_schema::records::LinkGroup;
use acanim_dat_schema::{self as schema, LoadError, MotionCommand as M, MotionTableId, Record};
use acanim_motiontable::ace;

use crate::assets::Assets;
use crate::error::{Outcome, guard};
use crate::hook::TimedHook;
use crate::kinds::Status;
use crate::pointers::{Buffer, answer, hand_over, need, take_back};
use crate::values::{AnimData, Frame, Vec3};

/// A motion table as ACE reads it. Any number of threads may ask it. As in ACE, a motion that it
/// lacks takes no time, and a speed of 0 gives an infinity or NaN.
#[derive(Debug)]
pub struct AceTable {
    answers: Arc<ace::AceTable>,
    /// They are read at once, so that a table doesn't keep the archive's file open.
    groups: Vec<LinkGroup>,
}

/// A row in the list of a table's links: the head of a group, or a link of the latest group.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AceLink {
    /// Whether it is the head of a group, which has only a key.
    pub is_group: bool,
    /// A group's stance and motion in one word, or a link's command.
    pub key: u32,
    /// How many of the table's clips are this link's. They follow those of the links before it.
    pub clip_count: u32,
    /// Its velocity.
    pub velocity: Vec3,
    /// Its turning.
    pub omega: Vec3,
}

fn groups(assets: &schema::Assets, id: MotionTableId) -> Outcome<Vec<LinkGroup>> {
    if schema::DataId::from(id).kind() != Some(schema::RecordKind::MotionTable) {
        return Ok(Vec::new());
    }
    match assets.record(id) {
        Ok(Record::MotionTable(table)) => Ok(table.links),
        Ok(_) | Err(LoadError::NotFound(_)) => Ok(Vec::new()),
        Err(error) => Err(error.into()),
    }
}

#[inline]
fn ask<T>(
    table: Option<&AceTable>,
    out: Option<&mut MaybeUninit<T>>,
    query: impl FnOnce(&ace::AceTable) -> Result<T, ace::AceError>,
) -> Status {
    guard(|| answer(out, || Ok(query(&need!(table).answers)?)))
}

/// Loads a table. One that the archive lacks is empty.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_ace_load(
    assets: Option<&Assets>,
    id: u32,
    made: Option<&mut MaybeUninit<*mut AceTable>>,
) -> Status {
    guard(|| {
        let (assets, id) = (&need!(assets).cache, MotionTableId(id));
        hand_over(made, || {
            Ok(AceTable { answers: ace::AceTable::load(assets, id)?, groups: groups(assets, id)? })
        })
    })
}

/// Frees a table.
///
/// # Safety
/// `owned` is null, or is never used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_ace_free(owned: *mut AceTable) -> Status {
    // SAFETY: the caller's promise.
    guard(|| unsafe { take_back(owned) })
}

/// What ACE takes for a stance that is left out.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_ace_default_stance(
    table: Option<&AceTable>,
    out: Option<&mut MaybeUninit<u32>>,
) -> Status {
    ask(table, out, |table| Ok(table.default_stance().0))
}

/// What ACE takes for a current motion that is left out: the stance's idle cycle, or 0.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_ace_idle(
    table: Option<&AceTable>,
    stance: u32,
    out: Option<&mut MaybeUninit<u32>>,
) -> Status {
    ask(table, out, |table| Ok(table.idle(M(stance)).0))
}

/// The static GetAnimationLength without a current motion, in seconds.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_ace_length(
    table: Option<&AceTable>,
    stance: u32,
    motion: u32,
    speed: f32,
    out: Option<&mut MaybeUninit<f32>>,
) -> Status {
    ask(table, out, |table| table.length(M(stance), M(motion), speed))
}

/// The static GetAnimationLength with a current motion.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_ace_length_from(
    table: Option<&AceTable>,
    stance: u32,
    current: u32,
    motion: u32,
    speed: f32,
    out: Option<&mut MaybeUninit<f32>>,
) -> Status {
    ask(table, out, |table| table.length_from(M(stance), M(current), M(motion), speed))
}

/// A loaded table's GetAnimationLength.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_ace_link_length(
    table: Option<&AceTable>,
    stance: u32,
    current: u32,
    motion: u32,
    out: Option<&mut MaybeUninit<f32>>,
) -> Status {
    ask(table, out, |table| table.link_length(M(stance), M(current), M(motion)))
}

/// GetCycleLength.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_ace_cycle_length(
    table: Option<&AceTable>,
    stance: u32,
    motion: u32,
    speed: f32,
    out: Option<&mut MaybeUninit<f32>>,
) -> Status {
    ask(table, out, |table| table.cycle_length(M(stance), M(motion), speed))
}

/// GetRunSpeed, in metres a second.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_ace_run_speed(
    table: Option<&AceTable>,
    out: Option<&mut MaybeUninit<f32>>,
) -> Status {
    ask(table, out, ace::AceTable::run_speed)
}

/// GetTurnSpeed, in radians a second.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_ace_turn_speed(
    table: Option<&AceTable>,
    out: Option<&mut MaybeUninit<f32>>,
) -> Status {
    ask(table, out, |table| Ok(table.turn_speed()))
}

/// HasDefaultScript.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_ace_has_default_script(
    table: Option<&AceTable>,
    stance: u32,
    motion: u32,
    out: Option<&mut MaybeUninit<bool>>,
) -> Status {
    ask(table, out, |table| table.has_default_script(M(stance), M(motion)))
}

/// GetAnimationFinalPositionFromStart, which moves `frame`. If `moved` is false it hasn't, and ACE
/// gives a new position at the origin of cell 0.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_ace_final_position(
    table: Option<&AceTable>,
    frame: Option<&mut Frame>,
    scale: f32,
    stance: u32,
    current: u32,
    motion: u32,
    moved: Option<&mut MaybeUninit<bool>>,
) -> Status {
    guard(|| {
        let (table, frame, moved) = (&need!(table).answers, need!(frame), need!(moved));
        let end = table.final_position((*frame).into(), scale, M(stance), M(current), M(motion))?;
        *frame = end.map_or(*frame, Frame::from);
        moved.write(end.is_some());
        Ok(())
    })
}

/// GetAttackFrames. Each time is a share of the motion's length.
///
/// # Safety
/// `items` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_ace_attack_frames(
    table: Option<&AceTable>,
    stance: u32,
    motion: u32,
    items: *mut TimedHook,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| {
        let frames = need!(table).answers.attack_frames(M(stance), M(motion))?;
        let hooks =
            frames.iter().map(|it| TimedHook { time: it.share.into(), hook: (&it.hook).into() });
        // SAFETY: the caller's promise.
        unsafe { Buffer::new(items, capacity) }?.fill(hooks, count)
    })
}

/// Lists the table's Links as the record has them. Of two with one key, the later counts.
///
/// # Safety
/// `items` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_ace_links(
    table: Option<&AceTable>,
    items: *mut AceLink,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| {
        let rows = need!(table).groups.iter().flat_map(|group| {
            let head = AceLink { is_group: true, key: group.key.0, ..AceLink::default() };
            [head].into_iter().chain(group.motions.iter().map(|link| AceLink {
                is_group: false,
                key: link.key.0,
                clip_count: link.data.anims.len() as u32,
                velocity: link.data.velocity.unwrap_or_default().into(),
                omega: link.data.omega.unwrap_or_default().into(),
            }))
        });
        // SAFETY: the caller's promise.
        unsafe { Buffer::new(items, capacity) }?.fill(rows, count)
    })
}

/// Lists the clips of all those links, in the same order.
///
/// # Safety
/// `items` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_ace_link_clips(
    table: Option<&AceTable>,
    items: *mut AnimData,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| {
        let groups = &need!(table).groups;
        let clips = groups.iter().flat_map(|group| &group.motions).flat_map(|it| &it.data.anims);
        // SAFETY: the caller's promise.
        unsafe { Buffer::new(items, capacity) }?.fill(clips.map(AnimData::from), count)
    })
}
