//! A town, played through `Client`: an aged world with scenery, weapons, errands, effects and messages.

use std::hint::black_box;

use acanim_client::{Client, Draws, Event, View};
use anyhow::{Result, bail, ensure};
use glam::{Mat4, Vec3};

use super::stage::{WARM_UP_FRAMES, time_frames};
use super::town_server::{MIDDLE, Messages, Server, assets};
use super::worlds::AGEING_FRAMES;
use super::{DT, Figures, PARTS};

const TICKS: usize = 8;
/// At 60 frames a second.
const FRAMES_A_TICK: usize = 2;
/// With the objects' own size, a strip of this many metres takes in a quarter of the town.
const VIEW_WIDTH: f32 = 21.0;

pub(super) struct Town {
    server: Server,
    client: Client,
    view: View,
    draws: Draws,
}

impl Town {
    pub(super) fn new(count: usize) -> Result<Self> {
        let mut client = Client::new(assets(), 0.0)?;
        client.set_steps_far_objects(true);
        let strip = Mat4::from_scale(Vec3::new(2.0 / VIEW_WIDTH, 1e-4, 1e-4));
        let view = View::new(MIDDLE + Vec3::Z * 2.0, strip * Mat4::from_translation(-MIDDLE))?;
        let (server, login) = Server::new(count)?;
        let mut town = Self { server, client, view, draws: Draws::new() };
        town.tick(&login, false)?;
        for tick in 0..AGEING_FRAMES + WARM_UP_FRAMES + 100 {
            let messages = town.server.tick(if tick < AGEING_FRAMES { count / 100 } else { 0 })?;
            town.tick(&messages, false)?;
        }
        // No view will have to grow the buffers after this.
        town.client.draw(&View::EVERYTHING, &mut town.draws);
        Ok(town)
    }

    pub(super) fn measure(&mut self, figures: &mut Figures) -> Result<()> {
        let count = self.server.count();
        let meter = self.time(TICKS, count / 1000)?;
        figures.add("town_ns", meter.nanoseconds_each(TICKS * FRAMES_A_TICK * count * PARTS));
        // Making an object allocates, so allocations are counted in frames that make none.
        figures.add_to_total("allocations", self.time(TICKS / 2, 0)?.allocations as f64);
        let busy = self.client.objects().filter(|(_, it)| it.journey().is_some()).count();
        ensure!(busy == count / 5, "{busy} of the town's humans are on errands");
        Ok(())
    }

    /// The messages are written first, as that is the server's work.
    fn time(&mut self, ticks: usize, replaced: usize) -> Result<super::Meter> {
        let written = (0..ticks + ticks.div_ceil(4)).map(|_| self.server.tick(replaced));
        let written: Vec<_> = written.collect::<Result<_>>()?;
        let mut each = written.iter();
        time_frames(ticks, || each.next().map_or(Ok(()), |messages| self.tick(messages, true)))
    }

    fn tick(&mut self, messages: &Messages, draws: bool) -> Result<()> {
        for message in messages {
            self.client.receive(message)?;
            self.take_events()?;
        }
        for _ in 0..FRAMES_A_TICK {
            let now = self.client.world().now() + DT / FRAMES_A_TICK as f64;
            self.client.frame_without_ground(now)?;
            self.take_events()?;
            if draws {
                self.client.draw(&self.view, &mut self.draws);
                black_box(&self.draws);
            }
        }
        Ok(())
    }

    fn take_events(&mut self) -> Result<()> {
        for event in self.client.events() {
            if let Event::Refused { .. } | Event::LeftOut { .. } = black_box(&event) {
                bail!("the town went wrong: {event:?}");
            }
        }
        Ok(())
    }
}
