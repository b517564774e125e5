//! Lays takes and meshes out as binary glTF.
//!
//! Node `i` is part `i`, and the root comes after them. The game has Z up and faces +Y;
//! everything is turned to glTF's Y up, facing +Z.

use std::collections::BTreeMap;

use acanim_dat_schema::{Frame, GfxObjId, Model};
use anyhow::{Context, Result, ensure};
use glam::{Vec3, Vec4};
use gltf_json::accessor::{ComponentType, GenericComponentType, Type};
use gltf_json::animation::{Channel, Interpolation, Property, Sampler, Target};
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Animation, Buffer, Index, Material, Mesh, Node, Root, Scene, buffer};

use super::take::{Key, Take};
use super::track::{Track, leaps};
use crate::mesh::Triangle;

fn gltf_vector(vector: Vec3) -> [f32; 3] {
    [-vector.x, vector.z, vector.y]
}

fn gltf_rotation(frame: Frame) -> Vec4 {
    Vec3::from(gltf_vector(frame.rotation.xyz())).extend(frame.rotation.w)
}

fn gltf_scale(scale: Vec3) -> [f32; 3] {
    [scale.x, scale.z, scale.y]
}

pub(super) fn build(
    model: &Model,
    meshes: &BTreeMap<GfxObjId, Vec<Triangle>>,
    takes: &[Take],
    in_place: bool,
) -> Result<Vec<u8>> {
    let mut file = Document::default();
    file.root.asset.generator = Some(concat!("acanim ", env!("CARGO_PKG_VERSION")).to_owned());
    let meshes = meshes
        .iter()
        .map(|(&id, triangles)| Ok((id, file.add_mesh(id, triangles)?)))
        .collect::<Result<BTreeMap<_, _>>>()?;
    let first = takes.first().and_then(|take| take.keys.first()).context("nothing was played")?;
    let parts =
        model.meshes().iter().zip(&first.parts).enumerate().map(|(index, (mesh, &frame))| Node {
            name: Some(format!("part_{index}")),
            mesh: meshes.get(mesh).copied(),
            translation: Some(gltf_vector(frame.origin)),
            rotation: Some(gltf_json::scene::UnitQuaternion(gltf_rotation(frame).into())),
            scale: Some(gltf_scale(model.part_scale(index) * first.scale)),
            ..Node::default()
        });
    let children: Vec<Index<Node>> = parts.map(|node| file.root.push(node)).collect();
    let children = Some(children).filter(|children| !children.is_empty());
    let root = file.root.push(Node { name: Some("root".to_owned()), children, ..Node::default() });
    file.root.scene = Some(file.root.push(Scene {
        nodes: vec![root],
        name: None,
        extensions: None,
        extras: Default::default(),
    }));
    // An animation has to move something, so an object without parts keeps a root channel, at rest.
    let root_motion =
        (!in_place || model.meshes().is_empty()).then_some(RootMotion { node: root, in_place });
    takes.iter().try_for_each(|take| file.add_take(take, model, root_motion))?;
    file.finish()
}

#[derive(Clone, Copy)]
struct RootMotion {
    node: Index<Node>,
    in_place: bool,
}

/// The channels of one animation. Those without a cut share their times.
struct Tracks {
    times: Index<Accessor>,
    key_count: usize,
    animation: Animation,
}

/// glTF can't hide a node, so a part that isn't seen shrinks to nothing. `None` if the part keeps
/// the scale of its node.
fn scale_track(take: &Take, times: &[f32], own: Vec3, part: usize) -> Option<Track<[f32; 3]>> {
    let is_seen = |key: &Key| key.unseen.binary_search(&part).is_err();
    let keys = &take.keys;
    let varies = keys.iter().any(|key| !is_seen(key) || key.scale != keys[0].scale);
    let scale = |key: &Key| if is_seen(key) { gltf_scale(own * key.scale) } else { [0.0; 3] };
    let is_cut = |index: usize| is_seen(&keys[index - 1]) != is_seen(&keys[index]);
    varies.then(|| Track::new(times, &keys.iter().map(scale).collect::<Vec<_>>(), is_cut))
}

#[derive(Default)]
struct Document {
    root: Root,
    binary: Vec<u8>,
}

impl Document {
    fn add_floats<const N: usize>(
        &mut self,
        rows: &[[f32; N]],
        target: Option<buffer::Target>,
    ) -> Result<Index<Accessor>> {
        ensure!(
            rows.as_flattened().iter().all(|value| value.is_finite()),
            "a position or a scale is too large for glTF"
        );
        let view = self.root.push(buffer::View {
            buffer: Index::new(0),
            byte_offset: Some(self.binary.len().into()),
            byte_length: size_of_val(rows).into(),
            byte_stride: None,
            target: target.map(Valid),
            name: None,
            extensions: None,
            extras: Default::default(),
        });
        self.binary.extend(rows.as_flattened().iter().flat_map(|value| value.to_le_bytes()));
        let bound = |pick: fn(f32, f32) -> f32| {
            (0..N).map(|axis| rows.iter().map(|row| row[axis]).reduce(pick)).collect()
        };
        Ok(self.root.push(Accessor {
            buffer_view: Some(view),
            byte_offset: None,
            count: rows.len().into(),
            component_type: Valid(GenericComponentType(ComponentType::F32)),
            type_: Valid([Type::Scalar, Type::Vec2, Type::Vec3, Type::Vec4][N - 1]),
            min: Some(bound(f32::min)),
            max: Some(bound(f32::max)),
            normalized: false,
            sparse: None,
            name: None,
            extensions: None,
            extras: Default::default(),
        }))
    }

