//! Boxes, and the records that the sample's objects have in common.

use glam::Vec3;

use super::art::Mesh;
use crate::records::{Animation, Keyframe, Placement, Setup};
use crate::{
    AnimationId, Direction, Frame, GfxObjId, Hook, HookKind, PlacementId, RecordSet, SetupId,
};

/// A box in its part's space. The human's boxes decide where it touches the ground.
#[derive(Clone, Copy)]
pub(super) struct Cuboid {
    pub(super) centre: [f32; 3],
    pub(super) size: [f32; 3],
}

impl Cuboid {
    /// No corner is further than this from the part's origin.
    pub(super) fn reach(self) -> f32 {
        Vec3::from(self.centre).length() + 0.51 * Vec3::from(self.size).length()
    }

    /// Bits 0, 1 and 2 of a corner's index choose the high side in x, y and z.
    pub(super) fn corners(self) -> [Vec3; 8] {
        std::array::from_fn(|index| {
            let side = Vec3::from(std::array::from_fn(|axis| (index >> axis & 1) as f32 - 0.5));
            Vec3::from(self.centre) + side * Vec3::from(self.size)
        })
    }
}

/// The id of the mesh that a Setup names for a part.
pub(super) fn mesh_id(setup: SetupId, part: usize) -> GfxObjId {
    GfxObjId(0x0100_0000 | setup.0 & 0xF000 | (setup.0 & 0xFF) << 8 | part as u32)
}

/// Adds the meshes, and returns a Setup of them that rests in `pose`.
pub(super) fn setup_of_meshes(
    records: &mut RecordSet,
    id: SetupId,
    meshes: Vec<Mesh>,
    pose: Vec<Frame>,
) -> Setup {
    let parts: Vec<GfxObjId> = (0..meshes.len()).map(|part| mesh_id(id, part)).collect();
    records.extend(meshes.into_iter().zip(&parts).map(|(mesh, &id)| mesh.into_record(id)));
    setup_of_parts(id, parts, pose)
}

/// A Setup that rests in `pose`.
pub(super) fn setup_of_parts(id: SetupId, parts: Vec<GfxObjId>, pose: Vec<Frame>) -> Setup {
    let keyframe = Keyframe { parts: pose, hooks: Vec::new() };
    let placement = |key| Placement { key, keyframe: keyframe.clone() };
    let placement_frames = [PlacementId::DEFAULT, PlacementId::RESTING].map(placement).into();
    Setup { id, parts, placement_frames, ..Setup::default() }
}

/// An animation of `count` keyframes, where `pose` is given each one's number.
pub(super) fn animation(
    id: AnimationId,
    count: usize,
    pose: impl Fn(f32) -> Vec<Frame>,
) -> Animation {
    let frames: Vec<Keyframe> =
        (0..count).map(|frame| Keyframe { parts: pose(frame as f32), hooks: Vec::new() }).collect();
    let num_parts = frames.first().map_or(0, |frame| frame.parts.len() as u32);
    Animation { id, flags: 0, num_parts, pos_frames: None, frames }
}

pub(super) fn add_hook(
    animation: &mut Animation,
    frame: usize,
    direction: Direction,
    kind: HookKind,
) {
    animation.flags |= Animation::HAS_HOOKS;
    animation.frames[frame].hooks.push(Hook { kind, direction });
}

/// Eases 0..1 in and out.
pub(super) fn ease(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}
