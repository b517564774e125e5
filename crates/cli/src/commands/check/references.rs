//! Every id that one record has of another. A new kind of record joins in two places: a [`Target`]
//! if others name it, and an arm of [`references`] if it names others.
//!
//! A motion table's animations aren't listed, since its lint loads each of them.

use std::collections::HashSet;

use acanim_dat_schema::records::{
    ClothingTable, GfxObj, PhysicsScriptTable, Setup, SoundTable, SurfaceTexture,
};
use acanim_dat_schema::{DataId, HookKind, Record};

use super::finding::Severity;
use super::hooks::hooks_of;

/// A kind of record that can be named.
#[derive(PartialEq)]
pub(super) struct Target {
    pub(super) noun: &'static str,
    /// The top byte of its ids.
    prefix: u8,
    /// How much it matters if it is missing, or another kind is named in its place. The game's own data lacks two meshes.
    pub(super) severity: Severity,
    /// What a player would see then.
    pub(super) effect: &'static str,
}

macro_rules! targets {
    ($($name:ident = $prefix:literal, $noun:literal, $severity:ident, $effect:literal;)*) => {
        $(const $name: &Target = &Target {
            noun: $noun,
            prefix: $prefix,
            severity: Severity::$severity,
            effect: $effect,
        };)*
    };
}

targets! {
    MESH = 0x01, "mesh", Warning, "the part isn't drawn";
    PARTICLE_MESH = 0x01, "mesh", Warning, "no particles appear";
    WEARER = 0x02, "setup", Warning, "the entry is never used";
    ANIMATION = 0x03, "animation", Error, "the object stands still";
    PALETTE = 0x04, "palette", Warning, "what needs its colours isn't drawn, or isn't dyed";
    SURFACE_TEXTURE = 0x05, "surface texture", Warning, "its image isn't shown";
    TEXTURE = 0x06, "texture", Warning, "its image isn't shown";
    SURFACE = 0x08, "surface", Warning, "its polygons aren't drawn";
    MOTION_TABLE = 0x09, "motion table", Warning, "the object ignores every motion";
    WAVE = 0x0A, "wave", Warning, "the sound never plays";
    PALETTE_SET = 0x0F, "palette set", Warning, "the item can't be dyed";
    DETAIL_LEVELS = 0x11, "degrade record", Warning, "the mesh is drawn whole at any distance";
    SOUND_TABLE = 0x20, "sound table", Warning, "the object's sounds never play";
    EMITTER = 0x32, "particle emitter", Warning, "no particles appear";
    SCRIPT = 0x33, "script", Warning, "its effect never plays";
    SCRIPT_TABLE = 0x34, "script table", Warning, "its effects never play";
}

impl Target {
    pub(super) fn includes(&self, id: DataId) -> bool {
        id.0 >> 24 == u32::from(self.prefix)
    }
}

pub(super) struct Reference {
    /// Where it is in its record.
    pub(super) place: String,
    pub(super) id: DataId,
    pub(super) target: &'static Target,
    /// Whether it is normal for the record to be missing.
    pub(super) may_be_absent: bool,
}

/// All of a record's references, in its own order.
pub(super) fn references(record: &Record) -> Vec<Reference> {
    let mut found = References(Vec::new());
    match record {
        Record::GfxObj(mesh) => found.of_mesh(mesh),
        Record::Setup(setup) => found.of_setup(setup),
        Record::PhysicsScriptTable(table) => found.of_script_table(table),
        Record::Surface(surface) => {
            surface
                .texture
                .into_iter()
                .for_each(|id| found.required("texture", id, SURFACE_TEXTURE));
            found.optional("palette", surface.palette.unwrap_or_default(), PALETTE);
        }
        Record::SurfaceTexture(record) => found.of_surface_texture(record),
        Record::Texture(texture) => {
            texture.palette.into_iter().for_each(|id| found.required("palette", id, PALETTE));
        }
        Record::PaletteSet(set) => {
            for (index, &palette) in set.palettes.iter().enumerate() {
                found.required(format_args!("entry {index}"), palette, PALETTE);
            }
        }
        Record::ClothingTable(table) => found.of_clothing(table),
        Record::Degrade(record) => {
            for (index, level) in record.levels.iter().enumerate() {
                found.optional(format_args!("level {index}"), level.mesh, MESH);
            }
        }
        Record::ParticleEmitterInfo(emitter) => found.required("mesh", emitter.mesh, PARTICLE_MESH),
        Record::SoundTable(table) => found.of_sound_table(table),
        _ => {}
    }
    for (place, hook) in hooks_of(record) {
        found.of_hook(place, hook.kind);
    }
    found.0
}

