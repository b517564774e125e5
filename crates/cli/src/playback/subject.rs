//! The object that the arguments name.

use std::collections::BTreeSet;
use std::sync::Arc;

use acanim_csequence::Reading;
use acanim_dat_schema::{
    Assets, Clip, DataId, GfxObjId, LoadError, LocationId, Model, MotionTableId, RecordKind,
    SetupId, sample,
};
use acanim_motiontable::Table;
use acanim_runtime::{ObjectFlags, ObjectSpec};
use acanim_wire::ObjDesc;
use anyhow::{Context, Result, anyhow, ensure};

use super::bare;
use crate::args::PlayArgs;
use crate::output::{counted, message};
use crate::source::Source;

pub(crate) struct Subject {
    pub(super) assets: Assets,
    pub(super) spec: ObjectSpec,
    pub(crate) reading: Reading,
    pub(crate) model: Arc<Model>,
    pub(crate) setup: Option<DataId>,
    /// What loops in place of a table.
    pub(crate) animation: Option<Arc<Clip>>,
    /// What it has in its right hand.
    pub(crate) item: Option<Arc<Model>>,
    /// The clothing table that it wears, and the look that this gives it.
    pub(crate) clothing: Option<(DataId, ObjDesc)>,
    table: Option<Arc<Table>>,
    /// The table that it would play, which isn't there.
    pub(crate) missing_table: Option<MotionTableId>,
}

impl Subject {
    /// Does [`Self::load`], and warns of what won't play as the user expects.
    pub(crate) fn new(source: &Source, args: &PlayArgs) -> Result<Self> {
        let subject = Self::load(source, args)?;
        warn_of_missing(source, &subject)?;
        if let Some(misfit) = subject.misfit() {
            message(format_args!("warning: {misfit}: choose another with --setup"));
        }
        Ok(subject)
    }

    pub(crate) fn load(source: &Source, args: &PlayArgs) -> Result<Self> {
        let (mut assets, human) = (source.assets.clone(), DataId::from(sample::HUMAN));
        let setup =
            args.setup.or((args.table.is_none() || args.animation.is_some()).then_some(human));
        let model = match setup.map(|id| load_model(&assets, id)).transpose() {
            Ok(model) => model.unwrap_or_default(),
            Err(LoadError::NotFound(_)) if args.setup.is_none() => {
                return Err(anyhow!(
                    "{} has no human, {human}: pass --setup or --table",
                    source.name()
                ));
            }
            Err(error) => return Err(source.named(error)),
        };
        let animation = args.animation.map(|id| assets.load::<Clip>(id)).transpose();
        let animation = animation.map_err(|error| source.named(error))?;
        if let Some(clip) = &animation {
            assets = bare::assets(assets, model.id(), clip)?;
        }
        let wanted = match (args.table, model.default_motion_table()) {
            _ if animation.is_some() => MotionTableId::NONE,
            (Some(id), _) => id,
            (None, MotionTableId::NONE) if setup == Some(human) => sample::HUMAN_TABLE,
            (None, own) => own,
        };
        let table = match args.table {
            Some(_) if wanted != MotionTableId::NONE => assets.load(wanted).map(Some),
            _ => assets.load_optional::<Table>(wanted),
        };
        let table = table.map_err(|error| source.named(error))?;
        let missing_table = Some(wanted).filter(|&id| id != MotionTableId::NONE && table.is_none());
        let spec = setup
            .map_or(ObjectSpec::without_parts(), ObjectSpec::new)
            .with_table(table.as_ref().map_or(MotionTableId::NONE, |table| table.id()))
            .with_flags(ObjectFlags::CREATURE | ObjectFlags::LOCAL_PLAYER)
            .with_run_rate(1.0);
        let reading = args.reading.map(Reading::from).unwrap_or_default();
        Ok(Self {
            assets,
            spec,
            reading,
            model,
            setup,
            animation,
            item: None,
            clothing: None,
            table,
            missing_table,
        })
    }

    pub(crate) fn has_hand(&self) -> bool {
        self.model.holding(LocationId::RIGHT_HAND).is_some()
    }

    /// Puts a Setup or a mesh into the right hand.
    pub(crate) fn hold(&mut self, source: &Source, item: DataId) -> Result<()> {
        ensure!(self.has_hand(), "the object has no right hand to hold {item} in");
        self.item = Some(load_model(&self.assets, item).map_err(|error| source.named(error))?);
        Ok(())
    }

    /// Says so if the bare animation was made for an object with another number of parts.
    pub(crate) fn misfit(&self) -> Option<String> {
        let (clip, parts) = (self.animation.as_ref()?, self.model.meshes().len());
        (clip.part_count() != parts).then(|| {
            let has = counted(clip.part_count(), "part");
            format!("animation {} has {has}, and the object has {parts}", clip.id())
        })
    }

    /// The motion table, for something that can't do without one.
    pub(crate) fn table(&self) -> Result<&Arc<Table>> {
        ensure!(
            self.animation.is_none(),
            "--animation plays in place of a table, so there are no motions, and a script can only wait"
        );
        self.table.as_ref().with_context(|| {
            let missing = self.missing_table.map(|id| format!(", since {id} is missing"));
            format!(
                "the object has no motion table{}: pass one with --table (`acanim list --kind motion_table` lists them)",
                missing.unwrap_or_default()
            )
        })
    }

    pub(crate) fn title(&self) -> String {
        let setup = self.setup.map_or("no parts".to_owned(), |id| format!("setup {id}"));
        let mover = match (&self.animation, &self.table) {
            (Some(clip), _) => format!("animation {}", clip.id()),
            (None, Some(table)) => format!("table {}", table.id()),
            (None, None) => "no table".to_owned(),
        };
        format!("{setup}, {mover}, {} reading", self.reading)
    }
}

/// The libraries play on without what is missing, which would leave the user wondering.
fn warn_of_missing(source: &Source, subject: &Subject) -> Result<()> {
    let motions = subject.table.as_deref().map(Table::motions).unwrap_or_default();
    let incomplete =
        motions.iter().filter(|(_, motion)| motion.nodes().len() < motion.anim_data().len());
    let mut wanted: BTreeSet<DataId> = incomplete
        .flat_map(|(_, motion)| motion.anim_data())
        .map(|data| data.anim_id.into())
        .collect();
    wanted.insert(subject.model.default_animation().into());
    let animations = wanted.into_iter().map(|id| (id, RecordKind::Animation));
    let table = subject.missing_table.map(|id| (id.into(), RecordKind::MotionTable));
    for (id, expected) in animations.chain(table).filter(|&(id, _)| id != DataId(0)) {
        let fault = if id.kind() != Some(expected) {
            LoadError::WrongKind { id, expected }
        } else if !source.assets.contains(id)? {
            LoadError::NotFound(id)
        } else {
            continue;
        };
        message(format_args!("warning: {fault}; `acanim check` says what that affects"));
    }
    Ok(())
}

pub(crate) fn load_model(assets: &Assets, id: DataId) -> Result<Arc<Model>, LoadError> {
    match id.kind() {
        Some(RecordKind::GfxObj) => {
            assets.record(id).map(|_| Arc::new(Model::of_mesh(GfxObjId(id.0))))
        }
        _ => assets.load(SetupId(id.0)),
    }
}
