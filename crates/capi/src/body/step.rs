//! A body's step, in two calls around the host's collision, and what can be read in between.

use std::mem::MaybeUninit;

use acanim_csequence::NotFinite;
use acanim_runtime as runtime;

use super::lone::Lone;
use super::{Body, inspect, lock};
use crate::error::Outcome;
use crate::kinds::{HoldKey, Status};
use crate::numbers::Motion;
use crate::object::state::ObjectState;
use crate::pointers::{answer, need};
use crate::scene::frame::Contact;
use crate::values::{Frame, Vec3};
use crate::wire::client::{HeldAxis, held, hold_key};

/// A move that a body wants to make.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BodyStep {
    /// The length of this step, in seconds.
    pub quantum: f64,
    /// Where it is.
    pub root: Frame,
    /// Where it would end up if nothing were in its way. This includes its flight.
    pub wanted: Frame,
    /// The part of that move which comes from its velocity and gravity.
    pub flight: Vec3,
    /// How far down it can step without falling, in metres.
    pub step_down: f32,
    /// Whether it has been on the ground.
    pub on_ground: bool,
    /// Whether it is on the ground with a velocity that takes it off. Don't pull it back down.
    pub is_lifting: bool,
}

/// What a move met on its way. All 0 is nothing, or level ground.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Impact {
    /// The unit normal of the ground that it ended on, or 0.
    pub ground: Vec3,
    /// The unit normal of a surface that it hit and bounces off, or 0.
    pub hit: Vec3,
    /// Whether it is wedged, and loses its velocity.
    pub is_stopped: bool,
}

/// How far a body has got.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BodyProgress {
    /// Whether it has a step to take before it has caught up with the time.
    pub is_behind: bool,
    /// Whether events are waiting to be taken.
    pub has_events: bool,
}

/// How things stand with a body, and which keys are held for it.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyState {
    /// All that an object in a scene shows too.
    pub common: ObjectState,
    /// Its velocity in flight or in a slide, in the world's axes.
    pub flight: Vec3,
    /// How many steps in a row have found its errand blocked. That never ends the errand.
    pub failed_steps: u32,
    /// The run key.
    pub hold_key: HoldKey,
    /// The stance that was asked for.
    pub stance: Motion,
    /// The forward key, before any adjustment.
    pub forward: HeldAxis,
    /// The sidestep key, likewise.
    pub sidestep: HeldAxis,
    /// The turn key, likewise.
    pub turn: HeldAxis,
    /// How many of its actions haven't completed.
    pub pending_actions: u32,
    /// Whether it is charging a standing long jump.
    pub is_long_jumping: bool,
    /// For a later release.
    pub reserved: [u64; 4],
}

impl From<&runtime::Step> for BodyStep {
    #[inline(always)]
    fn from(step: &runtime::Step) -> Self {
        Self {
            quantum: step.quantum,
            root: step.root.into(),
            wanted: step.end().into(),
            flight: step.flight.into(),
            step_down: step.step_down,
            on_ground: step.on_ground,
            is_lifting: step.lifting,
        }
    }
}

impl From<&Lone> for BodyProgress {
    #[inline]
    fn from(lone: &Lone) -> Self {
        Self { is_behind: lone.is_behind() || lone.owes_a_frame(), has_events: lone.has_events() }
    }
}

/// Begins a body's next step towards the host's time `now`. If `progress` says that it is behind,
/// collide `step` and call `acanim_body_end`; until then this gives the same step again.
///
/// As in the game, it steps at most 30 times a second and at most 0.2 s at a time, and a gap of over
/// 2 s is passed over.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_begin(
    body: Option<&Body>,
    now: f64,
    step: Option<&mut MaybeUninit<BodyStep>>,
    progress: Option<&mut MaybeUninit<BodyProgress>>,
) -> Status {
    lock(body, |lone| {
        let (step, progress) = (need!(step), need!(progress));
        lone.begin(now)?;
        step.write(lone.step.as_ref().map_or_else(BodyStep::default, BodyStep::from));
        progress.write((&*lone).into());
        Ok(())
    })
}

/// Ends the step with where the move really ended. `impact` may be null. If `progress` says that the
/// body is still behind, begin its next step.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_end(
    body: Option<&Body>,
    contact: Option<&Contact>,
    impact: Option<&Impact>,
    progress: Option<&mut MaybeUninit<BodyProgress>>,
) -> Status {
    lock(body, |lone| {
        let (contact, progress) = (need!(contact), need!(progress));
        impact.map(Impact::check).transpose()?;
        lone.end(|step| impact.map_or(contact.of(step), |it| it.add_to(contact.of(step))))?;
        progress.write((&*lone).into());
        Ok(())
    })
}

impl Impact {
    fn check(&self) -> Outcome {
        let is_finite =
            [self.ground, self.hit].map(glam::Vec3::from).iter().all(|it| it.is_finite());
        let checked = NotFinite::unless(is_finite, "impact's normal");
        Ok(checked.map_err(runtime::WorldError::from)?)
    }

    fn add_to(&self, mut contact: runtime::Contact) -> runtime::Contact {
        let [ground, hit] = [self.ground, self.hit].map(|it| glam::Vec3::from(it).try_normalize());
        let impact = &mut contact.impact;
        (impact.ground, impact.hit) = (ground.or(impact.ground), hit.or(impact.hit));
        impact.stopped |= self.is_stopped;
        contact
    }
}

/// How things stand with a body. It may be read between the two calls of a step.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_state(
    body: Option<&Body>,
    out: Option<&mut MaybeUninit<BodyState>>,
) -> Status {
    inspect(body, |Lone { body, .. }| {
        let interpreter = body.actor().interpreter();
        let keys = interpreter.raw_state();
        answer(out, || {
            Ok(BodyState {
                common: body.into(),
                flight: body.flight().velocity().into(),
                failed_steps: body.journey().map_or(0, |journey| journey.failed_steps()),
                hold_key: hold_key(keys.hold_key),
                stance: keys.stance.0,
                forward: held(keys.forward),
                sidestep: held(keys.sidestep),
                turn: held(keys.turn),
                pending_actions: interpreter.interpreted().actions().len() as u32,
                is_long_jumping: interpreter.is_long_jumping(),
                reserved: [0; 4],
            })
        })
    })
}

/// Succeeds if a body could jump now, at a load of burden over capacity. Otherwise that is REFUSED,
/// with the game's code.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_body_check_jump(body: Option<&Body>, load: f32) -> Status {
    inspect(body, |lone| Ok(lone.body.actor().check_jump(load)?))
}
