//! Working out an emitter's particles, a few blocks at a time.

use acanim_dat_schema::prefetch::prefetch;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};
use glam::{Mat3A, Quat, Vec3};

use super::Emitter;
use crate::Particle;
use crate::course::{Courses, Flourishes, Placed};
use crate::info::Path;
use crate::lanes::{LANES, Lanes, TO_COSINE, load};
use crate::slots::FREE;

/// The blocks in a batch. A block is one long chain of steps that wait for each other, and the
/// processor can work on several such chains at once.
const BLOCKS: usize = 2;

/// An iterator over particles. It is written out, rather than chained from adapters, so that it is
/// inlined into the host's loop.
pub(super) struct Placing<'a> {
    source: Source<'a>,
    batch: Batch,
    /// How many blocks have been worked out.
    done: usize,
    /// A bit for each of the latest batch's particles that is yet to be given.
    waiting: u32,
}

/// What an emitter's particles follow from.
struct Source<'a> {
    deaths: &'a [[f64; LANES]],
    courses: &'a [Courses],
    flourishes: &'a [Flourishes],
    /// The phases of the waves along the axes, in turns, if the particles wave.
    phases: Option<Vec3>,
    clock: f64,
    base: Vec3,
    /// The anchor's rotation, if the emitter follows it.
    following: Option<Quat>,
    /// Particles that are at least this translucent are left out.
    faintest: f32,
}

/// The particles of a few blocks.
struct Batch {
    placed: [Placed; BLOCKS],
    /// Only particles that spin have axes of their own.
    axes: Option<[[[Lanes; 3]; 3]; BLOCKS]>,
}

impl<'a> Placing<'a> {
    #[inline(always)]
    pub(super) fn new<K: Copy>(emitter: &'a Emitter<K>, only_drawn: bool) -> Self {
        let (deaths, courses, flourishes) = emitter.slots.blocks();
        let source = Source {
            deaths: if only_drawn && !emitter.is_seen() { &[] } else { deaths },
            courses,
            flourishes,
            phases: match emitter.info.path {
                Path::Swarm => Some(Vec3::new(TO_COSINE, 0.0, TO_COSINE)),
                Path::Implode => Some(Vec3::splat(TO_COSINE)),
                _ => None,
            },
            clock: emitter.timeline.clock(),
            base: emitter.base(),
            following: emitter.info.follows.then_some(emitter.anchor.rotation),
            faintest: if only_drawn { 1.0 } else { f32::INFINITY },
        };
        (0..BLOCKS).for_each(|index| source.prefetch(index));
        let spins = emitter.info.path == Path::SpinningParabola;
        let batch = Batch { placed: Default::default(), axes: spins.then(Default::default) };
        Self { source, batch, done: 0, waiting: 0 }
    }
}

impl Source<'_> {
    /// Starts loading a block, which needn't exist. An emitter's lists are too short for the processor
    /// to notice by itself that they are read in order.
    #[inline(always)]
    fn prefetch(&self, index: usize) {
        fn lines_of<T>(list: &[T], index: usize) {
            prefetch(list.as_ptr().wrapping_add(index), size_of::<T>());
        }
        lines_of(self.courses, index);
        if !self.flourishes.is_empty() {
            lines_of(self.flourishes, index);
        }
    }

    /// Works out the batch that starts at block `first`, and returns a bit for each of its particles
    /// that is wanted.
    fn fill(&self, first: usize, batch: &mut Batch) -> u32 {
        dispatch!(Level::new(), simd => self.fill_with(simd, first, batch))
    }

    #[inline(always)]
    fn fill_with<S: Simd>(&self, simd: S, first: usize, batch: &mut Batch) -> u32 {
        let mut wanted = 0;
        for (at, index) in (first..self.deaths.len()).take(BLOCKS).enumerate() {
            self.prefetch(index + BLOCKS);
            let placed = &mut batch.placed[at];
            self.courses[index].place(simd, self.clock, self.base, placed);
            if let Some(phases) = self.phases {
                self.flourishes[index].add_waves(simd, phases, placed);
            }
            if let Some(axes) = &mut batch.axes {
                self.flourishes[index].spin(load(simd, &placed.age), self.following, &mut axes[at]);
            }
            let living =
                f64x8::load_array_ref(simd, &self.deaths[index]).simd_lt(FREE).to_bitmask();
            let shown = load(simd, &placed.translucency).simd_lt(self.faintest).to_bitmask();
            wanted |= ((living & shown) as u32) << (at * LANES);
        }
        wanted
    }
}

impl Iterator for Placing<'_> {
    type Item = Particle;

    #[inline(always)]
    fn next(&mut self) -> Option<Particle> {
        while self.waiting == 0 {
            self.source.deaths.get(self.done)?;
            self.waiting = self.source.fill(self.done, &mut self.batch);
            self.done += BLOCKS;
        }
        Some(self.batch.take(&mut self.waiting, self.done - BLOCKS))
    }

    /// This keeps its place in registers, where `next` has to store it after each particle.
    #[inline(always)]
    fn fold<T, F: FnMut(T, Particle) -> T>(mut self, mut result: T, mut each: F) -> T {
        let (mut waiting, mut done) = (self.waiting, self.done);
        loop {
            while waiting != 0 {
                result = each(result, self.batch.take(&mut waiting, done - BLOCKS));
            }
            if done >= self.source.deaths.len() {
                return result;
            }
            waiting = self.source.fill(done, &mut self.batch);
            done += BLOCKS;
        }
    }
}

impl Batch {
    /// Clears the lowest bit of `waiting`, and returns its particle. The batch starts at block `first`.
    #[inline(always)]
    fn take(&self, waiting: &mut u32, first: usize) -> Particle {
        let at = waiting.trailing_zeros() as usize % (BLOCKS * LANES);
        *waiting &= *waiting - 1;
        let (block, lane) = (at / LANES, at % LANES);
        let (placed, axes) = (&self.placed[block], &self.axes);
        let vector = |[x, y, z]: &[Lanes; 3]| Vec3::new(x[lane], y[lane], z[lane]);
        Particle {
            slot: (first * LANES + at) as u32,
            age: placed.age[lane],
            position: vector(&placed.position),
            scale: placed.scale[lane],
            translucency: placed.translucency[lane],
            axes: match axes.as_ref().map(|axes| &axes[block]) {
                Some([x, y, z]) => {
                    Mat3A::from_cols(vector(x).into(), vector(y).into(), vector(z).into())
                }
                None => Mat3A::IDENTITY,
            },
            spins: axes.is_some(),
        }
    }
}
