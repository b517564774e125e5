//! The door, the windmill, the sword, the arrow and the scripts.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec3;

use super::shapes::{Cuboid, add_hook, animation, ease, setup_of_boxes};
use super::{ARROW, DOOR, DOOR_TABLE, FADE_IN, FADE_OUT, HUMAN_SCRIPTS, SWORD, WINDMILL};
use crate::portable::about;
use crate::records::{
    AnimData, Keyframe, MotionData, MotionTable, PhysicsScript, PhysicsScriptTable, Placement,
    ScriptChoice, ScriptEntry, ScriptTableEntry, Setup, Sphere,
};
use crate::{
    AnimationId, DataId, Direction, Frame, HookKind, MotionCommand as M, PlacementId, RecordSet,
    ScriptId, ScriptType,
};

const DOOR_SWING: AnimationId = AnimationId(0x0300_0100);
const SAILS_TURNING: AnimationId = AnimationId(0x0300_0101);
const MILL_GRINDING: ScriptId = ScriptId(0x3300_0003);

pub(super) fn add_to(records: &mut RecordSet) {
    add_door(records);
    add_windmill(records);
    add_sword(records);
    add_arrow(records);
    add_fades(records);
}

fn cuboid(centre: [f32; 3], size: [f32; 3]) -> Cuboid {
    Cuboid { centre, size }
}

fn script(id: ScriptId, entries: &[(f64, HookKind)]) -> PhysicsScript {
    let entries = entries
        .iter()
        .map(|&(start_time, kind)| ScriptEntry { start_time, hook: kind.into() })
        .collect();
    PhysicsScript { id, entries }
}

fn add_door(records: &mut RecordSet) {
    let boxes = [
        cuboid([0.5, 0.0, 1.05], [1.0, 0.06, 2.1]),
        cuboid([0.88, 0.0, 1.0], [0.06, 0.18, 0.06]),
        cuboid([-0.58, 0.0, 1.05], [0.14, 0.2, 2.1]),
        cuboid([0.58, 0.0, 1.05], [0.14, 0.2, 2.1]),
        cuboid([0.0, 0.0, 2.18], [1.4, 0.24, 0.16]),
    ];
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
    let setup = setup_of_boxes(records, DOOR, &boxes, pose(0.0));
    records.insert(Setup { default_motion_table: DOOR_TABLE, height: 2.3, radius: 0.7, ..setup });
}

fn add_windmill(records: &mut RecordSet) {
    const FRAMES: usize = 120;
    let mut boxes = vec![
        cuboid([0.0, 0.0, 2.0], [2.0, 2.0, 4.0]),
        cuboid([0.0, 0.0, 4.6], [1.5, 1.7, 1.2]),
        cuboid([0.0, -0.15, 0.0], [0.35, 0.7, 0.35]),
    ];
    boxes.extend([cuboid([0.15, 0.0, 1.6], [0.6, 0.05, 2.8]); 4]);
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
    add_hook(&mut turning, 0, Direction::BOTH, HookKind::Sound { sound_id: DataId(0x0A00_0001) });
    records.insert(turning);

    let grind = HookKind::Sound { sound_id: DataId(0x0A00_0002) };
    records.insert(script(
        MILL_GRINDING,
        &[(1.0, grind), (2.0, HookKind::CallPes { script_id: MILL_GRINDING, pause: 0.0 })],
    ));
    let setup = setup_of_boxes(records, WINDMILL, &boxes, pose(0.0));
    records.insert(Setup {
        default_animation: SAILS_TURNING,
        default_script: MILL_GRINDING,
        height: 7.5,
        radius: 3.0,
        ..setup
    });
}

fn add_sword(records: &mut RecordSet) {
    let boxes = [
        cuboid([0.0, 0.5, 0.0], [0.012, 0.8, 0.06]),
        cuboid([0.0, 0.09, 0.0], [0.03, 0.03, 0.2]),
        cuboid([0.0, 0.0, 0.0], [0.03, 0.18, 0.035]),
    ];
    let lying = Frame::new(Vec3::new(0.0, -0.4, 0.015), about(Vec3::Y, FRAC_PI_2));
    let mut setup = setup_of_boxes(records, SWORD, &boxes, vec![lying; boxes.len()]);
    let gripped = Keyframe { parts: vec![Frame::IDENTITY; boxes.len()], hooks: Vec::new() };
    setup
        .placement_frames
        .push(Placement { key: PlacementId::RIGHT_HAND_COMBAT, keyframe: gripped });
    records.insert(setup);
}

fn add_arrow(records: &mut RecordSet) {
    let boxes = [
        cuboid([0.0, 0.0, 0.0], [0.012, 0.7, 0.012]),
        cuboid([0.0, 0.37, 0.0], [0.035, 0.06, 0.01]),
        cuboid([0.0, -0.28, 0.0], [0.004, 0.12, 0.06]),
    ];
    let setup = setup_of_boxes(records, ARROW, &boxes, vec![Frame::IDENTITY; boxes.len()]);
    records.insert(Setup { spheres: vec![Sphere { center: Vec3::ZERO, radius: 0.05 }], ..setup });
}

fn add_fades(records: &mut RecordSet) {
    let mut table = PhysicsScriptTable { id: HUMAN_SCRIPTS, entries: Vec::new() };
    for (key, script_id, start, end) in
        [(ScriptType::HIDE, FADE_OUT, 0.0, 1.0), (ScriptType::UNHIDE, FADE_IN, 1.0, 0.0)]
    {
        records
            .insert(script(script_id, &[(0.0, HookKind::Transparent { start, end, time: 0.75 })]));
        table.entries.push(ScriptTableEntry {
            key,
            scripts: vec![ScriptChoice { threshold: 1.0, script_id }],
        });
    }
    records.insert(table);
}
