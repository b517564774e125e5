//! A world together with a record of how to draw it.
//!
//! | file | has |
//! | --- | --- |
//! | `entry`, `entries`, `record`, `children` | what a frame records of each object |
//! | `posed`, `sighting`, `candidates`, `outlines` | reading one object; finding those in view |
//! | `changes`, `checkpoint`, `saved` | what has changed; rewinding; saving |

mod candidates;
mod changes;
mod checkpoint;
mod children;
mod entries;
mod entry;
mod outlines;
mod posed;
mod record;
#[cfg(feature = "save")]
mod saved;
mod sighting;

use acanim_dat_schema::Frame;
use acanim_hooks::Sink;
use acanim_runtime::stage::{Recorder, Stage, WorldId, run_frame};
use acanim_runtime::{FrameReport, Host, ObjectKey, World, WorldError};
pub use changes::{Aspects, Change, ChangeTracker};
pub use checkpoint::SceneCheckpoint;
use entries::Entries;
use entry::Entry;
use glam::Quat;
use outlines::Outlines;
pub(crate) use posed::Member;
pub use posed::Posed;
use record::StepRecorder;
pub use sighting::Sighting;
use tracing::debug_span;

use crate::figure::Moving;
use crate::{DrawOptions, PoseMode};

/// The frame that a scene's entries are from.
#[derive(Clone, Debug)]
struct Recorded {
    world: WorldId,
    frame: u64,
    now: f64,
}

impl Recorded {
    fn of(world: &World) -> Self {
        Self { world: world.id().clone(), frame: world.frame_count(), now: world.now() }
    }
}

/// A [`World`] with all that a client needs to draw it and to place its sounds.
///
/// A frame only records where each object has got to. Parts are posed when they are read, by
/// [`Self::draw`] or through [`Self::posed`], so what isn't seen costs next to nothing. Any number
/// of threads may read one scene.
///
/// Each read is checked against the world, and fails if the object has been removed, has left the
/// world or has a new holder.
///
/// ```
/// use acanim_presenter::dat_schema::{Frame, sample};
/// use acanim_presenter::runtime::{ObjectSpec, World, WorldOptions};
/// use acanim_presenter::{DrawOptions, Scene};
///
/// let world = World::new(sample::assets()?, 0.0, WorldOptions::default())?;
/// let mut scene = Scene::with_options(world, DrawOptions::SMOOTH);
/// let mill = scene.world_mut().create(ObjectSpec::new(sample::WINDMILL))?;
/// scene.world_mut().enter_world(mill, Frame::IDENTITY, true)?;
/// scene.frame(1.0 / 144.0, &mut (), &mut [])?;
/// assert_eq!(scene.iter().count(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Scene {
    world: World,
    options: DrawOptions,
    entries: Entries,
    outlines: Outlines,
    /// A host can replace the world, or run frames without the scene, and `entries` are then stale.
    recorded: Recorded,
    /// The slots that the last frame looked at.
    recorded_slots: Vec<usize>,
    arrivals: Vec<ObjectKey>,
    /// Whether the next frame has to look at every object, and not only at those that changed.
    needs_every_slot: bool,
    /// Rises whenever anything that is drawn may have moved, and never goes back.
    stamp: u64,
    /// The world that the entries were first made for. A rewind of the scene keeps this, though it
    /// gives the world a new id.
    lineage: WorldId,
    rewinds: u64,
    /// The [`Assets::revision`](acanim_dat_schema::Assets::revision) that the bounds are right for.
    assets_revision: usize,
    /// The free objects that hold something which holds something in turn.
    nests: Vec<ObjectKey>,
    /// The members of one such family that are still to be placed. It is kept for its memory.
    below: Vec<ObjectKey>,
}

impl Scene {
    /// A scene of `world` that draws each object as its last step left it. Its objects have poses
    /// from the next frame on.
    pub fn new(world: World, mode: PoseMode) -> Self {
        Self::with_options(world, mode.into())
    }

    /// The same with any options. The default ones draw smoothly.
    pub fn with_options(world: World, options: DrawOptions) -> Self {
        Self {
            recorded: Recorded::of(&world),
            lineage: world.id().clone(),
            world,
            options,
            entries: Entries::default(),
            outlines: Outlines::default(),
            recorded_slots: Vec::new(),
            arrivals: Vec::new(),
            needs_every_slot: true,
            stamp: 0,
            rewinds: 0,
            assets_revision: 0,
            nests: Vec::new(),
            below: Vec::new(),
        }
    }

