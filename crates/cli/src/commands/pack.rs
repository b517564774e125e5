//! `acanim pack` and `sample`.

use std::io::Write;
use std::path::Path;

use acanim_dat_schema::{OverlayFile, Pack, PackError};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::args::PackArgs;
use crate::output::{self, OtherArchive, counted, message};
use crate::source::Source;

pub(crate) fn run(source: &Source, args: &PackArgs) -> Result<()> {
    let packed = source.with_overlay(&args.folder)?;
    packed.warn_if_overlay_is_empty();
    let files: Vec<&OverlayFile> = source.overlay_files().chain(packed.overlay_files()).collect();
    let other_archive =
        if args.force { OtherArchive::Replace } else { OtherArchive::KeepUnlessForced };
    write(source, &files, &args.output, source.archive.path(), other_archive)?;
    let mut replaced = 0;
    for file in packed.overlay_files() {
        replaced += usize::from(source.archive.entry(file.id())?.is_some());
    }
    let added = packed.overlay_files().count() - replaced;
    message(format_args!("{} replaced, {added} added", counted(replaced, "record")));
    Ok(())
}

/// Writes `source`, which is the sample, and spares the archive that the other commands would read.
pub(crate) fn sample(source: &Source, path: &Path, spared: Option<&Path>) -> Result<()> {
    let files: Vec<&OverlayFile> = source.overlay_files().collect();
    write(source, &files, path, spared, OtherArchive::Keep)
}

/// Writes the source's archive with `files` in place.
fn write(
    source: &Source,
    files: &[&OverlayFile],
    path: &Path,
    input: Option<&Path>,
    other_archive: OtherArchive,
) -> Result<()> {
    let pack = Pack::new(&source.archive, files.iter().copied())?;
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
