//! Turns what the roster and the frames report into events, and keeps those for the host.

use std::collections::VecDeque;

use acanim_hooks::{Delivery, Sink, SinkResult};
use acanim_presenter::Scene;
use acanim_runtime::csequence::Limit;
use acanim_runtime::motiontable::MotionDone;
use acanim_runtime::{ErrandEnd, Notice, ObjectKey, Problem, ProblemKind, World};
use acanim_wire::{ClientAction, ClientMessage, ServerId};

use crate::{Cue, Event, Outgoing};

/// Events that the host hasn't taken yet. Later ones are dropped, and a [`Event::Problem`] stands
/// in their place.
pub const WAITING_EVENTS: Limit = Limit::new(65_536, "events waiting for the host");

#[derive(Debug, Default)]
pub(crate) struct Outbox {
    events: VecDeque<Event>,
    /// The sequence number of the latest action. The first is 1.
    pub(crate) last_action: u32,
    /// Memory for encoding a message.
    bytes: Vec<u8>,
}

impl Outbox {
    pub(crate) fn push(&mut self, event: Event) {
        if self.events.len() < WAITING_EVENTS.max() {
            self.events.push_back(event);
        } else if !self.ends_with_overflow() {
            let problem = ProblemKind::Limit(WAITING_EVENTS);
            self.events.push_back(Event::Problem { id: None, problem });
        }
    }

    fn ends_with_overflow(&self) -> bool {
        matches!(
            self.events.back(),
            Some(Event::Problem { problem: ProblemKind::Limit(limit), .. }) if *limit == WAITING_EVENTS
        )
    }

    pub(crate) fn pop(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    fn next_action(&mut self) -> u32 {
        self.last_action = self.last_action.wrapping_add(1);
        self.last_action
    }

    pub(crate) fn send_action(&mut self, action_type: u32, body: &[u8]) {
        let bytes = ClientAction::wrap(self.next_action(), action_type, body);
        self.push(Event::Send(Outgoing::new(&bytes)));
    }

    fn numbered(&mut self, message: ClientMessage) -> Event {
        let action = ClientAction { sequence: self.next_action(), message };
        match action.encode_into(&mut self.bytes) {
            Ok(()) => Event::Send(Outgoing::new(&self.bytes)),
            Err(error) => Event::Problem { id: None, problem: ProblemKind::Refused(error.into()) },
        }
    }

    pub(crate) fn push_notice(&mut self, notice: Notice, world: &World) {
        let event = match notice {
            Notice::Send(message) => self.numbered(message),
            Notice::Made(id, _) => Event::Appeared(id),
            Notice::Removed(id, _) => Event::Gone(id),
            Notice::Look(id, _) => Event::LookChanged(id),
            Notice::Velocity(id, _, velocity) => Event::Velocity { id, velocity },
            Notice::Sound { key, sound_type, volume } => {
                Event::SoundType { id: id_of(world, key), sound_type, volume }
            }
            Notice::Waits(id) => Event::Waits(id),
            Notice::Stale(id) => Event::Stale(id),
            Notice::Airborne(id) => Event::Airborne(id),
            Notice::TeleportBegan => Event::TeleportBegan,
            Notice::TeleportEnded => Event::TeleportEnded,
            Notice::Refused(id, error) => Event::Refused { id, error },
            _ => return,
        };
        self.push(event);
    }

    pub(crate) fn push_cue(&mut self, cue: Cue, world: &World) {
        self.push(match cue {
            Cue::Sound(key, sound) => Event::Sound { id: id_of(world, key), sound },
            Cue::Released(released) => Event::Released(released),
            Cue::Problem(key, error) => {
                Event::LeftOut { id: key.map(|key| id_of(world, key)), error }
            }
        });
    }

    pub(crate) fn push_problem(&mut self, problem: Problem, world: &World) {
        let id = problem.key.map(|key| id_of(world, key));
        self.push(Event::Problem { id, problem: problem.kind });
    }
}

fn id_of(world: &World, key: ObjectKey) -> ServerId {
    world.get(key).and_then(|object| object.id()).unwrap_or(ServerId(0))
}

impl Sink<ObjectKey, Scene> for Outbox {
    fn hook(&mut self, delivery: &Delivery<ObjectKey>, scene: &Scene) -> SinkResult {
        let id = id_of(scene.world(), delivery.key);
        self.push(Event::Hook { id, root: delivery.root, hook: delivery.hook.kind });
        Ok(())
    }

    fn motion_done(&mut self, key: ObjectKey, done: MotionDone, scene: &Scene) -> SinkResult {
        let id = id_of(scene.world(), key);
        self.push(Event::MotionDone { id, motion: done.motion, success: done.success });
        Ok(())
    }

    fn errand_ended(&mut self, key: ObjectKey, end: ErrandEnd, scene: &Scene) -> SinkResult {
        self.push(Event::ErrandEnded { id: id_of(scene.world(), key), end });
        Ok(())
    }
}
