//! The memory of an emitter's particles, and its reuse by later emitters.

use glam::Vec3;

use crate::birth::Newborn;
use crate::course::{Courses, Flourishes};
use crate::lanes::LANES;
use crate::limits;

/// Stands for the time of death in a slot that has no particle.
pub(crate) const FREE: f64 = f64::INFINITY;
/// Memory for at most this many slots is kept for emitters to come.
const MOST_SPARE_SLOTS: usize = 1 << 17;
const SIZES: usize = limits::SLOTS.max().ilog2() as usize + 1;

/// One emitter's particles, in blocks of slots. The lists end at the last block that has been used.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slots {
    /// These are apart from the rest, so that an update needn't read the particles.
    deaths: Vec<[f64; LANES]>,
    courses: Vec<Courses>,
    /// Empty unless the particles wave or spin.
    flourishes: Vec<Flourishes>,
    living: usize,
    first_death: f64,
    /// How many slots it has memory for: a power of two.
    room: usize,
}

impl Slots {
    #[inline]
    pub(crate) fn living(&self) -> usize {
        self.living
    }

    /// Puts a particle in the lowest free slot.
    pub(crate) fn add(&mut self, newborn: &Newborn, death: f64) {
        let deaths = self.deaths.as_flattened();
        let has_gap = self.living < deaths.len();
        let gap = has_gap.then(|| deaths.iter().position(|&death| death == FREE)).flatten();
        let slot = gap.unwrap_or(deaths.len());
        if gap.is_none() {
            self.deaths.push([FREE; LANES]);
            self.courses.push(Courses::default());
            self.flourishes.extend(newborn.flourish.map(|_| Flourishes::default()));
        }
        let (block, lane) = (slot / LANES, slot % LANES);
        self.deaths[block][lane] = death;
        self.courses[block].set(lane, &newborn.course);
        if let Some(flourish) = &newborn.flourish {
            self.flourishes[block].set(lane, flourish);
        }
        self.living += 1;
        self.first_death = self.first_death.min(death);
    }

    /// Frees the slot of each particle whose time of death has come.
    #[inline]
    pub(crate) fn bury(&mut self, clock: f64) {
        if clock < self.first_death {
            return;
        }
        let (mut living, mut first_death) = (0, FREE);
        for death in self.deaths.as_flattened_mut() {
            *death = if *death <= clock { FREE } else { *death };
            living += usize::from(*death != FREE);
            first_death = if *death < first_death { *death } else { first_death };
        }
        (self.living, self.first_death) = (living, first_death);
    }

    pub(crate) fn shift(&mut self, by: Vec3) {
        self.courses.iter_mut().for_each(|courses| courses.shift(by));
    }

    /// The slots' times of death, their courses, and their flourishes if the emitter has those.
    #[inline]
    pub(crate) fn blocks(&self) -> (&[[f64; LANES]], &[Courses], &[Flourishes]) {
        (&self.deaths, &self.courses, &self.flourishes)
    }
}

/// Hands out [`Slots`] and takes them back, so that emitters come and go without allocating.
#[derive(Clone, Debug, Default)]
pub(crate) struct SlotStore {
    /// By the power of two of their room.
    spare: [Vec<Slots>; SIZES],
    spare_slots: usize,
    lent_slots: usize,
}

impl SlotStore {
    /// Empty slots for `count` particles, or `None` if that would pass [`limits::ALL_SLOTS`].
    pub(crate) fn lend(&mut self, count: usize, with_flourishes: bool) -> Option<Slots> {
        let room = count.max(LANES).next_power_of_two();
        if self.lent_slots + room > limits::ALL_SLOTS.max() {
            return None;
        }
        let mut slots = self.spare.get_mut(room.ilog2() as usize)?.pop().unwrap_or_default();
        self.spare_slots -= slots.room;
        self.lent_slots += room;
        let blocks = room / LANES;
        empty_for(&mut slots.deaths, blocks);
        empty_for(&mut slots.courses, blocks);
        empty_for(&mut slots.flourishes, if with_flourishes { blocks } else { 0 });
        Some(Slots { living: 0, first_death: FREE, room, ..slots })
    }

    pub(crate) fn take_back(&mut self, slots: Slots) {
        self.lent_slots -= slots.room;
        if self.spare_slots + slots.room <= MOST_SPARE_SLOTS {
            self.spare_slots += slots.room;
            self.spare[slots.room.ilog2() as usize].push(slots);
        }
    }
}

fn empty_for<T>(list: &mut Vec<T>, count: usize) {
    list.clear();
    list.reserve_exact(count);
}
