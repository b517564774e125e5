use std::f32::consts::{FRAC_1_SQRT_2, PI};
use std::sync::Arc;

use acanim_dat_schema::glam::{Quat, Vec3};
use acanim_dat_schema::records::Setup;
use acanim_dat_schema::{Clip, Frame, GfxObjId, Model, MotionCommand, sample};
use acanim_presenter::{Pose, PoseMode, slerp};
use acanim_runtime::{Actor, Cursor, ObjectFlags, ObjectSpec};
use rstest::rstest;

use crate::{RACK, Rig, SLIDER, assert_near, human, part, rack, slide};

#[rstest]
#[case(1.0, 0.25, [0.980_785, 0.195_090])]
#[case::the_short_way(-1.0, 0.25, [0.980_785, 0.195_090])]
#[case::linear_outside_the_range(1.0, 1.5, [0.560_660, 1.060_66])]
fn the_clients_slerp(#[case] sign: f32, #[case] t: f32, #[case] expected: [f32; 2]) {
    let blended =
        slerp(Quat::IDENTITY, Quat::from_xyzw(0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2) * sign, t);
    assert!(
        blended.abs_diff_eq(Quat::from_xyzw(0.0, 0.0, expected[1], expected[0]), 1e-6),
        "{blended}"
    );
}

#[test]
fn nearly_equal_rotations_blend_linearly() {
    let near = Quat::from_rotation_z(0.02);
    assert_eq!(slerp(Quat::IDENTITY, near, 0.5), (Quat::IDENTITY + near) * 0.5);
}

#[rstest]
#[case(PoseMode::Blended, 0.25, 3.25)]
#[case(PoseMode::Keyframe, 0.25, 3.0)]
#[case::clamped(PoseMode::Blended, 7.0, 4.0)]
#[case::not_a_number(PoseMode::Blended, f32::NAN, 3.0)]
fn a_clip_poses_only_the_parts_that_it_has(
    #[case] mode: PoseMode,
    #[case] weight: f32,
    #[case] x: f32,
    #[values(0, 1, 8, 9, 19, 30)] clip_parts: usize,
) {
    let model =
        Model::try_from(&Setup { parts: vec![GfxObjId::NONE; 19], ..Setup::default() }).unwrap();
    let (mut pose, clip) =
        (Pose::new(model.into()), Arc::new(Clip::try_from(&slide(clip_parts)).unwrap()));
    assert_eq!(pose.sample(Cursor::new(&clip, 3, 4, weight), mode), clip_parts > 0);
    assert!(
        pose.visuals()
            .map(|visual| visual.translation.x)
            .eq((0..19).map(|part| if part < clip_parts { x } else { 0.0 }))
    );
    assert!(
        !pose.sample(Cursor::new(&clip, 3, 4, weight), mode)
            && !pose.sample(Cursor::new(&clip, 10, 11, 0.5), mode)
    );
    assert_eq!((pose.rigid(19), pose.visual(19)), (None, None));
}

#[rstest]
fn the_two_transforms_of_a_part(
    #[values(ObjectFlags::empty(), ObjectFlags::STATIC)] flags: ObjectFlags,
) {
    let mut rig = Rig::new();
    let key = rig.enter(ObjectSpec::new(RACK).with_scale(0.5).with_flags(flags));
    rig.world()
        .set_root(key, Frame::new(Vec3::new(10.0, 20.0, 0.0), Quat::from_rotation_z(PI)))
        .unwrap();
    rig.after(0.0);
    let posed = rig.posed(key);
    let (rigid, visual) =
        (posed.rigid(0).unwrap().to_affine(), posed.draw_list().next().unwrap().visual);
    let rigid_columns = [[0.0, 1.0, 0.0], [-1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.5, 1.0, 1.5]];
    let visual_columns = [[0.0, 1.0, 0.0], [-1.5, 0.0, 0.0], [0.0, 0.0, 2.0], [0.5, 1.0, 1.5]];
    for (actual, expected) in [(rigid, rigid_columns), (visual, visual_columns)] {
        actual
            .to_cols_array_2d()
            .into_iter()
            .zip(expected)
            .for_each(|(actual, expected)| assert_near(actual.into(), expected));
    }
    assert_near(
        posed.part_in_world(0).unwrap().to_affine().transform_point3(Vec3::ONE),
        [10.5, 18.0, 2.5],
    );
    assert_near((posed.root().to_affine() * visual).transform_point3(Vec3::ONE), [11.0, 18.0, 3.5]);
}

