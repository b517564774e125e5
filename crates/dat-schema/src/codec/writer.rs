//! A buffer that one record is written into.

use std::collections::BTreeMap;

use super::reader::MESH_BASE;
use super::{Codec, EncodeError, Encoded, Field, Quirk, Reader};
use crate::{DataId, GfxObjId};

const TOO_LONG: &str = "has more items than its count can hold";

pub(crate) struct Writer {
    id: DataId,
    bytes: Vec<u8>,
    quirks: BTreeMap<usize, Vec<u8>>,
}

impl Writer {
    pub(crate) fn new(id: DataId) -> Self {
        Self { id, bytes: Vec::new(), quirks: BTreeMap::new() }
    }

    pub(crate) fn with_quirks(self, quirks: Vec<Quirk>) -> Self {
        Self {
            quirks: quirks.into_iter().map(|quirk| (quirk.offset, quirk.bytes)).collect(),
            ..self
        }
    }

    /// Writes the quirk for this offset, but only if `read` decodes its bytes to exactly `value`. A
    /// quirk that no longer fits an edited record is ignored.
    fn write_quirk<T: PartialEq>(
        &mut self,
        value: T,
        read: impl FnOnce(&mut Reader<'_>) -> T,
    ) -> bool {
        let quirk = self.quirks.remove(&self.bytes.len()).filter(|bytes| {
            let mut reader = Reader::new(self.id, bytes);
            read(&mut reader) == value && reader.finish().is_ok()
        });
        quirk.map(|bytes| self.bytes.extend(bytes)).is_some()
    }

    fn error(&self, field: Field, reason: impl Into<String>) -> EncodeError {
        EncodeError { id: self.id, field, reason: reason.into(), items: Vec::new() }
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
        let reason = match flagged {
            true => "is absent, but the flags say that it is there",
            false => "is given, but the flags say that there is none",
        };
        self.require(flagged == section.is_some(), field, reason)?;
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
        self.each(items, field, |writer, item| item.write(writer, field))
    }

    /// Writes items with `write`, and says in an error which one it was.
    pub(crate) fn each<T>(
        &mut self,
        items: &[T],
        field: Field,
        write: impl Fn(&mut Self, &T) -> Encoded,
    ) -> Encoded {
        let mut items = items.iter().enumerate();
        items.try_for_each(|(index, item)| {
            write(self, item).map_err(|error| error.in_item(field, index))
        })
    }

    /// Writes items whose count is stored elsewhere.
    pub(crate) fn exactly<T: Codec>(&mut self, count: usize, items: &[T], field: Field) -> Encoded {
        if items.len() != count {
            let reason =
                format!("has the wrong number of items: {} in place of {count}", items.len());
            return Err(self.error(field, reason));
        }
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
        let (start, end) = (self.bytes.len(), self.bytes.len().next_multiple_of(4));
        if start < end {
            self.bytes.extend(self.quirks.remove(&start).unwrap_or_default());
            self.bytes.resize(end, 0);
        }
    }

    pub(crate) fn compact_count(&mut self, count: usize, field: Field) -> Encoded {
        if self.write_quirk(Ok(count), |reader| reader.compact_count(field)) {
            return Ok(());
        }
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
        if self.write_quirk(Ok(id), |reader| reader.packed_mesh_id(field)) {
            return Ok(());
        }
        let offset = id.0.wrapping_sub(MESH_BASE);
        self.require(offset < 0x4000_0000, field, "isn't a mesh id")?;
        if offset >= 0x4000 {
            self.write(&((offset >> 16) as u16 | 0x8000), field)?;
        }
        self.write(&(offset as u16), field)
    }

    pub(crate) fn size(&self) -> usize {
        self.bytes.len()
    }

    pub(crate) fn finish(self) -> Vec<u8> {
        self.bytes
    }
}
