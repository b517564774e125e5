//! The whole frame, on a crowd of the sample's humans.

use acanim_dat_schema::{Assets, sample};
use acanim_motiontable::Table;
use acanim_presenter::DrawOptions;
use acanim_runtime::ObjectKey;
use anyhow::Result;

use super::PARTS;
use super::playback::{COMMANDS, first_requests};
use super::stage::{Stage, WARM_UP_FRAMES, human, spot, time_frames};

pub(super) struct Crowd {
    stage: Stage,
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
        let memory = allocation_counter::measure(|| crowd = Some(Self::populate(&assets, count)));
        Ok(Self { bytes: memory.bytes_current, ..crowd.expect("the closure has run")? })
    }

    fn populate(assets: &Assets, count: usize) -> Result<Self> {
        let mut stage = Stage::new(assets, DrawOptions::default())?;
        let mut keys = Vec::with_capacity(count);
        for index in 0..count {
            let key = *keys.push_mut(stage.enter(human(), spot(index))?);
            for request in first_requests(index) {
                stage.world().controls(key)?.perform(request)?;
            }
        }
        let mut crowd = Self { stage, keys, commands_given: 0, bytes: 0 };
        crowd.measure(WARM_UP_FRAMES, false)?;
        Ok(crowd)
    }

    /// All the memory of the warm scene, spare capacity and queues included, for each object.
    pub(super) fn bytes_each(&self) -> f64 {
        (self.bytes as f64 / self.keys.len() as f64).ceil()
    }

    /// Returns the nanoseconds for a part, and the number of allocations.
    pub(super) fn measure(&mut self, frames: usize, parallel: bool) -> Result<(f64, u64)> {
        self.stage.scene.set_parallel(parallel);
        let meter = time_frames(frames, || self.frame())?;
        Ok((meter.nanoseconds_each(frames * self.keys.len() * PARTS), meter.allocations))
    }

    fn frame(&mut self) -> Result<()> {
        let count = self.keys.len();
        for _ in 0..count / 100 {
            // A prime stride scatters the commands, and still reaches every object in turn.
            let (index, lap) = (self.commands_given * 7919 % count, self.commands_given / count);
            let command = COMMANDS[(index + lap) % COMMANDS.len()];
            // Some are refused, as in the command workload.
            _ = self.stage.world().controls(self.keys[index])?.perform(command);
            self.commands_given += 1;
        }
        self.stage.tick()
    }
}
