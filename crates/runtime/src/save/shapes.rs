//! The assets that a saved state uses, each with a number that sums up its shape.
//!
//! The state refers to their parts, keyframes and entries by index. Anything else in them may be
//! edited between saving and loading.

use acanim_dat_schema::{
    AnimationId, Assets, Clip, DataId, LoadError, Model, MotionTableId, RecordKind, Script,
    ScriptId, ScriptTable, ScriptTableId, SetupId,
};
use acanim_motiontable::Table;

use super::{SaveError, Saver};
use crate::body::Body;
use crate::world::World;

impl Saver {
    fn note(&mut self, id: impl Into<DataId>, shape: impl FnOnce() -> u32) {
        let id: DataId = id.into();
        // A bare mesh isn't loaded, and neither is a placement or the model without parts.
        if id.kind().is_some_and(|kind| kind != RecordKind::GfxObj) {
            self.shapes.entry(id.0).or_insert_with(shape);
        }
    }

    #[doc(hidden)]
    pub fn note_model(&mut self, model: &Model) {
        self.note(model.id(), || of_model(model));
    }

    #[doc(hidden)]
    pub fn note_clip(&mut self, clip: &Clip) {
        self.note(clip.id(), || of_clip(clip));
    }

    pub(super) fn note_world(&mut self, world: &World) {
        world.objects().for_each(|(_, object)| self.note_body(object));
    }

    pub(super) fn note_body(&mut self, body: &Body) {
        self.note_model(body.model());
        let sequencer = body.actor().sequencer();
        let playing = sequencer.sequence().nodes().iter().map(|node| node.clip());
        for clip in playing.chain(body.sample().map(|cursor| cursor.clip)) {
            self.note_clip(clip);
        }
        sequencer.table().into_iter().for_each(|table| self.note(table.id(), || of_table(table)));
        body.scripts().queued().for_each(|script| self.note(script.id(), || of_script(script)));
        body.scripts().table().into_iter().for_each(|table| self.note(table.id(), || 0));
    }
}

/// Fails if an asset is missing, or no longer has its shape.
pub(super) fn check(saved: &[(u32, u32)], assets: &Assets) -> Result<(), SaveError> {
    // A file could otherwise have one large table summed up over and over.
    if !saved.is_sorted_by(|a, b| a.0 < b.0) {
        return Err(SaveError::Malformed("assets"));
    }
    saved.iter().try_for_each(|&(id, shape)| match shape_of(id, assets) {
        Ok(found) if found == shape => Ok(()),
        Ok(_) => Err(SaveError::ChangedAsset(DataId(id))),
        Err(error) => Err(SaveError::Asset(error)),
    })
}

fn shape_of(id: u32, assets: &Assets) -> Result<u32, LoadError> {
    match DataId(id).kind() {
        Some(RecordKind::Animation) => assets.load(AnimationId(id)).map(|it| of_clip(&it)),
        Some(RecordKind::MotionTable) => assets.load(MotionTableId(id)).map(|it| of_table(&it)),
        Some(RecordKind::PhysicsScript) => assets.load(ScriptId(id)).map(|it| of_script(&it)),
        Some(RecordKind::PhysicsScriptTable) => {
            assets.load::<ScriptTable>(ScriptTableId(id)).map(|_| 0)
        }
        _ => assets.load(SetupId(id)).map(|it| of_model(&it)),
    }
}

fn digest(numbers: impl IntoIterator<Item = usize>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    numbers.into_iter().for_each(|number| hasher.update(&(number as u32).to_le_bytes()));
    hasher.finalize()
}

fn of_model(model: &Model) -> u32 {
    digest([model.meshes().len()])
}

fn of_clip(clip: &Clip) -> u32 {
    digest([clip.frame_count(), clip.part_count()])
}

fn of_script(script: &Script) -> u32 {
    digest([script.entries().len()])
}

/// Pending motions count the animations of the links that they wait for.
fn of_table(table: &Table) -> u32 {
    digest(table.motions().iter().map(|(_, motion)| motion.nodes().len()))
}
