//! Records a server's messages as they are played through a client.

use std::ops::ControlFlow;

use acanim_client::{Client, Draws, Event, ServerId, View};
use acanim_dat_schema::{Assets, HookKind};
use anyhow::Result;

use super::film::Shot;
use super::findings::Note;
use super::recorder::Recorder;
use super::{About, Recording, Trouble};
use crate::commands::replay::{Audience, FRAMES_A_SECOND, Line, Replay};
use crate::plain::with_plain_surfaces;
use crate::source::Source;

/// A recording of a world in which little moves is cut off here: ten minutes.
const MAX_FRAMES: usize = 18_000;

impl Recording {
    /// As much of a replay as a page has room for, `from` so many seconds after its start.
    pub(crate) fn of_replay(
        source: &Source,
        replay: &Replay,
        from: f64,
        trouble: Trouble,
    ) -> Result<Self> {
        replay.check_start(from)?;
        let mut follower = Follower { from, is_recording: from == 0.0, ..Follower::default() };
        replay.play(source, &mut follower)?;
        let Follower { recorder, rest, .. } = follower;
        let findings = Vec::from_iter(rest.map(|rest| Note::rest_of_replay(rest, trouble)));
        let about = About::of_replay(replay.name());
        Ok(Self::new(source, about, FRAMES_A_SECOND, recorder, findings, trouble))
    }
}

/// Follows the player, or until there is one the first object in the world.
#[derive(Default)]
struct Follower {
    recorder: Recorder,
    draws: Draws,
    from: f64,
    is_recording: bool,
    followed: Option<ServerId>,
    /// The height at which that last stood on the ground.
    floor: f32,
    /// The time from which there was no room.
    rest: Option<f64>,
}

impl Audience for Follower {
    fn assets(&self, assets: Assets) -> Assets {
        with_plain_surfaces(&assets)
    }

    fn event(&mut self, event: &Event, client: &Client) {
        let recorder = &mut self.recorder;
        match *event {
            // Each of these is reported only once, so an earlier one counts too.
            Event::LeftOut { ref error, .. } => recorder.problems.add_cosmetic(error),
            _ if !self.is_recording => {}
            Event::Sound { sound, .. } => recorder.add_sound(sound, client.world().assets()),
            Event::Hook { id, hook: HookKind::AnimationDone, .. } if Some(id) == self.followed => {
                recorder.clips.end_link();
            }
            _ => {}
        }
    }

    fn line(&mut self, line: &Line<'_>) -> Result<()> {
        if self.is_recording {
            self.recorder.marks.add_line(self.recorder.frames(), line);
        }
        Ok(())
    }

    fn frame(&mut self, now: f64, client: &mut Client) -> ControlFlow<()> {
        let is_posed = |&id: &ServerId| client.posed(id).is_some();
        let others = client.objects().map(|(id, _)| id);
        self.followed =
            client.player().into_iter().chain(self.followed).chain(others).find(is_posed);
        let posed = self.followed.and_then(|id| client.posed(id));
        if let Some(posed) = posed.filter(|posed| posed.object().actor().is_on_ground()) {
            self.floor = posed.root().origin.z;
        }
        self.is_recording = now + 1.0 / FRAMES_A_SECOND >= self.from;
        if now < self.from {
            return ControlFlow::Continue(());
        }
        client.draw(&View::EVERYTHING, &mut self.draws);
        let subject = self.followed.and_then(|id| Some(client.roster().get(id)?.key));
        let (scene, gallery) = (client.scene(), client.gallery());
        self.recorder.add_frame(Shot { scene, draws: &self.draws, gallery, subject }, self.floor);
        if self.recorder.filming.is_full() || self.recorder.frames() == MAX_FRAMES {
            self.rest = Some(now);
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}
