//! The whole frame, on a crowd of the sample's humans.

use std::hint::black_box;

use acanim_dat_schema::{Assets, Frame, sample};
use acanim_hooks::{Delivery, Sink, SinkResult};
use acanim_motiontable::Table;
use acanim_presenter::{PoseMode, Scene};
use acanim_runtime::{ObjectFlags, ObjectKey, ObjectSpec, World, WorldOptions};
use anyhow::{Result, ensure};
use glam::Vec3;

use super::playback::{COMMANDS, first_requests};
use super::{DT, Meter, PARTS};

const WARM_UP_FRAMES: usize = 60;

struct Listener;

impl Sink<ObjectKey, Scene> for Listener {
    fn hook(&mut self, delivery: &Delivery<ObjectKey>, _: &Scene) -> SinkResult {
        black_box(delivery);
        Ok(())
    }
}

pub(super) struct Crowd {
    scene: Scene,
    keys: Vec<ObjectKey>,
    commands_given: usize,
    bytes: i64,
}

impl Crowd {
    pub(super) fn new(count: usize) -> Result<Self> {
        let assets = sample::assets()?;
        // Shared, and so no part of an object's size.
        assets.load::<Table>(sample::HUMAN_TABLE)?;
        let mut crowd = None;
        let memory = allocation_counter::measure(|| crowd = Some(Self::populate(assets, count)));
        Ok(Self { bytes: memory.bytes_current, ..crowd.expect("the closure has run")? })
    }

    fn populate(assets: Assets, count: usize) -> Result<Self> {
        let mut world = World::new(assets, 0.0, WorldOptions::default())?;
        let spec = ObjectSpec::new(sample::HUMAN)
            .with_table(sample::HUMAN_TABLE)
            .with_flags(ObjectFlags::CREATURE);
        let mut keys = Vec::with_capacity(count);
        for index in 0..count {
            let key = *keys.push_mut(world.create(spec)?);
            world.enter_world(
                key,
                Frame::at(Vec3::new((index % 100) as f32, (index / 100) as f32, 0.0)),
                true,
            )?;
            for request in first_requests(index) {
                world.controls(key)?.perform(request)?;
            }
        }
        let mut crowd =
            Self { scene: Scene::new(world, PoseMode::Blended), keys, commands_given: 0, bytes: 0 };
        crowd.measure(WARM_UP_FRAMES, false)?;
        Ok(crowd)
    }

    /// All the memory of the warm scene, spare capacity and queues included, for each object.
    pub(super) fn bytes_each(&self) -> f64 {
        (self.bytes as f64 / self.keys.len() as f64).ceil()
    }

    /// Returns the nanoseconds for a part, and the number of allocations.
    pub(super) fn measure(&mut self, frames: usize, parallel: bool) -> Result<(f64, u64)> {
        self.scene.set_parallel(parallel);
        // The workload before this one has emptied the caches.
        (0..frames / 4).try_for_each(|_| self.frame())?;
        let (mut meter, mut result) = (Meter::default(), Ok(()));
        meter.measure(|| result = (0..frames).try_for_each(|_| self.frame()));
        result
            .map(|()| (meter.nanoseconds_each(frames * self.keys.len() * PARTS), meter.allocations))
    }

    fn frame(&mut self) -> Result<()> {
        let count = self.keys.len();
        for _ in 0..count / 100 {
            // A prime stride scatters the commands, and still reaches every object in turn.
            let (index, lap) = (self.commands_given * 7919 % count, self.commands_given / count);
            // Some are refused, as in the command workload.
            _ = self
                .scene
                .world_mut()
                .controls(self.keys[index])?
                .perform(COMMANDS[(index + lap) % COMMANDS.len()]);
            self.commands_given += 1;
        }
        let report =
            self.scene.frame(self.scene.world().now() + DT, &mut (), &mut [&mut Listener])?;
        ensure!(report.ticked && report.problems.is_empty(), "the frame went wrong: {report:?}");
        Ok(())
    }
}
