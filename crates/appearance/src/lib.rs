#![doc = include_str!("../README.md")]
#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod clothing;
mod colors;
mod error;
mod gallery;
mod image;
mod levels;
mod material;
mod mesh;
mod outfit;
mod records;

pub use acanim_dat_schema as dat_schema;
pub use acanim_wire as wire;
pub use acanim_wire::{ObjDesc, Paint};
pub use clothing::{Garment, Wearer, palette_of_shade};
pub use colors::Colors;
pub use error::LookError;
pub use gallery::{Gallery, GalleryOptions, Released};
pub use glam;
pub use image::{Image, MAX_IMAGE_SIDE};
pub use levels::{Facing, Level};
pub use material::{Blending, Factor, ImageId, Material, MaterialId};
pub use mesh::{MAX_TRIANGLES, Mesh, Section, Vertex};
pub use outfit::{DressedPart, Look, Outfit, Piece, Shape};
