//! The faults that can be seen in a record without playing it.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;

use acanim_dat_schema::{Clip, DataId, LoadError, Record, RecordKind};
use acanim_motiontable::lint;

use super::finding::Finding;
use super::references::{Reference, Target, references};
use super::{hooks, looks, meshes, scripts, setups, sounds};
use crate::source::Source;

pub(crate) struct Checker<'a> {
    source: &'a Source,
    /// Listed when they are first needed.
    ids: OnceCell<Vec<DataId>>,
    /// The kinds that were named, and that the archive is wholly without.
    absent_kinds: RefCell<BTreeSet<&'static str>>,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(source: &'a Source) -> Self {
        Self { source, ids: OnceCell::new(), absent_kinds: RefCell::default() }
    }

    /// What is wrong with one record.
    pub(crate) fn findings(&self, id: DataId) -> Vec<Finding> {
        self.check(id).unwrap_or_else(|error| vec![unloadable(id, &error)])
    }

    /// The records that these lead to, at any remove, among those that are there and are decoded.
    pub(crate) fn reached_from(&self, ids: &[DataId]) -> BTreeSet<DataId> {
        let assets = &self.source.assets;
        let (mut reached, mut open) = (BTreeSet::from_iter(ids.iter().copied()), ids.to_vec());
        while let Some(id) = open.pop() {
            let named = assets.record(id).map(|record| references(&record)).unwrap_or_default();
            let sound = named.into_iter().filter(|it| it.target.includes(it.id)).map(|it| it.id);
            let present =
                sound.filter(|&id| id.kind().is_some() && assets.contains(id).unwrap_or(true));
            open.extend(present.filter(|&id| reached.insert(id)));
        }
        ids.iter().for_each(|id| _ = reached.remove(id));
        reached
    }

    /// The kinds of record whose ids couldn't be looked up.
    pub(super) fn absent_kinds(&self) -> Vec<&'static str> {
        self.absent_kinds.borrow().iter().copied().collect()
    }

    fn check(&self, id: DataId) -> Result<Vec<Finding>, LoadError> {
        let assets = &self.source.assets;
        let record = assets.record(id)?;
        let own = match &record {
            Record::Animation(animation) => Clip::try_from(animation).map(|_| Vec::new())?,
            Record::GfxObj(mesh) => meshes::check(mesh),
            Record::Setup(setup) => setups::check(setup, assets)?,
            Record::PhysicsScript(script) => scripts::check_script(script)?,
            Record::PhysicsScriptTable(table) => scripts::check_table(table),
            Record::MotionTable(table) => {
                lint(table, assets).into_iter().map(Finding::from).collect()
            }
            Record::Texture(texture) => looks::check_texture(texture),
            Record::Palette(palette) => looks::check_palette(palette),
            Record::SurfaceTexture(record) => looks::check_surface_texture(record),
            Record::PaletteSet(set) => looks::check_palette_set(set),
            Record::ClothingTable(table) => looks::check_clothing(table),
            Record::Degrade(record) => looks::check_degrade(record),
            Record::ParticleEmitterInfo(emitter) => looks::check_emitter(emitter, assets),
            Record::Wave(wave) => sounds::check_wave(wave),
            Record::SoundTable(table) => sounds::check_table(table),
            _ => Vec::new(),
        };
        let mut findings = Vec::new();
        for reference in references(&record) {
            findings.extend(self.follow(id, reference)?);
        }
        Ok([findings, hooks::check(&record), own].concat())
    }

    /// What is wrong with a reference of the record `from`.
    fn follow(&self, from: DataId, reference: Reference) -> Result<Option<Finding>, LoadError> {
        let Reference { place, id, target, may_be_absent } = reference;
        let noun = target.noun;
        let fault = if id != DataId(0) && !target.includes(id) {
            let kind = id.kind().map(|kind| format!(": it is in the {kind} range"));
            format!("{id} is no {noun} id{}", kind.unwrap_or_default())
        } else if may_be_absent
            || self.source.assets.contains(id)?
            || self.is_of_absent_kind(id, target)
        {
            return Ok(None);
        } else {
            format!("{noun} {id} is missing")
        };
        let finding = Finding::warning(from, fault, target.effect).at(place);
        Ok(Some(Finding { severity: target.severity, ..finding }))
    }

    /// An archive may leave out a whole kind of look or sound, as a server's may, and still plays.
    fn is_of_absent_kind(&self, id: DataId, target: &Target) -> bool {
        if !id.kind().is_some_and(RecordKind::is_look_or_sound) {
            return false;
        }
        let ids = self.ids.get_or_init(|| self.source.ids().unwrap_or_default());
        let first = ids.partition_point(|other| other.0 >> 24 < id.0 >> 24);
        let is_absent = !ids.get(first).is_some_and(|&other| target.includes(other));
        self.absent_kinds.borrow_mut().extend(is_absent.then_some(target.noun));
        is_absent
    }
}

pub(super) fn unloadable(id: DataId, error: &LoadError) -> Finding {
    let (place, fault) = match error {
        LoadError::Decode(error) => {
            (Some(format!("byte {}", error.offset)), format!("{} {}", error.field, error.fault))
        }
        LoadError::Archive(error) => (None, error.fault.to_string()),
        LoadError::Unplayable { reason, .. } => (None, reason.clone()),
        LoadError::NotFound(_) => (None, "it isn't in the archive".to_owned()),
        other => (None, other.to_string()),
    };
    Finding { place, ..Finding::error(id, fault, "whatever uses it fails to load") }
}
