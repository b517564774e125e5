//! A small archive that is built in code, since the game's data can't be shipped.
//!
//! The human has the game's ids, so a call that works on it works on `client_portal.dat`.

mod human;
mod postures;
mod props;
mod shapes;
mod skeleton;

use crate::{
    AnimationId, Archive, ArchiveWriter, Assets, LoadError, MotionTableId, RecordSet, ScriptId,
    ScriptTableId, SetupId, WriteError,
};

/// A human of 34 parts. As in the game, it names no motion table or script table of its own.
pub const HUMAN: SetupId = SetupId(0x0200_0001);
/// The human's motions, in the stances NonCombat and SwordCombat.
pub const HUMAN_TABLE: MotionTableId = MotionTableId(0x0900_0001);
/// The human's script table, which fades it out on hiding and in on unhiding.
pub const HUMAN_SCRIPTS: ScriptTableId = ScriptTableId(0x3400_0004);
/// The human's walk: 36 frames, which cover 1.4 m and have two footsteps.
pub const WALK: AnimationId = AnimationId(0x0300_0003);
/// The part that is the human's right hand.
pub const RIGHT_HAND: usize = skeleton::RIGHT.hand;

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

/// Fades an object out over 0.75 s.
pub const FADE_OUT: ScriptId = ScriptId(0x3300_0001);
/// Fades an object in over 0.75 s.
pub const FADE_IN: ScriptId = ScriptId(0x3300_0002);

/// The sample's records, to which a test can add its own.
pub fn records() -> RecordSet {
    let mut records = RecordSet::new();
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
