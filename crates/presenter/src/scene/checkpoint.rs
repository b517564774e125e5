//! Going back to an earlier state of a scene, in memory.

use acanim_runtime::{Checkpoint, WorldId};

use super::entry::EntrySlot;
use super::{Publication, Scene};
use crate::DrawOptions;

/// An object that a rewind brings back has its versions raised by this much for each rewind so far.
/// That is more than it can have reached in any future that was undone.
const VERSIONS_PER_REWIND: u64 = 1 << 36;

/// A [`Scene`] as it was at one moment: its world, and the poses that it had published.
#[derive(Debug)]
pub struct SceneCheckpoint {
    world: Checkpoint,
    entries: Vec<EntrySlot>,
    options: DrawOptions,
    lineage: WorldId,
    /// The frame that the entries are from, unless they are another world's.
    published_frame: Option<u64>,
}

impl Scene {
    /// A copy of everything, to [rewind](Self::rewind) to. A [`Roster`](acanim_runtime::Roster) is
    /// `Clone`: keep a copy of it beside this.
    ///
    /// ```
    /// # use acanim_presenter::dat_schema::{Frame, sample};
    /// # use acanim_presenter::runtime::{ObjectSpec, World, WorldOptions};
    /// # use acanim_presenter::{PoseMode, Scene};
    /// # let mut world = World::new(sample::assets()?, 0.0, WorldOptions::default())?;
    /// # let mill = world.create(ObjectSpec::new(sample::WINDMILL))?;
    /// # world.enter_world(mill, Frame::IDENTITY, true)?;
    /// # let mut scene = Scene::new(world, PoseMode::Blended);
    /// scene.frame(0.5, &mut (), &mut [])?;
    /// let (checkpoint, sail) = (scene.checkpoint(), scene.posed(mill)?.rigid(3)?);
    /// scene.frame(1.0, &mut (), &mut [])?;
    /// scene.rewind(&checkpoint);
    /// assert_eq!((scene.world().now(), scene.posed(mill)?.rigid(3)?), (0.5, sail));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn checkpoint(&self) -> SceneCheckpoint {
        let (world, entries) = (self.world.checkpoint(), self.entries.clone());
        SceneCheckpoint {
            world,
            entries,
            options: self.options,
            lineage: self.lineage.clone(),
            published_frame: self.published_frame(),
        }
    }

    /// Does [`Self::checkpoint`] in the memory of an old one, which allocates nothing unless the
    /// scene has grown.
    pub fn checkpoint_into(&self, checkpoint: &mut SceneCheckpoint) {
        self.world.checkpoint_into(&mut checkpoint.world);
        checkpoint.entries.clone_from(&self.entries);
        checkpoint.lineage.clone_from(&self.lineage);
        (checkpoint.options, checkpoint.published_frame) = (self.options, self.published_frame());
    }

    /// Where the versions of an object that gets a pose now start.
    pub(super) fn first_version(&self) -> u64 {
        self.rewinds.wrapping_mul(VERSIONS_PER_REWIND)
    }

    fn published_frame(&self) -> Option<u64> {
        (self.published.world == *self.world.id()).then_some(self.published.frame)
    }

    /// Does [`World::rewind`](acanim_runtime::World::rewind), and brings back the poses of that
    /// moment too.
    ///
    /// Versions don't go back: they rise for whatever now differs, so a
    /// [`ChangeTracker`](crate::ChangeTracker) reports just that.
    pub fn rewind(&mut self, checkpoint: &SceneCheckpoint) {
        self.rewinds += 1;
        self.follow_world();
        let saved =
            if checkpoint.published_frame.is_some() { &checkpoint.entries[..] } else { &[] };
        self.entries.resize_with(saved.len(), || None);
        for (slot, saved) in saved.iter().enumerate() {
            self.rewind_entry(slot, saved, checkpoint);
        }
        self.world.rewind(&checkpoint.world);
        self.published = Publication::of(&self.world);
        self.published.frame = checkpoint.published_frame.unwrap_or(self.published.frame);
        (self.options, self.needs_every_slot) = (checkpoint.options, true);
    }

    /// The world hasn't been rewound yet, so both bodies are there to compare.
    fn rewind_entry(&mut self, slot: usize, saved: &EntrySlot, then: &SceneCheckpoint) {
        let first_version = self.first_version();
        let entry = &mut self.entries[slot];
        let Some((saved, object)) =
            saved.as_ref().and_then(|it| Some((it, then.world.world().get(it.key)?)))
        else {
            return *entry = None;
        };
        let present =
            entry.as_ref().filter(|it| it.key == saved.key).zip(self.world.get(saved.key));
        let versions = match present {
            Some((entry, now)) => {
                let (versions, drawn) = (entry.versions(now), entry.figure.drawn(now.body()));
                // Within one lineage a version never goes back, so an equal one means no change.
                let same_look =
                    then.lineage == self.lineage && versions[2] == saved.versions(object)[2];
                let differs = drawn.differences(&saved.figure.drawn(object.body()), same_look);
                std::array::from_fn(|index| versions[index].wrapping_add(differs[index].into()))
            }
            None => [first_version; 3],
        };
        let entry = match entry {
            Some(entry) => {
                entry.clone_from(saved);
                entry
            }
            None => entry.insert(saved.clone()),
        };
        entry.set_versions(object, versions);
        entry.children_placed_in = 0;
    }
}
