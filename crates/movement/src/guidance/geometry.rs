//! Compass headings and distances. A heading is in degrees, clockwise from +y.

use acanim_csequence::EPSILON;
use acanim_dat_schema::portable::{product, rotate};
use glam::{Quat, Vec3};

use super::Size;

const TAN_18_DEGREES: f32 = 0.3249;

/// The compass heading that a rotation faces, from 0 up to 360: 0 is north (+y), and 90 east (+x).
pub fn heading_of(rotation: Quat) -> f32 {
    heading_along(rotate(rotation, Vec3::Y))
}

/// The level rotation that faces a compass heading, in degrees.
pub fn facing(heading: f32) -> Quat {
    let (sin, cos) = libm::sincosf(-heading.to_radians() / 2.0);
    Quat::from_xyzw(0.0, 0.0, sin, cos)
}

fn heading_along(vector: Vec3) -> f32 {
    let heading = 450.0 - libm::atan2f(vector.y, vector.x).to_degrees();
    if heading >= 360.0 { heading - 360.0 } else { heading }
}

/// True only if a rotation faces within 18° of the way from one point to another. That takes a
/// fraction of the time of working out the two headings.
pub(crate) fn surely_faces(rotation: Quat, from: Vec3, to: Vec3) -> bool {
    let (ahead, way) = (rotate(rotation, Vec3::Y).truncate(), (to - from).truncate());
    let along = ahead.dot(way);
    along > 10.0 * EPSILON && ahead.perp_dot(way).abs() < along * TAN_18_DEGREES
}

/// The heading from one point to another, or 0 if one is straight above the other.
pub(crate) fn bearing(from: Vec3, to: Vec3) -> f32 {
    let level = (to - from).with_z(0.0);
    if level.length() < EPSILON { 0.0 } else { heading_along(level) }
}

/// `rotation` turned to face `heading`. It still looks up or down, but loses any roll.
pub(crate) fn turned_to(rotation: Quat, heading: f32) -> Quat {
    let (sin, cos) = libm::sincosf(libm::atanf(rotate(rotation, Vec3::Y).z) / 2.0);
    product(facing(heading), Quat::from_xyzw(sin, 0.0, 0.0, cos))
}

/// The rotation that points the y axis along `direction`, with no roll.
pub(crate) fn pointing_along(direction: Vec3) -> Quat {
    let pitch = libm::atan2f(direction.z, direction.truncate().length());
    let (sin, cos) = libm::sincosf(pitch / 2.0);
    product(facing(heading_along(direction)), Quat::from_xyzw(sin, 0.0, 0.0, cos))
}

/// How far to turn clockwise from `from` to `to`.
pub(crate) fn turn_between(from: f32, to: f32) -> f32 {
    match to - from {
        turn if turn.abs() < EPSILON => 0.0,
        turn if turn < 0.0 => turn + 360.0,
        turn => turn,
    }
}

/// The space between two upright cylinders, which is negative if they overlap.
pub(crate) fn clearance((from, own): (Vec3, Size), (to, other): (Vec3, Size)) -> f32 {
    let across = from.distance(to) - (own.radius + other.radius);
    let above =
        if from.z <= to.z { to.z - (from.z + own.height) } else { from.z - (to.z + other.height) };
    let diagonal = (across * across + above * above).sqrt();
    match (across > 0.0, above > 0.0) {
        (true, true) => diagonal,
        (true, false) => across,
        (false, true) => above,
        (false, false) => -diagonal,
    }
}
