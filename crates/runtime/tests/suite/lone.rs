//! A body without a world: its ticker, its surroundings and its events.

use std::f32::consts::FRAC_PI_2;

use acanim_dat_schema::glam::{Quat, Vec3};
use acanim_dat_schema::{Frame, HookKind, MotionCommand as M, Record, sample};
use acanim_motiontable::{EventSink, MotionDone};
use acanim_runtime::wire::ServerId;
use acanim_runtime::{
    Body, BodyEvent, BodyEvents, BodySink, ErrandEnd, Host, LevelFloor, ObjectFlags, ObjectKey,
    ObjectSpec, Surroundings, Ticker, WorldError, limits,
};
use rstest::rstest;

use crate::rig::{PROP, Rig, TICK, human, prop, tagged};

pub(crate) struct Lone {
    pub(crate) body: Body,
    pub(crate) events: BodyEvents,
    ticker: Ticker,
}

impl Lone {
    /// On the ground at the origin, at time 0.
    pub(crate) fn new(spec: ObjectSpec) -> Self {
        Self::with(prop(&[]), spec)
    }

    pub(crate) fn with(records: Vec<Record>, spec: ObjectSpec) -> Self {
        let mut body = Body::new(Rig::with(records).world.assets(), spec, 0.0, &mut ()).unwrap();
        body.enter_world(Frame::IDENTITY, true, &mut ()).unwrap();
        Self { body, events: BodyEvents::new(), ticker: Ticker::new(0.0) }
    }

    pub(crate) fn after(&mut self, dt: f64, surroundings: &mut impl Surroundings) {
        let moment = self.ticker.advance(self.body.now() + dt).unwrap();
        self.body.frame(moment, surroundings, &mut self.events);
    }
}

#[rstest]
#[case::at_once(Ticker::new(5.0), &[(5.0, false), (5.031, false), (5.032, true), (5.06, false)])]
#[case::set_back(Ticker::new(5.0), &[(1.0, false), (1.02, false), (1.04, true)])]
#[case::a_wide_gate(Ticker::new(5.0).with_gate(0.5), &[(5.497, false), (5.499, true)])]
#[case::no_gate(Ticker::new(5.0).with_gate(0.0), &[(5.0, true), (4.9999, false), (5.0, true)])]
fn a_ticker_says_which_frames_are_ticks(
    #[case] mut ticker: Ticker,
    #[case] frames: &[(f64, bool)],
) {
    for &(now, is_tick) in frames {
        let moment = ticker.advance(now).unwrap();
        assert_eq!((moment.now(), moment.is_tick()), (now, is_tick));
    }
}

#[rstest]
#[case(Ticker::new(0.0), f64::NAN, "the time isn't finite")]
#[case(Ticker::new(f64::INFINITY), 1.0, "the time isn't finite")]
#[case(Ticker::new(0.0).with_gate(f64::NAN), 1.0, "the tick gate isn't finite")]
fn a_ticker_needs_finite_numbers(#[case] mut ticker: Ticker, #[case] now: f64, #[case] text: &str) {
    assert_eq!(ticker.advance(now).unwrap_err().to_string(), text);
}

#[test]
fn an_engine_can_run_the_quanta_itself() {
    let Lone { mut body, mut events, mut ticker } =
        Lone::with(prop(&[HookKind::NoDraw { no_draw: 1 }]), ObjectSpec::new(PROP).with_scale(2.0));
    let mut steps = Vec::new();
    for quantum in body.start_frame(ticker.advance(0.25).unwrap(), None, &mut events) {
        let step = body.begin(quantum, &mut (), &mut events);
        body.end(&step, step.over_ground(3.0), &mut (), &mut events);
        assert!(step.on_ground && step.flight == Vec3::ZERO && step.quantum == quantum.seconds());
        steps.push((step.quantum as f32, step.root.origin.y, step.wanted.origin.y));
    }
    assert_eq!(steps, [(0.2, 0.0, 12.0), (0.05, 12.0, 14.0)]);
    assert_eq!((body.root().origin.z, body.velocity(), body.now()), (3.0, Vec3::Y * 40.0, 0.25));
    assert!(!body.effects().no_draw(), "a hook waits for the end of the frame");
    body.finish_frame(&mut (), &mut events);
    assert!(body.effects().no_draw());
}

