//! Drawing between steps, rule by rule.

use acanim_csequence::FrameExt;
use acanim_dat_schema::records::{PhysicsScript, ScriptEntry};
use acanim_dat_schema::{
    Frame, GfxObjId, HookKind, LocationId, MotionCommand as M, MotionTableId, PlacementId,
    ScriptId, sample,
};
use acanim_hooks::Delivered;
use acanim_presenter::{DrawOptions, PoseMode};
use acanim_runtime::{CorrectionLimit, ObjectFlags, ObjectSpec, Part};
use glam::{Quat, Vec3};
use rstest::rstest;

use crate::twins::{Twins, both};
use crate::{FAST, RACK, Rig, SLIDER, assert_near, human, part, slide, stepped};

const MESH: Part = Part::new(GfxObjId(0x0100_0009));

/// A slider that goes 0.2 m north in each step, after steps at 0.04 s and 0.08 s. Its first part is
/// at x = 1.2 in the one and 2.4 in the other. Its ticks are at least 0.04 s apart, and so it is
/// drawn just that late.
fn gliding() -> Twins {
    let mut twins = slider(ObjectFlags::empty());
    twins.place.push = Frame::at(Vec3::Y * 0.2);
    (0..2).for_each(|_| _ = twins.after(0.04));
    twins
}

fn slider(flags: ObjectFlags) -> Twins {
    let spec = ObjectSpec::new(SLIDER).with_flags(flags);
    Twins::with_delay(0.04 - 1e-9, Vec::new(), spec, DrawOptions::SMOOTH)
}

/// The root's y and the first part's x, `dt` later.
#[track_caller]
fn assert_drawn(twins: &mut Twins, dt: f64, (y, x): (f32, f32)) {
    assert_near(Vec3::new(twins.after(dt).origin.y, twins.part(0).x, 0.0), [y, x, 0.0]);
}

#[test]
fn root_and_parts_go_from_the_older_step_to_the_newer() {
    let mut twins = gliding();
    assert_drawn(&mut twins, 0.0, (0.2, 1.2));
    assert_drawn(&mut twins, 0.01, (0.25, 1.5));
    assert_drawn(&mut twins, 0.02, (0.35, 2.1));
    assert_drawn(&mut twins, 0.01, (0.4, 2.4));
    assert_near(twins.body.root().origin, [0.0, 0.6, 0.0]);
}

#[rstest]
#[case::the_clients_ticks(1.0 / 30.0 - 0.002)]
#[case::rare_ticks(0.1)]
#[case::every_frame_a_tick(0.0)]
fn it_is_drawn_as_late_as_the_least_time_between_ticks(#[case] delay: f64) {
    let mut twins =
        Twins::with_delay(delay, Vec::new(), ObjectSpec::new(SLIDER), DrawOptions::SMOOTH);
    twins.after(0.11);
    for dt in [0.003, 0.04, 0.011, 0.02, 0.029, 0.007, 0.035, 0.03] {
        twins.after(dt);
        let keyframe = (twins.body.now() - delay) * 30.0;
        assert_near(twins.part(0), [keyframe as f32, 0.0, 0.0]);
    }
}

#[test]
fn after_entering_it_waits_for_the_drawn_time_to_catch_up() {
    let mut twins = slider(ObjectFlags::empty());
    twins.place.push = Frame::at(Vec3::Y);
    twins.after(0.02);
    both!(twins, enter_world(Frame::IDENTITY, true), events).unwrap();
    [0.0, 0.02].into_iter().for_each(|dt| _ = twins.after(dt));
    assert_drawn(&mut twins, 0.01, (0.0, 0.0));
    assert_drawn(&mut twins, 0.02, (0.5, 0.3));
}

