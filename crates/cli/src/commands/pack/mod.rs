//! `acanim pack` and `sample`.

mod force;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;

use acanim_dat_schema::{Archive, DataId, OverlayFile, Pack, PackError};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::check::Checker;
use crate::args::PackArgs;
use crate::output::{self, OtherArchive, counted, message};
use crate::source::Source;

pub(crate) fn run(source: &Source, args: &PackArgs) -> Result<()> {
    let packed = source.with_overlay(&args.folder)?;
    packed.warn_of_unused_files();
    let files: Vec<&OverlayFile> = source.overlay_files().chain(packed.overlay_files()).collect();
    let ids: BTreeSet<DataId> = files.iter().map(|file| file.id()).collect();
    let pack = Pack::new(&source.archive, files)?;
    // Only a plain file is looked into, since opening a pipe would block.
    let earlier = args.output.is_file().then(|| Archive::open(&args.output));
    let objection = earlier.as_ref().and_then(|it| force::objection(it, &source.archive, &ids));
    let earlier_iteration = earlier.and_then(|it| it.ok()?.iteration().ok());
    let other_archive = match &objection {
        Some(objection) => OtherArchive::Keep(objection),
        None if args.force => OtherArchive::Replace,
        None => OtherArchive::Keep("pass --force"),
    };
    write(&pack, &args.output, source.archive.path(), other_archive)?;

    let mut replaced = 0;
    for &id in &ids {
        replaced += usize::from(source.archive.entry(id)?.is_some());
    }
    let (name, iteration) = (source.name(), pack.iteration());
    message(format_args!("packed {} over {name}, as iteration {iteration}", args.folder.display()));
    message(format_args!(
        "{} replaced, {} added",
        counted(replaced, "record"),
        ids.len() - replaced
    ));
    if let Some(earlier) = earlier_iteration.filter(|&earlier| args.force && earlier >= iteration) {
        message(format_args!(
            "note: the archive that it replaces was at iteration {earlier}. Players who have that \
             get no patch, unless you pack over it with --dat"
        ));
    }
    warn_of_trouble(source, &ids, iteration);
    warn_of_errors(&packed, &ids);
    Ok(())
}

/// Says what would keep the packed records from reaching their players.
fn warn_of_trouble(source: &Source, ids: &BTreeSet<DataId>, iteration: u32) {
    let name = source.name();
    if source.archive.has_unfinished_write() {
        message(format_args!(
            "warning: {name} has an unfinished write in its journal, which the new archive lacks: \
             start the game once to finish it, and pack again"
        ));
    }
    for &id in ids {
        if let Ok(Some((holder, _))) = source.archive.locate(id)
            && !std::ptr::eq(holder, &*source.archive)
        {
            message(format_args!(
                "warning: texture {id} is also in client_highres.dat, which isn't changed: \
                 the game may go on showing that one"
            ));
        }
    }
    let is_given = ids.contains(&DataId(0xFFFF_0001));
    if let Some(own) = source.archive.iteration().ok().filter(|&own| is_given && own >= iteration) {
        message(format_args!(
            "warning: {name} is at iteration {own} already, so a server sends no patch: \
             take FFFF0001.bin out of the folder"
        ));
    }
}

fn warn_of_errors(packed: &Source, ids: &BTreeSet<DataId>) {
    let checker = Checker::new(packed);
    let findings = ids.iter().filter(|id| id.kind().is_some()).flat_map(|&id| checker.findings(id));
    findings.filter(|finding| finding.is_error()).for_each(|finding| {
        message(format_args!("warning: `acanim check` finds this {finding}"));
    });
}

/// Writes `source`, which is the sample, and spares the archive that the other commands would read.
pub(crate) fn sample(source: &Source, path: &Path, spared: Option<&Path>) -> Result<()> {
    let pack = Pack::new(&source.archive, source.overlay_files())?;
    write(&pack, path, spared, OtherArchive::Keep("remove it first"))
}

fn write(
    pack: &Pack<'_>,
    path: &Path,
    input: Option<&Path>,
    other_archive: OtherArchive<'_>,
) -> Result<()> {
    let style = ProgressStyle::with_template("packing {wide_bar} {bytes}/{total_bytes}")?;
    let content = |out: &mut dyn Write| {
        // It draws itself only on a terminal.
        let progress = ProgressBar::new(pack.size()).with_style(style.clone());
        let progress = progress.with_finish(ProgressFinish::AndClear);
        pack.write(progress.wrap_write(out)).map_err(|error| match error {
            PackError::Output(error) => error.into(),
            other => other.into(),
        })
    };
    output::save_stream(
        path,
        output::Content { size: pack.size(), write: &content },
        input,
        other_archive,
    )
}
