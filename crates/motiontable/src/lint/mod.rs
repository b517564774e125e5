//! Finds what is wrong with a motion table.

mod fault;
mod hooks;
mod numbering;
mod parts;
mod reach;

use std::collections::BTreeMap;

use acanim_csequence::Node;
use acanim_dat_schema::records::{AnimData, MotionData, MotionKey, MotionTable};
use acanim_dat_schema::{AnimationId, Assets, Clip};
pub use fault::{Fault, Finding, Severity};
use hooks::HookFinder;
use parts::PartCensus;
use rustc_hash::FxHashMap;

use crate::Place;
use crate::motion::largest_number;
use crate::table::{SizeBudget, entries, idles};

/// Every fault of a table, in the order of their places. If a later entry replaces an earlier one,
/// that is the earlier one's only finding.
///
/// It takes the record, and so works on a table that doesn't load. Places are in the final
/// numbering, even if `assets` uses the old one.
pub fn lint(table: &MotionTable, assets: &Assets) -> Vec<Finding> {
    let numbering = assets.numbering();
    let mut faults = numbering::dropped(table, numbering);
    let table = &*numbering.table_to_final(table);
    let entries = entries(table);
    faults.extend(stance_faults(table, &entries));
    faults.extend(reach::replaced(table));
    faults.extend(reach::unreachable(table, &entries));

    let start = idles(table).remove(&table.default_style);
    let start = start.map(|idle| Place::Cycle(MotionKey::new(table.default_style, idle)));
    let (mut parts, mut hooks) = (PartCensus::new(start), HookFinder::default());
    let mut loader =
        Loader { assets, budget: SizeBudget::default(), damaged: FxHashMap::default() };
    for (&place, data) in &entries {
        let mut found = Vec::from_iter(motion_fault(place, data));
        let nodes = loader.nodes(place, data, &mut found);
        // A modifier plays none of its animations.
        if let Some(nodes) = nodes.as_ref().filter(|_| !matches!(place, Place::Modifier(_))) {
            found.extend(hooks.lost_hooks(place, nodes));
            parts.add(place, nodes);
        }
        faults.extend(found.into_iter().map(|fault| (place, fault)));
        if nodes.is_none() {
            break;
        }
    }
    faults.extend(parts.misfits());
    faults.extend(hooks.attacks_for_other_direction());
    faults.sort_by_key(|&(place, _)| place);
    faults.into_iter().map(|(place, fault)| Finding { table: table.id, place, fault }).collect()
}

fn stance_faults(
    table: &MotionTable,
    entries: &BTreeMap<Place, &MotionData>,
) -> Vec<(Place, Fault)> {
    let idles: BTreeMap<_, _> = idles(table).into_iter().collect();
    let no_idle = (!idles.contains_key(&table.default_style))
        .then_some((Place::Stance(table.default_style), Fault::NoIdle));
    let no_cycle = idles
        .into_iter()
        .filter(|&(stance, idle)| {
            !entries.contains_key(&Place::Cycle(MotionKey::new(stance, idle)))
        })
        .map(|(stance, idle)| (Place::Stance(stance), Fault::NoIdleCycle(idle)));
    no_idle.into_iter().chain(no_cycle).collect()
}

fn motion_fault(place: Place, data: &MotionData) -> Option<Fault> {
    match place {
        _ if !largest_number(data).is_finite() => Some(Fault::NotFinite),
        Place::Cycle(_) if data.anims.is_empty() => Some(Fault::EmptyCycle),
        Place::Link(..) if data.anims.is_empty() => Some(Fault::EmptyLink),
        _ => None,
    }
}

struct Loader<'a> {
    assets: &'a Assets,
    budget: SizeBudget,
    /// `Assets` doesn't cache failures, and thousands of motions may name one damaged animation.
    damaged: FxHashMap<AnimationId, Fault>,
}

impl Loader<'_> {
    /// What a motion plays, or `None` once the table is too large. Its clips' faults go to `faults`.
    fn nodes(
        &mut self,
        place: Place,
        data: &MotionData,
        faults: &mut Vec<Fault>,
    ) -> Option<Vec<Node>> {
        let mut nodes = Vec::new();
        for asked in &data.anims {
            match self.node(asked) {
                Ok(node) => faults.extend(range_fault(asked, nodes.push_mut(node))),
                Err(Fault::TooLarge) => {
                    faults.push(Fault::TooLarge);
                    return None;
                }
                Err(fault) => faults.push(fault),
            }
            if matches!(place, Place::Link(..)) && asked.framerate == 0.0 {
                faults.push(Fault::HeldLink(asked.anim_id));
            }
        }
        Some(nodes)
    }

    fn node(&mut self, asked: &AnimData) -> Result<Node, Fault> {
        let id = asked.anim_id;
        if let Some(fault) = self.damaged.get(&id) {
            return Err(fault.clone());
        }
        match self.assets.load_optional::<Clip>(id) {
            Ok(Some(clip)) if !self.budget.admits(&clip) => Err(Fault::TooLarge),
            Ok(Some(clip)) => Node::from_anim_data(clip, asked).ok_or(Fault::EmptyAnimation(id)),
            Ok(None) => Err(Fault::MissingAnimation(id)),
            Err(error) => {
                let fault = Fault::DamagedAnimation(error.to_string());
                Err(self.damaged.entry(id).or_insert(fault).clone())
            }
        }
    }
}

fn range_fault(asked: &AnimData, node: &Node) -> Option<Fault> {
    let fits = node.low() as i32 == asked.low_frame
        && [-1, node.high() as i32].contains(&asked.high_frame);
    (!fits).then_some(Fault::ClampedRange { asked: *asked, played: (node.low(), node.high()) })
}
