//! A buffer that one record is written into.

use super::reader::MESH_BASE;
use super::{Codec, EncodeError, Encoded, Field};
use crate::{DataId, GfxObjId};

const TOO_LONG: &str = "has more items than its count can hold";

pub(crate) struct Writer {
    id: DataId,
    bytes: Vec<u8>,
}

impl Writer {
    pub(crate) fn new(id: DataId) -> Self {
        Self { id, bytes: Vec::new() }
    }

    fn error(&self, field: Field, reason: &'static str) -> EncodeError {
        EncodeError { id: self.id, field, reason }
    }

    pub(crate) fn require(&self, holds: bool, field: Field, reason: &'static str) -> Encoded {
        if holds { Ok(()) } else { Err(self.error(field, reason)) }
    }

    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    pub(crate) fn write<T: Codec>(&mut self, value: &T, field: Field) -> Encoded {
        value.write(self, field)
    }

    /// Writes a section that a flag announces, which must be there exactly when it is `flagged`.
    pub(crate) fn section<T>(
        &mut self,
        flagged: bool,
        section: &Option<T>,
        field: Field,
        write: impl FnOnce(&mut Self, &T, Field) -> Encoded,
    ) -> Encoded {
        self.require(
            flagged == section.is_some(),
            field,
            "must be present exactly when the flags say so",
        )?;
        section.as_ref().map_or(Ok(()), |value| write(self, value, field))
    }

    pub(crate) fn write_if<T: Codec>(
        &mut self,
        flagged: bool,
        value: &Option<T>,
        field: Field,
    ) -> Encoded {
        self.section(flagged, value, field, Self::write)
    }

    pub(crate) fn items<T: Codec>(&mut self, items: &[T], field: Field) -> Encoded {
        items.iter().try_for_each(|item| item.write(self, field))
    }

    /// Writes items whose count is stored elsewhere.
    pub(crate) fn exactly<T: Codec>(&mut self, count: usize, items: &[T], field: Field) -> Encoded {
        self.require(items.len() == count, field, "has the wrong number of items")?;
        self.items(items, field)
    }

    pub(crate) fn items_if<T: Codec>(
        &mut self,
        flagged: bool,
        count: usize,
        items: &Option<Vec<T>>,
        field: Field,
    ) -> Encoded {
        self.section(flagged, items, field, |writer, items, field| {
            writer.exactly(count, items, field)
        })
    }

    pub(crate) fn length<N: Codec + TryFrom<usize>>(
        &mut self,
        length: usize,
        field: Field,
    ) -> Encoded {
        let count = N::try_from(length).map_err(|_| self.error(field, TOO_LONG))?;
        self.write(&count, field)
    }

    pub(crate) fn align(&mut self) {
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
    }

    pub(crate) fn compact_count(&mut self, count: usize, field: Field) -> Encoded {
        let [b0, b1, b2, b3] = (count as u32).to_be_bytes();
        match count {
            0..0x80 => self.bytes(&[b3]),
            0x80..0x4000 => self.bytes(&[b2 | 0x80, b3]),
            0x4000..0x4000_0000 => self.bytes(&[b0 | 0xC0, b1, b3, b2]),
            _ => return Err(self.error(field, TOO_LONG)),
        }
        Ok(())
    }

    pub(crate) fn compact_list<T: Codec>(&mut self, items: &[T], field: Field) -> Encoded {
        self.compact_count(items.len(), field)?;
        self.items(items, field)
    }

    pub(crate) fn packed_mesh_id(&mut self, id: GfxObjId, field: Field) -> Encoded {
        let offset = id.0.wrapping_sub(MESH_BASE);
        self.require(offset < 0x4000_0000, field, "isn't a mesh id")?;
        if offset >= 0x4000 {
            self.write(&((offset >> 16) as u16 | 0x8000), field)?;
        }
        self.write(&(offset as u16), field)
    }

    pub(crate) fn finish(self) -> Vec<u8> {
        self.bytes
    }
}
