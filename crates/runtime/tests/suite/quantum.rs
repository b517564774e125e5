use std::f32::consts::FRAC_PI_2;

use acanim_dat_schema::glam::{Quat, Vec3};
use acanim_dat_schema::{Frame, HookKind, MotionCommand as M};
use acanim_motiontable::Request;
use acanim_runtime::{Contact, ObjectSpec};
use rstest::rstest;

use crate::rig::{PROP, Rig, SCRIPT, TICK, human, prop, script};

#[test]
fn the_host_is_called_in_order() {
    let hooks = [1, 0].map(|ethereal| (0.0, HookKind::Ethereal { ethereal }));
    let mut rig = Rig::with(vec![script(SCRIPT, &hooks)]);
    let key = rig.enter(human());
    rig.start(key, M::RUN_FORWARD);
    rig.world.play_script(key, SCRIPT).unwrap();
    rig.host.occupied = true;
    rig.after(0.0);
    rig.host.calls.clear();
    rig.host.contact = Some(Contact::new(Frame::at(Vec3::Z), false));
    rig.after(TICK);
    assert_eq!(rig.host.calls, ["is_occupied", "adjust_step", "collide", "launch"]);
    assert_eq!(
        (rig.object(key).root().origin, rig.cycle(key), &rig.host.launches[..]),
        (Vec3::Z, M::FALLING, &[Vec3::Y * 4.0][..])
    );
}

#[rstest]
#[case::scaled(true, Vec3::new(-3.0, 0.0, 0.0))]
#[case::in_the_air(false, Vec3::ZERO)]
fn root_motion_is_in_the_objects_axes_and_needs_the_ground(
    #[case] on_ground: bool,
    #[case] expected: Vec3,
) {
    let mut rig = Rig::new();
    let key = rig.world.create(ObjectSpec::new(PROP).with_scale(3.0)).unwrap();
    rig.world
        .enter_world(key, Frame::new(Vec3::ZERO, Quat::from_rotation_z(FRAC_PI_2)), on_ground)
        .unwrap();
    rig.after(TICK);
    assert!(rig.object(key).root().origin.abs_diff_eq(expected, 1e-5));
}

#[test]
fn an_object_turns_in_the_air() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    rig.world.set_on_ground(key, false).unwrap();
    rig.start(key, M::TURN_RIGHT);
    rig.after(0.5);
    assert!(rig.object(key).root().rotation.z < -0.2);
}

#[test]
fn the_host_can_replace_the_step() {
    let mut rig = Rig::new();
    let key = rig.enter_prop();
    rig.host.step = Some(Frame::at(Vec3::X));
    rig.after(TICK);
    assert_eq!(
        (rig.host.moves[0].wanted, rig.object(key).root()),
        (Frame::at(Vec3::X), Frame::at(Vec3::X))
    );
}

#[rstest]
fn a_hosts_frame_that_is_not_finite_is_refused(#[values(0, 1)] which: usize) {
    let mut rig = Rig::new();
    let (key, bad) = (rig.enter_prop(), Frame::at(Vec3::NAN));
    match which {
        0 => rig.host.step = Some(bad),
        _ => rig.host.contact = Some(Contact::new(bad, true)),
    }
    rig.after(TICK);
    assert!(rig.object(key).root().is_finite());
    assert_eq!(rig.problem_texts(), ["the root isn't finite, or its rotation is zero"]);
}

#[rstest]
#[case::stopped_by_walking(true, Vec3::ZERO)]
#[case::kept_in_the_air(false, Vec3::Z * 2.0)]
fn omega_turns_about_the_worlds_axes(#[case] on_ground: bool, #[case] left: Vec3) {
    let mut rig = Rig::new();
    let (key, tilt) =
        (rig.world.create(ObjectSpec::new(PROP)).unwrap(), Quat::from_rotation_x(1.0));
    rig.world.enter_world(key, Frame::new(Vec3::ZERO, tilt), on_ground).unwrap();
    rig.world.effects_mut(key).unwrap().set_omega(Vec3::Z * 2.0).unwrap();
    rig.after(0.1);
    assert!(rig.object(key).root().rotation.abs_diff_eq(Quat::from_rotation_z(0.2) * tilt, 1e-6));
    assert_eq!(rig.object(key).effects().omega(), left);
}

#[test]
fn a_standing_object_keeps_its_omega() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    rig.world.effects_mut(key).unwrap().set_omega(Vec3::Z * 2.0).unwrap();
    (0..3).for_each(|_| _ = rig.after(0.1));
    assert!(rig.object(key).root().rotation.abs_diff_eq(Quat::from_rotation_z(0.6), 1e-6));
}

#[test]
fn links_and_instant_motions_complete_in_a_step() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    rig.start(key, M::TURN_RIGHT);
    rig.after(0.1);
    rig.world.controls(key).unwrap().perform(Request::Do(M::NON_COMBAT, 1.0)).unwrap();
    rig.after(0.1);
    assert_eq!(rig.completions(), [(M::TURN_RIGHT, true), (M::NON_COMBAT, true)]);
}

#[test]
fn a_hidden_object_stands_still_but_its_instant_motions_complete() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    rig.world.set_hidden(key, true).unwrap();
    rig.world.effects_mut(key).unwrap().set_omega(Vec3::Z).unwrap();
    rig.world.controls(key).unwrap().perform(Request::Do(M::READY, 2.0)).unwrap();
    rig.after(0.1);
    assert_eq!(
        (rig.position(key), rig.object(key).root(), rig.completions()),
        (0.0, Frame::IDENTITY, vec![(M::READY, true)])
    );
}

#[test]
fn a_scale_hook_multiplies_root_motion_from_the_next_frame() {
    let mut rig = Rig::with(prop(&[HookKind::Scale { end: 10.0, time: 0.0 }]));
    let key = rig.enter_prop();
    assert_eq!([(); 2].map(|()| (rig.after(TICK), rig.object(key).root().origin.y).1), [1.0, 11.0]);
}

#[test]
fn an_occupied_object_stays_ethereal_until_it_is_free() {
    let mut rig =
        Rig::with(prop(&[HookKind::Ethereal { ethereal: 1 }, HookKind::Ethereal { ethereal: 0 }]));
    let key = rig.enter_prop();
    let is_ethereal = [true, true, false, true].map(|occupied| {
        rig.host.occupied = occupied;
        rig.after(TICK);
        rig.object(key).effects().is_ethereal()
    });
    assert_eq!(is_ethereal, [true, true, false, false]);
    assert_eq!(rig.host.calls.iter().filter(|&&call| call == "is_occupied").count(), 3);
}

#[rstest]
fn an_absurd_speed_is_reported_and_the_frame_ends(#[values(1e20, -1e20)] speed: f32) {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    rig.world.controls(key).unwrap().start(M::RUN_FORWARD, speed).unwrap();
    let memory = allocation_counter::measure(|| _ = rig.after(2.0));
    assert!(memory.bytes_max < 64 << 20 && rig.object(key).root().is_finite());
    assert_eq!(rig.problem_texts()[0], "the limit of 4096 nodes in one update is met");
}
