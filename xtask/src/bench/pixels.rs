//! Making the pixels of an indexed texture, through a dyed palette.

use std::hint::black_box;
use std::sync::Arc;

use acanim_appearance::{Gallery, ImageId, Look, Outfit, Paint};
use acanim_dat_schema::records::*;
use acanim_dat_schema::{Assets, DataId, GfxObjId, RecordSet};
use acanim_wire::SubPalette;
use anyhow::{Context, Result};

use super::stage::time_frames;

const SIDE: u32 = 256;
const IMAGES: usize = 200;
const MESH: GfxObjId = GfxObjId(0x0100_0001);
const PALETTES: [DataId; 4] =
    [DataId(0x0400_0001), DataId(0x0400_0002), DataId(0x0400_0003), DataId(0x0400_0004)];

pub(super) struct DyedTexture {
    gallery: Gallery,
    image: ImageId,
    _outfit: Arc<Outfit>,
}

impl DyedTexture {
    pub(super) fn new() -> Result<Self> {
        let dye = |(offset, &palette)| SubPalette { palette, offset, length: 40 };
        let sub_palettes = [0, 60, 120].into_iter().zip(&PALETTES[1..]).map(dye).collect();
        let paint = Paint { palette: PALETTES[0], sub_palettes, textures: Vec::new() };
        let mut gallery = Gallery::new(Assets::new(records()));
        let outfit = gallery.outfit(&Look { meshes: vec![MESH], paint });
        let shape = outfit.parts()[0].nearest().shape.as_ref();
        let image = shape.and_then(|shape| shape.pieces()[0].material().image);
        Ok(Self { gallery, image: image.context("the texture isn't drawn")?, _outfit: outfit })
    }

    /// Each image reads its record and mixes its palette afresh, as a renderer's call does.
    pub(super) fn nanoseconds_a_pixel(&self) -> Result<f64> {
        let meter = time_frames(IMAGES, || {
            black_box(self.gallery.image(self.image)?);
            Ok(())
        })?;
        Ok(meter.nanoseconds_each(IMAGES * (SIDE * SIDE) as usize))
    }
}

/// One triangle, with a texture of random indices.
fn records() -> RecordSet {
    let mut random = fastrand::Rng::with_seed(5);
    let [texture, shown, surface] = [0x0600_0001, 0x0500_0001, 0x0800_0001].map(DataId);
    let palette = |id| Palette { id, colours: (0..2048).map(|_| Argb(random.u32(..))).collect() };
    let mut records = RecordSet::from_iter(PALETTES.map(palette));
    records.insert(Texture {
        id: texture,
        width: SIDE,
        height: SIDE,
        format: Texture::INDEX16,
        palette: Some(PALETTES[0]),
        data: (0..SIDE * SIDE).flat_map(|_| random.u16(..2048).to_le_bytes()).collect(),
        ..Texture::default()
    });
    records.insert(SurfaceTexture::new(shown, vec![texture]));
    let flags = Surface::IMAGE;
    records.insert(Surface { id: surface, flags, texture: Some(shown), ..Surface::default() });
    records.insert(GfxObj {
        id: MESH,
        surfaces: vec![surface],
        vertices: vec![Vertex::default()],
        polygons: Some(vec![Polygon { vertex_ids: vec![0; 3], ..Polygon::default() }]),
        ..GfxObj::default()
    });
    records
}
