//! The store of live objects.

mod appearance;
mod attach;
mod clock;
mod error;
mod frame;
mod life;
mod object;
mod outbox;
mod scripts;
mod settings;
mod spec;
mod step;

use std::sync::Arc;

use acanim_csequence::{NotFinite, Reading};
use acanim_dat_schema::Assets;
use acanim_motiontable::EventSink;
pub use appearance::Part;
pub use attach::Attachment;
use clock::Ticker;
pub use error::{Problem, ProblemKind, WorldError};
pub use frame::{FrameReport, Stage, run_frame};
use glam::Vec3;
pub use object::{Object, Revision};
use outbox::Outbox;
use slotmap::SlotMap;
pub use spec::ObjectSpec;

use crate::Controls;

slotmap::new_key_type! {
    /// Names one incarnation of an object. Once that is removed, the key never names anything
    /// again.
    pub struct ObjectKey;
}

/// Tells one [`World`] from another, whose keys and revisions may be the same.
#[derive(Clone, Debug)]
pub struct WorldId(Arc<()>);

impl PartialEq for WorldId {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for WorldId {}

/// How a [`World`] plays.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WorldOptions {
    /// The reading that every object follows.
    pub reading: Reading,
    /// The least time between ticks, in seconds. The client's is 1/30; 0 steps objects in every
    /// frame.
    pub tick_gate: f64,
    /// Seeds the only random number: the delay of a script's call to another.
    pub seed: u64,
}

impl Default for WorldOptions {
    fn default() -> Self {
        Self { reading: Reading::default(), tick_gate: clock::MIN_QUANTUM, seed: 0 }
    }
}

impl WorldOptions {
    /// The same with another reading.
    #[must_use]
    pub fn with_reading(self, reading: Reading) -> Self {
        Self { reading, ..self }
    }

    /// The same with another tick gate.
    #[must_use]
    pub fn with_tick_gate(self, tick_gate: f64) -> Self {
        Self { tick_gate, ..self }
    }

    /// The same with another seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

/// Every live object, and the clock that steps them.
///
/// A call that is refused changes nothing. Completions that a call raises are delivered by the next
/// frame.
#[derive(Debug)]
pub struct World {
    objects: SlotMap<ObjectKey, Object>,
    assets: Assets,
    reading: Reading,
    now: f64,
    ticker: Ticker,
    viewer: Option<Vec3>,
    random: fastrand::Rng,
    outbox: Outbox,
    id: WorldId,
    frame_count: u64,
    structure_revision: u64,
    /// The static objects of this tick. Kept from frame to frame for its memory.
    statics: Vec<ObjectKey>,
    /// Every object that has ramps or scripts, so that the rest needn't be visited for them.
    timed: Vec<ObjectKey>,
}

impl World {
    /// An empty world at the host's time `now`, in seconds.
    pub fn new(assets: Assets, now: f64, options: WorldOptions) -> Result<Self, WorldError> {
        Ok(Self {
            objects: SlotMap::with_key(),
            assets,
            reading: options.reading,
            now: finite(now, "time")?,
            ticker: Ticker::new(now, finite(options.tick_gate, "tick gate")?),
            viewer: None,
            random: fastrand::Rng::with_seed(options.seed),
            outbox: Outbox::default(),
            id: WorldId(Arc::new(())),
            frame_count: 0,
            structure_revision: 0,
            statics: Vec::new(),
            timed: Vec::new(),
        })
    }

    /// Where it loads from.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// The time of the latest frame, at which scripts and ramps now start.
    pub fn now(&self) -> f64 {
        self.now
    }

    /// The number of objects, in or out of the world.
    pub fn len(&self) -> usize {
        self.objects.len()
    }

    /// Whether there are no objects.
    pub fn is_empty(&self) -> bool {
        self.objects.is_empty()
    }

    /// An object, unless it has been removed.
    #[inline]
    pub fn get(&self, key: ObjectKey) -> Option<&Object> {
        self.objects.get(key)
    }

    /// Like [`Self::get`], for use with `?`.
    pub fn object(&self, key: ObjectKey) -> Result<&Object, WorldError> {
        self.get(key).ok_or(WorldError::NoSuchObject)
    }

    /// Every object, in the order in which they are stepped.
    #[inline]
    pub fn objects(&self) -> impl Iterator<Item = (ObjectKey, &Object)> {
        self.objects.iter()
    }

    /// Which world this is.
    #[inline]
    pub fn id(&self) -> &WorldId {
        &self.id
    }

    /// How many frames have begun.
    #[inline]
    pub fn frame_count(&self) -> u64 {
        self.frame_count
    }

    /// Rises whenever an object is made, removed, attached or detached, or enters or leaves the
    /// world.
    pub fn structure_revision(&self) -> u64 {
        self.structure_revision
    }

    fn object_mut(&mut self, key: ObjectKey) -> Result<&mut Object, WorldError> {
        self.split(key).map(|(object, _)| object)
    }

    /// An object, and where its events go.
    fn split(&mut self, key: ObjectKey) -> Result<(&mut Object, &mut Outbox), WorldError> {
        self.objects
            .get_mut(key)
            .map(|object| (object, &mut self.outbox))
            .ok_or(WorldError::NoSuchObject)
    }

    /// An object's motion calls.
    pub fn controls(
        &mut self,
        key: ObjectKey,
    ) -> Result<Controls<'_, impl EventSink + '_>, WorldError> {
        let (object, outbox) = self.split(key)?;
        let (actor, events) = object.actor_with_events(key, outbox);
        Ok(actor.controls(events))
    }

    /// Sets the point from which objects more than 96 m away stop being stepped. With `None`, none
    /// do.
    pub fn set_viewer(&mut self, viewer: Option<Vec3>) -> Result<(), WorldError> {
        NotFinite::unless(viewer.is_none_or(Vec3::is_finite), "viewer")?;
        self.viewer = viewer;
        Ok(())
    }
}

fn finite(number: f64, what: &'static str) -> Result<f64, WorldError> {
    Ok(NotFinite::unless(number.is_finite(), what).map(|()| number)?)
}
