//! Any bytes as a run of movement bodies. Each that decodes survives a round trip, and is played.
#![no_main]

use std::sync::LazyLock;

use acanim_dat_schema::{Assets, sample};
use acanim_runtime::wire::Movement;
use acanim_runtime::{Actor, ObjectFlags};

static ASSETS: LazyLock<Assets> = LazyLock::new(|| sample::assets().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let table = ASSETS.load(sample::HUMAN_TABLE).unwrap();
    let (mut actor, mut rest) =
        (Actor::new(table, Default::default(), ObjectFlags::CREATURE).unwrap(), bytes);
    while let Ok((movement, after)) = Movement::decode(rest) {
        assert_eq!(Movement::decode(&movement.encode().unwrap()).unwrap().0, movement);
        actor.controls(()).apply_movement(&movement, false).unwrap();
        assert!(
            actor.advance(0.05, &mut ()).unwrap().is_finite() && actor.state_velocity().is_finite()
        );
        assert_eq!(actor.interpreter().pending().len(), actor.sequencer().pending().len());
        rest = after;
    }
});
