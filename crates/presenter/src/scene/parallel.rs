//! Shares a frame's tasks among the threads of the host's rayon pool.

use acanim_runtime::World;

use super::entry::EntrySlot;
use super::publish::{self, Task};

/// With fewer tasks, waking another thread costs more than it saves.
const MIN_TASKS: usize = 512;

/// The tasks are in the order of their slots, so each half of them needs its own half of `entries`,
/// which starts at slot `first`.
pub(super) fn run_tasks(
    tasks: &mut [Task],
    (entries, first): (&mut [EntrySlot], usize),
    world: &World,
    options: publish::Settings,
) {
    if tasks.len() < MIN_TASKS {
        return publish::run_tasks(tasks, (entries, first), world, options);
    }
    let (low_tasks, high_tasks) = tasks.split_at_mut(tasks.len() / 2);
    let middle = high_tasks[0].slot;
    let (low, high) = entries.split_at_mut(middle - first);
    rayon::join(
        || run_tasks(low_tasks, (low, first), world, options),
        || run_tasks(high_tasks, (high, middle), world, options),
    );
}
