//! Textures, clothing, emitters and sounds. The counts of palettes, degrade records, waves and sound
//! tables are retail's. The others, and all sizes, are estimates that add up to retail's totals.

use acanim_dat_schema::records::{
    Argb, ClothingBase, ClothingPart, ClothingTable, ClothingTemplate, ClothingTexture, Degrade,
    DegradeLevel, Dye, DyeRange, Palette, PaletteSet, ParticleEmitterInfo, SoundRow, SoundTable,
    Surface, SurfaceTexture, Texture, Wave,
};
use acanim_dat_schema::{DataId, GfxObjId, Record, SetupId};

use super::{MESHES, SETUPS, numbered};

/// The ids of one kind.
#[derive(Clone, Copy)]
pub(super) struct Ids {
    prefix: u32,
    count: u32,
}

impl Ids {
    const fn new(prefix: u32, count: u32) -> Self {
        Self { prefix, count }
    }

    /// Goes round them, so that any `n` names a record.
    pub(super) fn id(self, n: u32) -> DataId {
        DataId(self.prefix << 24 | (n % self.count + 1))
    }

    fn records<R: Into<Record>>(self, make: fn(DataId, u32) -> R) -> impl Iterator<Item = Record> {
        numbered(self.count, move |n| make(self.id(n), n))
    }
}

const PALETTES: Ids = Ids::new(0x04, 4_521);
const SURFACE_TEXTURES: Ids = Ids::new(0x05, 7_200);
const TEXTURES: Ids = Ids::new(0x06, 20_700);
pub(super) const SURFACES: Ids = Ids::new(0x08, 6_200);
const WAVES: Ids = Ids::new(0x0A, 786);
const PALETTE_SETS: Ids = Ids::new(0x0F, 2_700);
const CLOTHING_TABLES: Ids = Ids::new(0x10, 1_900);
pub(super) const DEGRADES: Ids = Ids::new(0x11, 4_131);
const SOUND_TABLES: Ids = Ids::new(0x20, 190);
const EMITTERS: Ids = Ids::new(0x32, 2_000);

pub(super) fn records() -> impl Iterator<Item = Record> {
    let colours = |id, n| Palette { id, colours: (n..n + 2048).map(Argb).collect() };
    let shades =
        |id, n| PaletteSet { id, palettes: (n..=n + n % 13).map(|n| PALETTES.id(n)).collect() };
    (PALETTES.records(colours))
        .chain(PALETTE_SETS.records(shades))
        .chain(SURFACE_TEXTURES.records(surface_texture))
        .chain(TEXTURES.records(texture))
        .chain(SURFACES.records(surface))
        .chain(WAVES.records(|id, _| Wave::from_samples(id, 11_025, &[7; 30_000])))
        .chain(CLOTHING_TABLES.records(clothing))
        .chain(DEGRADES.records(degrade))
        .chain(SOUND_TABLES.records(sound_table))
        .chain(EMITTERS.records(emitter))
}

fn mesh(n: u32) -> GfxObjId {
    GfxObjId(0x0100_0001 + n % MESHES)
}

/// Two in five also name a sharper texture, which the archive lacks.
fn surface_texture(id: DataId, n: u32) -> SurfaceTexture {
    let sharp = (n % 5 < 2).then_some(DataId(0x0610_0000 + n));
    SurfaceTexture::new(id, sharp.into_iter().chain([TEXTURES.id(n)]).collect())
}

/// Most are icons, and a few are very large.
fn texture(id: DataId, n: u32) -> Texture {
    let (side, format, bits) = match n % 1000 {
        0 => (2048, Texture::DXT5, 8),
        1..20 => (512, Texture::DXT1, 4),
        20..60 => (256, Texture::A8R8G8B8, 32),
        60..110 => (256, Texture::INDEX16, 16),
        110..300 => (128, Texture::INDEX16, 16),
        _ => (32, Texture::A8R8G8B8, 32),
    };
    let data = (0..side * side * bits / 8).map(|at| (at * 31 + n) as u8).collect();
    let palette = (format == Texture::INDEX16).then(|| PALETTES.id(n));
    Texture { id, category: 0, width: side, height: side, format, palette, data }
}

fn surface(id: DataId, n: u32) -> Surface {
    let (texture, palette) = (Some(SURFACE_TEXTURES.id(n)), Some(DataId(0)));
    Surface { id, flags: Surface::IMAGE, texture, palette, ..Surface::default() }
}

/// For 20 bodies, in 20 colours.
fn clothing(id: DataId, n: u32) -> ClothingTable {
    let swap = |n| ClothingTexture { old: SURFACE_TEXTURES.id(n), new: SURFACE_TEXTURES.id(n + 1) };
    let base = |body: u32| {
        let part = |part| ClothingPart {
            part,
            mesh: mesh(n + body + part),
            textures: vec![swap(n + part)],
        };
        ClothingBase {
            setup: SetupId(0x0200_0001 + (n + body) % SETUPS),
            entries: (0..5).map(part).collect(),
        }
    };
    let template = |template| {
        let dye = Dye {
            ranges: vec![DyeRange { first: 320, count: 64 }],
            set: PALETTE_SETS.id(n + template),
        };
        ClothingTemplate { template, icon: TEXTURES.id(n + template), dyes: vec![dye] }
    };
    let (bases, templates) = ((0..20).map(base).collect(), (0..20).map(template).collect());
    ClothingTable { id, bases, templates, ..ClothingTable::default() }
}

fn degrade(id: DataId, n: u32) -> Degrade {
    let level = |(mesh, ideal)| DegradeLevel { mesh, mode: 1, min: ideal, ideal, max: ideal };
    let levels =
        [(mesh(n), 10.0), (mesh(n + 1), 20.0), (mesh(n + 2), 40.0), (GfxObjId::NONE, f32::MAX)];
    Degrade { id, levels: levels.map(level).into() }
}

fn sound_table(id: DataId, n: u32) -> SoundTable {
    let row = |n| SoundRow { wave: WAVES.id(n), priority: 0.5, probability: 1.0, volume: 1.0 };
    SoundTable::new(id, (1..30).map(|key| (key, vec![row(n + key), row(n + key + 1)])))
}

fn emitter(id: DataId, n: u32) -> ParticleEmitterInfo {
    ParticleEmitterInfo { id, mesh: mesh(n), slots: 20, life: 1.0, ..Default::default() }
}
