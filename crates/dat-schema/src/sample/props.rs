//! The things that aren't human, and the scripts.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec3;

use super::art::{self, things};
use super::shapes::{add_hook, animation, ease, mesh_id, setup_of_meshes};
use super::{
    ARROW, DOOR, DOOR_TABLE, FADE_IN, FADE_OUT, FOUNTAIN, HUMAN_SCRIPTS, PAVING, SPELL, SPELL_TYPE,
    SWORD, TORCH, WINDMILL,
};
use crate::portable::about;
use crate::records::{
    AnimData, Argb, Keyframe, Light, MotionData, MotionTable, PhysicsScript, PhysicsScriptTable,
    Placement, ScriptChoice, ScriptEntry, ScriptTableEntry, Setup, Sphere,
};
use crate::{
    AnimationId, Direction, Frame, HookKind, MotionCommand as M, PlacementId, RecordSet, ScriptId,
    ScriptType,
};

const DOOR_SWING: AnimationId = AnimationId(0x0300_0100);
const SAILS_TURNING: AnimationId = AnimationId(0x0300_0101);
const MILL_GRINDING: ScriptId = ScriptId(0x3300_0003);
const TORCH_BURNING: ScriptId = ScriptId(0x3300_F002);
const TORCH_CRACKLING: ScriptId = ScriptId(0x3300_F003);
const FOUNTAIN_FLOWING: ScriptId = ScriptId(0x3300_F004);

pub(super) fn add_to(records: &mut RecordSet) {
    add_door(records);
    add_windmill(records);
    add_sword(records);
    add_arrow(records);
    add_torch(records);
    add_fountain(records);
    let paving = setup_of_meshes(records, PAVING, things::paving(), vec![Frame::IDENTITY]);
    records.insert(Setup { radius: 20.0, ..paving });
    add_human_scripts(records);
}

fn script(id: ScriptId, entries: &[(f64, HookKind)]) -> PhysicsScript {
    let entries = entries
        .iter()
        .map(|&(start_time, kind)| ScriptEntry { start_time, hook: kind.into() })
        .collect();
    PhysicsScript { id, entries }
}

fn add_door(records: &mut RecordSet) {
    let pose = |frame: f32| {
        let hinged =
            Frame::new(Vec3::new(-0.5, 0.0, 0.0), about(Vec3::Z, FRAC_PI_2 * ease(frame / 29.0)));
        vec![hinged, hinged, Frame::IDENTITY, Frame::IDENTITY, Frame::IDENTITY]
    };
    let mut swing = animation(DOOR_SWING, 30, pose);
    add_hook(&mut swing, 1, Direction::FORWARD, HookKind::Ethereal { ethereal: 1 });
    add_hook(&mut swing, 1, Direction::BACKWARD, HookKind::Ethereal { ethereal: 0 });
    records.insert(swing);

    let mut table = MotionTable::new(DOOR_TABLE, M::NON_COMBAT, M::OFF);
    for (from, to, frame, framerate) in [(M::OFF, M::ON, 29, 30.0), (M::ON, M::OFF, 0, -30.0)] {
        let held =
            AnimData { anim_id: DOOR_SWING, low_frame: frame, high_frame: frame, framerate: 0.0 };
        table.add_cycle(M::NON_COMBAT, to, MotionData::new([held]));
        table.add_link(
            M::NON_COMBAT,
            from,
            to,
            MotionData::new([AnimData::whole(DOOR_SWING, framerate)]),
        );
    }
    records.insert(table);
    let setup = setup_of_meshes(records, DOOR, things::door(), pose(0.0));
    records.insert(Setup { default_motion_table: DOOR_TABLE, height: 2.3, radius: 0.7, ..setup });
}

