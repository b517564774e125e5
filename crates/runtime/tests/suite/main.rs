//! Tests of the world and the interpreter through the public API.

mod attachments;
mod client;
mod clock;
mod cursor;
mod delivery;
mod interpreter;
mod life;
mod making;
mod quantum;
mod rig;
mod scripts;
mod server;
mod statics;

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(5);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
