//! One object without a scene, for a server that steps its creatures one at a time.

pub mod brief;
pub mod calls;
mod lone;
pub mod serving;
pub mod step;

use std::mem::MaybeUninit;

use lone::{Coasting, Lone};

use crate::assets::Assets;
use crate::error::{Failure, Outcome, guard};
use crate::exclusive::Exclusive;
use crate::happening::Happening;
use crate::kinds::Status;
use crate::object::life::ObjectSpec;
use crate::pointers::{answer, hand_over, need, take_back};

/// One object without a scene, with a clock of its own. Any thread may use it, and several may read
/// it at once. A call that would clash with another is BUSY. Bodies never wait for each other.
#[derive(Debug)]
pub struct Body(Exclusive<Option<Lone>>);

#[cold]
fn closed() -> Failure {
    Failure::new(Status::NoSuchObject, "the body has been closed")
}

/// Runs an export that only reads a body.
fn inspect(body: Option<&Body>, call: impl FnOnce(&Lone) -> Outcome) -> Status {
    guard(|| call(need!(body).0.read()?.as_ref().ok_or_else(closed)?))
}

/// Runs an export that changes a body.
#[inline]
fn lock(body: Option<&Body>, call: impl FnOnce(&mut Lone) -> Outcome) -> Status {
    guard(|| {
        let mut held = need!(body).0.write()?;
        let lone = held.as_mut().ok_or_else(closed)?;
        lone.coasting = Coasting::Unknown;
        call(lone)
    })
}

/// The same for one that may raise events outside a step.
fn act(body: Option<&Body>, call: impl FnOnce(&mut Lone) -> Outcome) -> Status {
    lock(body, |lone| {
        let outcome = call(lone);
        lone.collect_events();
        outcome
    })
}

/// Makes a body at the host's time `now`, in seconds. It is out of the world.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_new(
    assets: Option<&Assets>,
    spec: Option<&ObjectSpec>,
    now: f64,
    made: Option<&mut MaybeUninit<*mut Body>>,
) -> Status {
    guard(|| {
        hand_over(made, || {
            let lone = Lone::new(&need!(assets).cache, need!(spec).checked()?, now)?;
            Ok(Body(Exclusive::new(Some(lone))))
        })
    })
}

/// Lets go of all that a body holds, after which any call on it is NO_SUCH_OBJECT. Unlike freeing, it
/// is safe while other threads may still call, which suits a language with a collector.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_close(body: Option<&Body>) -> Status {
    guard(|| {
        *need!(body).0.write()? = None;
        Ok(())
    })
}

/// Frees a body.
///
/// # Safety
/// `owned` is null, or is never used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_body_free(owned: *mut Body) -> Status {
    // SAFETY: the caller's promise.
    guard(|| unsafe { take_back(owned) })
}

/// Takes the oldest event: a hook, a completion, an errand's end or a problem. Call it until the kind
/// is NONE. A step's events come once the body has caught up with the time.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_next_event(
    body: Option<&Body>,
    out: Option<&mut MaybeUninit<Happening>>,
) -> Status {
    lock(body, |lone| answer(out, || Ok(lone.next_event())))
}
