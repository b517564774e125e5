//! A world of one object, for the suites that need frames.

use acanim_dat_schema::Assets;
use acanim_hooks::Delivered;
use acanim_runtime::{
    Host, Object, ObjectKey, ObjectSpec, Problem, ProblemKind, World, WorldError, WorldOptions,
};
use anyhow::{Result, ensure};

use super::suite::ReadingName;

pub(super) struct Solo {
    pub(super) world: World,
    pub(super) key: ObjectKey,
}

impl Solo {
    /// The time is 0, and the object is out of the world. Every frame will step it once it is in.
    pub(super) fn new(assets: &Assets, reading: ReadingName, spec: ObjectSpec) -> Result<Self> {
        let options = WorldOptions::default().with_reading(reading.into()).with_tick_gate(0.0);
        let mut world = World::new(assets.clone(), 0.0, options)?;
        let key = world.create(spec)?;
        Ok(Self { world, key })
    }

    pub(super) fn object(&self) -> Result<&Object> {
        Ok(self.world.object(self.key)?)
    }

    /// Runs a frame `dt` later than the last. No case meets a limit, so any problem is a failure.
    pub(super) fn frame(
        &mut self,
        dt: f64,
        host: &mut impl Host,
    ) -> Result<Vec<Delivered<ObjectKey>>> {
        let mut delivered = Vec::new();
        let report = self.world.frame(self.world.now() + dt, host, &mut [&mut delivered])?;
        let is_expected =
            |it: &Problem| matches!(&it.kind, ProblemKind::Refused(why) if is_refusal(why));
        ensure!(
            report.problems.iter().all(is_expected),
            "the frame reported {:?}",
            report.problems
        );
        Ok(delivered)
    }
}

/// The corpus sends motions that its table lacks, and records only what is played.
pub(super) fn is_refusal(problem: &WorldError) -> bool {
    matches!(problem, WorldError::Refusal(_))
}
