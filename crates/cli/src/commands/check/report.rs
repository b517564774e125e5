//! Prints findings as they come, counts them, and gives the verdict.

use std::fmt::Display;

use acanim_csequence::Reading;
use acanim_dat_schema::Numbering;
use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::finding::{Finding, Severity};
use super::summary::{Closing, Summary};
use crate::output::{Printer, QuietFailure, counted, is_closed_pipe, message};

pub(super) struct Report<'a> {
    pub(super) summary: Summary,
    printer: &'a mut Printer,
    progress: ProgressBar,
    /// False once the reader has closed the pipe.
    is_heard: bool,
}

impl<'a> Report<'a> {
    pub(super) fn new(printer: &'a mut Printer, numbering: Numbering, reading: Reading) -> Self {
        let summary = Summary::new(numbering, reading);
        Self { summary, printer, progress: ProgressBar::hidden(), is_heard: true }
    }

    /// Visits each id under a progress bar, which draws itself only on a terminal.
    pub(super) fn each<Id: Copy>(
        &mut self,
        doing: &'static str,
        ids: &[Id],
        mut visit: impl FnMut(&mut Self, Id) -> Result<()>,
    ) -> Result<()> {
        let style = ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len}")?;
        self.progress = ProgressBar::new(ids.len() as u64).with_style(style).with_prefix(doing);
        self.progress.tick();
        for &id in ids {
            visit(self, id)?;
            self.progress.inc(1);
        }
        self.progress.finish_and_clear();
        Ok(())
    }

    pub(super) fn add(&mut self, finding: &Finding) -> Result<()> {
        self.add_as(finding, finding)
    }

    /// Counts a finding, and prints `item` for it.
    pub(super) fn add_as(
        &mut self,
        finding: &Finding,
        item: &(impl Display + Serialize),
    ) -> Result<()> {
        match finding.severity {
            Severity::Error => self.summary.errors.add(finding.id, 1),
            Severity::Warning => self.summary.warnings.add(finding.id, 1),
        }
        self.print(item)
    }

    pub(super) fn print_summary(&mut self) -> Result<()> {
        self.print(&Closing { summary: self.summary.clone() })
    }

    fn print(&mut self, item: &(impl Display + Serialize)) -> Result<()> {
        match self.progress.suspend(|| self.printer.item(item).and_then(|()| self.printer.flush()))
        {
            // The exit code still has to be right, so the check goes on.
            Err(error) if is_closed_pipe(&error) => self.is_heard = false,
            printed => printed?,
        }
        Ok(())
    }

    /// Fails if there was an error.
    pub(super) fn finish(self, archive: &str) -> Result<()> {
        let (errors, warnings) = (self.summary.errors.count(), self.summary.warnings.count());
        if !self.is_heard {
            return if errors == 0 { Ok(()) } else { Err(QuietFailure.into()) };
        }
        let checked = format!("checked {} of {archive}", counted(self.summary.records, "record"));
        let warned = counted(warnings, "warning");
        ensure!(errors == 0, "{checked}: {}, {warned}", counted(errors, "error"));
        message(format_args!("{checked}: {}", if warnings == 0 { "no faults" } else { &warned }));
        Ok(())
    }
}
