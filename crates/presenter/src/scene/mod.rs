//! A world together with its published poses.

mod changes;
mod checkpoint;
mod children;
mod entry;
#[cfg(feature = "rayon")]
mod parallel;
mod posed;
mod publish;
#[cfg(feature = "save")]
mod saved;

use acanim_dat_schema::Frame;
use acanim_hooks::Sink;
use acanim_runtime::{FrameReport, Host, ObjectKey, Stage, World, WorldError, WorldId, run_frame};
pub use changes::{Aspects, Change, ChangeTracker};
pub use checkpoint::SceneCheckpoint;
use entry::{Entry, EntrySlot};
pub use posed::Posed;
use publish::Task;
use tracing::debug_span;

use crate::{DrawOptions, LookupError, PoseMode};

/// The frame whose poses a scene holds.
#[derive(Clone, Debug)]
struct Publication {
    world: WorldId,
    frame: u64,
    now: f64,
}

impl Publication {
    fn of(world: &World) -> Self {
        Self { world: world.id().clone(), frame: world.frame_count(), now: world.now() }
    }
}

/// A [`World`] whose objects are posed in every frame: all that a client needs to draw and sound
/// it.
///
/// Each read is checked against the world, so nothing of an object that has been removed, has left
/// or has changed hands can be read.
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
    /// By the objects' slots.
    entries: Vec<EntrySlot>,
    /// A host can replace the world, or run frames without the scene, and `entries` are then stale.
    published: Publication,
    /// The world that the entries were first made for. A rewind of the scene keeps this, though it
    /// gives the world a new id.
    lineage: WorldId,
    rewinds: u64,
    /// Whether the next frame has to look at every object, and not only at those that changed.
    needs_every_slot: bool,
    /// What the last frame looked at.
    tasks: Vec<Task>,
    /// The same for the frame before. Like the next two, it is kept for its memory.
    earlier_tasks: Vec<Task>,
    /// The objects whose children are to be placed, and those of their children that hold more.
    holders: Vec<ObjectKey>,
    below: Vec<ObjectKey>,
    /// Counts the times that children have been placed.
    round: u64,
    #[cfg(feature = "rayon")]
    is_parallel: bool,
}

impl Scene {
    /// A scene of `world` that draws each object as its last step left it. Its objects have poses
    /// from the next frame on.
    pub fn new(world: World, mode: PoseMode) -> Self {
        Self::with_options(world, mode.into())
    }

    /// The same with any options, such as [`DrawOptions::SMOOTH`].
    pub fn with_options(world: World, options: DrawOptions) -> Self {
        Self {
            published: Publication::of(&world),
            lineage: world.id().clone(),
            rewinds: 0,
            world,
            options,
            entries: Vec::new(),
            needs_every_slot: true,
            tasks: Vec::new(),
            earlier_tasks: Vec::new(),
            holders: Vec::new(),
            below: Vec::new(),
            round: 0,
            #[cfg(feature = "rayon")]
            is_parallel: true,
        }
    }

    /// The world.
    #[inline]
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, to change between frames. Run those with [`Self::frame`]: the world's own leave
    /// nothing posed.
    #[inline]
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// How it draws.
    pub fn options(&self) -> DrawOptions {
        self.options
    }

    /// Changes how samples are posed, from each object's next one on.
    pub fn set_mode(&mut self, mode: PoseMode) {
        self.options.mode = mode;
    }

    /// Turns [`DrawOptions::between_steps`] on or off, from the next frame on.
    pub fn set_between_steps(&mut self, between_steps: bool) {
        self.needs_every_slot |= between_steps != self.options.between_steps;
        self.options.between_steps = between_steps;
    }

    /// Whether a large scene is posed on the current rayon pool, as it is at first. The results are
    /// the same.
    #[cfg(feature = "rayon")]
    pub fn set_parallel(&mut self, parallel: bool) {
        self.is_parallel = parallel;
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

    /// An object as it was last published.
    ///
    /// # Errors
    /// It has been removed, is out of the world, or hasn't been posed where it is now.
    #[inline]
    pub fn posed(&self, key: ObjectKey) -> Result<Posed<'_>, LookupError> {
        let object = self.world.get(key).ok_or(LookupError::NoSuchObject)?;
        Posed::new(object, self.entry(key))
    }

