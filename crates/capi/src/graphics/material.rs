//! How a surface is drawn.

use std::mem::MaybeUninit;

use acanim_client::appearance::{self, Gallery, MaterialId};

use crate::error::{Failure, Outcome};
use crate::kinds::Status;
use crate::pointers::answer;
use crate::scene::{Scene, read};
use crate::values::Vec3;

/// What a colour is multiplied by, when a surface is blended with what is behind it.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Factor {
    /// 0.
    Zero = 0,
    /// 1.
    One = 1,
    /// The surface's alpha.
    Alpha = 2,
    /// 1 minus the surface's alpha.
    InverseAlpha = 3,
}

/// The state of a GPU that draws a surface.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blending {
    /// The factor on the surface's colour.
    pub source: Factor,
    /// The factor on the colour behind it. With Zero, blending can be off.
    pub destination: Factor,
    /// Drop each pixel whose alpha, out of 255, is below this.
    pub least_alpha: u8,
    /// Whether it writes depth.
    pub writes_depth: bool,
}

/// A Surface as one object wears it. A pixel's source is the image, or else the colour. Multiply its
/// alpha by 1 - t, where t is the instance's translucency if that is above 0, and else the material's.
/// Multiply its colour by min(1, glow + ambient + the instance's diffuse × light), where glow is the
/// material's luminosity if that is above 0, and else the instance's.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// The Surface that it is made from.
    pub surface: u32,
    /// Whether it has an image.
    pub has_image: bool,
    /// The id of its pixels. Materials that look the same have the same.
    pub image: u32,
    /// Red, green and blue, from 0 to 1. It is white if there is an image.
    pub color: Vec3,
    /// From 0, solid, to 1, invisible.
    pub translucency: f32,
    /// The light that it gives itself.
    pub luminosity: f32,
    /// How it is blended. A batch has its own, which differs while its instances are fading.
    pub blending: Blending,
    /// Whether the image repeats. If not, clamp it.
    pub repeats: bool,
    /// Whether the backs of its triangles are drawn too.
    pub is_two_sided: bool,
}

impl From<appearance::Blending> for Blending {
    fn from(it: appearance::Blending) -> Self {
        let [source, destination] = [it.source, it.destination].map(|factor| match factor {
            appearance::Factor::Zero => Factor::Zero,
            appearance::Factor::One => Factor::One,
            appearance::Factor::Alpha => Factor::Alpha,
            appearance::Factor::InverseAlpha => Factor::InverseAlpha,
        });
        Self { source, destination, least_alpha: it.least_alpha, writes_depth: it.writes_depth }
    }
}

pub(super) fn color_of(bytes: [u8; 3]) -> Vec3 {
    glam::Vec3::from(bytes.map(|byte| f32::from(byte) / 255.0)).into()
}

pub(super) fn material_in(gallery: &Gallery, id: u32) -> Outcome<Material> {
    let missing = || Failure::new(Status::NotFound, format_args!("there is no material {id}"));
    let it = gallery.material(MaterialId(id)).ok_or_else(missing)?;
    Ok(Material {
        surface: it.surface.0,
        has_image: it.image.is_some(),
        image: it.image.map_or(0, |image| image.0),
        color: color_of(it.color),
        translucency: it.translucency,
        luminosity: it.luminosity,
        blending: it.blending.into(),
        repeats: it.repeats,
        is_two_sided: it.is_two_sided,
    })
}

/// The material that a batch names. One that has been released is NOT_FOUND.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_client_material(
    scene: Option<&Scene>,
    id: u32,
    out: Option<&mut MaybeUninit<Material>>,
) -> Status {
    read(scene, |contents| answer(out, || material_in(contents.client.gallery(), id)))
}
