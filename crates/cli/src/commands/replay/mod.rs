//! `acanim replay`: plays a recording of a server's messages through a client.

mod line;
mod narrator;
mod recording;
mod stand_in;

use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use acanim_client::{Client, Event, sample};
use acanim_dat_schema::Assets;
use acanim_runtime::WorldOptions;
use acanim_wire::ServerMessage;
use anyhow::{Context, Result, ensure};
pub(crate) use line::{Line, What};
use narrator::{Narrator, standings};
use recording::{Cue, Recording};
use stand_in::StandIns;

use crate::args::{ReplayArgs, ReplayOptions};
use crate::output::Printer;
use crate::script;
use crate::source::Source;

pub(crate) const FRAMES_A_SECOND: f64 = 30.0;
const MAX_MEGABYTES: u64 = 256;
/// A busy town has a few hundred.
const MAX_OBJECTS: usize = 10_000;

pub(crate) fn run(source: &Source, args: &ReplayArgs, printer: &mut Printer) -> Result<()> {
    let replay = Replay::read(args.file.as_deref(), &args.options)?;
    Replay { lists_objects: args.frames, ..replay }.play(source, printer)
}

/// Whoever a replay is played for.
pub(crate) trait Audience {
    /// Is told of what happens, as `replay` prints it.
    fn line(&mut self, line: &Line<'_>) -> Result<()>;

    /// What the client is to load from, given the records that the replay would use.
    fn assets(&self, assets: Assets) -> Assets {
        assets
    }

    /// Is shown each of the client's events, before any line about it.
    fn event(&mut self, _event: &Event, _client: &Client) {}

    /// Is shown the client after each frame, and may end the replay there.
    fn frame(&mut self, _now: f64, _client: &mut Client) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

impl Audience for Printer {
    fn line(&mut self, line: &Line<'_>) -> Result<()> {
        self.item(line)
    }
}

/// A recording that has been read, and how to play it.
pub(crate) struct Replay {
    recording: Recording,
    /// There is none for the invented town square.
    file: Option<PathBuf>,
    options: ReplayOptions,
    lists_objects: bool,
}

impl Replay {
    pub(crate) fn read(file: Option<&Path>, options: &ReplayOptions) -> Result<Self> {
        let recording = match file {
            Some(path) => read(path).with_context(|| name_of(path))?,
            None => town_square()?,
        };
        Ok(Self {
            recording,
            file: file.map(Path::to_owned),
            options: *options,
            lists_objects: false,
        })
    }

    /// A page may be passed on, so this is the file's name without its folders.
    pub(crate) fn name(&self) -> String {
        let Some(path) = &self.file else { return "the town square".to_owned() };
        name_of(path.file_name().map_or(path, Path::new))
    }

    /// Refuses a time to show it from that isn't within it.
    pub(crate) fn check_start(&self, from: f64) -> Result<()> {
        let length = self.length();
        ensure!(
            (0.0..=length).contains(&from),
            "the replay is {length:.1} s long, so it can't be shown from {from} s on"
        );
        Ok(())
    }

    /// In seconds.
    fn length(&self) -> f64 {
        self.recording.length + self.options.run_on
    }

    pub(crate) fn play(&self, source: &Source, audience: &mut dyn Audience) -> Result<()> {
        // The square's props are the sample's, and the game has other things under their ids.
        let needs_sample = self.file.is_none() && source.archive.path().is_some();
        let assets = if needs_sample { sample::assets()? } else { source.assets.clone() };
        let stand_ins = self.options.stand_in.then(|| StandIns::over(&assets));
        let assets = stand_ins.as_ref().map_or(assets, |stand_ins| stand_ins.assets.clone());
        let assets = audience.assets(assets);
        // Every frame is a step, and every object takes it, however far from the player it is.
        let mut client =
            Client::with_options(assets, 0.0, WorldOptions::default().with_tick_gate(0.0))?;
        client.set_steps_far_objects(true);
        let narrator = Narrator::new(audience, self.recording.start);
        Playing { client, stand_ins, narrator }.play(self)
    }
}

fn name_of(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

fn read(path: &Path) -> Result<Recording> {
    let input: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let (limit, mut bytes) = (MAX_MEGABYTES << 20, Vec::new());
    input.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, "a recording can be at most {MAX_MEGABYTES} MB");
    Recording::parse(&script::decode(&bytes))
}

fn town_square() -> Result<Recording> {
    let mut recording = Recording::starting_at(0.0);
    for (line, message) in (1..).zip(sample::town_square()?) {
        recording.add(line, message.time, &message.bytes)?;
    }
    Ok(recording)
}

struct Playing<'a> {
    client: Client,
    stand_ins: Option<StandIns>,
    narrator: Narrator<'a>,
}

impl Playing<'_> {
    fn play(&mut self, replay: &Replay) -> Result<()> {
        let mut cues = replay.recording.cues.iter().peekable();
        for frame in 0_u32.. {
            let now = f64::from(frame) / FRAMES_A_SECOND;
            while let Some(Cue { line, time, message }) = cues.next_if(|cue| cue.time <= now) {
                self.receive(message.clone())
                    .with_context(|| format!("line {line} of the recording"))?;
                self.narrator.tell_events(*time, &mut self.client)?;
            }
            self.frame(now, replay.lists_objects)?;
            if self.narrator.show(now, &mut self.client)?.is_break() || now >= replay.length() {
                let objects = standings(&self.client);
                return self.narrator.tell(now, None, What::End { objects });
            }
        }
        Ok(())
    }

    fn receive(&mut self, mut message: ServerMessage) -> Result<()> {
        if let Some(stand_ins) = &mut self.stand_ins {
            stand_ins.rewrite(&mut message)?;
        }
        self.narrator.learn_name(&message);
        self.client.receive_decoded(message)?;
        ensure!(
            self.client.world().len() <= MAX_OBJECTS,
            "a replay can have at most {MAX_OBJECTS} objects at once"
        );
        Ok(())
    }

    fn frame(&mut self, now: f64, lists_objects: bool) -> Result<()> {
        self.client.frame_without_ground(now)?;
        self.narrator.tell_events(now, &mut self.client)?;
        self.narrator.tell_changes(now, &self.client)?;
        if lists_objects {
            self.narrator.tell(now, None, What::Frame { objects: standings(&self.client) })?;
        }
        Ok(())
    }
}
