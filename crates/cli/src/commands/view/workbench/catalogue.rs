//! The records as they are at one moment, and what goes with what.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use acanim_dat_schema::json::{self, Style};
use acanim_dat_schema::records::Setup;
use acanim_dat_schema::{
    AnimationId, Clip, DataId, MotionTableId, OverlayFile, Record, RecordKind, RecordSource,
    SetupId,
};
use acanim_motiontable::Table;
use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use crate::commands::tables::{Fit, fitting};
use crate::commands::view::known;
use crate::playback::load_model;
use crate::source::Source;

pub(super) struct Catalogue {
    pub(super) source: Source,
    /// Made when it is first needed, since that reads every Setup.
    objects: OnceLock<Vec<ObjectFacts>>,
    /// The same for the archive's animations, which an edit of the overlay doesn't change.
    archived_hooks: Arc<OnceLock<Hooks>>,
}

/// The types of hook that each animation has.
type Hooks = BTreeMap<DataId, BTreeSet<&'static str>>;

struct ObjectFacts {
    id: DataId,
    parts: usize,
    /// Its own table and default animation.
    own: [DataId; 2],
}

/// What the sidebar lists.
#[derive(Serialize, TS)]
pub(super) struct Records {
    /// The Setups, and then the meshes.
    #[ts(type = "string[]")]
    objects: Vec<DataId>,
    #[ts(type = "string[]")]
    tables: Vec<DataId>,
    #[ts(type = "string[]")]
    animations: Vec<DataId>,
    #[ts(type = "Record<string, string | undefined>")]
    names: BTreeMap<DataId, &'static str>,
    /// The name of the replay that can be shown.
    replay: String,
    /// Those that the overlay has.
    #[ts(type = "string[]")]
    edited: Vec<DataId>,
}

impl Catalogue {
    pub(super) fn new(source: Source) -> Self {
        Self { source, objects: OnceLock::new(), archived_hooks: Arc::default() }
    }

    /// The catalogue of the next moment's records, with what still holds of this one.
    pub(super) fn followed_by(&self, source: Source) -> Self {
        let mut next = Self::new(source);
        if Arc::ptr_eq(&self.source.archive, &next.source.archive) {
            next.archived_hooks = self.archived_hooks.clone();
        }
        next
    }

    /// For the search. An animation that can't be read has none.
    pub(super) fn hooks(&self) -> Result<Hooks> {
        let Self { source, .. } = self;
        let is_animation = |id: &DataId| id.kind() == Some(RecordKind::Animation);
        let ids = source.archive.entries()?.into_iter().map(|entry| entry.id).filter(is_animation);
        let archived = |id| (id, hook_names(source.archive.record(id).ok().flatten()));
        let mut hooks = self.archived_hooks.get_or_init(|| ids.map(archived).collect()).clone();
        let edited = source.overlay_files().map(OverlayFile::id).filter(is_animation);
        hooks.extend(edited.map(|id| (id, hook_names(source.assets.record(id).ok()))));
        hooks.retain(|_, names| !names.is_empty());
        Ok(hooks)
    }

    pub(super) fn records(&self, replay: String) -> Result<Records> {
        let ids = self.source.ids()?;
        let of_kind = |kind| ids.iter().copied().filter(move |id| id.kind() == Some(kind));
        let named = |&id: &DataId| Some((id, known::name(&self.source, id)?));
        Ok(Records {
            objects: of_kind(RecordKind::Setup).chain(of_kind(RecordKind::GfxObj)).collect(),
            tables: of_kind(RecordKind::MotionTable).collect(),
            animations: of_kind(RecordKind::Animation).collect(),
            names: ids.iter().filter_map(named).collect(),
            replay,
            edited: self.source.overlay_files().map(OverlayFile::id).collect(),
        })
    }

    pub(super) fn tables_for(&self, setup: SetupId) -> Result<Vec<Fit>> {
        fitting(&self.source, setup)
    }

    /// A record as a file for the overlay, as `show` prints it.
    pub(super) fn record_text(&self, id: DataId) -> Result<String> {
        let Self { source, .. } = self;
        source.require_decodable(id)?;
        let text = json::print(id, &source.bytes(id)?, source.assets.numbering(), Style::ForPeople);
        Ok(text.map_err(|error| source.named(error.into()))? + "\n")
    }

    /// The object to show a table or an animation on: the one that is `shown` if it has the right
    /// number of parts, else one that names it as its own, else the first with that number.
    pub(super) fn object_for(&self, id: DataId, shown: Option<DataId>) -> Result<Option<DataId>> {
        let parts = self.parts_moved_by(id)?;
        let fits = |&object: &DataId| {
            load_model(&self.source.assets, object).is_ok_and(|it| Some(it.meshes().len()) == parts)
        };
        if let Some(shown) = shown.filter(|id| id.kind() == Some(RecordKind::Setup)).filter(fits) {
            return Ok(Some(shown));
        }
        let objects = self.objects()?;
        let owner = objects.iter().find(|object| object.own.contains(&id));
        let alike = || objects.iter().find(|object| Some(object.parts) == parts);
        Ok(owner.or_else(alike).map(|object| object.id).or(shown))
    }

    /// The first object, for an archive without the human.
    pub(super) fn first_object(&self) -> Result<Option<DataId>> {
        Ok(self.objects()?.first().map(|object| object.id))
    }

    fn parts_moved_by(&self, id: DataId) -> Result<Option<usize>> {
        let assets = &self.source.assets;
        if id.kind() == Some(RecordKind::Animation) {
            return Ok(Some(assets.load::<Clip>(AnimationId(id.0))?.part_count()));
        }
        let table = assets.load::<Table>(MotionTableId(id.0))?;
        let motions = table.motions();
        let first = motions.iter().find_map(|(_, motion)| motion.nodes().first());
        Ok(first.map(|node| node.clip().part_count()))
    }

    /// A Setup that can't be read is left out.
    fn objects(&self) -> Result<&[ObjectFacts]> {
        if let Some(objects) = self.objects.get() {
            return Ok(objects);
        }
        let ids = self.source.ids()?;
        let facts = |id: DataId| {
            let setup = self.source.assets.record_as::<Setup>(id).ok()?;
            let own = [setup.default_motion_table.into(), setup.default_animation.into()];
            Some(ObjectFacts { id, parts: setup.parts.len(), own })
        };
        let setups = ids.into_iter().filter(|id| id.kind() == Some(RecordKind::Setup));
        Ok(self.objects.get_or_init(|| setups.filter_map(facts).collect()))
    }
}

fn hook_names(record: Option<Record>) -> BTreeSet<&'static str> {
    let Some(Record::Animation(animation)) = record else { return BTreeSet::new() };
    animation.frames.iter().flat_map(|frame| &frame.hooks).map(|hook| hook.kind.name()).collect()
}
