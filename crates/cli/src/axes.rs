//! The game has Z up and faces +Y, and glTF has Y up and faces +Z. Each function here converts
//! from either to the other.

use acanim_dat_schema::glam::{Quat, Vec3};

pub(crate) fn vector(vector: Vec3) -> Vec3 {
    Vec3::new(-vector.x, vector.z, vector.y)
}

pub(crate) fn rotation(rotation: Quat) -> Quat {
    Quat::from_vec4(vector(rotation.xyz()).extend(rotation.w))
}

pub(crate) fn scale(scale: Vec3) -> Vec3 {
    Vec3::new(scale.x, scale.z, scale.y)
}
