//! The emitters, their meshes, and the hooks that start them.

use glam::Vec3;

use super::materials::Material as M;
use super::mesh::Mesh;
use super::sounds::CHIME;
use super::things::add_billboard;
use crate::portable::{about, rotate};
use crate::records::{ParticleEmitterInfo as Emitter, Ramp, VectorRange};
use crate::sample::RIGHT_HAND;
use crate::{DataId, Frame, GfxObjId, HookKind, RecordSet};

/// What a slash leaves in the air.
pub(in crate::sample) const TRAIL: DataId = DataId(0x3200_0001);
const FLAMES: DataId = DataId(0x3200_F001);
const SPARKS: DataId = DataId(0x3200_F002);
const SMOKE: DataId = DataId(0x3200_F003);
const SPRAY: DataId = DataId(0x3200_F004);
const CIRCLE: DataId = DataId(0x3200_F005);
const MOTES: DataId = DataId(0x3200_F006);
const GATHERING: DataId = DataId(0x3200_F007);
const BURST: DataId = DataId(0x3200_F008);

/// The numbers of the particle types that are used here.
const STRAIGHT: u32 = 12;
const PARABOLA: u32 = 10;
const SPINNING: u32 = 11;
const SWARM: u32 = 5;
const EXPLODE: u32 = 6;
const IMPLODE: u32 = 7;

/// The mesh of the particles that show a material.
fn mesh_of(material: M) -> GfxObjId {
    GfxObjId(0x0100_FF00 + material as u32)
}

pub(super) fn add_to(records: &mut RecordSet) {
    for (material, reach) in [
        (M::Flame, [0.1, 0.17]),
        (M::Glow, [0.05; 2]),
        (M::Smoke, [0.1; 2]),
        (M::Droplet, [0.025; 2]),
        (M::Star, [0.12; 2]),
    ] {
        add_billboard(records, mesh_of(material), material, reach);
    }
    let ring = |outer: f32, inner: f32, repeats| {
        Mesh::lathed(M::Runes, 24, &[[0.0, inner], [0.0, outer]]).tiled(repeats, 1.0).two_sided()
    };
    records.insert(ring(1.0, 0.72, 3.0).into_record(mesh_of(M::Runes)));
    records.insert(swept_air().into_record(mesh_of(M::Streak)));
    records.extend(fire().into_iter().chain(spell()).chain([trail(), spray()]));
}

/// The fan that a blade has just swept. Its origin is where the slash's hook puts the emitter, half
/// way along the blade.
fn swept_air() -> Mesh {
    // The shoulder, the elbow and the wrist together turn the blade about this point.
    const PIVOT: Vec3 = Vec3::new(0.0, -0.47, 0.39);
    let fan = Mesh::sheet(M::Streak, [8, 1], |u, row| {
        let on_the_blade = Vec3::Y * [0.44, -0.25][row];
        (PIVOT + rotate(about(Vec3::X, 1.2 * u - 0.2), on_the_blade - PIVOT), row as f32)
    });
    fan.two_sided()
}

fn range(vector: [f32; 3], min: f32, max: f32) -> VectorRange {
    VectorRange { vector: vector.into(), min, max }
}

fn ramp(start: f32, end: f32, spread: f32) -> Ramp {
    Ramp { start, end, spread }
}

/// An endless emitter that bears in every step, with slots for all, of particles that fade out.
fn emitter(id: DataId, particle_type: u32, material: M, life: f64) -> Emitter {
    Emitter {
        id,
        particle_type,
        births: Emitter::BY_TIME,
        mesh: mesh_of(material),
        slots: (life * 40.0) as i32 + 1,
        life,
        life_spread: life / 4.0,
        scale: ramp(1.0, 1.0, 0.0),
        translucency: ramp(0.0, 1.0, 0.0),
        ..Emitter::default()
    }
}

/// Only a particle that spins takes its anchor's rotation, so these spin, at a rate of 0.
fn trail() -> Emitter {
    let plain = emitter(TRAIL, SPINNING, M::Streak, 0.24);
    Emitter { births: Emitter::BY_DISTANCE, interval: 0.12, life_spread: 0.0, ..plain }
}

fn fire() -> [Emitter; 3] {
    const UP: [f32; 3] = [0.0, 0.0, 1.0];
    let flames = Emitter {
        initial: 3,
        offset: range(UP, 0.0, 0.055),
        a: range(UP, 0.25, 0.6),
        scale: ramp(1.0, 0.35, 0.2),
        ..emitter(FLAMES, STRAIGHT, M::Flame, 0.5)
    };
    let sparks = Emitter {
        interval: 0.16,
        a: range(UP, 0.5, 0.9),
        b: range([5.0, 4.0, 0.0], -1.0, 1.0),
        c: range([0.08, 0.08, 0.0], -1.0, 1.0),
        scale: ramp(1.0, 0.5, 0.2),
        ..emitter(SPARKS, SWARM, M::Glow, 1.3)
    };
    let smoke = Emitter {
        interval: 0.2,
        offset: range(UP, 0.0, 0.05),
        a: range(UP, 0.35, 0.5),
        b: range([0.2, 0.05, 0.0], 0.3, 1.0),
        scale: ramp(0.7, 2.6, 0.2),
        translucency: ramp(0.72, 1.0, 0.0),
        ..emitter(SMOKE, PARABOLA, M::Smoke, 2.0)
    };
    [flames, sparks, smoke]
}

