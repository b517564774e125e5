//! A hook with its payload.

use acanim_dat_schema as schema;

use crate::kinds::HookKind;
use crate::values::{Frame, Vec2, Vec3};

/// A side effect of a keyframe or a script. Its kind says which fields count; the rest are 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hook {
    /// What happens.
    pub kind: HookKind,
    /// It fires in play forwards with 1, backwards with -1, and either way with 0.
    pub direction: i32,
    /// The part, or 0xFFFFFFFF for the root.
    pub part: u32,
    /// The wave, mesh, script or emitter's description.
    pub data_id: u32,
    /// The key in the object's sound table.
    pub sound_type: u32,
    /// The number by which hooks name an emitter.
    pub emitter: u32,
    /// Whether it turns something on.
    pub flag: bool,
    /// A ramp's first value.
    pub start: f32,
    /// A ramp's last value.
    pub end: f32,
    /// The seconds that a ramp takes, or that a call to a script may be put off.
    pub time: f32,
    /// The chance that a sound plays.
    pub probability: f32,
    /// A sound's rank among others.
    pub priority: f32,
    /// How loud a sound is.
    pub volume: f32,
    /// The left edge of an attack's cone.
    pub left: Vec2,
    /// The right edge of an attack's cone.
    pub right: Vec2,
    /// How far an attack reaches, before the object's scale.
    pub radius: f32,
    /// How high an attack is, before the object's scale.
    pub height: f32,
    /// Where an emitter is on its part.
    pub offset: Frame,
    /// The spin, about the world's axes.
    pub omega: Vec3,
    /// How far UVs scroll in a second.
    pub texture_velocity: Vec2,
}

/// A hook, and when it fires.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimedHook {
    /// Seconds from the start. In ACE's attack frames it is a share of the length, from 0 to 1.
    pub time: f64,
    /// The hook.
    pub hook: Hook,
}

impl From<&schema::Hook> for Hook {
    fn from(hook: &schema::Hook) -> Self {
        Self { direction: hook.direction.0, ..hook.kind.into() }
    }
}

impl From<schema::HookKind> for Hook {
    fn from(hook: schema::HookKind) -> Self {
        Self { kind: HookKind::from_repr(hook.number()).unwrap_or_default(), ..payload(hook) }
    }
}

fn payload(kind: schema::HookKind) -> Hook {
    use schema::HookKind::*;
    let none = Hook::default();
    match kind {
        Sound { sound_id } => Hook { data_id: sound_id.0, ..none },
        SoundTable { sound_type } => Hook { sound_type, ..none },
        SoundTweaked { sound_id, probability, priority, volume } => {
            Hook { data_id: sound_id.0, probability, priority, volume, ..none }
        }
        Attack { part_index: part, left, right, radius, height } => {
            Hook { part, left: left.into(), right: right.into(), radius, height, ..none }
        }
        ReplaceObject { part_index, part_id } => {
            Hook { part: part_index.into(), data_id: part_id.0, ..none }
        }
        Ethereal { ethereal: on } | SetLight { lights_on: on } => Hook { flag: on != 0, ..none },
        NoDraw { no_draw } => Hook { flag: no_draw != 0, ..none },
        TransparentPart { part_index: part, start, end, time }
        | LuminousPart { part_index: part, start, end, time }
        | DiffusePart { part_index: part, start, end, time } => {
            Hook { part, start, end, time, ..none }
        }
        Transparent { start, end, time }
        | Luminous { start, end, time }
        | Diffuse { start, end, time } => Hook { start, end, time, ..none },
        Scale { end, time } => Hook { end, time, ..none },
        CreateParticle { emitter_info_id: id, part_index: part, offset, emitter_id }
        | CreateBlockingParticle { emitter_info_id: id, part_index: part, offset, emitter_id } => {
            Hook { data_id: id.0, part, offset: offset.into(), emitter: emitter_id, ..none }
        }
        DestroyParticle { emitter_id } | StopParticle { emitter_id } => {
            Hook { emitter: emitter_id, ..none }
        }
        DefaultScriptPart { part_index: part } => Hook { part, ..none },
        CallPes { script_id, pause } => Hook { data_id: script_id.0, time: pause, ..none },
        SetOmega { axis } => Hook { omega: axis.into(), ..none },
        TextureVelocity { u_speed: x, v_speed: y } => {
            Hook { texture_velocity: Vec2 { x, y }, ..none }
        }
        TextureVelocityPart { part_index: part, u_speed: x, v_speed: y } => {
            Hook { part, texture_velocity: Vec2 { x, y }, ..none }
        }
        NoOp | AnimationDone | DefaultScript => none,
    }
}
