//! What the object wears: a clothing table, in one of its dyes and a shade.

use acanim_appearance::{Colors, Gallery, Garment, Look, ObjDesc, Wearer, palette_of_shade};
use acanim_dat_schema::records::{ClothingTable, ClothingTemplate, PaletteSet};
use acanim_dat_schema::{Assets, DataId, LoadError, RecordKind, SetupId};
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use ts_rs::TS;

use crate::playback::Subject;
use crate::source::Source;

/// The swatch of a dye that has no colour to show.
const GREY: [u8; 3] = [128; 3];

/// One of a clothing table's templates.
#[derive(Serialize, TS)]
pub(crate) struct Dye {
    template: u32,
    /// For its swatch, in the shade that is worn.
    color: [u8; 3],
}

/// The garment that the arguments or the address name. A table of 0 is none.
pub(super) fn garment(
    wear: Option<DataId>,
    dye: Option<u32>,
    shade: Option<f64>,
) -> Option<Garment> {
    wear.filter(|&table| table != DataId(0)).map(|table| Garment { table, template: dye, shade })
}

/// Puts a garment on the object.
pub(super) fn dress(subject: &mut Subject, source: &Source, garment: Garment) -> Result<()> {
    let table = table_of(&source.assets, garment.table).map_err(|error| source.named(error))?;
    let setup = subject.setup.map(|id| SetupId(id.0)).filter(|&setup| fits(&table, setup));
    let setup = setup.with_context(|| format!("{} has no cut for this object", table.id))?;
    let mut look = Wearer::new(setup).wearing(&[garment], &source.assets)?;
    ensure!(
        garment.shade.is_none_or(|shade| (0.0..=1.0).contains(&shade)),
        "a shade is a number from 0 to 1"
    );
    if !look.paint.sub_palettes.is_empty() {
        look.paint.palette = base_palette(subject, &source.assets, &look);
    }
    subject.clothing = Some((garment.table, look));
    Ok(())
}

/// Only a server knows which palette an object's dyes are laid over. A dye shows only on the parts
/// whose own palette that is, so this is the players' if a part has it, and else the first part's.
fn base_palette(subject: &Subject, assets: &Assets, desc: &ObjDesc) -> DataId {
    let (mut gallery, mut look) = (Gallery::new(assets.clone()), Look::of(&subject.model));
    gallery.apply(&mut look, desc.clone());
    let outfit = gallery.outfit(&look);
    let own = outfit.parts().iter().filter_map(|part| part.own_palette);
    own.min_by_key(|&palette| palette != Wearer::PLAYER_PALETTE).unwrap_or(Wearer::PLAYER_PALETTE)
}

/// The clothing tables that have a cut for a Setup. One that can't be read is left out.
pub(super) fn clothes_for(source: &Source, setup: SetupId) -> Result<Vec<DataId>> {
    let mut ids = source.ids()?;
    ids.retain(|&id| {
        id.kind() == Some(RecordKind::ClothingTable)
            && table_of(&source.assets, id).is_ok_and(|table| fits(&table, setup))
    });
    Ok(ids)
}

pub(super) fn dyes_of(assets: &Assets, garment: Garment) -> Vec<Dye> {
    let dye = |template: &ClothingTemplate| Dye {
        template: template.template,
        color: swatch(assets, template, garment.shade.unwrap_or(0.0)).unwrap_or(GREY),
    };
    table_of(assets, garment.table).iter().flat_map(|table| &table.templates).map(dye).collect()
}

/// The mean of the first range of colours that a template replaces.
fn swatch(assets: &Assets, template: &ClothingTemplate, shade: f64) -> Option<[u8; 3]> {
    let dye = template.dyes.first()?;
    let set = PaletteSet::try_from(assets.record(dye.set).ok()?).ok()?;
    let colors = assets.load::<Colors>(palette_of_shade(&set, shade)?).ok()?;
    let range = dye.ranges.first()?;
    let dyed = colors.0.get(range.first as usize..)?.get(..range.count.max(1) as usize)?;
    let sum = |channel: usize| dyed.iter().map(|color| usize::from(color[channel])).sum::<usize>();
    Some([0, 1, 2].map(|channel| (sum(channel) / dyed.len()) as u8))
}

fn table_of(assets: &Assets, id: DataId) -> Result<ClothingTable, LoadError> {
    assets.record(id)?.try_into().map_err(|expected| LoadError::WrongKind { id, expected })
}

fn fits(table: &ClothingTable, setup: SetupId) -> bool {
    table.bases.iter().any(|base| base.setup == setup)
}
