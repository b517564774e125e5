//! The slots that a view has to look at: all but those whose spheres are known to be outside it.

use std::iter::Peekable;

use crate::View;
use crate::draw::{FourBounds, FourfoldView};

/// Slots are culled this many at a time, into the bits of one number.
const GROUP: usize = u64::BITS as usize;
/// Up to this many candidates are found in one go.
const ROOM: usize = 512;
/// A candidate is announced this many before it is given.
const AHEAD: usize = 16;

pub(super) struct Candidates<'a, T: Iterator> {
    /// The first slot of each group that is still to be culled.
    groups: std::iter::StepBy<std::ops::Range<usize>>,
    planes: FourfoldView,
    /// Without these, every slot is a candidate.
    spheres: Option<&'a [FourBounds]>,
    /// The slots whose spheres may be out of date, lowest first.
    touched: Peekable<T>,
    found: [u32; ROOM],
    /// The places in `found` that are still to be given.
    waiting: std::ops::Range<usize>,
}

impl<'a, T: Iterator<Item = usize>> Candidates<'a, T> {
    #[inline]
    pub(super) fn new(
        slot_count: usize,
        view: &View,
        spheres: Option<&'a [FourBounds]>,
        touched: T,
    ) -> Self {
        let (groups, planes) = ((0..slot_count).step_by(GROUP), view.for_four());
        let (touched, found) = (touched.peekable(), [0; ROOM]);
        Self { groups, planes, spheres, touched, found, waiting: 0..0 }
    }

    /// The next one, which `expect` has been shown a little earlier.
    #[inline(always)]
    pub(super) fn next(&mut self, expect: &impl Fn(usize)) -> Option<usize> {
        if self.waiting.is_empty() {
            self.find_more();
            self.found[self.waiting.clone()].iter().take(AHEAD).for_each(|&it| expect(it as usize));
        }
        let place = self.waiting.next()?;
        if place + AHEAD < self.waiting.end {
            expect(self.found[(place + AHEAD) % ROOM] as usize);
        }
        Some(self.found[place % ROOM] as usize)
    }

    #[inline(never)]
    fn find_more(&mut self) {
        let mut count = 0;
        while count + GROUP <= ROOM
            && let Some(first) = self.groups.next()
        {
            let mut bits = self.bits_of_group(first);
            while bits != 0 {
                self.found[count] = first as u32 + bits.trailing_zeros();
                (count, bits) = (count + 1, bits & (bits - 1));
            }
        }
        self.waiting = 0..count;
    }

    #[inline(always)]
    fn bits_of_group(&mut self, first: usize) -> u64 {
        let Some(spheres) = self.spheres else { return u64::MAX };
        let rest = spheres.get(first / 4..).unwrap_or_default();
        let mut bits = self.planes.seen_of(&rest[..rest.len().min(GROUP / 4)]);
        while let Some(slot) = self.touched.next_if(|&slot| slot < first + GROUP) {
            bits |= 1 << (slot - first);
        }
        bits
    }
}
