//! ClothingTable, `0x10xxxxxx`.

use crate::codec::{Codec, Decoded, Encoded, Field, Reader, Writer, plain_structs};
use crate::{DataId, GfxObjId, SetupId};

/// What an item does to each body that can wear it, and the dyes that it takes.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ClothingTable {
    /// Its own id.
    pub id: DataId,
    /// The size of the game's hash table for `bases`. Nothing here depends on it.
    pub base_buckets: u16,
    /// In file order.
    pub bases: Vec<ClothingBase>,
    /// The same for `templates`.
    pub template_buckets: u16,
    /// In file order. The first stands in for one that is missing.
    pub templates: Vec<ClothingTemplate>,
}

/// An empty table, with the game's numbers of buckets.
impl Default for ClothingTable {
    fn default() -> Self {
        let (bases, templates) = (Vec::new(), Vec::new());
        Self { id: DataId(0), base_buckets: 8, bases, template_buckets: 32, templates }
    }
}

plain_structs! {
    /// What an item does to one body.
    pub struct ClothingBase {
        /// The body.
        pub setup: SetupId,
        /// The parts that it covers.
        pub entries: Vec<ClothingPart>,
    }

    /// What an item does to one part.
    pub struct ClothingPart {
        /// The part's number.
        pub part: u32,
        /// The mesh that the part gets.
        pub mesh: GfxObjId,
        /// The images that change on that mesh.
        pub textures: Vec<ClothingTexture>,
    }

    /// One [`SurfaceTexture`](super::SurfaceTexture) in place of another.
    #[derive(Copy)]
    pub struct ClothingTexture {
        /// The one that the mesh has.
        pub old: DataId,
        /// The one to show. It is often the same.
        pub new: DataId,
    }

    /// One way to colour an item.
    pub struct ClothingTemplate {
        /// The number by which a server names it.
        pub template: u32,
        /// A [`Texture`](super::Texture), or 0.
        pub icon: DataId,
        /// Applied in order.
        pub dyes: Vec<Dye>,
    }

    /// Ranges of the wearer's palette, and where their new colours come from.
    pub struct Dye {
        /// The colours that change.
        pub ranges: Vec<DyeRange>,
        /// The [`PaletteSet`](super::PaletteSet) from which a shade picks.
        pub set: DataId,
    }

    /// A run of a palette's colours. Both numbers are multiples of 8.
    #[derive(Copy)]
    pub struct DyeRange {
        /// The first colour.
        pub first: u32,
        /// How many colours.
        pub count: u32,
    }
}

/// A table's number of buckets, and its entries.
fn read_table<T: Codec>(reader: &mut Reader<'_>, field: Field) -> Decoded<(u16, Vec<T>)> {
    let count: u16 = reader.read(field)?;
    Ok((reader.read(field)?, reader.items(count.into(), field)?))
}

fn write_table<T: Codec>(writer: &mut Writer, buckets: u16, items: &[T], field: Field) -> Encoded {
    writer.length::<u16>(items.len(), field)?;
    writer.write(&buckets, field)?;
    writer.items(items, field)
}

impl Codec for ClothingTable {
    const MIN_SIZE: usize = 12;

    fn read(reader: &mut Reader<'_>, _: Field) -> Decoded<Self> {
        let id = reader.read("ClothingTable.id")?;
        let (base_buckets, bases) = read_table(reader, "ClothingTable.bases")?;
        let (template_buckets, templates) = read_table(reader, "ClothingTable.templates")?;
        Ok(Self { id, base_buckets, bases, template_buckets, templates })
    }

    fn write(&self, writer: &mut Writer, field: Field) -> Encoded {
        writer.write(&self.id, field)?;
        write_table(writer, self.base_buckets, &self.bases, "ClothingTable.bases")?;
        write_table(writer, self.template_buckets, &self.templates, "ClothingTable.templates")
    }
}
