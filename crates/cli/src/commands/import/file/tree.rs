//! The nodes' hierarchy, and transforms in it. These are in glTF's axes.

use acanim_dat_schema::Frame;
use acanim_dat_schema::glam::{DAffine3, DMat4, DQuat, DVec3, Mat4, Quat, Vec3};
use anyhow::{Context, Result, ensure};
use gltf::json::Node;

use crate::axes;

const MAX_NODES: usize = 10_000;
const MAX_DEPTH: usize = 256;

/// A node's own transform.
#[derive(Clone, Copy)]
pub(super) struct Transform {
    pub(super) translation: DVec3,
    pub(super) rotation: DQuat,
    pub(super) scale: DVec3,
}

impl Transform {
    pub(super) fn of_node(node: &Node) -> Self {
        node.matrix.map(Self::of_matrix).unwrap_or_else(|| Self {
            translation: node.translation.map_or(Vec3::ZERO, Vec3::from).as_dvec3(),
            rotation: Quat::from_array(node.rotation.unwrap_or_default().0).as_dquat(),
            scale: node.scale.map_or(Vec3::ONE, Vec3::from).as_dvec3(),
        })
    }

    pub(super) fn of_matrix(columns: [f32; 16]) -> Self {
        let matrix: DMat4 = Mat4::from_cols_array(&columns).as_dmat4();
        let (scale, rotation, translation) = matrix.to_scale_rotation_translation();
        Self { translation, rotation, scale }
    }
}

/// A chain of transforms. The rotation is kept beside the matrix, since a part that is hidden by a
/// scale of 0 still has one.
#[derive(Clone, Copy, Default)]
pub(crate) struct Placed {
    matrix: DAffine3,
    rotation: DQuat,
}

impl From<Transform> for Placed {
    fn from(Transform { translation, rotation, scale }: Transform) -> Self {
        let rotation = rotation.normalize();
        let matrix = DAffine3::from_scale_rotation_translation(scale, rotation, translation);
        Self { matrix, rotation }
    }
}

impl Placed {
    /// A part's frame and the scale of its mesh, both in the game's axes.
    pub(crate) fn of_part(frame: Frame, scale: Vec3) -> Self {
        Self::from(Transform {
            translation: axes::vector(frame.origin).as_dvec3(),
            rotation: axes::rotation(frame.rotation).as_dquat(),
            scale: axes::scale(scale).as_dvec3(),
        })
    }

    /// Where `child` is, given relative to this.
    pub(crate) fn then(self, child: Self) -> Self {
        Self { matrix: self.matrix * child.matrix, rotation: self.rotation * child.rotation }
    }

    pub(super) fn inverse(self) -> Self {
        Self { matrix: self.matrix.inverse(), rotation: self.rotation.conjugate() }
    }

    /// The same place and rotation, at a scale of 1.
    pub(super) fn unscaled(self) -> Self {
        let matrix = DAffine3::from_rotation_translation(self.rotation, self.matrix.translation);
        Self { matrix, ..self }
    }

    pub(crate) fn point(&self, point: Vec3) -> Vec3 {
        self.matrix.transform_point3(point.as_dvec3()).as_vec3()
    }

    /// The place and the rotation in the game's axes, or `None` if a number isn't finite.
    pub(crate) fn frame(&self) -> Option<Frame> {
        let origin = axes::vector(self.matrix.translation.as_vec3());
        Frame::new(origin, axes::rotation(self.rotation.as_quat())).try_normalize()
    }

    /// Whether its axes are scaled by `scale`, which is in the game's axes. Parenting to bones
    /// leaves a little noise, which doesn't count.
    pub(crate) fn has_scale(&self, scale: Vec3) -> bool {
        const NOISE: f64 = 1e-3;
        let expected =
            DAffine3::from_quat(self.rotation) * Self::of_part(Frame::IDENTITY, scale).matrix;
        let tolerance = NOISE * f64::from(scale.abs().max_element());
        self.matrix.matrix3.abs_diff_eq(expected.matrix3, tolerance)
    }
}

/// Each node's parent. No node is its own ancestor.
pub(super) struct Tree(Vec<Option<usize>>);

impl Tree {
    pub(super) fn new(nodes: &[Node]) -> Result<Self> {
        ensure!(nodes.len() <= MAX_NODES, "it is over the limit of {MAX_NODES} nodes");
        let mut parents = vec![None; nodes.len()];
        for (parent, node) in nodes.iter().enumerate() {
            for child in node.children.iter().flatten() {
                let slot = parents.get_mut(child.value());
                let slot = slot.with_context(|| format!("its node {child} is missing"))?;
                ensure!(slot.replace(parent).is_none(), "its node {child} has two parents");
            }
        }
        let tree = Self(parents);
        ensure!(
            (0..nodes.len()).all(|node| tree.chain(node).nth(MAX_DEPTH).is_none()),
            "its nodes go round in a circle, or are over the limit of {MAX_DEPTH} levels"
        );
        Ok(tree)
    }

    pub(super) fn parent(&self, node: usize) -> Option<usize> {
        self.0[node]
    }

    /// A node, its parent, and so on to the top.
    pub(super) fn chain(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }
}
