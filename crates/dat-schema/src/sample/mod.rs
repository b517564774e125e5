//! A small archive that is built in code, since the game's data can't be shipped.
//!
//! The human has the game's ids, so a call that works on it works on `client_portal.dat`.

mod art;
mod human;
mod postures;
mod props;
mod shapes;
mod skeleton;

use crate::{
    AnimationId, Archive, ArchiveWriter, Assets, DataId, LoadError, MotionTableId, RecordSet,
    ScriptId, ScriptTableId, ScriptType, SetupId, WriteError,
};

/// A human of 34 parts. As in the game, it names no motion table or script table of its own, it is
/// drawn from finer meshes than it names, and some of its parts are markers that never draw.
pub const HUMAN: SetupId = SetupId(0x0200_0001);
/// The human's motions, in the stances NonCombat and SwordCombat.
pub const HUMAN_TABLE: MotionTableId = MotionTableId(0x0900_0001);
/// The human's script table, which fades it out on hiding and in on unhiding, and has a spell.
pub const HUMAN_SCRIPTS: ScriptTableId = ScriptTableId(0x3400_0004);
/// The human's walk: 36 frames, which cover 1.4 m and have two footsteps.
pub const WALK: AnimationId = AnimationId(0x0300_0003);
/// The part that is the human's right hand.
pub const RIGHT_HAND: usize = skeleton::RIGHT.hand;
/// The human's sound table, which has the types in [`sound`].
pub const HUMAN_SOUNDS: DataId = DataId(0x2000_0001);
/// The palette of the human's textures, over which a face and dyes are laid.
pub const HUMAN_PALETTE: DataId = DataId(0x0400_007E);
/// Palettes for a face. Each has skin in its first 192 colours, hair in the next 64 and eyes in the 64
/// after those, as in the game.
pub const COMPLEXIONS: [DataId; 4] =
    [DataId(0x0400_F001), DataId(0x0400_F002), DataId(0x0400_F003), DataId(0x0400_F004)];

/// The clothing table of a robe with a pointed hat. It takes each [`dye`].
pub const ROBE: DataId = DataId(0x1000_F001);
/// The clothing table of mail with a tabard and a helmet. It takes each [`dye`].
pub const ARMOUR: DataId = DataId(0x1000_F002);

/// The templates of [`ROBE`] and [`ARMOUR`], under the game's numbers. Each has three shades, from
/// light at 0 to dark at 1.
pub mod dye {
    /// Blue, with a yellow trim.
    pub const BLUE: u32 = 2;
    /// Green, with a yellow trim.
    pub const GREEN: u32 = 8;
    /// Purple, with a yellow trim.
    pub const PURPLE: u32 = 13;
    /// Red, with a yellow trim.
    pub const RED: u32 = 14;
    /// Yellow, with a red trim.
    pub const YELLOW: u32 = 17;
}

/// The types of sound in [`HUMAN_SOUNDS`], under the game's numbers.
pub mod sound {
    /// A cry of pain.
    pub const WOUND: u32 = 0x0C;
    /// A blade through the air.
    pub const SWING: u32 = 0x1E;
    /// A footstep, which the walk and the run play.
    pub const FOOTSTEP: u32 = 0x37;
}

/// A door, which opens with On and shuts with Off. Part 0 swings.
pub const DOOR: SetupId = SetupId(0x0200_0002);
/// The door's own motion table.
pub const DOOR_TABLE: MotionTableId = MotionTableId(0x0900_0002);
/// A windmill, with a default animation and a default script that repeats.
pub const WINDMILL: SetupId = SetupId(0x0200_0003);
/// A sword for the human to hold.
pub const SWORD: SetupId = SetupId(0x0200_0004);
/// An arrow, which points along its y axis. It has a sphere, and so can fly.
pub const ARROW: SetupId = SetupId(0x0200_0005);
/// A torch on a post. It has a light and a halo that faces the viewer, and its default script makes
/// flames, sparks and smoke.
pub const TORCH: SetupId = SetupId(0x0200_F006);
/// A fountain, whose default script scrolls its water and makes spray.
pub const FOUNTAIN: SetupId = SetupId(0x0200_F007);
/// A round patch of cobbles in a lawn that is 40 m across.
pub const PAVING: SetupId = SetupId(0x0200_F008);

/// A spell for the human, with four emitters, a chime and a flash. It lasts about 3 s.
pub const SPELL: ScriptId = ScriptId(0x3300_F001);
/// The type under which [`HUMAN_SCRIPTS`] has [`SPELL`].
pub const SPELL_TYPE: ScriptType = ScriptType(0x21);
/// Fades an object out over 0.75 s.
pub const FADE_OUT: ScriptId = ScriptId(0x3300_0001);
/// Fades an object in over 0.75 s.
pub const FADE_IN: ScriptId = ScriptId(0x3300_0002);

/// The sample's records, to which a test can add its own.
pub fn records() -> RecordSet {
    let mut records = RecordSet::new();
    art::add_to(&mut records);
    human::add_to(&mut records);
    props::add_to(&mut records);
    records
}

/// The sample as the bytes of a DAT file.
pub fn bytes() -> Result<Vec<u8>, WriteError> {
    let mut writer = ArchiveWriter::new();
    records().iter().try_for_each(|record| writer.insert(record))?;
    writer.to_bytes()
}

/// The sample, written and opened as any other archive would be.
pub fn archive() -> Result<Archive, LoadError> {
    let bytes = bytes().map_err(|error| LoadError::Source(error.into()))?;
    Ok(Archive::from_bytes(bytes)?)
}

/// A new cache over the sample [`archive`].
pub fn assets() -> Result<Assets, LoadError> {
    archive().map(Assets::new)
}
