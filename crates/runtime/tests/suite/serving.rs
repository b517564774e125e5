//! A body on a server, between its player's client and another client.

use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::{Frame, MotionCommand as M};
use acanim_motiontable::ActiveMotion;
use acanim_runtime::wire::{
    Anchor, CellId, HoldKey, JumpReport, MoveToState, RawAxis, RawState, ServerId, ServerMessage,
    Stamps, WireAction,
};
use acanim_runtime::{
    Announcement, Body, BodyEvent, Contact, Errand, LevelFloor, MotionError, Step, Surroundings,
    Target, Ticker,
};
use rstest::rstest;

use crate::lone::Lone;
use crate::rig::{TICK, human};

const BLOCK: Anchor = Anchor(0xA9B4);

fn lone() -> Lone {
    Lone::new(human().with_run_rate(1.5))
}

fn run(it: &mut Lone, seconds: f64, surroundings: &mut impl Surroundings) {
    let mut ticker = Ticker::new(it.body.now());
    for _ in 0..(seconds / TICK).round() as u32 {
        let moment = ticker.advance(it.body.now() + TICK).unwrap();
        it.body.frame(moment, surroundings, &mut it.events);
    }
}

fn report(state: RawState) -> MoveToState {
    MoveToState { state, on_ground: true, ..MoveToState::default() }
}

fn target(_: ServerId) -> Option<Target> {
    Some(Target::new(Vec3::new(6.0, 2.0, 0.0), Default::default()))
}

/// Has another client's copy of a body follow what the server announces, by way of its bytes.
fn pass_on(server: &Body, what: Announcement, observer: &mut Lone) {
    let bytes = server.announce(what, &mut Stamps::default(), BLOCK, CellId(0)).encode().unwrap();
    let Some(ServerMessage::Movement { update, .. }) = ServerMessage::decode(&bytes).unwrap()
    else {
        panic!("it should be a movement");
    };
    let Lone { body, events, .. } = observer;
    body.apply_movement(&update.movement, update.autonomous, BLOCK, target, events).unwrap();
}

#[rstest]
fn the_server_and_an_observer_play_what_the_client_does(
    #[values(&[M::WALK_FORWARD][..], &[M::WALK_BACKWARDS, M::TURN_LEFT], &[M::SIDE_STEP_LEFT], &[])]
    keys: &[M],
    #[values(false, true)] runs: bool,
) {
    let (mut client, mut server, mut observer) = (lone(), lone(), Lone::new(human()));
    client.body.controls(()).hold_run(runs).unwrap();
    keys.iter().for_each(|&key| client.body.controls(()).press(key, 1.0).unwrap());
    let held = client.body.actor().interpreter().raw_state();
    server.body.follow_keys(&report(held.clone()), &mut server.events).unwrap();
    pass_on(&server.body, Announcement::Keys, &mut observer);

    assert_eq!(server.body.actor().interpreter().raw_state(), held);
    let [client, server, observer] = [client, server, observer].map(|mut it| {
        run(&mut it, 2.0, &mut ());
        it.body.root().origin
    });
    assert_eq!(client == Vec3::ZERO, keys.is_empty());
    assert!(client.distance(server) < 0.01, "{client} {server}");
    assert!(client.distance(observer) < 0.01, "{client} {observer}");
}

#[test]
fn a_reported_speed_does_not_compound() {
    let mut server = Lone::new(human());
    let forward = RawAxis::new(M::WALK_FORWARD, 1.5);
    let running = report(RawState { hold_key: HoldKey::Run, forward, ..RawState::default() });
    (0..3).for_each(|_| server.body.follow_keys(&running, &mut ()).unwrap());
    let played = server.body.actor().interpreter().interpreted().forward();
    assert_eq!(played, ActiveMotion::new(M::RUN_FORWARD, 1.5));
}

#[test]
fn an_action_in_several_reports_is_played_once_by_everyone() {
    let (mut server, mut observer) = (lone(), lone());
    let wave = WireAction { motion: M::WAVE, stamp: 9, autonomous: true, speed: 1.0 };
    for _ in 0..3 {
        let waving = report(RawState { actions: vec![wave], ..RawState::default() });
        server.body.follow_keys(&waving, &mut server.events).unwrap();
        pass_on(&server.body, Announcement::Keys, &mut observer);
    }
    for mut it in [server, observer] {
        run(&mut it, 10.0, &mut ());
        let is_wave = |it: &_| matches!(it, BodyEvent::MotionDone(done) if done.motion == M::WAVE);
        assert_eq!(it.events.drain().filter(is_wave).count(), 1);
    }
}

#[rstest]
#[case(RawState { stance: M::WAVE, ..RawState::default() })]
#[case(RawState { turn: RawAxis::new(M::DEAD, 1.0), ..RawState::default() })]
#[case(RawState { forward: RawAxis::new(M::WALK_FORWARD, f32::NAN), ..RawState::default() })]
fn keys_that_no_client_holds_change_nothing(#[case] keys: RawState) {
    let mut server = lone();
    let before = server.body.actor().interpreter().clone();
    assert!(server.body.follow_keys(&report(keys), &mut ()).is_err());
    assert_eq!(server.body.actor().interpreter(), &before);
}

