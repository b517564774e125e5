//! Prints digests of the sample, of queries, of a long, mixed run and of the town square.
//! `expected.txt` holds them, and
//! `cargo xtask platforms` compares what other platforms print.

#[expect(dead_code, reason = "the rest of it serves the tests of saving")]
#[path = "../../../crates/presenter/tests/saving/game.rs"]
mod game;
mod square;

use std::sync::Arc;

use acanim_dat_schema::{Frame, MotionCommand as M, portable, sample};
use acanim_hooks::Delivered;
use acanim_motiontable::ace::AceTable;
use acanim_motiontable::{Settled, Table};
use acanim_presenter::{DrawOptions, Draws, PoseMode, View};
use anyhow::Result;
use game::Game;
use glam::Vec3;
use sha2::{Digest as _, Sha256};

const GAMES: u64 = 40;
/// In each game. A round is a few random calls, and then a frame.
const ROUNDS: u64 = 100;

#[derive(Default)]
struct Digest(Sha256);

impl Digest {
    fn numbers<T: Into<f64>>(&mut self, numbers: impl IntoIterator<Item = T>) {
        numbers.into_iter().for_each(|number| self.0.update(number.into().to_le_bytes()));
    }

    fn frame(&mut self, frame: Frame) {
        self.numbers(<[f32; 7]>::from(frame));
    }

    fn of(fill: impl FnOnce(&mut Self) -> Result<()>) -> Result<String> {
        let mut digest = Self::default();
        fill(&mut digest)?;
        Ok(hex::encode(&digest.0.finalize()[..16]))
    }
}

fn sample_bytes(digest: &mut Digest) -> Result<()> {
    digest.0.update(sample::bytes()?);
    Ok(())
}

/// Both kinds of timing query, for every motion that the human has.
fn queries(digest: &mut Digest) -> Result<()> {
    let table: Arc<Table> = game::assets().load(sample::HUMAN_TABLE)?;
    let ace = AceTable::load(&game::assets(), sample::HUMAN_TABLE)?;
    let start = Frame::new(Vec3::ONE, portable::about(Vec3::new(0.6, 0.0, 0.8), 1.0));
    for stance in table.stances() {
        for (motion, speed) in M::all().flat_map(|it| [0.7, 1.3, 40.0].map(|speed| (it, speed))) {
            if let Ok(timing) = table.timing(Settled::new(stance, M::READY), motion, speed) {
                digest.numbers(timing.length.seconds());
                digest.numbers(timing.hooks.iter().map(|hook| hook.time));
                digest.frame(timing.displacement);
            }
            digest.numbers([ace.length(stance, motion, speed)?, ace.run_speed()?]);
            let end = ace.final_position(start, speed, stance, M::READY, motion)?;
            digest.frame(end.unwrap_or_default());
        }
    }
    Ok(())
}

/// Keys, messages, errands, jumps, effects and held things, in each way of drawing.
fn games(digest: &mut Digest) -> Result<()> {
    let ways = [DrawOptions::SMOOTH, PoseMode::Blended.into(), PoseMode::Keyframe.into()];
    for (seed, options) in (0..GAMES).zip(ways.into_iter().cycle()) {
        let mut game = Game::new(options);
        for round in 0..ROUNDS {
            game.play(seed * ROUNDS + round, 4);
            frame(digest, &mut game);
        }
    }
    Ok(())
}

fn frame(digest: &mut Digest, game: &mut Game) {
    for delivered in game.frame(0.021) {
        if let Delivered::Hook(delivery) = delivered {
            digest.numbers([delivery.hook.kind.number()]);
            digest.frame(delivery.root);
        }
    }
    for (_, posed) in game.scene.iter() {
        let root = posed.root().to_affine();
        digest.numbers(root.to_cols_array());
        posed.draw_list().for_each(|part| digest.numbers(part.visual.to_cols_array()));
    }
    let mut draws = Draws::new();
    game.scene.draw(&View::EVERYTHING, &mut draws);
    digest.numbers(draws.matrices().as_flattened().iter().copied());
    // A save has all the state that isn't drawn.
    digest.0.update(game.save());
}

fn report() -> Result<String> {
    let [sample, queries, games] = [sample_bytes, queries, games].map(Digest::of);
    let (sample, queries, games, square) = (sample?, queries?, games?, square::digest()?);
    Ok(format!(
        "digest of the sample {sample}, queries {queries}, games {games}, square {square}\n"
    ))
}

fn main() -> Result<()> {
    // WebAssembly has no standard output, so the line is also left in memory, to be found there.
    print!("{}", report()?.leak());
    Ok(())
}

#[test]
fn this_platform_gives_the_bits_that_every_other_does() {
    assert_eq!(report().unwrap().trim_end(), include_str!("../expected.txt").trim_end());
}
