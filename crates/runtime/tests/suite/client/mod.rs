//! What a client needs: errands, sticking, correction, jumping, the wire, keys and the roster.

mod correction;
mod descriptions;
mod errands;
mod flight;
mod forgetting;
mod held_keys;
mod jumping;
mod memory;
mod places;
mod random_calls;
mod reports;
mod rig;
mod stamps;
mod sticking;
mod targets;
mod traps;
mod waiting;
mod walking;
mod wire;
