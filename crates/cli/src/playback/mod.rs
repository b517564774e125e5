//! Plays a script on one object through the whole frame. `play`, `view` and `export` all watch
//! this.

mod bare;
mod budget;
mod commands;
mod event;
mod plan;
mod repertoire;
mod session;
mod state;
mod subject;
mod tour;

use acanim_client::Cosmetics;
use acanim_csequence::Sequence;
use acanim_hooks::Delivered;
use acanim_presenter::{Posed, Scene};
use acanim_runtime::{Body, FrameReport, ObjectKey, ProblemKind, WorldError};
use anyhow::Result;
pub(crate) use budget::keyframes_ahead;
use budget::{Budget, Work};
pub(crate) use event::{ClipChoice, Event, TimedEvent, message_name, payload, point};
pub(crate) use plan::{Plan, check_recording, script_text};
pub(crate) use repertoire::{Stance, stances};
pub(crate) use session::Session;
use state::PlayState;
pub(crate) use subject::{Subject, load_model};
pub(crate) use tour::showcase;

use crate::script::{FrameRate, Step};

/// More hooks than this in one frame are counted, and not listed.
const MAX_LISTED_HOOKS: usize = 256;
/// After this many such frames no more hooks are listed at all.
const MAX_CROWDED_FRAMES: u32 = 10;
/// A script that is played out runs on for at least this long, which shows a cycle,
const LEAST_PLAY_OUT_SECONDS: f64 = 2.0;
/// and for this long after the last thing that it started is done.
const REST_SECONDS: f64 = 0.5;

/// Watches a playback.
pub(crate) trait Observer {
    fn event(&mut self, event: TimedEvent) -> Result<()>;

    /// Called once for each frame from time 0 on, after the commands that are given at its time.
    fn frame(&mut self, _posed: Posed<'_>) -> Result<()> {
        Ok(())
    }

    /// Called when the object has been put somewhere else, and didn't travel there.
    fn teleported(&mut self) {}

    /// Called after [`Self::frame`], with the whole scene and the object's key in it.
    fn scene(&mut self, _scene: &Scene, _key: ObjectKey) -> Result<()> {
        Ok(())
    }

    /// What is to run the particles and the sounds of the next frame, if anything.
    fn cosmetics(&mut self) -> Option<&mut Cosmetics> {
        None
    }
}

pub(crate) fn play(subject: &Subject, plan: &Plan, observer: &mut dyn Observer) -> Result<()> {
    let mut player = Player::begin(subject, plan, None, observer)?;
    player.play_steps()?;
    player.play_out()?;
    player.finish()
}

pub(crate) struct Player<'a> {
    scene: Scene,
    key: ObjectKey,
    state: PlayState,
    plan: &'a Plan,
    observer: &'a mut dyn Observer,
    budget: Budget,
    crowded_frames: u32,
    /// The latest step that wasn't a wait. A frame reports the motions of it that were refused.
    last_step: String,
}

impl<'a> Player<'a> {
    /// Gets ready for the plan's first step, with a new object unless there is a `session`.
    pub(crate) fn begin(
        subject: &Subject,
        plan: &'a Plan,
        session: Option<Session>,
        observer: &'a mut dyn Observer,
    ) -> Result<Self> {
        let is_new = session.is_none();
        let Session { scene, key, state } = session.map_or_else(|| Session::new(subject), Ok)?;
        let budget = Budget::default();
        let mut player = Self {
            scene,
            key,
            state,
            plan,
            observer,
            budget,
            crowded_frames: 0,
            last_step: String::new(),
        };
        let mut drawing = player.scene.options();
        drawing.between_steps = plan.draws_between_steps;
        player.scene.set_options(drawing);
        player.state.choose_anchor(&plan.steps);
        if is_new {
            let (mut delivered, report) = player.run_scene()?;
            // The motions by which the object was set up aren't the script's.
            delivered.retain(|item| !matches!(item, Delivered::MotionDone(..)));
            player.list(delivered, &report)?;
        }
        Ok(player)
    }

    pub(crate) fn play_steps(&mut self) -> Result<()> {
        for step in &self.plan.steps {
            match *step {
                Step::Wait(seconds) => {
                    (0..self.plan.rate.frames_in(seconds)).try_for_each(|_| self.advance())?;
                }
                _ => self.command(step)?,
            }
            self.budget.check(self.time())?;
        }
        Ok(())
    }

    /// Plays on after the script, as far as the plan allows, until what it started is done.
    fn play_out(&mut self) -> Result<()> {
        let rate = self.plan.rate;
        let mut frames_left = rate.frames_in(LEAST_PLAY_OUT_SECONDS);
        for _ in 0..self.plan.spare_frames {
            if self.is_busy()? {
                frames_left = frames_left.max(rate.frames_in(REST_SECONDS));
            }
            let Some(left) = frames_left.checked_sub(1) else { break };
            frames_left = left;
            self.advance()?;
        }
        Ok(())
    }

    fn is_busy(&self) -> Result<bool, WorldError> {
        let body = self.body()?;
        Ok(!body.actor().sequencer().pending().is_empty()
            || !body.actor().is_on_ground()
            || body.journey().is_some())
    }

    fn show(&mut self) -> Result<()> {
        self.observer.frame(self.scene.posed(self.key)?)?;
        self.observer.scene(&self.scene, self.key)
    }

