//! SoundTable, `0x20xxxxxx`.
//!
//! The record is a tree, and no depth is too great for a file. So it is kept flat, and nothing that
//! reads, clones or drops it needs a deep stack.

use crate::DataId;
use crate::codec::{Codec, Decoded, Encoded, Field, Reader, Writer, plain_structs};

/// An object's sounds by type, such as a footstep or a cry of pain.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SoundTable {
    /// Its own id.
    pub id: DataId,
    /// The root first, and each node followed by the subtrees of its `children`. The root's
    /// children are the sound types. Deeper nodes are kept, and never searched.
    pub nodes: Vec<SoundNode>,
}

plain_structs! {
    /// One node of a [`SoundTable`].
    pub struct SoundNode {
        /// The sound type, or 0 for the root.
        pub key: u32,
        /// The sounds to choose from.
        pub rows: Vec<SoundRow>,
        /// How many nodes lie directly below it.
        pub children: u32,
    }

    /// One sound of a type.
    #[derive(Copy)]
    pub struct SoundRow {
        /// A [`Wave`](super::Wave), or 0 for silence.
        pub wave: DataId,
        /// Has no effect in the game.
        pub priority: f32,
        /// The chance that it plays once it is chosen.
        pub probability: f32,
        /// 1 is full.
        pub volume: f32,
    }
}

impl SoundTable {
    /// A table of these sound types and their rows, under a root like the game's.
    pub fn new(id: DataId, types: impl IntoIterator<Item = (u32, Vec<SoundRow>)>) -> Self {
        let leaves = types.into_iter().map(|(key, rows)| SoundNode { key, rows, children: 0 });
        let mut nodes: Vec<_> = leaves.collect();
        let silence = SoundRow { wave: DataId(0), priority: 0.0, probability: 1.0, volume: 1.0 };
        nodes.insert(0, SoundNode { key: 0, rows: vec![silence], children: nodes.len() as u32 });
        Self { id, nodes }
    }

    /// The root's children, in file order.
    pub fn types(&self) -> impl Iterator<Item = &SoundNode> {
        let mut deeper: u64 = 0;
        self.nodes.iter().skip(1).filter(move |node| {
            let is_type = deeper == 0;
            deeper = deeper.saturating_sub(1) + u64::from(node.children);
            is_type
        })
    }

    /// The rows of a sound type, or none if the table lacks it. If a type repeats, the first counts.
    pub fn rows(&self, sound_type: u32) -> &[SoundRow] {
        self.types().find(|node| node.key == sound_type).map_or(&[], |node| &node.rows)
    }
}

impl Codec for SoundTable {
    const MIN_SIZE: usize = 16;

    fn read(reader: &mut Reader<'_>, _: Field) -> Decoded<Self> {
        let id = reader.read("SoundTable.id")?;
        let (mut nodes, mut due) = (Vec::new(), 1_usize);
        while due > 0 {
            let node: SoundNode = reader.read("SoundTable.nodes")?;
            due = (due - 1).saturating_add(node.children as usize);
            reader.require_room(due, SoundNode::MIN_SIZE, "SoundNode.children")?;
            nodes.push(node);
        }
        Ok(Self { id, nodes })
    }

    fn write(&self, writer: &mut Writer, field: Field) -> Encoded {
        const NODES: Field = "SoundTable.nodes";
        let mut due = 1_u64;
        for node in &self.nodes {
            writer.require(due > 0, NODES, "has more nodes than their counts of children say")?;
            due = due - 1 + u64::from(node.children);
        }
        writer.require(due == 0, NODES, "has fewer nodes than their counts of children say")?;
        writer.write(&self.id, field)?;
        writer.items(&self.nodes, NODES)
    }
}
