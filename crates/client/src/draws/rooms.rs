//! Where each shape's solid instances go. They lie side by side, so that one call draws them all.

use std::ops::Range;

use super::grow;

/// In a draw, first [book](Self::book) room for every instance, then [lay the rooms out](Self::lay_out),
/// and then [take](Self::take) just what was booked.
#[derive(Clone, Debug, Default)]
pub(super) struct Rooms {
    /// For each shape's number, how many instances it has booked, and later where its next one goes.
    places: Vec<u32>,
    /// The shapes that have any, in the order of their rooms.
    shapes: Vec<u32>,
}

impl Rooms {
    pub(super) fn clear(&mut self) {
        self.shapes.drain(..).for_each(|shape| self.places[shape as usize] = 0);
    }

    #[inline]
    pub(super) fn book(&mut self, shape: u32, count: u32) {
        grow(&mut self.places, shape as usize + 1);
        let booked = &mut self.places[shape as usize];
        if *booked == 0 {
            self.shapes.push(shape);
        }
        *booked += count;
    }

    /// Returns the size of all the rooms together.
    pub(super) fn lay_out(&mut self) -> u32 {
        let place =
            |start, &shape| start + std::mem::replace(&mut self.places[shape as usize], start);
        self.shapes.iter().fold(0, place)
    }

    #[inline]
    pub(super) fn take(&mut self, shape: u32, count: usize) -> Range<usize> {
        let place = &mut self.places[shape as usize];
        *place += count as u32;
        *place as usize - count..*place as usize
    }

    /// Each shape with its room, once they are full.
    pub(super) fn filled(&self) -> impl Iterator<Item = (u32, Range<u32>)> {
        self.shapes.iter().scan(0, |start, &shape| {
            let end = self.places[shape as usize];
            Some((shape, std::mem::replace(start, end)..end))
        })
    }
}
