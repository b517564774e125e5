//! The rules of flight that the corpus doesn't reach.

use acanim_movement::glam::Vec3;
use acanim_movement::wire::StateWord;
use acanim_movement::{Flight, Impact};
use rstest::rstest;

fn flight(state: StateWord, velocity: Vec3) -> Flight {
    let mut flight = Flight::default();
    flight.state = state;
    flight.set_velocity(velocity);
    flight
}

fn impact(ground: Option<Vec3>, hit: Option<Vec3>) -> Impact {
    let mut impact = Impact::default();
    (impact.ground, impact.hit) = (ground, hit);
    impact
}

#[rstest]
#[case::slow_stops_dead(1.2, 20.0, 0.0)]
#[case::middling_has_the_usual_friction(2.4, 20.0, 0.05)]
#[case::fast_on_a_gentle_slope_too(3.0, 5.0, 0.05)]
#[case::fast_on_a_steep_slope_glides(3.0, 20.0, 0.8)]
fn a_sledder_keeps_a_share_of_its_speed_for_each_second(
    #[case] speed: f32,
    #[case] slope: f32,
    #[case] share: f32,
) {
    let (sin, cos) = slope.to_radians().sin_cos();
    let mut sled = flight(StateWord::SLEDDING, Vec3::X * speed);
    sled.end_step(impact(Some(Vec3::new(0.0, sin, cos)), None), [true, true]);
    sled.begin_step(1.0, true);
    assert!((sled.velocity().x - speed * share).abs() < 1e-4, "{}", sled.velocity());
}

#[rstest]
#[case::in_open_air(None, [false, false], true)]
#[case::at_a_wall(Some(Vec3::NEG_X), [false, false], false)]
#[case::on_landing(None, [false, true], false)]
fn a_missile_is_one_until_it_meets_something(
    #[case] hit: Option<Vec3>,
    #[case] on_ground: [bool; 2],
    #[case] flies_on: bool,
) {
    let missile = StateWord::MISSILE | StateWord::ALIGN_PATH | StateWord::PATH_CLIPPED;
    let mut arrow = flight(missile, Vec3::X * 20.0);
    arrow.end_step(impact(None, hit), on_ground);
    assert_eq!(arrow.state, if flies_on { missile } else { StateWord::empty() });
}

#[test]
fn what_fails_to_leave_the_ground_keeps_only_its_speed_along_it() {
    let mut ball = flight(StateWord::GRAVITY, Vec3::new(2.0, 0.0, 3.0));
    ball.end_step(Impact::default(), [true, true]);
    assert_eq!(ball.velocity(), Vec3::X * 2.0);
}

#[rstest]
fn a_fall_gets_going_at_any_length_of_step(#[values(0.001, 0.01, 0.029, 0.034)] step: f32) {
    let mut ball = flight(StateWord::GRAVITY, Vec3::ZERO);
    let steps = (1.0 / step).round();
    (0..steps as usize).for_each(|_| _ = ball.begin_step(step, false));
    assert!((ball.velocity().z + 9.8 * step * steps).abs() < 0.01, "{}", ball.velocity());
}
