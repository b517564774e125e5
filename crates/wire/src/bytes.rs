//! Reading and writing the fields that messages are made of. All are little-endian.

use acanim_dat_schema::{DataId, MotionCommand};
use glam::Vec3;

use super::{ServerId, Stamp, WireError};

/// Set in the first half of a packed number that has a second half.
const IS_LONG: u16 = 0x8000;
/// A packed id is an offset of up to 30 bits from the first id of its type.
const MAX_PACKED_OFFSET: u32 = 0x3FFF_FFFF;

/// Reads fields in order. Each read names its field, for the error.
pub(super) struct Reader<'a> {
    /// The bytes that haven't been read yet.
    pub(super) rest: &'a [u8],
    length: usize,
}

impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, length: bytes.len() }
    }

    /// Reads a body that stands alone, and returns it with the bytes that follow it. Unlike a whole
    /// message, it must have its final padding.
    pub(super) fn body<T>(
        bytes: &'a [u8],
        read: impl FnOnce(&mut Self) -> Result<T, WireError>,
    ) -> Result<(T, &'a [u8]), WireError> {
        let mut reader = Self::new(bytes);
        let body = read(&mut reader)?;
        if !reader.offset().is_multiple_of(4) {
            return Err(WireError::CutShort("padding"));
        }
        Ok((body, reader.rest))
    }

    /// How many bytes have been read.
    pub(super) fn offset(&self) -> usize {
        self.length - self.rest.len()
    }

    /// Skips to a multiple of 4 bytes, or to the end: a message may lack its final padding.
    pub(super) fn align(&mut self) {
        let padding = self.offset().next_multiple_of(4) - self.offset();
        self.rest = self.rest.get(padding..).unwrap_or_default();
    }

    pub(super) fn slice(
        &mut self,
        length: usize,
        field: &'static str,
    ) -> Result<&'a [u8], WireError> {
        let (bytes, rest) = self.rest.split_at_checked(length).ok_or(WireError::CutShort(field))?;
        self.rest = rest;
        Ok(bytes)
    }

    /// Reads `count` items. The list grows only as they are read, so a wrong count costs no memory.
    pub(super) fn list<T>(
        &mut self,
        count: u32,
        read: impl Fn(&mut Self) -> Result<T, WireError>,
    ) -> Result<Vec<T>, WireError> {
        (0..count).map(|_| read(self)).collect()
    }

    pub(super) fn u8(&mut self, field: &'static str) -> Result<u8, WireError> {
        self.take(field).map(u8::from_le_bytes)
    }

    pub(super) fn id(&mut self, field: &'static str) -> Result<ServerId, WireError> {
        self.u32(field).map(ServerId)
    }

    pub(super) fn stamp(&mut self) -> Result<Stamp, WireError> {
        self.u16("stamps").map(Stamp)
    }

    pub(super) fn vector(&mut self, field: &'static str) -> Result<Vec3, WireError> {
        self.reals(field).map(Vec3::from)
    }

    /// A number of up to 31 bits, in 2 or 4 bytes.
    pub(super) fn packed(&mut self, field: &'static str) -> Result<u32, WireError> {
        let first = self.u16(field)?;
        if first & IS_LONG == 0 {
            return Ok(first.into());
        }
        Ok(u32::from(first & !IS_LONG) << 16 | u32::from(self.u16(field)?))
    }

    /// An id that is sent as its offset from `base`.
    pub(super) fn packed_id(
        &mut self,
        base: u32,
        field: &'static str,
    ) -> Result<DataId, WireError> {
        self.packed(field).map(|offset| DataId(base + (offset & MAX_PACKED_OFFSET)))
    }

    pub(super) fn take<const N: usize>(
        &mut self,
        field: &'static str,
    ) -> Result<[u8; N], WireError> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or(WireError::CutShort(field))?;
        self.rest = rest;
        Ok(*bytes)
    }

    pub(super) fn u16(&mut self, field: &'static str) -> Result<u16, WireError> {
        self.take(field).map(u16::from_le_bytes)
    }

    pub(super) fn u32(&mut self, field: &'static str) -> Result<u32, WireError> {
        self.take(field).map(u32::from_le_bytes)
    }

    pub(super) fn reals<const N: usize>(
        &mut self,
        field: &'static str,
    ) -> Result<[f32; N], WireError> {
        let mut reals = [0.0; N];
        for real in &mut reals {
            *real = self.real(field)?;
        }
        Ok(reals)
    }

    pub(super) fn real(&mut self, field: &'static str) -> Result<f32, WireError> {
        finite(f32::from_le_bytes(self.take(field)?), field)
    }

    /// A command that is sent as its index in the client's list.
    pub(super) fn command_index(
        &mut self,
        field: &'static str,
    ) -> Result<MotionCommand, WireError> {
        let index = self.u16(field)?;
        MotionCommand::from_index(index).ok_or(WireError::UnknownIndex(index))
    }

    /// A command that is sent whole. It may be the field's `default`, even if that is no command.
    pub(super) fn command(
        &mut self,
        field: &'static str,
        default: MotionCommand,
    ) -> Result<MotionCommand, WireError> {
        let command = MotionCommand(self.u32(field)?);
        if command == default { Ok(command) } else { index_of(command).map(|_| command) }
    }
}

