//! The clothing tables and the dyes that the page offers.

use acanim_appearance::{Colors, Garment, palette_of_shade};
use acanim_dat_schema::records::{ClothingTable, ClothingTemplate, PaletteSet};
use acanim_dat_schema::{Assets, DataId, RecordKind, SetupId};
use anyhow::Result;
use serde::Serialize;
use ts_rs::TS;

use crate::clothing::fits;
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

/// The clothing tables that have a cut for a Setup. One that can't be read is left out.
pub(super) fn clothes_for(source: &Source, setup: SetupId) -> Result<Vec<DataId>> {
    let mut ids = source.ids()?;
    ids.retain(|&id| {
        id.kind() == Some(RecordKind::ClothingTable)
            && source.assets.record_as(id).is_ok_and(|table| fits(&table, setup))
    });
    Ok(ids)
}

pub(super) fn dyes_of(assets: &Assets, garment: Garment) -> Vec<Dye> {
    let dye = |template: &ClothingTemplate| Dye {
        template: template.template,
        color: swatch(assets, template, garment.shade.unwrap_or(0.0)).unwrap_or(GREY),
    };
    let table = assets.record_as::<ClothingTable>(garment.table);
    table.iter().flat_map(|table| &table.templates).map(dye).collect()
}

/// The mean of the first range of colours that a template replaces.
fn swatch(assets: &Assets, template: &ClothingTemplate, shade: f64) -> Option<[u8; 3]> {
    let dye = template.dyes.first()?;
    let set: PaletteSet = assets.record_as(dye.set).ok()?;
    let colors = assets.load::<Colors>(palette_of_shade(&set, shade)?).ok()?;
    let range = dye.ranges.first()?;
    let dyed = colors.0.get(range.first as usize..)?.get(..range.count.max(1) as usize)?;
    let sum = |channel: usize| dyed.iter().map(|color| usize::from(color[channel])).sum::<usize>();
    Some([0, 1, 2].map(|channel| (sum(channel) / dyed.len()) as u8))
}
