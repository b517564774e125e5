//! One entry of a table, with its animations loaded.

use std::sync::Arc;

use acanim_csequence::Node;
use acanim_dat_schema::records::{AnimData, MotionData};
use acanim_dat_schema::{AnimationId, Clip, LoadError};
use glam::Vec3;

/// A cycle, modifier or link of a [`Table`](crate::Table).
#[derive(Debug)]
pub struct Motion {
    nodes: Box<[Node]>,
    anim_data: Box<[AnimData]>,
    velocity: Vec3,
    omega: Vec3,
    bitfield: u8,
}

impl Motion {
    pub(crate) fn load(
        data: &MotionData,
        mut load: impl FnMut(AnimationId) -> Result<Option<Arc<Clip>>, LoadError>,
    ) -> Result<Self, LoadError> {
        let mut nodes = Vec::with_capacity(data.anims.len());
        for anim in &data.anims {
            nodes.extend(load(anim.anim_id)?.and_then(|clip| Node::from_anim_data(clip, anim)));
        }
        Ok(Self {
            nodes: nodes.into(),
            anim_data: data.anims.as_slice().into(),
            velocity: data.velocity.unwrap_or_default(),
            omega: data.omega.unwrap_or_default(),
            bitfield: data.bitfield,
        })
    }

    /// What it plays at speed 1. An animation that is missing or has no keyframes makes no node.
    #[inline]
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// What the record says it plays. The manager counts these, whether or not they loaded.
    #[inline]
    pub fn anim_data(&self) -> &[AnimData] {
        &self.anim_data
    }

    /// Its velocity at speed 1.
    #[inline]
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    /// Its turning at speed 1.
    #[inline]
    pub fn omega(&self) -> Vec3 {
        self.omega
    }

    /// Its velocity and omega at `speed`.
    #[inline]
    pub(crate) fn physics_at(&self, speed: f32) -> (Vec3, Vec3) {
        (self.velocity * speed, self.omega * speed)
    }

    /// Whether this cycle clears the modifiers when it is entered, and refuses new ones.
    #[inline]
    pub(crate) fn clears_modifiers(&self) -> bool {
        self.bitfield & MotionData::CLEARS_MODIFIERS != 0
    }

    /// Whether this cycle can only be entered from the stance's idle cycle.
    #[inline]
    pub(crate) fn is_gated(&self) -> bool {
        self.bitfield & MotionData::GATED != 0
    }
}

/// The size of the largest number that a speed multiplies; infinite if one isn't finite.
pub(crate) fn largest_number(data: &MotionData) -> f32 {
    let vectors = data.velocity.iter().chain(&data.omega).flat_map(Vec3::to_array);
    let numbers = data.anims.iter().map(|anim| anim.framerate).chain(vectors);
    numbers
        .map(|number| if number.is_nan() { f32::INFINITY } else { number.abs() })
        .fold(0.0, f32::max)
}