#[rstest]
fn the_root_turns_the_short_way(#[values(1.0, -1.0)] sign: f32) {
    let mut twins = slider(ObjectFlags::empty());
    twins.place.push = Frame::new(Vec3::ZERO, Quat::from_rotation_z(0.4) * sign);
    twins.after(0.04);
    let drawn = twins.after(0.01).rotation;
    assert_near(drawn * Vec3::X, Quat::from_rotation_z(0.1) * Vec3::X);
}

#[rstest]
#[case::a_small_turn(44.9, true)]
#[case::a_large_turn(45.1, false)]
#[case::the_other_way(-45.1, false)]
fn a_large_turn_shows_at_once_while_the_rest_glides(
    #[case] degrees: f32,
    #[case] glides: bool,
    #[values(0.0, 1.0)] metres: f32,
) {
    let mut twins = slider(ObjectFlags::empty());
    twins.after(0.04);
    twins.place.push = Frame::new(Vec3::Y * metres, Quat::from_rotation_z(degrees.to_radians()));
    twins.after(0.04);
    assert_drawn(&mut twins, 0.01, (0.25 * metres, 1.5));
    assert_eq!(twins.posed().root().rotation != twins.body.root().rotation, glides);
}

#[rstest]
#[case::soon(0.199, 1.0, true)]
#[case::late(0.201, 1.0, false)]
#[case::near(0.04, 4.0, true)]
#[case::far(0.04, 4.01, false)]
fn steps_that_are_far_apart_are_not_blended(
    #[case] seconds: f64,
    #[case] metres: f32,
    #[case] glides: bool,
) {
    let mut twins = Twins::new(ObjectSpec::new(SLIDER));
    twins.after(0.04);
    twins.place.push = Frame::at(Vec3::Y * metres);
    let root = twins.after(seconds);
    assert_ne!(twins.body.root(), Frame::IDENTITY);
    assert_eq!(root != twins.body.root(), glides);
    assert_eq!(twins.part(0).x < (0.04 + seconds) as f32 * 30.0 - 0.5, glides);
}

#[rstest]
#[case::entering(|it: &mut Twins| _ = both!(it, enter_world(Frame::at(Vec3::Y), true), events), 1.0)]
#[case::a_new_root(|it: &mut Twins| _ = both!(it, set_root(Frame::at(Vec3::Y))), 1.0)]
#[case::a_teleport(|it: &mut Twins| _ = both!(it, teleport(Frame::at(Vec3::Y), true), events), 1.0)]
#[case::a_new_table(|it: &mut Twins| _ = both!(it, set_table(MotionTableId::NONE), events), 0.4)]
#[case::fewer_parts(|it: &mut Twins| _ = both!(it, set_parts(&[MESH; 2])), 0.4)]
#[case::more_parts(|it: &mut Twins| _ = both!(it, set_parts(&[MESH; 9])), 0.4)]
fn after_a_cut_the_newer_step_is_drawn_alone(#[case] cut: fn(&mut Twins), #[case] y: f32) {
    let mut twins = gliding();
    cut(&mut twins);
    assert_drawn(&mut twins, 0.01, (y, 2.4));
    assert_drawn(&mut twins, 0.01, (y, 2.4));
    assert_drawn(&mut twins, 0.02, (y, 2.4));
    assert_drawn(&mut twins, 0.02, (y + 0.1, 3.0));
}

#[rstest]
#[case::the_same_root(|it: &mut Twins| { let root = it.body.root(); _ = both!(it, set_root(root)); })]
#[case::a_mesh(|it: &mut Twins| _ = both!(it, set_part_mesh(1, MESH.mesh)))]
#[case::as_many_parts(|it: &mut Twins| _ = both!(it, set_parts(&[MESH; 3])))]
#[case::availability(|it: &mut Twins| _ = both!(it, set_part_available(1, false)))]
fn other_changes_leave_the_glide_alone(#[case] change: fn(&mut Twins)) {
    let mut twins = gliding();
    change(&mut twins);
    assert_drawn(&mut twins, 0.01, (0.25, 1.5));
}

