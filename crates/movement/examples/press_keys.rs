//! Presses a human's keys, and prints what it plays and how far that moves it in a second.

use acanim_movement::csequence::Reading;
use acanim_movement::dat_schema::{MotionCommand as M, sample};
use acanim_movement::{Actor, ObjectFlags};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let table =
        sample::assets()?.load::<acanim_movement::motiontable::Table>(sample::HUMAN_TABLE)?;
    for key in [M::WALK_FORWARD, M::WALK_BACKWARDS, M::SIDE_STEP_LEFT] {
        let mut human = Actor::new(table.clone(), Reading::default(), ObjectFlags::CREATURE)?;
        human.controls(()).press(key, 1.0)?;
        let step = human.advance(1.0, &mut ())?;
        let cycle = human.sequencer().state().cycle();
        println!(
            "{key} plays {} at speed {}, and moves {:.2}",
            cycle.motion, cycle.speed, step.origin
        );
    }
    Ok(())
}
