//! Every id that one record has of another. A new kind of record joins in two places: a [`Target`]
//! if others name it, and an arm of [`references`] if it names others.
//!
//! A motion table's animations aren't listed, since its lint loads each of them.

use acanim_dat_schema::records::{GfxObj, PhysicsScriptTable, Setup};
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
        const TARGETS: &[&Target] = &[$($name),*];
    };
}

targets! {
    MESH = 0x01, "mesh", Warning, "the part isn't drawn";
    ANIMATION = 0x03, "animation", Error, "the object stands still";
    SURFACE = 0x08, "surface", Warning, "its polygons aren't drawn";
    MOTION_TABLE = 0x09, "motion table", Warning, "the object ignores every motion";
    WAVE = 0x0A, "wave", Warning, "the sound never plays";
    DETAIL_LEVELS = 0x11, "list of levels of detail", Warning, "the mesh is drawn whole at any distance";
    SOUND_TABLE = 0x20, "sound table", Warning, "the object's sounds never play";
    EMITTER = 0x32, "emitter", Warning, "no particles appear";
    SCRIPT = 0x33, "script", Warning, "its effect never plays";
    SCRIPT_TABLE = 0x34, "script table", Warning, "its effects never play";
}

impl Target {
    pub(super) fn includes(&self, id: DataId) -> bool {
        id.0 >> 24 == u32::from(self.prefix)
    }

    /// The kind of record that `id` is an id of, in words.
    pub(super) fn noun_of(id: DataId) -> Option<String> {
        let listed = || TARGETS.iter().find(|target| target.includes(id));
        id.kind().map(|kind| kind.to_string()).or_else(|| Some(listed()?.noun.to_owned()))
    }
}

pub(super) struct Reference {
    /// Where it is in its record.
    pub(super) place: String,
    pub(super) id: DataId,
    pub(super) target: &'static Target,
}

/// All of a record's references, in its own order.
pub(super) fn references(record: &Record) -> Vec<Reference> {
    let mut found = References(Vec::new());
    match record {
        Record::GfxObj(mesh) => found.of_mesh(mesh),
        Record::Setup(setup) => found.of_setup(setup),
        Record::PhysicsScriptTable(table) => found.of_script_table(table),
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
        self.0.push(Reference { place: place.to_string(), id: id.into(), target });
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
