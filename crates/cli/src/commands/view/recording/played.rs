//! Records a script that is played on one object.

use acanim_client::{Cosmetics, Cue, Draws, View};
use acanim_dat_schema::{Assets, HookKind};
use acanim_presenter::Scene;
use acanim_runtime::ObjectKey;
use anyhow::Result;

use super::film::Shot;
use super::findings::{self, Note};
use super::hooks::Upcoming;
use super::recorder::Recorder;
use super::{About, Recording, Trouble, stills};
use crate::plain::with_plain_surfaces;
use crate::playback::{self, Event, Observer, Plan, Subject, TimedEvent};
use crate::script::FrameRate;
use crate::source::Source;

impl Recording {
    pub(crate) fn of_script(
        source: &Source,
        subject: &Subject,
        plan: &Plan,
        trouble: Trouble,
    ) -> Result<Self> {
        let mut watcher = Watcher::new(&source.assets, plan.rate, trouble);
        playback::play(subject, plan, &mut watcher)?;
        let Watcher { mut recorder, is_cut_short, .. } = watcher;
        let (about, framerate) = (About::of_script(source, subject, plan), plan.rate.per_second());
        if is_cut_short {
            let seconds = (recorder.frames() - 1) as f64 / framerate;
            let text = format!("the page has room for only the first {seconds:.1} s of this");
            recorder.problems.add(text, None);
        }
        let played = recorder.clips.animations.iter().map(|animation| animation.id);
        let played = played.chain(recorder.marks.animations()).collect();
        let mut findings = findings::of(source, &about, &played)?;
        findings.extend(subject.misfit().map(|misfit| Note::warning(&misfit)));
        Ok(Self {
            own_parts: subject.model.meshes().len(),
            stills: stills::of(&source.assets, subject, &played),
            ..Self::new(source, about, framerate, recorder, findings, trouble)
        })
    }
}

struct Watcher {
    recorder: Recorder,
    assets: Assets,
    cosmetics: Cosmetics,
    draws: Draws,
    upcoming: Upcoming,
    rate: FrameRate,
    trouble: Trouble,
    /// Whether a frame has come that there was no room for.
    is_cut_short: bool,
}

impl Watcher {
    fn new(assets: &Assets, rate: FrameRate, trouble: Trouble) -> Self {
        let (recorder, draws, upcoming, is_cut_short) = Default::default();
        let (assets, cosmetics) = (assets.clone(), Cosmetics::new(with_plain_surfaces(assets)));
        Self { recorder, assets, cosmetics, draws, upcoming, rate, trouble, is_cut_short }
    }

    fn take_cues(&mut self) {
        while let Some(cue) = self.cosmetics.next_cue() {
            match cue {
                Cue::Sound(_, sound) => self.recorder.add_sound(sound, &self.assets),
                Cue::Problem(_, error) => self.recorder.problems.add_cosmetic(&error),
                _ => {}
            }
        }
    }
}

impl Observer for Watcher {
    fn event(&mut self, timed: TimedEvent) -> Result<()> {
        if self.trouble == Trouble::Printed {
            timed.warn_of_trouble();
        }
        let (frame, Recorder { clips, marks, filming, .. }) =
            (self.recorder.frames(), &mut self.recorder);
        match timed.event {
            _ if filming.is_full() => {}
            // The bars and the completions show this, so it gets no mark.
            Event::Hook { hook: HookKind::AnimationDone } => clips.end_link(),
            Event::Hook { hook } => marks.add(frame, &timed, self.upcoming.take(&hook)),
            _ => marks.add(frame, &timed, None),
        }
        Ok(())
    }

    fn cosmetics(&mut self) -> Option<&mut Cosmetics> {
        (!self.recorder.filming.is_full()).then_some(&mut self.cosmetics)
    }

    fn scene(&mut self, scene: &Scene, subject: ObjectKey) -> Result<()> {
        self.is_cut_short = self.recorder.filming.is_full();
        if self.is_cut_short {
            return Ok(());
        }
        self.cosmetics.draw(scene, &View::EVERYTHING, &mut self.draws);
        self.take_cues();
        let (draws, gallery) = (&self.draws, self.cosmetics.gallery());
        self.recorder.add_frame(Shot { scene, draws, gallery, subject: Some(subject) }, 0.0);
        let sequence = scene.world().object(subject)?.actor().sequencer().sequence();
        self.upcoming = Upcoming::of(sequence, self.rate);
        Ok(())
    }
}
