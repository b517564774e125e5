//! A body as a saved file has it. The order of the fields is the file format.

use std::sync::Arc;

use acanim_dat_schema::shared::Shared;
use acanim_dat_schema::{AnimationId, Assets, DataId, Frame, Model, portable};
use acanim_hooks::{Effects, SavedScripts};
use acanim_motiontable::saved::{OnlyIn1, RestoreError, Since2, VERSION, require};
use acanim_movement::saved::SavedActor;
use acanim_movement::{Actor, Flight, Size};
use acanim_wire::{ObjDesc, ServerId};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::life::load_model;
use super::sample::Trail;
use super::{Body, Clock, Part, Parts, Sample, Travel};
use crate::limits;

/// A counter that is this high didn't get there by counting, and might overflow.
pub(crate) const MAX_COUNTER: u64 = 1 << 62;

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedBody<const V: u32> {
    model: u32,
    id: Option<ServerId>,
    root: Frame,
    now: f64,
    clock: Clock,
    hidden: bool,
    /// Any numbers will do here, as each use of them is checked.
    travel: Travel,
    air_velocity: OnlyIn1<Vec3, V>,
    actor: SavedActor<V>,
    effects: Effects,
    scripts: SavedScripts,
    parts: Vec<Part>,
    parts_added_in: Vec<u32>,
    /// The sample's animation, or 0 for the body's placement.
    sampled: Option<AnimationId>,
    sample: Sample,
    sound_table: DataId,
    size: Option<Size>,
    teleports: u32,
    random: u64,
    flight: Since2<Flight, V>,
    floor: Since2<Option<f32>, V>,
    look: Since2<Option<ObjDesc>, V>,
    own_no_draw: Since2<Option<bool>, V>,
}

/// A saved trail, if its time and its shift are in range.
pub fn restore_trail(trail: Trail) -> Result<Trail, RestoreError> {
    require(trail.stepped_at.is_finite(), "time")?;
    let is_near = trail.shifted.abs().cmple(Vec3::splat(acanim_dat_schema::MAX_COORDINATE)).all();
    require(is_near, "shift").map(|()| trail)
}

/// The model that has this [id](Model::id).
pub fn restore_model(id: u32, assets: &Assets) -> Result<Arc<Model>, RestoreError> {
    Ok(load_model((id != 0).then_some(DataId(id)), assets)?)
}

/// A saved transform, if its origin is finite and its rotation is of unit length.
pub fn restore_frame(frame: Frame, what: &'static str) -> Result<Frame, RestoreError> {
    let is_unit = (portable::length(frame.rotation) - 1.0).abs() < 5e-4;
    require(frame.origin.is_finite() && is_unit, what).map(|()| frame)
}

impl From<&Body> for SavedBody<VERSION> {
    fn from(body: &Body) -> Self {
        Self {
            model: body.model.id().0,
            id: body.id,
            root: body.root,
            now: body.now,
            clock: body.clock,
            hidden: body.hidden,
            travel: body.travel,
            air_velocity: OnlyIn1(None),
            actor: body.actor().into(),
            effects: body.effects.clone(),
            scripts: body.scripts().into(),
            parts: body.parts().to_vec(),
            parts_added_in: body.parts.added_in.clone(),
            sampled: body.sample().map(|cursor| cursor.clip.id()),
            sample: body.sample.clone(),
            sound_table: body.sound_table,
            size: body.size,
            teleports: body.teleports,
            random: body.random.get_seed(),
            flight: Since2(body.flight),
            floor: Since2(Some(body.floor)),
            look: Since2(body.look().cloned()),
            own_no_draw: Since2(body.effects.own_no_draw),
        }
    }
}

impl<const V: u32> SavedBody<V> {
    pub(crate) fn restore(self, assets: &Assets) -> Result<Body, RestoreError> {
        let model = restore_model(self.model, assets)?;
        let (actor, mut effects) = (self.actor.restore(assets, &model)?, self.effects);
        effects.check_loaded()?;
        effects.own_no_draw = self.own_no_draw.0;
        let (count, size) = (self.parts.len(), self.size);
        require(
            effects.parts().len() == count && self.parts_added_in.len() <= count,
            "list of parts",
        )?;
        let extra_parts = count.saturating_sub(model.meshes().len());
        limits::SAVED_EXTRA_PARTS.check(extra_parts).map_err(RestoreError::Limit)?;
        require(self.now.is_finite() && self.clock.played_to.is_finite(), "time")?;
        require(size.is_none_or(|size| size.is_finite()), "size")?;
        let list = self.parts.into_iter().collect();
        let (mut flight, floor) = (self.flight.0, self.floor.0.unwrap_or(self.root.origin.z));
        self.air_velocity.0.into_iter().for_each(|velocity| flight.set_velocity(velocity));
        require(flight.is_sound(), "flight")?;
        Ok(Body {
            flight,
            floor,
            look: self.look.0.map(|look| Shared(Arc::new(look))),
            root: restore_frame(self.root, "root")?,
            travel: self.travel,
            clock: self.clock,
            hidden: self.hidden,
            sample: self.sample.restore(self.sampled, assets, &actor)?,
            effects,
            scripts: self.scripts.restore(assets)?,
            parts: Parts::new(list, self.parts_added_in),
            sound_table: self.sound_table,
            size,
            id: self.id,
            teleports: self.teleports,
            random: fastrand::Rng::with_seed(self.random),
            ..Body::at_rest(assets, actor, model, self.now)
        })
    }
}

impl Sample {
    fn restore(
        self,
        id: Option<AnimationId>,
        assets: &Assets,
        actor: &Actor,
    ) -> Result<Self, RestoreError> {
        require(
            (0.0..=1.0).contains(&self.weight) && self.revision.sample < MAX_COUNTER,
            "sample",
        )?;
        let clip = match id {
            Some(AnimationId::NONE) => actor.sequencer().sequence().placement().cloned(),
            id => id.map(|id| assets.load(id)).transpose()?,
        };
        Ok(Self { clip: clip.map(Shared), trail: restore_trail(self.trail)?, ..self })
    }
}
