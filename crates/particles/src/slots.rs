//! The memory of an emitter's particles, and its reuse by later emitters.

use glam::Vec3;

use crate::birth::Newborn;
use crate::limits;
use crate::particle::{Course, Flourish};

/// Stands for the time of death in a slot that has no particle.
pub(crate) const FREE: f64 = f64::INFINITY;
/// Memory for at most this many slots is kept for emitters to come.
const MOST_SPARE_SLOTS: usize = 1 << 17;
const SIZES: usize = limits::SLOTS.max().ilog2() as usize + 1;

/// One emitter's particles, by slot. The lists end at the highest slot that has been used.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slots {
    /// These are apart from the rest, so that an update needn't read the particles.
    deaths: Vec<f64>,
    courses: Vec<Course>,
    /// Empty unless the particles wave or spin.
    flourishes: Vec<Flourish>,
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
        let has_gap = self.living < self.deaths.len();
        let gap = has_gap.then(|| self.deaths.iter().position(|&death| death == FREE)).flatten();
        put(&mut self.deaths, gap, death);
        put(&mut self.courses, gap, newborn.course);
        if let Some(flourish) = newborn.flourish {
            put(&mut self.flourishes, gap, flourish);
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
        for death in &mut self.deaths {
            *death = if *death <= clock { FREE } else { *death };
            living += usize::from(*death != FREE);
            first_death = if *death < first_death { *death } else { first_death };
        }
        (self.living, self.first_death) = (living, first_death);
    }

    pub(crate) fn shift(&mut self, by: Vec3) {
        self.courses.iter_mut().for_each(|course| course.start += by);
    }

    /// Each slot's time of death, its course, and its flourish if the emitter has those.
    #[inline]
    pub(crate) fn lists(&self) -> (&[f64], &[Course], &[Flourish]) {
        (&self.deaths, &self.courses, &self.flourishes)
    }
}

fn put<T>(list: &mut Vec<T>, gap: Option<usize>, item: T) {
    match gap {
        Some(slot) => list[slot] = item,
        None => list.push(item),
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
        let room = count.next_power_of_two();
        if self.lent_slots + room > limits::ALL_SLOTS.max() {
            return None;
        }
        let mut slots = self.spare.get_mut(room.ilog2() as usize)?.pop().unwrap_or_default();
        self.spare_slots -= slots.room;
        self.lent_slots += room;
        empty_for(&mut slots.deaths, room);
        empty_for(&mut slots.courses, room);
        empty_for(&mut slots.flourishes, if with_flourishes { room } else { 0 });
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

fn empty_for<T>(list: &mut Vec<T>, room: usize) {
    list.clear();
    list.reserve_exact(room);
}
