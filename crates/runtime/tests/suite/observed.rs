//! All that a host can read of an object, as values that can be compared.

use acanim_csequence::Node;
use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::{DataId, Frame, PlacementId};
use acanim_hooks::PartEffects;
use acanim_motiontable::{MotionState, Pending};
use acanim_runtime::stage::{Lead, Revision, Trail};
use acanim_runtime::{
    Actor, Attachment, Body, Interpreter, Object, ObjectFlags, ObjectKey, Part, World,
};

#[derive(Debug, PartialEq)]
pub(crate) struct ActorState {
    settings: (ObjectFlags, bool, f32),
    interpreter: Interpreter,
    motions: (MotionState, Vec<Pending>),
    playback: (Vec<Node>, f64, PlacementId),
    physics: (Vec3, Vec3),
}

impl ActorState {
    pub(crate) fn of(actor: &Actor) -> Self {
        let (sequencer, sequence) = (actor.sequencer(), actor.sequencer().sequence());
        Self {
            settings: (actor.flags(), actor.is_on_ground(), actor.run_rate()),
            interpreter: actor.interpreter().clone(),
            motions: (sequencer.state().clone(), sequencer.pending().to_vec()),
            playback: (sequence.nodes().to_vec(), sequence.frame(), sequence.placement_id()),
            physics: (sequence.velocity(), sequence.omega()),
        }
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct BodyState {
    actor: ActorState,
    place: (Frame, Vec3, Lead),
    switches: [bool; 9],
    values: (f32, Vec3, f32, DataId),
    parts: (Vec<Part>, Vec<PartEffects>),
    sample: Option<(usize, usize, f32)>,
    counters: (Revision, Trail, u64),
}

impl BodyState {
    pub(crate) fn of(body: &Body) -> Self {
        let effects = body.effects();
        Self {
            actor: ActorState::of(body.actor()),
            place: (body.root(), body.velocity(), body.lead()),
            switches: [
                body.is_in_world(),
                body.is_active(),
                body.is_hidden(),
                body.scripts().is_empty(),
                effects.is_ethereal(),
                effects.is_cloaked(),
                effects.no_draw(),
                effects.lights_on(),
                effects.has_ramps(),
            ],
            values: (
                effects.scale(),
                effects.omega(),
                effects.base_translucency(),
                body.sound_table(),
            ),
            parts: (body.parts().to_vec(), effects.parts().to_vec()),
            sample: body.sample().map(|cursor| (cursor.from, cursor.to, cursor.weight)),
            counters: (body.revision(), body.trail(), body.look_revision()),
        }
    }
}

type Family = (Option<Attachment>, Vec<ObjectKey>, Option<ObjectKey>);

#[derive(Debug, PartialEq)]
pub(crate) struct WorldState {
    objects: Vec<(ObjectKey, BodyState, Family)>,
    viewer: Option<Vec3>,
    progress: (f64, u64),
}

impl WorldState {
    pub(crate) fn of(world: &World) -> Self {
        let family =
            |it: &Object| (it.attachment().copied(), it.children().to_vec(), it.topmost_parent());
        let objects = world.objects().map(|(key, it)| (key, BodyState::of(it.body()), family(it)));
        let progress = (world.now(), world.frame_count());
        Self { objects: objects.collect(), viewer: world.viewer(), progress }
    }
}
