//! What the lint reports.

use std::fmt;

use acanim_dat_schema::records::AnimData;
use acanim_dat_schema::{
    AnimationId, DataId, LoadError, MotionCommand, MotionTableId, Numbering, RecordKind,
};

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
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("motion table {table}, {place}: {fault}; {}", fault.effect())]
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
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The animation has id 0, isn't in the archive, or is named by another kind's id.
    #[error(fmt = write_missing)]
    MissingAnimation(AnimationId),
    /// The animation has no keyframes.
    #[error("animation {0} has no frames")]
    EmptyAnimation(AnimationId),
    /// The animation can't be loaded, for the reason given.
    #[error("an animation is damaged ({0})")]
    DamagedAnimation(String),
    /// The animations up to here are over [`limits::TABLE_SIZE`]. The rest of the table isn't
    /// checked.
    #[error("the animations up to here are over {}", limits::TABLE_SIZE)]
    TooLarge,
    /// A cycle has no animations.
    #[error("the cycle is empty")]
    EmptyCycle,
    /// The stance's idle cycle, named here, isn't in the table.
    #[error("its default motion, {0}, has no cycle")]
    NoIdleCycle(MotionCommand),
    /// The default stance names no idle cycle.
    #[error("the default stance has no default motion")]
    NoIdle,
    /// A rate, velocity or omega isn't finite.
    #[error("a rate, velocity or omega isn't finite")]
    NotFinite,
    /// A keyframe range doesn't fit its animation.
    #[error(
        "frames {}..{} of {} are clamped to {}..{}",
        asked.low_frame, asked.high_frame, asked.anim_id, played.0, played.1
    )]
    ClampedRange {
        /// What the table asks for.
        asked: AnimData,
        /// The first and last keyframe that play.
        played: (u32, u32),
    },
    /// A link plays this animation at a rate of 0.
    #[error("the link plays {0} at a rate of 0")]
    HeldLink(AnimationId),
    /// A link has no animations.
    #[error("the link is empty: it has no clips")]
    EmptyLink,
    /// A clip finishes on a keyframe without leaving it, so that a hook there never fires.
    #[non_exhaustive]
    #[error(
        "the {hook} hook on frame {frame} of {animation} is on the frame that the clip finishes on"
    )]
    HookOnLastFrame {
        /// The clip's animation.
        animation: AnimationId,
        /// The clip's last keyframe, or its first if it plays backwards.
        frame: u32,
        /// The name of the hook's type.
        hook: &'static str,
    },
    /// An Attack hook is on a keyframe that the motion doesn't play.
    #[non_exhaustive]
    #[error(
        "the Attack hook on frame {frame} of {animation} is outside the clip's frames {}..{}",
        played.0, played.1
    )]
    AttackOutOfRange {
        /// The clip's animation.
        animation: AnimationId,
        /// The hook's keyframe.
        frame: u32,
        /// The first and last keyframe of the clip.
        played: (u32, u32),
    },
    /// An animation has a different number of parts from most in its table. It is reported at the
    /// first place that plays it.
    #[non_exhaustive]
    #[error(
        "animation {animation} has {parts} {}, where the table's usual number is {usual}",
        if *parts == 1 { "part" } else { "parts" }
    )]
    PartCount {
        /// The animation.
        animation: AnimationId,
        /// Its number of parts.
        parts: usize,
        /// The number of parts that most of the others have.
        usual: usize,
    },
    /// The entry names something that the archive's numbering has no final command for.
    #[non_exhaustive]
    #[error("{value:#010X} names no motion in this archive's {numbering} numbering")]
    NotInNumbering {
        /// The command or key, as it is stored.
        value: u32,
        /// The archive's numbering.
        numbering: Numbering,
    },
    /// A later entry, or a later group of links, has the same key and counts in its place.
    #[error("its key, or that of its group of links, is repeated later")]
    Replaced,
    /// The entry is in this stance or leads to it, and the table gives it no default motion.
    #[error(fmt = write_lack_of_stance)]
    NoSuchStance(MotionCommand),
    /// A link starts from this cycle or leads to it, and neither its stance nor the default one has it.
    #[error("there is no cycle {0} in this stance")]
    NoSuchCycle(MotionCommand),
    /// A link leads to a stance from a cycle other than the idle one. Stances change only from
    /// idle.
    #[error("a stance is changed only from the default motion")]
    StanceNotFromIdle,
    /// This motion is among the cycles or the modifiers, and is of another class.
    #[error("{0} is another class of motion")]
    WrongList(MotionCommand),
    /// A stance or a link's goal has this command's index, but different class bits.
    #[error("it has the index of {0}, whose number is {number:#010X}", number = .0.0)]
    WrongClassBits(MotionCommand),
    /// An Attack hook fires in one direction, and the table plays its animation only in the other.
    /// It is reported at the first place that plays it.
    #[non_exhaustive]
    #[error(
        "the Attack hook on frame {frame} of {animation} is for a direction that the table never plays it in"
    )]
    AttackForOtherDirection {
        /// The animation.
        animation: AnimationId,
        /// The hook's keyframe.
        frame: u32,
    },
}

