//! Finds the entries that no request can play.

use std::collections::{BTreeMap, BTreeSet};

use acanim_dat_schema::MotionCommand as M;
use acanim_dat_schema::records::{MotionData, MotionKey, MotionTable};

use super::Fault;
use crate::Place;
use crate::table::idles;

/// The entries that a later one with the same key replaces. A group of links is replaced whole.
pub(super) fn replaced(table: &MotionTable) -> Vec<(Place, Fault)> {
    let stances = table.style_defaults.iter().map(|entry| Place::Stance(entry.style));
    let cycles = table.cycles.iter().map(|cycle| Place::Cycle(cycle.key));
    let modifiers = table.modifiers.iter().map(|modifier| Place::Modifier(modifier.key));
    let mut seen = BTreeSet::new();
    let mut lost: BTreeSet<Place> =
        stances.chain(cycles).chain(modifiers).filter(|&place| !seen.insert(place)).collect();
    let mut later_groups = BTreeSet::new();
    for group in table.links.iter().rev() {
        let is_replaced = !later_groups.insert(group.key);
        let places = group.motions.iter().map(|link| Place::Link(group.key, link.key));
        lost.extend(places.filter(|&place| is_replaced || !seen.insert(place)));
    }
    lost.into_iter().map(|place| (place, Fault::Replaced)).collect()
}

/// The entries that need a stance or a cycle which the table lacks, or that are never looked up.
pub(super) fn unreachable(
    table: &MotionTable,
    entries: &BTreeMap<Place, &MotionData>,
) -> Vec<(Place, Fault)> {
    let stances = table.style_defaults.iter().map(|entry| entry.style);
    let misnumbered = stances.filter_map(|it| Some((Place::Stance(it), wrong_class_bits(it)?)));
    // A key holds only a stance's index, so the stances are put in that form.
    let as_in_keys = |(stance, idle)| (MotionKey::new(stance, M::NONE).stance(), idle);
    let idles = idles(table).into_iter().map(as_in_keys).collect();
    let reach = Reach { entries, idles, default_stance: table.default_style };
    entries
        .keys()
        .filter_map(|&place| Some((place, reach.fault(place)?)))
        .chain(misnumbered)
        .collect()
}

struct Reach<'a> {
    entries: &'a BTreeMap<Place, &'a MotionData>,
    idles: BTreeMap<M, M>,
    default_stance: M,
}

impl Reach<'_> {
    fn fault(&self, place: Place) -> Option<Fault> {
        match place {
            Place::Stance(_) => None,
            Place::Cycle(key) if !self.is_idle(key) && lacks_class(key, M::is_cycle) => {
                Some(Fault::WrongList(key.motion()))
            }
            Place::Modifier(key) if lacks_class(key, M::is_modifier) => {
                Some(Fault::WrongList(key.motion()))
            }
            Place::Modifier(key) if key.stance() == M::NONE => None,
            Place::Cycle(key) | Place::Modifier(key) => self.lack_of_stance(key.stance()),
            Place::Link(key, to) => self
                .lack_of_stance(key.stance())
                .or_else(|| self.fault_of_start(key))
                .or_else(|| self.fault_of_goal(key, to))
                .or_else(|| wrong_class_bits(to)),
        }
    }

    fn is_idle(&self, key: MotionKey) -> bool {
        self.idles.get(&key.stance()).is_some_and(|&idle| MotionKey::new(key.stance(), idle) == key)
    }

    /// A default stance without an idle cycle is a fault of its own.
    fn lack_of_stance(&self, stance: M) -> Option<Fault> {
        let is_known = stance == self.default_stance || self.idles.contains_key(&stance);
        (!is_known).then_some(Fault::NoSuchStance(stance))
    }

    fn lack_of_cycle(&self, stance: M, motion: M) -> Option<Fault> {
        let has = |stance| self.entries.contains_key(&Place::Cycle(MotionKey::new(stance, motion)));
        (!has(stance) && !has(self.default_stance)).then_some(Fault::NoSuchCycle(motion))
    }

    /// At a negative speed a link is looked up from its other end, which can be an action or a stance.
    fn fault_of_start(&self, key: MotionKey) -> Option<Fault> {
        let from = key.motion();
        let needs_cycle = from != M::NONE && !from.is_action() && !from.is_stance();
        self.lack_of_cycle(key.stance(), from).filter(|_| needs_cycle)
    }

    fn fault_of_goal(&self, key: MotionKey, to: M) -> Option<Fault> {
        let stance = key.stance();
        if to.is_stance() {
            let is_from_idle =
                key.motion() == M::NONE || self.is_idle(key) || !self.idles.contains_key(&stance);
            self.lack_of_stance(to).or((!is_from_idle).then_some(Fault::StanceNotFromIdle))
        } else if to.is_action() {
            None
        } else if to.is_cycle() {
            self.lack_of_cycle(stance, to)
        } else {
            Some(Fault::NoSuchCycle(to))
        }
    }
}

/// A key has no class bits, so a motion that the client doesn't list may be of any class.
fn lacks_class(key: MotionKey, has_class: fn(M) -> bool) -> bool {
    key.motion().index().is_some() && !has_class(key.motion())
}

/// The network sends only an index, which the client turns into the command of its own list.
fn wrong_class_bits(command: M) -> Option<Fault> {
    M::from_index(command.0 as u16).filter(|&listed| listed != command).map(Fault::WrongClassBits)
}
