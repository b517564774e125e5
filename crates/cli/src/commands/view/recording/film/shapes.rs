//! The meshes, surfaces and images that a film shows. Each is sent once.

use std::collections::HashMap;

use acanim_appearance::{self as appearance, Gallery, ImageId, MaterialId};
use acanim_client::Batch;
use acanim_dat_schema::GfxObjId;
use acanim_dat_schema::records::GfxObj;
use glam::Vec3;
use serde::Serialize;
use ts_rs::TS;

use super::Shot;
use crate::commands::view::recording::Base64;
use crate::commands::view::recording::problems::Problems;
use crate::plain::PLAIN_SURFACE;

/// Once a page has this many bytes of pixels, each further image is sent as its mean colour.
const MAX_PIXEL_BYTES: usize = 96 << 20;

#[derive(Default, Serialize, TS)]
pub(super) struct Supplies {
    shapes: Vec<Shape>,
    meshes: Vec<Mesh>,
    images: Vec<Image>,
}

/// A mesh as it is drawn.
#[derive(Serialize, TS)]
struct Shape {
    mesh: usize,
    facing: Facing,
    /// The point from which its distance to the eye is measured.
    sort_center: [f32; 3],
    pieces: Vec<Piece>,
}

#[derive(Serialize, TS)]
struct Mesh {
    /// For each, eight floats: a position, a normal and UVs.
    vertices: Base64,
    indices: Base64,
}

#[derive(Serialize, TS)]
#[ts(rename = "Pixels")]
struct Image {
    width: u32,
    height: u32,
    rgba: Base64,
}

/// Some of a mesh's indices, with their material.
#[derive(Serialize, TS)]
struct Piece {
    first: u32,
    count: usize,
    image: Option<usize>,
    color: [u8; 3],
    translucency: f32,
    luminosity: f32,
    repeats: bool,
    is_two_sided: bool,
    blending: Blending,
}

#[derive(Serialize, TS)]
struct Blending {
    source: Factor,
    destination: Factor,
    least_alpha: u8,
    writes_depth: bool,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "snake_case")]
enum Factor {
    Zero,
    One,
    Alpha,
    InverseAlpha,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "snake_case")]
enum Facing {
    Posed,
    Eye,
    AboutX,
    AboutY,
    AboutZ,
}

/// All of a batch but its instances.
type BatchKey = (GfxObjId, u32, MaterialId, appearance::Blending, appearance::Facing);

#[derive(Default)]
pub(super) struct Shapes {
    pub(super) supplies: Supplies,
    shape_places: HashMap<Vec<BatchKey>, Option<u32>>,
    mesh_places: HashMap<GfxObjId, usize>,
    image_places: HashMap<ImageId, Option<usize>>,
    pixel_bytes: usize,
}

impl Shapes {
    /// Each instance's place among the shapes. The batches that draw one instance make up its shape.
    pub(super) fn of_instances(
        &mut self,
        shot: Shot<'_>,
        problems: &mut Problems,
    ) -> Vec<Option<u32>> {
        let mut batches = vec![Vec::new(); shot.draws.instances().len()];
        for batch in shot.draws.batches() {
            batch.instances.clone().for_each(|at| batches[at as usize].push(batch));
        }
        batches.iter().map(|own| self.place_of(own, shot, problems)).collect()
    }

    fn place_of(
        &mut self,
        batches: &[&Batch],
        shot: Shot<'_>,
        problems: &mut Problems,
    ) -> Option<u32> {
        let key = |it: &&Batch| (it.mesh, it.indices.start, it.material, it.blending, it.facing);
        let key = Vec::from_iter(batches.iter().map(key));
        if let Some(&place) = self.shape_places.get(&key) {
            return place;
        }
        let shape = self.shape(batches, shot, problems);
        let place = shape.is_some().then_some(self.supplies.shapes.len() as u32);
        self.supplies.shapes.extend(shape);
        self.shape_places.insert(key, place);
        place
    }