    /// The world.
    #[inline]
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, to change between frames. Run frames with [`Self::frame`]: after a frame that the
    /// world runs by itself, nothing has a pose.
    #[inline]
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The same for as long as it shows one world, however often that is rewound. While it is, no key
    /// names two objects.
    pub fn lineage(&self) -> &WorldId {
        &self.lineage
    }

    /// How it draws.
    pub fn options(&self) -> DrawOptions {
        self.options
    }

    /// Changes how it draws. Drawing between steps starts or stops with the next frame, and a new
    /// mode shows from each object's next step.
    pub fn set_options(&mut self, options: impl Into<DrawOptions>) {
        let options = options.into();
        self.needs_every_slot |= options.between_steps != self.options.between_steps;
        self.options = options;
    }

    /// Runs a whole frame, with poses, at the host's time `now`. See [`run_frame`] for its order.
    ///
    /// # Errors
    /// A `now` that isn't finite changes nothing.
    pub fn frame(
        &mut self,
        now: f64,
        host: &mut impl Host,
        sinks: &mut [&mut dyn Sink<ObjectKey, Self>],
    ) -> Result<FrameReport, WorldError> {
        run_frame(self, now, host, sinks)
    }

    /// Gives an object another rotation, as mouse-look does. The turn shows at once, and the root
    /// glides on as evenly as before. [`World::set_root`] would end the glide.
    ///
    /// # Errors
    /// The key is stale, the object is a child, or the rotation is zero or isn't finite.
    pub fn turn(&mut self, key: ObjectKey, rotation: Quat) -> Result<(), WorldError> {
        let body = self.world.object(key)?.body();
        let before = (body.root(), body.trail());
        self.world.set_root(key, Frame::new(before.0.origin, rotation))?;
        if self.holds_this_frame()
            && let Some((entry, body)) = record::current_entry(&mut self.entries, &self.world, key)
        {
            self.stamp += 1;
            entry.figure.follow_turn(body, before);
            entry.note(Moving { root: true, parts: false }, self.stamp);
            self.place_nested();
        }
        Ok(())
    }

    /// Gives back the memory of removed objects, as [`World::shrink_to_fit`] does.
    pub fn shrink_to_fit(&mut self) {
        self.world.shrink_to_fit();
        self.entries.shrink_to_fit();
        self.outlines.shrink_to_fit(self.entries.len());
        self.recorded_slots.shrink_to_fit();
        self.arrivals.shrink_to_fit();
        self.below.shrink_to_fit();
    }

    /// Whether the entries are those of this world's latest frame.
    #[inline]
    fn holds_this_frame(&self) -> bool {
        self.recorded.world == *self.world.id() && self.recorded.frame == self.world.frame_count()
    }

    #[inline]
    fn entry(&self, key: ObjectKey) -> Option<&Entry> {
        let entry = self.entries.get(key.slot())?;
        (entry.key == key && self.holds_this_frame()).then_some(entry)
    }

    /// Forgets every pose if the host has replaced the world.
    fn follow_world(&mut self) {
        if self.recorded.world != *self.world.id() {
            (self.recorded.world, self.lineage) =
                (self.world.id().clone(), self.world.id().clone());
            self.needs_every_slot = true;
            self.entries.resize(0);
        }
    }

    /// A mesh whose size was unknown may be there once the assets have forgotten a record.
    fn follow_assets(&mut self) {
        let revision = self.world.assets().revision();
        if std::mem::replace(&mut self.assets_revision, revision) != revision {
            for entry in self.entries.iter_mut() {
                self.needs_every_slot |= entry.look.doubt_unknown_reach();
            }
        }
    }
}

impl Stage for Scene {
    #[inline]
    fn world(&self) -> &World {
        &self.world
    }

    #[inline]
    fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    fn begin_recording(&mut self) -> (&mut World, impl Recorder) {
        self.follow_world();
        self.follow_assets();
        self.stamp += 1;
        self.recorded_slots.clear();
        self.arrivals.clear();
        self.needs_every_slot |= self.outlines.start_if_asked_for();
        let Self { world, entries, outlines, recorded_slots, options, stamp, .. } = self;
        (
            world,
            StepRecorder { entries, outlines, recorded_slots, options: *options, stamp: *stamp },
        )
    }

    fn finish_recording(&mut self) {
        debug_span!("record").in_scope(|| {
            self.record_frame();
            self.place_nested();
        });
    }

    fn child_root(&self, key: ObjectKey) -> Option<Frame> {
        self.stepped_root(key)
    }
}