#[test]
fn a_new_scale_shows_in_mid_glide() {
    let mut twins = gliding();
    both!(twins, effects.set_scale(2.0)).unwrap();
    assert_drawn(&mut twins, 0.01, (0.25, 3.0));
}

#[test]
fn a_new_placement_shows_without_a_step() {
    let mut twins = Twins::new(ObjectSpec::new(RACK));
    both!(twins, set_placement(PlacementId::DEFAULT)).unwrap();
    twins.after(0.001);
    assert_near(twins.part(0), [0.0, 0.0, 0.25]);
}

#[test]
fn a_snap_to_the_servers_position_is_a_cut() {
    let mut twins = Twins::new(human());
    let to = Frame::at(Vec3::Y * 3.0);
    both!(twins, correct_to(to, CorrectionLimit(1.0))).unwrap();
    assert_eq!(twins.after(0.04), to);
}

#[rstest]
#[case::by_50_m(Frame::at(Vec3::Z * -49.0), true)]
#[case::by_just_over_4_m(Frame::at(Vec3::Z * 5.01), true)]
#[case::by_4_m(Frame::at(Vec3::Z * 5.0), false)]
#[case::by_121_degrees(Frame::new(Vec3::Z, Quat::from_rotation_x(2.112)), true)]
#[case::by_119_degrees(Frame::new(Vec3::Z, Quat::from_rotation_x(2.077)), false)]
fn a_part_that_leaps_is_never_seen_on_its_way(
    #[case] away: Frame,
    #[case] leaps: bool,
    #[values(stepped(), DrawOptions::SMOOTH)] options: DrawOptions,
) {
    let (mut animation, home) = (slide(1), Frame::at(Vec3::Z));
    for (index, keyframe) in animation.frames.iter_mut().enumerate() {
        keyframe.parts = vec![if index < 5 { home } else { away }];
    }
    let mut twins =
        Twins::with_delay(0.05 - 1e-9, vec![animation.into()], ObjectSpec::new(SLIDER), options);
    // The steps are at keyframes 4.5 and 6, and are both followed by half a step.
    let seen = [0.15, 0.025, 0.025, 0.025, 0.025].map(|dt| {
        twins.after(dt);
        twins.posed().rigid(0).unwrap()
    });
    let is_at = |part: &Frame, place: Frame| {
        part.origin == place.origin && part.rotation.abs_diff_eq(place.rotation, 1e-6)
    };
    assert_eq!(seen.iter().all(|part| is_at(part, home) || is_at(part, away)), leaps, "{seen:?}");
    assert!(is_at(&seen[4], away), "{seen:?}");
    assert!(!leaps || is_at(&seen[if options.between_steps { 2 } else { 1 }], home));
}

#[rstest]
fn parts_beyond_a_short_frame_stay_where_they_were(#[values(1, 8, 9)] reached: usize) {
    let records = vec![slide(reached).into()];
    let mut twins = Twins::with(records, ObjectSpec::new(SLIDER), DrawOptions::SMOOTH);
    both!(twins, set_parts(&[MESH; 18])).unwrap();
    for _ in 0..20 {
        twins.after(FAST);
        for index in reached..18 {
            assert_near(twins.part(index), if index < 3 { part().origin } else { Vec3::ZERO });
        }
    }
    assert!(twins.part(reached - 1).x > 2.0);
}

#[test]
fn parts_that_a_shorter_clip_leaves_keep_their_last_pose() {
    let mut twins = Twins::new(human());
    twins.start(M::RUN_FORWARD, 1.0);
    twins.watch(0.5);
    both!(twins, set_table(sample::DOOR_TABLE), events).unwrap();
    twins.after(FAST);
    let hand = twins.part(sample::RIGHT_HAND);
    twins.start(M::ON, 1.0);
    for _ in 0..20 {
        twins.after(FAST);
        assert_near(twins.part(sample::RIGHT_HAND), hand);
    }
}

