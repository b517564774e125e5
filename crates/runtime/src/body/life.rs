//! Making a body, and the calls that change its life: entering, leaving, hiding, a new table.

use std::sync::Arc;

use acanim_csequence::{Node, NotFinite};
use acanim_dat_schema::shared::Shared;
use acanim_dat_schema::{
    Asset, Assets, Clip, DataId, Frame, GfxObjId, LoadError, Model, MotionTableId, RecordKind,
    ScriptId, ScriptTable, ScriptType, SetupId,
};
use acanim_hooks::{Effects, ErrandEnd, Scripts};
use acanim_motiontable::{EventSink, Table};
use acanim_movement::{Actor, ObjectFlags};
use glam::Vec3;

use super::clock::LEAST_GAP;
use super::effects::report_script;
use super::{Body, BodySink, Clock, ObjectSpec, Parts};
use crate::error::WorldError;

/// A Setup's default animation plays at this many keyframes a second.
const DEFAULT_FRAMERATE: f32 = 30.0;

impl Body {
    /// Makes a body at the host's time `now`. It is out of the world, and off the ground.
    ///
    /// # Errors
    /// The Setup is missing, something that it needs is damaged, a number isn't finite, or the
    /// scale is too large. A table, animation or script that is missing is left out, and reported
    /// to `events`.
    pub fn new(
        assets: &Assets,
        spec: ObjectSpec,
        now: f64,
        events: &mut impl BodySink,
    ) -> Result<Self, WorldError> {
        let mut body = Self::build(assets, spec, now)?;
        body.finish_making(&spec, events);
        Ok(body)
    }

    /// The part of making a body that can fail.
    pub(crate) fn build(assets: &Assets, spec: ObjectSpec, now: f64) -> Result<Self, WorldError> {
        NotFinite::unless(now.is_finite(), "time")?;
        let model = load_model(spec.setup, assets)?;
        let mut body = Self::at_rest(assets, make_actor(assets, &model, &spec)?, model, now);
        body.id = spec.id;
        body.effects_mut().set_scale(spec.scale)?;
        body.scripts.set_table(assets.load_optional(body.model.default_script_table())?);
        body.set_placement(spec.placement);
        Ok(body)
    }

    pub(super) fn at_rest(assets: &Assets, actor: Actor, model: Arc<Model>, now: f64) -> Self {
        Self {
            root: Frame::IDENTITY,
            travel: Default::default(),
            flight: Default::default(),
            floor: 0.0,
            step_down: model.step_down(),
            is_solid: !model.lacks_spheres(),
            look: None,
            now,
            clock: Clock { played_to: now, is_running: false },
            least_gap: LEAST_GAP,
            hidden: false,
            held: false,
            actor,
            effects: Effects::new(model.meshes().len()),
            scripts: Scripts::new(),
            parts: Parts::of(&model),
            sample: Default::default(),
            assets: assets.clone(),
            sound_table: model.default_sound_table(),
            model: Shared(model),
            size: None,
            id: None,
            teleports: 0,
            random: fastrand::Rng::with_seed(0),
        }
    }

    /// Reports the assets that [`Self::build`] didn't find, and starts the Setup's script.
    pub(crate) fn finish_making(&mut self, spec: &ObjectSpec, events: &mut impl BodySink) {
        let (table, model) = (spec.table.unwrap_or(self.model.default_motion_table()), &self.model);
        let missing = [
            why_missing::<Table>(&self.assets, table),
            why_missing::<Clip>(&self.assets, model.default_animation()),
            why_missing::<ScriptTable>(&self.assets, model.default_script_table()),
        ];
        missing.into_iter().flatten().for_each(|error| events.refused(error.into()));
        if model.default_script() != ScriptId::NONE {
            report_script(
                self.scripts.play(model.default_script(), &self.assets, self.now),
                events,
            );
        }
    }

    /// Puts it into the world, or moves it there anew. Its links are skipped, so that a corpse or
    /// an open door appears in its final pose.
    ///
    /// Returns a launch velocity as [`Self::set_on_ground`] does.
    ///
    /// # Errors
    /// The root isn't finite, or its rotation is zero.
    pub fn enter_world(
        &mut self,
        root: Frame,
        on_ground: bool,
        events: &mut impl BodySink,
    ) -> Result<Option<Vec3>, WorldError> {
        self.set_root(root)?;
        if self.is_in_world() {
            self.actor.abandon_movement(ErrandEnd::Teleported, events);
        }
        let is_running = !self.flags().contains(ObjectFlags::STATIC);
        self.clock = Clock { played_to: self.now, is_running };
        Ok(self.enter(on_ground, events))
    }