fn add_windmill(records: &mut RecordSet) {
    const FRAMES: usize = 120;
    let pose = |frame: f32| {
        let spun = |quarter: f32| {
            Frame::new(
                Vec3::new(0.0, 1.3, 4.5),
                about(Vec3::Y, TAU * (frame / FRAMES as f32 + quarter / 4.0)),
            )
        };
        [Frame::IDENTITY; 2].into_iter().chain([0.0, 0.0, 1.0, 2.0, 3.0].map(spun)).collect()
    };
    let mut turning = animation(SAILS_TURNING, FRAMES, pose);
    add_hook(&mut turning, 0, Direction::BOTH, HookKind::Sound { sound_id: art::CREAK });
    records.insert(turning);

    let grind = HookKind::Sound { sound_id: art::GRIND };
    records.insert(script(
        MILL_GRINDING,
        &[(1.0, grind), (2.0, HookKind::CallPes { script_id: MILL_GRINDING, pause: 0.0 })],
    ));
    let setup = setup_of_meshes(records, WINDMILL, things::windmill(), pose(0.0));
    records.insert(Setup {
        default_animation: SAILS_TURNING,
        default_script: MILL_GRINDING,
        height: 7.5,
        radius: 3.0,
        ..setup
    });
}

fn add_sword(records: &mut RecordSet) {
    let lying = Frame::new(Vec3::new(0.0, -0.4, 0.015), about(Vec3::Y, FRAC_PI_2));
    let mut setup = setup_of_meshes(records, SWORD, things::sword(), vec![lying; 3]);
    let gripped = Keyframe { parts: vec![Frame::IDENTITY; 3], hooks: Vec::new() };
    setup
        .placement_frames
        .push(Placement { key: PlacementId::RIGHT_HAND_COMBAT, keyframe: gripped });
    records.insert(setup);
}

fn add_arrow(records: &mut RecordSet) {
    let setup = setup_of_meshes(records, ARROW, things::arrow(), vec![Frame::IDENTITY; 3]);
    records.insert(Setup { spheres: vec![Sphere { center: Vec3::ZERO, radius: 0.05 }], ..setup });
}

fn add_torch(records: &mut RecordSet) {
    let crackle_within = |pause| HookKind::CallPes { script_id: TORCH_CRACKLING, pause };
    let crackle = HookKind::SoundTweaked {
        sound_id: art::CRACKLE,
        probability: 0.7,
        priority: 0.1,
        volume: 0.5,
    };
    records.insert(script(TORCH_CRACKLING, &[(1.0, crackle), (1.5, crackle_within(2.0))]));
    records.insert(script(
        TORCH_BURNING,
        &[&art::torch_hooks()[..], &[(0.0, crackle_within(0.0))]].concat(),
    ));

    let flame = Frame::at(Vec3::Z * things::FLAME_HEIGHT);
    let mut setup =
        setup_of_meshes(records, TORCH, vec![things::torch_post()], vec![Frame::IDENTITY, flame]);
    things::add_halo(records, mesh_id(TORCH, 1));
    setup.parts.push(mesh_id(TORCH, 1));
    let color = Argb(0xFFFF_A050);
    let lights =
        vec![Light { key: 0, frame: flame, color, intensity: 1.2, falloff: 4.0, cone_angle: 0.0 }];
    records.insert(Setup {
        lights,
        default_script: TORCH_BURNING,
        height: 2.2,
        radius: 0.2,
        ..setup
    });
}

fn add_fountain(records: &mut RecordSet) {
    records.insert(script(FOUNTAIN_FLOWING, &art::fountain_hooks()));
    let setup = setup_of_meshes(records, FOUNTAIN, things::fountain(), vec![Frame::IDENTITY; 2]);
    records.insert(Setup { default_script: FOUNTAIN_FLOWING, height: 1.9, radius: 1.2, ..setup });
}

fn add_human_scripts(records: &mut RecordSet) {
    let fade =
        |id, start, end| script(id, &[(0.0, HookKind::Transparent { start, end, time: 0.75 })]);
    let mut table = PhysicsScriptTable { id: HUMAN_SCRIPTS, entries: Vec::new() };
    for (key, script) in [
        (ScriptType::HIDE, fade(FADE_OUT, 0.0, 1.0)),
        (ScriptType::UNHIDE, fade(FADE_IN, 1.0, 0.0)),
        (SPELL_TYPE, script(SPELL, &art::spell_hooks())),
    ] {
        let scripts = vec![ScriptChoice { threshold: 1.0, script_id: script.id }];
        table.entries.push(ScriptTableEntry { key, scripts });
        records.insert(script);
    }
    records.insert(table);
}
