//! Tests of one object's effects and scripts, and of the queue. Their place in a frame is tested in
//! runtime.

mod delivery;
mod effects;
mod ramps;
mod scripts;

use acanim_dat_schema::HookKind;
use acanim_hooks::{Effects, WorldRequest};

fn apply(effects: &mut Effects, hook: HookKind, now: f64) -> Option<WorldRequest> {
    effects.apply(&hook, now, || 0.25).unwrap()
}

/// An object of two parts, after some hooks at time 10.
fn after(hooks: &[HookKind]) -> Effects {
    let mut effects = Effects::new(2);
    hooks.iter().for_each(|&hook| _ = apply(&mut effects, hook, 10.0));
    effects
}

fn transparent(end: f32) -> HookKind {
    HookKind::Transparent { start: f32::NAN, end, time: 0.0 }
}

fn tagged(sound_type: u32) -> HookKind {
    HookKind::SoundTable { sound_type }
}
