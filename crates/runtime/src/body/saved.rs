//! A body as a saved file has it. The order of the fields is the file format.

use std::sync::Arc;

use acanim_dat_schema::shared::Shared;
use acanim_dat_schema::{
    AnimationId, Assets, DataId, Frame, GfxObjId, Model, RecordKind, SetupId, portable,
};
use acanim_hooks::saved::{SavedEffects, SavedScripts};
use acanim_motiontable::saved::{RestoreError, require, require_within};
use serde::{Deserialize, Serialize};

use super::{Body, Clock, Part, Parts, Revision, Sample, Trail, Travel};
use crate::interpreter::Actor;
use crate::interpreter::saved::SavedActor;
use crate::limits;
use crate::movement::Size;
use crate::movement::saved::SavedMover;
use crate::wire::TargetId;

/// A counter that is this high didn't get there by counting, and might overflow.
pub(crate) const MAX_COUNTER: u64 = 1 << 62;

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedBody {
    model: u32,
    id: Option<u32>,
    root: [f32; 7],
    now: f64,
    played_to: f64,
    is_active: bool,
    hidden: bool,
    travel: SavedTravel,
    actor: SavedActor,
    mover: SavedMover,
    effects: SavedEffects,
    scripts: SavedScripts,
    /// Each part's mesh, and whether it is available.
    parts: Vec<(u32, bool)>,
    parts_added_in: Vec<u32>,
    sample: SavedSample,
    sound_table: u32,
    size: Option<[f32; 2]>,
    teleports: u32,
    random: u64,
}

/// Any numbers will do here, as each use of them is checked.
#[derive(Serialize, Deserialize)]
struct SavedTravel {
    last_move: [f32; 3],
    last_quantum: f32,
    allowed_squared: f32,
    air_velocity: [f32; 3],
}

#[derive(Serialize, Deserialize)]
struct SavedSample {
    /// The animation, or 0 for the body's placement.
    clip: Option<u32>,
    from: u32,
    to: u32,
    weight: f32,
    revision: SavedRevision,
    trail: SavedTrail,
}

/// A [`Revision`]: its sample, residence, parts and rewinds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SavedRevision(u64, u32, u32, u32);

impl From<Revision> for SavedRevision {
    fn from(it: Revision) -> Self {
        Self(it.sample, it.residence, it.parts, it.rewinds)
    }
}

impl From<SavedRevision> for Revision {
    fn from(SavedRevision(sample, residence, parts, rewinds): SavedRevision) -> Self {
        Self { sample, residence, parts, rewinds }
    }
}

/// A [`Trail`]: its steps, their time, its cuts and its shift.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SavedTrail(u32, f64, u32, [f32; 3]);

impl From<Trail> for SavedTrail {
    fn from(it: Trail) -> Self {
        Self(it.steps, it.stepped_at, it.cuts, it.shifted.into())
    }
}

impl SavedTrail {
    /// The trail, if its time and its shift are in range.
    pub fn restore(self) -> Result<Trail, RestoreError> {
        let Self(steps, stepped_at, cuts, shifted) = self;
        require(stepped_at.is_finite(), "time")?;
        let bound = acanim_dat_schema::MAX_COORDINATE;
        require(shifted.iter().all(|axis| axis.abs() <= bound), "shift")?;
        Ok(Trail { steps, stepped_at, cuts, shifted: shifted.into() })
    }
}

/// The model that has this [id](Model::id).
pub fn restore_model(id: u32, assets: &Assets) -> Result<Arc<Model>, RestoreError> {
    Ok(match DataId(id).kind() {
        _ if id == 0 => Arc::default(),
        Some(RecordKind::GfxObj) => Arc::new(Model::of_mesh(GfxObjId(id))),
        _ => assets.load(SetupId(id))?,
    })
}

/// A transform to the bit, if its origin is finite and its rotation is of unit length.
pub fn restore_frame(saved: [f32; 7], what: &'static str) -> Result<Frame, RestoreError> {
    let frame = Frame::from(saved);
    let is_unit = (portable::length(frame.rotation) - 1.0).abs() < 5e-4;
    require(frame.origin.is_finite() && is_unit, what).map(|()| frame)
}

