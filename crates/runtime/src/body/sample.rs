//! What a presenter reads of a body: where playback was after its last step, and what has changed.

use std::sync::Arc;

use acanim_dat_schema::shared::Shared;
use acanim_dat_schema::{Clip, MAX_COORDINATE, PlacementId};
use acanim_movement::Cursor;
use educe::Educe;
use glam::Vec3;

use super::Body;
use super::clock::LEAST_GAP;

/// Counters by which a presenter knows whether what it holds of an object is still good.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Revision {
    /// Changes with each new sample.
    pub sample: u64,
    /// Changes when a recorded pose stops being true: on entering or leaving the world, on being
    /// attached or detached, and when the same happens to an ancestor or to the part that holds it.
    pub residence: u32,
    /// Rises when the number of parts, or their availability, changes.
    pub parts: u32,
    /// Changes when a lone body is rewound, after which the others say nothing about the past.
    pub rewinds: u32,
}

/// What a presenter needs in order to draw a body between its steps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Trail {
    /// Changes with each step.
    pub steps: u32,
    /// The time of the frame in which it last stepped, or entered the world.
    pub stepped_at: f64,
    /// Changes when it jumps to a place or pose that isn't to be blended with the one before.
    pub cuts: u32,
    /// The sum of every [`Body::shift`]. If that grows huge it starts again from 0, with a cut.
    pub shifted: Vec3,
}

/// A cursor that is kept from a step until it is posed, whatever happens to the sequence meanwhile.
/// Saved files have its fields in this order.
#[derive(Debug, Default, Educe)]
#[educe(Clone)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Sample {
    #[cfg_attr(feature = "save", serde(skip))]
    pub(super) clip: Option<Shared<Clip>>,
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) weight: f32,
    pub(super) revision: Revision,
    pub(super) trail: Trail,
    /// A lone body's scale before the hooks of its latest frame, and after them.
    #[cfg_attr(feature = "save", serde(skip))]
    pub(super) scales: (f32, f32),
}

impl Sample {
    pub(super) fn shift(&mut self, by: Vec3) {
        self.trail.shifted += by;
        // A presenter takes the difference of two sums, which mustn't overflow.
        if self.trail.shifted.abs().max_element() > MAX_COORDINATE {
            (self.trail.shifted, self.trail.cuts) = (Vec3::ZERO, self.trail.cuts.wrapping_add(1));
        }
    }
}

impl Body {
    /// Where playback was when it was last sampled, unless it has left the world since.
    #[inline]
    pub fn sample(&self) -> Option<Cursor<'_>> {
        let Sample { from, to, weight, .. } = self.sample;
        let clip = self.sample.clip.as_ref()?;
        Some(Cursor { clip, from: from as usize, to: to as usize, weight })
    }

    /// What a presenter compares with the one that it last saw.
    #[inline]
    pub fn revision(&self) -> Revision {
        self.sample.revision
    }

    /// What a presenter needs in order to draw it between its steps.
    #[inline]
    pub fn trail(&self) -> Trail {
        self.sample.trail
    }

    /// The scale to draw it at. A world is recorded for drawing before its hooks run, so a lone
    /// body's latest hooks don't show yet either. A scale that the host has set since does.
    #[inline]
    pub fn drawn_scale(&self) -> f32 {
        let (scale, (before, after)) = (self.effects.scale(), self.sample.scales);
        if scale == after { before } else { scale }
    }

    /// How many seconds late a presenter has to draw it, so that the moment which is drawn
    /// always lies between the last two steps.
    #[inline]
    pub fn draw_delay(&self) -> f64 {
        self.least_gap.max(if self.is_static() { LEAST_GAP } else { 0.0 })
    }

    /// Sets the still pose that shows when nothing plays. One that the Setup lacks falls back to 0,
    /// then to none.
    pub fn set_placement(&mut self, id: PlacementId) {
        let found = self.model.placement_or_default(id).map(|(id, pose)| (id, pose.clone()));
        let (id, pose) = found.unzip();
        self.actor.sequence_mut().set_placement(id.unwrap_or_default(), pose);
        self.take_sample();
    }

    #[inline(always)]
    pub(super) fn take_sample(&mut self) {
        let sample = &mut self.sample;
        sample.revision.sample += 1;
        let Some(cursor) = self.actor.cursor() else {
            sample.clip = None;
            return;
        };
        // Cloning the `Arc` every time would cost an atomic operation in every step.
        if !sample.clip.as_ref().is_some_and(|clip| Arc::ptr_eq(clip, cursor.clip)) {
            sample.clip = Some(Shared(cursor.clip.clone()));
        }
        (sample.from, sample.to) = (cursor.from as u32, cursor.to as u32);
        sample.weight = cursor.weight;
    }

    #[inline(always)]
    pub(super) fn take_step_sample(&mut self) {
        self.take_sample();
        let trail = &mut self.sample.trail;
        (trail.steps, trail.stepped_at) = (trail.steps.wrapping_add(1), self.now);
    }

    /// Makes any recorded pose stale.
    pub(crate) fn withdraw(&mut self) {
        self.sample.revision.residence = self.sample.revision.residence.wrapping_add(1);
        self.sample.trail.stepped_at = self.now;
        self.cut();
    }

    /// Says that what is drawn next isn't to be blended with what was drawn before.
    pub(super) fn cut(&mut self) {
        self.sample.trail.cuts = self.sample.trail.cuts.wrapping_add(1);
    }

    /// Returns the new [`Revision::parts`].
    pub(super) fn note_parts_changed(&mut self) -> u32 {
        self.sample.revision.parts = self.sample.revision.parts.saturating_add(1);
        self.sample.revision.parts
    }
}
