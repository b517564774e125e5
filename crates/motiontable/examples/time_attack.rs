//! Times an attack as a server would: when the blow lands, and when the attacker is free again.

use acanim_dat_schema::{MotionCommand, sample};
use acanim_motiontable::{Length, Settled, Table};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let table = sample::assets()?.load::<Table>(sample::HUMAN_TABLE)?;
    for cycle in [MotionCommand::READY, MotionCommand::RUN_FORWARD] {
        let timing = table.timing(
            Settled::new(MotionCommand::SWORD_COMBAT, cycle),
            MotionCommand::SLASH_HIGH,
            1.5,
        )?;
        println!("SlashHigh at 1.5, from {cycle}:");
        timing.attack_times().for_each(|time| println!("  the blow lands at {time:.3} s"));
        match timing.length {
            Length::Instant => println!("  it is done at once"),
            Length::Seconds(time) => {
                println!("  it is done at {time:.3} s, {:.2} m on", timing.displacement.origin.y);
            }
            Length::Never(cause) => println!("  it never ends: {cause}"),
        }
    }
    Ok(())
}
