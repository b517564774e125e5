//! A body with all that a Rust host would keep beside it: its ticker, its events, what it knows of its
//! surroundings, and how far it has got through a frame.

use std::collections::VecDeque;

use acanim_csequence::Limit;
use acanim_dat_schema::{Assets, Frame};
use acanim_runtime::{
    Body, BodyEvent, BodyEvents, Contact, ObjectSpec, Quanta, Quantum, ServerId, Step,
    Surroundings, Target, Ticker, WorldError,
};

use crate::error::{Failure, Outcome};
use crate::happening::{Happening, HappeningKind, Teller};
use crate::keys::id_of;
use crate::kinds::Status;

/// A server that never takes its bodies' events mustn't run out of memory.
const WAITING_EVENTS: Limit = Limit::new(1024, "events waiting for the host");

/// What the host has said of the world around a body. It can't be asked in the middle of a call.
#[derive(Debug, Default)]
pub(super) struct Around {
    /// At most the target that the body follows, and the one that the host named last.
    pub(super) targets: Vec<(ServerId, Target)>,
    pub(super) is_occupied: bool,
}

impl Surroundings for Around {
    fn target(&self, id: ServerId) -> Option<Target> {
        self.targets.iter().find(|(known, _)| *known == id).map(|&(_, target)| target)
    }

    fn is_occupied(&mut self) -> bool {
        self.is_occupied
    }
}

#[derive(Debug)]
pub(super) struct Lone {
    pub(super) body: Body,
    pub(super) events: BodyEvents,
    pub(super) around: Around,
    /// The step that has begun, and waits for its contact.
    pub(super) step: Option<Step>,
    /// Whether the body has been put somewhere else since then.
    is_step_void: bool,
    /// The frame's next quantum, and those after it.
    next: Option<Quantum>,
    rest: Quanta,
    ticker: Ticker,
    /// The host's time at which the frame began, and the latest that it has asked for.
    frame_time: f64,
    asked_time: f64,
    /// Each event has the root that the body had at the end of that event's frame, as in a world.
    waiting: VecDeque<Result<(Frame, BodyEvent), Box<WorldError>>>,
    teller: Teller,
}

impl Lone {
    pub(super) fn new(assets: &Assets, spec: ObjectSpec, now: f64) -> Outcome<Self> {
        let (mut events, around, step, next, rest, waiting, teller) = Default::default();
        let (body, ticker) = (Body::new(assets, spec, now, &mut events)?, Ticker::new(now));
        let mut lone = Self {
            body,
            events,
            around,
            step,
            is_step_void: false,
            next,
            rest,
            ticker,
            frame_time: now,
            asked_time: now,
            waiting,
            teller,
        };
        lone.collect_events();
        Ok(lone)
    }

    /// Whether a frame has begun, and still has steps to take.
    #[inline]
    pub(super) fn is_behind(&self) -> bool {
        self.step.is_some() || self.next.is_some()
    }

    /// Whether the host asked for a later time in the middle of a frame, which takes another frame.
    #[inline]
    pub(super) fn owes_a_frame(&self) -> bool {
        self.asked_time > self.frame_time
    }

    pub(super) fn set_target(&mut self, id: ServerId, target: Option<Target>) {
        let (followed, targets) = (self.body.target(), &mut self.around.targets);
        targets.retain(|&(known, _)| known != id && Some(known) == followed);
        targets.extend(target.map(|target| (id, target)));
    }

    /// Begins the next step towards `now`, or finishes the frame if there is none.
    #[inline]
    pub(super) fn begin(&mut self, now: f64) -> Outcome {
        if !self.is_behind() {
            let moment = self.ticker.advance(now).map_err(WorldError::from)?;
            self.rest = self.body.start_frame(moment, None, &mut self.events);
            self.next = self.rest.next();
            self.frame_time = now;
        }
        self.asked_time = now;
        if self.step.is_none()
            && let Some(quantum) = self.next
        {
            self.next = self.rest.next();
            self.step = Some(self.body.begin(quantum, &mut self.around, &mut self.events));
        }
        self.finish_if_caught_up();
        Ok(())
    }

    #[inline]
    pub(super) fn end(&mut self, collide: impl FnOnce(&Step) -> Contact) -> Outcome {
        let unbegun = || Failure::new(Status::Refused, "the body has no step that has begun");
        let step = self.step.as_ref().ok_or_else(unbegun)?;
        if !std::mem::take(&mut self.is_step_void) {
            self.body.end(step, collide(step), &mut self.around, &mut self.events);
        }
        self.step = None;
        self.finish_if_caught_up();
        Ok(())
    }

    /// The body has been put somewhere else, as by a portal that the host's collision ran into.
    pub(super) fn void_step(&mut self) {
        self.is_step_void = self.step.is_some();
        if !self.body.is_in_world() && self.next.take().is_some() {
            self.finish_if_caught_up();
        }
    }

    #[inline]
    fn finish_if_caught_up(&mut self) {
        if !self.is_behind() {
            self.body.finish_frame(&mut self.around, &mut self.events);
            self.collect_events();
        }
    }

    /// In the middle of a frame the hooks haven't had their effects yet, so the events have to stay.
    #[inline]
    pub(super) fn collect_events(&mut self) {
        if !self.is_behind() && !self.events.is_empty() {
            self.queue_events();
        }
    }

    fn queue_events(&mut self) {
        let (kept, waiting) = (self.waiting.len(), &mut self.waiting);
        let root = self.body.root();
        waiting.extend(self.events.drain().map(|event| Ok((root, event))));
        waiting.extend(self.events.drain_problems().map(|problem| Err(problem.into())));
        if kept >= WAITING_EVENTS.max() {
            waiting.truncate(WAITING_EVENTS.max());
            waiting.push_back(Err(WorldError::Limit(WAITING_EVENTS).into()));
        }
    }

    #[inline]
    pub(super) fn has_events(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub(super) fn next_event(&mut self) -> Happening {
        let id = ServerId(id_of(&self.body));
        match self.waiting.pop_front() {
            Some(Ok((root, event))) => self.teller.of_body(id, root, event),
            Some(Err(error)) => self.teller.of_failure(HappeningKind::Problem, id, (*error).into()),
            None => Happening::default(),
        }
    }
}
