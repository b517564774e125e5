//! ParticleEmitterInfo, `0x32xxxxxx`.

use glam::Vec3;

use crate::codec::plain_structs;
use crate::{DataId, GfxObjId};

plain_structs! {
    /// When particles are born, and how they move and fade.
    #[derive(Copy)]
    pub struct ParticleEmitterInfo {
        /// Its own id.
        pub id: DataId,
        /// 0 in the game's data.
        pub unused: u32,
        /// [`Self::BY_TIME`], or else [`Self::BY_DISTANCE`], or else none after the first ones.
        pub births: u32,
        /// From 1 to 12: how `a`, `b` and `c` move a particle. Any other type stays still.
        #[cfg_attr(feature = "serde", serde(rename = "type"))]
        pub particle_type: u32,
        /// Not used.
        pub old_mesh: GfxObjId,
        /// What a particle is drawn as.
        pub mesh: GfxObjId,
        /// Seconds, or metres, between births.
        pub interval: f64,
        /// The most particles alive at once.
        pub slots: i32,
        /// How many are born at the start.
        pub initial: i32,
        /// The most that are ever born, or 0 for no limit.
        pub total: i32,
        /// The seconds for which it bears particles, or 0 for no limit.
        pub duration: f64,
        /// A particle's life, in seconds.
        pub life: f64,
        /// How much longer or shorter a life may be.
        pub life_spread: f64,
        /// Particles are scattered around this axis, at a distance within its range.
        pub offset: VectorRange,
        /// Usually the velocity.
        pub a: VectorRange,
        /// Usually the acceleration.
        pub b: VectorRange,
        /// Usually the spin.
        pub c: VectorRange,
        /// A particle's size.
        pub scale: Ramp,
        /// 0 is solid, and 1 is invisible.
        pub translucency: Ramp,
        /// Unless this is 0, living particles move with the part that the emitter is on.
        pub follows: u32,
    }

    /// A vector, and the range of a random number that goes with it.
    #[derive(Copy)]
    pub struct VectorRange {
        /// The vector.
        pub vector: Vec3,
        /// The least.
        pub min: f32,
        /// The most.
        pub max: f32,
    }

    /// A value that changes evenly over a particle's life.
    #[derive(Copy)]
    pub struct Ramp {
        /// At birth.
        pub start: f32,
        /// At death.
        pub end: f32,
        /// How far each of the two may be off, either way.
        pub spread: f32,
    }
}

impl ParticleEmitterInfo {
    /// In `births`: `interval` is in seconds.
    pub const BY_TIME: u32 = 1;
    /// In `births`: `interval` is in metres.
    pub const BY_DISTANCE: u32 = 2;
}
