//! Records what plays, to become a glTF animation.

use acanim_dat_schema::Frame;
use acanim_presenter::Posed;
use anyhow::Result;

use crate::playback::{self, Observer, Plan, Subject, TimedEvent};
use crate::script::FrameRate;

/// The object at one moment.
pub(super) struct Key {
    pub(super) time: f32,
    pub(super) root: Frame,
    pub(super) scale: f32,
    /// The rigid transforms.
    pub(super) parts: Vec<Frame>,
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
        self.keys.push(Key { time, root: posed.root(), scale: posed.scale(), parts });
        Ok(())
    }
}

impl Take {
    pub(super) fn of_script(subject: &Subject, plan: &Plan) -> Result<Self> {
        playback::check_recording(plan.frame_count(), subject.model.meshes().len())?;
        let mut recorder = Recorder { rate: plan.rate, keys: Vec::new() };
        playback::play(subject, plan, &mut recorder)?;
        Ok(Self { name: "play".to_owned(), keys: recorder.keys })
    }
}
