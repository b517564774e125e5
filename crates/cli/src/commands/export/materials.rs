//! Writes materials and their textures, each once.
//!
//! glTF blends only by plain alpha. So a surface that adds light, or whose alpha is inverted, gets
//! the pixels that come nearest to it under that rule.

use std::collections::BTreeMap;

use acanim_appearance::{Factor, Gallery, ImageId, Material, MaterialId};
use anyhow::Result;
use gltf::json::image::MimeType;
use gltf::json::material::{AlphaCutoff, AlphaMode};
use gltf::json::texture::{Info, Sampler, WrappingMode};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};

use super::document::Document;
use crate::picture;

pub(super) struct Materials<'a> {
    gallery: &'a Gallery,
    materials: BTreeMap<MaterialId, Index<json::Material>>,
    /// With the material that the pixels are converted for, if they are.
    images: BTreeMap<(ImageId, Option<MaterialId>), Index<json::Image>>,
    /// By whether they repeat.
    samplers: BTreeMap<bool, Index<Sampler>>,
}

impl<'a> Materials<'a> {
    pub(super) fn new(gallery: &'a Gallery) -> Self {
        let (materials, images, samplers) = Default::default();
        Self { gallery, materials, images, samplers }
    }

    pub(super) fn add(
        &mut self,
        file: &mut Document,
        of: &Material,
    ) -> Result<Index<json::Material>> {
        if let Some(&known) = self.materials.get(&of.id) {
            return Ok(known);
        }
        let texture = of.image.map(|image| self.add_texture(file, image, of)).transpose()?;
        let color @ [red, green, blue, _] = base_color(of);
        let (mode, cutoff) = alpha_mode(of);
        let mut material = json::Material {
            name: Some(of.surface.to_string()),
            double_sided: of.is_two_sided,
            alpha_mode: Valid(mode),
            alpha_cutoff: cutoff,
            emissive_texture: texture.clone().filter(|_| of.luminosity > 0.0),
            ..json::Material::default()
        };
        material.emissive_factor.0 = [red, green, blue].map(|channel| channel * of.luminosity);
        let surface = &mut material.pbr_metallic_roughness;
        (surface.base_color_factor.0, surface.base_color_texture) = (color, texture);
        surface.metallic_factor.0 = 0.0;
        Ok(*self.materials.entry(of.id).or_insert(file.root.push(material)))
    }

    fn add_texture(&mut self, file: &mut Document, image: ImageId, of: &Material) -> Result<Info> {
        let source = self.add_image(file, image, of)?;
        let sampler = *self.samplers.entry(of.repeats).or_insert_with(|| {
            let wrap =
                Valid(if of.repeats { WrappingMode::Repeat } else { WrappingMode::ClampToEdge });
            file.root.push(Sampler { wrap_s: wrap, wrap_t: wrap, ..Sampler::default() })
        });
        let (name, extensions, extras) = Default::default();
        let texture = json::Texture { source, sampler: Some(sampler), name, extensions, extras };
        let index = file.root.push(texture);
        Ok(Info { index, tex_coord: 0, extensions: None, extras: Default::default() })
    }

    fn add_image(
        &mut self,
        file: &mut Document,
        id: ImageId,
        of: &Material,
    ) -> Result<Index<json::Image>> {
        let key = (id, needs_converting(of).then_some(of.id));
        if let Some(&known) = self.images.get(&key) {
            return Ok(known);
        }
        let mut image = self.gallery.image(id)?;
        if needs_converting(of) {
            image.rgba.as_chunks_mut().0.iter_mut().for_each(|it| *it = converted(*it, of));
        }
        let image = json::Image {
            name: of.texture.map(|id| id.to_string()),
            buffer_view: Some(file.add_view(&picture::png(&image)?, None)),
            mime_type: Some(MimeType("image/png".to_owned())),
            uri: None,
            extensions: None,
            extras: Default::default(),
        };
        Ok(*self.images.entry(key).or_insert(file.root.push(image)))
    }
}

fn alpha_mode(of: &Material) -> (AlphaMode, Option<AlphaCutoff>) {
    match of.blending {
        blending if blending.is_opaque() => (AlphaMode::Opaque, None),
        blending if blending.source == Factor::One && !blending.is_additive() => {
            // Halfway to the step below, so that rounding can't drop the least alpha that stays.
            (AlphaMode::Mask, Some(AlphaCutoff((f32::from(blending.least_alpha) - 0.5) / 255.0)))
        }
        _ => (AlphaMode::Blend, None),
    }
}

/// The factor on the texture, or the whole colour if there is none.
fn base_color(of: &Material) -> [f32; 4] {
    let [red, green, blue] = of.color;
    let ([red, green, blue], alpha) = match (needs_converting(of), of.image) {
        (false, _) => (of.color, 1.0 - of.translucency),
        (true, Some(_)) => (of.color, 1.0),
        (true, None) => {
            let [color @ .., alpha] = converted([red, green, blue, u8::MAX], of);
            (color, fraction(alpha))
        }
    };
    [linear(red), linear(green), linear(blue), alpha]
}

fn needs_converting(of: &Material) -> bool {
    of.blending.is_additive() || of.blending.source == Factor::InverseAlpha
}

/// The pixel that looks the same over black when it is blended by plain alpha. The material's
/// translucency is in it.
fn converted([color @ .., alpha]: [u8; 4], of: &Material) -> [u8; 4] {
    let own = fraction(alpha) * (1.0 - of.translucency);
    let weight = match of.blending.source {
        _ if alpha < of.blending.least_alpha => 0.0,
        Factor::Zero => 0.0,
        Factor::One => 1.0,
        Factor::Alpha => own,
        Factor::InverseAlpha => 1.0 - own,
    };
    // Where light is added, black has to be clear. So the brightness moves into the alpha.
    let brightest = color.into_iter().max().filter(|_| of.blending.is_additive());
    let brightness = brightest.map_or(1.0, fraction);
    let [red, green, blue] = color.map(|channel| (f32::from(channel) / brightness).round() as u8);
    [red, green, blue, (weight * brightness * 255.0).round() as u8]
}

fn fraction(byte: u8) -> f32 {
    f32::from(byte) / 255.0
}

/// glTF's textures are sRGB, as the game's colours are, but its factors are linear.
fn linear(channel: u8) -> f32 {
    match fraction(channel) {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4).min(1.0),
    }
}
