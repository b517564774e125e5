//! One cause gives one error, whichever layer finds it.

use acanim_csequence::{NotFinite, SequenceError};
use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::sample;
use acanim_hooks::{EffectError, ScriptError};
use acanim_runtime::{
    MotionError, ObjectFlags, ProblemKind, World, WorldError, WorldOptions, limits,
};
use rstest::rstest;

use crate::rig::{Rig, lone};

#[rstest]
fn a_number_that_is_not_finite(
    #[values(
        SequenceError::NotFinite(NotFinite("x")).into(),
        EffectError::NotFinite(NotFinite("x")).into(),
        ScriptError::NotFinite(NotFinite("x")).into()
    )]
    error: WorldError,
) {
    assert!(matches!(error, WorldError::NotFinite(NotFinite("x"))) && error.code().is_none());
    assert!(matches!(error.into(), ProblemKind::Refused(WorldError::NotFinite(_))));
}

#[rstest]
fn a_limit(
    #[values(
        SequenceError::Limit(limits::CLAIMS).into(),
        EffectError::Limit(limits::CLAIMS).into(),
        ScriptError::Limit(limits::CLAIMS).into()
    )]
    error: WorldError,
) {
    assert!(matches!(error.into(), ProblemKind::Limit(limits::CLAIMS)));
}

#[test]
fn a_motion_error_keeps_its_code() {
    assert_eq!(WorldError::from(MotionError::TooManyActions).code(), Some(0x45));
}

#[rstest]
#[case(f64::NAN, 0.0, "the time isn't finite")]
#[case(0.0, f64::INFINITY, "the tick gate isn't finite")]
fn a_world_needs_finite_times(#[case] now: f64, #[case] gate: f64, #[case] text: &str) {
    let options = WorldOptions::default().with_tick_gate(gate);
    assert_eq!(World::new(sample::assets().unwrap(), now, options).unwrap_err().to_string(), text);
}

#[test]
fn the_viewer_has_to_be_finite() {
    let mut world = Rig::new().world;
    world.set_viewer(Some(Vec3::X * 3e38)).unwrap();
    assert!(world.set_viewer(Some(Vec3::NAN)).is_err() && world.shift(Vec3::X * 3e38).is_err());
    world.shift(Vec3::Y).unwrap();
    assert_eq!(world.viewer(), Some(Vec3::new(3e38, 1.0, 0.0)));
}

#[test]
fn controls_print_their_actor() {
    assert!(format!("{:?}", lone(ObjectFlags::empty()).controls(())).starts_with("Controls(Actor"));
}
