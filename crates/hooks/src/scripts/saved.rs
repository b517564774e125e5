//! An object's scripts as a saved file has them. The order of the fields is the file format.

use acanim_dat_schema::shared::Shared;
use acanim_dat_schema::{Assets, Script, ScriptId, ScriptTableId, ScriptType};
use acanim_motiontable::saved::{RestoreError, require};
use serde::{Deserialize, Serialize};

use super::{Queued, Scripts};
use crate::limits;

/// [`Scripts`] between two updates.
#[derive(Debug, Serialize, Deserialize)]
pub struct SavedScripts {
    table: Option<u32>,
    default: (ScriptType, f32),
    /// Each script's id, its start, and how many of its entries have run.
    queue: Vec<(u32, f64, u32)>,
}

impl From<&Scripts> for SavedScripts {
    fn from(scripts: &Scripts) -> Self {
        let queued = |it: &Queued| (it.script.id().0, it.start, it.done as u32);
        Self {
            table: scripts.table().map(|table| table.id().0),
            default: scripts.default,
            queue: scripts.queue.iter().map(queued).collect(),
        }
    }
}

impl SavedScripts {
    /// Rebuilds the queue, loading its scripts from `assets`.
    pub fn restore(self, assets: &Assets) -> Result<Scripts, RestoreError> {
        require(self.queue.len() <= limits::QUEUED_SCRIPTS.max(), "list of scripts")?;
        let queued = |(id, start, done): (u32, f64, u32)| {
            let (script, done) = (assets.load::<Script>(ScriptId(id))?, done as usize);
            require(start.is_finite() && done <= script.entries().len(), "script")?;
            Ok::<_, RestoreError>(Queued { script, start, done })
        };
        Ok(Scripts {
            queue: self.queue.into_iter().map(queued).collect::<Result<_, _>>()?,
            table: self.table.map(|id| assets.load(ScriptTableId(id))).transpose()?.map(Shared),
            default: self.default,
            hooks_this_update: 0,
            waits_until: None,
        })
    }
}
