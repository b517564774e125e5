//! `acanim play`.

use std::io::{self, IsTerminal};

use anyhow::Result;

use crate::args::PlayArgs;
use crate::output::{Printer, message};
use crate::playback::{self, Observer, Plan, Subject, TimedEvent};
use crate::source::Source;

impl Observer for Printer {
    fn event(&mut self, event: TimedEvent) -> Result<()> {
        self.item(&event)
    }
}

pub(crate) fn run(source: &Source, args: &PlayArgs, printer: &mut Printer) -> Result<()> {
    let subject = Subject::new(source, args)?;
    let plan = Plan::new(args, &subject)?;
    if !printer.is_json() && io::stdout().is_terminal() {
        message(format_args!("{}: {}", source.name(), subject.title()));
    }
    playback::play(&subject, &plan, printer)
}
