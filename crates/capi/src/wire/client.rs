//! What a client sends, for a server to read.

use std::mem::MaybeUninit;

use acanim_runtime::wire;

use super::StampedAction;
use crate::error::guard;
use crate::kinds::{HoldKey, Status};
use crate::numbers::Motion;
use crate::pointers::{Buffer, answer, array, need};
use crate::values::{Place, Vec3};

/// What is held on one axis, before any adjustment.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeldAxis {
    /// The key's motion, or 0.
    pub motion: Motion,
    /// Its speed.
    pub speed: f32,
    /// A run key of its own.
    pub hold_key: HoldKey,
}

/// Message 0xF61C: the keys that a player holds.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveToState {
    /// The run key.
    pub hold_key: HoldKey,
    /// The stance.
    pub stance: Motion,
    /// The cycle.
    pub forward: HeldAxis,
    /// The sidestep.
    pub sidestep: HeldAxis,
    /// The turn.
    pub turn: HeldAxis,
    /// Where the player is.
    pub place: Place,
    /// Whether that is on the ground.
    pub on_ground: bool,
    /// Whether it is charging a standing long jump.
    pub long_jump: bool,
}

/// Message 0xF61B: a jump.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JumpReport {
    /// How far it was charged, up to 1.
    pub extent: f32,
    /// The launch velocity, in the player's own axes.
    pub velocity: Vec3,
    /// Where it left the ground.
    pub place: Place,
}

pub(crate) fn hold_key(key: wire::HoldKey) -> HoldKey {
    match key {
        wire::HoldKey::Unset => HoldKey::Unset,
        wire::HoldKey::Walk => HoldKey::Walk,
        wire::HoldKey::Run => HoldKey::Run,
    }
}

pub(crate) fn held(axis: wire::RawAxis) -> HeldAxis {
    HeldAxis { motion: axis.motion.0, speed: axis.speed, hold_key: hold_key(axis.hold_key) }
}

/// Reads the body of a MoveToState, and lists its actions, of which there may be 31.
///
/// # Safety
/// `bytes` has `length` bytes, and `actions` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_move_to_state_decode(
    bytes: *const u8,
    length: usize,
    out: Option<&mut MaybeUninit<MoveToState>>,
    actions: *mut StampedAction,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| {
        // SAFETY: the caller's promise.
        let (bytes, actions) = unsafe { (array(bytes, length)?, Buffer::new(actions, capacity)?) };
        let wire::MoveToState { state, place, on_ground, long_jump } =
            wire::MoveToState::decode(bytes)?.0;
        need!(out).write(MoveToState {
            hold_key: hold_key(state.hold_key),
            stance: state.stance.0,
            forward: held(state.forward),
            sidestep: held(state.sidestep),
            turn: held(state.turn),
            place: place.into(),
            on_ground,
            long_jump,
        });
        actions.fill(state.actions.iter().map(Into::into), count)
    })
}

/// Reads the body of a jump.
///
/// # Safety
/// `bytes` has `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_jump_report_decode(
    bytes: *const u8,
    length: usize,
    out: Option<&mut MaybeUninit<JumpReport>>,
) -> Status {
    guard(|| {
        // SAFETY: the caller's promise.
        let bytes = unsafe { array(bytes, length) }?;
        let wire::JumpReport { extent, velocity, place } = wire::JumpReport::decode(bytes)?.0;
        answer(out, || Ok(JumpReport { extent, velocity: velocity.into(), place: place.into() }))
    })
}