#[test]
fn a_shift_of_the_hosts_space_takes_the_glide_with_it() {
    let mut twins = gliding();
    for (by, y) in [(16.0, 16.25), (-24.0, -7.7)] {
        twins.shift(Vec3::Y * by);
        assert_near(twins.after(0.01).origin, [0.0, y, 0.0]);
    }
    twins.after(0.02);
    assert_drawn(&mut twins, 0.01, (-7.55, 2.7));
}

#[test]
fn reconciling_follows_a_shift_once() {
    let mut twins = gliding();
    twins.after(0.01);
    twins.shift(Vec3::Y * 16.0);
    for _ in 0..2 {
        twins.scene.reconcile();
        assert_near(twins.posed().root().origin, [0.0, 16.25, 0.0]);
    }
    assert_drawn(&mut twins, 0.01, (16.3, 1.8));
    both!(twins, set_root(Frame::IDENTITY)).unwrap();
    twins.scene.reconcile();
    assert_eq!(twins.posed().root(), Frame::IDENTITY);
}

#[rstest]
#[case::frozen(ObjectFlags::FROZEN, None)]
#[case::made_scenery(ObjectFlags::STATIC, None)]
#[case::far_away(ObjectFlags::empty(), Some(Vec3::X * 500.0))]
fn what_is_no_longer_stepped_is_drawn_where_it_is(
    #[case] flags: ObjectFlags,
    #[case] viewer: Option<Vec3>,
) {
    let mut twins = Twins::new(human());
    twins.start(M::RUN_FORWARD, 1.0);
    let (usual, mut roots) = (twins.body.flags(), twins.watch(0.5));
    both!(twins, set_flags(usual | flags)).unwrap();
    twins.place.viewer = viewer;
    roots.extend(twins.watch(0.5));
    assert_eq!(roots.last(), Some(&twins.body.root()));
    both!(twins, set_flags(usual)).unwrap();
    twins.place.viewer = None;
    roots.extend(twins.watch(0.5));
    assert!(roots.is_sorted_by_key(|root| root.origin.y) && twins.body.root().origin.y > 3.0);
}

#[test]
fn scenery_glides_too() {
    let mut twins = slider(ObjectFlags::STATIC);
    [0.04, 0.04].into_iter().for_each(|dt| _ = twins.after(dt));
    assert_drawn(&mut twins, 0.01, (0.0, 1.5));
}

#[test]
fn a_glide_goes_on_when_the_clock_is_set_back() {
    let mut twins = gliding();
    assert_drawn(&mut twins, 0.01, (0.25, 1.5));
    assert_drawn(&mut twins, -3600.0, (0.25, 1.5));
    assert_drawn(&mut twins, 0.01, (0.3, 1.8));
    let roots = twins.watch(0.5);
    assert!(roots.is_sorted_by_key(|root| root.origin.y) && roots[71].origin.y > 2.0);
}

#[test]
fn it_can_be_switched_off_and_on() {
    let mut twins = gliding();
    twins.scene.set_options(DrawOptions::SMOOTH);
    assert_drawn(&mut twins, 0.01, (0.25, 1.5));
    twins.scene.set_options(PoseMode::Blended);
    assert_eq!(twins.scene.options(), PoseMode::Blended.into());
    assert_drawn(&mut twins, 0.01, (0.4, 2.4));
    assert_drawn(&mut twins, 0.02, (0.6, 3.6));
    twins.scene.set_options(DrawOptions::SMOOTH);
    assert_eq!(twins.scene.options(), DrawOptions::SMOOTH);
    assert_drawn(&mut twins, 0.01, (0.6, 3.6));
    assert_drawn(&mut twins, 0.03, (0.6, 3.6));
    assert_drawn(&mut twins, 0.02, (0.7, 4.2));
}

