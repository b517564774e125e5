//! What an errand or a stick finds under an id, in a world and for a lone body.

use acanim_dat_schema::{Frame, LocationId, MotionCommand as M, PlacementId, sample};
use acanim_runtime::wire::{ErrandFlags, ServerId, WireState};
use acanim_runtime::{
    Body, BodyEvent, BodyEvents, CorrectionLimit, Errand, ErrandEnd, ObjectKey, ObjectSpec, Size,
    Surroundings, Target, Ticker, WorldError,
};
use glam::Vec3;
use rstest::rstest;

use super::rig::*;

const HELD: ServerId = ServerId(3);

impl Rig {
    fn enter_other(&mut self, origin: Vec3) -> ObjectKey {
        let key = self.world.create(human().with_id(OTHER)).unwrap();
        self.world.enter_world(key, Frame::at(origin), true).unwrap();
        key
    }

    fn hand_a_sword_to(&mut self, holder: ObjectKey) -> ObjectKey {
        let spec = ObjectSpec::new(sample::SWORD).with_id(HELD);
        let sword = self.world.create(spec).unwrap();
        self.world.set_size(sword, Some(Size::new(0.1, 0.2))).unwrap();
        self.world.attach(sword, holder, LocationId::RIGHT_HAND, PlacementId::DEFAULT).unwrap();
        sword
    }
}

#[test]
fn an_object_is_found_with_its_scaled_size_and_its_velocity() {
    let mut rig = Rig::new();
    let other = rig.enter_other(Vec3::X);
    rig.world.effects_mut(other).unwrap().set_scale(2.0).unwrap();
    rig.world.controls(other).unwrap().start(M::RUN_FORWARD, 1.0).unwrap();
    rig.wait(1.0);
    let target = rig.world.target(OTHER).unwrap();
    assert_eq!(target.origin, rig.world.object(other).unwrap().root().origin);
    assert_at(target.velocity, north(8.0));
    assert_eq!((target.size, rig.world.key_of(OTHER)), (Size::new(0.8, 3.6), Some(other)));
    rig.world.set_size(other, Some(Size::new(1.0, 5.0))).unwrap();
    rig.world.set_size(other, Some(Size::new(1.0, f32::NAN))).unwrap_err();
    rig.world.set_size(other, Some(Size::new(f32::NAN, 1.0))).unwrap_err();
    assert_eq!(rig.world.target(OTHER).unwrap().size, Size::new(1.0, 5.0));
}

#[test]
fn a_chaser_catches_a_walker_and_sticks() {
    let mut rig = Rig::new();
    let other = rig.enter_other(Vec3::X * 6.0);
    rig.world.controls(other).unwrap().start(M::WALK_FORWARD, 1.0).unwrap();
    rig.send(Errand::follow(OTHER).with_flags(ErrandFlags::CHARGE | ErrandFlags::STICKY));
    while rig.body().stuck_to().is_none() {
        assert!(rig.world.now() < 15.0);
        rig.tick(FRAME, 1);
    }
    rig.wait(0.5);
    assert_eq!(rig.ends(), [ErrandEnd::Arrived]);
    assert_near(rig.origin().distance(rig.world.target(OTHER).unwrap().origin), 1.2, 0.05);
}

#[rstest]
#[case::removed(|rig: &mut Rig, key| rig.world.remove(key).unwrap(), true)]
#[case::left(|rig: &mut Rig, key| _ = rig.world.leave_world(key).unwrap(), true)]
#[case::teleported(|rig: &mut Rig, key| rig.world.teleport(key, Frame::at(north(9.0)), true).unwrap(), true)]
#[case::replaced(|rig: &mut Rig, _| _ = rig.enter_other(north(30.0)), true)]
#[case::moved(|rig: &mut Rig, key| rig.world.set_root(key, Frame::at(north(9.0))).unwrap(), false)]
#[case::hidden(|rig: &mut Rig, key| rig.world.set_hidden(key, true).unwrap(), false)]
fn a_follower_loses_a_target_that_goes(
    #[case] change: fn(&mut Rig, ObjectKey),
    #[case] is_lost: bool,
    #[values(false, true)] sticks: bool,
) {
    let mut rig = Rig::new();
    let other = rig.enter_other(north(30.0));
    if sticks {
        rig.world.stick_to(rig.key, OTHER).unwrap();
    } else {
        rig.send(Errand::follow(OTHER));
    }
    rig.tick(FRAME, 1);
    change(&mut rig, other);
    rig.tick(FRAME, 1);
    assert_eq!(rig.body().target().is_none(), is_lost);
    assert_eq!(rig.ends() == [ErrandEnd::TargetLost], is_lost && !sticks);
}

#[test]
fn the_newest_object_has_an_id_and_then_the_hosts_own_target() {
    let mut rig = Rig::new();
    rig.place(north(1.0));
    let (old, new) = (rig.enter_other(north(2.0)), rig.enter_other(north(3.0)));
    let found = [old, new].map(|key| {
        rig.world.remove(key).unwrap();
        (rig.world.key_of(OTHER), rig.world.target(OTHER).unwrap().origin.y)
    });
    assert_eq!(found, [(Some(new), 3.0), (None, 1.0)]);
}

