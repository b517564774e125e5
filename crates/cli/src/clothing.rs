//! Dresses the object in a clothing table, in one of its dyes and a shade.

use acanim_appearance::{Gallery, Garment, Look, ObjDesc, Wearer};
use acanim_dat_schema::records::ClothingTable;
use acanim_dat_schema::{DataId, SetupId};
use anyhow::{Context, Result, ensure};

use crate::output::message;
use crate::playback::Subject;
use crate::source::Source;

/// The garment that the arguments or the address name. A table of 0 is none.
pub(crate) fn garment(
    wear: Option<DataId>,
    dye: Option<u32>,
    shade: Option<f64>,
) -> Option<Garment> {
    wear.filter(|&table| table != DataId(0)).map(|table| Garment { table, template: dye, shade })
}

/// Puts a garment on the object.
pub(crate) fn dress(subject: &mut Subject, source: &Source, garment: Garment) -> Result<()> {
    let table = source.assets.record_as(garment.table).map_err(|error| source.named(error))?;
    let setup = subject.setup.map(|id| SetupId(id.0)).filter(|&setup| fits(&table, setup));
    let setup = setup.with_context(|| format!("{} has no cut for this object", table.id))?;
    let mut look = Wearer::new(setup).wearing(&[garment], &source.assets)?;
    ensure!(
        garment.shade.is_none_or(|shade| (0.0..=1.0).contains(&shade)),
        "a shade is a number from 0 to 1"
    );
    let mut gallery = Gallery::new(source.assets.clone());
    gallery.drop_missing_meshes(&mut look.swaps);
    while let Some(problem) = gallery.next_problem() {
        message(format_args!("warning: {problem}, so a part keeps its own mesh"));
    }
    if !look.paint.sub_palettes.is_empty() {
        look.paint.palette = base_palette(subject, &mut gallery, &look);
    }
    subject.clothing = Some((garment.table, look));
    Ok(())
}

/// Only a server knows which palette an object's dyes are laid over. A dye shows only on the parts
/// whose own palette that is, so this is the players' if a part has it, and else the first part's.
fn base_palette(subject: &Subject, gallery: &mut Gallery, desc: &ObjDesc) -> DataId {
    let mut look = Look::of(&subject.model);
    gallery.apply(&mut look, desc.clone());
    let outfit = gallery.outfit(&look);
    let own = outfit.parts().iter().filter_map(|part| part.own_palette);
    own.min_by_key(|&palette| palette != Wearer::PLAYER_PALETTE).unwrap_or(Wearer::PLAYER_PALETTE)
}

pub(crate) fn fits(table: &ClothingTable, setup: SetupId) -> bool {
    table.bases.iter().any(|base| base.setup == setup)
}
