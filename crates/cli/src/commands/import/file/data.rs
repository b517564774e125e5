//! Reads numbers out of a file's buffers.

use std::cell::Cell;

use anyhow::{Context, Result, bail, ensure};
use gltf::json::accessor::{ComponentType, GenericComponentType};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index};

use super::File;

/// The most numbers that are read in all. Many accessors can name the same bytes, so the size of
/// the file doesn't bound this.
const MAX_NUMBERS: u64 = 20_000_000;

pub(super) struct Data {
    buffers: Vec<Vec<u8>>,
    numbers_left: Cell<u64>,
}

impl Data {
    pub(super) fn new(buffers: Vec<Vec<u8>>) -> Self {
        Self { buffers, numbers_left: MAX_NUMBERS.into() }
    }

    fn spend(&self, numbers: u64) -> Result<()> {
        let left = self.numbers_left.get().checked_sub(numbers);
        self.numbers_left.set(left.with_context(|| {
            format!("it takes the keys and vertices over the limit of {MAX_NUMBERS} numbers")
        })?);
        Ok(())
    }
}

impl File {
    /// The elements of an accessor that has `N` numbers in each. There is at least one, and every
    /// number is finite.
    pub(super) fn rows<const N: usize>(&self, index: Index<Accessor>) -> Result<Vec<[f32; N]>> {
        self.read_rows(index).with_context(|| format!("accessor {index}"))
    }

    fn read_rows<const N: usize>(&self, index: Index<Accessor>) -> Result<Vec<[f32; N]>> {
        let accessor = self.json.get(index).context("it is missing")?;
        let (Valid(GenericComponentType(component)), Valid(kind)) =
            (accessor.component_type, accessor.type_)
        else {
            bail!("its type is unknown");
        };
        ensure!(kind.multiplicity() == N, "each of its elements should have {N} numbers");
        ensure!(accessor.count.0 > 0, "it is empty");
        self.data.spend(accessor.count.0.saturating_mul(N as u64))?;

        let (count, size) = (accessor.count.0 as usize, component.size());
        let (bytes, stride) = self.bytes_of(accessor)?;
        let stride = stride.unwrap_or_default().max(N * size);
        let needed = stride.saturating_mul(count - 1).saturating_add(N * size);
        ensure!(needed <= bytes.len(), "it runs past the end of its data");
        let row = |element: &[u8]| {
            std::array::from_fn(|at| number(&element[at * size..], component, accessor.normalized))
        };
        let rows: Vec<[f32; N]> = bytes.chunks(stride).take(count).map(row).collect();
        ensure!(rows.as_flattened().iter().all(|it| it.is_finite()), "a number isn't finite");
        Ok(rows)
    }

    /// The bytes from an accessor's start to the end of its view, and the view's stride.
    fn bytes_of(&self, accessor: &Accessor) -> Result<(&[u8], Option<usize>)> {
        let view = accessor.buffer_view.filter(|_| accessor.sparse.is_none());
        let view = view.context("it is sparse or compressed: export the file without that")?;
        let view = self.json.get(view).context("its buffer view is missing")?;
        let size = |size: u64| usize::try_from(size).unwrap_or(usize::MAX);
        let bytes = self.data.buffers.get(view.buffer.value()).and_then(|buffer| {
            let rest = buffer.get(size(view.byte_offset.unwrap_or_default().0)..)?;
            rest.get(size(accessor.byte_offset.unwrap_or_default().0)..size(view.byte_length.0))
        });
        Ok((bytes.context("its buffer is cut short")?, view.byte_stride.map(|stride| stride.0)))
    }
}

/// The number that `bytes` start with. A normalised integer is a share of its type's maximum.
fn number(bytes: &[u8], component: ComponentType, is_normalised: bool) -> f32 {
    fn first<const N: usize>(bytes: &[u8]) -> [u8; N] {
        std::array::from_fn(|index| bytes[index])
    }
    let (value, maximum): (f32, f32) = match component {
        ComponentType::F32 => return f32::from_le_bytes(first(bytes)),
        ComponentType::U32 => return u32::from_le_bytes(first(bytes)) as f32,
        ComponentType::I8 => (bytes[0].cast_signed().into(), i8::MAX.into()),
        ComponentType::U8 => (bytes[0].into(), u8::MAX.into()),
        ComponentType::I16 => (i16::from_le_bytes(first(bytes)).into(), i16::MAX.into()),
        ComponentType::U16 => (u16::from_le_bytes(first(bytes)).into(), u16::MAX.into()),
    };
    if is_normalised { (value / maximum).max(-1.0) } else { value }
}
