//! Working out an emitter's particles, one at a time.

use std::iter::{Enumerate, Zip};
use std::slice::Iter;

use glam::{Quat, Vec3, Vec4};

use super::Emitter;
use crate::Particle;
use crate::info::Path;
use crate::particle::{Course, Flourish};
use crate::sine::TO_COSINE;
use crate::slots::FREE;

/// An iterator over particles. It is written out, rather than chained from adapters, so that it is
/// inlined into the host's loop and a particle goes to the host's buffer through registers only.
pub(super) struct Placing<'a> {
    slots: Enumerate<Zip<Iter<'a, f64>, Iter<'a, Course>>>,
    flourishes: &'a [Flourish],
    clock: f64,
    base: Vec3,
    /// The phases of the waves along the axes, or `None` if the flourishes are spins.
    phases: Option<Vec4>,
    /// The anchor's rotation, if the emitter follows it.
    following: Option<Quat>,
    /// Particles that are at least this translucent are left out.
    faintest: f32,
}

impl<'a> Placing<'a> {
    #[inline(always)]
    pub(super) fn new<K: Copy>(emitter: &'a Emitter<K>, only_drawn: bool) -> Self {
        let (deaths, courses, flourishes) = emitter.slots.lists();
        let deaths = if only_drawn && !emitter.is_seen() { &[] } else { deaths };
        Self {
            slots: deaths.iter().zip(courses).enumerate(),
            flourishes,
            clock: emitter.timeline.clock(),
            base: emitter.base(),
            phases: match emitter.info.path {
                Path::Swarm => Some(Vec4::new(TO_COSINE, 0.0, TO_COSINE, 0.0)),
                Path::Implode => Some(Vec4::splat(TO_COSINE)),
                _ => None,
            },
            following: emitter.info.follows.then_some(emitter.anchor.rotation),
            faintest: if only_drawn { 1.0 } else { f32::INFINITY },
        }
    }
}

impl Iterator for Placing<'_> {
    type Item = Particle;

    #[inline(always)]
    fn next(&mut self) -> Option<Particle> {
        loop {
            let (slot, (&death, course)) = self.slots.next()?;
            let mut particle = course.at(slot, self.clock, self.base);
            if death == FREE || particle.translucency >= self.faintest {
                continue;
            }
            match (self.flourishes.get(slot), self.phases) {
                (Some(wave), Some(phases)) => {
                    particle.position += wave.wave_at(particle.age, phases)
                }
                (Some(spin), None) => {
                    particle.rotation = Some(spin.spin_at(particle.age, self.following))
                }
                (None, _) => {}
            }
            return Some(particle);
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.slots.size_hint().1)
    }
}