    /// Enters where it is, with its clock as it is.
    pub(crate) fn enter(&mut self, on_ground: bool, events: &mut impl BodySink) -> Option<Vec3> {
        let lands = on_ground && !self.actor.is_on_ground();
        let launch = self.actor.enter_world(on_ground, events);
        self.note_arrival();
        if lands {
            self.resume_errand(events);
        }
        self.withdraw();
        self.take_sample();
        launch
    }

    /// Takes it out of the world. Its errand is cancelled and its pending motions complete without
    /// success. Its scripts and effects are kept.
    ///
    /// Returns a launch velocity as [`Self::set_on_ground`] does.
    pub fn leave_world(&mut self, events: &mut impl BodySink) -> Option<Vec3> {
        self.actor.abandon_movement(ErrandEnd::Cancelled, events);
        let launch = self.actor.leave_world(events);
        self.clock.is_running = false;
        self.flight.set_velocity(Vec3::ZERO);
        self.withdraw();
        self.sample.clip = None;
        launch
    }

    /// Hides or unhides it. That stops or resumes its motion, skips its links, and plays the script
    /// that fades it.
    pub fn set_hidden(&mut self, hidden: bool, events: &mut impl BodySink) {
        if std::mem::replace(&mut self.hidden, hidden) != hidden {
            let fade = if hidden { ScriptType::HIDE } else { ScriptType::UNHIDE };
            report_script(self.scripts.play_type(fade, 1.0, &self.assets, self.now), events);
            self.remove_links(events);
        }
    }

    /// Replaces its motion table, and starts again in that one's default state. Pending motions get
    /// no completion, and an errand is cancelled. With id 0 it has no table, and plays on.
    ///
    /// # Errors
    /// The table is missing or damaged.
    pub fn set_table(
        &mut self,
        id: MotionTableId,
        events: &mut impl BodySink,
    ) -> Result<(), WorldError> {
        let table = (id != MotionTableId::NONE).then(|| self.assets.load::<Table>(id));
        self.actor.set_table(table.transpose()?, events)?;
        // Otherwise a body that isn't being stepped would keep the old table's pose.
        self.take_sample();
        self.cut();
        Ok(())
    }

    /// Replaces its flags. Nothing is played again.
    pub fn set_flags(&mut self, flags: ObjectFlags) {
        self.actor.set_flags(flags);
    }

    /// Skips to its cycle. Every pending motion completes without success.
    pub fn remove_links(&mut self, events: &mut impl EventSink) {
        self.actor.remove_links(events);
    }

    /// Goes back to a clone that was made earlier, in its own memory. From there the same calls and
    /// frames give the same bits again.
    ///
    /// A figure that draws it starts afresh, unless that is rewound too.
    pub fn rewind(&mut self, checkpoint: &Self) {
        let rewinds = self.sample.revision.rewinds.wrapping_add(1);
        self.clone_from(checkpoint);
        self.sample.revision.rewinds = rewinds;
    }
}

/// The model of a Setup or a bare mesh, or the one without parts.
pub(super) fn load_model(id: Option<DataId>, assets: &Assets) -> Result<Arc<Model>, LoadError> {
    let Some(id) = id else { return Ok(Arc::default()) };
    match id.kind() {
        Some(RecordKind::GfxObj) => Ok(Arc::new(Model::of_mesh(GfxObjId(id.0)))),
        _ => assets.load(SetupId(id.0)),
    }
}

/// Why an asset can't be loaded, unless it can or its id is 0.
fn why_missing<A: Asset<Id: Copy>>(assets: &Assets, id: A::Id) -> Option<LoadError> {
    (id.into() != DataId(0)).then(|| assets.load::<A>(id).err())?
}

fn make_actor(assets: &Assets, model: &Model, spec: &ObjectSpec) -> Result<Actor, WorldError> {
    let mut actor = Actor::without_table(spec.reading.unwrap_or_default(), spec.flags);
    actor.set_run_rate(spec.run_rate)?;
    let animation = assets.load_optional(model.default_animation())?;
    if let Some(node) = animation.and_then(|clip| Node::new(clip, 0, -1, DEFAULT_FRAMERATE)) {
        actor.sequence_mut().append(node)?;
    }
    let table = assets.load_optional(spec.table.unwrap_or(model.default_motion_table()))?;
    // The host didn't ask for the motions that complete in the making, so it isn't told of them.
    actor.set_table(table, &mut ())?;
    Ok(actor)
}
