//! `--stand-in`: the sample's objects in place of those that the archive lacks.

use std::collections::HashSet;

use acanim_dat_schema::{Assets, DataId, LoadError, Record, RecordSet, RecordSource, sample};
use acanim_wire::{
    ObjDesc, PhysicsDesc, ServerId, ServerMessage, StateWord, WireDescription, WireRole,
};

/// An archive's records, and then the sample's.
struct WithSample {
    archive: Assets,
    sample: RecordSet,
}

impl RecordSource for WithSample {
    fn record(&self, id: DataId) -> Result<Option<Record>, LoadError> {
        if self.archive.contains(id)? {
            self.archive.record(id).map(Some)
        } else {
            self.sample.record(id)
        }
    }

    fn contains(&self, id: DataId) -> Result<bool, LoadError> {
        Ok(self.archive.contains(id)? || self.sample.contains(id)?)
    }
}

/// Rewrites messages so that they name only records that can be loaded.
pub(super) struct StandIns {
    /// What the client has to load from.
    pub(super) assets: Assets,
    /// The objects that have a stand-in, whose parts are not the ones that the server means.
    replaced: HashSet<ServerId>,
}

impl StandIns {
    pub(super) fn over(archive: &Assets) -> Self {
        let source = WithSample { archive: archive.clone(), sample: sample::records() };
        Self { assets: Assets::new(source), replaced: HashSet::new() }
    }

    pub(super) fn rewrite(&mut self, message: &mut ServerMessage) -> Result<(), LoadError> {
        match message {
            ServerMessage::Describe { id, description }
            | ServerMessage::Replace { id, description } => {
                self.replace_records(*id, description)?;
                self.drop_swaps(*id, &mut description.look)
            }
            ServerMessage::Look { id, look, .. } => self.drop_swaps(*id, look),
            _ => Ok(()),
        }
    }

    fn lacks(&self, id: Option<impl Into<DataId>>) -> Result<bool, LoadError> {
        match id.map(Into::into) {
            None | Some(DataId(0)) => Ok(false),
            Some(id) => self.assets.contains(id).map(|is_there| !is_there),
        }
    }

    fn replace_records(
        &mut self,
        id: ServerId,
        description: &mut WireDescription,
    ) -> Result<(), LoadError> {
        let (physics, is_alive) =
            (&mut description.physics, description.weenie.role() != WireRole::Thing);
        if self.lacks(physics.setup)? || self.lacks(physics.motion_table)? {
            cast(physics, is_alive);
            self.replaced.insert(id);
        } else {
            self.replaced.remove(&id);
        }
        if self.lacks(physics.script_table)? {
            physics.script_table = is_alive.then_some(sample::HUMAN_SCRIPTS);
        }
        Ok(())
    }

    fn drop_swaps(&self, id: ServerId, look: &mut ObjDesc) -> Result<(), LoadError> {
        for swap in std::mem::take(&mut look.swaps) {
            if !self.replaced.contains(&id) && !self.lacks(Some(swap.mesh))? {
                look.swaps.push(swap);
            }
        }
        Ok(())
    }
}

/// Only a Setup with a sphere flies. So a missile needs the arrow, while a shop's sign, which a
/// server also describes with a velocity, hangs still as the sword.
fn cast(physics: &mut PhysicsDesc, is_alive: bool) {
    let (setup, table) = if is_alive {
        (sample::HUMAN, Some(sample::HUMAN_TABLE))
    } else if physics.state.contains(StateWord::MISSILE) {
        (sample::ARROW, None)
    } else if physics.motion_table.is_some_and(|table| table.0 != 0) {
        (sample::DOOR, Some(sample::DOOR_TABLE))
    } else {
        (sample::SWORD, None)
    };
    (physics.setup, physics.motion_table) = (Some(setup), table);
}
