//! `acanim replay`: plays a recording of a server's messages through a client.

mod line;
mod narrator;
mod recording;
mod stand_in;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use acanim_client::{Client, sample};
use acanim_runtime::WorldOptions;
use anyhow::{Context, Result, ensure};
use line::What;
use narrator::{Narrator, standings};
use recording::{Cue, Recording};
use stand_in::StandIns;

use crate::args::ReplayArgs;
use crate::output::Printer;
use crate::script;
use crate::source::Source;

const FRAMES_A_SECOND: f64 = 30.0;
const MAX_MEGABYTES: u64 = 256;
/// A busy town has a few hundred.
const MAX_OBJECTS: usize = 10_000;

pub(crate) fn run(source: &Source, args: &ReplayArgs, printer: &mut Printer) -> Result<()> {
    let (recording, assets) = match &args.file {
        Some(path) => (read(path).with_context(|| name_of(path))?, source.assets.clone()),
        // The square's props are the sample's, and the game has other things under their ids.
        None if source.archive.path().is_some() => (town_square()?, sample::assets()?),
        None => (town_square()?, source.assets.clone()),
    };
    let stand_ins = args.stand_in.then(|| StandIns::over(&assets));
    let assets = stand_ins.as_ref().map_or(assets, |stand_ins| stand_ins.assets.clone());
    // Every frame is a step, and every object takes it, however far from the player it is.
    let mut client =
        Client::with_options(assets, 0.0, WorldOptions::default().with_tick_gate(0.0))?;
    client.set_steps_far_objects(true);
    let narrator = Narrator::new(printer, recording.start);
    Replay { client, stand_ins, narrator }.play(recording, args)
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

struct Replay<'a> {
    client: Client,
    stand_ins: Option<StandIns>,
    narrator: Narrator<'a>,
}

impl Replay<'_> {
    fn play(&mut self, recording: Recording, args: &ReplayArgs) -> Result<()> {
        let end = recording.length + args.run_on;
        let mut cues = recording.cues.into_iter().peekable();
        for frame in 0_u32.. {
            let now = f64::from(frame) / FRAMES_A_SECOND;
            while let Some(cue) = cues.next_if(|cue| cue.time <= now) {
                let (line, time) = (cue.line, cue.time);
                self.receive(cue).with_context(|| format!("line {line} of the recording"))?;
                self.narrator.tell_events(time, &mut self.client)?;
            }
            self.frame(now, args.frames)?;
            if now >= end {
                return self.narrator.tell(
                    now,
                    None,
                    What::End { objects: standings(&self.client) },
                );
            }
        }
        Ok(())
    }

    fn receive(&mut self, Cue { mut message, .. }: Cue) -> Result<()> {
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
