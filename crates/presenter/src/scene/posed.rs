//! Reading one object's published pose.

use acanim_dat_schema::Frame;
use acanim_runtime::Object;

use super::entry::Entry;
use crate::{DrawPart, Drawn, LookupError};

/// An object's root and parts, as of one moment.
///
/// ```
/// # use acanim_presenter::dat_schema::{Frame, sample};
/// # use acanim_presenter::runtime::{ObjectSpec, World, WorldOptions};
/// # use acanim_presenter::{PoseMode, Scene};
/// # let mut world = World::new(sample::assets()?, 0.0, WorldOptions::default())?;
/// # let human = world.create(ObjectSpec::new(sample::HUMAN))?;
/// # world.enter_world(human, Frame::IDENTITY, true)?;
/// # let mut scene = Scene::new(world, PoseMode::Blended);
/// # scene.frame(0.0, &mut (), &mut [])?;
/// let posed = scene.posed(human)?;
/// let hand = posed.part_in_world(sample::RIGHT_HAND)?;
/// let matrices = posed.draw_list().map(|part| posed.root().to_affine() * part.visual);
/// assert!(hand.origin.x > 0.0 && matrices.count() == 34);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Posed<'a> {
    object: &'a Object,
    entry: &'a Entry,
}

impl<'a> Posed<'a> {
    #[inline]
    pub(super) fn new(object: &'a Object, entry: Option<&'a Entry>) -> Result<Self, LookupError> {
        if !object.is_in_world() {
            return Err(LookupError::OutOfWorld);
        }
        let entry = entry.filter(|entry| entry.is_current(object)).ok_or(LookupError::NotPosed)?;
        Ok(Self { object, entry })
    }

    #[inline]
    pub(super) fn drawn(&self) -> Drawn<'a> {
        self.entry.figure.drawn(self.object.body())
    }

    /// The object itself.
    pub fn object(&self) -> &'a Object {
        self.object
    }

    /// Its root in the world as it is drawn, which has no scale.
    #[inline]
    pub fn root(&self) -> Frame {
        self.drawn().root()
    }

    /// The object's scale that the parts were published with. A Scale hook shows here a frame
    /// later.
    pub fn scale(&self) -> f32 {
        self.drawn().scale()
    }

    /// Rises when its root, its parts or its look really change, and at no other time.
    pub fn version(&self) -> u64 {
        self.versions().into_iter().fold(0, u64::wrapping_add)
    }

    /// One version each for its root, its parts and its look.
    pub(super) fn versions(&self) -> [u64; 3] {
        self.entry.versions(self.object)
    }

    /// The number of parts, drawn or not.
    pub fn part_count(&self) -> usize {
        self.object.parts().len()
    }

    /// Does [`Drawn::rigid`].
    pub fn rigid(&self, part: usize) -> Result<Frame, LookupError> {
        self.drawn().rigid(part)
    }

    /// Does [`Drawn::part_in_world`].
    pub fn part_in_world(&self, part: usize) -> Result<Frame, LookupError> {
        self.drawn().part_in_world(part)
    }

    /// The parts that are available and not no-draw, in order.
    #[inline]
    pub fn draw_list(&self) -> impl Iterator<Item = DrawPart> + use<'a> {
        self.drawn().draw_list()
    }
}
