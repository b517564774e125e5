//! A sequence's nodes, kept so that replacing them is cheap.

use std::fmt;
use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use crate::Node;

/// Enough for a burst of commands. A list on the heap would cost a cache miss in every update.
const INLINE_SLOTS: usize = 12;

/// A list of nodes, which dereferences to those in use.
///
/// A node that is removed stays behind as a spare, and the next one that is added overwrites it. So
/// removing costs nothing, and adding needs no atomic operation if the spare has the same clip.
/// Searching all the spares for the clip would cost more than the operations that it saves.
#[derive(Default)]
pub(crate) struct NodeList {
    /// The nodes in use, then the spares. Only the first [`INLINE_SLOTS`] can be spares.
    slots: SmallVec<[Node; INLINE_SLOTS]>,
    in_use: usize,
}

impl NodeList {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.in_use
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.in_use == 0
    }

    /// The first node, which every update reads. This skips the checks of making a slice.
    #[inline]
    pub(crate) fn first(&self) -> Option<&Node> {
        if self.is_empty() { None } else { self.slots.first() }
    }

    /// Adds a node with the clip and range of `source`, at `framerate`.
    #[inline(always)]
    pub(crate) fn push(&mut self, source: &Node, framerate: f32) {
        let spare = match self.slots.get_mut(self.in_use) {
            Some(spare) => spare,
            None => self.add_spare(source),
        };
        spare.overwrite(source, framerate);
        self.in_use += 1;
    }

    #[cold]
    fn add_spare(&mut self, source: &Node) -> &mut Node {
        self.slots.push(source.clone());
        &mut self.slots[self.in_use]
    }

    /// Keeps the first `len` nodes.
    #[inline]
    pub(crate) fn truncate(&mut self, len: usize) {
        let was_long = self.in_use > INLINE_SLOTS;
        self.in_use = self.in_use.min(len);
        if was_long {
            self.drop_excess_spares();
        }
    }

    #[cold]
    fn drop_excess_spares(&mut self) {
        self.slots.truncate(self.in_use.max(INLINE_SLOTS));
    }

    /// Removes the first `count` nodes.
    pub(crate) fn remove_first(&mut self, count: usize) {
        let nodes = &mut **self;
        (count..nodes.len()).for_each(|index| nodes.swap(index - count, index));
        self.truncate(self.in_use - count);
    }

    /// Drops the spares, and gives back the memory that the nodes in use don't need.
    pub(crate) fn shrink_to_fit(&mut self) {
        self.slots.truncate(self.in_use);
        self.slots.shrink_to_fit();
    }
}

impl Deref for NodeList {
    type Target = [Node];

    #[inline]
    fn deref(&self) -> &[Node] {
        &self.slots.as_slice()[..self.in_use]
    }
}

impl DerefMut for NodeList {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Node] {
        &mut self.slots.as_mut_slice()[..self.in_use]
    }
}

/// A copy has no spares, so it holds no clips but those that the source plays.
impl Clone for NodeList {
    fn clone(&self) -> Self {
        Self { slots: self.iter().cloned().collect(), in_use: self.in_use }
    }

    fn clone_from(&mut self, source: &Self) {
        self.truncate(0);
        source.iter().for_each(|node| self.push(node, node.framerate()));
        self.slots.truncate(self.in_use);
    }
}

impl fmt::Debug for NodeList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
