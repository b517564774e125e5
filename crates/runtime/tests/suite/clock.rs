use acanim_dat_schema::glam::Vec3;
use acanim_runtime::{ObjectFlags, ObjectSpec, WorldError, WorldOptions};
use rstest::rstest;

use crate::rig::{PROP, Rig, TICK, prop};

#[rstest]
#[case(0.05, &[50], 100)]
#[case(0.5, &[200, 200, 100], 100)]
#[case::a_short_rest_is_carried(0.42, &[200, 200], 120)]
#[case::a_longer_rest_is_played(0.24, &[200, 40], 100)]
#[case::so_is_a_rest_of_just_over_a_tick(0.234, &[200, 34], 100)]
#[case::but_not_one_just_under(0.233, &[200], 133)]
#[case::one_whole_quantum(0.2, &[200], 100)]
#[case::the_longest_gap(2.0, &[200; 10], 100)]
#[case::a_stall_is_dropped(2.001, &[], 100)]
fn a_gap_is_split_into_quanta(#[case] gap: f64, #[case] quanta: &[u32], #[case] next: u32) {
    let mut rig = Rig::new();
    rig.enter_prop();
    rig.after(gap);
    assert_eq!(rig.quanta(), quanta);
    rig.after(0.1);
    assert_eq!(rig.quanta(), [next]);
}

#[rstest]
#[case::sixty_hertz(1.0 / 30.0, 1.0 / 60.0, 30)]
#[case::a_little_fast(1.0 / 30.0, 0.0315, 60)]
#[case::too_fast(1.0 / 30.0, 0.031, 30)]
#[case::no_gate(0.0, 1.0 / 240.0, 60)]
fn objects_step_only_on_ticks(#[case] gate: f64, #[case] dt: f64, #[case] ticks: usize) {
    let mut rig = Rig::with_options(prop(&[]), WorldOptions::default().with_tick_gate(gate));
    rig.enter_prop();
    assert_eq!((0..60).filter(|_| rig.after(dt)).count(), ticks);
    assert_eq!(rig.quanta().len(), ticks);
}

#[test]
fn a_tiny_gap_waits_for_the_next_frame() {
    let mut rig = Rig::with_options(prop(&[]), WorldOptions::default().with_tick_gate(0.0));
    rig.enter_prop();
    assert!((0..20).all(|_| rig.after(0.000_19)));
    let quanta: Vec<_> = rig.host.moves.iter().map(|step| (step.quantum * 1e6).round()).collect();
    assert_eq!(quanta, [380.0; 10]);
}

#[test]
fn time_that_goes_back_only_restarts_the_gate() {
    let mut rig = Rig::new();
    rig.enter_prop();
    assert_eq!([-5.0, 0.02, 0.02, 0.05].map(|dt| rig.after(dt)), [false, false, true, true]);
    assert_eq!(rig.quanta(), [50]);
}

#[rstest]
fn a_time_that_is_not_finite_is_refused(#[values(f64::NAN, f64::INFINITY)] now: f64) {
    let mut rig = Rig::new();
    assert!(matches!(rig.world.frame(now, &mut (), &mut []), Err(WorldError::NotFinite(_))));
    assert_eq!(rig.world.now(), 0.0);
}

#[rstest]
#[case(None, true)]
#[case(Some(Vec3::new(0.0, 0.0, 96.0)), true)]
#[case(Some(Vec3::new(68.0, 0.0, 68.0)), false)]
fn only_objects_near_the_viewer_step(#[case] viewer: Option<Vec3>, #[case] steps: bool) {
    let mut rig = Rig::new();
    let key = rig.enter_prop();
    rig.world.set_viewer(viewer).unwrap();
    rig.after(TICK);
    assert_eq!((rig.object(key).is_active(), rig.position(key) > 0.0), (steps, steps));
}

#[test]
fn time_spent_inactive_is_never_played() {
    let mut rig = Rig::new();
    let key = rig.enter(ObjectSpec::new(PROP).with_flags(ObjectFlags::FROZEN));
    rig.after(0.5);
    assert!(!rig.object(key).is_active());
    rig.world.set_flags(key, ObjectFlags::default()).unwrap();
    rig.after(0.5);
    rig.after(0.05);
    assert_eq!(rig.quanta(), [50]);
}

#[test]
fn children_and_objects_out_of_the_world_are_skipped() {
    let mut rig = Rig::new();
    let parent = rig.enter_prop();
    let others = [rig.hold(parent), rig.world.create(ObjectSpec::new(PROP)).unwrap()];
    (0..3).for_each(|_| _ = rig.after(TICK));
    assert!(rig.host.moves.iter().all(|step| step.key == parent));
    assert!(others.iter().all(|&key| !rig.object(key).is_active() && rig.position(key) == 0.0));
}

#[test]
fn an_object_that_is_stepped_early_is_not_stepped_twice() {
    let mut rig = Rig::new();
    let (other, player) = (rig.enter_prop(), rig.enter_prop());
    for now in [0.01, 0.42, 0.42] {
        rig.world.step_early(player, now, &mut rig.host).unwrap();
    }
    rig.after(0.42);
    assert!(rig.host.moves.iter().map(|step| step.key).eq([player, player, other, other]));
}

#[test]
fn a_teleport_after_an_early_step_does_not_replay_its_time() {
    let mut rig = Rig::new();
    let key = rig.enter_prop();
    rig.world.step_early(key, 0.1, &mut rig.host).unwrap();
    rig.world.enter_world(key, Default::default(), true).unwrap();
    [0.1, 0.05].into_iter().for_each(|dt| _ = rig.after(dt));
    assert_eq!(rig.quanta(), [100, 50]);
}

#[test]
fn a_static_object_is_not_stepped_early() {
    let mut rig = Rig::new();
    let key = rig.enter(ObjectSpec::new(PROP).with_flags(ObjectFlags::STATIC));
    rig.world.step_early(key, 0.1, &mut rig.host).unwrap();
    assert_eq!(rig.position(key), 0.0);
}

#[test]
fn an_early_step_stands_for_one_tick_only() {
    let mut rig = Rig::new();
    let key = rig.enter_prop();
    rig.world.step_early(key, 0.05, &mut rig.host).unwrap();
    rig.world.step_early(key, 0.09, &mut rig.host).unwrap();
    [0.1, 0.1].into_iter().for_each(|dt| _ = rig.after(dt));
    assert_eq!(rig.quanta(), [50, 150]);
}

#[test]
fn an_early_step_of_a_distant_object_does_not_cost_it_a_later_one() {
    let [early, plain] = [true, false].map(|steps_early| {
        let mut rig = Rig::new();
        let key = rig.enter_prop();
        rig.world.set_viewer(Some([500.0, 0.0, 0.0].into())).unwrap();
        rig.after(0.1);
        if steps_early {
            rig.world.step_early(key, 0.2, &mut rig.host).unwrap();
        }
        rig.after(0.1);
        rig.world.set_viewer(None).unwrap();
        [0.1, 0.05].into_iter().for_each(|dt| _ = rig.after(dt));
        rig.quanta()
    });
    assert_eq!((early, plain), (vec![50], vec![50]));
}
