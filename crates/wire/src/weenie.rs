//! The last part of a description, which tells what an object is in the game.

use acanim_dat_schema::DataId;

use super::WireError;
use super::bytes::{Reader, Writer, narrow};

/// The first icon's id, from which a packed one counts.
const ICONS: u32 = 0x0600_0000;

/// What kind of object a description is of. Only [`ServerMessage::Player`](super::ServerMessage)
/// tells which player is the client's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WireRole {
    /// Anything that isn't alive.
    Thing,
    /// A monster or a townsperson.
    Creature,
    /// A player's character.
    Player,
}

/// A weenie description. Its fixed start is decoded, and the rest is kept as bytes for the host.
#[doc(alias = "PublicWeenieDesc")]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weenie {
    /// Tells which optional fields are in [`rest`](Self::rest).
    pub flags: u32,
    /// The object's name, in Windows-1252.
    pub name: Vec<u8>,
    /// The server's number for this sort of object.
    pub class: u32,
    /// Its icon, `0x06xxxxxx`.
    pub icon: DataId,
    /// Its item type, one bit of which tells its [role](Self::role).
    pub item_type: u32,
    /// Its object flags, one bit of which marks a player.
    pub object_flags: u32,
    /// Everything after the object flags, up to the end of the message.
    pub rest: Vec<u8>,
}

impl Weenie {
    /// The item type of creatures and players.
    const CREATURE_TYPE: u32 = 0x10;
    /// The object flag of players.
    const PLAYER_FLAG: u32 = 0x8;

    /// A weenie with only a name, in Windows-1252, and a role.
    pub fn new(name: impl Into<Vec<u8>>, role: WireRole) -> Self {
        let (item_type, object_flags) = match role {
            WireRole::Thing => (0, 0),
            WireRole::Creature => (Self::CREATURE_TYPE, 0),
            WireRole::Player => (Self::CREATURE_TYPE, Self::PLAYER_FLAG),
        };
        let (name, icon) = (name.into(), DataId(ICONS));
        Self { flags: 0, name, class: 0, icon, item_type, object_flags, rest: Vec::new() }
    }

    /// What kind of object it is.
    pub fn role(&self) -> WireRole {
        if self.object_flags & Self::PLAYER_FLAG != 0 {
            WireRole::Player
        } else if self.item_type & Self::CREATURE_TYPE != 0 {
            WireRole::Creature
        } else {
            WireRole::Thing
        }
    }

    pub(super) fn read(reader: &mut Reader<'_>) -> Result<Self, WireError> {
        let (flags, name_length) = (reader.u32("weenie flags")?, reader.u16("name")?);
        let name = reader.slice(name_length.into(), "name")?.to_vec();
        reader.align();
        Ok(Self {
            flags,
            name,
            class: reader.packed("class")?,
            icon: reader.packed_id(ICONS, "icon")?,
            item_type: reader.u32("item type")?,
            object_flags: reader.u32("object flags")?,
            rest: std::mem::take(&mut reader.rest).to_vec(),
        })
    }

    pub(super) fn write(&self, writer: &mut Writer) -> Result<(), WireError> {
        writer.u32(self.flags);
        writer.u16(narrow(self.name.len(), "name")?);
        writer.bytes(&self.name);
        writer.align();
        writer.packed(self.class, "class")?;
        writer.packed_id(self.icon, ICONS, "icon")?;
        writer.u32(self.item_type);
        writer.u32(self.object_flags);
        writer.bytes(&self.rest);
        Ok(())
    }
}
