//! `acanim play`.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::args::{PlayArgs, TimelineArgs};
use crate::output::{self, Printer, is_closed_pipe, message};
use crate::playback::{Observer, Plan, Player, Session, Subject, TimedEvent};
use crate::source::Source;

impl Observer for Printer {
    fn event(&mut self, event: TimedEvent) -> Result<()> {
        self.item(&event)
    }
}

pub(crate) fn run(source: &Source, args: TimelineArgs, printer: &mut Printer) -> Result<()> {
    let TimelineArgs { play: mut args, save, resume } = args;
    let load = |path: &Path| {
        Session::load(path, &source.assets, &mut args).with_context(|| path.display().to_string())
    };
    let session = resume.as_deref().map(load).transpose()?;
    let subject = Subject::new(source, &args)?;
    let plan = Plan::new(&args, &subject)?;
    if !printer.is_json() && io::stdout().is_terminal() {
        message(format_args!("{}: {}", source.name(), subject.title()));
    }
    let play = || {
        let mut player = Player::begin(&subject, &plan, session, printer)?;
        player.play_steps()?;
        let bytes = save.as_ref().map(|_| player.to_bytes(&subject)).transpose()?;
        player.finish().and_then(|()| printer.flush()).map(|()| bytes)
    };
    match (play(), &save) {
        (Ok(Some(bytes)), Some(path)) => output::save(path, &bytes, inputs(source, &args)),
        (Err(error), Some(path)) if is_closed_pipe(&error) => {
            bail!("standard output was closed, so {} wasn't written", path.display())
        }
        (result, _) => result.map(drop),
    }
}

/// The resumed file isn't among them, so that a session can be carried on in one file.
fn inputs<'a>(source: &'a Source, args: &'a PlayArgs) -> impl Iterator<Item = &'a Path> {
    source.archive.path().into_iter().chain(args.script.as_deref())
}
