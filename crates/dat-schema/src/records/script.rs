//! PhysicsScript, `0x3300xxxx`, and PhysicsScriptTable, `0x3400xxxx`.

use super::Hook;
use crate::codec::plain_structs;
use crate::{ScriptId, ScriptTableId, ScriptType};

plain_structs! {
    /// Hooks that run at set times.
    pub struct PhysicsScript {
        /// Its own id.
        pub id: ScriptId,
        /// In file order, which may not be the order of their times.
        pub entries: Vec<ScriptEntry>,
    }

    /// A hook and its time.
    #[derive(Copy)]
    pub struct ScriptEntry {
        /// Seconds from the script's start.
        pub start_time: f64,
        /// What happens then.
        pub hook: Hook,
    }

    /// Scripts by type and intensity.
    pub struct PhysicsScriptTable {
        /// Its own id.
        pub id: ScriptTableId,
        /// In file order; of two with the same type, the first counts.
        pub entries: Vec<ScriptTableEntry>,
    }

    /// The scripts of one type.
    pub struct ScriptTableEntry {
        /// The type.
        pub key: ScriptType,
        /// Tried in order.
        pub scripts: Vec<ScriptChoice>,
    }

    /// A script, for intensities up to a threshold.
    #[derive(Copy)]
    pub struct ScriptChoice {
        /// The highest intensity that it serves.
        #[cfg_attr(feature = "serde", serde(rename = "mod"))]
        pub threshold: f32,
        /// The script.
        pub script_id: ScriptId,
    }
}
