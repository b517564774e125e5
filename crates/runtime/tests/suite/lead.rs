//! What a body tells a presenter: its lead, its trail and its revisions.

use acanim_csequence::Reading;
use acanim_dat_schema::glam::{Quat, Vec3};
use acanim_dat_schema::{Frame, GfxObjId, MotionCommand as M, PlacementId, sample};
use acanim_runtime::stage::Lead;
use acanim_runtime::{Body, Contact, ObjectFlags, ObjectSpec, Part, Step, Surroundings};
use rstest::rstest;

use crate::lone::Lone;
use crate::rig::{PROP, human, prop};

const MESH: Part = Part::new(GfxObjId(0x0100_0009));

/// Allows this share of every move.
struct Mud(f32);

impl Surroundings for Mud {
    fn collide(&mut self, step: &Step) -> Contact {
        let origin = step.root.origin.lerp(step.wanted.origin, self.0);
        Contact::new(Frame::new(origin, step.wanted.rotation), step.on_ground)
    }
}

/// The prop steps 1 m in each keyframe, and is a quarter of the way through its second.
#[rstest]
#[case::free(1.0, 1.0, 1.0)]
#[case::scaled(2.0, 1.0, 2.0)]
#[case::mirrored(-2.0, 1.0, 2.0)]
#[case::held_up(2.0, 0.25, 0.5)]
#[case::against_a_wall(1.0, 0.0, 0.0)]
#[case::uphill(1.0, 1.5, 1.5)]
#[case::thrown(1.0, 9.0, 2.0)]
fn the_lead_lasts_until_the_next_keyframe_and_is_no_longer_than_what_was_allowed(
    #[case] scale: f32,
    #[case] allowed: f32,
    #[case] distance: f32,
) {
    let mut lone = Lone::new(ObjectSpec::new(PROP).with_scale(scale));
    lone.after(1.25 / 30.0, &mut Mud(allowed));
    let seconds = if distance > 0.0 { 0.75 / 30.0 } else { 0.0 };
    assert_lead(&lone.body, [seconds, 0.0, distance]);
}

/// `expected` has the origin's seconds, the rotation's, and the greatest distance.
#[track_caller]
fn assert_lead(body: &Body, expected: [f32; 3]) {
    let lead = body.lead();
    let actual =
        Vec3::new(lead.origin_seconds, lead.rotation_seconds, lead.max_distance_squared.sqrt());
    assert!(actual.abs_diff_eq(expected.into(), 1e-5), "{lead:?}");
}

#[test]
fn it_is_of_the_keyframe_that_was_left_last() {
    let mut records = prop(&[]);
    if let acanim_dat_schema::Record::Animation(animation) = &mut records[0] {
        let step = |size| Frame::new(Vec3::Y * size, Quat::from_rotation_z(size / 10.0));
        animation.pos_frames = Some((1..=300u16).map(f32::from).map(step).collect());
    }
    let mut lone = Lone::with(records, ObjectSpec::new(PROP));
    lone.after(3.5 / 30.0, &mut ());
    assert_lead(&lone.body, [0.5 / 30.0, 0.5 / 30.0, 3.0]);
}

#[rstest]
#[case::hidden(|it: &mut Body| it.set_hidden(true, &mut ()))]
#[case::frozen(|it: &mut Body| it.set_flags(ObjectFlags::FROZEN))]
#[case::in_the_air(|it: &mut Body| _ = it.set_on_ground(false, &mut ()))]
#[case::on_a_held_keyframe(|it: &mut Body| it.set_table(sample::DOOR_TABLE, &mut ()).unwrap())]
fn what_stands_still_has_no_lead(#[case] halt: fn(&mut Body)) {
    let mut lone = Lone::new(ObjectSpec::new(PROP));
    lone.after(0.04, &mut ());
    halt(&mut lone.body);
    lone.after(0.04, &mut ());
    assert_eq!(lone.body.lead(), Lead::default());
}

#[rstest]
fn each_stepped_root_is_due_when_steady_motion_reaches_it(
    #[values(M::WALK_FORWARD, M::SIDE_STEP_RIGHT, M::TURN_RIGHT)] motion: M,
    #[values(0.4, 1.0, 2.3, -0.4, -1.0, -2.3)] speed: f32,
    #[values(Reading::Whole, Reading::Inset)] reading: Reading,
) {
    let mut lone = Lone::new(human().with_reading(reading));
    lone.body.controls(()).start(motion, speed).unwrap();
    lone.after(1.5, &mut ());
    let mut step = || {
        let (from, was) = (lone.body.root(), lone.body.lead());
        lone.after(5.0 / 144.0, &mut ());
        let (to, lead) = (lone.body.root(), lone.body.lead());
        let turn = (from.rotation.conjugate() * to.rotation).z.abs().asin() * 2.0;
        let stepped = from.origin.distance(to.origin) + turn;
        let seconds = |lead: Lead| lead.origin_seconds + lead.rotation_seconds;
        (stepped, 5.0 / 144.0 + seconds(lead) - seconds(was))
    };
    let steps: Vec<_> = (0..200).map(|_| step()).collect();
    let [way, time] = [steps.iter().map(|it| it.0).sum::<f32>(), steps.iter().map(|it| it.1).sum()];
    for (stepped, seconds) in steps {
        assert!((stepped / (way / time) - seconds).abs() < 7e-5, "{stepped} in {seconds} s");
    }
}

