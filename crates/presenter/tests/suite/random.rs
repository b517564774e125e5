//! Random calls on a scene, checked against a model of which motions are pending.

use std::collections::{HashMap, VecDeque};

use acanim_csequence::FrameExt;
use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::{Frame, GfxObjId, LocationId, MotionCommand as M, PlacementId, sample};
use acanim_hooks::Delivered;
use acanim_presenter::LookupError;
use acanim_runtime::{ObjectFlags, ObjectKey, ObjectSpec, Part, WorldError};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{Rig, SLIDER, human};

/// The library itself never starts these on an object without gravity, so each completion is of a
/// known call.
const MOTIONS: [M; 6] =
    [M::WAVE, M::WALK_FORWARD, M::RUN_FORWARD, M::TURN_RIGHT, M::SITTING, M::ON];

struct Model {
    rig: Rig,
    /// Every key there has been, stale ones too.
    keys: Vec<ObjectKey>,
    /// For each live object, the accepted motions whose completions haven't been delivered.
    accepted: HashMap<ObjectKey, VecDeque<M>>,
}

impl Model {
    fn call(&mut self, (call, first, second): (u8, usize, usize)) -> Result<(), WorldError> {
        let specs = [
            human(),
            human(),
            ObjectSpec::new(sample::DOOR),
            ObjectSpec::new(SLIDER).with_flags(ObjectFlags::STATIC),
        ];
        let spec = specs[second % specs.len()].without_flags(ObjectFlags::GRAVITY);
        let [key, other] = [first, second]
            .map(|index| self.keys.iter().rev().nth(index % 6).copied().unwrap_or_default());
        let world = self.rig.scene.world_mut();
        match call {
            0 | 1 => self.keys.push(world.create(spec)?),
            2 => self.keys.push(world.replace(key, spec)?),
            3 => world.remove(key)?,
            4..7 => _ = world.enter_world(key, Frame::at(Vec3::X * second as f32), true)?,
            7 => _ = world.leave_world(key)?,
            8 | 9 => world.attach(key, other, LocationId::RIGHT_HAND, PlacementId::DEFAULT)?,
            10 => world.detach(key)?,
            11 => world.set_parts(key, &vec![Part::new(GfxObjId(0x0100_0001)); second % 40])?,
            12 => world.set_part_available(
                key,
                [0, sample::RIGHT_HAND][second % 2],
                second % 3 == 0,
            )?,
            13 => world.set_hidden(key, second % 2 == 0)?,
            14 => world.play_script(key, sample::FADE_OUT)?,
            15..20 => {
                let motion = MOTIONS[second % MOTIONS.len()];
                world.controls(key)?.start(motion, 1.0)?;
                self.accepted.entry(key).or_default().push_back(motion);
            }
            _ => self.frame(second as f64 / 100.0),
        }
        Ok(())
    }

    fn frame(&mut self, dt: f64) {
        self.rig.after(dt);
        let world = self.rig.scene.world();
        for item in self.rig.delivered.drain(..) {
            let (Delivered::Hook(acanim_hooks::Delivery { key, .. })
            | Delivered::MotionDone(key, _)) = item
            else {
                continue;
            };
            assert!(world.object(key).is_ok(), "a removed object's event was delivered");
            if let Delivered::MotionDone(_, done) = item
                && MOTIONS.contains(&done.motion)
            {
                assert_eq!(
                    self.accepted.entry(key).or_default().pop_front(),
                    Some(done.motion),
                    "it completes once, in order"
                );
            }
        }
        for (key, object) in world.objects() {
            assert!(
                object.is_in_world() || self.accepted.get(&key).is_none_or(VecDeque::is_empty),
                "leaving completes it"
            );
            let is_held_up = object.attachment().is_none_or(|held| self.holder(held).is_ok());
            assert_eq!(self.rig.scene.posed(key).is_ok(), object.is_in_world() && is_held_up);
        }
    }

    fn holder(&self, held: &acanim_runtime::Attachment) -> Result<Frame, LookupError> {
        let parent = self.rig.scene.posed(held.parent)?;
        if held.holding.part < parent.part_count() {
            parent.part_in_world(held.holding.part)
        } else {
            Ok(parent.root())
        }
    }

    /// Holds between any two calls, and not just after a frame.
    fn check_children(&self) {
        for (_, posed) in self.rig.scene.iter() {
            if let Some(held) = posed.object().attachment() {
                let mut expected = self.holder(held).unwrap();
                expected.combine(&held.holding.frame);
                assert_eq!(posed.root(), expected, "a child is where its parent's part is");
            }
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_series_of_calls_gives_a_stale_pose_or_completion(calls in prop::collection::vec((0..25u8, 0..60usize, 0..60usize), 1..250)) {
        let mut model = Model { rig: Rig::new(), keys: Vec::new(), accepted: HashMap::new() };
        for call in calls {
            // Many calls are refused, on a stale key for one.
            _ = model.call(call);
            model.check_children();
        }
        model.frame(0.0);
    }
}