    /// Every object that has a pose, children too.
    pub fn iter(&self) -> impl Iterator<Item = (ObjectKey, Posed<'_>)> {
        let posed = |(key, object)| Some((key, Posed::new(object, self.entry(key)).ok()?));
        self.world.objects().filter_map(posed)
    }

    /// Refreshes roots and children after the host has moved objects between frames. Nothing
    /// advances.
    pub fn reconcile(&mut self) {
        let changed: Vec<_> = self.world.changed_slots().collect();
        self.holders = changed.into_iter().filter_map(|slot| self.refresh(slot)).collect();
        self.place_children();
    }

    /// Like [`Self::reconcile`], for one object and what it holds.
    ///
    /// # Errors
    /// As for [`Self::posed`].
    pub fn refresh_root(&mut self, key: ObjectKey) -> Result<(), LookupError> {
        let mut family = vec![key];
        self.posed(key)?;
        while let Some(member) = family.pop() {
            self.refresh(member.slot());
            family.extend(self.world.get(member).into_iter().flat_map(|it| it.children()));
        }
        self.holders.push(key);
        self.place_children();
        Ok(())
    }

    /// Follows the root of an object that nothing holds, or the parts of a child. Returns the
    /// topmost object of its family.
    fn refresh(&mut self, slot: usize) -> Option<ObjectKey> {
        self.make_room(slot);
        let (key, object) = self.world.in_slot(slot).filter(|_| self.holds_this_frame())?;
        if let Some(topmost) = object.topmost_parent() {
            let first_version = self.first_version();
            let entry = Entry::of(&mut self.entries[slot], key, object, first_version);
            entry.publish(object, &self.world, self.options, Default::default());
            return self.posed(topmost).is_ok().then_some(topmost);
        }
        let entry =
            self.entries[slot].as_mut().filter(|it| it.key == key && it.is_current(object))?;
        entry.figure.follow_root(object.body());
        entry.follow_children(object);
        Some(key)
    }

    /// Gives back the memory of removed objects, as [`World::shrink_to_fit`] does. Their poses are
    /// freed by the first frame after their removal.
    pub fn shrink_to_fit(&mut self) {
        self.world.shrink_to_fit();
        self.entries.shrink_to_fit();
        self.tasks.shrink_to_fit();
        (self.earlier_tasks, self.holders, self.below) = Default::default();
    }

    /// Whether the entries are those of this world's latest frame.
    #[inline]
    fn holds_this_frame(&self) -> bool {
        self.published.world == *self.world.id() && self.published.frame == self.world.frame_count()
    }

    #[inline]
    fn entry(&self, key: ObjectKey) -> Option<&Entry> {
        let entry = self.entries.get(key.slot())?.as_deref()?;
        (entry.key == key && self.holds_this_frame()).then_some(entry)
    }

    /// Forgets every pose if the host has replaced the world.
    fn follow_world(&mut self) {
        if self.published.world != *self.world.id() {
            (self.published.world, self.lineage) =
                (self.world.id().clone(), self.world.id().clone());
            self.needs_every_slot = true;
            self.entries.clear();
        }
    }

    /// Lists the frame's tasks, and from then on counts the entries as this frame's.
    fn begin_publication(&mut self) {
        self.follow_world();
        let Publication { frame, now, .. } = &mut self.published;
        let follows_on =
            frame.wrapping_add(1) == self.world.frame_count() && *now <= self.world.now();
        (*frame, *now) = (self.world.frame_count(), self.world.now());
        if std::mem::take(&mut self.needs_every_slot) || !follows_on {
            self.list_every_slot();
        } else {
            self.list_tasks();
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

    fn publish_poses(&mut self) {
        debug_span!("poses").in_scope(|| {
            self.begin_publication();
            self.run_tasks();
            self.holders.extend(self.tasks.iter().filter_map(|task| task.holder));
        });
        debug_span!("children").in_scope(|| self.place_children());
    }

    fn child_root(&self, key: ObjectKey) -> Option<Frame> {
        if self.options.between_steps {
            return self.stepped_root(key);
        }
        self.posed(key).ok().map(|posed| posed.root())
    }
}
