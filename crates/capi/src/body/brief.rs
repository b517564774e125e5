//! A step's calls once more, for a language that has to tell its collector of any call that may take
//! long or call back. Telling it takes about as long as the step does.
//!
//! These do only what is usual and reads no record. Otherwise they change nothing and decline, and
//! the host makes the ordinary call.

use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::Body;
use super::lone::Lone;
use super::step::BodyStep;
use crate::happening::Happening;
use crate::scene::frame::Contact;

/// How a brief call went.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Briefly {
    /// It has done nothing. Make the ordinary call, which also reports whatever is wrong.
    Declined = 0,
    /// It is done, and no event is waiting.
    Done = 1,
    /// It is done, and events are waiting.
    HasEvents = 2,
    /// A step has begun.
    Begun = 3,
}

#[inline(always)]
fn attempt(body: Option<&Body>, call: impl FnOnce(&mut Lone) -> Option<Briefly>) -> Briefly {
    let run = AssertUnwindSafe(|| call(body?.0.try_write()?.as_mut()?));
    catch_unwind(run).ok().flatten().unwrap_or(Briefly::Declined)
}

#[inline(always)]
fn done(lone: &Lone) -> Briefly {
    if lone.has_events() { Briefly::HasEvents } else { Briefly::Done }
}

/// Does `acanim_body_begin` for a body that only its animation moves. Unless a step has begun, the body
/// has caught up, and `step` isn't written.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_begin_briefly(
    body: Option<&Body>,
    now: f64,
    step: Option<&mut MaybeUninit<BodyStep>>,
) -> Briefly {
    attempt(body, |lone| {
        let has_begun = lone.begin_coasting(now, step?)?;
        Some(if has_begun { Briefly::Begun } else { done(lone) })
    })
}

/// Does `acanim_body_end` for such a body, if it stays on the ground and has then caught up.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_end_briefly(
    body: Option<&Body>,
    contact: Option<&Contact>,
) -> Briefly {
    attempt(body, |lone| {
        let contact = contact?;
        lone.end_coasting(|step| contact.of(step)).map(|()| done(lone))
    })
}

/// Does `acanim_body_next_event`, unless the event has a text.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_next_event_briefly(
    body: Option<&Body>,
    out: Option<&mut MaybeUninit<Happening>>,
) -> Briefly {
    attempt(body, |lone| {
        out.filter(|_| !lone.has_text_next())?.write(lone.next_event());
        Some(done(lone))
    })
}
