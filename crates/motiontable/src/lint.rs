//! Finds what is wrong with a motion table.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use acanim_csequence::Node;
use acanim_dat_schema::records::{AnimData, MotionData, MotionKey, MotionTable};
use acanim_dat_schema::{AnimationId, Assets, Clip, LoadError, MotionCommand, MotionTableId};

use crate::motion::largest_number;
use crate::table::{SizeBudget, entries, idles};
use crate::{Place, limits};

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// It plays, though perhaps not as was meant.
    Warning,
    /// It can't be played, or it stalls the motions after it.
    Error,
}

/// One fault of a table. It prints as its record, place, fault and effect.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// The table.
    pub table: MotionTableId,
    /// Where in it.
    pub place: Place,
    /// What is wrong.
    pub fault: Fault,
}

/// What is wrong with one place in a table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fault {
    /// The animation has id 0, or isn't in the archive.
    MissingAnimation(AnimationId),
    /// The animation has no keyframes.
    EmptyAnimation(AnimationId),
    /// The animation can't be loaded, for the reason given.
    DamagedAnimation(String),
    /// The animations up to here are over [`limits::TABLE_SIZE`]. The rest of the table isn't
    /// checked.
    TooLarge,
    /// A cycle has no animations.
    EmptyCycle,
    /// The stance's idle cycle, named here, isn't in the table.
    NoIdleCycle(MotionCommand),
    /// The default stance names no idle cycle.
    NoIdle,
    /// A rate, velocity or omega isn't finite.
    NotFinite,
    /// A keyframe range doesn't fit its animation.
    ClampedRange {
        /// What the table asks for.
        asked: AnimData,
        /// The first and last keyframe that play.
        played: (u32, u32),
    },
    /// A link plays this animation at a rate of 0.
    HeldLink(AnimationId),
    /// A link has no animations.
    EmptyLink,
}

impl Fault {
    /// How much it matters.
    pub fn severity(&self) -> Severity {
        match self {
            Self::ClampedRange { .. } | Self::HeldLink(_) | Self::EmptyLink => Severity::Warning,
            _ => Severity::Error,
        }
    }

    /// What a player would see.
    pub fn effect(&self) -> &'static str {
        match self {
            Self::MissingAnimation(_) | Self::EmptyAnimation(_) => {
                "that part of the motion is skipped, and motions finish late or never"
            }
            Self::DamagedAnimation(_) | Self::TooLarge => {
                "the table doesn't load, so the object doesn't appear"
            }
            Self::EmptyCycle => {
                "the object freezes or repeats its last link, and later motions may never finish"
            }
            Self::NoIdleCycle(_) => "the object can't take this stance",
            Self::NoIdle => "the object never moves",
            Self::NotFinite => {
                "the motion is refused, and if the object starts in it the object doesn't appear"
            }
            Self::ClampedRange { .. } => "other frames play than the table asks for",
            Self::HeldLink(_) => "the object freezes on that frame, and the motion never finishes",
            Self::EmptyLink => "nothing plays, and the motion is done at once",
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MissingAnimation(AnimationId::NONE) => {
                write!(f, "an animation is missing: its id is 0")
            }
            Self::MissingAnimation(id) => write!(f, "animation {id} is missing"),
            Self::EmptyAnimation(id) => write!(f, "animation {id} has no frames"),
            Self::DamagedAnimation(reason) => write!(f, "an animation is damaged ({reason})"),
            Self::TooLarge => {
                write!(f, "the animations up to here are over {}", limits::TABLE_SIZE)
            }
            Self::EmptyCycle => write!(f, "the cycle is empty"),
            Self::NoIdleCycle(idle) => write!(f, "its default motion, {idle}, has no cycle"),
            Self::NoIdle => write!(f, "the default stance has no default motion"),
            Self::NotFinite => write!(f, "a rate, velocity or omega isn't finite"),
            Self::ClampedRange { asked, played: (low, high) } => {
                let AnimData { anim_id, low_frame, high_frame, .. } = asked;
                write!(
                    f,
                    "frames {low_frame}..{high_frame} of {anim_id} are clamped to {low}..{high}"
                )
            }
            Self::HeldLink(id) => write!(f, "the link plays {id} at a rate of 0"),
            Self::EmptyLink => write!(f, "the link is empty: it has no clips"),
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "motion table {}, {}: {}; {}",
            self.table,
            self.place,
            self.fault,
            self.fault.effect()
        )
    }
}

/// Every fault of a table, in the order of their places. An entry that a later one replaces is
/// ignored.
///
/// It takes the record, and so works on a table that doesn't load. Places are in the final
/// numbering, whatever that of `assets`.
pub fn lint(table: &MotionTable, assets: &Assets) -> Vec<Finding> {
    let table = &*assets.numbering().table_to_final(table);
    let entries = entries(table);
    let mut faults = stance_faults(table, &entries);
    let mut budget = SizeBudget::default();
    'places: for (&place, data) in &entries {
        faults.extend(motion_fault(place, data).map(|fault| (place, fault)));
        for asked in &data.anims {
            let clip = assets.load_optional::<Clip>(asked.anim_id);
            if matches!(&clip, Ok(Some(clip)) if !budget.admits(clip)) {
                faults.push((place, Fault::TooLarge));
                break 'places;
            }
            faults.extend(
                clip_faults(place, asked, clip).into_iter().flatten().map(|fault| (place, fault)),
            );
        }
    }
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

fn clip_faults(
    place: Place,
    asked: &AnimData,
    clip: Result<Option<Arc<Clip>>, LoadError>,
) -> [Option<Fault>; 2] {
    let is_held_link = matches!(place, Place::Link(..)) && asked.framerate == 0.0;
    let node = match clip {
        Ok(Some(clip)) => {
            Node::from_anim_data(clip, asked).ok_or(Fault::EmptyAnimation(asked.anim_id))
        }
        Ok(None) => Err(Fault::MissingAnimation(asked.anim_id)),
        Err(error) => Err(Fault::DamagedAnimation(error.to_string())),
    };
    let range = node.map_or_else(Some, |node| {
        let fits = node.low() as i32 == asked.low_frame
            && [-1, node.high() as i32].contains(&asked.high_frame);
        (!fits).then_some(Fault::ClampedRange { asked: *asked, played: (node.low(), node.high()) })
    });
    [range, is_held_link.then_some(Fault::HeldLink(asked.anim_id))]
}