/// The bytes that have been written so far.
#[derive(Default)]
pub(super) struct Writer(pub(super) Vec<u8>);

impl Writer {
    /// The bytes that `write` writes.
    pub(super) fn collect(
        write: impl FnOnce(&mut Self) -> Result<(), WireError>,
    ) -> Result<Vec<u8>, WireError> {
        let mut writer = Self::default();
        write(&mut writer).map(|()| writer.0)
    }

    pub(super) fn bytes(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    pub(super) fn stamps(&mut self, stamps: &[Stamp]) {
        stamps.iter().for_each(|stamp| self.u16(stamp.0));
    }

    pub(super) fn vector(&mut self, vector: Vec3, field: &'static str) -> Result<(), WireError> {
        self.reals(&vector.to_array(), field)
    }

    /// Takes 2 bytes for any number that fits in them, as the ACE server does.
    pub(super) fn packed(&mut self, number: u32, field: &'static str) -> Result<(), WireError> {
        let (high, low) = ((number >> 16) as u16, number as u16);
        if high >= IS_LONG {
            return Err(WireError::DoesNotFit(field));
        }
        if number >= IS_LONG.into() {
            self.u16(high | IS_LONG);
        }
        self.u16(low);
        Ok(())
    }

    pub(super) fn packed_id(
        &mut self,
        id: DataId,
        base: u32,
        field: &'static str,
    ) -> Result<(), WireError> {
        let offset = id.0.checked_sub(base).filter(|&offset| offset <= MAX_PACKED_OFFSET);
        self.packed(offset.ok_or(WireError::DoesNotFit(field))?, field)
    }

    pub(super) fn u16(&mut self, value: u16) {
        self.0.extend(value.to_le_bytes());
    }

    pub(super) fn u32(&mut self, value: u32) {
        self.0.extend(value.to_le_bytes());
    }

    pub(super) fn reals(&mut self, reals: &[f32], field: &'static str) -> Result<(), WireError> {
        reals.iter().try_for_each(|&real| finite(real, field).map(|real| self.u32(real.to_bits())))
    }

    pub(super) fn command_index(&mut self, command: MotionCommand) -> Result<(), WireError> {
        index_of(command).map(|index| self.u16(index))
    }

    pub(super) fn command(&mut self, command: MotionCommand) -> Result<(), WireError> {
        index_of(command).map(|_| self.u32(command.0))
    }

    /// Adds zeros up to a multiple of 4 bytes.
    pub(super) fn align(&mut self) {
        self.0.resize(self.0.len().next_multiple_of(4), 0);
    }
}

/// `bit` if `is_set`, else 0.
pub(super) fn flag<T: Default>(is_set: bool, bit: T) -> T {
    if is_set { bit } else { T::default() }
}

/// A length or an index as the narrower number that the format has for it.
pub(super) fn narrow<T: TryFrom<usize>>(count: usize, field: &'static str) -> Result<T, WireError> {
    T::try_from(count).map_err(|_| WireError::DoesNotFit(field))
}

fn index_of(command: MotionCommand) -> Result<u16, WireError> {
    command.index().ok_or(WireError::UnknownCommand(command))
}

fn finite(real: f32, field: &'static str) -> Result<f32, WireError> {
    if real.is_finite() { Ok(real) } else { Err(WireError::NotFinite(field)) }
}
