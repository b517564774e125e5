//! What the host supplies: where its objects are, and chance.

use acanim_dat_schema::Frame;

/// Tells where the objects are that carry emitters, and whether they are seen.
///
/// A closure `|owner, part| -> Option<Frame>` is one, for which everything is seen.
pub trait Anchors<K> {
    /// The frame of one of an object's parts, or of its root if `part` is `None`. It is in the world,
    /// as of now, and without the object's scale.
    ///
    /// Return `None` if there is no such object or part. A hook then makes no emitter, and an emitter
    /// that exists counts as not seen.
    fn frame(&mut self, owner: K, part: Option<u32>) -> Option<Frame>;

    /// Whether an emitter is seen: in the game, when its object's cell is in view and the eye is
    /// within `degrade_distance` metres. It is asked first, so that an object whose emitters are
    /// frozen needn't be posed.
    ///
    /// An emitter that isn't seen makes no particles. So don't test the frustum here, or a fire would
    /// start only when the camera turns to it. Cull by [`Emitter::bounds`](crate::Emitter::bounds)
    /// when you draw.
    fn is_seen(&mut self, owner: K, degrade_distance: f32) -> bool {
        let _ = (owner, degrade_distance);
        true
    }
}

impl<K, F: FnMut(K, Option<u32>) -> Option<Frame>> Anchors<K> for F {
    #[inline]
    fn frame(&mut self, owner: K, part: Option<u32>) -> Option<Frame> {
        self(owner, part)
    }
}

/// A source of chance. A closure that returns an `f32` is one.
pub trait Random {
    /// A new number from 0 up to 1, with every value as likely as any other.
    fn draw(&mut self) -> f32;
}

impl<F: FnMut() -> f32> Random for F {
    #[inline]
    fn draw(&mut self) -> f32 {
        self()
    }
}

/// The default source of chance. One seed gives the same numbers on every platform.
#[derive(Clone, Debug)]
pub struct SeededRandom(fastrand::Rng);

impl SeededRandom {
    /// A source that starts from `seed`.
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }
}

/// The seed 0.
impl Default for SeededRandom {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Random for SeededRandom {
    #[inline]
    fn draw(&mut self) -> f32 {
        // An f32 holds 24 bits exactly.
        (self.0.u32(..) >> 8) as f32 / (1 << 24) as f32
    }
}
