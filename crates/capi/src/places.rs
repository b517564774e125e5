//! Headings, and a server's positions in the host's flat space.
//!
//! An anchor is the block whose corner is the origin of that space: x in the high byte, y in the
//! low.

use std::mem::MaybeUninit;

use acanim_runtime::wire::{Anchor, CellId};
use acanim_runtime::{facing, heading_of};

use crate::error::guard;
use crate::kinds::Status;
use crate::pointers::{answer, need};
use crate::values::{Frame, Position, Quat};

/// The level rotation that faces a compass heading, in degrees: 0 is +y, and 90 is +x.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_facing(heading: f32, out: Option<&mut MaybeUninit<Quat>>) -> Status {
    guard(|| answer(out, || Ok(facing(heading).into())))
}

/// The compass heading that a rotation faces, from 0 up to 360.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_heading_of(
    rotation: Option<&Quat>,
    out: Option<&mut MaybeUninit<f32>>,
) -> Status {
    guard(|| answer(out, || Ok(heading_of((*need!(rotation)).into()))))
}

/// The root that a server's position stands for. The anchor is the block whose corner is the
/// origin of the host's space: the top half of any of its cells.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_anchor_root(
    anchor: u16,
    position: Option<&Position>,
    out: Option<&mut MaybeUninit<Frame>>,
) -> Status {
    guard(|| answer(out, || Ok(Anchor(anchor).root((*need!(position)).into()).into())))
}

/// A root as the server would name it: in `cell` if that is indoors, else outdoors.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_anchor_position(
    anchor: u16,
    root: Option<&Frame>,
    cell: u32,
    out: Option<&mut MaybeUninit<Position>>,
) -> Status {
    guard(|| {
        answer(out, || Ok(Anchor(anchor).position((*need!(root)).into(), CellId(cell)).into()))
    })
}
