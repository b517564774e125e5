//! A set of slot numbers, which lists its members in order at a cost that follows their number.

use educe::Educe;

const BITS: usize = u64::BITS as usize;

/// One bit for each slot, and above those one bit for each word that isn't zero.
#[derive(Debug, Default, Educe)]
#[educe(Clone)]
pub(super) struct SlotSet {
    words: Vec<u64>,
    summary: Vec<u64>,
}

impl SlotSet {
    /// Returns whether it wasn't a member before.
    #[inline]
    pub(super) fn insert(&mut self, slot: usize) -> bool {
        let word = slot / BITS;
        if word >= self.words.len() {
            self.make_room(slot);
        }
        let is_new = self.words[word] & bit(slot) == 0;
        self.words[word] |= bit(slot);
        self.summary[word / BITS] |= bit(word);
        is_new
    }

    #[inline]
    pub(super) fn contains(&self, slot: usize) -> bool {
        self.words.get(slot / BITS).is_some_and(|word| word & bit(slot) != 0)
    }

    /// Makes sure that inserting `slot` won't allocate.
    pub(super) fn make_room(&mut self, slot: usize) {
        self.words.resize(self.words.len().max(slot / BITS + 1), 0);
        self.summary.resize(self.words.len().div_ceil(BITS), 0);
    }

    #[inline]
    pub(super) fn remove(&mut self, slot: usize) {
        let word = slot / BITS;
        let Some(bits) = self.words.get_mut(word) else { return };
        *bits &= !bit(slot);
        if *bits == 0 {
            self.summary[word / BITS] &= !bit(word);
        }
    }

    /// The lowest member that is at least `slot`. Unlike [`Self::iter`], this lets a loop change the
    /// set as it goes.
    #[inline]
    pub(super) fn first_from(&self, slot: usize) -> Option<usize> {
        if let Some(found) = first_in_word(&self.words, slot) {
            return Some(found);
        }
        let next_word = slot / BITS + 1;
        let word = first_in_word(&self.summary, next_word).or_else(|| {
            (next_word / BITS + 1..self.summary.len())
                .find_map(|index| first_in_word(&self.summary, index * BITS))
        })?;
        first_in_word(&self.words, word * BITS)
    }

    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(self.first_from(0), |&slot| self.first_from(slot + 1))
    }

    pub(super) fn clear(&mut self) {
        for (index, summary) in self.summary.iter_mut().enumerate() {
            while *summary != 0 {
                let lowest = summary.trailing_zeros() as usize;
                self.words[index * BITS + lowest] = 0;
                *summary &= !bit(lowest);
            }
        }
    }
}

#[inline]
fn bit(index: usize) -> u64 {
    1 << (index % BITS)
}

/// The first bit that is set from `index` to the end of its word.
#[inline]
fn first_in_word(words: &[u64], index: usize) -> Option<usize> {
    let rest = words.get(index / BITS)? >> (index % BITS);
    (rest != 0).then(|| index + rest.trailing_zeros() as usize)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn it_agrees_with_a_sorted_set() {
        let mut random = fastrand::Rng::with_seed(1);
        for range in [3, 70, 5000, 300_000] {
            let (mut set, mut model) = (SlotSet::default(), BTreeSet::new());
            for round in 0..600 {
                let slot = random.usize(..range);
                assert_eq!(set.insert(slot), model.insert(slot));
                let from = random.usize(..range);
                let first = model.range(from..).next().copied();
                assert_eq!(set.first_from(from), first);
                if round % 2 == 0 {
                    set.remove(first.unwrap_or(range * 2));
                    model.remove(&first.unwrap_or(range * 2));
                }
                if round % 250 == 249 {
                    set.clear();
                    model.clear();
                }
                assert!(set.iter().eq(model.iter().copied()));
            }
        }
    }
}
