//! Where things are, as the server says it: a cell, and an origin within that cell's block.

use std::fmt;

use acanim_dat_schema::Frame;
use glam::{Vec2, Vec3};

use super::bytes::{Reader, Writer};
use super::{PlaceStamps, WireError};

/// The side of a block, in metres.
const BLOCK_SIZE: f32 = 192.0;
/// The side of an outdoor cell. A block has 8 × 8.
const CELL_SIZE: f32 = 24.0;

/// Names a cell. The top byte is its block's x, the next its y, and the low half the cell within
/// that block. 0 means nowhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct CellId(pub u32);

impl CellId {
    /// Whether it is inside a building or a dungeon.
    pub const fn is_indoors(self) -> bool {
        self.0 & 0xFFFF >= 0x100
    }

    /// Its block, as an anchor.
    pub const fn block(self) -> Anchor {
        Anchor((self.0 >> 16) as u16)
    }
}

impl fmt::Display for CellId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#010X}", self.0)
    }
}

/// A point in a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Point {
    /// The cell.
    pub cell: CellId,
    /// From the corner of the cell's block, indoors too.
    pub origin: Vec3,
}

impl Point {
    pub(super) fn read(reader: &mut Reader<'_>) -> Result<Self, WireError> {
        let cell = CellId(reader.u32("position")?);
        Ok(Self { cell, origin: reader.reals("position")?.into() })
    }

    pub(super) fn write(&self, writer: &mut Writer) -> Result<(), WireError> {
        writer.u32(self.cell.0);
        writer.reals(&self.origin.to_array(), "position")
    }
}

/// A point in a cell, with a rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Position {
    /// The cell.
    pub cell: CellId,
    /// Its origin is from the corner of the cell's block, indoors too.
    pub frame: Frame,
}

impl Position {
    pub(super) fn read(reader: &mut Reader<'_>) -> Result<Self, WireError> {
        let cell = CellId(reader.u32("position")?);
        Ok(Self { cell, frame: reader.reals::<7>("position")?.into() })
    }

    pub(super) fn write(&self, writer: &mut Writer) -> Result<(), WireError> {
        writer.u32(self.cell.0);
        writer.reals(&<[f32; 7]>::from(self.frame), "position")
    }
}

/// Where a client says that its player is, and which of the server's messages it has seen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    /// Where.
    pub position: Position,
    /// The player's latest stamps.
    pub stamps: PlaceStamps,
}

impl Place {
    pub(super) fn read(reader: &mut Reader<'_>) -> Result<Self, WireError> {
        Ok(Self { position: Position::read(reader)?, stamps: PlaceStamps::read(reader)? })
    }

    pub(super) fn write(&self, writer: &mut Writer) -> Result<(), WireError> {
        self.position.write(writer)?;
        self.stamps.write(writer);
        Ok(())
    }
}

/// The block whose corner is the origin of the host's space: x in the high byte, y in the low.
///
/// An `f32` has steps of 4 mm across the whole map, so a client keeps its anchor near its player.
///
/// ```
/// use acanim_wire::glam::Vec3;
/// use acanim_wire::{Anchor, CellId, Point};
///
/// let point = Point { cell: CellId(0xAAB3_0008), origin: Vec3::new(10.0, 180.0, 5.0) };
/// let flat = Anchor(0xA9B4).flatten(point);
/// assert_eq!(flat, Vec3::new(202.0, -12.0, 5.0));
/// assert_eq!(Anchor(0xA9B4).outdoors(flat), point);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Anchor(pub u16);

impl Anchor {
    fn coordinates(self) -> Vec2 {
        self.0.to_be_bytes().map(f32::from).into()
    }

    /// Where the corner of `block` is in the host's space.
    pub fn corner_of(self, block: Self) -> Vec3 {
        ((block.coordinates() - self.coordinates()) * BLOCK_SIZE).extend(0.0)
    }

    /// Whether `block` is this one, or one of the eight around it.
    pub fn adjoins(self, block: Self) -> bool {
        (block.coordinates() - self.coordinates()).abs().max_element() <= 1.0
    }

    /// Where a server's point is in the host's space.
    pub fn flatten(self, point: Point) -> Vec3 {
        point.origin + self.corner_of(point.cell.block())
    }

    /// The root in the host's space that a server's position stands for.
    pub fn root(self, Position { cell, frame }: Position) -> Frame {
        Frame::new(self.flatten(Point { cell, origin: frame.origin }), frame.rotation)
    }

    /// A point of the host's space as the server would name it outdoors. Beyond the map's edge it
    /// is in the nearest cell.
    pub fn outdoors(self, flat: Vec3) -> Point {
        let block = self.coordinates() + (flat.truncate() / BLOCK_SIZE).floor();
        let block = Self(u16::from_be_bytes(block.to_array().map(|axis| axis as u8)));
        let origin = flat - self.corner_of(block);
        let [x, y] = [origin.x, origin.y].map(|axis| ((axis / CELL_SIZE) as u32).min(7));
        Point { cell: CellId((u32::from(block.0) << 16) + 1 + 8 * x + y), origin }
    }

    /// A root as the server would name it: in `cell` if that is indoors, else outdoors.
    pub fn position(self, root: Frame, cell: CellId) -> Position {
        let Point { cell, origin } = if cell.is_indoors() {
            Point { cell, origin: root.origin - self.corner_of(cell.block()) }
        } else {
            self.outdoors(root.origin)
        };
        Position { cell, frame: Frame::new(origin, root.rotation) }
    }
}