/// Rounding can leave playback exactly at the top, with the extra move still to come.
#[test]
fn a_backward_loop_that_has_only_just_wrapped_leads_by_one_keyframe() {
    let mut lone = Lone::new(human().with_reading(acanim_csequence::Reading::Whole));
    lone.body.controls(()).start(M::TURN_RIGHT, -1.0).unwrap();
    lone.body.remove_links(&mut ());
    lone.body.set_placement(PlacementId::DEFAULT);
    assert_eq!(lone.body.actor().sequencer().sequence().frame(), 24.0);
    // The loop makes 25 moves in the time of 24 keyframes.
    assert_lead(&lone.body, [0.0, 24.0 / 25.0 / 30.0, 0.0]);
}

#[test]
fn the_trail_counts_steps_and_follows_the_hosts_clock_and_space() {
    let mut lone = Lone::new(human());
    [0.25, 0.01].into_iter().for_each(|dt| lone.after(dt, &mut ()));
    assert_eq!((lone.body.trail().steps, lone.body.trail().stepped_at), (2, 0.25));
    let cuts = lone.body.trail().cuts;
    lone.after(-10.0, &mut ());
    [Vec3::X, Vec3::Y * 2.0].into_iter().for_each(|by| lone.body.shift(by).unwrap());
    let trail = lone.body.trail();
    assert!((trail.stepped_at + 9.75).abs() < 1e-9);
    assert_eq!((trail.shifted, trail.cuts), (Vec3::new(1.0, 2.0, 0.0), cuts));
}

#[test]
fn shifts_too_large_to_add_up_are_a_cut() {
    let mut body = Lone::new(human()).body;
    let cuts = body.trail().cuts;
    body.shift(Vec3::X * -3e38).unwrap();
    assert!(body.trail().shifted == Vec3::ZERO && body.trail().cuts != cuts);
}

/// Which of the cuts, the sample, the residence, the parts and the look a call changes.
#[rstest]
#[case::entering(|it: &mut Body| _ = it.enter_world(Frame::IDENTITY, true, &mut ()), "cut sample residence")]
#[case::leaving(|it: &mut Body| _ = it.leave_world(&mut ()), "cut residence")]
#[case::a_root(|it: &mut Body| _ = it.set_root(Frame::at(Vec3::X)), "cut")]
#[case::the_same_root(|it: &mut Body| _ = it.set_root(Frame::IDENTITY), "")]
#[case::a_teleport(|it: &mut Body| _ = it.teleport(Frame::IDENTITY, true, &mut ()), "cut")]
#[case::a_table(|it: &mut Body| _ = it.set_table(sample::DOOR_TABLE, &mut ()), "cut sample")]
#[case::a_placement(|it: &mut Body| it.set_placement(PlacementId::DEFAULT), "sample")]
#[case::a_mesh(|it: &mut Body| _ = it.set_part_mesh(0, MESH.mesh), "sample look")]
#[case::availability(|it: &mut Body| _ = it.set_part_available(0, false), "sample parts")]
#[case::still_available(|it: &mut Body| _ = it.set_part_available(0, true), "sample")]
#[case::more_parts(|it: &mut Body| _ = it.set_parts(&[MESH; 2]), "cut sample parts look")]
#[case::no_draw(|it: &mut Body| it.effects_mut().set_no_draw(true), "look")]
fn each_counter_has_its_causes(#[case] call: fn(&mut Body), #[case] expected: &str) {
    let counters = |body: &Body| {
        let (cuts, revision) = (body.trail().cuts, body.revision());
        [
            cuts.into(),
            revision.sample,
            revision.residence.into(),
            revision.parts.into(),
            body.look_revision(),
        ]
    };
    let mut body = Lone::new(ObjectSpec::new(PROP)).body;
    let before = counters(&body);
    call(&mut body);
    let names = ["cut", "sample", "residence", "parts", "look"].into_iter();
    let risen =
        names.zip(before.into_iter().zip(counters(&body))).filter(|(_, (old, new))| new > old);
    assert_eq!(risen.map(|(name, _)| name).collect::<Vec<_>>().join(" "), expected);
}

#[test]
fn the_sample_is_of_the_last_step_whatever_has_been_started_since() {
    let mut lone = Lone::new(human());
    lone.body.controls(()).start(M::WALK_FORWARD, 1.0).unwrap();
    lone.after(9.25 / 30.0, &mut ());
    lone.body.controls(()).start(M::DEAD, 1.0).unwrap();
    let sample = lone.body.sample().unwrap();
    assert_eq!((sample.clip.id(), sample.from, sample.to), (sample::WALK, 3, 4));
    assert!((sample.weight - 0.25).abs() < 1e-6);
    lone.body.leave_world(&mut ());
    assert!(lone.body.sample().is_none());
}
