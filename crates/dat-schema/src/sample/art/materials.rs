//! The surfaces, each with a texture of its own.

use super::{paint_body as body, paint_things as things};
use crate::records::{Surface, SurfaceTexture, Texture};
use crate::sample::HUMAN_PALETTE;
use crate::{DataId, RecordSet};

/// Gives the pixel at a point, from (0, 0) at the top left to (1, 1).
type Painter = fn(f32, f32) -> u32;

#[derive(Clone, Copy, PartialEq)]
enum Finish {
    /// Opaque, with indices into the human's palette.
    Dyed,
    Opaque,
    /// See-through pixels are cut out.
    Clipped,
    /// Blended by its alpha.
    Blended,
    /// Blended by its alpha, and never in shadow.
    Shining,
    /// Added to what is behind it.
    Glowing,
}

macro_rules! materials {
    ($($name:ident: $finish:ident $width:literal x $height:literal $painter:path,)*) => {
        /// A material's ids follow from its place in this list, so add new ones at the end.
        #[derive(Clone, Copy, PartialEq)]
        pub(in crate::sample) enum Material { $($name,)* }

        pub(super) fn add_to(records: &mut RecordSet) {
            $(Material::$name.add(records, Finish::$finish, [$width, $height], $painter);)*
        }
    };
}

materials! {
    Face: Dyed 128 x 128 body::face,
    Skin: Dyed 4 x 4 body::skin,
    Hair: Dyed 64 x 16 body::hair,
    Shirt: Dyed 64 x 64 body::shirt,
    Sleeve: Dyed 16 x 16 body::sleeve,
    Trousers: Dyed 16 x 16 body::trousers,
    Leather: Dyed 16 x 16 body::leather,
    Gold: Dyed 4 x 8 body::gold,
    Robe: Dyed 64 x 64 body::robe,
    Hemmed: Dyed 64 x 32 body::hemmed,
    Tabard: Dyed 64 x 64 body::tabard,
    Mail: Dyed 32 x 32 body::mail,
    Plate: Dyed 32 x 16 body::plate,
    Trim: Dyed 4 x 8 body::trim,
    Wood: Opaque 16 x 16 things::wood,
    Door: Opaque 32 x 64 things::door,
    Stone: Opaque 32 x 32 things::stone,
    Plaster: Opaque 32 x 32 things::plaster,
    Shingles: Opaque 16 x 16 things::shingles,
    Sail: Clipped 32 x 64 things::sail,
    Iron: Opaque 4 x 4 things::iron,
    Blade: Opaque 16 x 4 things::blade,
    Feather: Clipped 16 x 16 things::feather,
    Cobbles: Opaque 64 x 64 things::cobbles,
    Grass: Opaque 16 x 16 things::grass,
    Water: Blended 32 x 32 things::water,
    Droplet: Blended 8 x 8 things::droplet,
    Smoke: Blended 16 x 16 things::smoke,
    Flame: Shining 16 x 32 things::flame,
    Glow: Glowing 32 x 32 things::glow,
    Star: Glowing 32 x 32 things::star,
    Runes: Shining 128 x 32 things::runes,
    Streak: Glowing 16 x 32 things::streak,
}

impl Material {
    pub(super) fn surface(self) -> DataId {
        DataId(0x0800_F000 + self as u32)
    }

    pub(super) fn surface_texture(self) -> DataId {
        DataId(0x0500_F000 + self as u32)
    }

    fn add(self, records: &mut RecordSet, finish: Finish, size: [u32; 2], painter: Painter) {
        let texture = paint(DataId(0x0600_F000 + self as u32), finish, size, painter);
        records.insert(SurfaceTexture::new(self.surface_texture(), vec![texture.id]));
        records.insert(texture);
        records.insert(Surface {
            id: self.surface(),
            flags: match finish {
                Finish::Dyed | Finish::Opaque => Surface::IMAGE,
                Finish::Clipped => Surface::CLIP_MAP,
                Finish::Blended | Finish::Shining => Surface::IMAGE | Surface::ALPHA,
                Finish::Glowing => Surface::IMAGE | Surface::ALPHA | Surface::ADDITIVE,
            },
            texture: Some(self.surface_texture()),
            palette: Some(DataId(0)),
            luminosity: if matches!(finish, Finish::Shining | Finish::Glowing) { 1.0 } else { 0.0 },
            diffuse: 1.0,
            ..Surface::default()
        });
    }
}

fn paint(id: DataId, finish: Finish, [width, height]: [u32; 2], painter: Painter) -> Texture {
    let (format, pixel_size) = match finish {
        Finish::Dyed => (Texture::INDEX16, 2),
        Finish::Opaque => (Texture::R8G8B8, 3),
        _ => (Texture::A8R8G8B8, 4),
    };
    let mut data = Vec::with_capacity((width * height) as usize * pixel_size);
    for row in 0..height {
        for column in 0..width {
            let (u, v) = ((column as f32 + 0.5) / width as f32, (row as f32 + 0.5) / height as f32);
            data.extend_from_slice(&painter(u, v).to_le_bytes()[..pixel_size]);
        }
    }
    let palette = (finish == Finish::Dyed).then_some(HUMAN_PALETTE);
    Texture { id, category: 0, width, height, format, palette, data }
}
