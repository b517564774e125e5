//! Where everything goes in a new archive. Sizes alone decide that, so the file can be written
//! from its first byte to its last with one record at hand.

use std::io::{self, Read, Write};

use super::WriteError;
use super::blocks::{FREE, LINK_SIZE};
use super::directory::{Entry, MAX_ENTRIES, NODE_SIZE, Node};
use super::header::Header;

/// The room that the game's archives leave for the header.
const HEADER_ROOM: u64 = 0x400;

/// The header, the records in order of id, the directory from the leaves up, and a free block.
pub(super) struct Layout {
    header: Header,
    nodes: Vec<Node>,
}

impl Layout {
    /// `records` are in ascending order of id, each with the size that it will be stored in.
    pub(super) fn new(
        header: Header,
        records: impl IntoIterator<Item = (Entry, u64)>,
    ) -> Result<Self, WriteError> {
        let block_size = u64::from(header.block_size());
        let mut plan = Plan { block_size, end: first_block(block_size), nodes: Vec::new() };
        let entries = records
            .into_iter()
            .map(|(entry, size)| {
                Ok(Entry { offset: plan.add_chain(size)?, stored_size: size as u32, ..entry })
            })
            .collect::<Result<_, WriteError>>()?;
        let root = plan.add_directory(entries)?;
        // DatReaderWriter takes a file without a free block for a new one, and can't add to it.
        plan.add_chain(0)?;
        Ok(Self { header: header.laid_out(plan.end as u32, root), nodes: plan.nodes })
    }

    pub(super) fn file_size(&self) -> u64 {
        self.header.file_size().into()
    }

    /// Writes the file. `write_records` writes a chain for each record, in order.
    pub(super) fn write<W: Write, E: From<io::Error>>(
        &self,
        mut out: W,
        write_records: impl FnOnce(&mut BlockWriter<W>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (header, block_size) = (self.header.bytes(), u64::from(self.header.block_size()));
        out.write_all(header)?;
        write_zeros(&mut out, first_block(block_size) - header.len() as u64)?;
        let mut blocks = BlockWriter { out, block_size, end: first_block(block_size) };
        write_records(&mut blocks)?;
        self.nodes.iter().try_for_each(|node| blocks.write_chain(&node.to_bytes()))?;
        blocks.write_linked(FREE, &[])?;
        Ok(blocks.out.flush()?)
    }
}

fn first_block(block_size: u64) -> u64 {
    HEADER_ROOM.next_multiple_of(block_size)
}

fn write_zeros(out: &mut impl Write, count: u64) -> io::Result<()> {
    if count > 0 {
        io::copy(&mut io::repeat(0).take(count), out)?;
    }
    Ok(())
}

/// The file so far, always a whole number of blocks and below 2 GiB.
struct Plan {
    block_size: u64,
    end: u64,
    nodes: Vec<Node>,
}

impl Plan {
    /// Adds exactly the blocks that `size` bytes need, at least one, and returns the first one's
    /// offset.
    fn add_chain(&mut self, size: u64) -> Result<u32, WriteError> {
        let (first, blocks) = (self.end, size.div_ceil(self.block_size - LINK_SIZE as u64).max(1));
        self.end = first.saturating_add(blocks.saturating_mul(self.block_size));
        if self.end < u64::from(FREE) { Ok(first as u32) } else { Err(WriteError::TooLarge) }
    }

    fn add_node(&mut self, node: Node) -> Result<u32, WriteError> {
        self.nodes.push(node);
        self.add_chain(NODE_SIZE as u64)
    }

    /// Builds the tree from the leaves up, and returns the root's offset.
    fn add_directory(&mut self, entries: Vec<Entry>) -> Result<u32, WriteError> {
        let mut level = Node { children: Vec::new(), entries };
        while level.entries.len() > MAX_ENTRIES {
            level = self.add_level(level)?;
        }
        self.add_node(level)
    }

    /// Shares an overfull node evenly among as few as can hold it, which leaves each at least half
    /// full, and returns the node above them.
    fn add_level(&mut self, overfull: Node) -> Result<Node, WriteError> {
        let slots = overfull.entries.len() + 1;
        let count = slots.div_ceil(MAX_ENTRIES + 1);
        let (mut children, mut entries) =
            (overfull.children.into_iter(), overfull.entries.into_iter());
        let mut parent = Node { children: Vec::new(), entries: Vec::new() };
        for index in 0..count {
            let width = slots / count + usize::from(index < slots % count);
            let node = Node {
                children: children.by_ref().take(width).collect(),
                entries: entries.by_ref().take(width - 1).collect(),
            };
            parent.children.push(self.add_node(node)?);
            parent.entries.extend(entries.next());
        }
        Ok(parent)
    }
}

/// Writes blocks one after another.
pub(super) struct BlockWriter<W> {
    out: W,
    block_size: u64,
    end: u64,
}

impl<W: Write> BlockWriter<W> {
    pub(super) fn write_chain(&mut self, mut data: &[u8]) -> io::Result<()> {
        let capacity = self.block_size as usize - LINK_SIZE;
        while data.len() > capacity {
            let (block, rest) = data.split_at(capacity);
            self.write_block(block)?;
            data = rest;
        }
        self.write_last_block(data)
    }

    /// Writes a block whose chain goes on in the next.
    pub(super) fn write_block(&mut self, data: &[u8]) -> io::Result<()> {
        self.write_linked((self.end + self.block_size) as u32, data)
    }

    pub(super) fn write_last_block(&mut self, data: &[u8]) -> io::Result<()> {
        self.write_linked(0, data)
    }

    fn write_linked(&mut self, link: u32, data: &[u8]) -> io::Result<()> {
        self.out.write_all(&link.to_le_bytes())?;
        self.out.write_all(data)?;
        self.end += self.block_size;
        write_zeros(&mut self.out, self.block_size - (LINK_SIZE + data.len()) as u64)
    }
}
