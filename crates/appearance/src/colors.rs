//! Palettes, and the mixes of them that an ObjDesc asks for.

use std::ops::Range;

use acanim_dat_schema::records::Palette;
use acanim_dat_schema::{Asset, Assets, DataId, LoadError, RecordKind};
use acanim_wire::SubPalette;

use crate::LookError;
use crate::error::undrawable;

pub(crate) const COLORS: usize = 2048;
/// An ObjDesc replaces colours in units of this many.
pub(crate) const UNIT: usize = 8;
pub(crate) const UNITS: usize = COLORS / UNIT;

/// The 2,048 colours that an indexed texture is drawn with, each as red, green, blue and alpha.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Colors(pub [[u8; 4]; COLORS]);

/// A palette of 256 colours is widened by repeating each 8 times. Fails for any other length but
/// 2,048.
impl TryFrom<&Palette> for Colors {
    type Error = LoadError;

    fn try_from(palette: &Palette) -> Result<Self, LoadError> {
        let repeats = match palette.colours.len() {
            COLORS => 1,
            UNITS => UNIT,
            other => {
                return Err(undrawable(palette.id, format!("it has {other} colours, not 2,048")));
            }
        };
        Ok(Self(std::array::from_fn(|index| palette.colours[index / repeats].to_rgba())))
    }
}

impl Asset for Colors {
    type Id = DataId;
    type Record = Palette;
    const KIND: RecordKind = RecordKind::Palette;

    fn build(palette: Palette, _: &Assets) -> Result<Self, LoadError> {
        Self::try_from(&palette)
    }
}

/// For each unit of a palette, the Palette that its colours come from.
pub(crate) type Mix = [DataId; UNITS];

/// The units that a sub-palette replaces.
pub(crate) fn units_of(range: SubPalette) -> Result<Range<usize>, LookError> {
    let (start, length) = (usize::from(range.offset), usize::from(range.length));
    let end = start + if length == 0 { UNITS } else { length };
    if end <= UNITS { Ok(start..end) } else { Err(LookError::PastThePalette(range.palette)) }
}

/// The part of a [`Mix`] that one texture shows: the first unit of each run, with its Palette. Two
/// people with one skin and different shirts have the same runs for their faces, and so share them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Runs(Vec<(u8, DataId)>);

impl Runs {
    pub(crate) fn of_one(palette: DataId) -> Self {
        Self(vec![(0, palette)])
    }

    pub(crate) fn of(mix: &Mix, is_used: &[bool; UNITS]) -> Self {
        let used = (0..=u8::MAX).zip(*mix).filter(|&(unit, _)| is_used[usize::from(unit)]);
        let mut runs: Vec<_> = used.collect();
        runs.dedup_by_key(|&mut (_, palette)| palette);
        // The first run may as well start at 0, and then it equals that of an undyed texture.
        runs.iter_mut().take(1).for_each(|(start, _)| *start = 0);
        Self(runs)
    }

    /// `None` if there are no runs, as for a texture that isn't indexed.
    pub(crate) fn colors(&self, assets: &Assets) -> Result<Option<Colors>, LoadError> {
        let (mut mixed, mut end) = (Colors([[0; 4]; COLORS]), COLORS);
        for &(unit, palette) in self.0.iter().rev() {
            let run = usize::from(unit) * UNIT..end;
            end = run.start;
            mixed.0[run.clone()].copy_from_slice(&assets.load::<Colors>(palette)?.0[run]);
        }
        Ok((!self.0.is_empty()).then_some(mixed))
    }
}
