//! Files of format version 1. Every release has to open them, so they are never written again.
//! `version-1.bin` is what [`busy_game`] saved. Release 707d543 wrote the others.

use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::{LocationId, MotionCommand as M, sample};
use acanim_hooks::Delivered;
use acanim_presenter::{DrawOptions, Drawn, Figure, Scene};
use acanim_runtime::save::{SaveFile, Saver};
use acanim_runtime::wire::*;
use acanim_runtime::*;

use crate::game::{FLICKER, Game, PLAYER, assets, human, position};

pub(crate) const VERSION_1: &[u8] = include_bytes!("version-1.bin");

/// A player in the air with a key held, a monster on its way to a door that is opening, a sword in a
/// hand, a correction, ramps and scripts, a claim, a waiting message and undelivered events.
pub(crate) fn busy_game() -> Game {
    let world = WorldOptions::default().with_reading(csequence::Reading::Whole);
    let mut game = Game::with_world_options(DrawOptions::SMOOTH, world);
    let hand = |id| Link { id: ServerId(id), location: LocationId::RIGHT_HAND };
    let door = Description {
        setup: sample::DOOR.into(),
        table: sample::DOOR_TABLE,
        ..human(Role::Thing, position(5.0, 6.0))
    };
    let sword = Description {
        setup: sample::SWORD.into(),
        parent: Some(hand(PLAYER.0)),
        ..Description::default()
    };
    let monster =
        Description { children: vec![hand(8)], ..human(Role::Creature, position(4.0, 1.0)) };
    for (id, description) in [(2, door), (3, sword), (4, monster)] {
        game.receive(ServerId(id), description.into());
    }
    game.receive(ServerId(9), Message::Sound { sound_type: 3, volume: 0.5 });
    game.receive(ServerId(3), Message::Script(FLICKER));
    game.input(Input::KeyDown(M::WALK_FORWARD, 1.0));
    let (door, monster) = (game.key(2), game.key(4));
    game.world().start_errand(monster, Errand::follow(ServerId(2))).unwrap();
    game.world().controls(door).unwrap().start(M::ON, 1.0).unwrap();
    (0..30).for_each(|_| _ = game.frame(0.01));
    game.input(Input::Jump(Jump::new(0.5, 100)));
    game.receive(ServerId(4), Message::Script(FLICKER));
    (0..11).for_each(|_| _ = game.frame(0.01));
    game.world().correct_to(monster, position(4.5, 1.5).frame, CorrectionLimit::OUTDOORS).unwrap();
    game.world().start_errand(door, Errand::follow(ServerId(77))).unwrap();
    game
}

#[test]
fn the_file_of_version_1_opens_whole() {
    let mut game = Game::load(VERSION_1, &assets()).unwrap();
    let [player, door, sword, monster] = [1, 2, 3, 4].map(|id| game.key(id));
    assert_eq!((game.world().len(), game.roster.waiting_messages()), (4, 1));
    assert!(game.scene.posed(player).unwrap().root().origin.z > 0.1);
    assert_eq!(game.world().object(sword).unwrap().attachment().unwrap().parent, player);
    assert!(game.world().object(sword).unwrap().effects().has_ramps());
    assert_eq!(game.world().object(monster).unwrap().body().queued_corrections(), 1);
    assert!(game.frame(0.0).contains(&Delivered::ErrandEnded(door, ErrandEnd::NoTarget)));

    let delivered: Vec<_> = (0..200).flat_map(|_| game.frame(0.04)).collect();
    assert!(delivered.contains(&Delivered::ErrandEnded(monster, ErrandEnd::Arrived)));
    let walked = game.world().object(player).unwrap().root().origin - Vec3::new(1.0, 1.0, 0.0);
    assert!(walked.length() > 8.0 && walked.z == 0.0, "it lands, and its key is still held");

    game.receive(
        ServerId(8),
        Description { setup: sample::SWORD.into(), ..Description::default() }.into(),
    );
    let claimed = game.key(8);
    assert_eq!(game.world().object(monster).unwrap().children(), [claimed]);
}

#[test]
fn it_plays_as_the_game_that_was_saved_in_it() {
    let [saved, played] =
        [Game::load(VERSION_1, &assets()).unwrap(), busy_game()].map(|mut game| {
            (0..50).for_each(|_| _ = game.frame(0.04));
            game.scene.iter().map(|(_, posed)| posed.root().origin).collect::<Vec<_>>()
        });
    assert_eq!(saved.len(), 4);
    assert!(
        saved.iter().zip(&played).all(|(a, b)| a.abs_diff_eq(*b, 1e-3)),
        "{saved:?} {played:?}"
    );
}