#[test]
fn a_hook_has_its_effect_once_however_long_it_waits_to_be_drained() {
    let hook = HookKind::NoDraw { no_draw: 1 };
    let mut lone = Lone::with(prop(&[tagged(1), hook]), ObjectSpec::new(PROP));
    lone.after(TICK, &mut ());
    lone.body.effects_mut().set_no_draw(false);
    lone.after(TICK, &mut ());
    assert!(!lone.body.effects().no_draw());
    assert!(lone.events.drain().eq([tagged(1), hook].map(|kind| BodyEvent::Hook(kind.into()))));
    (0..10).for_each(|_| lone.after(1.0, &mut ()));
    assert!(lone.body.effects().no_draw() && lone.events.drain().count() == 2);
}

#[test]
fn events_come_in_a_worlds_order_and_problems_are_kept_apart() {
    fn report(mut sink: impl BodySink) {
        sink.errand_ended(ErrandEnd::TooFar);
        sink.refused(WorldError::InvalidRoot);
        sink.hook(&tagged(1).into());
        sink.limit_met(limits::PROBLEMS);
        sink.motion_done(MotionDone::new(M::WAVE, true));
    }
    let mut events = BodyEvents::new();
    report(&mut events);
    assert!(events.drain().eq([
        BodyEvent::MotionDone(MotionDone::new(M::WAVE, true)),
        BodyEvent::Hook(tagged(1).into()),
        BodyEvent::ErrandEnded(ErrandEnd::TooFar),
    ]));
    let problems: Vec<_> = events.drain_problems().collect();
    assert!(matches!(problems[..], [WorldError::InvalidRoot, WorldError::Limit(limits::PROBLEMS)]));
    assert_eq!((events.drain().count(), events.drain_problems().count()), (0, 0));
    events.limit_met(limits::PROBLEMS);
    assert_eq!(events.drain().count(), 0);
}

#[test]
fn by_default_the_world_is_open_and_empty() {
    let (key, root) = (ObjectKey::default(), Frame::at(Vec3::X));
    assert_eq!((().viewer(), ().target(ServerId(1))), (None, None));
    assert!(!Surroundings::is_occupied(&mut ()) && !Host::is_occupied(&mut (), key));
    assert!(Surroundings::accepts_snap(&mut (), &root) && Host::accepts_snap(&mut (), key, &root));
}

#[test]
fn a_lone_door_stays_ethereal_while_it_is_occupied() {
    struct Doorway(bool);
    impl Surroundings for Doorway {
        fn is_occupied(&mut self) -> bool {
            self.0
        }
    }
    let mut door = Lone::new(ObjectSpec::new(sample::DOOR));
    for motion in [M::ON, M::OFF] {
        door.body.controls(()).start(motion, 1.0).unwrap();
        door.after(1.5, &mut Doorway(true));
        assert!(door.body.effects().is_ethereal());
    }
    door.after(TICK, &mut Doorway(false));
    assert!(!door.body.effects().is_ethereal());
}

#[rstest]
#[case::falls(ObjectFlags::empty(), &[(10.0, false), (9.853, false), (9.608, false), (9.5, true)])]
#[case::floats(ObjectFlags::GRAVITY, &[(10.0, false); 4])]
fn over_a_level_floor_gravity_brings_it_down(
    #[case] cleared: ObjectFlags,
    #[case] heights: &[(f32, bool)],
) {
    let (spec, mut floor, mut rig) = (human().without_flags(cleared), LevelFloor(9.5), Rig::new());
    let (mut lone, key) = (Lone::new(spec), rig.enter(spec));
    lone.body.teleport(Frame::at(Vec3::Z * 10.0), false, &mut ()).unwrap();
    rig.world.teleport(key, Frame::at(Vec3::Z * 10.0), false).unwrap();
    for &(height, on_ground) in heights {
        lone.after(0.1, &mut floor);
        rig.world.frame(lone.body.now(), &mut floor, &mut []).unwrap();
        for body in [&lone.body, rig.object(key).body()] {
            assert!((body.root().origin.z - height).abs() < 1e-4, "{:?}", body.root());
            assert_eq!(body.actor().is_on_ground(), on_ground);
        }
    }
}

