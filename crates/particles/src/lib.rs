#![doc = include_str!("../README.md")]
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod birth;
mod course;
mod emitter;
mod error;
mod extent;
mod host;
mod info;
mod lanes;
pub mod limits;
mod particle;
mod register;
mod slots;
mod system;

pub use acanim_csequence::{Limit, NotFinite};
pub use acanim_dat_schema as dat_schema;
pub use emitter::{Emitter, EmitterId, Pace};
pub use error::ParticleError;
pub use extent::Sphere;
pub use glam;
pub use host::{Anchors, Random, SeededRandom};
pub use info::EmitterInfo;
pub use particle::Particle;
pub use system::Particles;
