//! `acanim view`: the live workbench, or one page with the same player. The browser's files are in
//! `page/`.

mod html;
mod known;
mod recording;
#[cfg(test)]
mod types;
mod wardrobe;
mod workbench;

use std::path::Path;

use anyhow::Result;
use recording::{Recording, Trouble};

use crate::args::ViewArgs;
use crate::commands::replay::Replay;
use crate::output;
use crate::playback::{Plan, Subject};
use crate::source::Source;

pub(crate) fn run(source: &Source, args: &ViewArgs) -> Result<()> {
    match &args.output {
        Some(path) => write_page(source, args, path),
        None => workbench::serve(source, args),
    }
}

fn write_page(source: &Source, args: &ViewArgs, path: &Path) -> Result<()> {
    let recording = if args.replay.is_some() {
        let replay = Replay::read(args.replay_file(), &args.replay_options)?;
        Recording::of_replay(source, &replay, args.from, Trouble::Printed)?
    } else {
        let subject = fitted_out(Subject::new(source, &args.play)?, source, args)?;
        let plan = Plan::to_watch(None, &args.play, &subject)?;
        Recording::of_script(source, &subject, &plan, Trouble::Printed)?
    };
    let script = args.play.script.as_deref();
    let page = html::single_page(&source_name(source, script), &recording)?;
    let inputs = [source.archive.path(), script, args.replay_file()];
    output::save(path, page.as_bytes(), inputs.into_iter().flatten())
}

/// The object with the item and the clothing that the arguments give it.
fn fitted_out(mut subject: Subject, source: &Source, args: &ViewArgs) -> Result<Subject> {
    known::equip(&mut subject, source, args.hold)?;
    if let Some(garment) = args.clothes.garment() {
        crate::clothing::dress(&mut subject, source, garment)?;
    }
    Ok(subject)
}

/// A page may be passed on, so it gets the files' names and not their folders.
fn source_name(source: &Source, script: Option<&Path>) -> String {
    let name = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
    let archive = source.archive.path().map_or(Some("the sample archive".to_owned()), name);
    let others = source.overlay_folder().into_iter().chain(script).filter_map(name);
    archive.into_iter().chain(others).collect::<Vec<_>>().join(", ")
}
