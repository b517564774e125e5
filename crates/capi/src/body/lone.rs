//! A body with all that a Rust host would keep beside it: its ticker, its events, what it knows of its
//! surroundings, and how far it has got through a frame.

use std::collections::VecDeque;
use std::mem::MaybeUninit;

use acanim_csequence::{Limit, NotFinite};
use acanim_dat_schema::{Assets, Frame};
use acanim_runtime::{
    Body, BodyEvent, BodyEvents, Contact, ObjectSpec, Quanta, Quantum, ServerId, Step,
    Surroundings, Target, Ticker, WorldError,
};

use super::step::BodyStep;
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

/// What is known of whether the body [coasts](Body::is_coasting), and so can take the brief calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Coasting {
    /// It doesn't, or another call has touched it since its latest frame.
    Unknown,
    /// It does, and has caught up.
    CaughtUp,
    /// It does, and the last step of its frame has begun.
    InLastStep,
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
    pub(super) coasting: Coasting,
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
            coasting: Coasting::Unknown,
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
        NotFinite::unless(now.is_finite(), "time").map_err(WorldError::from)?;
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

    /// Does [`Self::begin`] for a body that coasts, and returns whether it has written a step to `out`.
    #[inline(always)]
    pub(super) fn begin_coasting(
        &mut self,
        now: f64,
        out: &mut MaybeUninit<BodyStep>,
    ) -> Option<bool> {
        (self.coasting == Coasting::CaughtUp).then_some(())?;
        let mut quanta =
            self.body.start_frame(self.ticker.advance(now).ok()?, None, &mut self.events);
        (self.frame_time, self.asked_time) = (now, now);
        let Some(quantum) = quanta.next() else {
            self.collect_events();
            return Some(false);
        };
        self.coasting = Coasting::InLastStep;
        if let Some(next) = quanta.next() {
            (self.coasting, self.next, self.rest) = (Coasting::Unknown, Some(next), quanta);
        }
        let step = self.body.begin_coasting(quantum, &mut self.events);
        out.write(BodyStep::from(&step));
        self.step = Some(step);
        Some(true)
    }

    /// Does [`Self::end`] for one that stays on the ground, unless a hook has an effect to run.
    #[inline(always)]
    pub(super) fn end_coasting(&mut self, collide: impl FnOnce(&Step) -> Contact) -> Option<()> {
        (self.coasting == Coasting::InLastStep && self.events.has_no_effects()).then_some(())?;
        let step = self.step.as_ref()?;
        let contact = Some(collide(step)).filter(|it| it.on_ground && it.impact.hit.is_none())?;
        self.body.end_coasting(step, contact.root, &mut self.events);
        (self.step, self.coasting) = (None, Coasting::CaughtUp);
        if !self.events.is_empty() {
            self.queue_events();
        }
        Some(())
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
            if self.body.is_coasting(&self.events) {
                self.coasting = Coasting::CaughtUp;
            }
        }
    }

    /// In the middle of a frame the hooks haven't had their effects yet, so the events have to stay.
    #[inline]
    pub(super) fn collect_events(&mut self) {
        if !self.events.is_empty() && !self.is_behind() {
            self.queue_events();
        }
    }

    #[inline(never)]
    fn queue_events(&mut self) {
        let (kept, waiting) = (self.waiting.len(), &mut self.waiting);
        let root = self.body.root();
        self.events.drain().for_each(|event| waiting.push_back(Ok((root, event))));
        self.events.drain_problems().for_each(|problem| waiting.push_back(Err(problem.into())));
        if kept >= WAITING_EVENTS.max() {
            waiting.truncate(WAITING_EVENTS.max());
            waiting.push_back(Err(WorldError::Limit(WAITING_EVENTS).into()));
        }
    }

    #[inline]
    pub(super) fn has_events(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Whether the oldest event is a problem, which has a text.
    pub(super) fn has_text_next(&self) -> bool {
        self.waiting.front().is_some_and(Result::is_err)
    }

    #[inline]
    pub(super) fn next_event(&mut self) -> Happening {
        let id = ServerId(id_of(&self.body));
        match self.waiting.pop_front() {
            Some(Ok((root, event))) => self.teller.of_body(id, root, event),
            Some(Err(error)) => self.teller.of_failure(HappeningKind::Problem, id, (*error).into()),
            None => Happening::default(),
        }
    }
}
