//! What the host may set on an object between frames. Each call fails as its body's does.

use acanim_dat_schema::{
    DataId, GfxObjId, MotionTableId, PlacementId, ScriptId, ScriptTableId, ScriptType,
};
use acanim_hooks::EffectsMut;
use acanim_movement::{ObjectFlags, Size};

use super::{ObjectKey, World};
use crate::body::Part;
use crate::error::WorldError;

impl World {
    /// Does [`Body::set_table`](crate::Body::set_table) for an object.
    pub fn set_table(&mut self, key: ObjectKey, id: MotionTableId) -> Result<(), WorldError> {
        self.edit(key, |body, events| body.set_table(id, events))?
    }

    /// Does [`Body::set_flags`](crate::Body::set_flags) for an object.
    pub fn set_flags(&mut self, key: ObjectKey, flags: ObjectFlags) -> Result<(), WorldError> {
        self.edit(key, |body, _| body.set_flags(flags))?;
        self.follow_player_flag(key)
    }

    /// Does [`Body::set_run_rate`](crate::Body::set_run_rate) for an object.
    pub fn set_run_rate(&mut self, key: ObjectKey, rate: Option<f32>) -> Result<(), WorldError> {
        self.edit(key, |body, _| body.set_run_rate(rate))?
    }

    /// Does [`Body::set_size`](crate::Body::set_size) for an object.
    pub fn set_size(&mut self, key: ObjectKey, size: Option<Size>) -> Result<(), WorldError> {
        self.edit(key, |body, _| body.set_size(size))?
    }

    /// Does [`Body::remove_links`](crate::Body::remove_links) for an object.
    pub fn remove_links(&mut self, key: ObjectKey) -> Result<(), WorldError> {
        self.edit(key, |body, events| body.remove_links(events))
    }

    /// Does [`Body::set_placement`](crate::Body::set_placement) for an object.
    pub fn set_placement(
        &mut self,
        key: ObjectKey,
        placement: PlacementId,
    ) -> Result<(), WorldError> {
        self.edit(key, |body, _| body.set_placement(placement))
    }

    /// Does [`Body::set_parts`](crate::Body::set_parts) for an object.
    pub fn set_parts(&mut self, key: ObjectKey, parts: &[Part]) -> Result<(), WorldError> {
        self.edit_parts(key, |body| body.set_parts(parts))
    }

    /// Does [`Body::set_part_mesh`](crate::Body::set_part_mesh) for an object.
    pub fn set_part_mesh(
        &mut self,
        key: ObjectKey,
        index: usize,
        mesh: GfxObjId,
    ) -> Result<(), WorldError> {
        self.edit_parts(key, |body| body.set_part_mesh(index, mesh))
    }

    /// Does [`Body::dress`](crate::Body::dress) for an object. A swap that fails is among the next
    /// frame's problems.
    pub fn dress(&mut self, key: ObjectKey, look: acanim_wire::ObjDesc) -> Result<(), WorldError> {
        self.edit(key, |body, events| body.dress(look, events))
    }

    /// Does [`Body::set_part_available`](crate::Body::set_part_available) for an object.
    pub fn set_part_available(
        &mut self,
        key: ObjectKey,
        index: usize,
        available: bool,
    ) -> Result<(), WorldError> {
        self.edit_parts(key, |body| body.set_part_available(index, available))
    }

    /// Does [`Body::effects_mut`](crate::Body::effects_mut) for an object.
    pub fn effects_mut(&mut self, key: ObjectKey) -> Result<EffectsMut<'_>, WorldError> {
        Ok(self.open(key)?.0.effects_mut())
    }

    /// Does [`Body::play_script`](crate::Body::play_script) for an object.
    pub fn play_script(&mut self, key: ObjectKey, id: ScriptId) -> Result<(), WorldError> {
        self.edit(key, |body, _| body.play_script(id))?
    }

    /// Does [`Body::play_script_type`](crate::Body::play_script_type) for an object.
    pub fn play_script_type(
        &mut self,
        key: ObjectKey,
        script_type: ScriptType,
        intensity: f32,
    ) -> Result<ScriptId, WorldError> {
        self.edit(key, |body, _| body.play_script_type(script_type, intensity))?
    }

    /// Does [`Body::play_default_script`](crate::Body::play_default_script) for an object.
    pub fn play_default_script(&mut self, key: ObjectKey) -> Result<ScriptId, WorldError> {
        self.edit(key, |body, _| body.play_default_script())?
    }

    /// Does [`Body::set_default_script`](crate::Body::set_default_script) for an object.
    pub fn set_default_script(
        &mut self,
        key: ObjectKey,
        script_type: ScriptType,
        intensity: f32,
    ) -> Result<(), WorldError> {
        self.edit(key, |body, _| body.set_default_script(script_type, intensity))?
    }

    /// Does [`Body::set_script_table`](crate::Body::set_script_table) for an object.
    pub fn set_script_table(
        &mut self,
        key: ObjectKey,
        id: ScriptTableId,
    ) -> Result<(), WorldError> {
        self.edit(key, |body, _| body.set_script_table(id))?
    }

    /// Does [`Body::set_sound_table`](crate::Body::set_sound_table) for an object.
    pub fn set_sound_table(
        &mut self,
        key: ObjectKey,
        sound_table: DataId,
    ) -> Result<(), WorldError> {
        self.edit(key, |body, _| body.set_sound_table(sound_table))
    }
}
