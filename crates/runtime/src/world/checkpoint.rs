//! Going back to an earlier state, in memory.

use std::sync::Arc;

use super::{World, WorldId};

/// A [`World`] as it was at one moment, with its player's keys and whatever it hadn't delivered yet.
#[derive(Debug)]
pub struct Checkpoint(World);

impl Checkpoint {
    /// The world as it was.
    pub fn world(&self) -> &World {
        &self.0
    }
}

impl World {
    /// A copy of everything, to [rewind](Self::rewind) to. A [`Roster`](crate::Roster) is `Clone`:
    /// keep a copy of it beside this.
    ///
    /// ```
    /// # use acanim_runtime::dat_schema::sample;
    /// # use acanim_runtime::{ObjectSpec, World, WorldOptions};
    /// # let mut world = World::new(sample::assets()?, 0.0, WorldOptions::default())?;
    /// let door = world.create(ObjectSpec::new(sample::DOOR))?;
    /// let checkpoint = world.checkpoint();
    /// let sword = world.replace(door, ObjectSpec::new(sample::SWORD))?;
    /// world.rewind(&checkpoint);
    /// assert!(world.get(door).is_some() && world.get(sword).is_none());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn checkpoint(&self) -> Checkpoint {
        let mut checkpoint = Checkpoint(Self::empty(self.assets.clone(), 0.0, Default::default()));
        self.checkpoint_into(&mut checkpoint);
        checkpoint
    }

    /// Does [`Self::checkpoint`] in the memory of an old one, which allocates nothing unless the
    /// world has grown.
    pub fn checkpoint_into(&self, checkpoint: &mut Checkpoint) {
        checkpoint.0.objects.clone_from(&self.objects);
        checkpoint.0.copy_state(self);
    }

    /// Goes back to a checkpoint, from which the same calls and frames give the same bits again.
    ///
    /// Keys that were valid then are valid again. Keys made since stay invalid for good, even if
    /// the same objects are made again. Problems that no frame has reported yet stay.
    ///
    /// The world gets a new [`id`](Self::id), so no pose from before can be read. To keep a scene's
    /// poses, rewind the scene.
    pub fn rewind(&mut self, checkpoint: &Checkpoint) {
        self.objects.rewind(&checkpoint.0.objects);
        self.copy_state(&checkpoint.0);
        self.id = WorldId(Arc::new(()));
    }

    /// Copies all but the objects and the id.
    fn copy_state(&mut self, source: &Self) {
        // Destructured, so that a new field can't be forgotten here.
        let Self {
            objects: _,
            id: _,
            work,
            targets,
            outbox,
            player,
            keys,
            assets,
            reading,
            now,
            ticker,
            viewer,
            random,
            frame_count,
            named_removals,
        } = source;
        self.work.clone_from(work);
        self.targets.clone_from(targets);
        self.outbox.copy_events(outbox);
        self.keys.clone_from(keys);
        self.assets.clone_from(assets);
        self.random.clone_from(random);
        (self.player, self.reading, self.viewer) = (*player, *reading, *viewer);
        (self.now, self.ticker) = (*now, *ticker);
        (self.frame_count, self.named_removals) = (*frame_count, *named_removals);
    }
}
