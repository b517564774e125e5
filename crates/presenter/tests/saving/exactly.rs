//! Whatever is going on, a loaded or rewound scene plays on with the same bits.

use acanim_presenter::{DrawOptions, PoseMode};
use acanim_runtime::ServerId;
use rstest::rstest;

use crate::game::{Game, assert_same_logs, assets};
use crate::stepped;

const CASES: u64 = 60;
const CALLS_AFTER: usize = 120;

/// A game that has run up to a random moment.
fn game_at_random(options: DrawOptions, seed: u64) -> Game {
    let mut game = Game::new(options);
    game.play(seed, fastrand::Rng::with_seed(seed).usize(..250));
    game.log.clear();
    game
}

fn future_of(game: &mut Game, seed: u64) -> Vec<String> {
    game.log.clear();
    game.look();
    game.play(seed + 1000, CALLS_AFTER);
    std::mem::take(&mut game.log)
}

#[rstest]
fn a_loaded_scene_plays_on_as_the_saved_one_does(
    #[values(DrawOptions::SMOOTH, PoseMode::Keyframe.into())] options: DrawOptions,
) {
    for seed in 0..CASES {
        let mut game = game_at_random(options, seed);
        let mut loaded = Game::load(&game.save(), &assets()).unwrap();
        assert_same_logs(&future_of(&mut game, seed), &future_of(&mut loaded, seed), seed);
    }
}

#[rstest]
fn a_rewound_scene_plays_on_as_it_did(
    #[values(DrawOptions::SMOOTH, stepped())] options: DrawOptions,
) {
    // Each checkpoint goes into the memory of the one before, which was of another game.
    let mut checkpoint = Game::new(options).scene.checkpoint();
    for seed in 100..100 + CASES {
        let mut game = game_at_random(options, seed);
        game.scene.checkpoint_into(&mut checkpoint);
        let (roster, first) = (game.roster.clone(), future_of(&mut game, seed));
        game.scene.rewind(&checkpoint);
        game.roster.clone_from(&roster);
        assert_same_logs(&first, &future_of(&mut game, seed), seed);
    }
}

/// The tests above prove little unless their random moments catch each of these.
#[test]
fn the_random_moments_fall_in_the_middle_of_everything() {
    let mut caught = std::collections::BTreeSet::new();
    for seed in 0..CASES {
        let mut game = game_at_random(DrawOptions::SMOOTH, seed);
        for (key, object) in game.scene.world().objects() {
            let (body, drawn) = (object.body(), game.scene.posed(key).map(|it| it.root()));
            let clip_parts = body.sample().map(|cursor| cursor.clip.part_count());
            let states = [
                ("a swing", body.actor().interpreter().pending().any(|it| it.is_action())),
                ("a fade", body.effects().has_ramps()),
                ("a script", !body.scripts().is_empty()),
                ("an errand", body.journey().is_some()),
                ("a stick", body.stuck_to().is_some()),
                ("a correction", body.queued_corrections() > 0),
                ("the air", body.is_in_world() && body.root().origin.z > 0.0),
                ("a child", object.attachment().is_some() && drawn.is_ok()),
                ("a short keyframe", clip_parts.is_some_and(|count| count < body.parts().len())),
                (
                    "a glide",
                    object.attachment().is_none() && drawn.is_ok_and(|it| it != body.root()),
                ),
                ("a waiting message", game.roster.waiting_messages() > 0),
            ];
            caught.extend(states.into_iter().filter(|&(_, holds)| holds).map(|(name, _)| name));
        }
        caught.extend((!game.frame(0.0).is_empty()).then_some("an undelivered event"));
    }
    assert_eq!(caught.len(), 12, "{caught:?}");
}

/// The fields that aren't saved: caches, counts of changes, scratch values, and the latest notices.
const UNSAVED: [&str; 8] = [
    "is_guided",
    "oldest",
    "newest",
    "removals_seen",
    "swaps",
    "revision",
    "played_squared",
    "notices",
];

/// Every field of every object, and of the keys and the roster, as `Debug` prints them.
fn fields_of(game: &Game) -> Vec<String> {
    let world = game.scene.world();
    let objects: Vec<_> = world.objects().collect();
    let known: Vec<_> = (0..10).map(|id| game.roster.get(ServerId(id))).collect();
    let text = format!("{objects:#?}\n{known:#?}\n{:#?}\n{:#?}", world.keys(), game.roster);
    let (mut lines, mut kept) = (text.lines().map(str::trim).peekable(), Vec::new());
    while let Some(line) = lines.next() {
        let (name, value) = line.split_once(": ").unwrap_or_default();
        // A list of swaps and a body's revision are saved. Only the counts of those names aren't.
        let is_unsaved = UNSAVED.contains(&name) && !value.starts_with(['[', 'R']);
        // Saving brings a stopped clock up to date, as waking its object would.
        let is_stopped = name == "played_to" && lines.peek() == Some(&"is_running: false,");
        // The roster's map has no order, so its entries are listed by themselves.
        if is_unsaved || is_stopped || name == "known" {
            skip_value(line, &mut lines);
        } else {
            kept.push(line.to_owned());
        }
    }
    kept
}

/// Passes over the lines up to the bracket that closes `first`'s, if it opens one.
fn skip_value<'a>(first: &str, lines: &mut impl Iterator<Item = &'a str>) {
    let opens = |line: &str| i32::from(line.ends_with(['(', '[', '{']));
    let mut depth = opens(first);
    while depth > 0 {
        let line = lines.next().unwrap();
        depth += opens(line) - i32::from(line.starts_with([')', ']', '}']));
    }
}

#[test]
fn a_loaded_state_equals_the_original_in_every_field() {
    for seed in 0..CASES {
        let game = game_at_random(DrawOptions::SMOOTH, seed);
        let loaded = Game::load(&game.save(), &assets()).unwrap();
        assert_same_logs(&fields_of(&game), &fields_of(&loaded), seed);
    }
}
