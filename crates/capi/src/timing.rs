//! A server's questions about what a client really plays.

use std::mem::MaybeUninit;
use std::sync::Arc;

use acanim_csequence as csequence;
use acanim_dat_schema::{self as schema, MotionCommand, MotionTableId};
use acanim_motiontable::{self as motiontable, Length, Table};

use crate::assets::Assets;
use crate::error::{Outcome, guard, variant};
use crate::hook::TimedHook;
use crate::kinds::{Reading, Stall, Status};
use crate::numbers::{Motion, ReadingNumber};
use crate::pointers::{Buffer, answer, hand_over, need, take_back};
use crate::values::{ActiveMotion, AnimData, Frame, Vec3};

/// Where a query starts: an object of a table that is looping in a cycle.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settled {
    /// The motion table.
    pub table: u32,
    /// The stance.
    pub stance: Motion,
    /// The cycle, and its speed.
    pub cycle: ActiveMotion,
    /// Which recovery of the client to follow.
    pub reading: ReadingNumber,
}

/// The numbers of an answer.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimingSummary {
    /// The time until the motion is done, or of one pass of a cycle. It is infinite for a stall.
    pub seconds: f64,
    /// Why it never ends, if it doesn't.
    pub stall: Stall,
    /// Where a motion takes a root that started at the identity.
    pub displacement: Frame,
    /// A cycle's mean velocity, in the object's own axes.
    pub velocity: Vec3,
    /// A cycle's mean turning.
    pub omega: Vec3,
}

/// The answer to a query. Any number of threads may read it.
#[derive(Debug)]
pub struct Timing {
    summary: TimingSummary,
    hooks: Vec<TimedHook>,
    clips: Vec<AnimData>,
}

impl Timing {
    fn new(length: Length, hooks: &[motiontable::TimedHook]) -> Self {
        let stall = match length {
            Length::Instant | Length::Seconds(_) => Stall::None,
            Length::Never(motiontable::Stall::ZeroRate) => Stall::ZeroRate,
            Length::Never(motiontable::Stall::EmptyCycle) => Stall::EmptyCycle,
            Length::Never(motiontable::Stall::MissingAnimation) => Stall::MissingAnimation,
        };
        let summary = TimingSummary {
            seconds: length.seconds().unwrap_or(f64::INFINITY),
            stall,
            displacement: schema::Frame::IDENTITY.into(),
            velocity: Vec3::default(),
            omega: Vec3::default(),
        };
        let hooks = hooks.iter().map(|it| TimedHook { time: it.time, hook: (&it.hook).into() });
        Self { summary, hooks: hooks.collect(), clips: Vec::new() }
    }

    fn of_motion(answer: &motiontable::Timing) -> Self {
        let mut timing = Self::new(answer.length, &answer.hooks);
        timing.summary.displacement = answer.displacement.into();
        timing.clips = answer.clips.iter().map(AnimData::from).collect();
        timing
    }

    fn of_cycle(answer: &motiontable::CycleTiming) -> Self {
        let mut timing = Self::new(answer.period, &answer.hooks);
        timing.summary.velocity = answer.velocity.into();
        timing.summary.omega = answer.omega.into();
        timing
    }
}

pub(crate) fn reading(number: u32) -> Outcome<csequence::Reading> {
    Ok(match variant(Reading::from_repr, number)? {
        Reading::Whole => csequence::Reading::Whole,
        Reading::Inset => csequence::Reading::Inset,
    })
}

fn ask(
    assets: Option<&Assets>,
    from: Option<&Settled>,
    made: Option<&mut MaybeUninit<*mut Timing>>,
    query: impl FnOnce(&Arc<Table>, motiontable::Settled) -> Outcome<Timing>,
) -> Status {
    guard(|| {
        let &Settled { table, stance, cycle, reading: number } = need!(from);
        let table = need!(assets).cache.load(MotionTableId(table))?;
        let from = motiontable::Settled::new(MotionCommand(stance), MotionCommand(cycle.motion));
        let from = from.with_speed(cycle.speed).with_reading(reading(number)?);
        hand_over(made, || query(&table, from))
    })
}

/// What would play if an object were asked for a motion. If its table refuses, that is NOT_FOUND.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_timing_of_motion(
    assets: Option<&Assets>,
    from: Option<&Settled>,
    motion: Motion,
    speed: f32,
    made: Option<&mut MaybeUninit<*mut Timing>>,
) -> Status {
    ask(assets, from, made, |table, from| {
        Ok(Timing::of_motion(&table.timing(from, MotionCommand(motion), speed)?))
    })
}

/// What would play if the cycle were stopped.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_timing_of_stop(
    assets: Option<&Assets>,
    from: Option<&Settled>,
    made: Option<&mut MaybeUninit<*mut Timing>>,
) -> Status {
    ask(assets, from, made, |table, from| Ok(Timing::of_motion(&table.stop_timing(from)?)))
}

/// One pass of the cycle, with its velocity and turning. It lists no clips.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_timing_of_cycle(
    assets: Option<&Assets>,
    from: Option<&Settled>,
    made: Option<&mut MaybeUninit<*mut Timing>>,
) -> Status {
    ask(assets, from, made, |table, from| Ok(Timing::of_cycle(&table.cycle_timing(from)?)))
}

/// An answer's numbers.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_timing_summary(
    timing: Option<&Timing>,
    out: Option<&mut MaybeUninit<TimingSummary>>,
) -> Status {
    guard(|| answer(out, || Ok(need!(timing).summary)))
}

/// Lists an answer's hooks, in order.
///
/// # Safety
/// `items` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_timing_hooks(
    timing: Option<&Timing>,
    items: *mut TimedHook,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    // SAFETY: the caller's promise.
    guard(|| unsafe { Buffer::new(items, capacity) }?.fill(need!(timing).hooks.clone(), count))
}

/// Lists an answer's links, and then the cycle that follows them.
///
/// # Safety
/// `items` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_timing_clips(
    timing: Option<&Timing>,
    items: *mut AnimData,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    // SAFETY: the caller's promise.
    guard(|| unsafe { Buffer::new(items, capacity) }?.fill(need!(timing).clips.clone(), count))
}

/// Frees an answer.
///
/// # Safety
/// `owned` is null, or is never used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_timing_free(owned: *mut Timing) -> Status {
    // SAFETY: the caller's promise.
    guard(|| unsafe { take_back(owned) })
}
