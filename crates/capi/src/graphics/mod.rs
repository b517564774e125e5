//! What a renderer and a mixer are given: draws, materials, triangles, pixels and samples.

pub mod draws;
pub mod material;
pub mod media;
pub mod viewer;
