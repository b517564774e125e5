//! `acanim export`.

mod glb;
mod stance;
mod take;
mod track;

use anyhow::Result;
use take::Take;

use crate::args::ExportArgs;
use crate::playback::{Plan, Subject};
use crate::source::Source;
use crate::{mesh, output};

pub(crate) fn run(source: &Source, args: &ExportArgs) -> Result<()> {
    let subject = Subject::new(source, &args.play)?;
    let takes = if args.all {
        stance::takes(&subject, args.stance, args.play.rate())?
    } else {
        let plan = Plan::new(&args.play, &subject)?;
        vec![match subject.table() {
            Ok(_) => Take::of_script(&subject, &plan)?,
            Err(_) => Take::of_animation(&subject, plan)?,
        }]
    };
    let meshes = mesh::load_all(source, subject.model.meshes());
    let bytes = glb::build(&subject.model, &meshes, &takes, args.in_place)?;
    output::save(
        &args.output,
        &bytes,
        source.archive.path().into_iter().chain(args.play.script.as_deref()),
    )
}
