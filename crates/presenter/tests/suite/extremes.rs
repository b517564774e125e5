//! No finite input gives a transform that isn't finite.

use acanim_dat_schema::records::Setup;
use acanim_dat_schema::{
    Frame, LocationId, MAX_COORDINATE, Model, MotionCommand as M, PlacementId, sample,
};
use acanim_hooks::limits;
use acanim_presenter::{DrawOptions, Pose, Scene};
use acanim_runtime::{
    CorrectionLimit, Jump, LevelFloor, ObjectFlags, ObjectKey, ObjectSpec, World,
};
use fastrand::Rng;
use glam::{Quat, Vec3};
use rstest::rstest;

use crate::twins::{Twins, both};
use crate::{FAST, Rig, SLIDER, TICK, human, rack, slide, stepped};

const NUMBERS: [f32; 11] =
    [0.0, 1e-40, 1e-20, 1.0, -2.0, 1e6, -1e6, 1e19, 3e38, f32::MAX, f32::MIN];

#[track_caller]
fn assert_finite(scene: &Scene) {
    for (_, posed) in scene.iter() {
        let root = posed.root();
        assert!(root.is_finite() && posed.object().root().is_finite(), "{root:?}");
        assert!(posed.draw_list().all(|part| {
            (root.to_affine() * part.visual).is_finite()
                && posed.part_in_world(part.index).unwrap().is_finite()
        }));
    }
}

fn extreme_call(world: &mut World, key: ObjectKey, random: &mut Rng) {
    let [x, y, z] = [(); 3].map(|()| random.choice(NUMBERS).unwrap());
    let vector = Vec3::new(x, y, z);
    let root = Frame::new(vector, Quat::from_xyzw(0.0, 0.0, z.clamp(-1e6, 1e6), 1.0));
    let motion = random.choice([M::RUN_FORWARD, M::TURN_RIGHT, M::SIDE_STEP_RIGHT]).unwrap();
    match random.u8(..10) {
        0 => _ = world.effects_mut(key).unwrap().set_scale(x),
        1 => _ = world.set_root(key, root),
        2 => _ = world.effects_mut(key).unwrap().set_omega(vector),
        3 => _ = world.shift(vector),
        4 => _ = world.set_run_rate(key, Some(x)),
        5 => _ = world.controls(key).unwrap().start(motion, x),
        6 => _ = world.correct_to(key, root, CorrectionLimit(y)),
        7 => _ = world.jump(key, Jump::new(x, 300).with_upward_speed(y)),
        8 => _ = world.set_on_ground(key, false),
        _ => _ = world.enter_world(key, Frame::IDENTITY, true),
    }
}

/// A slider whose data is as large as data may be.
fn colossus() -> Vec<acanim_dat_schema::Record> {
    let (mut animation, huge) = (slide(1), Vec3::splat(MAX_COORDINATE));
    for (keyframe, sign) in animation.frames.iter_mut().zip([1.0, -1.0].into_iter().cycle()) {
        keyframe.parts = vec![Frame::new(huge * sign, Quat::from_rotation_x(sign))];
    }
    animation.pos_frames = Some(vec![Frame::at(Vec3::MAX); 10]);
    let default_scale = Some(vec![huge; 3]);
    let mut setup = Setup { id: SLIDER, default_animation: animation.id, default_scale, ..rack() };
    setup.holding_locations[0].frame.origin = huge;
    vec![animation.into(), setup.into()]
}

#[rstest]
fn extreme_calls_and_data_leave_every_transform_finite(
    #[values(stepped(), DrawOptions::SMOOTH)] options: DrawOptions,
    #[values(1, 2, 3)] seed: u64,
) {
    let (mut rig, mut random) = (Rig::with_options(colossus(), options), Rng::with_seed(seed));
    let slider = ObjectSpec::new(SLIDER);
    let mut keys =
        [human(), slider, slider.with_flags(ObjectFlags::STATIC)].map(|it| rig.enter(it)).to_vec();
    for parent in 0..4 {
        keys.push(rig.hold(keys[parent], slider));
    }
    for _ in 0..150 {
        extreme_call(rig.world(), keys[random.usize(..keys.len()) % 5], &mut random);
        let now = rig.scene.world().now() + random.choice([FAST, FAST, TICK]).unwrap();
        rig.scene.frame(now, &mut LevelFloor(0.0), &mut []).unwrap();
        assert_finite(&rig.scene);
    }
}

#[test]
fn shifts_that_add_up_to_more_than_a_float_holds_are_drawn() {
    let mut twins = Twins::new(human());
    for by in [3e38, 3e38, 1.0] {
        both!(twins, set_root(Frame::IDENTITY)).unwrap();
        twins.after(FAST);
        twins.shift(Vec3::X * by);
        assert_eq!(twins.after(FAST).origin, Vec3::X * by);
    }
}

#[test]
fn a_scale_that_could_overflow_is_refused() {
    let mut rig = Rig::new();
    let (key, largest) = (rig.enter(human()), limits::SCALE.max() as f32);
    let sword = rig.world().create(ObjectSpec::new(sample::SWORD)).unwrap();
    rig.world().attach(sword, key, LocationId::RIGHT_HAND, PlacementId::DEFAULT).unwrap();
    let mut pose = Pose::new(Model::try_from(&rack()).unwrap().into());
    for (scale, is_taken) in [(largest, true), (3e38, false), (-largest - 1.0, false)] {
        assert_eq!(rig.world().effects_mut(key).unwrap().set_scale(scale).is_ok(), is_taken);
        assert_eq!(pose.set_scale(scale).is_ok(), is_taken);
        rig.after(TICK);
        assert_eq!((rig.posed(key).scale(), pose.scale()), (largest, largest));
        assert!(rig.posed(sword).root().is_finite());
    }
}