#[test]
fn a_runner_that_leaves_the_ground_flies_on_the_way_it_faces() {
    let mut lone = Lone::new(human());
    lone.body.set_root(Frame::new(Vec3::ZERO, Quat::from_rotation_z(FRAC_PI_2))).unwrap();
    lone.body.controls(()).start(M::RUN_FORWARD, 1.0).unwrap();
    assert_eq!(lone.body.set_on_ground(true, &mut ()), None);
    assert_eq!(lone.body.set_on_ground(false, &mut ()), Some(Vec3::Y * 4.0));
    lone.after(0.1, &mut LevelFloor(-5.0));
    assert!(lone.body.root().origin.abs_diff_eq(Vec3::new(-0.4, 0.0, -0.049), 1e-5));
    assert!(lone.body.velocity().abs_diff_eq(Vec3::new(-4.0, 0.0, -0.49), 1e-4));
}

#[rstest]
#[case::stays_above(false, 1.0, -0.1, (0.0, false))]
#[case::just_touches(false, 1.0, 0.0, (0.0, true))]
#[case::lands_on_a_rise(false, 1.0, 1.0, (1.0, true))]
#[case::slides_downhill(true, 1.0, -0.03, (-0.03, true))]
#[case::at_rest_stays_put(true, 0.0, -1.0, (0.0, true))]
fn a_step_meets_the_ground(
    #[case] on_ground: bool,
    #[case] speed: f32,
    #[case] height: f32,
    #[case] expected: (f32, bool),
) {
    let mut rig = Rig::new();
    let key = rig.enter(human().without_flags(ObjectFlags::GRAVITY));
    rig.world.set_on_ground(key, on_ground).unwrap();
    rig.world.set_velocity(key, Vec3::X * speed).unwrap();
    rig.after(TICK);
    let contact = rig.host.moves[0].over_ground(height);
    assert_eq!((contact.root.origin.z, contact.on_ground), expected);
}

#[test]
fn a_body_is_not_made_at_a_time_that_is_not_finite() {
    let error = Body::new(&sample::assets().unwrap(), human(), f64::NAN, &mut ()).unwrap_err();
    assert_eq!(error.to_string(), "the time isn't finite");
}

#[test]
fn lone_bodies_take_different_random_delays_and_the_same_ones_every_time() {
    use acanim_dat_schema::HookKind;
    let call = HookKind::CallPes { script_id: sample::FADE_OUT, pause: 5.0 };
    let assets =
        crate::rig::Rig::with(vec![crate::rig::script(crate::rig::SCRIPT, &[(0.0, call)])])
            .world
            .assets()
            .clone();
    let delay = |x: f32| {
        let (mut events, mut ticker) = (BodyEvents::new(), Ticker::new(0.0));
        let mut body =
            Body::new(&assets, ObjectSpec::new(sample::SWORD), 0.0, &mut events).unwrap();
        body.enter_world(Frame::at(Vec3::X * x), true, &mut events).unwrap();
        body.play_script(crate::rig::SCRIPT).unwrap();
        (1..600).find(|&frame| {
            body.frame(ticker.advance(f64::from(frame) / 100.0).unwrap(), &mut (), &mut events);
            body.effects().parts()[0].translucency > 0.0
        })
    };
    assert!(delay(1.0).is_some() && delay(1.0) == delay(1.0) && delay(1.0) != delay(2.0));
}
