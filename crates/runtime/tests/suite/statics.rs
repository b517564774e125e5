use acanim_dat_schema::glam::{Quat, Vec3};
use acanim_dat_schema::{MotionCommand as M, sample};
use acanim_hooks::Delivered;
use acanim_motiontable::Request;
use acanim_runtime::{ObjectFlags, ObjectSpec, WorldOptions};
use rstest::rstest;

use crate::rig::{PROP, Rig, TICK, prop, tagged};

fn scenery() -> ObjectSpec {
    ObjectSpec::new(PROP).with_flags(ObjectFlags::STATIC)
}

#[rstest]
#[case::unsplit(&[0.42], 12.6)]
#[case::waits(&[0.031], 0.0)]
#[case::then_catches_up(&[0.02, 0.012], 0.96)]
#[case::drops_a_stall(&[2.5, 0.1], 3.0)]
fn a_static_object_has_a_clock_of_its_own(#[case] gaps: &[f64], #[case] position: f64) {
    let mut rig = Rig::with_options(prop(&[]), WorldOptions::default().with_tick_gate(0.0));
    let key = rig.enter(scenery());
    rig.world.set_viewer(Some(Vec3::X * 1000.0)).unwrap();
    gaps.iter().for_each(|&gap| _ = rig.after(gap));
    assert!((rig.position(key) - position).abs() < 1e-9);
    assert!(
        rig.host.calls.is_empty()
            && rig.object(key).root().origin == Vec3::ZERO
            && !rig.object(key).is_active()
    );
}

#[test]
fn its_omega_is_radians_a_step() {
    let mut rig = Rig::new();
    let key = rig.enter(scenery());
    rig.world.effects_mut(key).unwrap().set_omega(Vec3::Z * 0.25).unwrap();
    [0.05, 1.0].into_iter().for_each(|gap| _ = rig.after(gap));
    assert!(rig.object(key).root().rotation.abs_diff_eq(Quat::from_rotation_z(0.5), 1e-6));
}

#[rstest]
#[case::without_a_default_animation(ObjectSpec::new(sample::HUMAN).with_table(sample::HUMAN_TABLE).with_flags(ObjectFlags::STATIC))]
#[case::frozen(scenery().with_flags(ObjectFlags::FROZEN))]
fn some_statics_never_step(#[case] spec: ObjectSpec) {
    let mut rig = Rig::new();
    let key = rig.enter(spec);
    rig.after(0.1);
    assert_eq!(rig.position(key), 0.0);
}

#[test]
fn its_hooks_come_after_those_of_ordinary_objects() {
    let mut rig = Rig::with(prop(&[tagged(1)]));
    let (first, second) = (rig.enter(scenery()), rig.enter_prop());
    rig.after(TICK);
    assert!(
        matches!(rig.delivered[..], [Delivered::Hook(a), Delivered::Hook(b)] if (a.key, b.key) == (second, first))
    );
}

#[test]
fn its_links_complete_but_its_instant_motions_wait() {
    let mut rig = Rig::new();
    let key = rig.enter(scenery().with_table(sample::DOOR_TABLE));
    rig.world.controls(key).unwrap().perform(Request::Do(M::OFF, 1.0)).unwrap();
    rig.after(0.1);
    assert_eq!(rig.completions(), []);
    rig.world.controls(key).unwrap().perform(Request::Do(M::ON, 1.0)).unwrap();
    rig.after(1.1);
    assert_eq!(rig.completions(), [(M::OFF, true), (M::ON, true)]);
}

#[test]
fn it_does_not_replay_the_time_that_it_was_frozen() {
    let mut rig = Rig::new();
    let key = rig.enter(scenery().with_flags(ObjectFlags::FROZEN));
    rig.after(1.5);
    rig.world.set_flags(key, ObjectFlags::STATIC).unwrap();
    rig.after(0.5);
    assert_eq!(rig.position(key), 15.0);
}
