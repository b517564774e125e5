//! A mesh's binary space partitions.
//!
//! A node's children lie between its head and its tail, and no depth is too great for a file, so
//! trees are kept flat and walked with a stack.

use std::fmt;

use glam::Vec3;

use crate::codec::{Decoded, Encoded, Field, Reader, Writer, plain_structs};

plain_structs! {
    /// A bounding sphere.
    #[derive(Copy)]
    pub struct Sphere {
        /// Its centre.
        pub center: Vec3,
        /// Its radius.
        pub radius: f32,
    }

    /// A dividing plane.
    #[derive(Copy)]
    pub struct Plane {
        /// Its normal.
        pub normal: Vec3,
        /// Its distance.
        pub d: f32,
    }

    /// An opening into another space.
    #[derive(Copy)]
    pub struct Portal {
        /// The polygon that covers it.
        pub polygon_id: u16,
        /// Which portal it is.
        pub portal_index: u16,
    }
}

/// A node's kind: four letters, in reading order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "String", into = "String")
)]
pub struct BspTag(pub [u8; 4]);

impl BspTag {
    /// A leaf.
    pub const LEAF: Self = Self(*b"LEAF");
    /// A node with portals.
    pub const PORTAL: Self = Self(*b"PORT");

    /// How many subtrees follow a node with this tag. An unknown tag has none.
    pub const fn children(self) -> usize {
        match &self.0 {
            b"PORT" | b"BPIN" | b"BPnN" => 2,
            b"BPnn" | b"BPIn" | b"BpIN" | b"BpnN" => 1,
            _ => 0,
        }
    }
}

impl fmt::Debug for BspTag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.escape_ascii())
    }
}

/// One Latin-1 character for each byte.
impl From<BspTag> for String {
    fn from(tag: BspTag) -> Self {
        tag.0.into_iter().map(char::from).collect()
    }
}

/// The error says what the text has to be.
impl TryFrom<String> for BspTag {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let bytes: Option<Vec<u8>> = text.chars().map(|letter| u8::try_from(letter).ok()).collect();
        bytes.and_then(|bytes| bytes.try_into().ok()).map(Self).ok_or("four Latin-1 characters")
    }
}

/// A tree in pre-order: each node is followed by the [`BspTag::children`] subtrees below it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct BspTree {
    /// The root first.
    pub nodes: Vec<BspNode>,
}

/// One node. Its tag, and which of the two trees it is in, decide which fields it has.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BspNode {
    /// Its kind.
    pub tag: BspTag,
    /// In every node but a leaf.
    pub plane: Option<Plane>,
    /// In a leaf.
    pub leaf_index: Option<i32>,
    /// In a leaf of a physics tree.
    pub solid: Option<i32>,
    /// In every node but a physics tree's portal nodes and a drawing tree's leaves.
    pub sphere: Option<Sphere>,
    /// In a physics tree's leaves, and in a drawing tree's other nodes.
    pub polygons: Option<Vec<u16>>,
    /// In a drawing tree's portal nodes.
    pub portals: Option<Vec<Portal>>,
}

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Physics,
    Drawing,
}

/// Which fields follow a node's children.
struct Tail {
    solid: bool,
    sphere: bool,
    polygons: bool,
    portals: bool,
}

impl Tail {
    fn of(tag: BspTag, purpose: Purpose) -> Self {
        let (leaf, portal) = (tag == BspTag::LEAF, tag == BspTag::PORTAL);
        match purpose {
            Purpose::Physics => {
                Self { solid: leaf, sphere: !portal, polygons: leaf, portals: false }
            }
            Purpose::Drawing => {
                Self { solid: false, sphere: !leaf, polygons: !leaf, portals: portal }
            }
        }
    }
}

impl BspNode {
    /// A node with none of its fields filled in.
    pub const fn new(tag: BspTag) -> Self {
        Self {
            tag,
            plane: None,
            leaf_index: None,
            solid: None,
            sphere: None,
            polygons: None,
            portals: None,
        }
    }