/// A smooth scene in mid-glide and one in keyframes, each with a turning giant who holds a manikin
/// with a sword, a human whose clip is too short, and one of three parts. Then a lone runner, with
/// its figure and ticker. The host's bytes have where that release drew (1, 1, 1) of each part.
const VERSION_1_POSES: &[u8] = include_bytes!("version-1-poses.bin");

fn corners(drawn: &Drawn<'_>) -> Vec<Vec3> {
    let root = drawn.root().to_affine();
    drawn.draw_list().map(|part| (root * part.visual).transform_point3(Vec3::ONE)).collect()
}

fn scene_corners(scene: &Scene) -> Vec<Vec3> {
    scene.iter().flat_map(|(_, posed)| corners(&posed)).collect()
}

#[test]
fn poses_of_version_1_are_drawn_where_that_release_drew_them() {
    let assets = assets();
    let file = SaveFile::open(VERSION_1_POSES, &assets).unwrap();
    let (body, figure): (Body, Figure) = (file.load().unwrap(), file.load().unwrap());
    let scenes: Vec<Scene> = file.load_all().unwrap();
    let drawn = scenes.iter().flat_map(scene_corners).chain(corners(&figure.drawn(&body)));
    let drawn: Vec<f32> = drawn.flat_map(|corner| corner.to_array()).collect();
    let bytes: Vec<u8> = file.load().unwrap();
    let expected: Vec<f32> = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
    assert_eq!((drawn.len(), expected.len()), (3 * (2 * 108 + 34), drawn.len()));
    assert!(drawn.iter().zip(expected).all(|(drawn, expected)| (drawn - expected).abs() < 1e-5));
}

#[test]
fn migrated_poses_save_again_and_play_on() {
    let assets = assets();
    for mut scene in SaveFile::open(VERSION_1_POSES, &assets).unwrap().load_all::<Scene>().unwrap()
    {
        let bytes = Saver::new().with(&scene).finish();
        let mut again: Scene = SaveFile::open(&bytes, &assets).unwrap().load().unwrap();
        let (short, _) = scene.iter().nth(1).unwrap();
        let hand = scene.posed(short).unwrap().rigid(sample::RIGHT_HAND);
        for frame in 75..120 {
            let before = scene_corners(&scene);
            assert!(before == scene_corners(&again));
            for scene in [&mut scene, &mut again] {
                scene.frame(f64::from(frame) / 100.0, &mut (), &mut []).unwrap();
            }
            // The first is the giant's hips.
            assert!(before[0].distance(scene_corners(&scene)[0]) < 0.7);
        }
        assert_eq!(scene.posed(short).unwrap().rigid(sample::RIGHT_HAND), hand);
    }
}

#[test]
fn what_is_loaded_saves_as_the_same_bytes() {
    let loaded = Game::load(&busy_game().save(), &assets()).unwrap().save();
    assert!(Game::load(&loaded, &assets()).unwrap().save() == loaded);
    assert!(busy_game().save() == busy_game().save());
}

/// What the release that wrote a random game noted of it, in the host's bytes.
fn summary(game: &Game) -> String {
    let objects = game.scene.world().objects().map(|(key, body)| {
        let actor = body.actor();
        let fields = (
            key.slot(),
            body.root().origin.to_array(),
            body.journey().map(|it| it.legs().len()),
            body.stuck_to().map(|it| it.0),
            body.queued_corrections(),
            actor.interpreter().pending().len(),
            actor.sequencer().sequence().frame(),
            body.effects().has_ramps(),
            body.scripts().is_empty(),
        );
        format!("{fields:?}\n")
    });
    objects.chain([format!("{} waiting\n", game.roster.waiting_messages())]).collect()
}

#[rstest::rstest]
#[case(include_bytes!("version-1-random-1.bin"))]
#[case(include_bytes!("version-1-random-2.bin"))]
fn random_games_of_version_1_open_whole_and_play_on(#[case] bytes: &[u8]) {
    let assets = assets();
    let noted: Vec<u8> = SaveFile::open(bytes, &assets).unwrap().load().unwrap();
    let mut game = Game::load(bytes, &assets).unwrap();
    assert_eq!(summary(&game), String::from_utf8(noted).unwrap());
    let mut again = Game::load(&game.save(), &assets).unwrap();
    [&mut game, &mut again].into_iter().for_each(|game| game.play(1, 100));
    crate::game::assert_same_logs(&game.log, &again.log, 1);
}
