//! The slots that a view has to look at: all but those whose spheres are known to be outside it.

use std::iter::Peekable;

use crate::View;
use crate::draw::FourBounds;

/// Slots are culled this many at a time, into the bits of one number.
pub(super) const GROUP: usize = u64::BITS as usize;

pub(super) struct Candidates<'a, T: Iterator> {
    /// The first slot of each group that is still to be culled.
    groups: std::iter::StepBy<std::ops::Range<usize>>,
    pub(super) view: View,
    /// Without these, every slot is a candidate.
    pub(super) spheres: Option<&'a [FourBounds]>,
    /// The slots whose spheres may be out of date, lowest first.
    touched: Peekable<T>,
}

impl<'a, T: Iterator<Item = usize>> Candidates<'a, T> {
    #[inline]
    pub(super) fn new(
        slot_count: usize,
        view: View,
        spheres: Option<&'a [FourBounds]>,
        touched: T,
    ) -> Self {
        Self { groups: (0..slot_count).step_by(GROUP), view, spheres, touched: touched.peekable() }
    }

    /// Writes the next ones into `room`, which must hold a [`GROUP`], and shows each to `expect`.
    /// Returns them, or nothing at the end.
    #[inline(never)]
    pub(super) fn find<'r>(&mut self, room: &'r mut [u32], expect: impl Fn(usize)) -> &'r [u32] {
        let mut count = 0;
        while count + GROUP <= room.len()
            && let Some(first) = self.groups.next()
        {
            let mut bits = self.bits_of_group(first);
            while bits != 0 {
                let slot = first + bits.trailing_zeros() as usize;
                expect(slot);
                room[count] = slot as u32;
                (count, bits) = (count + 1, bits & (bits - 1));
            }
        }
        &room[..count]
    }

    #[inline(always)]
    fn bits_of_group(&mut self, first: usize) -> u64 {
        let Some(spheres) = self.spheres else { return u64::MAX };
        let rest = spheres.get(first / 4..).unwrap_or_default();
        let mut bits = self.view.seen_of(&rest[..rest.len().min(GROUP / 4)]);
        while let Some(slot) = self.touched.next_if(|&slot| slot < first + GROUP) {
            bits |= 1 << (slot - first);
        }
        bits
    }
}