impl Fault {
    /// How much it matters.
    pub fn severity(&self) -> Severity {
        match self {
            Self::ClampedRange { .. }
            | Self::HeldLink(_)
            | Self::EmptyLink
            | Self::HookOnLastFrame { .. }
            | Self::AttackOutOfRange { .. }
            | Self::AttackForOtherDirection { .. }
            | Self::WrongClassBits(_)
            | Self::PartCount { .. }
            | Self::NotInNumbering { .. } => Severity::Warning,
            _ if self.never_plays() => Severity::Warning,
            _ => Severity::Error,
        }
    }

    /// Whether it says that no request can play its entry.
    pub fn never_plays(&self) -> bool {
        matches!(
            self,
            Self::Replaced
                | Self::NoSuchStance(_)
                | Self::NoSuchCycle(_)
                | Self::StanceNotFromIdle
                | Self::WrongList(_)
        )
    }

    /// The animation that it is about, if it names one.
    pub fn animation(&self) -> Option<AnimationId> {
        match *self {
            Self::MissingAnimation(animation)
            | Self::EmptyAnimation(animation)
            | Self::HeldLink(animation)
            | Self::ClampedRange { asked: AnimData { anim_id: animation, .. }, .. }
            | Self::HookOnLastFrame { animation, .. }
            | Self::AttackOutOfRange { animation, .. }
            | Self::AttackForOtherDirection { animation, .. }
            | Self::PartCount { animation, .. } => Some(animation),
            _ => None,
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
            Self::HookOnLastFrame { .. } => "the hook never fires in this motion",
            Self::WrongClassBits(_) => "the game never asks for this entry",
            Self::AttackOutOfRange { .. } | Self::AttackForOtherDirection { .. } => {
                "the hook never fires, so the blow doesn't land"
            }
            Self::PartCount { parts, usual, .. } if parts < usual => {
                "the other parts freeze while it plays"
            }
            Self::PartCount { .. } => {
                "it may be for another model, and its extra parts move nothing"
            }
            Self::NotInNumbering { .. } => "the entry is left out",
            Self::Replaced => "the earlier entry never plays",
            Self::NoSuchStance(_)
            | Self::NoSuchCycle(_)
            | Self::StanceNotFromIdle
            | Self::WrongList(_) => "the entry never plays",
        }
    }
}

fn write_missing(&id: &AnimationId, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let expected = RecordKind::Animation;
    match DataId::from(id) {
        DataId(0) => write!(f, "an animation is missing: its id is 0"),
        id if id.kind() != Some(expected) => write!(f, "{}", LoadError::WrongKind { id, expected }),
        _ => write!(f, "animation {id} is missing"),
    }
}

fn write_lack_of_stance(&stance: &MotionCommand, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match stance {
        MotionCommand::NONE => write!(f, "only a modifier can be for any stance"),
        _ => write!(f, "stance {stance} has no default motion"),
    }
}
