//! The B-tree of entries.

use rustc_hash::FxHashSet;

use super::ArchiveFault;
use super::blocks::Blocks;
use crate::DataId;

pub(super) const MAX_ENTRIES: usize = 61;
const MAX_CHILDREN: usize = MAX_ENTRIES + 1;
const ENTRY_WORDS: usize = 6;
const NODE_WORDS: usize = MAX_CHILDREN + 1 + MAX_ENTRIES * ENTRY_WORDS;

/// What DatReaderWriter leaves in a leaf's child slots, where the client has 0.
const FILLER: u32 = 0xCDCD_CDCD;

/// One record's line in the directory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The record.
    pub id: DataId,
    /// Its size in the file, before any unpacking.
    pub stored_size: u32,
    /// Whether it is stored as a zlib stream.
    pub compressed: bool,
    /// A format version, which changes no layout.
    pub version: u16,
    /// When it was written, in Unix time.
    pub time: u32,
    /// The patch that last changed it.
    pub iteration: u32,
    pub(super) offset: u32,
}

impl Entry {
    fn from_words([flags, id, offset, stored_size, time, iteration]: [u32; ENTRY_WORDS]) -> Self {
        let (compressed, version) = (flags & 1 != 0, (flags >> 16) as u16);
        Self { id: DataId(id), stored_size, compressed, version, time, iteration, offset }
    }

    fn to_words(self) -> [u32; ENTRY_WORDS] {
        let flags = u32::from(self.version) << 16 | u32::from(self.compressed);
        [flags, self.id.0, self.offset, self.stored_size, self.time, self.iteration]
    }
}

pub(super) struct Node {
    /// Empty in a leaf; else one more than the entries.
    pub(super) children: Vec<u32>,
    pub(super) entries: Vec<Entry>,
}

impl Node {
    fn read(blocks: &Blocks, offset: u32, seen: &mut FxHashSet<u32>) -> Result<Self, ArchiveFault> {
        if !seen.insert(offset) {
            return Err(ArchiveFault::DirectoryLoops(offset));
        }
        let bytes = blocks.read(offset, NODE_WORDS * 4)?;
        let words: Vec<u32> =
            bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect();
        let count = words[MAX_CHILDREN] as usize;
        if count > MAX_ENTRIES {
            return Err(ArchiveFault::NodeOverfull(offset));
        }
        let children =
            if matches!(words[0], 0 | FILLER) { Vec::new() } else { words[..=count].to_vec() };
        let slots = words[MAX_CHILDREN + 1..].as_chunks().0;
        Ok(Self {
            children,
            entries: slots[..count].iter().copied().map(Entry::from_words).collect(),
        })
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut words = self.children.clone();
        words.resize(MAX_CHILDREN, 0);
        words.push(self.entries.len() as u32);
        words.extend(self.entries.iter().flat_map(|entry| entry.to_words()));
        words.resize(NODE_WORDS, 0);
        words.into_iter().flat_map(u32::to_le_bytes).collect()
    }
}

pub(super) fn find(blocks: &Blocks, root: u32, id: DataId) -> Result<Option<Entry>, ArchiveFault> {
    let mut seen = FxHashSet::default();
    let mut next = Some(root);
    while let Some(offset) = next {
        let node = Node::read(blocks, offset, &mut seen)?;
        if let Some([_, entry]) =
            node.entries.array_windows().find(|[before, entry]| before.id >= entry.id)
        {
            return Err(ArchiveFault::OutOfOrder(entry.id));
        }
        match node.entries.binary_search_by_key(&id, |entry| entry.id) {
            Ok(index) => return Ok(Some(node.entries[index])),
            Err(index) => next = node.children.get(index).copied(),
        }
    }
    Ok(None)
}

pub(super) fn entries(blocks: &Blocks, root: u32) -> Result<Vec<Entry>, ArchiveFault> {
    enum Visit {
        Node(u32),
        Entry(Entry),
    }
    let mut seen = FxHashSet::default();
    let mut stack = vec![Visit::Node(root)];
    let mut entries: Vec<Entry> = Vec::new();
    while let Some(visit) = stack.pop() {
        match visit {
            Visit::Entry(entry) if entries.last().is_some_and(|last| last.id >= entry.id) => {
                return Err(ArchiveFault::OutOfOrder(entry.id));
            }
            Visit::Entry(entry) => entries.push(entry),
            Visit::Node(offset) => {
                let mut node = Node::read(blocks, offset, &mut seen)?;
                stack.extend(node.children.pop().map(Visit::Node));
                while let Some(entry) = node.entries.pop() {
                    stack.push(Visit::Entry(entry));
                    stack.extend(node.children.pop().map(Visit::Node));
                }
            }
        }
    }
    Ok(entries)
}
