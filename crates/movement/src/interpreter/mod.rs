//! What an actor has been asked to do, and the rules that need nothing else.

mod error;
mod flags;
pub(crate) mod intent;

use acanim_csequence::Limit;
use acanim_dat_schema::{Hook, MotionCommand};
use acanim_motiontable::{ActiveMotion, EventSink, MotionDone};
use educe::Educe;
use smallvec::SmallVec;

pub use self::error::{MotionError, Refusal};
pub use self::flags::ObjectFlags;
pub use self::intent::Intent;
use self::intent::Level;
use acanim_wire::{HoldKey, RawAxis, RawState, WireAction, WireState};

/// A player can't press another action while this many wait. A server's actions have no limit.
const MAX_WAITING_ACTIONS: usize = 6;
/// An action's stamp has 15 bits.
pub(crate) const MAX_STAMP: u16 = 0x7FFF;

/// Whether an object can't jump while it plays `motion`: lying, sitting, aiming or casting.
fn bars_jump(motion: MotionCommand) -> bool {
    matches!(
        motion.0,
        0x4000_0008 // Fallen
        | 0x1000_0057 // Sanctuary
        | 0x4100_0012..=0x4100_0014 // crouching, sitting and sleeping
        | 0x4000_0016..=0x4000_0018 // reloading, unloading and picking up
        | 0x4000_001E..=0x4000_0039 // aiming and casting
        | 0x1000_006F..=0x1000_0078 // powering up a spell
        | 0x1000_012B..=0x1000_0134 // the same, in purple
        | 0x1000_019B // a monster's wind-up
    )
}

/// What an actor has been asked to do. [`Controls`](crate::Controls) changes it.
#[doc(alias = "CMotionInterp")]
#[derive(Debug, PartialEq, Educe)]
#[educe(Clone, Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Interpreter {
    pub(crate) raw: Intent,
    pub(crate) interpreted: Intent,
    pub(crate) hold_run: bool,
    pub(crate) autonomous: bool,
    pub(crate) long_jump: bool,
    #[educe(Default = 1.0)]
    pub(crate) remembered_run_rate: f32,
    /// The stamp of the last action that was taken from a server.
    pub(crate) last_stamp: u16,
    /// The stamp for the next action that is pressed. Those in `raw` have the ones before it.
    #[educe(Default = 1)]
    pub(crate) next_stamp: u16,
    /// Each motion that hasn't completed, and whether it bars a jump.
    pub(crate) pending: SmallVec<[(MotionCommand, bool); 8]>,
    /// Set only while a server's state is played.
    #[cfg_attr(feature = "save", serde(skip))]
    pub(crate) bars_every_motion: bool,
    /// Whether an action has completed since it last stuck to something, which ends that.
    pub(crate) action_completed: bool,
}

impl Interpreter {
    /// What the player has pressed.
    pub fn raw(&self) -> &Intent {
        &self.raw
    }

    /// What is played, or will be on landing.
    pub fn interpreted(&self) -> &Intent {
        &self.interpreted
    }

    /// Whether the run key is held.
    pub fn holds_run(&self) -> bool {
        self.hold_run
    }

    /// Whether its own client, and not the server, decided the latest movement.
    pub fn is_autonomous(&self) -> bool {
        self.autonomous
    }

    /// Whether it is charging a standing long jump, and so doesn't walk.
    pub fn is_long_jumping(&self) -> bool {
        self.long_jump
    }

    /// The motions that it has started and that haven't completed, oldest first.
    pub fn pending(&self) -> impl ExactSizeIterator<Item = MotionCommand> {
        self.pending.iter().map(|&(motion, _)| motion)
    }

    /// [`Self::raw`] and the run key, as a client sends them.
    pub fn raw_state(&self) -> RawState {
        let axis = |held: ActiveMotion| RawAxis::new(held.motion, held.speed);
        let first_stamp = self.next_stamp.wrapping_sub(self.raw.actions.len() as u16);
        let action = |(&ActiveMotion { motion, speed }, index): (&ActiveMotion, u16)| {
            let stamp = first_stamp.wrapping_add(index) & MAX_STAMP;
            WireAction { motion, stamp, autonomous: true, speed }
        };
        RawState {
            hold_key: if self.hold_run { HoldKey::Run } else { HoldKey::Walk },
            stance: self.raw.stance,
            forward: axis(self.raw.forward),
            sidestep: self.raw.sidestep.map_or(RawAxis::NONE, axis),
            turn: self.raw.turn.map_or(RawAxis::NONE, axis),
            actions: self.raw.actions.iter().zip(0..u16::MAX).map(action).collect(),
        }
    }

    /// Starts afresh, for a new table. The stamps that it sends go on counting, or the server would
    /// take its next actions for old ones.
    pub(crate) fn reset(&mut self) {
        *self = Self { next_stamp: self.next_stamp, ..Self::default() };
    }

