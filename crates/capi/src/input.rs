//! The local player's keys.

use std::mem::MaybeUninit;

use acanim_dat_schema::MotionCommand;
use acanim_runtime::{self as runtime, ServerId};

use crate::error::{Outcome, guard, variant};
use crate::kinds::{InputKind, Status};
use crate::numbers::{InputKindNumber, Key, Motion};
use crate::pointers::{answer, need};
use crate::scene::{Scene, with_notices};
use crate::values::{Jump, Place};

/// One thing that the local player does. Its kind says which fields count.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    /// What it is.
    pub kind: InputKindNumber,
    /// The key's motion. The stop key is Ready.
    pub motion: Motion,
    /// The speed of a key or of auto-run, which is usually 1.
    pub speed: f32,
    /// Whether the run key, or its option, is on.
    pub on: bool,
    /// The jump.
    pub jump: Jump,
}

impl Input {
    pub(crate) fn checked(&self) -> Outcome<runtime::Input> {
        use runtime::Input::*;
        Ok(match variant(InputKind::from_repr, self.kind)? {
            InputKind::KeyDown => KeyDown(MotionCommand(self.motion), self.speed),
            InputKind::KeyUp => KeyUp(MotionCommand(self.motion)),
            InputKind::RunKey => RunKey(self.on),
            InputKind::RunByDefault => RunByDefault(self.on),
            InputKind::ToggleAutoRun => ToggleAutoRun(self.speed),
            InputKind::Stop => Stop,
            InputKind::FocusLost => FocusLost,
            InputKind::Charge => Charge(self.jump.load),
            InputKind::AbandonCharge => AbandonCharge,
            InputKind::Jump => Jump(self.jump.into()),
        })
    }
}

/// Takes an input for the player that the server has described. Any refusal, and any message that
/// is due, are in the scene's notices.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_roster_input(scene: Option<&Scene>, input: Option<&Input>) -> Status {
    with_notices(scene, |stage, roster, notices| {
        let raised = roster.input(stage.world_mut(), need!(input).checked()?)?;
        notices.extend(raised, stage.world());
        Ok(())
    })
}

/// The same without the roster, for an object that the keys drive from then on. A message that is
/// due reports `place`. That may be null, and then none is made.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_input(
    scene: Option<&Scene>,
    key: Key,
    input: Option<&Input>,
    place: Option<&Place>,
) -> Status {
    with_notices(scene, |stage, _, notices| {
        let key = notices.keys.key(key)?;
        let response = stage.world_mut().input(key, need!(input).checked()?)?;
        let body = stage.world().object(key)?.body();
        let id = body.id().unwrap_or(ServerId(0));
        let refusal = response.refusal.map(|error| runtime::Notice::Refused(id, error.into()));
        let due = response.due.zip(place).map(|(due, &place)| due.message(body, place.into()));
        notices.extend(refusal.iter().chain(&due.map(runtime::Notice::Send)), stage.world());
        Ok(())
    })
}

/// The extent of a jump whose key was held for `seconds`.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_jump_extent(
    seconds: f32,
    dual_wielding: bool,
    out: Option<&mut MaybeUninit<f32>>,
) -> Status {
    guard(|| answer(out, || Ok(runtime::Jump::extent_after(seconds, dual_wielding))))
}
