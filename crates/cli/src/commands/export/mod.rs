//! `acanim export`.

mod channels;
mod document;
mod glb;
mod materials;
mod meshes;
mod rig;
mod stance;
mod take;
mod track;

use std::sync::Arc;

use acanim_appearance::{Gallery, Garment, Look, Outfit};
use acanim_dat_schema::records::ClothingTable;
use anyhow::Result;
use document::Document;
use glb::Layout;
use rig::Rig;
use take::Take;

use crate::args::ExportArgs;
use crate::clothing;
use crate::output::{self, message};
use crate::plain::with_plain_surfaces;
use crate::playback::{Plan, Subject};
use crate::skeleton::Skeleton;
use crate::source::Source;

pub(crate) fn run(source: &Source, args: &ExportArgs) -> Result<()> {
    let mut subject = Subject::new(source, &args.play)?;
    if let Some(garment) = args.clothes.garment() {
        clothing::dress(&mut subject, source, garment)?;
        warn_of_missing_dye(source, garment)?;
    }
    let takes = record(&subject, args)?;
    let mut gallery = Gallery::new(with_plain_surfaces(&source.assets));
    let outfit = outfit_of(&subject, &mut gallery);
    let mut file = Document::default();
    let skeleton = || Skeleton::new(source, subject.model.clone());
    let layout = Layout {
        model: &subject.model,
        meshes: meshes::add_all(&mut file, &outfit, &gallery)?,
        rig: args.rig.then(|| Rig::new(&skeleton(), &outfit, &takes)),
        in_place: args.in_place,
    };
    layout.write(&mut file, &takes)?;
    let inputs = source.archive.path().into_iter().chain(args.play.script.as_deref());
    output::save(&args.output, &file.finish()?, inputs)
}

/// A server gives such a garment its first dye, which would hide a mistyped number.
fn warn_of_missing_dye(source: &Source, garment: Garment) -> Result<()> {
    let table: ClothingTable = source.assets.record_as(garment.table)?;
    let dyes = Vec::from_iter(table.templates.iter().map(|it| it.template));
    if let Some(dye) = garment.template.filter(|dye| !dyes.contains(dye)) {
        let instead = match dyes[..] {
            [] => "it takes no dyes".to_owned(),
            _ => format!("it gets the first of {dyes:?}"),
        };
        message(format_args!("warning: {} has no dye {dye}: {instead}", table.id));
    }
    Ok(())
}

fn outfit_of(subject: &Subject, gallery: &mut Gallery) -> Arc<Outfit> {
    let mut look = Look::of(&subject.model);
    if let Some((_, clothes)) = &subject.clothing {
        gallery.apply(&mut look, clothes.clone());
    }
    let outfit = gallery.outfit(&look);
    while let Some(problem) = gallery.next_problem() {
        message(format_args!("warning: a record of its looks is left out: {problem}"));
    }
    outfit
}

fn record(subject: &Subject, args: &ExportArgs) -> Result<Vec<Take>> {
    if args.all {
        return stance::takes(subject, args.stance, args.play.rate());
    }
    let plan = Plan::new(&args.play, subject)?;
    Ok(vec![match subject.table() {
        Ok(_) => Take::of_script(subject, &plan)?,
        Err(_) => Take::of_animation(subject, plan)?,
    }])
}
