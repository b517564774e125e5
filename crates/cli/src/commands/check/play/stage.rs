//! One object in a scene of its own, run through whole frames: stepped, posed and delivered.

use acanim_dat_schema::{Assets, Frame, MotionTableId};
use acanim_hooks::Delivered;
use acanim_motiontable::{Request, Sequencer, Settled};
use acanim_presenter::{PoseMode, Scene};
use acanim_runtime::{ObjectKey, ObjectSpec, Part, ProblemKind, World, WorldError, WorldOptions};

use super::allowance::Allowance;
use super::trouble::Trouble;
use crate::script::FrameRate;

/// What one frame showed.
pub(super) struct Shown {
    /// A motion completed.
    pub(super) is_done: bool,
    /// Playback went back to the start of its clip, or on to another.
    pub(super) has_wrapped: bool,
}

pub(super) struct Stage {
    scene: Scene,
    key: ObjectKey,
    frame: u32,
    hooks: usize,
    delivered: Vec<Delivered<ObjectKey>>,
}

pub(super) fn frame_time() -> f64 {
    FrameRate::TICKS.frame_time()
}

impl Stage {
    /// An object at time 0, in the state from which a timing query starts.
    pub(super) fn new(
        assets: &Assets,
        table: MotionTableId,
        parts: &[Part],
        from: Settled,
    ) -> Result<Self, WorldError> {
        let options = WorldOptions::default().with_reading(from.reading);
        let mut world = World::new(assets.clone(), 0.0, options)?;
        // A creature would go to Ready as it enters, whatever the table idles in.
        let key = world.create(ObjectSpec::without_parts().with_table(table))?;
        world.set_parts(key, parts)?;
        world.enter_world(key, Frame::IDENTITY, true)?;
        for motion in [from.stance, from.cycle.motion] {
            world.controls(key)?.perform(Request::Do(motion, 1.0))?;
        }
        // The first frame takes away the completions of the links that this skips.
        world.remove_links(key)?;
        let mut scene = Scene::new(world, PoseMode::Blended);
        scene.frame(0.0, &mut (), &mut [])?;
        Ok(Self { scene, key, frame: 0, hooks: 0, delivered: Vec::new() })
    }

    pub(super) fn perform(&mut self, request: Request) -> Result<(), WorldError> {
        Ok(self.scene.world_mut().controls(self.key)?.perform(request)?)
    }

    pub(super) fn sequencer(&self) -> Result<&Sequencer, WorldError> {
        Ok(self.scene.world().object(self.key)?.actor().sequencer())
    }

    /// The time of the first frame that `is_end`, if there is one by `deadline`.
    pub(super) fn run_until(
        &mut self,
        deadline: f64,
        allowance: &mut Allowance,
        is_end: impl Fn(Shown) -> bool,
    ) -> Result<Option<f64>, Trouble> {
        while self.now() < deadline {
            if allowance.is_spent() {
                let fault = "the limit on work in one table is met in this motion";
                return Err(Trouble::unplayed(fault.to_owned()));
            }
            if is_end(self.run_frame(allowance)?) {
                return Ok(Some(self.now()));
            }
        }
        Ok(None)
    }

    fn now(&self) -> f64 {
        f64::from(self.frame) * frame_time()
    }

    fn run_frame(&mut self, allowance: &mut Allowance) -> Result<Shown, Trouble> {
        let before = self.sequencer()?.sequence();
        let rate = before.current().map_or(0.0, |node| f64::from(node.framerate()));
        let unwrapped = before.frame() + rate * frame_time();

        self.frame += 1;
        self.delivered.clear();
        let report = self.scene.frame(self.now(), &mut (), &mut [&mut self.delivered])?;
        self.hooks += self.delivered.iter().filter(|it| matches!(it, Delivered::Hook(_))).count();

        let after = self.sequencer()?.sequence();
        let cycle = after.current().filter(|_| after.nodes().len() == 1);
        let parts = self.scene.posed(self.key).map_err(Trouble::limit)?.part_count();
        allowance.spend_on_frame(parts, self.hooks, cycle, frame_time());
        if let Some(problem) = report.problems.iter().find(|problem| is_a_limit(&problem.kind)) {
            return Err(Trouble::limit(problem));
        }
        Ok(Shown {
            is_done: self.delivered.iter().any(|it| matches!(it, Delivered::MotionDone(..))),
            has_wrapped: (after.frame() - unwrapped).abs() > 0.5,
        })
    }
}

/// Other refusals are of hooks that name a part or a script, which depends on the real object.
fn is_a_limit(problem: &ProblemKind) -> bool {
    matches!(problem, ProblemKind::Limit(_) | ProblemKind::Refused(WorldError::InvalidRoot))
}
