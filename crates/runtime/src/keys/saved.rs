//! The player's keys as a saved file has them. The order of the fields is the file format.

use acanim_motiontable::saved::{RestoreError, Since2, VERSION, require, require_motions};
use serde::{Deserialize, Serialize};

use super::{Charge, Keys};
use crate::limits;

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedKeys<const V: u32>(Keys, Since2<(Charge, Option<f32>), V>);

impl From<&Keys> for SavedKeys<VERSION> {
    fn from(keys: &Keys) -> Self {
        Self(keys.clone(), Since2((keys.charge, keys.skill_rate)))
    }
}

impl<const V: u32> SavedKeys<V> {
    pub(crate) fn restore(self) -> Result<Keys, RestoreError> {
        let Self(keys, Since2((charge, skill_rate))) = self;
        require([keys.auto_run, skill_rate].into_iter().flatten().all(f32::is_finite), "speed")?;
        require_motions(&keys.held.0, limits::HELD_KEYS)?;
        Ok(Keys { charge, skill_rate, ..keys })
    }
}
