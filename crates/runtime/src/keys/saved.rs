//! The player's keys as a saved file has them. The order of the fields is the file format.

use acanim_motiontable::saved::{RestoreError, SavedMotion, require};
use serde::{Deserialize, Serialize};

use super::{Held, Keys};
use crate::limits;

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedKeys {
    held: Vec<SavedMotion>,
    has_control: bool,
    auto_run: Option<f32>,
    run_key: bool,
    runs_by_default: bool,
}

impl From<&Keys> for SavedKeys {
    fn from(keys: &Keys) -> Self {
        let Keys { has_control, auto_run, run_key, runs_by_default, .. } = *keys;
        Self {
            held: SavedMotion::all(&keys.held.0),
            has_control,
            auto_run,
            run_key,
            runs_by_default,
        }
    }
}

impl SavedKeys {
    pub(crate) fn restore(self) -> Result<Keys, RestoreError> {
        let Self { has_control, auto_run, run_key, runs_by_default, .. } = self;
        require(auto_run.is_none_or(f32::is_finite), "speed")?;
        let held = Held(SavedMotion::restore_all(self.held, limits::HELD_KEYS)?);
        Ok(Keys { held, has_control, auto_run, run_key, runs_by_default })
    }
}