    fn shape(
        &mut self,
        batches: &[&Batch],
        shot: Shot<'_>,
        problems: &mut Problems,
    ) -> Option<Shape> {
        let &&Batch { mesh, facing, .. } = batches.first()?;
        let record = shot.scene.world().assets().record_as::<GfxObj>(mesh).ok()?;
        let sort_center =
            if record.sort_center.is_finite() { record.sort_center } else { Vec3::ZERO };
        Some(Shape {
            mesh: self.mesh(shot.gallery.mesh(mesh)?),
            facing: facing.into(),
            sort_center: sort_center.into(),
            pieces: batches
                .iter()
                .filter_map(|it| self.piece(it, shot.gallery, problems))
                .collect(),
        })
    }

    fn mesh(&mut self, mesh: &appearance::Mesh) -> usize {
        *self.mesh_places.entry(mesh.id).or_insert_with(|| {
            let (vertices, indices) = (Base64::of(&mesh.vertices), Base64::of(&mesh.indices));
            self.supplies.meshes.push(Mesh { vertices, indices });
            self.supplies.meshes.len() - 1
        })
    }

    fn piece(
        &mut self,
        batch: &Batch,
        gallery: &Gallery,
        problems: &mut Problems,
    ) -> Option<Piece> {
        let material = gallery.material(batch.material)?;
        if material.surface == PLAIN_SURFACE {
            let text =
                "meshes without surfaces are shown in plain clay, and the game wouldn't draw them";
            problems.add(text.to_owned(), None);
        }
        let appearance::Blending { source, destination, least_alpha, writes_depth, .. } =
            batch.blending;
        let (source, destination) = (source.into(), destination.into());
        Some(Piece {
            first: batch.indices.start,
            count: batch.indices.len(),
            image: match material.image {
                Some(id) => Some(self.image(id, gallery, problems)?),
                None => None,
            },
            color: material.color,
            translucency: material.translucency,
            luminosity: material.luminosity,
            repeats: material.repeats,
            is_two_sided: material.is_two_sided,
            blending: Blending { source, destination, least_alpha, writes_depth },
        })
    }

    fn image(&mut self, id: ImageId, gallery: &Gallery, problems: &mut Problems) -> Option<usize> {
        *self.image_places.entry(id).or_insert_with(|| {
            let mut image = gallery.image(id).map_err(|error| problems.add_look(&error)).ok()?;
            self.pixel_bytes += image.rgba.len();
            if self.pixel_bytes > MAX_PIXEL_BYTES {
                let limit = MAX_PIXEL_BYTES >> 20;
                problems.add(
                    format!("textures past the page's {limit} MB are shown as flat colours"),
                    None,
                );
                image = mean_of(&image);
            }
            let appearance::Image { width, height, rgba } = image;
            self.supplies.images.push(Image { width, height, rgba: Base64::of(&rgba) });
            Some(self.supplies.images.len() - 1)
        })
    }
}

fn mean_of(image: &appearance::Image) -> appearance::Image {
    let channel = |first| image.rgba.iter().skip(first).step_by(4).map(|&value| u64::from(value));
    let mean = |first| (channel(first).sum::<u64>() / (image.rgba.len() / 4) as u64) as u8;
    appearance::Image { width: 1, height: 1, rgba: (0..4).map(mean).collect() }
}

impl From<appearance::Factor> for Factor {
    fn from(factor: appearance::Factor) -> Self {
        match factor {
            appearance::Factor::Zero => Self::Zero,
            appearance::Factor::One => Self::One,
            appearance::Factor::Alpha => Self::Alpha,
            appearance::Factor::InverseAlpha => Self::InverseAlpha,
        }
    }
}

impl From<appearance::Facing> for Facing {
    fn from(facing: appearance::Facing) -> Self {
        match facing {
            appearance::Facing::Posed => Self::Posed,
            appearance::Facing::Eye => Self::Eye,
            appearance::Facing::AboutX => Self::AboutX,
            appearance::Facing::AboutY => Self::AboutY,
            appearance::Facing::AboutZ => Self::AboutZ,
        }
    }
}
