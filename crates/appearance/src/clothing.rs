//! Dressing a body from clothing tables, as an ACE server does.

use acanim_dat_schema::records::{ClothingBase, ClothingTable, PaletteSet};
use acanim_dat_schema::{Assets, DataId, LoadError, Model, SetupId};
use acanim_wire::{ObjDesc, PartSwap, SubPalette, TextureSwap};

use crate::LookError;
use crate::colors::{COLORS, UNIT};
use crate::error::undrawable;
use crate::records::Kept;

/// A creature's head gets its mesh from its face, and not from its Setup.
const HEAD: usize = 16;

/// An item of clothing or armour, and how it is dyed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Garment {
    /// Its ClothingTable.
    pub table: DataId,
    /// Which of the table's sets of dyes it has. If the table lacks this one, its first is taken.
    pub template: Option<u32>,
    /// From 0 to 1: which palette it takes from each dye's set.
    pub shade: Option<f64>,
}

impl Garment {
    /// A garment with neither a template nor a shade.
    pub const fn new(table: DataId) -> Self {
        Self { table, template: None, shade: None }
    }

    /// The same garment in a template and a shade.
    #[must_use]
    pub const fn dyed(self, template: u32, shade: f64) -> Self {
        Self { template: Some(template), shade: Some(shade), ..self }
    }
}

/// A body to dress.
#[derive(Clone, Debug, PartialEq)]
pub struct Wearer {
    /// Its Setup.
    pub setup: SetupId,
    /// A sister Setup, whose cut of a garment it wears if there is none for its own.
    pub fallback: Option<SetupId>,
    /// The palette that dyes are laid over. The server knows it, and no table does.
    pub base_palette: DataId,
    /// What a creature has before any garment: its head, and the colours of its hair, skin and eyes.
    pub face: ObjDesc,
}

impl Wearer {
    /// The base palette of players.
    pub const PLAYER_PALETTE: DataId = DataId(0x0400_007E);

    /// A body with the players' base palette, and no face of its own.
    pub fn new(setup: SetupId) -> Self {
        Self { setup, fallback: None, base_palette: Self::PLAYER_PALETTE, face: ObjDesc::default() }
    }

    /// The ObjDesc of a creature that wears `garments`, innermost first. It also undoes whatever the
    /// creature wore before.
    ///
    /// # Errors
    /// A record is missing or damaged, or the garments need more entries than an ObjDesc has room for.
    pub fn wearing(&self, garments: &[Garment], assets: &Assets) -> Result<ObjDesc, LookError> {
        let (mut desc, mut covered) = (self.face.clone(), vec![HEAD]);
        for garment in garments {
            let table: ClothingTable = assets.record_as(garment.table)?;
            if let Some(base) = self.base_in(&table) {
                covered.extend(base.entries.iter().map(|entry| entry.part as usize));
                add_meshes(&mut desc, base)?;
                add_dyes(&mut desc, &table, garment, assets)?;
            }
        }
        let model = assets.load::<Model>(self.setup)?;
        for (index, &mesh) in model.meshes().iter().enumerate() {
            if !covered.contains(&index) {
                add_swap(&mut desc, PartSwap { index, mesh })?;
            }
        }
        Ok(self.finish(desc))
    }

    /// The ObjDesc of an object that is drawn by itself, such as a shirt on the ground. With neither
    /// a template nor a shade it isn't dyed.
    ///
    /// # Errors
    /// As for [`Self::wearing`].
    pub fn alone(&self, garment: Garment, assets: &Assets) -> Result<ObjDesc, LookError> {
        let (mut desc, table) = (ObjDesc::default(), assets.record_as(garment.table)?);
        if let Some(base) = self.base_in(&table) {
            add_meshes(&mut desc, base)?;
            if garment.template.is_some() || garment.shade.is_some() {
                add_dyes(&mut desc, &table, &garment, assets)?;
            }
        }
        Ok(self.finish(desc))
    }

    fn base_in<'a>(&self, table: &'a ClothingTable) -> Option<&'a ClothingBase> {
        let find = |setup| table.bases.iter().find(|base| base.setup == setup);
        find(self.setup).or_else(|| find(self.fallback?))
    }

    /// The base palette is sent only with sub-palettes.
    fn finish(&self, mut desc: ObjDesc) -> ObjDesc {
        let is_dyed = !desc.paint.sub_palettes.is_empty();
        desc.paint.palette = if is_dyed { self.base_palette } else { DataId(0) };
        desc
    }
}

fn push<T>(list: &mut Vec<T>, item: T, what: &'static str) -> Result<(), LookError> {
    if list.len() >= u8::MAX.into() {
        return Err(LookError::TooMany(what));
    }
    list.push(item);
    Ok(())
}

/// A part swap that is listed already moves to the end.
fn add_swap(desc: &mut ObjDesc, swap: PartSwap) -> Result<(), LookError> {
    desc.swaps.retain(|&listed| listed != swap);
    push(&mut desc.swaps, swap, "part swaps")
}

fn add_meshes(desc: &mut ObjDesc, base: &ClothingBase) -> Result<(), LookError> {
    for entry in &base.entries {
        let index = entry.part as usize;
        let part = u8::try_from(index).or(Err(LookError::NoSuchPart(index)))?;
        add_swap(desc, PartSwap { index, mesh: entry.mesh })?;
        for pair in &entry.textures {
            let swap = TextureSwap { part, old: pair.old, new: pair.new };
            if !desc.paint.textures.contains(&swap) {
                push(&mut desc.paint.textures, swap, "texture swaps")?;
            }
        }
    }
    Ok(())
}

fn add_dyes(
    desc: &mut ObjDesc,
    table: &ClothingTable,
    garment: &Garment,
    assets: &Assets,
) -> Result<(), LookError> {
    let asked = table.templates.iter().find(|it| it.template == garment.template.unwrap_or(0));
    // The server keeps a shade as an f32.
    let shade = f64::from(garment.shade.unwrap_or(0.0) as f32);
    for dye in asked.or(table.templates.first()).iter().flat_map(|template| &template.dyes) {
        let set = assets.load::<Kept<PaletteSet>>(dye.set)?;
        let Some(palette) = palette_of_shade(&set.0, shade) else { continue };
        for range in &dye.ranges {
            let range = sub_palette(table.id, palette, range.first, range.count)?;
            push(&mut desc.paint.sub_palettes, range, "sub-palettes")?;
        }
    }
    Ok(())
}

/// The Palette that a shade from 0 to 1 picks from a set. An empty set, or any other shade, picks none.
pub fn palette_of_shade(set: &PaletteSet, shade: f64) -> Option<DataId> {
    let place = (set.palettes.len() as f64 - 0.000_001) * shade;
    set.palettes.get(place as usize).copied().filter(|_| (0.0..=1.0).contains(&shade))
}

fn sub_palette(
    table: DataId,
    palette: DataId,
    first: u32,
    count: u32,
) -> Result<SubPalette, LoadError> {
    let (first, count) = (first as usize, count as usize);
    if first >= COLORS || count > COLORS {
        let reason = format!("a dye has {count} colours from {first}, and a palette has 2,048");
        return Err(undrawable(table, reason));
    }
    // The whole palette's 256 units are written as 0.
    Ok(SubPalette { palette, offset: (first / UNIT) as u8, length: (count / UNIT) as u8 })
}
