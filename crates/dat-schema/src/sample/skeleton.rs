//! The human's bones, which turn joint angles into part frames.
//!
//! An animation has no skeleton: this one exists only to make the sample.

use glam::{Quat, Vec3};

use super::shapes::Cuboid;
use crate::Frame;
use crate::portable::{about, product, rotate};

pub(super) const HIPS: usize = 0;
pub(super) const CHEST: usize = 9;
pub(super) const HEAD: usize = 16;
/// The parts that turn. The rest are details, fixed to one of these.
const JOINTS: usize = 17;

/// The parts on one side of the body.
pub(super) struct Side {
    /// The sign of x on this side.
    pub(super) sign: f32,
    pub(super) thigh: usize,
    pub(super) shin: usize,
    pub(super) foot: usize,
    pub(super) arm: usize,
    pub(super) forearm: usize,
    pub(super) hand: usize,
}

pub(super) const LEFT: Side =
    Side { sign: -1.0, thigh: 1, shin: 2, foot: 3, arm: 10, forearm: 11, hand: 12 };
pub(super) const RIGHT: Side =
    Side { sign: 1.0, thigh: 5, shin: 6, foot: 7, arm: 13, forearm: 14, hand: 15 };

/// Which shape a part has. Both sides have the same, but for an ear, which has the sign of its x.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Limb {
    Hips,
    Thigh,
    Shin,
    Foot,
    Toes,
    Chest,
    Arm,
    Forearm,
    Hand,
    Head,
    Neck,
    Hair,
    Nose,
    Belt,
    Buckle,
    Eye,
    Ear(i8),
    Shoulder,
    Cuff,
    Thumb,
    Knee,
}

pub(super) struct Bone {
    pub(super) limb: Limb,
    pub(super) parent: Option<usize>,
    /// Where the bone turns, in its parent's space.
    joint: Vec3,
    pub(super) shape: Cuboid,
}

fn bone(limb: Limb, parent: usize, joint: [f32; 3], centre: [f32; 3], size: [f32; 3]) -> Bone {
    Bone { limb, parent: Some(parent), joint: joint.into(), shape: Cuboid { centre, size } }
}

fn detail(limb: Limb, parent: usize, centre: [f32; 3], size: [f32; 3]) -> Bone {
    bone(limb, parent, [0.0; 3], centre, size)
}

fn leg(side: &Side) -> [Bone; 4] {
    [
        bone(
            Limb::Thigh,
            HIPS,
            [0.095 * side.sign, 0.0, -0.04],
            [0.0, 0.0, -0.21],
            [0.15, 0.16, 0.45],
        ),
        bone(Limb::Shin, side.thigh, [0.0, 0.0, -0.43], [0.0, -0.005, -0.2], [0.115, 0.125, 0.42]),
        bone(Limb::Foot, side.shin, [0.0, 0.0, -0.41], [0.0, 0.03, -0.04], [0.105, 0.2, 0.08]),
        bone(Limb::Toes, side.foot, [0.0, 0.13, -0.055], [0.0, 0.03, 0.0], [0.1, 0.07, 0.05]),
    ]
}

fn arm(side: &Side) -> [Bone; 3] {
    [
        bone(
            Limb::Arm,
            CHEST,
            [0.235 * side.sign, 0.0, 0.39],
            [0.0, 0.0, -0.14],
            [0.095, 0.105, 0.31],
        ),
        bone(Limb::Forearm, side.arm, [0.0, 0.0, -0.29], [0.0, 0.0, -0.125], [0.08, 0.085, 0.26]),
        bone(Limb::Hand, side.forearm, [0.0, 0.0, -0.26], [0.0, 0.0, -0.065], [0.045, 0.09, 0.13]),
    ]
}

fn side_details(side: &Side) -> [Bone; 6] {
    [
        detail(Limb::Eye, HEAD, [0.045 * side.sign, 0.112, 0.15], [0.035, 0.015, 0.025]),
        detail(
            Limb::Ear(side.sign as i8),
            HEAD,
            [0.098 * side.sign, 0.0, 0.125],
            [0.02, 0.04, 0.06],
        ),
        detail(Limb::Shoulder, side.arm, [0.0, 0.0, 0.0], [0.13, 0.14, 0.1]),
        detail(Limb::Cuff, side.forearm, [0.0, 0.0, -0.225], [0.095, 0.1, 0.05]),
        detail(Limb::Thumb, side.hand, [0.0, 0.055, -0.04], [0.03, 0.03, 0.06]),
        detail(Limb::Knee, side.shin, [0.0, 0.04, 0.0], [0.125, 0.1, 0.1]),
    ]
}

