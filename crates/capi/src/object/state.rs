//! Reading an object.

use std::mem::MaybeUninit;

use acanim_runtime::Body;

use crate::keys::id_of;
use crate::kinds::Status;
use crate::numbers::{Key, Motion, ObjectBits};
use crate::pointers::{Buffer, answer};
use crate::scene::{Scene, read};
use crate::values::{ActiveMotion, Cylinder, Frame, Vec3};

/// How things stand with an object. An id or a key is 0 where there is none.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ObjectState {
    /// The key of what holds it.
    pub parent: Key,
    /// Where that holds it.
    pub location: u32,
    /// The id that a server or its spec gave it.
    pub id: u32,
    /// Its Setup or bare mesh.
    pub setup: u32,
    /// Its motion table.
    pub table: u32,
    /// Its sound table.
    pub sound_table: u32,
    /// The bits that the host has set.
    pub flags: ObjectBits,
    /// Where its last step left it. For what is held, ask `acanim_object_part_in_world`.
    pub root: Frame,
    /// Its last step's move over that step's length.
    pub velocity: Vec3,
    /// Its own spin.
    pub omega: Vec3,
    /// Its scale.
    pub scale: f32,
    /// Its size.
    pub size: Cylinder,
    /// The factor on its running.
    pub run_rate: f32,
    /// Its stance.
    pub stance: Motion,
    /// What loops once its links have played.
    pub cycle: ActiveMotion,
    /// Its sidestep.
    pub sidestep: ActiveMotion,
    /// Its turn.
    pub turn: ActiveMotion,
    /// How many of its motions haven't completed.
    pub pending_motions: u32,
    /// The animation that is playing.
    pub animation: u32,
    /// The keyframe of it that the client would draw.
    pub keyframe: u32,
    /// The id of what it is following, turning to or sticking to.
    pub target: u32,
    /// How many of a server's positions it still has to slide to.
    pub queued_corrections: u32,
    /// Whether it is in the world.
    pub is_in_world: bool,
    /// Whether the last tick stepped it.
    pub is_active: bool,
    /// Whether it is hidden.
    pub is_hidden: bool,
    /// Whether it is on walkable ground.
    pub is_on_ground: bool,
    /// Whether things pass through it.
    pub is_ethereal: bool,
    /// Whether its Setup's lights shine.
    pub lights_on: bool,
    /// Whether it is on an errand.
    pub has_errand: bool,
    /// Whether that errand's last step was blocked. That never ends it, so a host may want to.
    pub is_blocked: bool,
    /// Whether it is sticking to its target.
    pub is_stuck: bool,
    /// For a later release.
    pub reserved: [u64; 8],
}

impl From<&Body> for ObjectState {
    fn from(body: &Body) -> Self {
        let (actor, effects) = (body.actor(), body.effects());
        let (sequencer, intent) = (actor.sequencer(), actor.interpreter().interpreted());
        let cursor = actor.cursor();
        Self {
            parent: 0,
            location: 0,
            id: id_of(body),
            setup: body.model().id().0,
            table: sequencer.table().map_or(0, |table| table.id().0),
            sound_table: body.sound_table().0,
            flags: body.flags().bits(),
            root: body.root().into(),
            velocity: body.velocity().into(),
            omega: effects.omega().into(),
            scale: effects.scale(),
            size: body.size().into(),
            run_rate: actor.run_rate(),
            stance: sequencer.state().stance().0,
            cycle: sequencer.state().cycle().into(),
            sidestep: intent.sidestep().map(Into::into).unwrap_or_default(),
            turn: intent.turn().map(Into::into).unwrap_or_default(),
            pending_motions: sequencer.pending().len() as u32,
            animation: cursor.map_or(0, |cursor| cursor.clip.id().0),
            keyframe: cursor.map_or(0, |cursor| cursor.from as u32),
            target: body.target().map_or(0, |id| id.0),
            queued_corrections: body.queued_corrections() as u32,
            is_in_world: body.is_in_world(),
            is_active: body.is_active(),
            is_hidden: body.is_hidden(),
            is_on_ground: actor.is_on_ground(),
            is_ethereal: effects.is_ethereal(),
            lights_on: effects.lights_on(),
            has_errand: body.journey().is_some(),
            is_blocked: body.journey().is_some_and(|journey| !journey.has_progress()),
            is_stuck: body.stuck_to().is_some(),
            reserved: [0; 8],
        }
    }
}

/// How things stand with an object.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_object_state(
    scene: Option<&Scene>,
    key: Key,
    out: Option<&mut MaybeUninit<ObjectState>>,
) -> Status {
    read(scene, |contents| {
        let object = contents.object(key)?;
        let held = object.attachment().map(|it| (contents.keys.number(it.parent), it.location.0));
        let (parent, location) = held.unwrap_or_default();
        answer(out, || Ok(ObjectState { parent, location, ..object.body().into() }))
    })
}

/// Lists the keys of what an object holds.
///
/// # Safety
/// `items` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_object_children(
    scene: Option<&Scene>,
    key: Key,
    items: *mut Key,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    read(scene, |contents| {
        let children = contents.object(key)?.children();
        // SAFETY: the caller's promise.
        unsafe { Buffer::new(items, capacity) }?
            .fill(children.iter().map(|&child| contents.keys.number(child)), count)
    })
}
