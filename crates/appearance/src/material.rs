//! How a surface is drawn.

use acanim_dat_schema::DataId;
use acanim_dat_schema::records::{Argb, Surface};

/// A Surface with more translucency than this is translucent, whatever its flags say.
const SOLID: f32 = 0.0002;

/// Names a [`Material`] of one gallery. The numbers count up, and none is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MaterialId(pub u32);

/// Names pixels that [`Gallery::image`](crate::Gallery::image) can make. The numbers count up, and
/// none is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ImageId(pub u32);

/// What a colour is multiplied by, when a surface is blended with what is behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Factor {
    /// 0.
    Zero,
    /// 1.
    One,
    /// The surface's alpha.
    Alpha,
    /// 1 minus the surface's alpha.
    InverseAlpha,
}

/// The state of a GPU that draws a surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Blending {
    /// The factor on the surface's colour.
    pub source: Factor,
    /// The factor on the colour behind it.
    pub destination: Factor,
    /// Drop each pixel whose alpha, out of 255, is below this.
    pub least_alpha: u8,
    /// Whether it writes depth. Surfaces that don't are drawn last, from far to near.
    pub writes_depth: bool,
}

impl Blending {
    const OPAQUE: Self = Self { writes_depth: true, ..Self::of(Factor::One, Factor::Zero) };
    const PLAIN: Self = Self::of(Factor::Alpha, Factor::InverseAlpha);

    const fn of(source: Factor, destination: Factor) -> Self {
        Self { source, destination, least_alpha: 0, writes_depth: false }
    }

    /// Whether it hides what is behind it, so that blending can be off.
    pub fn is_opaque(self) -> bool {
        self.destination == Factor::Zero
    }

    /// Whether it only adds light. Such a surface gets no fog.
    pub fn is_additive(self) -> bool {
        self.destination == Factor::One
    }

    /// The blending of the same surface on a part whose translucency is above 0.
    #[must_use]
    pub fn faded(self) -> Self {
        if self.writes_depth { Self::PLAIN } else { self }
    }

    fn of_surface(surface: &Surface, is_indexed: bool) -> Self {
        let has = |flag| surface.flags & flag != 0;
        let mut blending = match (has(Surface::ALPHA), has(Surface::INVERSE_ALPHA)) {
            (true, _) => Self::PLAIN,
            (_, true) => Self::of(Factor::InverseAlpha, Factor::Alpha),
            _ => Self::OPAQUE,
        };
        if has(Surface::ADDITIVE) {
            blending = Self::of(blending.source, Factor::One);
        }
        if has(Surface::CLIP_MAP) {
            if blending.is_opaque() {
                blending.destination = Factor::InverseAlpha;
            }
            (blending.least_alpha, blending.writes_depth) =
                (if is_indexed { 100 } else { 200 }, true);
        }
        if has(Surface::TRANSLUCENT) || surface.translucency > SOLID {
            blending.faded()
        } else {
            blending
        }
    }
}

/// A Surface as one object wears it.
///
/// A pixel's source is the [`image`](Self::image), or else the [`color`](Self::color). Multiply its
/// alpha by `1 - t`, where `t` is the part's translucency if that is above 0, and else the material's.
/// Multiply its colour by `min(1, glow + ambient + the part's diffuse × light)`, where `glow` is the
/// material's luminosity if that is above 0, and else the part's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Its id.
    pub id: MaterialId,
    /// The Surface that it is made from.
    pub surface: DataId,
    /// The SurfaceTexture that it shows, after any swap.
    pub texture: Option<DataId>,
    /// Its pixels. Materials that look the same have the same id here.
    pub image: Option<ImageId>,
    /// Red, green and blue. It is white if there is an image.
    pub color: [u8; 3],
    /// From 0, solid, to 1, invisible.
    pub translucency: f32,
    /// The light that it gives itself.
    pub luminosity: f32,
    /// How it is blended, unless its part is [fading](Blending::faded).
    pub blending: Blending,
    /// Whether the image repeats. If not, clamp it.
    pub repeats: bool,
    /// Whether the backs of its triangles are drawn too.
    pub is_two_sided: bool,
}

impl Material {
    /// The material of a surface, as yet without an image, one-sided and clamped.
    pub(crate) fn of(id: MaterialId, surface: &Surface, is_indexed: bool) -> Self {
        let [red, green, blue, _] = surface.colour.map_or([255; 4], Argb::to_rgba);
        let fraction = |value: f32| if value > 0.0 { value.min(1.0) } else { 0.0 };
        Self {
            id,
            surface: surface.id,
            texture: None,
            image: None,
            color: [red, green, blue],
            translucency: fraction(surface.translucency),
            luminosity: fraction(surface.luminosity),
            blending: Blending::of_surface(surface, is_indexed),
            repeats: false,
            is_two_sided: false,
        }
    }
}

pub(crate) fn is_clip_map(surface: &Surface) -> bool {
    surface.flags & Surface::CLIP_MAP != 0
}
