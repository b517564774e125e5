//! What the workbench shows. Its fields are those of the page's address.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use acanim_dat_schema::{AnimationId, DataId, MotionCommand, OverlayFile, sample};
use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::catalogue::Catalogue;
use super::editing::version;
use crate::args::{PlayArgs, ReadingName, ViewArgs};
use crate::clothing;
use crate::commands::replay::Replay;
use crate::commands::view::recording::{Recording, Trouble};
use crate::commands::view::wardrobe::{self, Dye};
use crate::commands::view::{fitted_out, known};
use crate::playback::{self, Plan, Stance, Subject};
use crate::script::{self, FrameRate, Step};
use crate::source::Source;

/// The address holds the script, and browsers limit its length.
pub(super) const MAX_SCRIPT_BYTES: usize = 256 << 10;

/// The fields are text, since users type them, and a mistake gets a message of our own.
#[derive(Deserialize, Serialize)]
pub(super) struct Selection {
    setup: Option<String>,
    table: Option<String>,
    animation: Option<String>,
    hold: Option<String>,
    wear: Option<String>,
    dye: Option<String>,
    shade: Option<String>,
    /// Either of these plays in place of the script.
    stance: Option<String>,
    motion: Option<String>,
    script: Option<String>,
    reading: Option<String>,
    fps: Option<String>,
    /// Shows the replay from so many seconds on, in place of all that.
    replay: Option<String>,
}

/// A selection, played.
#[derive(Serialize, TS)]
pub(super) struct Showing {
    recording: Recording,
    /// The script that was played, which the program may have written.
    script: String,
    stances: Vec<Stance>,
    /// The overlay's records.
    #[ts(type = "string[]")]
    edited: Vec<DataId>,
    /// Those of the clothing that is worn.
    dyes: Vec<Dye>,
    /// What was asked for and isn't shown, and why.
    left_out: Vec<String>,
    /// Of each animation that plays, if there is an overlay to write edits to.
    #[ts(type = "Record<string, string | undefined>")]
    versions: BTreeMap<AnimationId, String>,
}

impl Selection {
    /// What the command line asks for. A mistake in it is an error here, in the terminal.
    pub(super) fn of_arguments(
        args: &ViewArgs,
        catalogue: &Catalogue,
        replay: &Replay,
    ) -> Result<Self> {
        let PlayArgs { mut setup, table, animation, reading, fps, .. } = args.play;
        if setup.is_none() && table.is_none() && !catalogue.source.assets.contains(sample::HUMAN)? {
            setup = catalogue.first_object()?;
        }
        let selection = Self {
            setup: setup.map(|id| id.to_string()),
            table: table.map(|id| id.to_string()),
            animation: animation.map(|id| id.to_string()),
            hold: args.hold.map(|id| id.to_string()),
            wear: args.clothes.wear.map(|id| id.to_string()),
            dye: args.clothes.dye.map(|dye| dye.to_string()),
            shade: args.clothes.shade.map(|shade| shade.to_string()),
            replay: args.replay.is_some().then(|| args.from.to_string()),
            stance: None,
            motion: None,
            script: playback::script_text(&args.play)?,
            reading: reading.and_then(|it| Some(it.to_possible_value()?.get_name().to_owned())),
            fps: fps.map(|rate| rate.to_string()),
        };
        replay.check_start(args.from)?;
        let names_records =
            [args.play.setup, args.hold, args.clothes.wear].iter().any(Option::is_some)
                || table.is_some()
                || animation.is_some();
        // Asked for nothing, the workbench opens even if the first object is broken.
        if names_records || selection.script.is_some() {
            let play = selection.arguments()?;
            let subject =
                fitted_out(Subject::load(&catalogue.source, &play)?, &catalogue.source, args)?;
            Plan::to_watch(None, &play, &subject)?;
        }
        Ok(selection)
    }

