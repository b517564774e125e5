//! The edits that can be undone and redone. Each has its file's exact bytes from before and after.

use std::path::PathBuf;

use acanim_dat_schema::DataId;
use anyhow::{Context, Result, bail};
use serde::Serialize;
use ts_rs::TS;

use super::{file, path_of};
use crate::source::Source;

/// Once the steps hold more than this, the oldest are forgotten.
const MAX_BYTES: usize = 128 << 20;

pub(super) struct Step {
    pub(super) id: DataId,
    pub(super) path: PathBuf,
    /// `None` stands for no file.
    pub(super) before: Option<Vec<u8>>,
    pub(super) after: Option<Vec<u8>>,
    pub(super) label: String,
}

#[derive(Default)]
pub(crate) struct History {
    done: Vec<Step>,
    /// Each is turned round, so that undoing it again redoes it.
    undone: Vec<Step>,
}

/// What Undo and Redo would do, in words.
#[derive(Clone, Default, Serialize, TS)]
pub(crate) struct Undoable {
    undo: Option<String>,
    redo: Option<String>,
}

impl History {
    pub(crate) fn undoable(&self) -> Undoable {
        let next = |steps: &[Step]| steps.last().map(|step| step.label.clone());
        Undoable { undo: next(&self.done), redo: next(&self.undone) }
    }

    pub(super) fn take(&mut self, step: Step) -> Result<()> {
        if step.before == step.after {
            return Ok(());
        }
        file::exchange(&step.path, step.before.as_deref(), step.after.as_deref())?;
        self.undone.clear();
        self.done.push(step);
        while self.done.len() > 1 && self.done.iter().map(Step::size).sum::<usize>() > MAX_BYTES {
            self.done.remove(0);
        }
        Ok(())
    }

    pub(super) fn undo(&mut self, source: &Source) -> Result<()> {
        revert(&mut self.done, &mut self.undone, source).context("can't undo")
    }

    pub(super) fn redo(&mut self, source: &Source) -> Result<()> {
        revert(&mut self.undone, &mut self.done, source).context("can't redo")
    }
}

impl Step {
    fn size(&self) -> usize {
        self.before.iter().chain(&self.after).map(Vec::len).sum()
    }
}

/// Puts the file of the last step in `from` back as it was, and moves the step to `to`.
fn revert(from: &mut Vec<Step>, to: &mut Vec<Step>, source: &Source) -> Result<()> {
    let step = from.last().context("there is no edit left")?;
    let (id, path) = (step.id, step.path.clone());
    if path_of(source, id)? != path || file::read(&path)? != step.after {
        // This record's steps would otherwise bar the way to those of other records.
        from.retain(|step| step.id != id);
        bail!("{} has been changed elsewhere, and stays as it is", path.display());
    }
    file::exchange(&path, step.after.as_deref(), step.before.as_deref())?;
    to.extend(from.pop().map(|step| Step { before: step.after, after: step.before, ..step }));
    Ok(())
}
