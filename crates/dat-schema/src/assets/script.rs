//! Physics scripts and their tables, laid out for playing.

use std::collections::BTreeMap;

use super::{Asset, Assets, LoadError};
use crate::records::{PhysicsScript, PhysicsScriptTable, ScriptChoice, ScriptEntry};
use crate::{HookKind, RecordKind, ScriptId, ScriptTableId, ScriptType};

/// A physics script that is ready to play.
#[derive(Debug)]
pub struct Script {
    id: ScriptId,
    entries: Box<[ScriptEntry]>,
    length: f64,
}

impl Script {
    /// Its id.
    pub fn id(&self) -> ScriptId {
        self.id
    }

    /// Its entries by time, ties in file order, without animation-done hooks.
    pub fn entries(&self) -> &[ScriptEntry] {
        &self.entries
    }

    /// The time of the record's last entry, in seconds.
    pub fn length(&self) -> f64 {
        self.length
    }
}

/// Fails if the script is empty, or has a time that isn't finite.
impl TryFrom<PhysicsScript> for Script {
    type Error = LoadError;

    fn try_from(PhysicsScript { id, mut entries }: PhysicsScript) -> Result<Self, LoadError> {
        let unplayable = |reason| LoadError::Unplayable { id: id.into(), reason };
        if let Some(index) = entries.iter().position(|entry| !entry.start_time.is_finite()) {
            return Err(unplayable(format!("the time of entry {index} isn't finite")));
        }
        // Adding 0 turns −0 into 0, which makes the two a tie.
        entries.sort_by(|a, b| (a.start_time + 0.0).total_cmp(&(b.start_time + 0.0)));
        let length =
            entries.last().ok_or_else(|| unplayable("the script is empty".to_owned()))?.start_time;
        entries.retain(|entry| entry.hook.kind != HookKind::AnimationDone);
        Ok(Self { id, entries: entries.into(), length })
    }
}

impl Asset for Script {
    type Id = ScriptId;
    type Record = PhysicsScript;
    const KIND: RecordKind = RecordKind::PhysicsScript;

    fn build(record: PhysicsScript, _: &Assets) -> Result<Self, LoadError> {
        record.try_into()
    }
}

/// Chooses a script by type and intensity.
#[derive(Debug)]
pub struct ScriptTable {
    id: ScriptTableId,
    choices: BTreeMap<ScriptType, Vec<ScriptChoice>>,
}

impl ScriptTable {
    /// Its id.
    pub fn id(&self) -> ScriptTableId {
        self.id
    }

    /// The type's first script, in file order, whose threshold is at least `intensity`.
    pub fn choose(&self, script_type: ScriptType, intensity: f32) -> Option<ScriptId> {
        let choices = self.choices.get(&script_type)?;
        choices.iter().find(|choice| intensity <= choice.threshold).map(|choice| choice.script_id)
    }
}

/// Of two entries with the same type the first counts.
impl From<PhysicsScriptTable> for ScriptTable {
    fn from(record: PhysicsScriptTable) -> Self {
        let choices =
            record.entries.into_iter().rev().map(|entry| (entry.key, entry.scripts)).collect();
        Self { id: record.id, choices }
    }
}

impl Asset for ScriptTable {
    type Id = ScriptTableId;
    type Record = PhysicsScriptTable;
    const KIND: RecordKind = RecordKind::PhysicsScriptTable;

    fn build(record: PhysicsScriptTable, _: &Assets) -> Result<Self, LoadError> {
        Ok(record.into())
    }
}