    fn add_mesh(&mut self, id: GfxObjId, triangles: &[Triangle]) -> Result<Index<Mesh>> {
        if self.root.materials.is_empty() {
            let mut plain = Material { double_sided: true, ..Material::default() };
            plain.pbr_metallic_roughness.metallic_factor.0 = 0.0;
            plain.pbr_metallic_roughness.base_color_factor.0 = [0.7, 0.7, 0.7, 1.0];
            self.root.push(plain);
        }
        let positions: Vec<_> =
            triangles.iter().flat_map(|triangle| triangle.corners.map(gltf_vector)).collect();
        let normals: Vec<_> =
            triangles.iter().flat_map(|triangle| [gltf_vector(triangle.normal); 3]).collect();
        let mut attributes = BTreeMap::new();
        for (semantic, rows) in [(Semantic::Positions, positions), (Semantic::Normals, normals)] {
            attributes.insert(
                Valid(semantic),
                self.add_floats(&rows, Some(buffer::Target::ArrayBuffer))?,
            );
        }
        let primitive = Primitive {
            attributes,
            indices: None,
            material: Some(Index::new(0)),
            mode: Valid(Mode::Triangles),
            targets: None,
            extensions: None,
            extras: Default::default(),
        };
        let (name, primitives) = (Some(id.to_string()), vec![primitive]);
        Ok(self.root.push(Mesh {
            name,
            primitives,
            weights: None,
            extensions: None,
            extras: Default::default(),
        }))
    }

    fn add_take(
        &mut self,
        take: &Take,
        model: &Model,
        root_motion: Option<RootMotion>,
    ) -> Result<()> {
        let times: Vec<f32> = take.keys.iter().map(|key| key.time).collect();
        let name = Some(take.name.clone());
        let animation = Animation {
            name,
            channels: Vec::new(),
            samplers: Vec::new(),
            extensions: None,
            extras: Default::default(),
        };
        let mut tracks =
            Tracks { times: self.add_times(&times)?, key_count: times.len(), animation };
        for part in 0..model.meshes().len() {
            let node = Index::new(part as u32);
            let frames: Vec<Frame> = take.keys.iter().map(|key| key.parts[part]).collect();
            let track = Track::new(&times, &frames, |key| leaps(frames[key - 1], frames[key]));
            self.add_frames(&mut tracks, node, &track)?;
            if let Some(Track { times, values }) =
                scale_track(take, &times, model.part_scale(part), part)
            {
                self.add_channel(&mut tracks, node, Property::Scale, &times, &values)?;
            }
        }
        if let Some(RootMotion { node, in_place }) = root_motion {
            let root = |key: &Key| if in_place { Frame::IDENTITY } else { key.root };
            let roots: Vec<Frame> = take.keys.iter().map(root).collect();
            let track = Track::new(&times, &roots, |key| take.keys[key].is_teleported);
            self.add_frames(&mut tracks, node, &track)?;
        }
        self.root.push(tracks.animation);
        Ok(())
    }

    fn add_times(&mut self, times: &[f32]) -> Result<Index<Accessor>> {
        self.add_floats::<1>(times.as_chunks().0, None)
    }

    fn add_frames(
        &mut self,
        tracks: &mut Tracks,
        node: Index<Node>,
        Track { times, values: frames }: &Track<Frame>,
    ) -> Result<()> {
        let translations: Vec<_> = frames.iter().map(|frame| gltf_vector(frame.origin)).collect();
        // Some importers blend each component alone, and would turn the long way round at a change
        // of sign.
        let rotations =
            frames.iter().copied().map(gltf_rotation).scan(Vec4::ZERO, |last, rotation| {
                *last = if last.dot(rotation) < 0.0 { -rotation } else { rotation };
                Some(last.to_array())
            });
        self.add_channel(tracks, node, Property::Translation, times, &translations)?;
        self.add_channel(tracks, node, Property::Rotation, times, &rotations.collect::<Vec<_>>())
    }

    fn add_channel<const N: usize>(
        &mut self,
        tracks: &mut Tracks,
        node: Index<Node>,
        path: Property,
        times: &[f32],
        rows: &[[f32; N]],
    ) -> Result<()> {
        let has_cuts = times.len() > tracks.key_count;
        let input = if has_cuts { self.add_times(times)? } else { tracks.times };
        let (output, interpolation) = (self.add_floats(rows, None)?, Valid(Interpolation::Linear));
        let sampler =
            Sampler { input, output, interpolation, extensions: None, extras: Default::default() };
        let sampler = Index::push(&mut tracks.animation.samplers, sampler);
        let target =
            Target { node, path: Valid(path), extensions: None, extras: Default::default() };
        tracks.animation.channels.push(Channel {
            sampler,
            target,
            extensions: None,
            extras: Default::default(),
        });
        Ok(())
    }

    /// A header, then the JSON and the binary as chunks of whole words.
    fn finish(mut self) -> Result<Vec<u8>> {
        let byte_length = self.binary.len().into();
        self.root.push(Buffer {
            byte_length,
            uri: None,
            name: None,
            extensions: None,
            extras: Default::default(),
        });
        let mut json = serde_json::to_vec(&self.root)?;
        json.resize(json.len().next_multiple_of(4), b' ');
        let length = u32::try_from(12 + 8 + json.len() + 8 + self.binary.len())
            .context("the file is too large for glTF")?;
        let mut file = [*b"glTF", 2u32.to_le_bytes(), length.to_le_bytes()].concat();
        for (kind, chunk) in [(b"JSON", json), (b"BIN\0", self.binary)] {
            file.extend((chunk.len() as u32).to_le_bytes());
            file.extend(kind);
            file.extend(chunk);
        }
        Ok(file)
    }
}
