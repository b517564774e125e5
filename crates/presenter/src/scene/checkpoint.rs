//! Going back to an earlier state of a scene, in memory.

use acanim_runtime::stage::WorldId;
use acanim_runtime::{Body, Checkpoint, ObjectKey};

use super::entries::Entries;
use super::entry::Entry;
use super::{Recorded, Scene};
use crate::DrawOptions;

/// An object that a rewind brings back has its versions raised by this much for each rewind so far.
/// That is more than they can have risen in the frames that were undone.
const VERSIONS_PER_REWIND: u64 = 1 << 36;

/// A [`Scene`] as it was at one moment: its world, and how that was drawn.
#[derive(Debug)]
pub struct SceneCheckpoint {
    world: Checkpoint,
    entries: Entries,
    nests: Vec<ObjectKey>,
    stamp: u64,
    options: DrawOptions,
    lineage: WorldId,
    /// The frame that the entries are from, unless they are another world's.
    recorded_frame: Option<u64>,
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
            nests: self.nests.clone(),
            stamp: self.stamp,
            options: self.options,
            lineage: self.lineage.clone(),
            recorded_frame: self.recorded_frame(),
        }
    }

    /// Does [`Self::checkpoint`] in the memory of an old one, which allocates nothing unless the
    /// scene has grown.
    pub fn checkpoint_into(&self, checkpoint: &mut SceneCheckpoint) {
        self.world.checkpoint_into(&mut checkpoint.world);
        checkpoint.entries.clone_from(&self.entries);
        checkpoint.nests.clone_from(&self.nests);
        checkpoint.stamp = self.stamp;
        checkpoint.lineage.clone_from(&self.lineage);
        (checkpoint.options, checkpoint.recorded_frame) = (self.options, self.recorded_frame());
    }

    /// Where the versions of an object that gets a pose now start.
    pub(super) fn first_version(&self) -> u64 {
        self.rewinds.wrapping_mul(VERSIONS_PER_REWIND)
    }

    fn recorded_frame(&self) -> Option<u64> {
        (self.recorded.world == *self.world.id()).then_some(self.recorded.frame)
    }

    /// Does [`World::rewind`](acanim_runtime::World::rewind), and brings back the poses of that
    /// moment too.
    ///
    /// Versions don't go back: they rise for whatever may now differ, so a
    /// [`ChangeTracker`](crate::ChangeTracker) reports that.
    pub fn rewind(&mut self, checkpoint: &SceneCheckpoint) {
        self.rewinds += 1;
        self.stamp = self.stamp.max(checkpoint.stamp) + 1;
        self.follow_world();
        self.entries.resize(checkpoint.recorded_frame.map_or(0, |_| checkpoint.entries.len()));
        for slot in 0..self.entries.len() {
            self.rewind_entry(slot, checkpoint.entries.get(slot), checkpoint);
        }
        self.world.rewind(&checkpoint.world);
        self.nests.clone_from(&checkpoint.nests);
        self.recorded = Recorded::of(&self.world);
        self.recorded.frame = checkpoint.recorded_frame.unwrap_or(self.recorded.frame);
        (self.options, self.needs_every_slot) = (checkpoint.options, true);
    }

    /// The world hasn't been rewound yet, so both bodies are there to compare.
    fn rewind_entry(&mut self, slot: usize, saved: Option<&Entry>, then: &SceneCheckpoint) {
        let (first_version, old_world) = (self.first_version(), then.world.world());
        let Some((saved, old)) = saved.and_then(|it| Some((it, old_world.get(it.key)?))) else {
            return self.entries.remove(slot);
        };
        let (mut stamps, mut revisions) = ([self.stamp; 2], [first_version; 2]);
        if let Some(entry) = self.entries.get_mut(slot).filter(|it| it.key == saved.key)
            && let Some(object) = self.world.get(saved.key)
        {
            let mut moved =
                entry.figure.differences(self.recorded.now, &saved.figure, old_world.now());
            // It may have been gliding, or in another hand.
            moved.root |= entry.figure.gliding().root
                || entry.figure.seen().residence != saved.figure.seen().residence
                || object.attachment() != old.attachment();
            entry.note(moved, self.stamp);
            (stamps, revisions) = (entry.stamps, entry.revisions(object.body()));
            // Within one lineage a version never goes back, so an equal one means no change.
            let same_look =
                then.lineage == self.lineage && revisions[1] == saved.revisions(old.body())[1];
            let [parts, look] = differences(object.body(), old.body(), same_look);
            revisions =
                [revisions[0].wrapping_add(parts.into()), revisions[1].wrapping_add(look.into())];
        }
        match self.entries.get_mut(slot) {
            Some(entry) => entry.clone_from(saved),
            None => self.entries.insert(saved.clone(), old.body().is_static()),
        }
        let Some(entry) = self.entries.get_mut(slot) else { return };
        (entry.stamps, entry.offsets) = (stamps, [0; 2]);
        let own = entry.revisions(old.body());
        entry.offsets = [0, 1].map(|index| revisions[index].wrapping_sub(own[index]));
    }
}

/// Whether two bodies have different parts, and whether they have different looks. Comparing
/// effects is slow, so it is left out if the look is known to be the same.
fn differences(a: &Body, b: &Body, same_look: bool) -> [bool; 2] {
    // A body and its checkpoint usually share the list.
    let shares_parts = std::ptr::eq(a.parts(), b.parts());
    let pairs = || a.parts().iter().zip(b.parts()).take_while(|_| !shares_parts);
    [
        a.revision().parts != b.revision().parts
            || a.parts().len() != b.parts().len()
            || pairs().any(|(a, b)| a.available != b.available),
        pairs().any(|(a, b)| a.mesh != b.mesh)
            || (!same_look && a.effects().parts() != b.effects().parts()),
    ]
}