    fn read_head(reader: &mut Reader<'_>) -> Decoded<Self> {
        let tag = BspTag(reader.read::<u32>("BspNode.tag")?.to_be_bytes());
        let plane = reader.read_if(tag != BspTag::LEAF, "BspNode.plane")?;
        let leaf_index = reader.read_if(tag == BspTag::LEAF, "BspNode.leaf_index")?;
        Ok(Self { plane, leaf_index, ..Self::new(tag) })
    }

    fn read_tail(&mut self, reader: &mut Reader<'_>, purpose: Purpose) -> Decoded<()> {
        let tail = Tail::of(self.tag, purpose);
        self.solid = reader.read_if(tail.solid, "BspNode.solid")?;
        self.sphere = reader.read_if(tail.sphere, "BspNode.sphere")?;
        let polygons: u32 = reader.read_if(tail.polygons, "BspNode.polygons")?.unwrap_or(0);
        let portals: u32 = reader.read_if(tail.portals, "BspNode.portals")?.unwrap_or(0);
        self.polygons = reader.items_if(tail.polygons, polygons as usize, "BspNode.polygons")?;
        self.portals = reader.items_if(tail.portals, portals as usize, "BspNode.portals")?;
        Ok(())
    }

    fn write_head(&self, writer: &mut Writer) -> Encoded {
        writer.write(&u32::from_be_bytes(self.tag.0), "BspNode.tag")?;
        writer.write_if(self.tag != BspTag::LEAF, &self.plane, "BspNode.plane")?;
        writer.write_if(self.tag == BspTag::LEAF, &self.leaf_index, "BspNode.leaf_index")
    }

    fn write_tail(&self, writer: &mut Writer, purpose: Purpose) -> Encoded {
        fn count<T>(writer: &mut Writer, items: &impl AsRef<[T]>, field: Field) -> Encoded {
            writer.length::<u32>(items.as_ref().len(), field)
        }
        let tail = Tail::of(self.tag, purpose);
        writer.write_if(tail.solid, &self.solid, "BspNode.solid")?;
        writer.write_if(tail.sphere, &self.sphere, "BspNode.sphere")?;
        writer.section(tail.polygons, &self.polygons, "BspNode.polygons", count)?;
        writer.section(tail.portals, &self.portals, "BspNode.portals", count)?;
        writer.items(self.polygons.as_deref().unwrap_or_default(), "BspNode.polygons")?;
        writer.items(self.portals.as_deref().unwrap_or_default(), "BspNode.portals")
    }
}

/// The nodes whose heads have been passed, each with the number of its subtrees that haven't begun.
#[derive(Default)]
struct OpenNodes(Vec<(usize, usize)>);

impl OpenNodes {
    fn open(&mut self, index: usize, tag: BspTag) {
        if let Some((_, waiting)) = self.0.last_mut() {
            *waiting -= 1;
        }
        self.0.push((index, tag.children()));
    }

    /// The next node whose tail is due.
    fn close(&mut self) -> Option<usize> {
        self.0.pop_if(|(_, waiting)| *waiting == 0).map(|(index, _)| index)
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl BspTree {
    pub(super) fn read(reader: &mut Reader<'_>, purpose: Purpose) -> Decoded<Self> {
        let (mut nodes, mut open) = (Vec::new(), OpenNodes::default());
        while nodes.is_empty() || !open.is_empty() {
            let node = BspNode::read_head(reader)?;
            open.open(nodes.len(), node.tag);
            nodes.push(node);
            while let Some(index) = open.close() {
                nodes[index].read_tail(reader, purpose)?;
            }
        }
        Ok(Self { nodes })
    }

    pub(super) fn write(&self, writer: &mut Writer, purpose: Purpose, field: Field) -> Encoded {
        let mut open = OpenNodes::default();
        for (index, node) in self.nodes.iter().enumerate() {
            writer.require(
                index == 0 || !open.is_empty(),
                field,
                "has nodes after the tree's end",
            )?;
            node.write_head(writer).map_err(|error| error.in_item(field, index))?;
            open.open(index, node.tag);
            while let Some(index) = open.close() {
                let written = self.nodes[index].write_tail(writer, purpose);
                written.map_err(|error| error.in_item(field, index))?;
            }
        }
        writer.require(!self.nodes.is_empty() && open.is_empty(), field, "lacks a node")
    }
}
