//! What the workbench shows. Its fields are those of the page's address.

use acanim_dat_schema::{AnimationId, DataId, MotionCommand, MotionTableId, sample};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::catalogue::Catalogue;
use crate::args::{PlayArgs, ReadingName, ViewArgs};
use crate::commands::view::known;
use crate::commands::view::recording::{Recording, Trouble};
use crate::playback::{self, Plan, Stance, Subject};
use crate::script::{self, Step};
use crate::source::Source;

/// The address holds the script, and browsers limit its length.
pub(super) const MAX_SCRIPT_BYTES: usize = 256 << 10;

#[derive(Deserialize, Serialize)]
pub(super) struct Selection {
    setup: Option<DataId>,
    table: Option<MotionTableId>,
    animation: Option<AnimationId>,
    hold: Option<DataId>,
    /// Either of these plays in place of the script.
    stance: Option<String>,
    motion: Option<String>,
    script: Option<String>,
    reading: Option<ReadingName>,
    fps: Option<String>,
}

/// A selection, played.
#[derive(Serialize)]
pub(super) struct Showing {
    recording: Recording,
    /// The script that was played, which the program may have written.
    script: String,
    stances: Vec<Stance>,
}

impl Selection {
    /// What the command line asks for. A mistake in it is an error here, in the terminal.
    pub(super) fn of_arguments(args: &ViewArgs, catalogue: &Catalogue) -> Result<Self> {
        let PlayArgs { mut setup, table, animation, reading, fps, .. } = args.play;
        if setup.is_none() && table.is_none() && !catalogue.source.assets.contains(sample::HUMAN)? {
            setup = catalogue.first_object()?;
        }
        let selection = Self {
            setup,
            table,
            animation,
            hold: args.hold,
            stance: None,
            motion: None,
            script: playback::script_text(&args.play)?,
            reading,
            fps: fps.map(|rate| rate.to_string()),
        };
        let names_records = [args.play.setup, args.hold].iter().any(Option::is_some)
            || table.is_some()
            || animation.is_some();
        // Asked for nothing, the workbench opens even if the first object is broken.
        if names_records || selection.script.is_some() {
            selection.prepare(&catalogue.source)?;
        }
        Ok(selection)
    }

    pub(super) fn show(&self, catalogue: &Catalogue) -> Result<Showing> {
        let source = &catalogue.source;
        let (subject, plan) = self.prepare(source)?;
        let recording = Recording::new(source, &subject, &plan, Trouble::OnThePageOnly)?;
        let is_users = self.stance.is_none() && self.motion.is_none();
        Ok(Showing {
            recording,
            script: self.script.clone().filter(|_| is_users).unwrap_or_else(|| text_of(&plan)),
            stances: self.stances(source),
        })
    }

    /// Those of the object's table, even while a bare animation plays in its place.
    fn stances(&self, source: &Source) -> Vec<Stance> {
        let args = PlayArgs { setup: self.setup, table: self.table, ..PlayArgs::default() };
        let of_table = |subject: Subject| Ok(playback::stances(subject.table()?));
        Subject::load(source, &args).and_then(of_table).unwrap_or_default()
    }

    fn prepare(&self, source: &Source) -> Result<(Subject, Plan)> {
        ensure!(
            self.script.as_ref().is_none_or(|script| script.len() <= MAX_SCRIPT_BYTES),
            "the script is over the workbench's limit of {MAX_SCRIPT_BYTES} bytes: `view -o` takes it"
        );
        let fps = self.fps.as_deref().map(str::parse).transpose();
        let args = PlayArgs {
            text: self.script.clone(),
            setup: self.setup,
            table: self.table.filter(|_| self.animation.is_none()),
            animation: self.animation,
            reading: self.reading,
            fps: fps.map_err(anyhow::Error::msg).context("fps")?,
            ..PlayArgs::default()
        };
        let mut subject = Subject::load(source, &args)?;
        known::equip(&mut subject, source, self.hold)?;
        let steps = match (command(&self.stance)?, command(&self.motion)?) {
            (None, None) => None,
            (stance, motion) => Some(playback::showcase(&subject, stance, motion)?),
        };
        let plan = Plan::to_watch(steps, &args, &subject)?;
        Ok((subject, plan))
    }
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
