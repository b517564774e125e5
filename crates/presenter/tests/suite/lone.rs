//! A lone body with a figure is posed as an object in a scene is.

use acanim_dat_schema::records::{PhysicsScript, ScriptEntry};
use acanim_dat_schema::{
    Frame, GfxObjId, HookKind, MotionCommand as M, PlacementId, ScriptId, sample,
};
use acanim_presenter::{DrawOptions, Figure, LookupError, PoseMode};
use acanim_runtime::{Body, ObjectFlags, ObjectSpec, Part};
use fastrand::Rng;
use glam::{Quat, Vec3};
use rstest::rstest;

use crate::twins::{Twins, both};
use crate::{FAST, RACK, Rig, TICK, assert_near, human, stepped};

const MOTIONS: [M; 10] = [
    M::WALK_FORWARD,
    M::RUN_FORWARD,
    M::TURN_RIGHT,
    M::SIDE_STEP_RIGHT,
    M::WAVE,
    M::SWORD_COMBAT,
    M::SLASH_LOW,
    M::NON_COMBAT,
    M::ON,
    M::OFF,
];
const GAPS: [f64; 12] = [0.0, FAST, FAST, FAST, FAST, 0.02, TICK, TICK, 0.11, 0.42, 2.5, -1.0];

fn random_call(twins: &mut Twins, random: &mut Rng) {
    let (number, flag, usually) = (random.f32(), random.bool(), random.u8(..4) > 0);
    let root = Frame::new(Vec3::new(number, 2.0, 0.0), Quat::from_rotation_z(number));
    let mut flags = twins.body.flags();
    flags.set(ObjectFlags::FROZEN, !usually);
    let parts = vec![Part::new(GfxObjId(0x0100_0009)); random.usize(..40)];
    let mut options = DrawOptions::from(if flag { PoseMode::Blended } else { PoseMode::Keyframe });
    options.between_steps = usually;
    match random.u8(..26) {
        0 | 1 => _ = both!(twins, enter_world(root, usually), events),
        2 if flag => _ = both!(twins, leave_world(), events),
        3 => _ = both!(twins, set_root(root)),
        4 => _ = both!(twins, set_hidden(!usually), events),
        5 => _ = both!(twins, set_flags(flags)),
        6 => _ = both!(twins, effects.set_scale(0.5 + number)),
        7 => _ = both!(twins, effects.set_omega(Vec3::Z * number)),
        8 if flag => _ = both!(twins, set_parts(&parts)),
        9 => _ = both!(twins, set_part_available(1, flag)),
        10 => _ = both!(twins, play_script(if flag { sample::FADE_OUT } else { sample::FADE_IN })),
        11 => _ = both!(twins, set_on_ground(usually), events),
        12 => _ = both!(twins, set_placement(PlacementId::DEFAULT)),
        13 => twins.shift(Vec3::X * (number - 0.5) * 8.0),
        14 => twins.place.viewer = flag.then_some(Vec3::Y * number * 200.0),
        15 => twins.stop_all(),
        16 => twins.scene.set_options(options),
        17 => twins.turn(root.rotation),
        _ => _ = twins.try_start(random.choice(MOTIONS).unwrap(), number * 3.0 - 0.7),
    }
}

#[rstest]
#[case::a_human(human())]
#[case::a_giant(human().with_scale(2.0))]
#[case::a_door(ObjectSpec::new(sample::DOOR))]
#[case::a_windmill(ObjectSpec::new(sample::WINDMILL))]
#[case::a_static_windmill(ObjectSpec::new(sample::WINDMILL).with_flags(ObjectFlags::STATIC))]
fn any_calls_and_frame_times_give_the_same_bits(#[case] spec: ObjectSpec) {
    for seed in 0..6 {
        let (mut twins, mut random) = (Twins::new(spec), Rng::with_seed(seed));
        both!(twins, set_script_table(sample::HUMAN_SCRIPTS)).unwrap();
        for _ in 0..500 {
            while random.u8(..3) == 0 {
                random_call(&mut twins, &mut random);
            }
            twins.after(random.choice(GAPS).unwrap());
        }
    }
}

/// The twins compare their scales in every frame.
#[rstest]
fn a_scale_hook_shows_a_frame_later(#[values(0.0, 0.1)] time: f32) {
    let id = ScriptId(0x3300_0100);
    let entry = ScriptEntry { start_time: 0.0, hook: HookKind::Scale { end: 2.0, time }.into() };
    let script = PhysicsScript { id, entries: vec![entry] };
    let mut twins = Twins::with(vec![script.into()], ObjectSpec::new(RACK), DrawOptions::SMOOTH);
    both!(twins, play_script(id)).unwrap();
    for _ in 0..20 {
        let before = twins.body.effects().scale();
        twins.after(FAST);
        assert_eq!(twins.figure.drawn(&twins.body).scale(), before);
    }
    assert_eq!(twins.posed().scale(), 2.0);
}

#[test]
fn a_figure_is_at_rest_until_it_is_updated() {
    let assets = Rig::new().scene.world().assets().clone();
    let mut body = Body::new(&assets, ObjectSpec::new(RACK).with_scale(2.0), 0.0, &mut ()).unwrap();
    body.enter_world(Frame::at(Vec3::X), true, &mut ()).unwrap();
    let mut figure = Figure::new(&body);
    assert_near(figure.drawn(&body).part_in_world(2).unwrap().origin, [2.0, 2.0, 3.0]);
    figure.update(&body, stepped());
    let drawn = figure.drawn(&body);
    assert_near(drawn.part_in_world(2).unwrap().origin, [3.0, 4.0, 6.0]);
    assert_eq!(drawn.part_in_world(0xFFFF_FFFF), Ok(Frame::at(Vec3::X)));
    assert_eq!(drawn.part_in_world(3), Err(LookupError::NoSuchPart(3)));
}
