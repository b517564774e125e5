//! Many bodies together, with their attachments and the order of a frame.
//!
//! Begin with [`World`]. Each object's own behaviour is in its [`Body`], and a [`Host`] collides
//! its moves.

mod attach;
mod checkpoint;
mod delivery;
mod far;
pub(crate) mod frame;
mod host;
pub(crate) mod key;
mod life;
mod moving;
mod object;
mod options;
mod outbox;
mod player;
mod problem;
#[cfg(feature = "save")]
pub(crate) mod saved;
mod settings;
mod slot_set;
mod step;
mod store;
mod targets;
mod work;

use std::sync::Arc;

use acanim_csequence::{NotFinite, Reading};
use acanim_dat_schema::Assets;
pub use attach::Attachment;
pub use checkpoint::Checkpoint;
pub use frame::FrameReport;
use frame::{Recorder, Stage};
use glam::Vec3;
pub use host::{Host, Move};
pub use key::ObjectKey;
use key::WorldId;
pub use object::Object;
pub use options::WorldOptions;
pub use outbox::ObjectEvents;
use outbox::Outbox;
pub use problem::{Problem, ProblemKind};
use store::Store;
use targets::Targets;
use work::Work;

use crate::body::{Body, Ticker};
use crate::error::WorldError;
use crate::keys::Keys;

/// Every live object, and the clock that steps them.
///
/// Completions that a call raises are delivered by the next frame.
///
/// # Errors
/// Every call that takes a key fails with [`WorldError::NoSuchObject`] once its object has been
/// removed. A refused call changes nothing, except as [`Controls`](crate::Controls) and
/// [`Body::jump`] say.
#[derive(Debug)]
pub struct World {
    objects: Store,
    work: Work,
    targets: Targets,
    outbox: Outbox,
    /// The object that `keys` drive.
    player: Option<ObjectKey>,
    keys: Keys,
    assets: Assets,
    reading: Reading,
    now: f64,
    ticker: Ticker,
    viewer: Option<Vec3>,
    random: fastrand::Rng,
    id: WorldId,
    frame_count: u64,
    /// How many objects with an id have been removed. A roster looks for dead keys when it changes.
    pub(crate) named_removals: u64,
}

impl World {
    /// An empty world at the host's time `now`, in seconds.
    ///
    /// # Errors
    /// The time or the tick gate isn't finite.
    pub fn new(assets: Assets, now: f64, options: WorldOptions) -> Result<Self, WorldError> {
        NotFinite::unless(now.is_finite(), "time")?;
        NotFinite::unless(options.tick_gate.is_finite(), "tick gate")?;
        Ok(Self::empty(assets, now, options))
    }

    fn empty(assets: Assets, now: f64, options: WorldOptions) -> Self {
        Self {
            objects: Store::default(),
            work: Work::default(),
            targets: Targets::default(),
            outbox: Outbox::default(),
            player: None,
            keys: Keys::new(),
            assets,
            reading: options.reading,
            now,
            ticker: Ticker::new(now).with_gate(options.tick_gate),
            viewer: None,
            random: fastrand::Rng::with_seed(options.seed),
            id: WorldId(Arc::new(())),
            frame_count: 0,
            named_removals: 0,
        }
    }

    /// Where it loads from.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// The time of the latest frame. New scripts, ramps and errands start at this time.
    pub fn now(&self) -> f64 {
        self.now
    }

    /// The number of objects, in or out of the world.
    pub fn len(&self) -> usize {
        self.objects.len()
    }

    /// Whether there are no objects.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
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

    /// The objects that are being stepped. Listing them takes no look at the scenery.
    pub(crate) fn active(&self) -> impl Iterator<Item = (ObjectKey, &Object)> {
        self.work.awake.iter().filter_map(|slot| self.in_slot(slot)).filter(|it| it.1.is_active())
    }

    /// The object that has this [slot](ObjectKey::slot) now, if any.
    #[inline]
    pub fn in_slot(&self, slot: usize) -> Option<(ObjectKey, &Object)> {
        self.objects.at(slot)
    }

    /// The [slots](ObjectKey::slot) whose objects may have been made, removed, stepped or changed
    /// since they were last recorded for drawing, in order. A [`Stage`] needs to look at no others.
    #[inline]
    pub fn changed_slots(&self) -> impl Iterator<Item = usize> + Clone {
        self.work.changed.iter()
    }

