//! `acanim check`.

mod finding;
mod play;
mod records;
pub(crate) mod related;
mod report;
mod summary;

use std::collections::BTreeSet;

use acanim_dat_schema::{AnimationId, DataId, MotionTableId, RecordKind, SetupId};
use acanim_motiontable::{Severity, Table, lint};
use anyhow::Result;
pub(crate) use finding::Finding;
pub(crate) use records::findings;
use report::Report;

use crate::args::CheckArgs;
use crate::output::Printer;
use crate::source::Source;

pub(crate) fn run(source: &Source, args: CheckArgs, printer: &mut Printer) -> Result<()> {
    let scope = Scope::new(source, args.ids)?;
    let mut report = Report::new(printer, source.assets.numbering(), args.reading.into());
    report.each("checking", &scope.records, |report, id| {
        report.summary.records += 1;
        findings(&source.assets, id).iter().try_for_each(|finding| report.add(finding))
    })?;
    scope.warnings_from_users(source).try_for_each(|finding| report.add(&finding))?;
    if args.play {
        report
            .each("playing", &scope.tables(source), |report, id| play_table(source, id, report))?;
        report.print_summary()?;
    }
    report.finish(&source.name())
}

fn play_table(source: &Source, id: MotionTableId, report: &mut Report<'_>) -> Result<()> {
    match source.assets.load::<Table>(id) {
        Ok(table) => play::every_motion(&source.assets, &table, report),
        Err(error) => {
            report.summary.unloadable_tables.add(id, 1);
            let is_explained = report.summary.errors.has(id);
            if is_explained { Ok(()) } else { report.add(&records::unloadable(id.into(), &error)) }
        }
    }
}

/// What the arguments ask to have checked.
struct Scope {
    records: Vec<DataId>,
    /// The animations that were named,
    animations: BTreeSet<AnimationId>,
    /// and the tables that play them, but weren't.
    users: Vec<MotionTableId>,
    setups: Vec<SetupId>,
}

impl Scope {
    fn new(source: &Source, named: Vec<DataId>) -> Result<Self> {
        named.iter().try_for_each(|&id| source.require_decodable(id))?;
        let animations = of_kind(&named, RecordKind::Animation).map(AnimationId).collect();
        let setups = of_kind(&named, RecordKind::Setup).map(SetupId).collect();
        let mut users = related::tables_that_play(source, &animations)?;
        users.retain(|&table| !named.contains(&table.into()));
        let records = if named.is_empty() {
            source.ids()?.into_iter().filter(|id| id.kind().is_some()).collect()
        } else {
            named
        };
        Ok(Self { records, animations, users, setups })
    }

    /// Whether a hook fires depends on the range that a table plays, so whoever checks an edited
    /// animation needs these too.
    fn warnings_from_users(&self, source: &Source) -> impl Iterator<Item = Finding> {
        let tables = self.users.iter().filter_map(|&id| related::table_record(&source.assets, id));
        let found = tables.flat_map(|table| lint(&table, &source.assets));
        found
            .filter(|found| found.fault.severity() == Severity::Warning)
            .filter(|found| found.fault.animation().is_some_and(|id| self.animations.contains(&id)))
            .map(Finding::from)
    }

    /// The tables to play. A Setup that doesn't load has been reported already.
    fn tables(&self, source: &Source) -> Vec<MotionTableId> {
        let of_setups =
            self.setups.iter().flat_map(|&id| related::table_of_setup(&source.assets, id));
        let own = of_kind(&self.records, RecordKind::MotionTable).map(MotionTableId);
        let all = own.chain(of_setups.flatten()).chain(self.users.iter().copied());
        BTreeSet::from_iter(all).into_iter().collect()
    }
}

fn of_kind(ids: &[DataId], kind: RecordKind) -> impl Iterator<Item = u32> {
    ids.iter().filter(move |id| id.kind() == Some(kind)).map(|id| id.0)
}
