//! Any bytes as a snapshot. One that restores gives the same bytes again, and plays both ways.
#![no_main]

use std::sync::LazyLock;

use acanim_csequence::Sequence;
use acanim_dat_schema::{Assets, Frame, sample};

static ASSETS: LazyLock<Assets> = LazyLock::new(|| sample::assets().unwrap());

fn restore(bytes: &[u8]) -> Option<Sequence> {
    Sequence::restore(bytes, &ASSETS, |_| ASSETS.load(sample::WALK).ok()).ok()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(mut sequence) = restore(bytes) else { return };
    assert_eq!(sequence.snapshot(), bytes);
    let mut root = Frame::IDENTITY;
    for dt in [0.4, -1.0] {
        sequence.update(dt, Some(&mut root), &mut ()).unwrap();
        assert!(root.is_finite() && restore(&sequence.snapshot()).is_some());
    }
});
