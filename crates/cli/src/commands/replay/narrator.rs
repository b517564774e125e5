//! Tells what happens in a client: its events, and what its objects are seen to do.

use std::collections::HashMap;
use std::ops::ControlFlow;

use acanim_client::{Client, Event};
use acanim_dat_schema::{HookKind, MotionCommand};
use acanim_runtime::Object;
use acanim_wire::{ClientAction, ServerId, ServerMessage};
use anyhow::Result;
use encoding_rs::WINDOWS_1252;

use super::Audience;
use super::line::{Line, Place, Standing, What};
use crate::playback::message_name;

/// What an object was last seen doing.
#[derive(Default)]
struct Seen {
    /// Its stance and its cycle.
    playing: Option<(MotionCommand, MotionCommand)>,
    /// The height of its origin in the frame before.
    height: Option<f32>,
    flight: Option<Flight>,
}

struct Flight {
    start: f32,
    peak: f32,
}

pub(super) struct Narrator<'a> {
    audience: &'a mut dyn Audience,
    /// The recording's clock at the client's time 0.
    start: f64,
    names: HashMap<ServerId, String>,
    seen: HashMap<ServerId, Seen>,
}

impl<'a> Narrator<'a> {
    pub(super) fn new(audience: &'a mut dyn Audience, start: f64) -> Self {
        Self { audience, start, names: HashMap::new(), seen: HashMap::new() }
    }

    pub(super) fn learn_name(&mut self, message: &ServerMessage) {
        if let ServerMessage::Describe { id, description }
        | ServerMessage::Replace { id, description } = message
        {
            let name = WINDOWS_1252.decode_without_bom_handling(&description.weenie.name).0;
            self.names.insert(*id, name.into_owned());
        }
    }

    pub(super) fn tell(&mut self, time: f64, id: Option<ServerId>, what: What) -> Result<()> {
        let name = id.and_then(|id| self.names.get(&id)).map(String::as_str);
        let (time, id) = (self.start + time, id.map(|id| id.to_string()));
        self.audience.line(&Line { what, time, id, name })
    }

    pub(super) fn tell_events(&mut self, time: f64, client: &mut Client) -> Result<()> {
        let mut newest = None;
        while let Some(event) = client.next_event() {
            self.audience.event(&event, client);
            match event {
                Event::Appeared(id) => newest = Some(id),
                Event::Gone(id) => _ = self.seen.remove(&id),
                // Every object gets its first look as it appears.
                Event::LookChanged(id) if newest.take() == Some(id) => continue,
                _ => {}
            }
            if let Some((id, what)) = news_of(event, client) {
                self.tell(time, id, what)?;
            }
        }
        Ok(())
    }

    /// Lets the audience look at the client, and tells of whatever its drawing has brought to light.
    pub(super) fn show(&mut self, time: f64, client: &mut Client) -> Result<ControlFlow<()>> {
        let flow = self.audience.frame(time, client);
        self.tell_events(time, client).map(|()| flow)
    }

    /// Tells of each object that has begun another cycle, left the ground or landed.
    pub(super) fn tell_changes(&mut self, time: f64, client: &Client) -> Result<()> {
        for (id, object) in client.objects() {
            let seen = self.seen.entry(id).or_default();
            let changes =
                [seen.follow_flight(object, || place_of(client, id)), seen.follow_motion(object)];
            changes.into_iter().flatten().try_for_each(|what| self.tell(time, Some(id), what))?;
        }
        Ok(())
    }
}

impl Seen {
    fn follow_motion(&mut self, object: &Object) -> Option<What> {
        let (stance, motion) = playing(object)?;
        let before = self.playing.replace((stance, motion));
        let is_news =
            before.unwrap_or((MotionCommand::NON_COMBAT, MotionCommand::READY)) != (stance, motion);
        is_news.then(|| What::Motion { motion: motion.to_string(), stance: stance.to_string() })
    }

    fn follow_flight(
        &mut self,
        object: &Object,
        place: impl Fn() -> Option<Place>,
    ) -> Option<What> {
        if !object.is_in_world() || object.attachment().is_some() {
            (self.flight, self.height) = (None, None);
            return None;
        }
        let height = object.root().origin.z;
        let start = self.height.replace(height).unwrap_or(height);
        if object.actor().is_on_ground() {
            let Flight { start, peak } = self.flight.take()?;
            return Some(What::Landed { place: place()?, rise: peak - start });
        }
        let is_news = self.flight.is_none();
        let flight = self.flight.get_or_insert(Flight { start, peak: start });
        flight.peak = flight.peak.max(height);
        is_news.then(place)?.map(|place| What::LeftGround { place })
    }
}

/// The stance and the cycle of an object that has a motion table.
fn playing(object: &Object) -> Option<(MotionCommand, MotionCommand)> {
    let actor = object.actor();
    let state = actor.sequencer().state();
    actor.has_table().then(|| (state.stance(), state.cycle().motion))
}

fn place_of(client: &Client, id: ServerId) -> Option<Place> {
    client.position(id).map(Place::from)
}

/// Every object that is in the world.
pub(super) fn standings(client: &Client) -> Vec<Standing> {
    let standing = |(id, object): (ServerId, &Object)| {
        let motion = playing(object).map(|(_, motion)| motion.to_string());
        Some(Standing { id: id.to_string(), place: place_of(client, id)?, motion })
    };
    client.objects().filter_map(standing).collect()
}

/// What to print of an event, and which object that is about.
fn news_of(event: Event, client: &Client) -> Option<(Option<ServerId>, What)> {
    let (id, what) = match event {
        Event::Send(bytes) => {
            return Some((
                client.player(),
                What::Sent { body: kind_of(&bytes), hex: hex::encode(&*bytes) },
            ));
        }
        Event::TeleportBegan => return Some((client.player(), What::TeleportBegan)),
        Event::TeleportEnded => return Some((client.player(), What::TeleportEnded)),
        Event::Problem { id, problem } => {
            return Some((id, What::Warning { message: problem.to_string() }));
        }
        Event::Appeared(id) => (id, What::Appeared { place: place_of(client, id) }),
        Event::Gone(id) => (id, What::Gone),
        Event::LookChanged(id) => (id, What::Look),
        Event::SoundType { id, sound_type, volume } => (id, What::Sound { sound_type, volume }),
        // These only keep an animation or a script going.
        Event::Hook { hook: HookKind::AnimationDone | HookKind::CallPes { .. }, .. } => {
            return None;
        }
        Event::Hook { id, hook, .. } => (id, What::Hook { hook }),
        // A change of cycle or of stance is told when it begins.
        Event::MotionDone { id, motion, success } if motion.is_action() => {
            (id, What::MotionDone { motion: motion.to_string(), success })
        }
        Event::ErrandEnded { id, end } => {
            let place = place_of(client, id);
            (id, What::ErrandEnded { code: end.code(), reason: end.to_string(), place })
        }
        Event::Velocity { id, velocity } => (id, What::Velocity { velocity: velocity.to_array() }),
        Event::Waits(id) => (id, What::Waits),
        Event::Stale(id) => (id, What::Ignored { reason: "a message that is late or repeated" }),
        Event::Airborne(id) => (id, What::Ignored { reason: "a position in the air" }),
        Event::Refused { id, error } => (id, What::Refused { reason: error.to_string() }),
        _ => return None,
    };
    Some((Some(id), what))
}

fn kind_of(bytes: &[u8]) -> &'static str {
    let action = ClientAction::decode(bytes).ok().flatten();
    action.map_or("an action", |action| message_name(&action.message))
}
