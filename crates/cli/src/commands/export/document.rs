//! A binary glTF file that is being put together.

use anyhow::{Context, Result, ensure};
use gltf::json::accessor::{ComponentType, GenericComponentType, Type};
use gltf::json::buffer::{Target, View};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Buffer, Index, Root};

#[derive(Default)]
pub(super) struct Document {
    pub(super) root: Root,
    /// A whole number of words.
    binary: Vec<u8>,
}

impl Document {
    pub(super) fn add_view(&mut self, bytes: &[u8], target: Option<Target>) -> Index<View> {
        let start = self.binary.len();
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.root.push(View {
            buffer: Index::new(0),
            byte_offset: Some(start.into()),
            byte_length: bytes.len().into(),
            byte_stride: None,
            target: target.map(Valid),
            name: None,
            extensions: None,
            extras: Default::default(),
        })
    }

    /// Adds scalars, vectors, or with an `N` of 16 matrices.
    pub(super) fn add_floats<const N: usize>(
        &mut self,
        rows: &[[f32; N]],
        target: Option<Target>,
    ) -> Result<Index<Accessor>> {
        let numbers = || rows.as_flattened().iter();
        ensure!(numbers().all(|it| it.is_finite()), "a position or a scale is too large for glTF");
        let view =
            self.add_view(&Vec::from_iter(numbers().flat_map(|it| it.to_le_bytes())), target);
        let bound = |pick: fn(f32, f32) -> f32| {
            (0..N).map(|axis| rows.iter().map(|row| row[axis]).reduce(pick)).collect()
        };
        let kind = [Type::Scalar, Type::Vec2, Type::Vec3, Type::Vec4].get(N - 1).copied();
        Ok(self.root.push(Accessor {
            min: Some(bound(f32::min)),
            max: Some(bound(f32::max)),
            ..accessor(view, rows.len(), ComponentType::F32, kind.unwrap_or(Type::Mat4))
        }))
    }

    pub(super) fn add_indices(&mut self, indices: &[u32]) -> Index<Accessor> {
        let bytes: Vec<u8> = indices.iter().flat_map(|index| index.to_le_bytes()).collect();
        let view = self.add_view(&bytes, Some(Target::ElementArrayBuffer));
        self.root.push(accessor(view, indices.len(), ComponentType::U32, Type::Scalar))
    }

    /// A header, then the JSON and the binary as chunks of whole words.
    pub(super) fn finish(mut self) -> Result<Vec<u8>> {
        self.root.asset.generator = Some(concat!("acanim ", env!("CARGO_PKG_VERSION")).to_owned());
        self.root.push(Buffer {
            byte_length: self.binary.len().into(),
            uri: None,
            name: None,
            extensions: None,
            extras: Default::default(),
        });
        let mut json = serde_json::to_vec(&self.root)?;
        json.resize(json.len().next_multiple_of(4), b' ');
        let length = u32::try_from(12 + 8 + json.len() + 8 + self.binary.len())
            .context("the file is too large for glTF")?;
        let mut file = [*b"glTF", 2u32.to_le_bytes(), length.to_le_bytes()].concat();
        for (kind, chunk) in [(b"JSON", json), (b"BIN\0", self.binary)] {
            file.extend((chunk.len() as u32).to_le_bytes());
            file.extend(kind);
            file.extend(chunk);
        }
        Ok(file)
    }
}

fn accessor(view: Index<View>, count: usize, component: ComponentType, kind: Type) -> Accessor {
    Accessor {
        buffer_view: Some(view),
        byte_offset: None,
        count: count.into(),
        component_type: Valid(GenericComponentType(component)),
        type_: Valid(kind),
        min: None,
        max: None,
        normalized: false,
        sparse: None,
        name: None,
        extensions: None,
        extras: Default::default(),
    }
}
