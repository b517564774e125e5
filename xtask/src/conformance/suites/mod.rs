//! A file for each suite. To add one, implement [`Suite`](super::suite::Suite) and list it here.

mod ace;
mod effects;
mod flight;
mod messages;
mod r1;
mod r2;
mod r3;
mod r4;

use super::suite::LineSuite;
use super::trace::AnySuite;

pub(super) const SUITES: &[AnySuite] = &[
    AnySuite::of::<r1::R1>(),
    AnySuite::of::<r2::R2>(),
    AnySuite::of::<r3::R3>(),
    AnySuite::of::<r4::R4>(),
    AnySuite::of::<effects::Effects>(),
    AnySuite::of::<ace::Ace>(),
];

pub(super) const LINE_SUITES: &[LineSuite] = &[
    // A line belongs to the first of these whose key it has.
    LineSuite { name: "messages", key: "opcode", check: messages::check },
    LineSuite { name: "flight", key: "kind", check: flight::check },
];