    /// The refusals that only a player's key meets.
    pub(crate) fn check_press(&self, key: MotionCommand) -> Result<(), MotionError> {
        let in_combat = self.interpreted.stance != MotionCommand::NON_COMBAT;
        match key {
            MotionCommand::CROUCH if in_combat => Err(MotionError::CrouchInCombat),
            MotionCommand::SITTING if in_combat => Err(MotionError::SitInCombat),
            MotionCommand::SLEEPING if in_combat => Err(MotionError::SleepInCombat),
            _ if key.is_emote() && in_combat => Err(MotionError::EmoteInCombat),
            _ if key.is_action() && self.interpreted.actions.len() >= MAX_WAITING_ACTIONS => {
                Err(MotionError::TooManyActions)
            }
            _ => Ok(()),
        }
    }

    /// Records a key as it was pressed and as it is played. An action takes the next stamp.
    pub(crate) fn record_press(&mut self, key: ActiveMotion, played: ActiveMotion) {
        let actions_before = self.raw.actions.len();
        self.interpreted.record(played, Level::Interpreted);
        self.raw.record(key, Level::Raw);
        if self.raw.actions.len() > actions_before {
            self.next_stamp = (self.next_stamp + 1) & MAX_STAMP;
        }
    }

    /// Takes a server's stance and axes as they are, without adjusting them.
    pub(crate) fn copy_state(&mut self, wire: &WireState) {
        let at = |speed: Option<f32>| move |motion| ActiveMotion::new(motion, speed.unwrap_or(1.0));
        let state = &mut self.interpreted;
        state.stance = wire.stance.unwrap_or(MotionCommand::NON_COMBAT);
        state.forward = at(wire.forward_speed)(wire.forward.unwrap_or(MotionCommand::READY));
        state.sidestep = wire.sidestep.map(at(wire.sidestep_speed));
        state.turn = wire.turn.map(at(wire.turn_speed));
        self.raw.stance = state.stance;
    }

    /// Keeps the stamp of a server's action if it is new, and returns whether it was. Of two stamps
    /// that are over half the range apart, the smaller has wrapped round.
    pub(crate) fn take_stamp(&mut self, stamp: u16) -> bool {
        let has_wrapped = stamp.abs_diff(self.last_stamp) > MAX_STAMP / 2;
        let is_new = if has_wrapped { stamp < self.last_stamp } else { stamp > self.last_stamp };
        if is_new {
            self.last_stamp = stamp;
        }
        is_new
    }

    /// A server sends a rate of 0 when it has none to give, so that isn't remembered.
    pub(crate) fn remember_run_rate(&mut self, rate: f32) {
        if rate.abs() >= acanim_csequence::EPSILON {
            self.remembered_run_rate = rate;
        }
    }

    pub(crate) fn forward_bars_jump(&self) -> bool {
        bars_jump(self.interpreted.forward.motion)
    }

    /// Whether no jump is allowed until `motion`, which is about to start, has completed.
    pub(crate) fn would_bar_jump(&self, motion: MotionCommand) -> bool {
        self.bars_every_motion
            || bars_jump(motion)
            || (!motion.is_action() && self.forward_bars_jump())
    }

    pub(crate) fn oldest_pending_bars_jump(&self) -> bool {
        self.pending.first().is_some_and(|&(_, is_barred)| is_barred)
    }

    pub(crate) fn push_pending(&mut self, motion: MotionCommand, is_barred: bool) {
        self.pending.push((motion, is_barred));
    }

    /// As in the client, it isn't checked that the motion which completed is the oldest one.
    fn complete_oldest(&mut self) {
        if self.pending.is_empty() {
            return;
        }
        if self.pending.remove(0).0.is_action() {
            self.raw.pop_action();
            self.interpreted.pop_action();
            self.action_completed = true;
        }
    }

    pub(crate) fn complete_all(&mut self) {
        while !self.pending.is_empty() {
            self.complete_oldest();
        }
    }

    /// A sink that shows each completion to the interpreter before it passes it on.
    #[inline]
    pub(crate) fn relay<'a, E: EventSink>(&'a mut self, events: &'a mut E) -> impl EventSink + 'a {
        Relay { interpreter: self, events }
    }
}

struct Relay<'a, E> {
    interpreter: &'a mut Interpreter,
    events: &'a mut E,
}

impl<E: EventSink> EventSink for Relay<'_, E> {
    #[inline]
    fn hook(&mut self, hook: &Hook) {
        self.events.hook(hook);
    }

    fn motion_done(&mut self, done: MotionDone) {
        self.interpreter.complete_oldest();
        self.events.motion_done(done);
    }

    fn limit_met(&mut self, limit: Limit) {
        self.events.limit_met(limit);
    }
}
