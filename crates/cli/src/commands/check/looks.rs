//! The faults of the records that say how things look, besides their references.

use std::collections::BTreeSet;

use acanim_appearance::{Colors, Image};
use acanim_dat_schema::records::{
    ClothingTable, Degrade, DyeRange, Palette, PaletteSet, ParticleEmitterInfo, SurfaceTexture,
    Texture,
};
use acanim_dat_schema::{Asset, Assets, DataId, GfxObjId, LoadError};
use acanim_particles::EmitterInfo;

use super::Finding;
use super::records::unloadable;

/// A server sends a dye's range in units of this many colours.
const DYE_UNIT: u32 = 8;

const NOT_DRAWN: &str = "the surfaces that use it aren't drawn";

/// Its palette is checked by itself, so any colours will do.
pub(super) fn check_texture(texture: &Texture) -> Vec<Finding> {
    let colors = Colors([[0; 4]; Palette::COLOURS]);
    refusal(texture.id, Image::decode(texture, Some(&colors), false), NOT_DRAWN)
}

pub(super) fn check_palette(palette: &Palette) -> Vec<Finding> {
    refusal(palette.id, Colors::try_from(palette), NOT_DRAWN)
}

/// Its mesh is checked by itself.
pub(super) fn check_emitter(emitter: &ParticleEmitterInfo, assets: &Assets) -> Vec<Finding> {
    let alone = ParticleEmitterInfo { mesh: GfxObjId::NONE, ..*emitter };
    refusal(emitter.id, EmitterInfo::build(alone, assets), "no particles appear")
}

/// The finding for a record that the library refuses to make ready, if it does.
fn refusal<T>(id: DataId, made: Result<T, LoadError>, effect: &'static str) -> Vec<Finding> {
    Vec::from_iter(made.err().map(|error| Finding { effect, ..unloadable(id, &error) }))
}

pub(super) fn check_surface_texture(record: &SurfaceTexture) -> Vec<Finding> {
    match record.textures.len() {
        1 | 2 => Vec::new(),
        count => {
            let fault = format!("it has {count} textures, and not 1 or 2");
            vec![Finding::error(record.id, fault, NOT_DRAWN)]
        }
    }
}

pub(super) fn check_palette_set(set: &PaletteSet) -> Vec<Finding> {
    let finding = || Finding::warning(set.id, "it has no palettes", "its dye changes nothing");
    Vec::from_iter(set.palettes.is_empty().then(finding))
}

pub(super) fn check_degrade(record: &Degrade) -> Vec<Finding> {
    if record.levels.is_empty() {
        return vec![Finding::warning(
            record.id,
            "it has no levels",
            "the mesh is drawn whole at any distance",
        )];
    }
    let levels = record.levels.iter().enumerate();
    let finding = |(index, _)| {
        Finding::warning(record.id, "its ideal distance isn't a number", "the level is passed over")
            .at(format_args!("level {index}"))
    };
    levels.filter(|(_, level)| level.ideal.is_nan()).map(finding).collect()
}

pub(super) fn check_clothing(table: &ClothingTable) -> Vec<Finding> {
    const REPEATED: (&str, &str) = ("its key is repeated", "the later entry is never used");
    let (mut findings, mut setups, mut templates) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    let mut add = |place: &str, (fault, effect): (&str, _)| {
        findings.push(Finding::warning(table.id, fault, effect).at(place));
    };
    for base in &table.bases {
        let place = format!("setup {}", base.setup);
        if !setups.insert(base.setup) {
            add(&place, REPEATED);
        }
        if let Some(entry) = base.entries.iter().find(|entry| entry.part > u8::MAX.into()) {
            let fault =
                format!("part {} is above 255, the last that a server can name", entry.part);
            add(&place, (&fault, "the item can't be worn"));
        }
    }
    for template in &table.templates {
        let place = format!("template {}", template.template);
        if !templates.insert(template.template) {
            add(&place, REPEATED);
        }
        let mut ranges = template.dyes.iter().flat_map(|dye| &dye.ranges);
        if let Some(fault) = ranges.find_map(range_fault) {
            add(&place, (&fault, "the dye is missing, or on other colours"));
        }
    }
    findings
}

fn range_fault(&DyeRange { first, count }: &DyeRange) -> Option<String> {
    let fault = if u64::from(first) + u64::from(count) > Palette::COLOURS as u64 {
        "go past the palette's 2,048"
    } else if first % DYE_UNIT != 0 || count % DYE_UNIT != 0 {
        "aren't whole runs of 8"
    } else {
        return None;
    };
    Some(format!("the {count} colours from {first} {fault}"))
}
