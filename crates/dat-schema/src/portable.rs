//! Rotation arithmetic that gives the same bits everywhere, for acanim's own crates.
//!
//! glam adds up the terms of a `Quat`, `Vec3A` or `Vec4` in an order that depends on the processor
//! and on its features, and takes sines from the system. Here the order is fixed. What glam does lane
//! by lane, and all that it does with a `Vec3`, is the same everywhere already.

use glam::{Quat, Vec3, Vec3A, Vec3Swizzles, Vec4, Vec4Swizzles};

/// `a * b`: the rotation `b`, in the axes that `a` has turned.
#[inline]
pub fn product(a: Quat, b: Quat) -> Quat {
    let (a, b) = (Vec4::from(a), Vec4::from(b));
    let by_x = a.xxxx() * b.wzyx() * Vec4::new(1.0, -1.0, 1.0, -1.0);
    let by_y = a.yyyy() * b.zwxy() * Vec4::new(1.0, 1.0, -1.0, -1.0);
    let by_z = a.zzzz() * b.yxwz() * Vec4::new(-1.0, 1.0, 1.0, -1.0);
    Quat::from_vec4((by_x + a.wwww() * b) + (by_z + by_y))
}

/// `rotation * vector`, for a rotation of unit length.
#[inline]
pub fn rotate(rotation: Quat, vector: Vec3) -> Vec3 {
    rotate_aligned(rotation, vector.into()).into()
}

/// [`rotate`], for a vector that is in a register already.
#[inline]
pub fn rotate_aligned(rotation: Quat, vector: Vec3A) -> Vec3A {
    let (axis, w) = (Vec3A::from_vec4(rotation.into()), rotation.w);
    let across = axis.yzx() * vector.zxy() - axis.zxy() * vector.yzx();
    vector * (w * w - dot(axis, axis)) + axis * (dot(vector, axis) * 2.0) + across * (w * 2.0)
}

/// The dot product.
#[inline]
pub fn dot(a: Vec3A, b: Vec3A) -> f32 {
    let terms = a * b;
    terms.x + terms.y + terms.z
}

/// The length of a rotation's four numbers.
#[inline]
pub fn length(rotation: Quat) -> f32 {
    let squares = Vec4::from(rotation) * Vec4::from(rotation);
    let pairs = squares + squares.zwxy();
    (pairs.x + pairs.y).sqrt()
}

/// The rotation at unit length, or `None` if it is zero or isn't finite.
#[inline]
pub fn normalize(rotation: Quat) -> Option<Quat> {
    let scale = 1.0 / length(rotation);
    (scale.is_finite() && scale > 0.0).then(|| rotation * scale)
}

/// The turn by `angle` radians about a unit `axis`.
pub fn about(axis: Vec3, angle: f32) -> Quat {
    let (sin, cos) = libm::sincosf(angle / 2.0);
    // Adding 0 turns the -0 of an unused axis into 0.
    Quat::from_vec4((axis * sin + 0.0).extend(cos))
}