#[test]
fn keyframes_can_be_drawn_between_steps() {
    let mut twins = gliding();
    let mut options = DrawOptions::default();
    options.mode = PoseMode::Keyframe;
    twins.scene.set_options(options);
    [0.04, 0.04].into_iter().for_each(|dt| _ = twins.after(dt));
    assert_drawn(&mut twins, 0.01, (0.65, 3.25));
}

#[test]
fn a_still_pose_is_left_exactly_as_it_is() {
    let mut twins = Twins::new(ObjectSpec::new(RACK));
    let version = twins.posed().version();
    twins.watch(0.2);
    assert_eq!(twins.posed().version(), version);
}

#[test]
fn a_sword_stays_in_the_hand_that_is_drawn() {
    let mut twins = Twins::new(human().with_scale(2.0));
    let (key, world) = (twins.key, twins.scene.world_mut());
    let sword = world.create(ObjectSpec::new(sample::SWORD)).unwrap();
    world.attach(sword, key, LocationId::RIGHT_HAND, PlacementId::RIGHT_HAND_COMBAT).unwrap();
    [M::RUN_FORWARD, M::TURN_RIGHT].into_iter().for_each(|motion| twins.start(motion, 1.0));
    twins.watch(0.3);
    let (holding, mut last) = (twins.body.model().holding(LocationId::RIGHT_HAND).unwrap(), None);
    for _ in 0..100 {
        twins.after(FAST);
        let mut grip = twins.posed().part_in_world(sample::RIGHT_HAND).unwrap();
        grip.combine(&holding.frame);
        assert_eq!(twins.scene.posed(sword).unwrap().root(), grip);
        assert_eq!(twins.figure.drawn(&twins.body).held_root(&holding), Some(grip));
        assert_ne!(last.replace(grip), Some(grip));
    }
}

#[test]
fn hooks_completions_and_steps_are_the_same_without_it() {
    let id = ScriptId(0x3300_0100);
    let hook = HookKind::SoundTable { sound_type: 1 }.into();
    let entries = (0..200).map(|index| ScriptEntry { start_time: f64::from(index) / 70.0, hook });
    let script = PhysicsScript { id, entries: entries.collect() };
    let [plain, smooth] = [stepped(), DrawOptions::SMOOTH].map(|options| {
        let mut rig = Rig::with_options(vec![script.clone().into()], options);
        let key = rig.enter(human().with_scale(1.5));
        let rack = rig.hold(key, ObjectSpec::new(RACK));
        let sword = rig.hold(rack, ObjectSpec::new(sample::SWORD));
        [key, rack, sword].into_iter().for_each(|key| rig.world().play_script(key, id).unwrap());
        let mut roots = Vec::new();
        for motion in [M::RUN_FORWARD, M::TURN_RIGHT, M::READY, M::SWORD_COMBAT, M::SLASH_HIGH] {
            rig.start(key, motion);
            for _ in 0..90 {
                rig.after(FAST);
                roots.push(rig.posed(key).object().root());
            }
        }
        let is_swords =
            |item: &&Delivered<_>| matches!(item, Delivered::Hook(it) if it.key == sword);
        assert_eq!(rig.delivered.iter().filter(is_swords).count(), 200);
        (roots, rig.delivered)
    });
    assert!(plain == smooth);
}

#[test]
fn objects_glide_while_others_change() {
    let mut rig = Rig::with_delay(0.04 - 1e-9, Vec::new(), DrawOptions::SMOOTH);
    let keys = [(); 5].map(|()| rig.enter(ObjectSpec::new(SLIDER)));
    [0.0, 0.04, 0.04].into_iter().for_each(|dt| rig.after(dt));
    for (changed, x) in [(1, 1.5), (3, 1.8), (2, 2.1)] {
        rig.world().effects_mut(keys[changed]).unwrap().set_lights(false);
        rig.after(0.01);
        keys.iter().for_each(|&key| assert_near(rig.parts(key)[0].origin, [x, 0.0, 0.0]));
    }
}
