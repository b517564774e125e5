//! Turns a picture back into the indices of the texture that it replaces, so that it takes the same
//! dyes.

use rustc_hash::FxHashMap;

use super::png_file::{Pixels, Rgba};
use crate::records::{Palette, Texture};

/// A dye replaces a palette's colours in runs of this many.
const RUN: usize = 8;
/// Under a clip map, the indices below this are holes.
const HOLES: u16 = 8;
/// A colour with less alpha than this is more clear than not.
const HALF_CLEAR: u8 = 128;

/// An indexed texture that is being replaced.
pub(super) struct Original<'a> {
    texture: &'a Texture,
    indices: Vec<u16>,
    colours: Vec<Rgba>,
    /// The indices in the runs that it shows. The rest of the palette is for other things: a shirt
    /// with one of those would change with its wearer's hair.
    usable: Vec<u16>,
}

impl<'a> Original<'a> {
    /// `None` if the two can't be drawn together.
    pub(super) fn new(texture: &'a Texture, palette: &Palette) -> Option<Self> {
        let indices: Vec<u16> = match texture.format {
            Texture::P8 => texture.data.iter().map(|&index| index.into()).collect(),
            _ => texture.data.as_chunks().0.iter().map(|&it| u16::from_le_bytes(it)).collect(),
        };
        let pixels = u64::from(texture.width) * u64::from(texture.height);
        let length = palette.colours.len();
        if pixels == 0
            || pixels != indices.len() as u64
            || ![Palette::COLOURS, Palette::SHORT].contains(&length)
        {
            return None;
        }
        let colour = |index| palette.colours[index * length / Palette::COLOURS];
        let colours = (0..Palette::COLOURS).map(|it| colour(it).to_rgba());
        let mut is_shown = [false; Palette::COLOURS / RUN];
        indices.iter().for_each(|&index| is_shown[place_of(index) / RUN] = true);
        let usable = (0..Palette::COLOURS as u16).filter(|&index| is_shown[place_of(index) / RUN]);
        Some(Self { texture, indices, colours: colours.collect(), usable: usable.collect() })
    }

    /// The picture as data in the original's format. The error is the column and row of the first
    /// pixel that has another colour. With `snap` those take the nearest, and only a pixel that is
    /// erased can fail, if the original has nothing clear.
    pub(super) fn data_for(&self, picture: &Pixels, snap: bool) -> Result<Vec<u8>, [u32; 2]> {
        let mut by_colour: FxHashMap<Rgba, Vec<u16>> = FxHashMap::default();
        for &index in &self.usable {
            by_colour.entry(self.colour(index)).or_default().push(index);
        }
        let (mut nearest, mut data) = (FxHashMap::default(), Vec::new());
        for (count, &pixel) in (0..).zip(picture.all()) {
            let place = [count % picture.width, count / picture.width];
            let before = self.index_under(place, picture);
            let index = match self.exact(pixel, before, &by_colour) {
                Some(index) => index,
                // Near colours share one search, which bounds the work for a large photograph.
                None if snap => {
                    let wanted = rounded(pixel);
                    let near = *nearest.entry(wanted).or_insert_with(|| self.nearest(wanted));
                    let colour = near.map_or(wanted, |index| self.colour(index));
                    self.exact(colour, before, &by_colour).ok_or(place)?
                }
                None => return Err(place),
            };
            let size = if self.texture.format == Texture::P8 { 1 } else { 2 };
            data.extend_from_slice(&index.to_le_bytes()[..size]);
        }
        Ok(data)
    }

    fn colour(&self, index: u16) -> Rgba {
        self.colours[place_of(index)]
    }

    /// The original's index at the same spot of the image, whatever the picture's size.
    fn index_under(&self, [x, y]: [u32; 2], picture: &Pixels) -> u16 {
        let scaled = |at: u32, to: u32, from: u32| u64::from(at) * u64::from(to) / u64::from(from);
        let Texture { width, height, .. } = *self.texture;
        let (x, y) = (scaled(x, width, picture.width), scaled(y, height, picture.height));
        self.indices[(y * u64::from(width) + x) as usize]
    }

    /// Two dyes may have the same colour, so a pixel stays as near as it can to the index that it
    /// had `before`. A clear pixel is a hole, if the original has any.
    fn exact(
        &self,
        pixel: Rgba,
        before: u16,
        by_colour: &FxHashMap<Rgba, Vec<u16>>,
    ) -> Option<u16> {
        let is_clear = pixel[3] == 0;
        if self.colour(before) == pixel || (is_clear && before < HOLES) {
            return Some(before);
        }
        if is_clear && self.usable.first() == Some(&0) {
            return Some(0);
        }
        let alike = by_colour.get(&pixel)?;
        let after = alike.partition_point(|&index| index < before.max(HOLES));
        let neighbours = alike[after.saturating_sub(1)..].iter().take(2).copied();
        neighbours.min_by_key(|&index| (index < HOLES, index.abs_diff(before)))
    }

    /// A clear pixel takes only a clear colour, and any other pixel takes one only as a last resort.
    fn nearest(&self, wanted: Rgba) -> Option<u16> {
        let distance = |index| -> u32 {
            let pairs = wanted.into_iter().zip(self.colour(index)).take(3);
            pairs.map(|(first, second)| u32::from(first.abs_diff(second)).pow(2)).sum()
        };
        let is_clear = |index| self.colour(index)[3] < HALF_CLEAR;
        let usable = self.usable.iter().copied().filter(|&index| wanted[3] > 0 || is_clear(index));
        usable.min_by_key(|&index| (is_clear(index), index < HOLES, distance(index)))
    }
}

/// One colour for all that are near it. It is either opaque or wholly clear.
fn rounded(pixel: Rgba) -> Rgba {
    let [red, green, blue, _] = pixel.map(|channel| channel & !3 | 2);
    if pixel[3] < HALF_CLEAR { [0; 4] } else { [red, green, blue, u8::MAX] }
}

/// Only an index's low bits count.
fn place_of(index: u16) -> usize {
    usize::from(index) % Palette::COLOURS
}