impl From<&Body> for SavedBody {
    fn from(body: &Body) -> Self {
        let Travel { last_move, last_quantum, allowed_squared, air_velocity, .. } = body.travel;
        let (last_move, air_velocity) = (last_move.into(), air_velocity.into());
        let Sample { from, to, weight, revision, trail, .. } = body.sample;
        let clip = body.sample.clip.as_ref().map(|clip| clip.id().0);
        Self {
            model: body.model.id().0,
            id: body.id.map(|id| id.0),
            root: body.root.into(),
            now: body.now,
            played_to: body.clock.played_to,
            is_active: body.clock.is_running,
            hidden: body.hidden,
            travel: SavedTravel { last_move, last_quantum, allowed_squared, air_velocity },
            actor: body.actor().into(),
            mover: (&*body.mover).into(),
            effects: body.effects().into(),
            scripts: body.scripts().into(),
            parts: body.parts().iter().map(|part| (part.mesh.0, part.available)).collect(),
            parts_added_in: body.parts.added_in.clone(),
            sample: SavedSample {
                clip,
                from,
                to,
                weight,
                revision: revision.into(),
                trail: trail.into(),
            },
            sound_table: body.sound_table.0,
            size: body.size.map(Size::to_array),
            teleports: body.teleports,
            random: body.random.get_seed(),
        }
    }
}

impl SavedBody {
    pub(crate) fn restore(self, assets: &Assets) -> Result<Body, RestoreError> {
        let model = restore_model(self.model, assets)?;
        let (actor, effects) = (self.actor.restore(assets, &model)?, self.effects.restore()?);
        let (count, size) = (self.parts.len(), self.size.map(Size::from_array));
        require(
            effects.parts().len() == count && self.parts_added_in.len() <= count,
            "list of parts",
        )?;
        let extra_parts = count.saturating_sub(model.meshes().len());
        require_within(extra_parts as u64, limits::SAVED_EXTRA_PARTS)?;
        require(self.now.is_finite() && self.played_to.is_finite(), "time")?;
        require(size.is_none_or(|size| size.is_finite()), "size")?;
        let part = |(mesh, available)| Part { mesh: GfxObjId(mesh), available };
        let list = self.parts.into_iter().map(part).collect();
        let mover = Box::new(self.mover.restore()?);
        Ok(Body {
            root: restore_frame(self.root, "root")?,
            travel: self.travel.into(),
            now: self.now,
            clock: Clock { played_to: self.played_to, is_running: self.is_active },
            hidden: self.hidden,
            held: false,
            sample: self.sample.restore(assets, &actor)?,
            actor,
            is_guided: !mover.is_idle(),
            mover,
            effects,
            scripts: self.scripts.restore(assets)?,
            parts: Parts { list, added_in: self.parts_added_in, swaps: 0 },
            model: Shared(model),
            assets: assets.clone(),
            sound_table: DataId(self.sound_table),
            size,
            id: self.id.map(TargetId),
            teleports: self.teleports,
            random: fastrand::Rng::with_seed(self.random),
        })
    }
}

impl From<SavedTravel> for Travel {
    fn from(
        SavedTravel { last_move, last_quantum, allowed_squared, air_velocity }: SavedTravel,
    ) -> Self {
        let (last_move, air_velocity) = (last_move.into(), air_velocity.into());
        Self { last_move, last_quantum, played_squared: 0.0, allowed_squared, air_velocity }
    }
}

impl SavedSample {
    fn restore(self, assets: &Assets, actor: &Actor) -> Result<Sample, RestoreError> {
        let Self { from, to, weight, revision, .. } = self;
        require((0.0..=1.0).contains(&weight) && revision.0 < MAX_COUNTER, "sample")?;
        let clip = match self.clip.map(AnimationId) {
            Some(AnimationId::NONE) => actor.sequencer().sequence().placement().cloned(),
            id => id.map(|id| assets.load(id)).transpose()?,
        };
        Ok(Sample {
            clip: clip.map(Shared),
            from,
            to,
            weight,
            revision: revision.into(),
            trail: self.trail.restore()?,
            least_gap: None,
        })
    }
}
