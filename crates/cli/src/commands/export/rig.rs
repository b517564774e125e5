//! `export --rig`: bones for the parts, by the Setup's parents. Everything is in the game's axes.

use acanim_appearance::Outfit;
use acanim_csequence::FrameExt;
use acanim_dat_schema::{Frame, sample};
use glam::{Mat3, Quat, Vec3};

use super::take::Take;
use crate::skeleton::Skeleton;

/// The first parts of the human and its kin, each with its parent. Blender mirrors poses by the
/// endings `.L` and `.R`.
const HUMAN: [(&str, Option<usize>); 17] = [
    ("hips", None),
    ("thigh.L", Some(0)),
    ("shin.L", Some(1)),
    ("foot.L", Some(2)),
    ("toe.L", Some(3)),
    ("thigh.R", Some(0)),
    ("shin.R", Some(5)),
    ("foot.R", Some(6)),
    ("toe.R", Some(7)),
    ("chest", Some(0)),
    ("upper_arm.L", Some(9)),
    ("forearm.L", Some(10)),
    ("hand.L", Some(11)),
    ("upper_arm.R", Some(9)),
    ("forearm.R", Some(13)),
    ("hand.R", Some(14)),
    ("head", Some(9)),
];

/// Places that are closer than this, in metres, and rotations in radians, are the same.
const TOLERANCE: f32 = 1e-5;
/// Something closer to a joint than this, in metres, gives its bone no direction.
const MIN_LENGTH: f32 = 0.005;

pub(super) struct Rig {
    pub(super) bones: Vec<Bone>,
    /// Each part's.
    pub(super) mounts: Vec<Mount>,
}

pub(super) struct Bone {
    pub(super) name: String,
    /// The part that it moves with.
    pub(super) part: usize,
    /// Another bone, or `None` for the root.
    pub(super) parent: Option<usize>,
    /// Relative to its part. It only turns the bone to point along the limb.
    aim: Frame,
    pub(super) rest: Frame,
    pub(super) rest_in_parent: Frame,
}

/// Where a part is fixed to a bone.
pub(super) struct Mount {
    pub(super) bone: usize,
    pub(super) offset: Frame,
}

impl Rig {
    /// The rig rests in the Setup's own pose, or if it has none in the takes' first.
    pub(super) fn new(skeleton: &Skeleton, outfit: &Outfit, takes: &[Take]) -> Self {
        let first = takes.iter().flat_map(|take| &take.keys).next();
        let rest_of = |part: usize| skeleton.rest(part).or(first.map(|key| key.parts[part]));
        let parts = 0..skeleton.parents.len();
        let rest: Vec<Frame> = parts.clone().map(|it| rest_of(it).unwrap_or_default()).collect();

        let is_human = is_human(skeleton);
        let is_detail = |part| part >= HUMAN.len() && is_fixed_detail(part, skeleton, &rest, takes);
        let boned: Vec<usize> = parts.clone().filter(|&it| !(is_human && is_detail(it))).collect();
        let bone_at = |part| skeleton.chain(part).find_map(|it| boned.binary_search(&it).ok());
        let parent_of = |part: usize| skeleton.parents[part].and_then(bone_at);
        let mut children = vec![Vec::new(); boned.len()];
        for &part in &boned {
            parent_of(part).inspect(|&parent| children[parent].push(rest[part]));
        }
        let bone = |(&part, children): (&usize, &Vec<Frame>)| {
            let aim = aim(direction(rest[part], children, centre_of_mesh(outfit, part)));
            let name = HUMAN.get(part).filter(|_| is_human).map(|(name, _)| (*name).to_owned());
            let (name, rest) = (name.unwrap_or(format!("bone_{part}")), then(rest[part], aim));
            Bone { name, part, parent: parent_of(part), aim, rest, rest_in_parent: rest }
        };
        let bones: Vec<Bone> = boned.iter().zip(&children).map(bone).collect();
        let mount = |part: usize| {
            let bone = bone_at(part).unwrap_or_default();
            Mount { bone, offset: relative(bones[bone].rest, rest[part]) }
        };
        let mut rig = Self { mounts: parts.map(mount).collect(), bones };
        for index in 0..rig.bones.len() {
            rig.bones[index].rest_in_parent = rig.in_parent(&rig.bones[index], &rest);
        }
        rig
    }

    /// Where a bone is relative to its parent, when the parts have these frames.
    pub(super) fn in_parent(&self, bone: &Bone, parts: &[Frame]) -> Frame {
        let placed = |bone: &Bone| then(parts[bone.part], bone.aim);
        let parent = bone.parent.map(|parent| placed(&self.bones[parent]));
        relative(parent.unwrap_or_default(), placed(bone))
    }
}

fn is_human(skeleton: &Skeleton) -> bool {
    let Some(parents) = skeleton.parents.get(..HUMAN.len()) else { return false };
    skeleton.model.id() == sample::HUMAN.into() || parents == HUMAN.map(|(_, parent)| parent)
}

/// Whether a part sits on its parent's joint, and never moves there. Its bone would only be in the
/// way of the parent's.
fn is_fixed_detail(part: usize, skeleton: &Skeleton, rest: &[Frame], takes: &[Take]) -> bool {
    let Some(parent) = skeleton.parents[part] else { return false };
    let at_rest = relative(rest[parent], rest[part]);
    let is_at_rest = |parts: &[Frame]| {
        let moved = relative(at_rest, relative(parts[parent], parts[part]));
        moved.origin.length().max(2.0 * moved.rotation.xyz().length()) < TOLERANCE
    };
    let mut keys = takes.iter().flat_map(|take| &take.keys);
    at_rest.origin.length() < TOLERANCE && keys.all(|key| is_at_rest(&key.parts))
}

fn centre_of_mesh(outfit: &Outfit, part: usize) -> Vec3 {
    let bounds = outfit.parts()[part].nearest().shape.as_ref().map(|shape| shape.mesh().bounds);
    bounds.map_or(Vec3::ZERO, |[low, high]| low.midpoint(high))
}

/// Where a bone points, in its part's space: to its only child, else into its mesh, else up.
fn direction(part: Frame, children: &[Frame], centre: Vec3) -> Vec3 {
    let child = if let &[only] = children { relative(part, only).origin } else { Vec3::ZERO };
    let far_enough = [child, centre].into_iter().find(|it| it.length() > MIN_LENGTH);
    far_enough.and_then(Vec3::try_normalize).unwrap_or(Vec3::Z)
}

/// A bone points along its +y in glTF, which is the game's +z. Its x stays as near as it can to
/// the part's, so that left and right bones mirror each other.
fn aim(direction: Vec3) -> Frame {
    let across = if direction.x.abs() < 0.99 { Vec3::X } else { Vec3::Z * -direction.x.signum() };
    let x = across.reject_from_normalized(direction).normalize();
    let rotation = Quat::from_mat3(&Mat3::from_cols(x, direction.cross(x), direction));
    Frame::new(Vec3::ZERO, rotation.normalize())
}

fn then(mut frame: Frame, step: Frame) -> Frame {
    frame.combine(&step);
    frame
}

/// `frame` as it is seen from `parent`.
fn relative(parent: Frame, frame: Frame) -> Frame {
    let back = parent.rotation.conjugate();
    Frame::new(back * (frame.origin - parent.origin), (back * frame.rotation).normalize())
}