#[rstest]
fn parts_beyond_a_short_frame_keep_both_transforms_and_follow_the_scale(
    #[values(ObjectFlags::empty(), ObjectFlags::STATIC)] flags: ObjectFlags,
) {
    let mut rig = Rig::new();
    let key = rig.enter(ObjectSpec::new(SLIDER).with_flags(flags));
    rig.after(0.05);
    rig.world().effects_mut(key).unwrap().set_scale(2.0).unwrap();
    rig.after(0.0);
    assert_near(rig.parts(key)[0].origin, [3.0, 0.0, 0.0]);
    assert_near(rig.parts(key)[2].origin, part().origin * 2.0);
    assert_near(rig.posed(key).draw_list().last().unwrap().visual.x_axis.into(), [0.0, 4.0, 0.0]);
}

#[test]
fn a_later_shorter_frame_leaves_the_previous_pose_and_not_the_rest() {
    let mut pose = Pose::new(Model::try_from(&rack()).unwrap().into());
    for (parts, frame) in [(2, 5), (1, 7)] {
        pose.sample(
            Cursor::new(&Clip::try_from(&slide(parts)).unwrap().into(), frame, frame, 0.0),
            PoseMode::Blended,
        );
    }
    assert!(pose.visuals().map(|visual| visual.translation.x).eq([7.0, 5.0, 1.0]));
}

#[test]
fn a_bare_mesh_is_at_the_identity() {
    let mut rig = Rig::new();
    let key = rig.enter(ObjectSpec::new(GfxObjId(0x0100_0001)));
    rig.after(0.1);
    assert_eq!(rig.parts(key), [Frame::IDENTITY]);
}

#[test]
fn the_mode_changes_no_hook_completion_or_root_motion() {
    let [blended, keyframe] = [PoseMode::Blended, PoseMode::Keyframe].map(|mode| {
        let mut rig = Rig::new();
        rig.scene.set_options(mode);
        let key = rig.enter(human());
        rig.start(key, MotionCommand::RUN_FORWARD);
        rig.ticks(20);
        (rig.posed(key).root(), rig.parts(key), rig.delivered)
    });
    assert!(blended.0 == keyframe.0 && blended.1 != keyframe.1 && blended.2 == keyframe.2);
}

#[test]
fn a_lone_actor_is_posed_as_an_object_in_a_scene_is() {
    let (mut rig, assets) = (Rig::new(), sample::assets().unwrap());
    let mut actor = Actor::new(
        assets.load(sample::HUMAN_TABLE).unwrap(),
        Default::default(),
        ObjectFlags::CREATURE,
    )
    .unwrap();
    let (key, mut pose) = (rig.enter(human()), Pose::new(assets.load(sample::HUMAN).unwrap()));
    rig.start(key, MotionCommand::WAVE);
    actor.controls(()).start(MotionCommand::WAVE, 1.0).unwrap();
    rig.after(0.15);
    actor.advance(0.15, &mut ()).unwrap();
    pose.sample(actor.cursor().unwrap(), PoseMode::Blended);
    assert!(pose.visuals().eq(rig.posed(key).draw_list().map(|part| part.visual)));
}

