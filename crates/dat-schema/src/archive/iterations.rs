//! The iteration record, which lists the patches that an archive has. A server compares its list
//! with a client's, and sends the records whose entries name a patch that the client lacks.

use std::ops::RangeInclusive;

/// Runs of patch numbers, in the record's order.
pub(super) struct Iterations(Vec<RangeInclusive<i32>>);

impl Iterations {
    /// Every patch from 1 to `last`.
    pub(super) fn up_to(last: u32) -> Self {
        Self(vec![1..=last.clamp(1, i32::MAX as u32) as i32])
    }

    /// `None` if the bytes aren't such a record.
    pub(super) fn decode(bytes: &[u8]) -> Option<Self> {
        let mut words = bytes.as_chunks().0.iter().map(|word| i32::from_le_bytes(*word));
        let (mut left, mut runs) = (words.next()?, Vec::new());
        while left > 0 {
            let (count, first) = match words.next()? {
                negative @ ..0 => (negative.checked_neg()?, words.next()?),
                single => (1, single),
            };
            let last = first.checked_add(count - 1).filter(|_| first >= 0)?;
            runs.push(first..=last);
            left -= count;
        }
        (left == 0).then_some(Self(runs))
    }

    /// The number of the newest patch, or 0 if there is none.
    pub(super) fn newest(&self) -> u32 {
        self.0.iter().map(|run| *run.end() as u32).max().unwrap_or(0)
    }

    /// The list with one more patch, or `None` if there is no number left for it.
    pub(super) fn with_next(mut self) -> Option<Self> {
        let next = (self.newest() as i32).checked_add(1)?;
        let first = self.0.pop_if(|run| *run.end() == next - 1).map_or(next, |run| *run.start());
        self.0.push(first..=next);
        Some(self)
    }

    /// Writes even a single patch as a run, the only form that ACE and DatReaderWriter read.
    pub(super) fn encode(&self) -> Vec<u8> {
        let count = |run: &RangeInclusive<i32>| (run.end() - run.start()).saturating_add(1);
        let total = self.0.iter().map(count).fold(0, i32::saturating_add);
        let runs = self.0.iter().flat_map(|run| [-count(run), *run.start()]);
        [total].into_iter().chain(runs).flat_map(i32::to_le_bytes).collect()
    }
}