#[rstest]
#[case(Target::new(Vec3::NAN, Size::default()))]
#[case(Target::new(Vec3::Y, Size::new(f32::INFINITY, 0.0)))]
#[case(Target::new(Vec3::Y, Size::default()).with_velocity(Vec3::NAN))]
fn a_target_that_is_not_finite_is_refused_or_counts_as_gone(#[case] target: Target) {
    let mut rig = Rig::new();
    rig.world.set_target(OTHER, Some(target)).unwrap_err();
    assert_eq!(rig.world.target(OTHER), None);
    let mut body = rig.body().clone();
    body.stick_to(OTHER, |_| Some(target), &mut ()).unwrap();
    assert_eq!(body.stuck_to(), None);
}

#[rstest]
#[case::the_hosts_stick(|rig: &mut Rig| rig.world.stick_to(rig.key, HELD).unwrap(), 0.1)]
#[case::a_messages_stick(|rig: &mut Rig| rig.apply(&WireState { stick_to: Some(HELD), ..WireState::default() }.into()), 0.4)]
fn a_held_object_is_found_where_its_holder_is(#[case] stick: fn(&mut Rig), #[case] radius: f32) {
    let mut rig = Rig::new();
    let holder = rig.enter_other(north(4.0));
    rig.hand_a_sword_to(holder);
    stick(&mut rig);
    rig.tick(0.1, 3);
    assert_at(rig.origin(), north(4.0 - 0.8 - radius));
    rig.world.leave_world(holder).unwrap();
    assert_eq!(rig.world.target(HELD), None);
}

#[test]
fn a_held_object_cannot_be_moved_by_itself() {
    let mut rig = Rig::new();
    let sword = rig.hand_a_sword_to(rig.key);
    let refusals = [
        rig.world.set_root(sword, Frame::IDENTITY),
        rig.world.teleport(sword, Frame::IDENTITY, true),
        rig.world.correct_to(sword, Frame::IDENTITY, CorrectionLimit::INDOORS),
    ];
    assert!(refusals.iter().all(|it| matches!(it, Err(WorldError::IsChild))), "{refusals:?}");
}

#[test]
fn a_teleport_sets_the_root_and_the_ground_and_leaves_it_at_rest() {
    let mut rig = Rig::new();
    rig.press(M::WALK_FORWARD);
    rig.wait(1.0);
    rig.world.teleport(rig.key, Frame::at(Vec3::NAN), true).unwrap_err();
    rig.world.teleport(rig.key, Frame::at(Vec3::Z * 9.0), false).unwrap();
    assert_eq!((rig.body().velocity(), rig.body().actor().is_on_ground()), (Vec3::ZERO, false));
    rig.tick(0.1, 2);
    assert_at(rig.origin(), [0.0, 0.0, 8.853]);
}

#[test]
fn a_shift_moves_the_viewer_and_the_hosts_targets_or_else_nothing() {
    let mut rig = Rig::new();
    rig.place(north(2.0));
    rig.put(north(3.0), 0.0);
    rig.world.set_viewer(Some(north(4.0))).unwrap();
    rig.world.shift(north(10.0)).unwrap();
    rig.enter_other(Vec3::X * 3e38);
    rig.world.shift(Vec3::X * 3e38).unwrap_err();
    rig.world.remove(rig.world.key_of(OTHER).unwrap()).unwrap();
    let places =
        [rig.world.target(OTHER).unwrap().origin, rig.origin(), rig.world.viewer().unwrap()];
    assert_eq!(places, [12.0, 13.0, 14.0].map(north));
    rig.world.set_viewer(Some(Vec3::X * 3e38)).unwrap();
    rig.world.shift(Vec3::X * 3e38).unwrap_err();
    assert_eq!(rig.origin(), north(13.0));
}

struct Near(Target);

impl Surroundings for Near {
    fn target(&self, id: ServerId) -> Option<Target> {
        (id == OTHER).then_some(self.0)
    }
}

#[test]
fn a_lone_body_runs_an_errand_just_as_a_world_does() {
    let (mut rig, mut events, mut ticker) = (Rig::new(), BodyEvents::new(), Ticker::new(0.0));
    let mut body = Body::new(&assets(), human(), 0.0, &mut ()).unwrap();
    body.set_size(Some(rig.body().size())).unwrap();
    body.enter_world(Frame::IDENTITY, true, &mut ()).unwrap();
    rig.place(Vec3::new(3.0, 4.0, 0.0));
    let mut near = Near(rig.world.target(OTHER).unwrap());
    let errand = Errand::follow(OTHER).with_flags(ErrandFlags::STICKY);
    rig.send(errand);
    body.start_errand(errand, |id| near.target(id), &mut events).unwrap();
    for _ in 0..100 {
        rig.tick(0.05, 1);
        body.frame(ticker.advance(rig.world.now()).unwrap(), &mut near, &mut events);
        assert_eq!((body.root(), body.stuck_to()), (rig.body().root(), rig.body().stuck_to()));
    }
    assert_near(body.root().origin.length(), 3.5, 1e-3);

    let movement = WireState { stick_to: Some(OTHER), ..WireState::default() }.into();
    body.apply_movement(&movement, true, ANCHOR, |id| near.target(id), &mut events).unwrap();
    assert_eq!(body.stuck_to(), Some(OTHER));
    body.start_errand(Errand::move_to(Vec3::ZERO), |_| None, &mut events).unwrap();
    body.controls(&mut events).stop_all().unwrap();
    body.frame(ticker.advance(rig.world.now()).unwrap(), &mut near, &mut events);
    let end = |event| if let BodyEvent::ErrandEnded(end) = event { Some(end) } else { None };
    let ends: Vec<_> = events.drain().filter_map(end).collect();
    assert_eq!(ends, [ErrandEnd::Arrived, ErrandEnd::Cancelled]);
}
