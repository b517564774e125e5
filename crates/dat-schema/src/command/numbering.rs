//! The two ways in which the game has numbered its commands.

use std::borrow::Cow;
use std::fmt;

use super::MotionCommand;
use crate::MotionTableId;
use crate::records::{KeyedMotion, Link, LinkGroup, MotionKey, MotionTable, StyleDefault};

/// The last index that both numberings give to the same command.
const LAST_SHARED: u16 = 0x10E;
/// The final numbering puts this many new commands after [`LAST_SHARED`].
const INSERTED: u16 = 3;
const LAST_OLD: u16 = 0x197;
/// The one old command that the final numbering lacks. StretchUI took its place in the order.
const SIDE_BY_SIDE_VITALS: MotionCommand = MotionCommand(0x0900_015E);

/// How an archive, or a client on the wire, numbers the motion commands.
///
/// [`MotionCommand`]'s constants, names and indices are always those of [`Self::Final`].
/// [`Assets`](crate::Assets) tells which numbering its records use, and a table is translated as it
/// is loaded. A host needs this type only to talk to a client of the time, or to edit stored records.
///
/// ```
/// use acanim_dat_schema::{MotionCommand, Numbering};
///
/// let received = Numbering::Old.index_to_final(0x11B).and_then(MotionCommand::from_index);
/// assert_eq!(received, Some(MotionCommand::LOG_OUT));
/// let stored = Numbering::Old.from_final(MotionCommand::LOG_OUT);
/// assert_eq!(stored, Some(MotionCommand(0x1000_011B)));
/// assert_eq!(Numbering::Old.from_final(MotionCommand::COMBAT_EAT), None);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Numbering {
    /// The 412 commands of 2014 and later, which ACE uses too.
    #[default]
    Final,
    /// The 408 commands of June 2005 to 2013.
    Old,
}

impl Numbering {
    /// The human's table, from which an archive's numbering is told.
    pub const TELLING_TABLE: MotionTableId = MotionTableId(0x0900_0001);

    /// The numbering of the archive whose [`Self::TELLING_TABLE`] this is: old if only that one
    /// holds all of its whole commands.
    ///
    /// No other table can tell, since most old values are also final values of other commands.
    pub fn of_archive(human: &MotionTable) -> Self {
        let fits = |numbering: Self| {
            let idles = human.style_defaults.iter().flat_map(|it| [it.style, it.substate]);
            let links = human.links.iter().flat_map(|group| &group.motions).map(|link| link.key);
            let mut commands = idles.chain(links).chain([human.default_style]);
            commands.all(|command| command == MotionCommand::NONE || numbering.holds(command))
        };
        if !fits(Self::Final) && fits(Self::Old) { Self::Old } else { Self::Final }
    }

    /// Whether one of this numbering's commands has exactly these 32 bits.
    pub fn holds(self, value: MotionCommand) -> bool {
        self.listed_as(value).is_some() || (self, value) == (Self::Old, SIDE_BY_SIDE_VITALS)
    }

    /// The final index of this numbering's `index`, if it has one. `Final` changes nothing.
    pub fn index_to_final(self, index: u16) -> Option<u16> {
        match self {
            Self::Old if index > LAST_OLD || index == SIDE_BY_SIDE_VITALS.0 as u16 => None,
            Self::Old if index > LAST_SHARED => Some(index + INSERTED),
            _ => Some(index),
        }
    }

    /// This numbering's index for a final one, if it has one. `Final` changes nothing.
    pub fn index_from_final(self, index: u16) -> Option<u16> {
        let candidates = [Some(index), index.checked_sub(INSERTED)];
        candidates.into_iter().flatten().find(|&own| self.index_to_final(own) == Some(index))
    }

    /// The final command that this numbering stores as `value`, if there is one. 0 stays 0, and
    /// `Final` changes nothing.
    pub fn to_final(self, value: MotionCommand) -> Option<MotionCommand> {
        if self.keeps(value) { Some(value) } else { self.listed_as(value) }
    }

    /// What this numbering stores for a final command, if it has that command. 0 stays 0, and
    /// `Final` changes nothing.
    pub fn from_final(self, command: MotionCommand) -> Option<MotionCommand> {
        if self.keeps(command) {
            return Some(command);
        }
        Some(with_index(command, self.index_from_final(command.index()?)?))
    }

    /// A stored key with both of its halves made final, if they can be.
    pub fn key_to_final(self, key: MotionKey) -> Option<MotionKey> {
        map_halves(key, |index| self.index_to_final(index))
    }

    /// What this numbering stores for a final key, if it has both halves.
    pub fn key_from_final(self, key: MotionKey) -> Option<MotionKey> {
        map_halves(key, |index| self.index_from_final(index))
    }

    /// A stored table in the final numbering, as it is played.
    ///
    /// An entry or a group of links that names something without a final number is left out, and
    /// such a default stance becomes 0. The game's own tables lose nothing.
    pub fn table_to_final(self, table: &MotionTable) -> Cow<'_, MotionTable> {
        if self == Self::Final {
            return Cow::Borrowed(table);
        }
        let idle = |it: &StyleDefault| {
            let (style, substate) = (self.to_final(it.style)?, self.to_final(it.substate)?);
            Some(StyleDefault { style, substate })
        };
        let keyed = |it: &KeyedMotion| {
            Some(KeyedMotion { key: self.key_to_final(it.key)?, data: it.data.clone() })
        };
        let link = |it: &Link| Some(Link { key: self.to_final(it.key)?, data: it.data.clone() });
        let group = |it: &LinkGroup| {
            let key = self.key_to_final(it.key)?;
            Some(LinkGroup { key, motions: it.motions.iter().filter_map(link).collect() })
        };
        Cow::Owned(MotionTable {
            id: table.id,
            default_style: self.to_final(table.default_style).unwrap_or_default(),
            style_defaults: table.style_defaults.iter().filter_map(idle).collect(),
            cycles: table.cycles.iter().filter_map(keyed).collect(),
            modifiers: table.modifiers.iter().filter_map(keyed).collect(),
            links: table.links.iter().filter_map(group).collect(),
        })
    }

    fn keeps(self, command: MotionCommand) -> bool {
        self == Self::Final || command == MotionCommand::NONE
    }

    /// The command of the final client's list that `value` stands for.
    fn listed_as(self, value: MotionCommand) -> Option<MotionCommand> {
        let command = with_index(value, self.index_to_final(value.0 as u16)?);
        command.index().map(|_| command)
    }
}

/// `final` or `old`.
impl fmt::Display for Numbering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Final => "final",
            Self::Old => "old",
        })
    }
}

fn with_index(command: MotionCommand, index: u16) -> MotionCommand {
    MotionCommand(command.0 & 0xFFFF_0000 | u32::from(index))
}

fn map_halves(key: MotionKey, map: impl Fn(u16) -> Option<u16>) -> Option<MotionKey> {
    let (stance, motion) = (map((key.0 >> 16) as u16)?, map(key.0 as u16)?);
    Some(MotionKey(u32::from(stance) << 16 | u32::from(motion)))
}
