//! What a rewind does to keys, poses and trackers.

use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::{Frame, GfxObjId, MotionCommand as M, sample};
use acanim_presenter::{Aspects, Change, ChangeTracker, DrawOptions, LookupError};
use acanim_runtime::{Input, ObjectKey, ObjectSpec, World};
use rstest::rstest;

use crate::game::Game;
use crate::stepped;

fn enter(game: &mut Game, spec: ObjectSpec) -> ObjectKey {
    let key = game.world().create(spec).unwrap();
    game.world().enter_world(key, Frame::IDENTITY, true).unwrap();
    key
}

fn door() -> ObjectSpec {
    ObjectSpec::new(sample::DOOR)
}

#[test]
fn keys_from_before_are_valid_again_and_those_made_since_never_are() {
    let mut game = Game::new(stepped());
    let old = enter(&mut game, door());
    let checkpoint = game.scene.checkpoint();
    let make_two =
        |game: &mut Game| [game.world().replace(old, door()).unwrap(), enter(game, door())];
    let undone = make_two(&mut game);
    game.scene.rewind(&checkpoint);
    assert_eq!((game.world().len(), game.world().get(old).is_some()), (2, true));

    let made_again = make_two(&mut game);
    assert_eq!(made_again.map(ObjectKey::slot), undone.map(ObjectKey::slot));
    for key in undone {
        assert_eq!(game.scene.posed(key).err(), Some(LookupError::NoSuchObject));
    }
}

#[test]
fn a_world_that_is_rewound_without_its_scene_leaves_no_pose_to_read() {
    let mut game = Game::new(stepped());
    let key = enter(&mut game, door());
    game.frame(0.1);
    let checkpoint = game.world().checkpoint();
    assert_eq!(checkpoint.world().now(), 0.1);
    game.world().rewind(&checkpoint);
    assert_eq!(game.scene.posed(key).err(), Some(LookupError::NotPosed));

    // Nor do its stale poses come back by way of a checkpoint of the scene.
    let stale = game.scene.checkpoint();
    game.frame(0.0);
    assert!(game.scene.posed(key).is_ok());
    game.scene.rewind(&stale);
    assert_eq!(game.scene.posed(key).err(), Some(LookupError::NotPosed));
}

#[rstest]
#[case::nothing(|_: &mut World, _| {}, Aspects::empty())]
#[case::moved(|world: &mut World, key| world.set_root(key, Frame::at(Vec3::X)).unwrap(), Aspects::ROOT)]
#[case::swung(|world: &mut World, key| world.controls(key).unwrap().start(M::ON, 1.0).unwrap(), Aspects::PARTS)]
#[case::scaled(|world: &mut World, key| world.effects_mut(key).unwrap().set_scale(2.0).unwrap(), Aspects::PARTS)]
#[case::unavailable(|world: &mut World, key| world.set_part_available(key, 1, false).unwrap(), Aspects::PARTS)]
#[case::faded(|world: &mut World, key| world.effects_mut(key).unwrap().set_base_translucency(0.5).unwrap(), Aspects::LOOK)]
#[case::swapped(|world: &mut World, key| world.set_part_mesh(key, 0, GfxObjId(0x0100_0009)).unwrap(), Aspects::LOOK)]
#[case::removed(|world: &mut World, key| world.remove(key).unwrap(), Aspects::all())]
fn a_tracker_reports_just_what_a_rewind_changes(
    #[case] change: fn(&mut World, ObjectKey),
    #[case] expected: Aspects,
) {
    let (mut game, mut tracker) = (Game::new(stepped()), ChangeTracker::new());
    let (key, still) = (enter(&mut game, door()), enter(&mut game, door()));
    game.frame(0.1);
    let checkpoint = game.scene.checkpoint();
    change(game.world(), key);
    let added = enter(&mut game, door());
    game.frame(0.2);
    tracker.poll(&game.scene);
    let version = game.scene.posed(key).map_or(0, |posed| posed.version());

    game.scene.rewind(&checkpoint);
    let changes = tracker.poll(&game.scene).to_vec();
    assert!(changes.contains(&Change::Gone(added)) && !changes.contains(&Change::Updated(still)));
    assert_eq!(tracker.aspects(key), expected);
    assert_eq!(game.scene.posed(key).unwrap().version() > version, !expected.is_empty());
}

#[test]
fn a_tracker_that_sleeps_through_a_rollback_still_sees_the_other_outcome() {
    let (mut game, mut tracker) = (Game::new(stepped()), ChangeTracker::new());
    let key = enter(&mut game, door());
    game.frame(0.1);
    let checkpoint = game.scene.checkpoint();
    for origin in [Vec3::X, Vec3::Y] {
        game.scene.rewind(&checkpoint);
        game.world().set_root(key, Frame::at(origin)).unwrap();
        (0..3).for_each(|_| _ = game.frame(0.001));
        assert!(tracker.poll(&game.scene).contains(&Change::Updated(key)));
    }
}

#[test]
fn checkpoints_and_rewinds_reuse_their_memory() {
    let mut game = Game::new(DrawOptions::SMOOTH);
    game.input(Input::KeyDown(M::WALK_FORWARD, 1.0));
    (0..20).for_each(|_| _ = enter(&mut game, crate::lone::walker()));
    game.frame(0.1);
    let mut checkpoint = game.scene.checkpoint();
    game.frame(0.1);
    let taking = allocation_counter::measure(|| game.scene.checkpoint_into(&mut checkpoint));
    game.frame(0.1);
    let rewinding = allocation_counter::measure(|| game.scene.rewind(&checkpoint));
    // The one allocation is the world's new id.
    assert_eq!((taking.count_total, rewinding.count_total), (0, 1));
}

#[test]
fn a_tracker_sees_an_object_enter_elsewhere_after_a_rewind() {
    let (mut game, mut tracker) = (Game::new(stepped()), ChangeTracker::new());
    let key = game.world().create(ObjectSpec::new(sample::SWORD)).unwrap();
    game.frame(0.0);
    let checkpoint = game.scene.checkpoint();
    for place in [Vec3::X, Vec3::Y] {
        game.scene.rewind(&checkpoint);
        game.world().enter_world(key, Frame::at(place), true).unwrap();
        game.frame(0.0);
        assert!(tracker.poll(&game.scene).contains(&Change::Updated(key)));
    }
}
