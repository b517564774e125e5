//! Box meshes, and the records that the sample's objects have in common.

use glam::Vec3;

use crate::records::{
    Animation, BspNode, BspTag, BspTree, GfxObj, Keyframe, Placement, Polygon, Setup, Vertex,
};
use crate::{
    AnimationId, Direction, Frame, GfxObjId, Hook, HookKind, PlacementId, RecordSet, SetupId,
};

/// A box in its part's space.
#[derive(Clone, Copy)]
pub(super) struct Cuboid {
    pub(super) centre: [f32; 3],
    pub(super) size: [f32; 3],
}

impl Cuboid {
    /// Bits 0, 1 and 2 of a corner's index choose the high side in x, y and z.
    pub(super) fn corners(self) -> [Vec3; 8] {
        std::array::from_fn(|index| {
            let side = Vec3::from(std::array::from_fn(|axis| (index >> axis & 1) as f32 - 0.5));
            Vec3::from(self.centre) + side * Vec3::from(self.size)
        })
    }

    fn mesh(self, id: GfxObjId) -> GfxObj {
        const FACES: [[u16; 4]; 6] =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let centre = Vec3::from(self.centre);
        let vertex = |(id, origin): (u16, Vec3)| Vertex {
            id,
            origin,
            normal: (origin - centre).normalize(),
            uvs: Vec::new(),
        };
        let polygon = |(id, corners): (u16, [u16; 4])| Polygon {
            id,
            stippling: Polygon::NO_FRONT_UVS,
            pos_surface: -1,
            neg_surface: -1,
            vertex_ids: corners.into(),
            ..Polygon::default()
        };
        GfxObj {
            id,
            flags: GfxObj::HAS_DRAWING,
            vertices: (0..).zip(self.corners()).map(vertex).collect(),
            sort_center: centre,
            polygons: Some((0..).zip(FACES).map(polygon).collect()),
            drawing_bsp: Some(BspTree {
                nodes: vec![BspNode { leaf_index: Some(0), ..BspNode::new(BspTag::LEAF) }],
            }),
            ..GfxObj::default()
        }
    }
}

/// Adds a mesh for each box, and returns a Setup of them that rests in `pose`.
pub(super) fn setup_of_boxes(
    records: &mut RecordSet,
    id: SetupId,
    boxes: &[Cuboid],
    pose: Vec<Frame>,
) -> Setup {
    let first_mesh = 0x0100_0000 | (id.0 & 0xFF) << 8;
    let parts: Vec<GfxObjId> = (first_mesh..).map(GfxObjId).take(boxes.len()).collect();
    records.extend(boxes.iter().zip(&parts).map(|(cuboid, &id)| cuboid.mesh(id)));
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
