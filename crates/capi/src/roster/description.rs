//! The messages that describe a whole object.

use std::mem::MaybeUninit;

use acanim_dat_schema::{DataId, MotionTableId, PlacementId, ScriptTableId, ScriptType};
use acanim_runtime::wire::ServerMovement;
use acanim_runtime::{self as runtime, Message, StateWord};

use super::receive;
use crate::error::{Outcome, check_reserved, guard, variant};
use crate::kinds::{Role, Status};
use crate::numbers::{RoleNumber, StateBits};
use crate::pointers::{answer, array, need};
use crate::scene::Scene;
use crate::values::{Link, PartSwap, Position, Stamps, Vec3};

/// An object as a server describes it. Start from `acanim_default_description`, and leave alone
/// what the message leaves out.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Description {
    /// What kind of thing it is.
    pub role: RoleNumber,
    /// Its Setup or bare mesh. With 0 it has no parts.
    pub setup: u32,
    /// Its motion table. Here 0 is none, and not the Setup's.
    pub table: u32,
    /// Its sound table, likewise.
    pub sound_table: u32,
    /// Its script table, likewise.
    pub script_table: u32,
    /// Its still pose, if it has no movement.
    pub placement: u32,
    /// Its state word.
    pub state: StateBits,
    /// Its scale.
    pub scale: f32,
    /// From 0, solid, to 1, invisible.
    pub translucency: f32,
    /// Its velocity, in the world's axes.
    pub velocity: Vec3,
    /// Its spin.
    pub omega: Vec3,
    /// The type of its default script.
    pub default_script: u32,
    /// That script's intensity.
    pub default_script_intensity: f32,
    /// Where it is. With cell 0 it is nowhere, as in a pack.
    pub position: Position,
    /// What holds it. With id 0, nothing does.
    pub parent: Link,
    /// Its stamps.
    pub stamps: Stamps,
    /// Its movement's autonomous flag.
    pub autonomous: bool,
    /// The body of its movement.
    pub movement: *const u8,
    /// That body's length, or 0 if it has none.
    pub movement_length: usize,
    /// What it holds.
    pub children: *const Link,
    /// How many those are: up to 256.
    pub child_count: usize,
    /// Its parts' meshes, where they aren't the Setup's.
    pub swaps: *const PartSwap,
    /// How many those are: up to 256.
    pub swap_count: usize,
    /// All 0.
    pub reserved: [u64; 8],
}

impl Description {
    /// # Safety
    /// Each array is as long as its count says.
    unsafe fn checked(&self) -> Outcome<Box<runtime::Description>> {
        check_reserved(&self.reserved)?;
        // SAFETY: the caller's promise.
        let (movement, children, swaps) = unsafe {
            (
                array(self.movement, self.movement_length)?,
                array(self.children, self.child_count)?,
                array(self.swaps, self.swap_count)?,
            )
        };
        let movement = (!movement.is_empty()).then(|| ServerMovement::decode(movement));
        Ok(Box::new(runtime::Description {
            role: match variant(Role::from_repr, self.role)? {
                Role::Thing => runtime::Role::Thing,
                Role::Creature => runtime::Role::Creature,
                Role::Player => runtime::Role::Player,
                Role::LocalPlayer => runtime::Role::LocalPlayer,
            },
            setup: DataId(self.setup),
            table: MotionTableId(self.table),
            sound_table: DataId(self.sound_table),
            script_table: ScriptTableId(self.script_table),
            movement: movement.transpose()?.map(|(movement, _)| movement),
            autonomous: self.autonomous,
            placement: PlacementId(self.placement),
            state: StateWord::from_bits_retain(self.state),
            scale: self.scale,
            translucency: self.translucency,
            velocity: self.velocity.into(),
            omega: self.omega.into(),
            default_script: ScriptType(self.default_script),
            default_script_intensity: self.default_script_intensity,
            position: self.position.into(),
            parent: (self.parent.id != 0).then(|| self.parent.into()),
            children: children.iter().map(|&link| link.into()).collect(),
            swaps: swaps.iter().map(|&swap| swap.into()).collect(),
            stamps: self.stamps.into(),
            ..Default::default()
        }))
    }
}

/// A description whose message left everything out.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_default_description(out: Option<&mut MaybeUninit<Description>>) -> Status {
    guard(|| {
        let runtime::Description { scale, position, state, .. } = runtime::Description::default();
        answer(out, || {
            Ok(Description {
                scale,
                position: position.into(),
                state: state.bits(),
                ..Default::default()
            })
        })
    })
}

/// Message 0xF745: makes an object, or brings it up to date if its instance is the same.
///
/// # Safety
/// Each of the description's arrays is as long as its count says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_roster_describe(
    scene: Option<&Scene>,
    id: u32,
    description: Option<&Description>,
) -> Status {
    // SAFETY: the caller's promise.
    receive(scene, id, || unsafe { need!(description).checked() }.map(Message::Describe))
}

/// Message 0xF7DB: makes an object anew, whatever its instance.
///
/// # Safety
/// Each of the description's arrays is as long as its count says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_roster_replace(
    scene: Option<&Scene>,
    id: u32,
    description: Option<&Description>,
) -> Status {
    // SAFETY: the caller's promise.
    receive(scene, id, || unsafe { need!(description).checked() }.map(Message::Replace))
}
