//! Records what plays, to become a glTF animation.

use acanim_dat_schema::Frame;
use acanim_presenter::Posed;
use anyhow::Result;

use super::track::leaps;
use crate::playback::{self, Observer, Plan, Subject, TimedEvent};
use crate::script::FrameRate;

/// The object at one moment.
#[derive(Clone)]
pub(super) struct Key {
    pub(super) time: f32,
    pub(super) root: Frame,
    pub(super) scale: f32,
    /// The rigid transforms.
    pub(super) parts: Vec<Frame>,
    /// The parts that aren't drawn, or have faded out.
    pub(super) unseen: Vec<usize>,
    /// Whether the root was put here, and didn't travel from the key before.
    pub(super) is_teleported: bool,
}

impl Key {
    pub(super) fn new(time: f32, root: Frame, parts: Vec<Frame>) -> Self {
        Self { time, root, scale: 1.0, parts, unseen: Vec::new(), is_teleported: false }
    }

    /// The moment that lies `share` of the way to the next key.
    fn towards(&self, next: &Self, share: f32) -> Self {
        let blend = |from: Frame, to: Frame| {
            Frame::new(from.origin.lerp(to.origin, share), from.rotation.slerp(to.rotation, share))
        };
        let parts = self.parts.iter().zip(&next.parts);
        Self {
            root: blend(self.root, next.root),
            scale: self.scale + (next.scale - self.scale) * share,
            parts: parts.map(|(&a, &b)| if leaps(a, b) { a } else { blend(a, b) }).collect(),
            ..self.clone()
        }
    }
}

/// One animation, with at least one key.
pub(super) struct Take {
    pub(super) name: String,
    pub(super) keys: Vec<Key>,
}

/// Takes a key in each frame.
struct Recorder {
    rate: FrameRate,
    keys: Vec<Key>,
    is_teleported: bool,
}

impl Observer for Recorder {
    fn event(&mut self, event: TimedEvent) -> Result<()> {
        event.warn_of_trouble();
        Ok(())
    }

    fn frame(&mut self, posed: Posed<'_>) -> Result<()> {
        let parts =
            (0..posed.part_count()).map(|part| posed.rigid(part)).collect::<Result<_, _>>()?;
        let time = (self.keys.len() as f64 / self.rate.per_second()) as f32;
        let mut is_seen = vec![false; posed.part_count()];
        for part in posed.draw_list() {
            is_seen[part.index] = part.effects.translucency < 1.0;
        }
        self.keys.push(Key {
            scale: posed.scale(),
            unseen: (0..is_seen.len()).filter(|&part| !is_seen[part]).collect(),
            is_teleported: std::mem::take(&mut self.is_teleported),
            ..Key::new(time, posed.root(), parts)
        });
        Ok(())
    }

    fn teleported(&mut self) {
        self.is_teleported = true;
    }
}

impl Take {
    pub(super) fn of_script(subject: &Subject, plan: &Plan) -> Result<Self> {
        playback::check_recording(plan.frame_count(), subject.model.meshes().len())?;
        let mut recorder = Recorder { rate: plan.rate, keys: Vec::new(), is_teleported: false };
        playback::play(subject, plan, &mut recorder)?;
        Ok(Self { name: "play".to_owned(), keys: recorder.keys })
    }

    /// Without a table, an animation has a keyframe for each tick. Those are played, and then spread evenly over
    /// the keys of the plan's rate, so that the take is as long and goes as far at any rate.
    pub(super) fn of_animation(subject: &Subject, plan: Plan) -> Result<Self> {
        let rate = plan.rate;
        let Self { name, keys: ticks } = Self::of_script(subject, &plan.at_ticks())?;
        let last = ticks.len() - 1;
        let seconds = last as f64 / FrameRate::TICKS.per_second();
        let steps = (rate.frames_in(seconds) as usize).max(1);
        if last == 0 || last == steps {
            return Ok(Self { name, keys: ticks });
        }
        playback::check_recording(steps + 1, subject.model.meshes().len())?;
        let key = |step: usize| {
            let (tick, rest) = (step * last / steps, step * last % steps);
            let key = ticks[tick].towards(&ticks[last.min(tick + 1)], rest as f32 / steps as f32);
            Key { time: (seconds * step as f64 / steps as f64) as f32, ..key }
        };
        Ok(Self { name, keys: (0..=steps).map(key).collect() })
    }
}
