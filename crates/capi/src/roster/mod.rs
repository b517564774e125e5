//! A server's objects, by their ids.

pub mod description;
pub mod messages;

use std::mem::MaybeUninit;

use acanim_runtime::wire::{Anchor, CellId};
use acanim_runtime::{self as runtime, Message, ServerId};

use crate::error::{Failure, Outcome};
use crate::kinds::{Role, Status};
use crate::numbers::{Key, StateBits};
use crate::pointers::{answer, offer};
use crate::scene::{Scene, change, read, with_notices};
use crate::values::{Place, Stamps, Vec3};

/// What the server has said of one of its objects.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Known {
    /// The object.
    pub key: Key,
    /// What kind of thing it is.
    pub role: Role,
    /// Its whole state word, with the bits that only the host acts on.
    pub state: StateBits,
    /// The cell of its latest position.
    pub cell: u32,
    /// The latest of each of its stamps.
    pub stamps: Stamps,
}

/// Runs an export that takes one of the server's messages.
fn receive(scene: Option<&Scene>, id: u32, message: impl FnOnce() -> Outcome<Message>) -> Status {
    with_notices(scene, |stage, roster, notices| {
        let raised = roster.receive(stage.world_mut(), ServerId(id), message()?)?;
        notices.extend(raised, stage.world());
        Ok(())
    })
}

/// What is known of an object. One that hasn't been described is NO_SUCH_OBJECT.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_roster_get(
    scene: Option<&Scene>,
    id: u32,
    out: Option<&mut MaybeUninit<Known>>,
) -> Status {
    read(scene, |contents| {
        let id = ServerId(id);
        let &runtime::Known { key, role, stamps, state, cell, .. } =
            contents.client.roster().get(id).ok_or_else(|| {
                Failure::new(Status::NoSuchObject, format_args!("{id} hasn't been described"))
            })?;
        let role = match role {
            runtime::Role::Creature => Role::Creature,
            runtime::Role::Player => Role::Player,
            runtime::Role::LocalPlayer => Role::LocalPlayer,
            runtime::Role::Thing => Role::Thing,
        };
        let (key, state, cell, stamps) =
            (contents.keys.number(key), state.bits(), cell.0, stamps.into());
        answer(out, || Ok(Known { key, role, state, cell, stamps }))
    })
}

/// Where the local player is, as the server would have it: for the host's position reports.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_roster_player_place(
    scene: Option<&Scene>,
    out: Option<&mut MaybeUninit<Place>>,
) -> Status {
    read(scene, |it| answer(out, || Ok(it.client.roster().player_place(it.world())?.into())))
}

/// Says which cell the local player has walked into. Indoors, only the host's collision knows.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_roster_set_player_cell(scene: Option<&Scene>, cell: u32) -> Status {
    change(scene, |contents| {
        contents.client.parts_mut().1.set_player_cell(CellId(cell));
        Ok(())
    })
}

/// Moves the anchor, and the whole scene to match. `shift`, which may be null, gets what the host
/// has to add to whatever it has placed itself.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_roster_set_anchor(
    scene: Option<&Scene>,
    anchor: u16,
    shift: Option<&mut MaybeUninit<Vec3>>,
) -> Status {
    change(scene, |contents| {
        let (stage, roster) = contents.client.parts_mut();
        offer(shift, roster.set_anchor(stage.world_mut(), Anchor(anchor))?.into());
        Ok(())
    })
}

/// The same with the local player's block, once the player has strayed from the anchor's. Call it
/// in each frame, to keep roots precise anywhere on the map. It also forgets what has been out of
/// range for 25 s; those notices come with the next message or input.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_roster_follow_player(
    scene: Option<&Scene>,
    shift: Option<&mut MaybeUninit<Vec3>>,
) -> Status {
    change(scene, |contents| {
        let (stage, roster) = contents.client.parts_mut();
        offer(shift, roster.follow_player(stage.world_mut())?.into());
        Ok(())
    })
}
