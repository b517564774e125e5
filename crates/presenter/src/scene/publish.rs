//! Posing the objects that have changed, and those that are gliding between two steps.

use acanim_runtime::{ObjectKey, World, prefetch};

use super::Scene;
use super::entry::{Entry, EntrySlot};
use crate::DrawOptions;
use crate::pose::Next;

/// How many tasks ahead an entry and its object are asked for. What they point to follows later.
const LOOK_AHEAD: usize = 6;

/// What every task of a frame shares.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    draw: DrawOptions,
    first_version: u64,
}

/// One slot that a frame has to look at.
#[derive(Clone, Copy, Debug)]
pub(super) struct Task {
    pub(super) slot: usize,
    /// False if it is listed only because it is gliding.
    has_changed: bool,
    /// Afterwards: whether the next frame has to draw it again.
    is_gliding: bool,
    /// Afterwards: the object whose children now have to be placed, if any.
    pub(super) holder: Option<ObjectKey>,
}

impl Task {
    fn new(slot: usize, has_changed: bool) -> Self {
        Self { slot, has_changed, is_gliding: false, holder: None }
    }

    #[inline]
    fn run(&mut self, slot: &mut EntrySlot, world: &World, options: Settings, next: Next<'_>) {
        let entry = if self.has_changed {
            let Some((key, object)) = world.in_slot(self.slot) else { return *slot = None };
            if !object.is_in_world() {
                // Its parts keep their pose for when it comes back.
                return drop(slot.take_if(|entry| entry.key != key));
            }
            self.holder = object.topmost_parent();
            let entry = Entry::of(slot, key, object, options.first_version);
            entry.publish(object, world, options.draw, next);
            entry
        } else {
            let Some(entry) = slot else { return };
            entry.figure.glide(world.now(), next);
            entry
        };
        self.is_gliding = entry.figure.is_gliding();
        self.holder = self.holder.or((!entry.children.is_empty()).then_some(entry.key));
    }
}

/// Runs tasks on one thread. `entries` starts at slot `first`.
#[inline]
pub(super) fn run_tasks(
    tasks: &mut [Task],
    (entries, first): (&mut [EntrySlot], usize),
    world: &World,
    options: Settings,
) {
    for index in 0..tasks.len() {
        let slot = tasks[index].slot;
        let Some((entry, later)) = entries[slot - first..].split_first_mut() else { return };
        let ahead =
            |by| tasks.get(index + by).and_then(|it: &Task| later[it.slot - slot - 1].as_deref());
        if let Some(task) = tasks.get(index + LOOK_AHEAD).filter(|task| task.has_changed) {
            world.in_slot(task.slot).inspect(|(_, object)| object.prefetch_for_posing());
        }
        ahead(LOOK_AHEAD).inspect(|&entry| prefetch(entry));
        ahead(LOOK_AHEAD / 2).inspect(|entry| entry.figure.prefetch());
        // A sword is posed too quickly to hide the wait for the human after it.
        let size = |by| ahead(by).map_or(0, |it| it.figure.memory().parts.len());
        let next = ahead(if size(2) > 2 * size(1) { 2 } else { 1 });
        let next = next.map(|it| it.figure.memory()).unwrap_or_default();
        tasks[index].run(entry, world, options, next);
    }
}

impl Scene {
    /// Lists the slots that have changed or are gliding, in order.
    pub(super) fn list_tasks(&mut self) {
        std::mem::swap(&mut self.tasks, &mut self.earlier_tasks);
        let Self { tasks, earlier_tasks, world, .. } = self;
        tasks.clear();
        let mut gliding = earlier_tasks.iter().filter(|task| task.is_gliding).peekable();
        for slot in world.changed_slots() {
            while let Some(task) = gliding.next_if(|task| task.slot <= slot) {
                tasks.extend((task.slot < slot).then(|| Task::new(task.slot, false)));
            }
            tasks.push(Task::new(slot, true));
        }
        tasks.extend(gliding.map(|task| Task::new(task.slot, false)));
    }

    /// Lists every slot, for when the world's own list of changes doesn't tell the whole story.
    pub(super) fn list_every_slot(&mut self) {
        let last = self.world.objects().last().map_or(0, |(key, _)| key.slot());
        self.tasks.clear();
        self.tasks.extend((0..self.entries.len().max(last + 1)).map(|slot| Task::new(slot, true)));
    }

    pub(super) fn run_tasks(&mut self) {
        self.make_room(self.tasks.last().map_or(0, |task| task.slot));
        let options = Settings { draw: self.options, first_version: self.first_version() };
        let Self { tasks, entries, world, .. } = self;
        #[cfg(feature = "rayon")]
        if self.is_parallel {
            return super::parallel::run_tasks(tasks, (entries, 0), world, options);
        }
        run_tasks(tasks, (entries, 0), world, options);
    }

    pub(super) fn make_room(&mut self, slot: usize) {
        if slot >= self.entries.len() {
            self.entries.resize_with(slot + 1, || None);
        }
    }
}
