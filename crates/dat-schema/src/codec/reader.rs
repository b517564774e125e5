//! A cursor over one record's bytes.

use super::{Codec, DecodeError, DecodeFault, Decoded, Field, Quirk};
use crate::{DataId, GfxObjId};

/// What a packed mesh id is an offset from.
pub(super) const MESH_BASE: u32 = 0x0100_0000;

pub(crate) struct Reader<'a> {
    id: DataId,
    all: &'a [u8],
    rest: &'a [u8],
    /// Where the quirks go, if anybody wants them.
    quirks: Option<&'a mut Vec<Quirk>>,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(id: DataId, bytes: &'a [u8]) -> Self {
        Self { id, all: bytes, rest: bytes, quirks: None }
    }

    pub(crate) fn noting(self, quirks: Option<&'a mut Vec<Quirk>>) -> Self {
        Self { quirks, ..self }
    }

    /// Notes that what was read from `start` on isn't what the writer would choose.
    fn note_quirk(&mut self, start: usize) {
        let bytes = &self.all[start..self.offset()];
        if let Some(quirks) = &mut self.quirks {
            quirks.push(Quirk { offset: start, bytes: bytes.to_vec() });
        }
    }

    pub(crate) fn id(&self) -> DataId {
        self.id
    }

    pub(crate) fn offset(&self) -> usize {
        self.all.len() - self.rest.len()
    }

    pub(crate) fn error_at(&self, offset: usize, field: Field, fault: DecodeFault) -> DecodeError {
        DecodeError { id: self.id, offset, field, fault }
    }

    fn error(&self, field: Field, fault: DecodeFault) -> DecodeError {
        self.error_at(self.offset(), field, fault)
    }

    pub(crate) fn bytes<const N: usize>(&mut self, field: Field) -> Decoded<[u8; N]> {
        let (bytes, rest) = self
            .rest
            .split_first_chunk()
            .ok_or_else(|| self.error(field, DecodeFault::CutShort))?;
        self.rest = rest;
        Ok(*bytes)
    }

    pub(crate) fn read<T: Codec>(&mut self, field: Field) -> Decoded<T> {
        T::read(self, field)
    }

    pub(crate) fn read_if<T: Codec>(&mut self, present: bool, field: Field) -> Decoded<Option<T>> {
        present.then(|| self.read(field)).transpose()
    }

    pub(crate) fn items<T: Codec>(&mut self, count: usize, field: Field) -> Decoded<Vec<T>> {
        self.repeat(count, T::MIN_SIZE, field, |reader| reader.read(field))
    }

    pub(crate) fn items_if<T: Codec>(
        &mut self,
        present: bool,
        count: usize,
        field: Field,
    ) -> Decoded<Option<Vec<T>>> {
        present.then(|| self.items(count, field)).transpose()
    }

    /// Refuses a count of items that the rest of the record can't hold.
    pub(crate) fn require_room(&self, count: usize, min_size: usize, field: Field) -> Decoded<()> {
        if count.saturating_mul(min_size) > self.rest.len() {
            return Err(self.error(field, DecodeFault::CountTooLarge(count)));
        }
        Ok(())
    }

    /// Copies `size` bytes at once.
    pub(crate) fn bulk(&mut self, size: usize, field: Field) -> Decoded<Vec<u8>> {
        self.require_room(size, 1, field)?;
        let (bytes, rest) = self.rest.split_at(size);
        self.rest = rest;
        Ok(bytes.to_vec())
    }

    /// Reads `count` items of at least `min_size` bytes each, refusing a count that can't fit.
    pub(crate) fn repeat<T>(
        &mut self,
        count: usize,
        min_size: usize,
        field: Field,
        mut read: impl FnMut(&mut Self) -> Decoded<T>,
    ) -> Decoded<Vec<T>> {
        self.require_room(count, min_size, field)?;
        let mut items = Vec::with_capacity(count);
        for _ in 0..count {
            items.push(read(self)?);
        }
        Ok(items)
    }

    /// Skips to a multiple of 4 from the record's start.
    pub(crate) fn align(&mut self, field: Field) -> Decoded<()> {
        let (start, mut is_zero) = (self.offset(), true);
        while !self.offset().is_multiple_of(4) {
            is_zero &= self.read::<u8>(field)? == 0;
        }
        if !is_zero {
            self.note_quirk(start);
        }
        Ok(())
    }

    /// A count of 1, 2 or 4 bytes; the first byte's top bits tell which.
    pub(crate) fn compact_count(&mut self, field: Field) -> Decoded<usize> {
        let start = self.offset();
        let first = usize::from(self.read::<u8>(field)?);
        if first < 0x80 {
            return Ok(first);
        }
        let high = (first & 0x3F) << 8 | usize::from(self.read::<u8>(field)?);
        let (count, least) = match first {
            ..0xC0 => (high, 0x80),
            _ => (high << 16 | usize::from(self.read::<u16>(field)?), 0x4000),
        };
        if count < least {
            self.note_quirk(start);
        }
        Ok(count)
    }

    pub(crate) fn compact_list<T: Codec>(&mut self, field: Field) -> Decoded<Vec<T>> {
        let count = self.compact_count(field)?;
        self.items(count, field)
    }

    /// A mesh id of 2 or 4 bytes; bit 15 tells which.
    pub(crate) fn packed_mesh_id(&mut self, field: Field) -> Decoded<GfxObjId> {
        let start = self.offset();
        let first = u32::from(self.read::<u16>(field)?);
        let offset = match first & 0x8000 {
            0 => first,
            _ => (first & 0x3FFF) << 16 | u32::from(self.read::<u16>(field)?),
        };
        if first & 0x4000 != 0 || (first & 0x8000 != 0 && offset < 0x4000) {
            self.note_quirk(start);
        }
        Ok(GfxObjId(MESH_BASE + offset))
    }

    pub(crate) fn finish(self) -> Decoded<()> {
        match self.rest.len() {
            0 => Ok(()),
            extra => Err(self.error("the last field", DecodeFault::TrailingBytes(extra))),
        }
    }
}