struct References(Vec<Reference>);

impl References {
    /// One for which 0 is a fault.
    fn required(&mut self, place: impl ToString, id: impl Into<DataId>, target: &'static Target) {
        self.0.push(Reference {
            place: place.to_string(),
            id: id.into(),
            target,
            may_be_absent: false,
        });
    }

    /// One for which 0 means none.
    fn optional(&mut self, place: impl ToString, id: impl Into<DataId>, target: &'static Target) {
        let id = id.into();
        if id != DataId(0) {
            self.required(place, id, target);
        }
    }

    fn of_mesh(&mut self, mesh: &GfxObj) {
        for (index, &surface) in mesh.surfaces.iter().enumerate() {
            self.required(format_args!("surface {index}"), surface, SURFACE);
        }
        self.optional("degrade_id", mesh.degrade_id.unwrap_or_default(), DETAIL_LEVELS);
    }

    fn of_setup(&mut self, setup: &Setup) {
        for (part, &mesh) in setup.parts.iter().enumerate() {
            self.required(format_args!("part {part}"), mesh, MESH);
        }
        self.optional("default animation", setup.default_animation, ANIMATION);
        self.optional("default motion table", setup.default_motion_table, MOTION_TABLE);
        self.optional("default script", setup.default_script, SCRIPT);
        self.optional("default sound table", setup.default_sound_table, SOUND_TABLE);
        self.optional("default script table", setup.default_script_table, SCRIPT_TABLE);
    }

    fn of_script_table(&mut self, table: &PhysicsScriptTable) {
        for entry in &table.entries {
            for choice in &entry.scripts {
                self.required(format_args!("type {}", entry.key.0), choice.script_id, SCRIPT);
            }
        }
    }

    /// The sharper of two textures is mostly in `client_highres.dat`, which not everybody has.
    fn of_surface_texture(&mut self, record: &SurfaceTexture) {
        for (index, &id) in record.textures.iter().enumerate() {
            let (place, may_be_absent) =
                (format!("entry {index}"), index + 1 < record.textures.len());
            self.0.push(Reference { place, id, target: TEXTURE, may_be_absent });
        }
    }

    /// A table names the same records for body after body, so only the first place is kept. A texture
    /// to be replaced that no mesh has is no fault.
    fn of_clothing(&mut self, table: &ClothingTable) {
        for base in &table.bases {
            self.required(format_args!("setup {}", base.setup), base.setup, WEARER);
            for entry in &base.entries {
                let place = format!("setup {}, part {}", base.setup, entry.part);
                self.required(&place, entry.mesh, MESH);
                entry.textures.iter().for_each(|it| self.required(&place, it.new, SURFACE_TEXTURE));
            }
        }
        for template in &table.templates {
            let place = format!("template {}", template.template);
            self.optional(&place, template.icon, TEXTURE);
            template.dyes.iter().for_each(|dye| self.required(&place, dye.set, PALETTE_SET));
        }
        let mut seen = HashSet::new();
        self.0.retain(|reference| seen.insert((reference.id, reference.target.prefix)));
    }

    fn of_sound_table(&mut self, table: &SoundTable) {
        for node in table.types() {
            for row in &node.rows {
                self.optional(format_args!("type {}", node.key), row.wave, WAVE);
            }
        }
    }

    fn of_hook(&mut self, place: impl ToString, hook: HookKind) {
        match hook {
            HookKind::Sound { sound_id } | HookKind::SoundTweaked { sound_id, .. } => {
                self.required(place, sound_id, WAVE);
            }
            HookKind::CreateParticle { emitter_info_id, .. }
            | HookKind::CreateBlockingParticle { emitter_info_id, .. } => {
                self.required(place, emitter_info_id, EMITTER);
            }
            HookKind::CallPes { script_id, .. } => self.required(place, script_id, SCRIPT),
            HookKind::ReplaceObject { part_id, .. } => self.required(place, part_id, MESH),
            _ => {}
        }
    }
}
