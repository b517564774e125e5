//! Plays a script on one object through the whole frame. `play`, `view` and `export` all watch
//! this.

mod event;
mod plan;
mod subject;
mod tour;

use acanim_csequence::Node;
use acanim_dat_schema::Frame;
use acanim_hooks::Delivered;
use acanim_motiontable::{Request, RequestError};
use acanim_presenter::{PoseMode, Posed, Scene};
use acanim_runtime::{MotionError, ObjectKey, ProblemKind, World, WorldOptions};
use anyhow::{Context, Result, ensure};
pub(crate) use event::{ClipChoice, Event, TimedEvent, point};
pub(crate) use plan::{check_recording, frame_count, read_steps};
pub(crate) use subject::Subject;

use crate::script::{FRAMES_A_SECOND, Step};

/// 1/30 s, rounded up to a number whose multiples are exact. With 1/30 itself, rounding would leave
/// some frames just short, and a clip at 30 frames a second would stutter.
const FRAME_TIME: f64 = (4_294_967_296.0 / FRAMES_A_SECOND).ceil() / 4_294_967_296.0;

/// More hooks than this in one frame are counted, and not listed.
const MAX_LISTED_HOOKS: usize = 256;
/// After this many such frames no more hooks are listed at all.
const MAX_CROWDED_FRAMES: u32 = 10;
/// A frame that meets a limit is slow, and plays nothing of use. After this many, playback gives
/// up.
const MAX_LIMITED_FRAMES: u32 = 100;
/// Watches a playback.
pub(crate) trait Observer {
    fn event(&mut self, event: TimedEvent) -> Result<()>;

    /// Called once for each frame from time 0 on, after the commands that are given at its time.
    fn frame(&mut self, _posed: Posed<'_>) -> Result<()> {
        Ok(())
    }
}

pub(crate) fn play(subject: &Subject, steps: &[Step], observer: &mut dyn Observer) -> Result<()> {
    let mut world = World::new(
        subject.assets.clone(),
        0.0,
        WorldOptions::default().with_reading(subject.reading),
    )?;
    let key = world.create(subject.spec).with_context(|| {
        format!("can't make the object ({}); `acanim check` says more", subject.title())
    })?;
    world.enter_world(key, Frame::IDENTITY, true)?;
    let scene = Scene::new(world, PoseMode::Blended);
    let mut player = Player {
        scene,
        key,
        observer,
        frame: 0,
        distance: 0.0,
        limited_frames: 0,
        crowded_frames: 0,
    };
    // The motions by which the object was set up aren't the script's.
    player.run_frame(false)?;
    for &step in steps {
        match step {
            Step::Wait(frames) => (0..frames).try_for_each(|_| player.advance())?,
            step => player.command(step)?,
        }
    }
    player.finish()
}

struct Player<'a> {
    scene: Scene,
    key: ObjectKey,
    observer: &'a mut dyn Observer,
    frame: u32,
    /// Along the root's path.
    distance: f64,
    limited_frames: u32,
    crowded_frames: u32,
}

impl Player<'_> {
    fn report(&mut self, event: Event) -> Result<()> {
        self.observer.event(TimedEvent { time: f64::from(self.frame) / FRAMES_A_SECOND, event })
    }

    fn nodes(&self) -> Result<&[Node]> {
        Ok(self.scene.world().object(self.key)?.actor().sequencer().sequence().nodes())
    }

    fn command(&mut self, step: Step) -> Result<()> {
        let before = self.nodes()?.to_vec();
        let event = match self.send(step)? {
            Ok(()) => Event::Command {
                step: step.to_string(),
                clips: ClipChoice::added(&before, self.nodes()?),
            },
            Err(error) => Event::Refused {
                step: step.to_string(),
                code: error.code(),
                reason: self.explain(error)?,
            },
        };
        self.report(event)?;
        // No time passes, so this only delivers what the command completed.
        self.run_frame(true).map(drop)
    }

    fn explain(&self, error: MotionError) -> Result<String> {
        let state = self.scene.world().object(self.key)?.actor().sequencer().state();
        Ok(match error {
            MotionError::Request(RequestError::Refused) => {
                format!(
                    "the table can't do that from {} in stance {}",
                    state.cycle().motion,
                    state.stance()
                )
            }
            other => other.to_string(),
        })
    }

    fn send(&mut self, step: Step) -> Result<Result<(), MotionError>> {
        let mut controls = self.scene.world_mut().controls(self.key)?;
        Ok(match step {
            Step::Do(motion, speed) => controls.perform(Request::Do(motion, speed)),
            Step::Stop(motion) => controls.perform(Request::Stop(motion)),
            Step::StopAll => controls.perform(Request::StopAll),
            Step::Press(motion, speed) => controls.press(motion, speed),
            Step::Release(motion) => controls.release(motion),
            Step::Run(held) => controls.hold_run(held),
            Step::Wait(_) => Ok(()),
        })
    }

    fn advance(&mut self) -> Result<()> {
        let posed = self.scene.posed(self.key)?;
        let start = posed.root().origin.as_dvec3();
        self.observer.frame(posed)?;
        self.frame += 1;
        self.limited_frames += u32::from(self.run_frame(true)?);
        ensure!(
            self.limited_frames < MAX_LIMITED_FRAMES,
            "gave up after {MAX_LIMITED_FRAMES} frames that met a limit: is a speed or rate too high?"
        );
        self.distance += start.distance(self.scene.posed(self.key)?.root().origin.as_dvec3());
        Ok(())
    }

    /// Returns whether a limit was met.
    fn run_frame(&mut self, lists_completions: bool) -> Result<bool> {
        let (mut delivered, mut hooks, lists_hooks) =
            (Vec::new(), 0, self.crowded_frames < MAX_CROWDED_FRAMES);
        let problems = self
            .scene
            .frame(f64::from(self.frame) * FRAME_TIME, &mut (), &mut [&mut delivered])?
            .problems;
        for item in delivered {
            hooks += usize::from(matches!(item, Delivered::Hook(_)));
            match item {
                Delivered::Hook(delivery) if lists_hooks && hooks <= MAX_LISTED_HOOKS => {
                    self.report(Event::Hook { hook: delivery.hook.kind })?;
                }
                Delivered::MotionDone(_, done) if lists_completions => {
                    self.report(Event::MotionDone {
                        motion: done.motion.to_string(),
                        success: done.success,
                    })?;
                }
                _ => {}
            }
        }
        if lists_hooks && hooks > MAX_LISTED_HOOKS {
            self.crowded_frames += 1;
            let later = if self.crowded_frames == MAX_CROWDED_FRAMES {
                ", nor is any later one"
            } else {
                ""
            };
            let message = format!(
                "{} more hooks in this frame aren't listed{later}",
                hooks - MAX_LISTED_HOOKS
            );
            self.report(Event::Warning { message })?;
        }
        let mut messages: Vec<String> = problems.iter().map(ToString::to_string).collect();
        messages.dedup();
        messages.into_iter().try_for_each(|message| self.report(Event::Warning { message }))?;
        Ok(problems.iter().any(|problem| matches!(problem.kind, ProblemKind::Limit(_))))
    }

    fn finish(mut self) -> Result<()> {
        let posed = self.scene.posed(self.key)?;
        self.observer.frame(posed)?;
        let parts =
            (0..posed.part_count()).map(|part| posed.rigid(part)).collect::<Result<_, _>>()?;
        self.report(Event::End { root: posed.root(), parts, distance: self.distance })
    }
}
