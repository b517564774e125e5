//! The object that the arguments name.

use std::collections::BTreeSet;
use std::sync::Arc;

use acanim_csequence::Reading;
use acanim_dat_schema::{
    Assets, DataId, GfxObjId, LoadError, Model, MotionTableId, RecordKind, SetupId, sample,
};
use acanim_motiontable::Table;
use acanim_runtime::{ObjectFlags, ObjectSpec};
use anyhow::{Context, Result, anyhow};

use crate::args::PlayArgs;
use crate::output::message;
use crate::source::Source;

pub(crate) struct Subject {
    pub(super) assets: Assets,
    pub(super) spec: ObjectSpec,
    pub(crate) reading: Reading,
    pub(crate) model: Arc<Model>,
    pub(super) setup: Option<DataId>,
    table: Option<Arc<Table>>,
}

impl Subject {
    pub(crate) fn new(source: &Source, args: &PlayArgs) -> Result<Self> {
        let (assets, human) = (source.assets.clone(), DataId::from(sample::HUMAN));
        let setup = args.setup.or(args.table.is_none().then_some(human));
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
        let table = match (args.table, model.default_motion_table()) {
            (Some(MotionTableId::NONE), _) => Ok(None),
            (Some(id), _) => assets.load(id).map(Some),
            (None, MotionTableId::NONE) if setup == Some(human) => {
                assets.load_optional(sample::HUMAN_TABLE)
            }
            (None, own) => assets.load_optional::<Table>(own),
        };
        let table = table.map_err(|error| source.named(error))?;
        warn_of_missing(source, &model, table.as_deref(), args.table.is_none())?;
        let spec = setup
            .map_or(ObjectSpec::without_parts(), ObjectSpec::new)
            .with_table(table.as_ref().map_or(MotionTableId::NONE, |table| table.id()))
            .with_flags(ObjectFlags::CREATURE | ObjectFlags::LOCAL_PLAYER)
            .with_run_rate(1.0);
        let reading = args.reading.map(Reading::from).unwrap_or_default();
        Ok(Self { assets, spec, reading, model, setup, table })
    }

    /// The motion table, for something that can't do without one.
    pub(crate) fn table(&self) -> Result<&Arc<Table>> {
        self.table.as_ref().context("the object has no motion table: pass one with --table (`acanim list --kind motion_table` lists them)")
    }

    pub(crate) fn title(&self) -> String {
        let setup = self.setup.map_or("no parts".to_owned(), |id| format!("setup {id}"));
        let table = self
            .table
            .as_ref()
            .map_or("no table".to_owned(), |table| format!("table {}", table.id()));
        format!("{setup}, {table}, {} reading", self.reading)
    }
}

/// The libraries play on without what is missing, which would leave the user wondering.
fn warn_of_missing(
    source: &Source,
    model: &Model,
    table: Option<&Table>,
    uses_own_table: bool,
) -> Result<()> {
    let motions = table.map(Table::motions).unwrap_or_default();
    let incomplete =
        motions.iter().filter(|(_, motion)| motion.nodes().len() < motion.anim_data().len());
    let mut wanted: BTreeSet<DataId> = incomplete
        .flat_map(|(_, motion)| motion.anim_data())
        .map(|data| data.anim_id.into())
        .collect();
    wanted.insert(model.default_animation().into());
    wanted.extend(uses_own_table.then_some(DataId::from(model.default_motion_table())));
    for id in wanted.into_iter().filter(|&id| id != DataId(0)) {
        if !source.assets.contains(id)? {
            message(format_args!(
                "warning: {}; `acanim check` says what that affects",
                LoadError::NotFound(id)
            ));
        }
    }
    Ok(())
}

fn load_model(assets: &Assets, id: DataId) -> Result<Arc<Model>, LoadError> {
    match id.kind() {
        Some(RecordKind::GfxObj) => {
            assets.record(id).map(|_| Arc::new(Model::of_mesh(GfxObjId(id.0))))
        }
        _ => assets.load(SetupId(id.0)),
    }
}
