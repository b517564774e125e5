//! The sequence's state, and the operations on its list.

use std::sync::Arc;

use acanim_dat_schema::shared::Shared;
use acanim_dat_schema::{Clip, PlacementId};
use educe::Educe;
use glam::{Vec3, Vec3A};

use crate::node_list::NodeList;
use crate::{Node, NotFinite, Reading, SequenceError, limits};

/// A list of nodes that play in order. The last one loops, and those before it are links.
///
/// Removed nodes are kept for reuse, so a sequence may hold a few clips that it no longer plays.
/// [`Self::shrink_to_fit`] and [`Self::clear`] let go of them.
#[doc(alias = "CSequence")]
#[derive(Debug, Default, Educe)]
#[educe(Clone)]
pub struct Sequence {
    /// An index into `nodes`, or 0 if there are none.
    pub(crate) current: usize,
    /// The position in the current clip. It is never negative, so casting it to an integer gives
    /// the keyframe.
    pub(crate) frame: f64,
    pub(crate) velocity: Vec3A,
    pub(crate) omega: Vec3A,
    /// The last one is the cycle. The client keeps a pointer to its first cyclic node, but every
    /// operation leaves that on the last node, so none is needed here.
    pub(crate) nodes: NodeList,
    pub(crate) reading: Reading,
    pub(crate) placement_id: PlacementId,
    pub(crate) placement: Option<Shared<Clip>>,
}

impl Sequence {
    /// An empty sequence.
    pub fn new(reading: Reading) -> Self {
        Self { reading, ..Self::default() }
    }

    /// The reading that it follows.
    #[inline]
    pub fn reading(&self) -> Reading {
        self.reading
    }

    /// The links, then the cycle.
    #[inline]
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The index of the node that is playing, unless there are none.
    #[inline]
    pub fn current_index(&self) -> Option<usize> {
        (!self.nodes.is_empty()).then_some(self.current)
    }

    /// The index of the node that loops, unless there are none.
    #[doc(alias = "first_cyclic")]
    #[inline]
    pub fn cycle_index(&self) -> Option<usize> {
        self.nodes.len().checked_sub(1)
    }

    /// The node that is playing.
    #[inline]
    pub fn current(&self) -> Option<&Node> {
        self.nodes.get(self.current)
    }

    /// The position in the current node's clip, in keyframes.
    #[inline]
    pub fn frame(&self) -> f64 {
        self.frame
    }

    /// Added to the root as keyframes are crossed, in metres a second.
    #[inline]
    pub fn velocity(&self) -> Vec3 {
        self.velocity.into()
    }

    /// Turns the root as keyframes are crossed, in radians a second.
    #[inline]
    pub fn omega(&self) -> Vec3 {
        self.omega.into()
    }

    /// The still pose that shows when there are no nodes.
    #[inline]
    pub fn placement(&self) -> Option<&Arc<Clip>> {
        self.placement.as_deref()
    }

    /// The id that was given with [`Self::placement`].
    pub fn placement_id(&self) -> PlacementId {
        self.placement_id
    }

    /// Replaces the still pose, which is the clip's first keyframe.
    pub fn set_placement(&mut self, id: PlacementId, pose: Option<Arc<Clip>>) {
        (self.placement_id, self.placement) = (id, pose.map(Shared));
    }

    /// Adds a node, which becomes the cycle. The old cycle becomes a link.
    ///
    /// # Errors
    /// Its rate isn't finite, or the sequence already has [`limits::NODES`].
    #[doc(alias = "append_animation")]
    #[inline]
    pub fn append(&mut self, node: Node) -> Result<(), SequenceError> {
        self.append_all(&[node], 1.0)
    }

    /// Appends `nodes` at `speed` times their rates. If one can't be added, none is.
    ///
    /// # Errors
    /// A rate wouldn't be finite, or there would be more than [`limits::NODES`].
    #[inline(always)]
    pub fn append_all(&mut self, nodes: &[Node], speed: f32) -> Result<(), SequenceError> {
        let old_length = self.nodes.len();
        NotFinite::unless(
            nodes.iter().all(|node| (node.framerate() * speed).is_finite()),
            "framerate",
        )?;
        limits::NODES.check(old_length + nodes.len()).map_err(SequenceError::Limit)?;
        for node in nodes {
            self.nodes.push(node, node.framerate() * speed);
        }
        if old_length == 0
            && let Some(first) = self.nodes.first()
        {
            self.frame = first.starting_frame(self.reading);
        }
        Ok(())
    }

