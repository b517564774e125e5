//! `acanim check`.

mod finding;
mod hooks;
mod looks;
mod meshes;
mod play;
mod records;
mod references;
pub(crate) mod related;
mod report;
mod scripts;
mod setups;
mod sounds;
mod summary;

use std::collections::BTreeSet;

use acanim_dat_schema::{AnimationId, ArchiveFault, DataId, MotionTableId, RecordKind, SetupId};
use acanim_motiontable::{Fault, Table, lint};
use anyhow::Result;
pub(crate) use finding::Finding;
pub(crate) use records::Checker;
use report::Report;

use crate::args::CheckArgs;
use crate::output::{Printer, message};
use crate::source::Source;

pub(crate) fn run(source: &Source, args: CheckArgs, printer: &mut Printer) -> Result<()> {
    let (checker, is_whole) = (Checker::new(source), args.ids.is_empty());
    let scope = Scope::new(source, &checker, args.ids)?;
    let mut report = Report::new(printer, source.assets.numbering(), args.reading.into());
    report.each("checking", &scope.records, |report, id| {
        report.summary.records += 1;
        checker.findings(id).iter().try_for_each(|finding| report.add(finding))
    })?;
    let reached = scope.reached.iter().flat_map(|&id| checker.findings(id));
    reached.chain(scope.findings_of_users(source)).try_for_each(|finding| report.add(&finding))?;
    if is_whole {
        container_findings(source)?.iter().try_for_each(|finding| report.add(finding))?;
    }
    if args.play {
        report
            .each("playing", &scope.tables(source), |report, id| play_table(source, id, report))?;
        report.print_summary()?;
    }
    for kind in checker.absent_kinds() {
        message(format_args!("note: the archive has no {kind} at all, so none was looked for"));
    }
    report.finish(&source.name())
}

/// What is wrong with the archive itself, and wouldn't stop acanim. It goes under the id 0 unless it
/// concerns one record.
fn container_findings(source: &Source) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    if let Some(fault @ ArchiveFault::OutOfOrder(id)) = source.archive.disorder()? {
        let effect = "the game may miss records, until `acanim pack` writes the archive afresh";
        findings.push(Finding::warning(id, fault.to_string(), effect));
    }
    if source.archive.has_unfinished_write() {
        let fault = "the archive's journal has an unfinished write";
        findings.push(Finding::warning(DataId(0), fault, "a record may be out of date"));
    }
    if let Some(fault) = source.high_res_fault() {
        findings.push(Finding::warning(DataId(0), fault, "textures are drawn less sharp"));
    }
    Ok(findings)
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
    /// Those that the named ones lead to.
    reached: BTreeSet<DataId>,
    /// The animations that were named,
    animations: BTreeSet<AnimationId>,
    /// and the tables that play them, but weren't.
    users: Vec<MotionTableId>,
    setups: Vec<SetupId>,
}

impl Scope {
    fn new(source: &Source, checker: &Checker<'_>, named: Vec<DataId>) -> Result<Self> {
        named.iter().try_for_each(|&id| source.require_decodable(id))?;
        let animations = of_kind(&named, RecordKind::Animation).map(AnimationId).collect();
        let setups = of_kind(&named, RecordKind::Setup).map(SetupId).collect();
        let mut users = related::tables_that_play(source, &animations)?;
        let reached = checker.reached_from(&named);
        users.retain(|&table| !named.contains(&table.into()) && !reached.contains(&table.into()));
        let records = if named.is_empty() {
            source.ids()?.into_iter().filter(|id| id.kind().is_some()).collect()
        } else {
            named
        };
        Ok(Self { records, reached, animations, users, setups })
    }

    /// Whether a hook fires depends on the range that a table plays, so whoever checks an edited
    /// animation needs these too.
    fn findings_of_users(&self, source: &Source) -> impl Iterator<Item = Finding> {
        let tables = self.users.iter().filter_map(|&id| related::table_record(&source.assets, id));
        let found = tables.flat_map(|table| lint(&table, &source.assets));
        found
            // That it is missing has been said already.
            .filter(|found| !matches!(found.fault, Fault::MissingAnimation(_)))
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
