//! `--stand-in`: the sample's objects in place of those that the archive lacks.

use std::collections::HashMap;

use acanim_dat_schema::{
    Assets, DataId, LoadError, MotionCommand, Record, RecordSet, RecordSource, SetupId, sample,
};
use acanim_wire::{
    ObjDesc, Order, PhysicsDesc, ServerId, ServerMessage, ServerMovement, StateWord,
    WireDescription, WireRole,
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
    /// Each stand-in's Setup, whose parts are not the ones that the server means.
    replaced: HashMap<ServerId, SetupId>,
}

impl StandIns {
    pub(super) fn over(archive: &Assets) -> Self {
        let source = WithSample { archive: archive.clone(), sample: sample::records() };
        Self { assets: Assets::new(source), replaced: HashMap::new() }
    }

    pub(super) fn rewrite(&mut self, message: &mut ServerMessage) -> Result<(), LoadError> {
        match message {
            ServerMessage::Describe { id, description }
            | ServerMessage::Replace { id, description } => {
                self.replace_records(*id, description)?;
                if let Some(described) = &mut description.physics.movement {
                    self.rest_as_a_door(*id, &mut described.movement);
                }
                self.drop_swaps(*id, &mut description.look)
            }
            ServerMessage::Look { id, look, .. } => self.drop_swaps(*id, look),
            ServerMessage::Movement { id, update }
            | ServerMessage::PositionAndMovement { id, update, .. } => {
                self.rest_as_a_door(*id, &mut update.movement);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// A portal or a statue rests in Ready. The door that stands in for it has only On and Off.
    fn rest_as_a_door(&self, id: ServerId, movement: &mut ServerMovement) {
        if self.replaced.get(&id) == Some(&sample::DOOR)
            && let Order::State(state) = &mut movement.order
            && state.forward.is_none_or(|motion| motion == MotionCommand::READY)
        {
            state.forward = Some(MotionCommand::OFF);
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
            self.replaced.insert(id, cast(physics, is_alive));
        } else {
            self.replaced.remove(&id);
        }
        if self.lacks(physics.script_table)? {
            physics.script_table = is_alive.then_some(sample::HUMAN_SCRIPTS);
        }
        if self.lacks(physics.sound_table)? {
            physics.sound_table = is_alive.then_some(sample::HUMAN_SOUNDS);
        }
        Ok(())
    }

    fn drop_swaps(&self, id: ServerId, look: &mut ObjDesc) -> Result<(), LoadError> {
        for swap in std::mem::take(&mut look.swaps) {
            if !self.replaced.contains_key(&id) && !self.lacks(Some(swap.mesh))? {
                look.swaps.push(swap);
            }
        }
        Ok(())
    }
}

/// Puts a stand-in into a description, and returns its Setup.
///
/// Only a Setup with a sphere flies. So a missile needs the arrow, while a shop's sign, which a
/// server also describes with a velocity, hangs still as the sword.
fn cast(physics: &mut PhysicsDesc, is_alive: bool) -> SetupId {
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
    setup
}
