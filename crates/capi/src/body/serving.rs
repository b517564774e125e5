//! A client's messages in, and the server's messages out.

use std::mem::MaybeUninit;

use acanim_runtime as runtime;
use acanim_runtime::wire::{Anchor, CellId, ClientAction, ClientMessage};
use strum::FromRepr;

use super::{Body, act, inspect};
use crate::error::variant;
use crate::kinds::Status;
use crate::numbers::AnnouncementNumber;
use crate::pointers::{Buffer, answer, array, need};
use crate::values::{Place, Stamps};

/// What a client's message was about.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ReportKind {
    /// Something other than movement, which is yours.
    #[default]
    Other = 0,
    /// A MoveToState. The body now plays those keys, so announce its Keys.
    Keys = 1,
    /// A Jump. The body has left the ground, so announce its TakeOff and its Velocity.
    Jump = 2,
    /// An AutonomousPosition. The body hasn't changed.
    Position = 3,
}

/// What a client has reported of its player.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ClientReport {
    /// What it was about.
    pub kind: ReportKind,
    /// Where the client says that its player is. The body isn't put there: that is for you to judge.
    pub place: Place,
    /// Whether that is on the ground.
    pub on_ground: bool,
    /// How far a jump was charged, up to 1.
    pub extent: f32,
}

/// What a server can tell its clients about a body.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
pub enum Announcement {
    /// Message 0xF74C: its motions or its errand, as the server has decided them.
    Movement = 0,
    /// The same after its client's MoveToState. That client passes over this one.
    Keys = 1,
    /// That it stands still. Send it just before a jump's Velocity, and its Keys when it lands: a
    /// client replaces the velocity of anything that leaves the ground at a walk or a run.
    TakeOff = 2,
    /// Message 0xF74E: its velocity and its spin.
    Velocity = 3,
    /// Message 0xF748: where it is.
    Position = 4,
}

/// Takes a whole message from the body's own client, from its opcode on, and plays its keys or its
/// jump. The client's speeds are taken as they come. A jump that isn't allowed now is REFUSED.
///
/// # Safety
/// `bytes` has `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_body_receive(
    body: Option<&Body>,
    bytes: *const u8,
    length: usize,
    out: Option<&mut MaybeUninit<ClientReport>>,
) -> Status {
    let at = |kind, place: runtime::wire::Place, on_ground| ClientReport {
        kind,
        place: place.into(),
        on_ground,
        extent: 0.0,
    };
    act(body, |it| {
        answer(out, || {
            // SAFETY: the caller's promise.
            let action = ClientAction::decode(unsafe { array(bytes, length) }?)?;
            Ok(match action.map(|action| action.message) {
                Some(ClientMessage::MoveToState(keys)) => {
                    it.body.follow_keys(&keys, &mut it.events)?;
                    at(ReportKind::Keys, keys.place, keys.on_ground)
                }
                Some(ClientMessage::Jump(jump)) => {
                    it.body.follow_jump(&jump, &mut it.events)?;
                    ClientReport { extent: jump.extent, ..at(ReportKind::Jump, jump.place, false) }
                }
                Some(ClientMessage::Position(position)) => {
                    at(ReportKind::Position, position.place, position.on_ground)
                }
                None => ClientReport::default(),
            })
        })
    })
}

/// Writes a whole message about a body, for the clients that know it. `stamps` are the latest that
/// they have been sent, and if this succeeds those that the message uses are counted up. Places are
/// named from `anchor`, in `cell` if that is indoors. No message is over 512 bytes.
///
/// # Safety
/// `bytes` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_body_announce(
    body: Option<&Body>,
    what: AnnouncementNumber,
    stamps: Option<&mut Stamps>,
    anchor: u16,
    cell: u32,
    bytes: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    inspect(body, |lone| {
        let what = match variant(Announcement::from_repr, what)? {
            Announcement::Movement => runtime::Announcement::Movement,
            Announcement::Keys => runtime::Announcement::Keys,
            Announcement::TakeOff => runtime::Announcement::TakeOff,
            Announcement::Velocity => runtime::Announcement::Velocity,
            Announcement::Position => runtime::Announcement::Position,
        };
        let stamps = need!(stamps);
        let mut counted = (*stamps).into();
        let message = lone.body.announce(what, &mut counted, Anchor(anchor), CellId(cell));
        // SAFETY: the caller's promise.
        unsafe { Buffer::new(bytes, capacity) }?.fill(message.encode()?, count)?;
        *stamps = counted.into();
        Ok(())
    })
}