/// All 34, parents first. The first 17 are in the order of the game's human.
pub(super) fn bones() -> Vec<Bone> {
    let hips =
        Bone { parent: None, ..detail(Limb::Hips, HIPS, [0.0, 0.0, 0.02], [0.33, 0.2, 0.18]) };
    let mut bones = vec![hips];
    bones.extend([&LEFT, &RIGHT].into_iter().flat_map(leg));
    bones.push(bone(Limb::Chest, HIPS, [0.0, 0.0, 0.1], [0.0, 0.0, 0.22], [0.36, 0.21, 0.45]));
    bones.extend([&LEFT, &RIGHT].into_iter().flat_map(arm));
    bones.extend([
        bone(Limb::Head, CHEST, [0.0, 0.0, 0.49], [0.0, 0.01, 0.12], [0.18, 0.2, 0.24]),
        detail(Limb::Neck, CHEST, [0.0, 0.0, 0.47], [0.09, 0.09, 0.08]),
        detail(Limb::Hair, HEAD, [0.0, -0.01, 0.225], [0.2, 0.22, 0.07]),
        detail(Limb::Nose, HEAD, [0.0, 0.122, 0.11], [0.03, 0.035, 0.05]),
        detail(Limb::Belt, HIPS, [0.0, 0.0, 0.09], [0.375, 0.23, 0.05]),
        detail(Limb::Buckle, HIPS, [0.0, 0.12, 0.09], [0.06, 0.02, 0.06]),
    ]);
    bones.extend([&LEFT, &RIGHT].into_iter().flat_map(side_details));
    bones
}

/// Joint angles in radians, each about x, y and z. All zero is standing straight, arms hanging.
#[derive(Clone, Copy, Default)]
pub(super) struct Posture {
    angles: [Vec3; JOINTS],
    /// How far the lowest point is above the ground.
    lift: f32,
}

impl Posture {
    /// Adds a lean forwards and a twist to the left, for a part that points up.
    pub(super) fn lean(mut self, joint: usize, forwards: f32, twist: f32) -> Self {
        self.angles[joint] += Vec3::new(-forwards, 0.0, twist);
        self
    }

    /// Adds a swing forwards, a spread outwards and a bend of the knee. The foot stays level.
    pub(super) fn leg(mut self, side: &Side, swing: f32, spread: f32, knee: f32) -> Self {
        self.angles[side.thigh] += Vec3::new(swing, -spread * side.sign, 0.0);
        self.angles[side.shin].x -= knee;
        self.toes_up(side, knee - swing)
    }

    pub(super) fn toes_up(mut self, side: &Side, angle: f32) -> Self {
        self.angles[side.foot].x += angle;
        self
    }

    /// Adds a swing forwards, a spread outwards and a bend of the elbow.
    pub(super) fn arm(mut self, side: &Side, swing: f32, spread: f32, elbow: f32) -> Self {
        self.angles[side.arm] += Vec3::new(swing, -spread * side.sign, 0.0);
        self.angles[side.forearm].x += elbow;
        self
    }

    /// Adds angles about the three axes.
    pub(super) fn turn(mut self, joint: usize, angles: [f32; 3]) -> Self {
        self.angles[joint] += Vec3::from(angles);
        self
    }

    pub(super) fn lifted(self, lift: f32) -> Self {
        Self { lift, ..self }
    }

    pub(super) fn lerp(self, other: Self, t: f32) -> Self {
        let angles = std::array::from_fn(|joint| self.angles[joint].lerp(other.angles[joint], t));
        Self { angles, lift: self.lift + (other.lift - self.lift) * t }
    }

    /// Every part's frame in the object's space, with the lowest corner at the height of `lift`.
    pub(super) fn frames(&self) -> Vec<Frame> {
        let mut frames: Vec<Frame> = Vec::new();
        let mut lowest = f32::INFINITY;
        for (index, bone) in bones().iter().enumerate() {
            let parent = bone.parent.map_or(Frame::IDENTITY, |parent| frames[parent]);
            let Vec3 { x, y, z } = self.angles.get(index).copied().unwrap_or_default();
            let turn = |axis, angle| if angle == 0.0 { Quat::IDENTITY } else { about(axis, angle) };
            let turns = [turn(Vec3::Z, z), turn(Vec3::Y, y), turn(Vec3::X, x)];
            let rotation = turns.into_iter().fold(parent.rotation, product);
            let origin = parent.origin + rotate(parent.rotation, bone.joint);
            // Most parts are too high up to matter, and turning their corners would take half the time.
            if origin.z - bone.shape.reach() < lowest {
                let heights =
                    bone.shape.corners().map(|corner| (origin + rotate(rotation, corner)).z);
                lowest = heights.into_iter().fold(lowest, f32::min);
            }
            frames.push(Frame::new(origin, rotation));
        }
        frames.iter_mut().for_each(|frame| frame.origin.z += self.lift - lowest);
        frames
    }
}