    fn body(&self) -> Result<&Body, WorldError> {
        Ok(self.scene.world().object(self.key)?.body())
    }

    fn sequence(&self) -> Result<&Sequence, WorldError> {
        Ok(self.body()?.actor().sequencer().sequence())
    }

    /// The time as the timeline shows it.
    fn time(&self) -> f64 {
        f64::from(self.state.frame) / self.plan.rate.per_second()
    }

    fn report(&mut self, event: Event) -> Result<()> {
        self.budget.spend(Work::Event);
        self.observer.event(TimedEvent { time: self.time(), event })
    }

    /// Lets one frame's time pass.
    fn advance(&mut self) -> Result<()> {
        self.show()?;
        let before = self.body()?;
        let (start, was_in_air) = (before.root().origin, !before.actor().is_on_ground());
        let tick_time = self.plan.rate.frame_time().max(FrameRate::TICKS.frame_time());
        let keyframes = keyframes_ahead(self.sequence()?, tick_time);

        self.state.frame += 1;
        let report = self.run_frame()?;
        self.state.distance += start.as_dvec3().distance(self.body()?.root().origin.as_dvec3());
        if was_in_air && self.body()?.actor().is_on_ground() {
            self.report(Event::Landed)?;
        }
        if self.plan.lists_frames {
            self.report(Event::Frame { root: self.scene.posed(self.key)?.root() })?;
        }

        if report.ticked {
            self.budget.spend(Work::Keyframes(keyframes));
        }
        if report.problems.iter().any(|problem| matches!(problem.kind, ProblemKind::Limit(_))) {
            self.budget.note_limited_frame();
        }
        self.budget.check(self.time())
    }

    /// Runs a frame at the present time, and lists what it delivers.
    fn run_frame(&mut self) -> Result<FrameReport> {
        let (delivered, report) = self.run_scene()?;
        self.list(delivered, &report).map(|()| report)
    }

    fn run_scene(&mut self) -> Result<(Vec<Delivered<ObjectKey>>, FrameReport)> {
        let (parts, ramps) = (self.body()?.parts().len(), self.body()?.effects().ramp_count());
        self.budget.spend(Work::Frame { parts });
        self.budget.spend(Work::Ramps { count: ramps, parts });
        let now = f64::from(self.state.frame) * self.plan.rate.frame_time();
        let mut delivered = Vec::new();
        let floor = &mut self.state.floor;
        let report = match self.observer.cosmetics() {
            Some(cosmetics) => self.scene.frame(now, floor, &mut [&mut delivered, cosmetics])?,
            None => self.scene.frame(now, floor, &mut [&mut delivered])?,
        };
        Ok((delivered, report))
    }

    fn list(&mut self, delivered: Vec<Delivered<ObjectKey>>, report: &FrameReport) -> Result<()> {
        let (mut hooks, lists_hooks) = (0, self.crowded_frames < MAX_CROWDED_FRAMES);
        for item in delivered {
            hooks += usize::from(matches!(item, Delivered::Hook(_)));
            self.report(match item {
                Delivered::Hook(delivery) if lists_hooks && hooks <= MAX_LISTED_HOOKS => {
                    Event::Hook { hook: delivery.hook.kind }
                }
                Delivered::MotionDone(_, done) => {
                    Event::MotionDone { motion: done.motion.to_string(), success: done.success }
                }
                Delivered::ErrandEnded(_, end) => {
                    Event::ErrandEnded { code: end.code(), reason: end.to_string() }
                }
                _ => continue,
            })?;
        }
        self.budget.spend(Work::Hooks { count: hooks, parts: self.body()?.parts().len() });
        if lists_hooks && hooks > MAX_LISTED_HOOKS {
            self.warn_of_crowding(hooks - MAX_LISTED_HOOKS)?;
        }
        self.list_problems(report)
    }

    fn list_problems(&mut self, report: &FrameReport) -> Result<()> {
        let mut messages = Vec::new();
        for problem in &report.problems {
            match &problem.kind {
                ProblemKind::Refused(WorldError::Refusal(refusal)) => {
                    self.report(Event::Refused {
                        step: self.last_step.clone(),
                        code: refusal.error.code(),
                        reason: refusal.to_string(),
                    })?;
                }
                _ => messages.push(problem.to_string()),
            }
        }
        messages.dedup();
        messages.into_iter().try_for_each(|message| self.report(Event::Warning { message }))
    }

    fn warn_of_crowding(&mut self, unlisted: usize) -> Result<()> {
        self.crowded_frames += 1;
        let later =
            if self.crowded_frames == MAX_CROWDED_FRAMES { ", nor is any later one" } else { "" };
        let message = format!("{unlisted} more hooks in this frame aren't listed{later}");
        self.report(Event::Warning { message })
    }

    pub(crate) fn finish(mut self) -> Result<()> {
        self.show()?;
        if self.plan.draws_between_steps {
            // What is drawn is a tick behind. A frame of no time poses the last step itself.
            self.scene.set_options(self.scene.options().mode);
            self.run_frame()?;
        }
        let posed = self.scene.posed(self.key)?;
        let parts =
            (0..posed.part_count()).map(|part| posed.rigid(part)).collect::<Result<_, _>>()?;
        self.report(Event::End { root: posed.root(), parts, distance: self.state.distance })
    }
}
