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
mod spec;
mod step;

use acanim_csequence::Reading;
use acanim_dat_schema::{Assets, DataId, Frame, PlacementId};
use acanim_hooks::Effects;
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

use crate::{Controls, ObjectFlags};

slotmap::new_key_type! {
    /// Names one incarnation of an object. Once that is removed, the key never names anything again.
    pub struct ObjectKey;
}

/// How a [`World`] plays.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WorldOptions {
    /// The reading that every object follows.
    pub reading: Reading,
    /// The least time between ticks, in seconds. The client's is 1/30; 0 steps objects in every frame.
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
/// A call that is refused changes nothing. Completions that a call raises are delivered by the next frame.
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
    structure_revision: u64,
    /// Kept from frame to frame for their memory.
    statics: Vec<ObjectKey>,
    scripted: Vec<ObjectKey>,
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
            structure_revision: 0,
            statics: Vec::new(),
            scripted: Vec::new(),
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
    pub fn object(&self, key: ObjectKey) -> Result<&Object, WorldError> {
        match self.objects.get(key) {
            Some(object) => Ok(object),
            None => Err(WorldError::NoSuchObject),
        }
    }

    /// Every object, in the order in which they are stepped.
    #[inline]
    pub fn objects(&self) -> impl Iterator<Item = (ObjectKey, &Object)> {
        self.objects.iter()
    }

    /// Rises whenever an object is made, removed, attached or detached, or enters or leaves the world.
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

    /// What hooks change on an object, for the host to set: scale, omega, cloaking and no-draw.
    pub fn effects_mut(&mut self, key: ObjectKey) -> Result<&mut Effects, WorldError> {
        self.object_mut(key).map(|object| &mut object.effects)
    }

    /// Sets the point from which objects more than 96 m away stop being stepped. With `None`, none do.
    pub fn set_viewer(&mut self, viewer: Option<Vec3>) -> Result<(), WorldError> {
        if viewer.is_some_and(|viewer| !viewer.is_finite()) {
            return Err(WorldError::NotFinite("viewer"));
        }
        self.viewer = viewer;
        Ok(())
    }

    /// Moves an object that isn't a child.
    pub fn set_root(&mut self, key: ObjectKey, root: Frame) -> Result<(), WorldError> {
        let object = self.object_mut(key)?;
        if object.attachment.is_some() {
            return Err(WorldError::IsChild);
        }
        object.root = root.try_normalize().ok_or(WorldError::InvalidRoot)?;
        Ok(())
    }

    /// Does [`Actor::set_on_ground`](crate::Actor::set_on_ground) for an object.
    pub fn set_on_ground(
        &mut self,
        key: ObjectKey,
        on_ground: bool,
    ) -> Result<Option<Vec3>, WorldError> {
        let (object, outbox) = self.split(key)?;
        let (actor, mut events) = object.actor_with_events(key, outbox);
        Ok(actor.set_on_ground(on_ground, &mut events))
    }

    /// Replaces an object's flags.
    pub fn set_flags(&mut self, key: ObjectKey, flags: ObjectFlags) -> Result<(), WorldError> {
        self.object_mut(key).map(|object| object.actor.set_flags(flags))
    }

    /// Does [`Actor::set_run_rate`](crate::Actor::set_run_rate) for an object.
    pub fn set_run_rate(&mut self, key: ObjectKey, rate: Option<f32>) -> Result<(), WorldError> {
        Ok(self.object_mut(key)?.actor.set_run_rate(rate)?)
    }

    /// Does [`Actor::remove_links`](crate::Actor::remove_links) for an object.
    pub fn remove_links(&mut self, key: ObjectKey) -> Result<(), WorldError> {
        let (object, outbox) = self.split(key)?;
        let (actor, mut events) = object.actor_with_events(key, outbox);
        actor.remove_links(&mut events);
        Ok(())
    }

    /// Sets the still pose that shows when nothing plays. One that the Setup lacks falls back to 0, then to none.
    pub fn set_placement(
        &mut self,
        key: ObjectKey,
        placement: PlacementId,
    ) -> Result<(), WorldError> {
        self.object_mut(key).map(|object| object.set_placement(placement))
    }

    /// Replaces the id of an object's sound table, which only the host uses. 0 clears it.
    pub fn set_sound_table(
        &mut self,
        key: ObjectKey,
        sound_table: DataId,
    ) -> Result<(), WorldError> {
        self.object_mut(key).map(|object| object.sound_table = sound_table)
    }
}

fn finite(number: f64, what: &'static str) -> Result<f64, WorldError> {
    if number.is_finite() { Ok(number) } else { Err(WorldError::NotFinite(what)) }
}