/// The chord between two rotations is shorter than the arc, and the threshold is 0.0283 rad.
#[rstest]
#[case(0.027, false)]
#[case(0.030, true)]
#[case(2.5, true)]
fn slerp_follows_the_arc_about_any_axis_beyond_its_threshold(
    #[case] angle: f32,
    #[case] is_arc: bool,
    #[values(1.0, -1.0)] sign: f32,
) {
    let (a, axis) = (Quat::from_xyzw(0.1, 0.7, -0.5, 0.5), Vec3::new(0.48, -0.6, 0.64));
    let turned = |share: f32| a * Quat::from_axis_angle(axis, angle * share);
    let expected = if is_arc { turned(0.3) } else { a * 0.7 + turned(1.0) * 0.3 };
    assert!(slerp(a, turned(1.0) * sign, 0.3).abs_diff_eq(expected, 2e-6));
}

/// One part, with a scale of (2, 3, 4), between two keyframes.
fn posed_between(from: Frame, to: Frame, weight: f32) -> Pose {
    let mut animation = slide(1);
    (animation.frames[0].parts[0], animation.frames[1].parts[0]) = (from, to);
    let clip = Arc::new(Clip::try_from(&animation).unwrap());
    let mut pose = Pose::new(Model::try_from(&rack()).unwrap().into());
    pose.sample(Cursor::new(&clip, 0, 1, weight), PoseMode::Blended);
    pose
}

#[test]
fn a_visual_transform_scales_each_axis_of_the_part_whichever_way_that_is_turned() {
    let frame = Frame::new(Vec3::new(1.0, 2.0, 3.0), Quat::from_xyzw(0.1, 0.7, -0.5, 0.5));
    let mut pose = posed_between(frame, frame, 0.0);
    pose.set_scale(0.5).unwrap();
    let point = Vec3::new(0.3, -0.7, 1.1);
    let expected = (frame.origin + frame.rotation * (point * Vec3::new(2.0, 3.0, 4.0))) * 0.5;
    assert_near(pose.visual(0).unwrap().transform_point3(point), expected);
    assert_eq!((pose.part_count(), pose.rigid(0).unwrap().origin), (3, frame.origin * 0.5));
}

#[rstest]
fn a_part_leaps_if_it_goes_over_4_m_in_any_direction(
    #[values(Vec3::X, -Vec3::Y, Vec3::Z, Vec3::new(0.48, -0.6, 0.64))] direction: Vec3,
    #[values(3.99, 4.01)] distance: f32,
    #[values(0.0, 1.5)] angle: f32,
) {
    let share = if distance > 4.0 { 0.0 } else { 0.5 };
    let (from, way) = (Vec3::new(5.0, -6.0, 7.0), direction * distance);
    let to = Frame::new(from + way, Quat::from_rotation_z(angle));
    let part = posed_between(Frame::at(from), to, 0.5).rigid(0).unwrap();
    assert_near(part.origin, from + way * share);
    assert!(part.rotation.abs_diff_eq(Quat::from_rotation_z(angle * share), 1e-5));
}

#[test]
fn each_part_of_a_large_model_has_its_own_rest_and_scale() {
    let by_index = |index: u8| Vec3::splat(f32::from(index) + 1.0);
    let mut setup = Setup { parts: vec![GfxObjId(0x0100_0001); 19], ..rack() };
    setup.default_scale = Some((0..19).map(by_index).collect());
    setup.placement_frames[0].keyframe.parts = (0..19).map(by_index).map(Frame::at).collect();
    let mut rig = Rig::with(vec![setup.into()]);
    let key = rig.enter(ObjectSpec::new(RACK));
    let parts = rig.world().object(key).unwrap().parts().to_vec();
    rig.world().set_parts(key, &parts[..1]).unwrap();
    rig.after(0.0);
    rig.world().set_parts(key, &parts).unwrap();
    for _ in ["before the next frame", "and after it"] {
        let visuals = rig.posed(key).draw_list().map(|part| part.visual);
        let sizes = visuals.map(|visual| [visual.x_axis.x, visual.translation.z]);
        assert!(sizes.eq((0..19).map(|index| [by_index(index).x; 2])));
        rig.after(0.0);
    }
}
