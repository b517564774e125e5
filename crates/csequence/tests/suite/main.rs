//! Tests of the sequence through the public API. The conformance corpus covers `update` in depth.

mod arithmetic;
mod invariants;
mod list;
mod snapshot;
mod update;

use std::sync::{Arc, LazyLock};

use acanim_csequence::{Node, Progress, Reading, Sequence};
use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::records::{Animation, Keyframe};
use acanim_dat_schema::{AnimationId, Assets, Clip, Frame, Hook, HookKind, RecordSet};

const TEN_FRAMES: AnimationId = AnimationId(0x0300_0001);
/// What [`play`] gives for the animation-done hook.
const DONE: u32 = u32::MAX;

/// Each frame steps 1 m along y, and has `hooks` hooks that carry its number.
fn animation(frames: u32, hooks: usize) -> Animation {
    let keyframe = |sound_type| Keyframe {
        parts: Vec::new(),
        hooks: vec![HookKind::SoundTable { sound_type }.into(); hooks],
    };
    Animation {
        id: TEN_FRAMES,
        pos_frames: Some(vec![Frame::at(Vec3::Y); frames as usize]),
        frames: (0..frames).map(keyframe).collect(),
        ..Animation::default()
    }
}

fn clip(frames: u32, hooks: usize) -> Arc<Clip> {
    Arc::new(Clip::try_from(&animation(frames, hooks)).unwrap())
}

static ASSETS: LazyLock<Assets> =
    LazyLock::new(|| Assets::new(RecordSet::from_iter([animation(10, 1)])));

fn node(low: i32, high: i32, framerate: f32) -> Node {
    Node::new(ASSETS.load(TEN_FRAMES).unwrap(), low, high, framerate).unwrap()
}

fn sequence(nodes: impl IntoIterator<Item = Node>) -> Sequence {
    let mut sequence = Sequence::new(Reading::Whole);
    nodes.into_iter().for_each(|node| sequence.append(node).unwrap());
    sequence
}

/// The numbers of the frames whose hooks fire.
fn play(sequence: &mut Sequence, dt: f64, root: Option<&mut Frame>) -> Vec<u32> {
    let mut fired = Vec::new();
    let mut note = |hook: &Hook| {
        fired.push(if let HookKind::SoundTable { sound_type } = hook.kind {
            sound_type
        } else {
            DONE
        });
    };
    assert_eq!(sequence.update(dt, root, &mut note), Ok(Progress::Complete));
    fired
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(2);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
