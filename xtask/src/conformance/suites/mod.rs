//! A file for each suite. To add one, implement [`Suite`](super::suite::Suite) and list it here.

mod ace;
mod effects;
mod r1;
mod r2;
mod r3;
mod r4;

use super::trace::AnySuite;

pub(super) const SUITES: &[AnySuite] = &[
    AnySuite::of::<r1::R1>(),
    AnySuite::of::<r2::R2>(),
    AnySuite::of::<r3::R3>(),
    AnySuite::of::<r4::R4>(),
    AnySuite::of::<effects::Effects>(),
    AnySuite::of::<ace::Ace>(),
];
