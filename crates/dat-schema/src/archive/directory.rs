//! The B-tree of entries.

use std::cmp::Ordering;
use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};

use super::ArchiveFault;
use super::blocks::Blocks;
use crate::DataId;

pub(super) const MAX_ENTRIES: usize = 61;
const MAX_CHILDREN: usize = MAX_ENTRIES + 1;
const ENTRY_WORDS: usize = 6;
const NODE_WORDS: usize = MAX_CHILDREN + 1 + MAX_ENTRIES * ENTRY_WORDS;
pub(super) const NODE_SIZE: usize = NODE_WORDS * 4;

/// What DatReaderWriter leaves in a leaf's child slots, where the client has 0.
const FILLER: u32 = 0xCDCD_CDCD;

/// The list of patches, which the client needs.
pub(super) const ITERATION_ID: DataId = DataId(0xFFFF_0001);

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
    /// The directory node that it was read from, and its index there.
    pub(super) slot: (u32, u8),
    /// The flags beside `compressed`, which mean nothing so far.
    pub(super) other_flags: u16,
}

impl Entry {
    /// The entry of a record that no archive had before. It has no size or place yet.
    pub(super) fn new(id: DataId) -> Self {
        let version = if id == ITERATION_ID { 1 } else { 2 };
        Self::from_words([version << 16, id.0, 0, 0, 0, 1], (0, 0))
    }

    fn from_words(words: [u32; ENTRY_WORDS], slot: (u32, u8)) -> Self {
        let [flags, id, offset, stored_size, time, iteration] = words;
        let (compressed, version) = (flags & 1 != 0, (flags >> 16) as u16);
        let (id, other_flags) = (DataId(id), flags as u16 & !1);
        Self { id, stored_size, compressed, version, time, iteration, offset, slot, other_flags }
    }

    fn to_words(self) -> [u32; ENTRY_WORDS] {
        let flags = u32::from(self.version) << 16
            | u32::from(self.other_flags)
            | u32::from(self.compressed);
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
        let bytes = blocks.read(offset, NODE_SIZE)?;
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
            entries: (0..)
                .zip(&slots[..count])
                .map(|(index, &words)| Entry::from_words(words, (offset, index)))
                .collect(),
        })
    }

    /// A binary search that probes where other readers do, so that it finds what they find even
    /// among entries that are out of order.
    fn search(&self, id: DataId) -> Step {
        let (mut first, mut end) = (0, self.entries.len());
        while first < end {
            let middle = (first + end - 1) / 2;
            match self.entries[middle].id.cmp(&id) {
                Ordering::Equal => return Step::Found(self.entries[middle]),
                Ordering::Less => first = middle + 1,
                Ordering::Greater => end = middle,
            }
        }
        self.children.get(first).map_or(Step::Missed(first), |&child| Step::Down(child))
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

/// Where the search of one node ends.
#[derive(PartialEq)]
enum Step {
    Found(Entry),
    Down(u32),
    /// In a leaf, ahead of the entry with this index.
    Missed(usize),
}

/// Looks for `id` from the root down, reading one node of each level. In a directory that is out
/// of order, it may miss an entry that the [`Index`] has.
pub(super) fn descend(
    blocks: &Blocks,
    root: u32,
    id: DataId,
) -> Result<Option<Entry>, ArchiveFault> {
    let (mut seen, mut offset) = (FxHashSet::default(), root);
    loop {
        match Node::read(blocks, offset, &mut seen)?.search(id) {
            Step::Found(entry) => return Ok(Some(entry)),
            Step::Down(child) => offset = child,
            Step::Missed(_) => return Ok(None),
        }
    }
}

/// Whether the slot that `entry` was read from has it now.
pub(super) fn still_lists(blocks: &Blocks, entry: &Entry) -> Result<bool, ArchiveFault> {
    let (node, index) = entry.slot;
    let skipped_words = MAX_CHILDREN + 1 + usize::from(index) * ENTRY_WORDS;
    blocks.chain_has(node, 4 * skipped_words, entry.to_words().map(u32::to_le_bytes).as_flattened())
}

/// The whole directory. DatReaderWriter's delete leaves entries zeroed, stranded in the wrong
/// subtree or stale beside a newer one, so no order is assumed.
pub(super) struct Index {
    /// One for each id, in ascending order.
    pub(super) entries: Vec<Entry>,
    /// The id of an entry that is zeroed, repeated or out of its place, if there is any.
    pub(super) disorder: Option<DataId>,
}

impl Index {
    pub(super) fn read(blocks: &Blocks, root: u32) -> Result<Self, ArchiveFault> {
        let (mut seen, mut nodes) = (FxHashSet::default(), FxHashMap::default());
        let mut index = Self { entries: Vec::new(), disorder: None };
        // Each node comes with the two ids that its own have to lie between.
        let mut stack = vec![(root, 0, u64::MAX)];
        while let Some((offset, low, high)) = stack.pop() {
            let node = Node::read(blocks, offset, &mut seen)?;
            let ids = node.entries.iter().map(|entry| u64::from(entry.id.0));
            let bounds: Vec<u64> = [low].into_iter().chain(ids).chain([high]).collect();
            let misplaced = bounds.array_windows().find(|[_, id, next]| *id <= low || id >= next);
            index.disorder = index.disorder.or(misplaced.map(|&[_, id, _]| DataId(id as u32)));
            let children = node.children.iter().zip(bounds.array_windows());
            stack.extend(children.map(|(&child, &[low, high])| (child, low, high)));
            index.entries.extend(node.entries.iter().rev().filter(|entry| entry.id != DataId(0)));
            nodes.insert(offset, node);
        }
        // Of two entries for one id, the one nearer the root or further right was met first.
        index.entries.sort_by_key(|entry| entry.id);
        index.entries.dedup_by_key(|entry| entry.id);
        if index.disorder.is_some() {
            index.prefer_descent(&nodes, root);
        }
        Ok(index)
    }

    /// Takes, for each id, the entry that [`descend`] finds, if it finds one.
    fn prefer_descent(&mut self, nodes: &FxHashMap<u32, Node>, root: u32) {
        // Ids go down together, and those that share a path are neighbours. A descent for each
        // would take too long in a tree that is one long branch.
        let mut stack = vec![(root, &mut self.entries[..])];
        while let Some((offset, mut entries)) = stack.pop() {
            let node = &nodes[&offset];
            while let Some(first) = entries.first() {
                let step = node.search(first.id);
                let count = entries.partition_point(|entry| node.search(entry.id) == step);
                let (together, rest) = entries.split_at_mut(count);
                match step {
                    Step::Found(entry) => together.fill(entry),
                    Step::Down(child) => stack.push((child, together)),
                    Step::Missed(_) => {}
                }
                entries = rest;
            }
        }
    }

    pub(super) fn find(&self, id: DataId) -> Option<Entry> {
        self.entries.binary_search_by_key(&id, |entry| entry.id).ok().map(|at| self.entries[at])
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Index").field("disorder", &self.disorder).finish_non_exhaustive()
    }
}
