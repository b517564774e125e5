//! Tests of the world and the interpreter through the public API.

mod attachments;
mod client;
mod clock;
mod cursor;
mod delivery;
mod errors;
mod interpreter;
mod lead;
mod life;
mod lone;
mod looks;
mod lost_time;
mod making;
mod observed;
mod quantum;
mod rig;
mod scripts;
mod server;
mod serving;
mod settings;
mod states;
mod statics;
mod twins;
mod work;

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(5);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
