//! Degrade, `0x11xxxxxx`.

use crate::codec::plain_structs;
use crate::{DataId, GfxObjId};

plain_structs! {
    /// Levels of detail. A mesh that names this record is drawn as one of the record's meshes.
    pub struct Degrade {
        /// Its own id.
        pub id: DataId,
        /// The nearest first.
        pub levels: Vec<DegradeLevel>,
    }

    /// A mesh, and how far away it is still used.
    #[derive(Copy)]
    pub struct DegradeLevel {
        /// 0 draws nothing.
        pub mesh: GfxObjId,
        /// 2: it faces the viewer. 3, 4, 5: it spins about its x, y or z axis to do so. Any other
        /// mode doesn't turn it.
        pub mode: i32,
        /// The distance in metres at the lowest quality.
        pub min: f32,
        /// The usual distance.
        pub ideal: f32,
        /// The distance at the highest quality.
        pub max: f32,
    }
}