    /// Drops the cycle, so that the last link loops. If the cycle was playing, that link goes to
    /// its end.
    #[doc(alias = "remove_cyclic_anims")]
    #[inline]
    pub fn remove_cycle(&mut self) {
        self.nodes.truncate(self.nodes.len().saturating_sub(1));
        if self.current >= self.nodes.len() {
            self.current = self.nodes.len().saturating_sub(1);
            self.frame = self.nodes.last().map_or(0.0, |node| node.ending_frame(self.reading));
        }
    }

    /// Drops up to `count` links, starting with the last. If one was playing, the cycle starts.
    #[doc(alias = "remove_link_animations")]
    pub fn remove_links(&mut self, count: usize) {
        let Some(cycle) = self.cycle_index() else { return };
        let first = cycle.saturating_sub(count);
        if (first..cycle).contains(&self.current) {
            self.frame = self.nodes[cycle].starting_frame(self.reading);
        }
        self.current = self.current.min(first);
        self.nodes.swap(first, cycle);
        self.nodes.truncate(first + 1);
    }

    /// Drops every link. If one was playing, the cycle starts.
    #[doc(alias = "remove_all_link_animations")]
    pub fn remove_all_links(&mut self) {
        self.remove_links(usize::MAX);
    }

    #[doc(alias = "apricot")]
    #[inline]
    pub(crate) fn drop_finished_links(&mut self) {
        if self.current > 0 {
            self.nodes.remove_first(self.current);
            self.current = 0;
        }
    }

    /// Drops every node.
    #[doc(alias = "clear_animations")]
    pub fn clear_nodes(&mut self) {
        self.nodes.truncate(0);
        (self.current, self.frame) = (0, 0.0);
    }

    /// Zeroes velocity and omega.
    #[inline]
    pub fn clear_physics(&mut self) {
        (self.velocity, self.omega) = (Vec3A::ZERO, Vec3A::ZERO);
    }

    /// Drops the nodes, the physics and the placement.
    pub fn clear(&mut self) {
        self.clear_nodes();
        self.clear_physics();
        self.set_placement(PlacementId::DEFAULT, None);
        self.shrink_to_fit();
    }

    /// Lets go of the clips that it no longer plays, and of memory that it no longer needs.
    /// Playback is unaffected.
    pub fn shrink_to_fit(&mut self) {
        self.nodes.shrink_to_fit();
    }

    /// Replaces velocity and omega.
    ///
    /// # Errors
    /// One of them isn't finite. Nothing changes.
    #[doc(alias = "set_velocity", alias = "set_omega")]
    #[inline]
    pub fn set_physics(&mut self, velocity: Vec3, omega: Vec3) -> Result<(), SequenceError> {
        self.replace_physics(velocity.into(), omega.into())
    }

    #[inline]
    fn replace_physics(&mut self, velocity: Vec3A, omega: Vec3A) -> Result<(), SequenceError> {
        NotFinite::unless(velocity.is_finite(), "velocity")?;
        NotFinite::unless(omega.is_finite(), "omega")?;
        (self.velocity, self.omega) = (velocity, omega);
        Ok(())
    }

    /// Adds to velocity and omega.
    #[inline(always)]
    pub fn combine_physics(&mut self, velocity: Vec3, omega: Vec3) -> Result<(), SequenceError> {
        self.replace_physics(self.velocity + Vec3A::from(velocity), self.omega + Vec3A::from(omega))
    }

    /// Subtracts from velocity and omega.
    #[inline]
    pub fn subtract_physics(&mut self, velocity: Vec3, omega: Vec3) -> Result<(), SequenceError> {
        self.replace_physics(self.velocity - Vec3A::from(velocity), self.omega - Vec3A::from(omega))
    }

    /// Multiplies the cycle's rate. As in the client, a negative factor also swaps its `low` and
    /// `high`.
    #[doc(alias = "multiply_cyclic_animation_framerate")]
    pub fn multiply_cycle_framerate(&mut self, factor: f32) -> Result<(), SequenceError> {
        NotFinite::unless(factor.is_finite(), "factor")?;
        if let Some(cycle) = self.nodes.last_mut() {
            NotFinite::unless((cycle.framerate() * factor).is_finite(), "framerate")?;
            cycle.multiply_framerate(factor);
        }
        Ok(())
    }
}
