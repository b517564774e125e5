//! Lays an object and its takes out as glTF nodes and animations.
//!
//! Node `i` is part `i`. Then come a rig's bones, and then the root. Last of all is the node that
//! holds a rig, which becomes the armature in Blender.

use acanim_dat_schema::{Frame, Model};
use anyhow::{Context, Result};
use glam::Mat4;
use gltf::json::scene::UnitQuaternion;
use gltf::json::{Index, Mesh, Node, Scene, Skin};

use super::channels::Channels;
use super::document::Document;
use super::rig::Rig;
use super::take::{Key, Take};
use super::track::leaps;
use crate::axes;

pub(super) struct Layout<'a> {
    pub(super) model: &'a Model,
    /// Each part's.
    pub(super) meshes: Vec<Option<Index<Mesh>>>,
    /// Without one, the parts are the root's children and have the channels.
    pub(super) rig: Option<Rig>,
    pub(super) in_place: bool,
}

impl Layout<'_> {
    pub(super) fn write(&self, file: &mut Document, takes: &[Take]) -> Result<()> {
        let first = takes.first().and_then(|it| it.keys.first()).context("nothing was played")?;
        for (part, &mesh) in self.meshes.iter().enumerate() {
            let frame = self.rig.as_ref().map_or(first.parts[part], |rig| rig.mounts[part].offset);
            let scale = Some(axes::scale(self.model.part_scale(part) * first.scale).into());
            file.root.push(Node { mesh, scale, ..node(format!("part_{part}"), frame) });
        }
        for bone in self.rig.iter().flat_map(|rig| &rig.bones) {
            file.root.push(node(bone.name.clone(), bone.rest_in_parent));
        }
        let root = file.root.push(Node { name: Some("root".to_owned()), ..Node::default() });
        self.link_nodes(file);
        let top = match &self.rig {
            Some(rig) => self.add_armature(file, rig)?,
            None => root,
        };
        let (name, extensions, extras) = Default::default();
        file.root.scene =
            Some(file.root.push(Scene { nodes: vec![top], name, extensions, extras }));
        takes.iter().try_for_each(|take| self.add_take(file, take))
    }

    fn bone_count(&self) -> usize {
        self.rig.as_ref().map_or(0, |rig| rig.bones.len())
    }

    /// A bone's node, or with `None` the root.
    fn node_of(&self, bone: Option<usize>) -> Index<Node> {
        index(self.meshes.len() + bone.unwrap_or(self.bone_count()))
    }

    fn link_nodes(&self, file: &mut Document) {
        let of_parts =
            (0..self.meshes.len()).map(|part| Some(self.rig.as_ref()?.mounts[part].bone));
        let of_bones = self.rig.iter().flat_map(|rig| &rig.bones).map(|bone| bone.parent);
        for (child, parent) in of_parts.chain(of_bones).enumerate() {
            let parent = &mut file.root.nodes[self.node_of(parent).value()];
            parent.children.get_or_insert_default().push(index(child));
        }
    }

    /// A skin is what makes nodes into bones, though no mesh needs it. The root is a bone too, so
    /// that one action holds all of a motion. The name tells `import` which Setup this is.
    fn add_armature(&self, file: &mut Document, rig: &Rig) -> Result<Index<Node>> {
        let name = Some(format!("setup_{}", self.model.id()));
        let bones = (0..rig.bones.len()).map(Some);
        let joints = [None].into_iter().chain(bones).map(|bone| self.node_of(bone)).collect();
        let rests = [Frame::IDENTITY].into_iter().chain(rig.bones.iter().map(|bone| bone.rest));
        let inverse = |Frame { origin, rotation }| {
            let rotation = axes::rotation(rotation).conjugate();
            Mat4::from_rotation_translation(rotation, rotation * -axes::vector(origin))
        };
        let inverses: Vec<_> = rests.map(|rest| inverse(rest).to_cols_array()).collect();
        let skin = Skin {
            name: name.clone(),
            joints,
            inverse_bind_matrices: Some(file.add_floats(&inverses, None)?),
            skeleton: None,
            extensions: None,
            extras: Default::default(),
        };
        file.root.push(skin);
        let children = Some(vec![self.node_of(None)]);
        Ok(file.root.push(Node { name, children, ..Node::default() }))
    }

    fn add_take(&self, file: &mut Document, take: &Take) -> Result<()> {
        let (mut channels, keys) = (Channels::new(file, take)?, &take.keys);
        let part_leaps =
            |part: usize, key: usize| leaps(keys[key - 1].parts[part], keys[key].parts[part]);
        for part in 0..self.meshes.len() {
            if self.rig.is_none() {
                let frames = keys.iter().map(|key| key.parts[part]);
                channels.add_frames(index(part), frames, |key| part_leaps(part, key))?;
            }
            self.add_scales(&mut channels, keys, part)?;
        }
        if let Some(rig) = &self.rig {
            for (number, bone) in rig.bones.iter().enumerate() {
                let frames = keys.iter().map(|key| rig.in_parent(bone, &key.parts));
                let moved = [Some(bone.part), bone.parent.map(|parent| rig.bones[parent].part)];
                let is_cut = |key| moved.iter().flatten().any(|&part| part_leaps(part, key));
                channels.add_frames(self.node_of(Some(number)), frames, is_cut)?;
            }
        }
        // An animation has to move something, so an object without parts keeps a root channel.
        if !self.in_place || self.meshes.is_empty() {
            let roots =
                keys.iter().map(|key| if self.in_place { Frame::IDENTITY } else { key.root });
            channels.add_frames(self.node_of(None), roots, |key| keys[key].is_teleported)?;
        }
        channels.finish();
        Ok(())
    }

    /// glTF can't hide a node, so a part that isn't seen shrinks to nothing. One that keeps the
    /// scale of its node, or has no mesh to hide, gets no channel.
    fn add_scales(&self, channels: &mut Channels<'_>, keys: &[Key], part: usize) -> Result<()> {
        let is_seen = |key: &Key| key.unseen.binary_search(&part).is_err();
        let varies = keys.iter().any(|key| !is_seen(key) || key.scale != keys[0].scale);
        if !varies || self.meshes[part].is_none() {
            return Ok(());
        }
        let size = |key: &Key| if is_seen(key) { key.scale } else { 0.0 };
        let scales = keys.iter().map(|key| self.model.part_scale(part) * size(key));
        channels
            .add_scales(index(part), scales, |key| is_seen(&keys[key - 1]) != is_seen(&keys[key]))
    }
}

fn index(node: usize) -> Index<Node> {
    Index::new(node as u32)
}

fn node(name: String, frame: Frame) -> Node {
    Node {
        name: Some(name),
        translation: Some(axes::vector(frame.origin).into()),
        rotation: Some(UnitQuaternion(axes::rotation(frame.rotation).into())),
        ..Node::default()
    }
}