    /// Whether a slot is one of [`Self::changed_slots`].
    #[inline]
    pub fn has_changed(&self, slot: usize) -> bool {
        self.work.changed.contains(slot)
    }

    /// Those of [`Self::changed_slots`] that a call has changed. Only hooks and ramps have changed the
    /// others, so they are where they were recorded and have the same meshes.
    #[inline]
    pub fn touched_slots(&self) -> impl Iterator<Item = usize> + Clone {
        self.work.touched.iter()
    }

    /// Whether a slot is one of [`Self::touched_slots`].
    #[inline]
    pub fn is_touched(&self, slot: usize) -> bool {
        self.work.touched.contains(slot)
    }

    /// Starts loading what [`Self::get`] reads to find a slot's object.
    #[doc(hidden)]
    #[inline]
    pub fn prefetch_slot(&self, slot: usize) {
        self.objects.prefetch_slot(slot);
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

    /// The point from which objects more than 96 m away aren't stepped.
    pub fn viewer(&self) -> Option<Vec3> {
        self.viewer
    }

    /// Sets [`Self::viewer`]. With `None`, as at first, every object is stepped.
    ///
    /// # Errors
    /// The point isn't finite.
    pub fn set_viewer(&mut self, viewer: Option<Vec3>) -> Result<(), WorldError> {
        NotFinite::unless(viewer.is_none_or(Vec3::is_finite), "viewer")?;
        self.viewer = viewer;
        Ok(())
    }

    /// Gives back the memory of removed objects, except for about 24 bytes each, which keep their
    /// keys from being used again. [`Assets::release_unused`] then frees what only they were
    /// playing.
    pub fn shrink_to_fit(&mut self) {
        self.prune_timed();
        self.objects.shrink_to_fit();
        self.outbox.shrink_to_fit();
        self.targets.objects.shrink_to_fit();
        self.targets.placed.shrink_to_fit();
        self.work.timed.shrink_to_fit();
        (self.work.due, self.work.statics) = (Vec::new(), Vec::new());
    }

    /// An object that a call is about to change, with the sink for its events, and the keys.
    fn open(
        &mut self,
        key: ObjectKey,
    ) -> Result<(&mut Body, ObjectEvents<'_>, &mut Keys), WorldError> {
        let object = self.objects.get_mut(key).ok_or(WorldError::NoSuchObject)?;
        object.body.now = self.now;
        if self.work.wake(key.slot()) {
            // Ticks skip a sleeping object, so its clock has to catch up now.
            object.body.clock.played_to = self.ticker.last_tick;
        }
        Ok((&mut object.body, self.outbox.events(key, &mut object.undelivered), &mut self.keys))
    }

    /// Makes a call on an object's body, and notes whatever work that gives it.
    pub(crate) fn edit<T>(
        &mut self,
        key: ObjectKey,
        call: impl FnOnce(&mut Body, &mut ObjectEvents<'_>) -> T,
    ) -> Result<T, WorldError> {
        self.edit_with_keys(key, |_, body, events| call(body, events))
    }

    /// Like [`Self::edit`], with the player's keys as well.
    fn edit_with_keys<T>(
        &mut self,
        key: ObjectKey,
        call: impl FnOnce(&mut Keys, &mut Body, &mut ObjectEvents<'_>) -> T,
    ) -> Result<T, WorldError> {
        let (body, mut events, keys) = self.open(key)?;
        let result = call(keys, body, &mut events);
        if let Some(object) = self.objects.get_mut(key) {
            self.work.note_timed(key, object);
        }
        Ok(result)
    }

    /// Makes calls, and also returns the problems that they would have left for the next frame's report.
    pub(crate) fn divert_problems<T>(
        &mut self,
        calls: impl FnOnce(&mut Self) -> T,
    ) -> (T, Vec<Problem>) {
        let before = self.outbox.notices.problems.len();
        let result = calls(self);
        (result, self.outbox.notices.problems.drain(before..).collect())
    }

    /// An object whose bookkeeping is to be changed, and not its body.
    fn object_mut(&mut self, key: ObjectKey) -> Result<&mut Object, WorldError> {
        self.objects.get_mut(key).ok_or(WorldError::NoSuchObject)
    }
}
