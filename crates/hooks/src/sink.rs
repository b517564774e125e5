//! Delivery to the host.

use std::error::Error;

use acanim_dat_schema::{Frame, Hook};
use acanim_motiontable::MotionDone;

use crate::ErrandEnd;

/// What a sink returns. A failure stops neither the other sinks nor the frame.
pub type SinkResult = Result<(), Box<dyn Error + Send + Sync>>;

/// A hook on its way to the host.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Delivery<K> {
    /// The object.
    pub key: K,
    /// Its root in the world, as it is now.
    pub root: Frame,
    /// The hook, whose effect has already been applied.
    pub hook: Hook,
}

impl<K> Delivery<K> {
    /// The delivery of `hook` for the object `key`.
    #[inline]
    pub fn new(key: K, root: Frame, hook: Hook) -> Self {
        Self { key, root, hook }
    }
}

/// One of the host's systems, such as sound or particles.
///
/// `K` names an object. `V` is what the sink may read while it runs. A sink can't change it, so it
/// should note any changes and make them after the frame.
pub trait Sink<K, V: ?Sized> {
    /// A hook of an animation or a script. The sink gets every hook, including those that the
    /// library has already acted on.
    fn hook(&mut self, delivery: &Delivery<K>, view: &V) -> SinkResult;

    /// A motion has completed.
    fn motion_done(&mut self, _key: K, _done: MotionDone, _view: &V) -> SinkResult {
        Ok(())
    }

    /// An errand has ended. This comes after the frame's completions and animation hooks.
    fn errand_ended(&mut self, _key: K, _end: ErrandEnd, _view: &V) -> SinkResult {
        Ok(())
    }

    /// Called once a frame, after the animations' hooks and before the scripts': the time to move
    /// emitters and lights to the new poses, and to simulate particles.
    fn update_effects(&mut self, _view: &V) -> SinkResult {
        Ok(())
    }
}

/// What a `Vec` collects when it is used as a [`Sink`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Delivered<K> {
    /// A hook.
    Hook(Delivery<K>),
    /// An object's motion has completed.
    MotionDone(K, MotionDone),
    /// An object's errand has ended.
    ErrandEnded(K, ErrandEnd),
}

impl<K: Copy, V: ?Sized> Sink<K, V> for Vec<Delivered<K>> {
    fn hook(&mut self, delivery: &Delivery<K>, _: &V) -> SinkResult {
        self.push(Delivered::Hook(*delivery));
        Ok(())
    }

    fn motion_done(&mut self, key: K, done: MotionDone, _: &V) -> SinkResult {
        self.push(Delivered::MotionDone(key, done));
        Ok(())
    }

    fn errand_ended(&mut self, key: K, end: ErrandEnd, _: &V) -> SinkResult {
        self.push(Delivered::ErrandEnded(key, end));
        Ok(())
    }
}

/// A sink returned an error.
#[derive(Debug, thiserror::Error)]
#[error("sink {sink} failed: {error}")]
#[non_exhaustive]
pub struct SinkFailure {
    /// Its place in the list of sinks.
    pub sink: usize,
    /// What it returned.
    pub error: Box<dyn Error + Send + Sync>,
}

/// Makes one `call` on every sink, in order, and gives each failure to `failed`.
#[inline]
pub fn fan_out<K, V: ?Sized>(
    sinks: &mut [&mut dyn Sink<K, V>],
    mut call: impl FnMut(&mut dyn Sink<K, V>) -> SinkResult,
    mut failed: impl FnMut(SinkFailure),
) {
    for (index, sink) in sinks.iter_mut().enumerate() {
        if let Err(error) = call(&mut **sink) {
            failed(SinkFailure { sink: index, error });
        }
    }
}