/// An explosion's `a` is its speed outwards and then upwards, and its `c` keeps these drops level.
fn spray() -> Emitter {
    Emitter {
        a: range([0.55, 0.0, 3.0], 0.85, 1.1),
        b: range([0.0, 0.0, -4.9], 1.0, 1.0),
        c: range([1.0, 1.0, 0.0], 1.0, 1.0),
        life_spread: 0.04,
        scale: ramp(1.3, 1.0, 0.3),
        translucency: ramp(0.0, 0.4, 0.0),
        ..emitter(SPRAY, EXPLODE, M::Droplet, 0.66)
    }
}

fn spell() -> [Emitter; 4] {
    const UP: [f32; 3] = [0.0, 0.0, 1.0];
    let once =
        |count, plain: Emitter| Emitter { slots: count, initial: count, total: count, ..plain };
    let circle = Emitter {
        c: range(UP, 0.9, 0.9),
        life_spread: 0.0,
        scale: ramp(0.85, 1.3, 0.0),
        ..once(1, emitter(CIRCLE, SPINNING, M::Runes, 2.6))
    };
    let motes = Emitter {
        duration: 1.6,
        a: range(UP, 1.0, 1.5),
        b: range([5.0, 5.0, 0.0], 0.7, 1.2),
        c: range([0.7, 0.7, 0.0], 0.8, 1.1),
        scale: ramp(1.2, 0.4, 0.3),
        ..emitter(MOTES, SWARM, M::Star, 1.4)
    };
    let gathering = Emitter {
        duration: 0.6,
        follows: 1,
        offset: range([0.0; 3], 0.2, 0.3),
        a: range([7.0, 0.0, 0.0], 1.0, 1.0),
        c: range([1.0; 3], 1.0, 1.0),
        life_spread: 0.0,
        scale: ramp(0.3, 1.5, 0.1),
        translucency: ramp(0.5, 0.0, 0.0),
        ..emitter(GATHERING, IMPLODE, M::Star, 0.45)
    };
    let burst = Emitter {
        a: range([2.0, 0.0, 0.9], 0.5, 1.1),
        b: range([0.0, 0.0, -1.1], 1.0, 1.0),
        c: range([1.0; 3], 1.0, 1.0),
        scale: ramp(1.0, 0.5, 0.3),
        ..once(48, emitter(BURST, EXPLODE, M::Star, 1.1))
    };
    [circle, motes, gathering, burst]
}

/// Starts an emitter at a height on a part, or on the root.
fn start(emitter_info_id: DataId, part: Option<usize>, height: f32, emitter_id: u32) -> HookKind {
    let part_index = part.map_or(u32::MAX, |part| part as u32);
    let offset = Frame::at(Vec3::new(0.0, 0.0, height));
    HookKind::CreateParticle { emitter_info_id, part_index, offset, emitter_id }
}

/// Each hook with its time. The emitters are numbered, so that playing it again doesn't double them.
pub(in crate::sample) fn torch_hooks() -> [(f64, HookKind); 4] {
    [
        (0.0, HookKind::SetLight { lights_on: 1 }),
        (0.0, start(SMOKE, None, 2.1, 1)),
        (0.0, start(FLAMES, None, 1.83, 2)),
        (0.0, start(SPARKS, None, 1.9, 3)),
    ]
}

pub(in crate::sample) fn fountain_hooks() -> [(f64, HookKind); 2] {
    let flow = HookKind::TextureVelocityPart { part_index: 1, u_speed: 0.0, v_speed: -0.9 };
    [(0.0, flow), (0.0, start(SPRAY, None, 1.42, 1))]
}

/// Light gathers in the right hand and bursts, while motes wind upwards from a ring of letters.
pub(in crate::sample) fn spell_hooks() -> [(f64, HookKind); 6] {
    [
        (0.0, start(CIRCLE, None, 0.03, 0)),
        (0.0, start(MOTES, None, 0.05, 0)),
        (0.0, start(GATHERING, Some(RIGHT_HAND), -0.15, 0)),
        (0.0, HookKind::Sound { sound_id: CHIME }),
        (1.0, start(BURST, Some(RIGHT_HAND), -0.15, 0)),
        (1.0, HookKind::Luminous { start: 0.7, end: 0.0, time: 0.6 }),
    ]
}
