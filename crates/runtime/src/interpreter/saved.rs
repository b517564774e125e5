//! An actor as a saved file has it. The order of the fields is the file format.

use acanim_csequence::Limit;
use acanim_dat_schema::{Assets, Model, MotionCommand};
use acanim_motiontable::limits::PENDING_MOTIONS;
use acanim_motiontable::saved::{RestoreError, SavedMotion, SavedSequencer, require};
use serde::{Deserialize, Serialize};

use super::state::MAX_STAMP;
use super::{Actor, Intent, Interpreter, ObjectFlags};

/// The interpreter's lists follow the sequencer's pending motions, give or take a few.
const LONGEST_LIST: Limit = Limit::new(2 * PENDING_MOTIONS.max(), "pending motions");

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedActor {
    flags: u32,
    on_ground: bool,
    in_world: bool,
    run_rate: Option<f32>,
    interpreter: SavedInterpreter,
    sequencer: SavedSequencer,
}

#[derive(Serialize, Deserialize)]
struct SavedInterpreter {
    raw: SavedIntent,
    interpreted: SavedIntent,
    hold_run: bool,
    autonomous: bool,
    long_jump: bool,
    remembered_run_rate: f32,
    last_stamp: u16,
    next_stamp: u16,
    /// Each motion, and whether it bars a jump.
    pending: Vec<(u32, bool)>,
    action_completed: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedIntent {
    stance: u32,
    forward: SavedMotion,
    sidestep: Option<SavedMotion>,
    turn: Option<SavedMotion>,
    actions: Vec<SavedMotion>,
}

impl From<&Intent> for SavedIntent {
    fn from(intent: &Intent) -> Self {
        Self {
            stance: intent.stance.0,
            forward: intent.forward.into(),
            sidestep: intent.sidestep.map(Into::into),
            turn: intent.turn.map(Into::into),
            actions: SavedMotion::all(&intent.actions),
        }
    }
}

impl SavedIntent {
    fn restore(self) -> Result<Intent, RestoreError> {
        Ok(Intent {
            stance: MotionCommand(self.stance),
            forward: self.forward.restore()?,
            sidestep: self.sidestep.map(SavedMotion::restore).transpose()?,
            turn: self.turn.map(SavedMotion::restore).transpose()?,
            actions: SavedMotion::restore_all(self.actions, LONGEST_LIST)?,
        })
    }
}

impl From<&Interpreter> for SavedInterpreter {
    fn from(it: &Interpreter) -> Self {
        let pending = it.pending.iter().zip(&it.barred);
        Self {
            raw: (&it.raw).into(),
            interpreted: (&it.interpreted).into(),
            hold_run: it.hold_run,
            autonomous: it.autonomous,
            long_jump: it.long_jump,
            remembered_run_rate: it.remembered_run_rate,
            last_stamp: it.last_stamp,
            next_stamp: it.next_stamp,
            pending: pending.map(|(motion, &is_barred)| (motion.0, is_barred)).collect(),
            action_completed: it.action_completed,
        }
    }
}

impl SavedInterpreter {
    fn restore(self) -> Result<Interpreter, RestoreError> {
        require(self.remembered_run_rate.is_finite(), "run rate")?;
        require(self.next_stamp <= MAX_STAMP, "stamp")?;
        require(self.pending.len() <= LONGEST_LIST.max(), "list of pending motions")?;
        Ok(Interpreter {
            raw: self.raw.restore()?,
            interpreted: self.interpreted.restore()?,
            hold_run: self.hold_run,
            autonomous: self.autonomous,
            long_jump: self.long_jump,
            remembered_run_rate: self.remembered_run_rate,
            last_stamp: self.last_stamp,
            next_stamp: self.next_stamp,
            pending: self.pending.iter().map(|&(motion, _)| MotionCommand(motion)).collect(),
            barred: self.pending.iter().map(|&(_, is_barred)| is_barred).collect(),
            bars_every_motion: false,
            action_completed: self.action_completed,
        })
    }
}

impl From<&Actor> for SavedActor {
    fn from(actor: &Actor) -> Self {
        Self {
            flags: actor.flags.bits(),
            on_ground: actor.on_ground,
            in_world: actor.in_world,
            run_rate: actor.run_rate,
            interpreter: actor.interpreter().into(),
            sequencer: actor.sequencer().into(),
        }
    }
}

impl SavedActor {
    /// `model` has the placement that the actor shows.
    pub(crate) fn restore(self, assets: &Assets, model: &Model) -> Result<Actor, RestoreError> {
        require(self.run_rate.is_none_or(f32::is_finite), "run rate")?;
        let placement = |id| {
            let found = model.placement_or_default(id).filter(|&(found, _)| found == id);
            found.map(|(_, pose)| pose.clone())
        };
        Ok(Actor {
            flags: ObjectFlags::from_bits_retain(self.flags),
            on_ground: self.on_ground,
            in_world: self.in_world,
            run_rate: self.run_rate,
            interpreter: Box::new(self.interpreter.restore()?),
            sequencer: self.sequencer.restore(assets, placement)?,
        })
    }
}
