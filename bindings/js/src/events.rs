//! Events on the slate. Each starts with its object's id, and `lib/events.js` reads the rest.

use std::cell::Cell;
use std::fmt::{Debug, Display};

use acanim_client::appearance::Released;
use acanim_client::dat_schema::HookKind;
use acanim_client::glam::Vec3;
use acanim_client::runtime::ErrandEnd;
use acanim_client::{Event, ServerId};
use wasm_bindgen::prelude::*;

use crate::slate;

/// In the order of the readers in `lib/events.js`.
enum Kind {
    Send = 1,
    Appeared,
    Gone,
    LookChanged,
    Sound,
    Released,
    LeftOut,
    SoundType,
    Hook,
    MotionDone,
    ErrandEnded,
    Velocity,
    TeleportBegan,
    TeleportEnded,
    Shifted,
    Waits,
    Stale,
    Airborne,
    Refused,
    Problem,
}

const NOBODY: ServerId = ServerId(0);

thread_local! {
    static LATEST_HOOK: Cell<HookKind> = const { Cell::new(HookKind::NoOp) };
}

fn put<const N: usize>(kind: Kind, id: ServerId, numbers: [f64; N]) -> u32 {
    slate::write(0, [id.0]);
    slate::write(1, numbers);
    kind as u32
}

fn put_text(kind: Kind, id: Option<ServerId>, text: impl Display) -> u32 {
    slate::leave_text(text);
    put(kind, id.unwrap_or(NOBODY), [])
}

fn wide(vector: Vec3) -> [f64; 3] {
    vector.as_dvec3().into()
}

/// Returns the number of the event's kind. The bytes of a message to send go into `outgoing`.
pub(crate) fn hand_over(event: Event, outgoing: &mut Vec<u8>) -> u32 {
    match event {
        Event::Send(bytes) => {
            bytes[..].clone_into(outgoing);
            let place = [outgoing.as_ptr().expose_provenance(), outgoing.len()];
            put(Kind::Send, NOBODY, place.map(|it| it as f64))
        }
        Event::Appeared(id) => put(Kind::Appeared, id, []),
        Event::Gone(id) => put(Kind::Gone, id, []),
        Event::LookChanged(id) => put(Kind::LookChanged, id, []),
        Event::Sound { id, sound } => {
            slate::write(4, sound.origin.to_array());
            put(Kind::Sound, id, [sound.wave.0.into(), sound.volume.into(), sound.gain.into()])
        }
        Event::Released(released) => put_released(released),
        Event::LeftOut { id, error } => put_text(Kind::LeftOut, id, error),
        Event::SoundType { id, sound_type, volume } => {
            put(Kind::SoundType, id, [sound_type.into(), volume.into()])
        }
        Event::Hook { id, root, hook } => put_hook(id, root.origin, hook),
        Event::MotionDone { id, motion, success } => {
            put(Kind::MotionDone, id, [motion.0.into(), u8::from(success).into()])
        }
        Event::ErrandEnded { id, end } => {
            let has_arrived = u8::from(end == ErrandEnd::Arrived);
            put(Kind::ErrandEnded, id, [has_arrived.into(), end.code().into()])
        }
        Event::Velocity { id, velocity } => put(Kind::Velocity, id, wide(velocity)),
        Event::TeleportBegan => put(Kind::TeleportBegan, NOBODY, []),
        Event::TeleportEnded => put(Kind::TeleportEnded, NOBODY, []),
        Event::Shifted(by) => put(Kind::Shifted, NOBODY, wide(by)),
        Event::Waits(id) => put(Kind::Waits, id, []),
        Event::Stale(id) => put(Kind::Stale, id, []),
        Event::Airborne(id) => put(Kind::Airborne, id, []),
        Event::Refused { id, error } => put_text(Kind::Refused, Some(id), error),
        Event::Problem { id, problem } => put_text(Kind::Problem, id, problem),
        other => put_unknown(other),
    }
}

fn put_released(released: Released) -> u32 {
    let what = match released {
        Released::Mesh(id) => [0, id.0],
        Released::Material(id) => [1, id.0],
        Released::Image(id) => [2, id.0],
    };
    put(Kind::Released, NOBODY, what.map(f64::from))
}

fn put_hook(id: ServerId, origin: Vec3, hook: HookKind) -> u32 {
    LATEST_HOOK.set(hook);
    slate::write(3, origin.to_array());
    put(Kind::Hook, id, [hook.number().into(), hook.part().map_or(-1.0, f64::from)])
}

/// All the fields of the latest hook that was handed over.
#[wasm_bindgen(js_name = latestHook)]
pub fn latest_hook() -> String {
    serde_json::json!(LATEST_HOOK.get()).to_string()
}

/// The libraries may get kinds of event that this package doesn't have yet.
pub(crate) fn put_unknown(event: impl Debug) -> u32 {
    put_text(Kind::Problem, None, format_args!("JavaScript has no form for the event {event:?}"))
}
