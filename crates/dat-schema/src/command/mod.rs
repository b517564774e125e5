//! Motion commands: their classes, names, wire indices and numberings.

mod list;
mod numbering;

use std::fmt;
use std::str::FromStr;

pub use numbering::Numbering;

use crate::id::{hex_serde, parse_hex};

/// A stance, cycle, modifier or action. The top byte holds the class bits; a command can have
/// several.
///
/// Values outside the client's list survive, and print in hex.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MotionCommand(pub u32);

hex_serde!(MotionCommand as MotionCommand);
crate::codec::newtype_codec!(MotionCommand: u32);

impl MotionCommand {
    /// The plain 0 of a motion state that has nothing yet. It differs from [`Self::INVALID`].
    pub const NONE: Self = Self(0);

    /// Whether it is a stance.
    #[doc(alias = "is_style")]
    #[inline]
    pub const fn is_stance(self) -> bool {
        self.0 & 0x8000_0000 != 0
    }

    /// Whether it loops until it is replaced.
    #[doc(alias = "is_substate")]
    #[inline]
    pub const fn is_cycle(self) -> bool {
        self.0 & 0x4000_0000 != 0
    }

    /// Whether it can add velocity or turning to a cycle.
    #[inline]
    pub const fn is_modifier(self) -> bool {
        self.0 & 0x2000_0000 != 0
    }

    /// Whether it plays once, after which the cycle goes on.
    #[inline]
    pub const fn is_action(self) -> bool {
        self.0 & 0x1000_0000 != 0
    }

    /// Whether it is a chat emote, which a player can only start out of combat.
    #[inline]
    pub const fn is_emote(self) -> bool {
        self.0 & 0x0200_0000 != 0
    }

    /// The final client's 412 commands, in the order of their indices.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        list::COMMANDS.iter().map(|&(command, _)| command)
    }

    /// The command that the network sends as `index`, in the final client's numbering.
    pub fn from_index(index: u16) -> Option<Self> {
        list::COMMANDS.get(usize::from(index)).map(|&(command, _)| command)
    }

    /// What the network sends for this command, or `None` if it isn't in the client's list.
    pub fn index(self) -> Option<u16> {
        let index = self.0 as u16;
        (Self::from_index(index) == Some(self)).then_some(index)
    }

    /// The command of that name, in any letter case. ACE's names count too, where the client has
    /// no command of the same name.
    pub fn from_name(name: &str) -> Option<Self> {
        list::COMMANDS
            .iter()
            .chain(&ACE_NAMES)
            .find(|(_, known)| known.eq_ignore_ascii_case(name))
            .map(|&(command, _)| command)
    }

    /// The client's name for it, if it has one.
    pub fn name(self) -> Option<&'static str> {
        list::COMMANDS.get(usize::from(self.index()?)).map(|&(_, name)| name)
    }
}

/// The commands that ACE calls something else.
const ACE_NAMES: [(MotionCommand, &str); 5] = [
    (MotionCommand(0x0900_0161), "SideBySideVitals"),
    (MotionCommand(0x1000_006D), "BreatheFlame"),
    (MotionCommand(0x1000_019B), "WoahDuplicate2"),
    (MotionCommand(0x8000_0044), "TwoHandedSwordCombat"),
    (MotionCommand(0x8000_0045), "TwoHandedStaffCombat"),
];

impl fmt::Display for MotionCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.pad(name),
            None => f.pad(&format!("{:#010X}", self.0)),
        }
    }
}

impl fmt::Debug for MotionCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that is neither a command's name nor a hex value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown motion {0:?}")]
pub struct ParseCommandError(String);

/// Parses a name in any letter case, or a hex value.
impl FromStr for MotionCommand {
    type Err = ParseCommandError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // Without a prefix, ask for all 8 digits, so that a slip such as "Ded" isn't read as hex.
        let looks_hex = text.starts_with("0x") || text.starts_with("0X") || text.len() == 8;
        Self::from_name(text)
            .or_else(|| parse_hex(text).ok().filter(|_| looks_hex).map(Self))
            .ok_or_else(|| ParseCommandError(text.to_owned()))
    }
}