    /// Shows as much as it can. An item, a garment or a table whose file is gone may well come back.
    pub(super) fn show(&self, catalogue: &Catalogue, replay: &Replay) -> Result<Showing> {
        let (source, mut args) = (&catalogue.source, self.arguments()?);
        let stances = stances(source, &args);
        let edited = source.overlay_files().map(OverlayFile::id).collect();
        if let Some(from) = parsed("replay", &self.replay)? {
            let mut recording = Recording::of_replay(source, replay, from, Trouble::OnThePageOnly)?;
            source.unused_files().for_each(|why| recording.warn(&why));
            let (script, dyes, left_out, versions) = Default::default();
            return Ok(Showing { recording, script, stances, edited, dyes, left_out, versions });
        }
        // A bare animation can only be waited on, so a script that does more is for the table.
        if args.text.as_deref().is_some_and(|text| has_commands(text, args.rate())) {
            args.animation = None;
        }
        let (mut subject, mut left_out) = (Subject::load(source, &args)?, Vec::new());
        if let Err(error) = known::equip(&mut subject, source, parsed("In hand", &self.hold)?) {
            if !subject.has_hand() {
                return Err(error);
            }
            left_out.push(format!("the hand is empty: {error:#}"));
        }
        let dyes = self.dress(&mut subject, source, &mut left_out)?;
        let steps = match (subject.missing_table, command(&self.stance)?, command(&self.motion)?) {
            (Some(table), ..) => {
                left_out.push(format!("no motion plays: motion table {table} is missing"));
                Some(Vec::new())
            }
            (None, None, None) => None,
            (None, stance, motion) => Some(playback::showcase(&subject, stance, motion)?),
        };
        let plan = Plan::to_watch(steps, &args, &subject)?;
        let mut recording = Recording::of_script(source, &subject, &plan, Trouble::OnThePageOnly)?;
        left_out.iter().for_each(|what| recording.warn(what));
        source.unused_files().for_each(|why| recording.warn(&why));
        let is_users = self.stance.is_none() && self.motion.is_none();
        let script = self.script.clone().filter(|_| is_users).unwrap_or_else(|| text_of(&plan));
        let versions = versions(source, &recording);
        Ok(Showing { recording, script, stances, edited, dyes, left_out, versions })
    }

    /// Puts on the garment, if one is chosen, and gives its dyes.
    fn dress(
        &self,
        subject: &mut Subject,
        source: &Source,
        left_out: &mut Vec<String>,
    ) -> Result<Vec<Dye>> {
        let (dye, shade) = (parsed("dye", &self.dye)?, parsed("shade", &self.shade)?);
        let Some(garment) = clothing::garment(parsed("wear", &self.wear)?, dye, shade) else {
            return Ok(Vec::new());
        };
        if let Err(error) = clothing::dress(subject, source, garment) {
            left_out.push(format!("the clothing isn't worn: {error:#}"));
        }
        Ok(wardrobe::dyes_of(&source.assets, garment))
    }

    fn arguments(&self) -> Result<PlayArgs> {
        ensure!(
            self.script.as_ref().is_none_or(|script| script.len() <= MAX_SCRIPT_BYTES),
            "the script is over the workbench's limit of {MAX_SCRIPT_BYTES} bytes: `view -o` takes it"
        );
        let reading =
            |text| ReadingName::from_str(text, true).ok().context("reading: it is whole or inset");
        Ok(PlayArgs {
            text: self.script.clone(),
            setup: parsed("setup", &self.setup)?,
            table: parsed("table", &self.table)?,
            animation: parsed("animation", &self.animation)?,
            reading: self.reading.as_deref().map(reading).transpose()?,
            fps: parsed("fps", &self.fps)?,
            ..PlayArgs::default()
        })
    }
}

fn versions(source: &Source, recording: &Recording) -> BTreeMap<AnimationId, String> {
    let editable = recording.animations().filter(|_| source.overlay_folder().is_some());
    editable.filter_map(|id| Some((id, version(&source.bytes(id.into()).ok()?)))).collect()
}

fn parsed<T: FromStr<Err: Display>>(field: &str, text: &Option<String>) -> Result<Option<T>> {
    text.as_deref().map(str::parse).transpose().map_err(|error| anyhow!("{field}: {error}"))
}

fn has_commands(script: &str, rate: FrameRate) -> bool {
    script::parse(script, rate)
        .is_ok_and(|steps| steps.iter().any(|it| !matches!(it, Step::Wait(_))))
}

/// Those of the object's table, even while a bare animation plays in its place.
fn stances(source: &Source, args: &PlayArgs) -> Vec<Stance> {
    let args = PlayArgs { setup: args.setup, table: args.table, ..PlayArgs::default() };
    let of_table = |subject: Subject| Ok(playback::stances(subject.table()?));
    Subject::load(source, &args).and_then(of_table).unwrap_or_default()
}

fn command(name: &Option<String>) -> Result<Option<MotionCommand>> {
    name.as_deref().map(script::parse_motion).transpose()
}

/// A script that the program wrote, as a user would type it: a line ends with each wait.
fn text_of(plan: &Plan) -> String {
    let written = |step: &Step| match *step {
        Step::Wait(seconds) => format!("wait {}\n", (seconds * 1e3).round() / 1e3),
        _ => format!("{step}; "),
    };
    plan.steps().iter().map(written).collect()
}
