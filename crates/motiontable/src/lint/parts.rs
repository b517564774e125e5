//! Finds the animations that were made for another model than the rest of their table.

use std::collections::BTreeMap;

use acanim_csequence::Node;
use acanim_dat_schema::AnimationId;

use super::Fault;
use crate::Place;

/// Each animation's number of parts, and the first place that plays it.
pub(super) struct PartCensus {
    animations: BTreeMap<AnimationId, (usize, Place)>,
    /// The cycle that the object starts in. Its number of parts breaks a tie.
    start: Option<Place>,
    parts_at_start: Option<usize>,
}

impl PartCensus {
    pub(super) fn new(start: Option<Place>) -> Self {
        Self { animations: BTreeMap::new(), start, parts_at_start: None }
    }

    pub(super) fn add(&mut self, place: Place, nodes: &[Node]) {
        for node in nodes {
            let parts = node.clip().part_count();
            self.animations.entry(node.id()).or_insert((parts, place));
            if self.start == Some(place) {
                self.parts_at_start = Some(parts);
            }
        }
    }

    /// One fault for each animation that differs from most, however many places play it.
    pub(super) fn misfits(self) -> impl Iterator<Item = (Place, Fault)> {
        let mut votes = BTreeMap::<usize, usize>::new();
        self.animations.values().for_each(|&(parts, _)| *votes.entry(parts).or_default() += 1);
        let usual = votes
            .into_iter()
            .max_by_key(|&(parts, votes)| (votes, self.parts_at_start == Some(parts)))
            .map_or(0, |(parts, _)| parts);
        self.animations.into_iter().filter(move |&(_, (parts, _))| parts != usual).map(
            move |(animation, (parts, place))| {
                (place, Fault::PartCount { animation, parts, usual })
            },
        )
    }
}
