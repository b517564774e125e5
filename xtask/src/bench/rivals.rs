//! The headline's crowd, for another language's benchmark to take turns with.

use acanim_client::{Client, Draws};
use acanim_dat_schema::sample;
use acanim_presenter::View;
use acanim_wire::{
    MovementUpdate, ServerId, ServerMessage, Stamp, Weenie, WireDescription, WireRole,
};
use anyhow::Result;

use super::stage::{Sight, Stage, spot, time_frames};
use super::town_server::{Messages, gait, human_at};
use super::worlds::{alone, crowd};
use super::{OBJECTS, PARTS};

/// In each turn, at 120 frames a second. One more goes before them, to warm the caches.
const TICKS: usize = 4;
const FRAMES_A_TICK: usize = 4;

/// The crowd twice: in a scene, and in a client that dresses it.
pub(crate) struct Crowds {
    stage: Stage,
    client: Client,
    draws: Draws,
}

impl Crowds {
    pub(crate) const PARTS: usize = OBJECTS * PARTS;

    /// Also gives the messages that make the same crowd in another client.
    pub(crate) fn new() -> Result<(Self, Messages)> {
        let (assets, messages) = (sample::assets()?, describe_crowd()?);
        let (mut stage, _) = crowd(Stage::new(&assets), OBJECTS, alone)?;
        stage.sight = Sight::In(View::EVERYTHING);
        let mut client = Client::new(assets, 0.0)?;
        messages.iter().try_for_each(|message| client.receive(message).map(drop))?;
        Ok((Self { stage, client, draws: Draws::new() }, messages))
    }

    pub(crate) fn drawn_ns(&mut self) -> Result<f64> {
        time_turn(|| self.stage.frames(FRAMES_A_TICK))
    }

    /// Also gives the sum of the last frame's translations.
    pub(crate) fn dressed_ns(&mut self) -> Result<(f64, f64)> {
        let Self { client, draws, .. } = self;
        let nanoseconds = time_turn(|| {
            (0..FRAMES_A_TICK).try_for_each(|_| {
                client.frame_without_ground(client.world().now() + 1.0 / 120.0)?;
                client.events().for_each(drop);
                client.draw(&View::EVERYTHING, draws);
                Ok(())
            })
        })?;
        let translations = draws.matrices().iter().flat_map(|matrix| &matrix[12..15]);
        Ok((nanoseconds, translations.map(|&number| f64::from(number)).sum()))
    }
}

fn describe_crowd() -> Result<Messages> {
    let messages = (0..OBJECTS).flat_map(|index| {
        let (id, weenie) = (ServerId(index as u32 + 1), Weenie::new("Human", WireRole::Creature));
        let description = WireDescription::new(human_at(spot(index)), weenie).into();
        let (movement, instance, stamp) = (gait(index).into(), Stamp(0), Stamp(1));
        let update =
            MovementUpdate { movement, autonomous: false, instance, stamp, control: stamp };
        [ServerMessage::Describe { id, description }, ServerMessage::Movement { id, update }]
    });
    Ok(messages.map(|message| message.encode()).collect::<Result<_, _>>()?)
}

fn time_turn(tick: impl FnMut() -> Result<()>) -> Result<f64> {
    Ok(time_frames(TICKS, tick)?.nanoseconds_each(TICKS * FRAMES_A_TICK * Crowds::PARTS))
}
