//! A part's mesh in the file, and the node that carries it.

use std::collections::BTreeMap;

use acanim_dat_schema::GfxObjId;
use acanim_dat_schema::glam::Vec3;
use anyhow::{Context, Result};
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, Mesh, Node, Skin};

use super::tree::{Placed, Transform};
use super::{File, without_copy_number};

/// A part counts as rigid if one bone has at least this share of its weights.
const RIGID_SHARE: f32 = 0.999;

pub(crate) struct Shape {
    /// The part's own node, or the bone that it is skinned to.
    pub(crate) carrier: usize,
    /// Where the vertices' space is, relative to the carrier.
    pub(crate) offset: Placed,
    pub(crate) is_skinned: bool,
    /// Whether other bones bend it too, which a record can't show.
    pub(crate) is_bent: bool,
    /// The record that the mesh is named for.
    pub(crate) mesh: Option<GfxObjId>,
    /// In glTF's axes. There are none if the mesh is absent or compressed.
    pub(crate) vertices: Vec<Vec3>,
}

impl File {
    pub(crate) fn shape(&self, node: usize) -> Result<Shape> {
        self.read_shape(node).with_context(|| format!("the mesh of {:?}", self.name_of(node)))
    }

    fn read_shape(&self, node: usize) -> Result<Shape> {
        let mesh = self.json.nodes[node].mesh.and_then(|mesh| self.json.get(mesh));
        let name = mesh.and_then(|mesh| mesh.name.as_deref());
        let mut shape = Shape {
            carrier: node,
            offset: Placed::default(),
            is_skinned: false,
            is_bent: false,
            mesh: name.and_then(|name| without_copy_number(name).parse().ok()),
            vertices: Vec::new(),
        };
        let Some(mesh) = mesh else { return Ok(shape) };
        for primitive in &mesh.primitives {
            shape.vertices.extend(self.positions(primitive)?.into_iter().map(Vec3::from));
        }
        if let Some(skin) = self.json.nodes[node].skin {
            self.bind(&mut shape, mesh, self.json.get(skin).context("its skin is missing")?)?;
        }
        Ok(shape)
    }

    fn positions(&self, primitive: &Primitive) -> Result<Vec<[f32; 3]>> {
        let is_plain = |index: Index<Accessor>| {
            self.json.get(index).is_some_and(|it| it.buffer_view.is_some())
        };
        match primitive.attributes.get(&Valid(Semantic::Positions)) {
            Some(&positions) if is_plain(positions) => self.rows(positions),
            _ => Ok(Vec::new()),
        }
    }

    /// Gives a skinned mesh to the bone that has most of its weight.
    fn bind(&self, shape: &mut Shape, mesh: &Mesh, skin: &Skin) -> Result<()> {
        let weights = self.weights(mesh)?;
        let heaviest = weights.iter().max_by(|a, b| a.1.total_cmp(b.1));
        let (&joint, &weight) = heaviest.context("it has a skin, but no weights")?;
        let node = skin.joints.get(joint).filter(|&&node| self.json.get(node).is_some());
        shape.carrier = node.context("its bone is missing")?.value();
        shape.offset = self.inverse_bind(skin, joint)?;
        shape.is_skinned = true;
        shape.is_bent = weight < RIGID_SHARE * weights.values().sum::<f32>();
        Ok(())
    }

    /// What undoes a joint's rest pose.
    fn inverse_bind(&self, skin: &Skin, joint: usize) -> Result<Placed> {
        let Some(matrices) = skin.inverse_bind_matrices else { return Ok(Placed::default()) };
        let matrix = self.rows(matrices)?.get(joint).copied().context("a bone has no matrix")?;
        Ok(Transform::of_matrix(matrix).into())
    }

    /// Where the object's own axes are, relative to its root node. A root that is a bone may rest
    /// anywhere and point anywhere, so there they are its armature's, as it rests.
    pub(super) fn axes_of_root(&self, root: usize) -> Result<Placed> {
        let is_root = |joint: &Index<Node>| joint.value() == root;
        let mut skins = self.json.skins.iter().filter(|skin| skin.inverse_bind_matrices.is_some());
        let found = skins.find_map(|skin| Some((skin, skin.joints.iter().position(is_root)?)));
        let Some((skin, joint)) = found else { return Ok(Placed::default()) };
        let above = self.tree.chain(root).skip(1);
        let above = above.map(|node| Placed::from(Transform::of_node(&self.json.nodes[node])));
        let armature = above.fold(Placed::default(), |below, node| node.then(below));
        Ok(self.inverse_bind(skin, joint)?.then(armature))
    }

    /// The sum of the vertices' weights for each joint.
    fn weights(&self, mesh: &Mesh) -> Result<BTreeMap<usize, f32>> {
        let mut sums = BTreeMap::new();
        for primitive in &mesh.primitives {
            let find = |semantic| primitive.attributes.get(&Valid(semantic)).copied();
            let Some((joints, weights)) = find(Semantic::Joints(0)).zip(find(Semantic::Weights(0)))
            else {
                continue;
            };
            let (joints, weights) = (self.rows::<4>(joints)?, self.rows::<4>(weights)?);
            for (&joint, weight) in joints.as_flattened().iter().zip(weights.as_flattened()) {
                *sums.entry(joint as usize).or_default() += weight;
            }
        }
        Ok(sums)
    }
}