#[test]
fn a_reported_jump_is_flown_and_announced() {
    let (mut server, mut stamps) = (lone(), Stamps::default());
    let jump = JumpReport { extent: 1.0, velocity: Vec3::new(0.0, 3.0, 5.0), ..Default::default() };
    assert_eq!(server.body.actor().check_jump(2.0), Err(MotionError::Overloaded));
    assert_eq!(server.body.actor().check_jump(0.0), Ok(()));
    server.body.follow_jump(&jump, &mut ()).unwrap();
    assert_eq!(server.body.actor().check_jump(0.0), Err(MotionError::JumpInAir));

    let sent = server.body.announce(Announcement::Velocity, &mut stamps, BLOCK, CellId(0));
    assert!(matches!(sent, ServerMessage::Vector { velocity, .. } if velocity == jump.velocity));
    assert_eq!(stamps.vector.0, 1);
    run(&mut server, 2.0, &mut LevelFloor(0.0));
    assert!(server.body.actor().is_on_ground() && server.body.root().origin.y > 3.0);
}

#[rstest]
#[case::a_standing_jump(true, &[])]
#[case::a_walking_jump(true, &[M::WALK_FORWARD])]
#[case::a_throw(false, &[])]
fn a_launch_in_the_middle_of_a_step_takes_off_in_the_next(#[case] jumps: bool, #[case] keys: &[M]) {
    let mut it = lone();
    let (body, events) = (&mut it.body, &mut it.events);
    keys.iter().for_each(|&key| body.controls(()).press(key, 1.0).unwrap());
    let moment = Ticker::new(0.0).advance(0.1).unwrap();
    let quantum = body.start_frame(moment, None, events).next().unwrap();
    let step = body.begin(quantum, &mut (), events);
    let jump = JumpReport { extent: 1.0, velocity: Vec3::Z * 5.0, ..Default::default() };
    if jumps { body.follow_jump(&jump, events) } else { body.set_velocity(jump.velocity) }.unwrap();
    body.end(&step, step.over_ground(0.0), &mut (), events);
    body.finish_frame(&mut (), events);
    run(&mut it, 0.5, &mut LevelFloor(0.0));
    assert!(it.body.root().origin.z > 1.0, "{}", it.body.root().origin);
}

#[test]
fn an_observer_sees_a_running_jump_at_its_full_height() {
    let (mut server, mut observer) = (lone(), lone());
    let forward = RawAxis::new(M::WALK_FORWARD, 1.0);
    server.body.follow_keys(&report(RawState { forward, ..Default::default() }), &mut ()).unwrap();
    pass_on(&server.body, Announcement::Keys, &mut observer);
    let jump = JumpReport { extent: 1.0, velocity: Vec3::new(0.0, 3.0, 5.0), ..Default::default() };
    server.body.follow_jump(&jump, &mut ()).unwrap();
    pass_on(&server.body, Announcement::TakeOff, &mut observer);
    observer.body.set_velocity(jump.velocity).unwrap();
    run(&mut observer, 0.5, &mut LevelFloor(0.0));
    assert!(observer.body.root().origin.z > 1.0);
}

struct Open;

impl Surroundings for Open {
    fn target(&self, id: ServerId) -> Option<Target> {
        target(id)
    }
}

#[rstest]
#[case(Errand::move_to(Vec3::new(5.0, 3.0, 0.0)))]
#[case(Errand::follow(ServerId(7)))]
#[case(Errand::turn_to_object(ServerId(7)))]
#[case(Errand::turn_to_heading(200.0))]
fn an_announced_errand_ends_in_the_same_place(#[case] errand: Errand) {
    let (mut server, mut observer) = (lone(), lone());
    server.body.start_errand(errand, target, &mut ()).unwrap();
    pass_on(&server.body, Announcement::Movement, &mut observer);
    [&mut server, &mut observer].into_iter().for_each(|it| run(it, 10.0, &mut Open));
    assert_ne!(server.body.root(), Frame::IDENTITY);
    assert_eq!(server.body.root(), observer.body.root());
}

#[test]
fn steps_without_progress_are_counted_until_it_goes_on() {
    struct Wall;
    impl Surroundings for Wall {
        fn collide(&mut self, step: &Step) -> Contact {
            Contact::new(step.root, true)
        }
    }
    let mut server = lone();
    let failures = |it: &Lone| it.body.journey().unwrap().failed_steps();
    server.body.start_errand(Errand::move_to(Vec3::Y * 50.0), target, &mut ()).unwrap();
    run(&mut server, 4.0, &mut Wall);
    let before = failures(&server);
    run(&mut server, 10.0 * TICK, &mut Wall);
    assert!(before > 0 && failures(&server) == before + 10);
    run(&mut server, 3.0, &mut ());
    assert_eq!(failures(&server), 0);
}
