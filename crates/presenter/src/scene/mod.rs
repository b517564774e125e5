//! A world together with its published poses.

mod changes;
mod entry;

#[cfg(feature = "rayon")]
mod parallel;
mod posed;

use acanim_csequence::FrameExt;
use acanim_dat_schema::Frame;
use acanim_hooks::Sink;
use acanim_runtime::{
    Attachment, FrameReport, Host, ObjectKey, Stage, World, WorldError, WorldId, run_frame,
};

pub use changes::{Change, ChangeTracker};
use entry::Entry;
pub use posed::{DrawPart, LookupError, Posed};
use slotmap::SecondaryMap;
use tracing::debug_span;

use crate::PoseMode;

/// A [`World`] whose objects are posed in every frame: all that a client needs to draw and sound
/// it.
///
/// It is also the effect pose registry. Each read is checked against the world, so nothing of an
/// object that has been removed, has left or has changed hands can be read.
#[derive(Debug)]
pub struct Scene {
    world: World,
    entries: SecondaryMap<ObjectKey, Entry>,
    /// The objects in the world that nothing holds.
    parents: Vec<ObjectKey>,
    /// The children in the world, each after its parent.
    children: Vec<ObjectKey>,
    /// The world's structure when `entries` and the two lists were last brought in line with it.
    structure: Option<u64>,
    /// The world that `entries` belong to, and its frame when they were published. A host can
    /// replace the world, or run its frames without the scene.
    published: (WorldId, u64),
    mode: PoseMode,
    /// `None` if the host has turned it off.
    #[cfg(feature = "rayon")]
    parallel: Option<parallel::WorkList>,
}

impl Scene {
    /// A scene of `world`. Its objects have poses from the next frame on.
    pub fn new(world: World, mode: PoseMode) -> Self {
        Self {
            published: (world.id().clone(), world.frame_count()),
            world,
            entries: SecondaryMap::new(),
            parents: Vec::new(),
            children: Vec::new(),
            structure: None,
            mode,
            #[cfg(feature = "rayon")]
            parallel: Some(parallel::WorkList::default()),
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

    /// Changes how samples are posed, from each object's next one on.
    pub fn set_mode(&mut self, mode: PoseMode) {
        self.mode = mode;
    }

    /// Whether a large scene is posed on the current rayon pool, as it is at first. The results are
    /// the same.
    #[cfg(feature = "rayon")]
    pub fn set_parallel(&mut self, parallel: bool) {
        self.parallel = parallel.then(|| self.parallel.take().unwrap_or_default());
    }

    /// Runs a whole frame, with poses, at the host's time `now`. See [`run_frame`] for its order.
    pub fn frame(
        &mut self,
        now: f64,
        host: &mut impl Host,
        sinks: &mut [&mut dyn Sink<ObjectKey, Self>],
    ) -> Result<FrameReport, WorldError> {
        run_frame(self, now, host, sinks)
    }

    /// An object as it was last published.
    #[inline]
    pub fn posed(&self, key: ObjectKey) -> Result<Posed<'_>, LookupError> {
        let object = self.world.get(key).ok_or(LookupError::NoSuchObject)?;
        Posed::new(object, self.entry(key))
    }

    #[inline]
    fn entry(&self, key: ObjectKey) -> Option<&Entry> {
        let (id, frame) = &self.published;
        self.entries
            .get(key)
            .filter(|_| id == self.world.id() && *frame == self.world.frame_count())
    }

    /// Every object that has a pose, children too.
    pub fn iter(&self) -> impl Iterator<Item = (ObjectKey, Posed<'_>)> {
        self.world
            .objects()
            .filter_map(|(key, object)| Some((key, Posed::new(object, self.entry(key)).ok()?)))
    }

    /// Refreshes roots and children after the host has moved objects between frames. Nothing
    /// advances.
    pub fn reconcile(&mut self) {
        self.follow_structure();
        for (key, entry) in &mut self.entries {
            if let Some(object) = self.world.get(key) {
                entry.refresh_root(object);
            }
        }
        self.publish_children();
    }

    /// Like [`Self::reconcile`], for one object and what it holds.
    pub fn refresh_root(&mut self, key: ObjectKey) -> Result<(), LookupError> {
        self.posed(key)?;
        self.follow_structure();
        if let Some((entry, object)) = self.entries.get_mut(key).zip(self.world.get(key)) {
            entry.refresh_root(object);
        }
        let mut below = Vec::new();
        list_below(&self.world, key, &mut below);
        below.into_iter().for_each(|child| self.publish_child(child));
        Ok(())
    }

    /// Drops the entries of removed objects, adds those of new ones, and puts the children in
    /// order.
    fn follow_structure(&mut self) {
        let Self { world, entries, parents, children, structure, published: (id, _), .. } = self;
        if id != world.id() {
            (*id, *entries, *structure) = (world.id().clone(), SecondaryMap::new(), None);
        }
        if structure.replace(world.structure_revision()) == Some(world.structure_revision()) {
            return;
        }
        entries.retain(|key, _| world.get(key).is_some());
        parents.clear();
        children.clear();
        for (key, object) in world.objects().filter(|(_, object)| object.is_in_world()) {
            if !entries.contains_key(key) {
                entries.insert(key, Entry::new(object));
            }
            if object.attachment().is_none() {
                parents.push(key);
                list_below(world, key, children);
            }
        }
    }

    fn publish_parents(&mut self) {
        let (world, mode) = (&self.world, self.mode);
        #[cfg(feature = "rayon")]
        if let Some(list) = &mut self.parallel
            && self.parents.len() >= parallel::MIN_OBJECTS
        {
            return list.for_each(&mut self.entries, |key, entry| {
                if let Some(object) =
                    world.get(key).filter(|it| it.is_in_world() && it.attachment().is_none())
                {
                    entry.publish(object, Some(object.root()), mode);
                }
            });
        }
        for &key in &self.parents {
            if let Some((object, entry)) = world.get(key).zip(self.entries.get_mut(key)) {
                entry.publish(object, Some(object.root()), mode);
            }
        }
    }

    fn publish_children(&mut self) {
        for index in 0..self.children.len() {
            self.publish_child(self.children[index]);
        }
    }

    fn publish_child(&mut self, key: ObjectKey) {
        let Some(object) = self.world.get(key) else { return };
        let root = object.attachment().and_then(|attachment| self.held_root(attachment));
        if let Some(entry) = self.entries.get_mut(key) {
            entry.publish(object, root, self.mode);
        }
    }

    /// `None` if the parent has no pose, or the part that holds the child is unavailable.
    fn held_root(&self, attachment: &Attachment) -> Option<Frame> {
        let parent = self.posed(attachment.parent).ok()?;
        let mut root = match parent.part_in_world(attachment.holding.part) {
            Err(LookupError::NoSuchPart(_)) => parent.root(),
            part => part.ok()?,
        };
        root.combine(&attachment.holding.frame);
        Some(root)
    }
}

/// Appends everything below `key`, level by level, so that no depth needs a deep stack.
fn list_below(world: &World, key: ObjectKey, list: &mut Vec<ObjectKey>) {
    let (mut next, mut parent) = (list.len(), Some(key));
    while let Some(key) = parent {
        list.extend(world.get(key).map_or(&[][..], |object| object.children()));
        (next, parent) = (next + 1, list.get(next).copied());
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
            self.follow_structure();
            self.published.1 = self.world.frame_count();
            self.publish_parents();
        });
        debug_span!("children").in_scope(|| self.publish_children());
    }

    fn child_root(&self, key: ObjectKey) -> Option<Frame> {
        self.posed(key).ok().map(|posed| posed.root())
    }
}
