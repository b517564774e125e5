//! An actor as a saved file has it. The order of the fields is the file format, here and in every
//! type of this crate that derives `serde`.
//!
//! Distances and points aren't checked on loading. Far-flung objects can make them overflow, so they
//! are only ever compared, or go into a step that is checked as a whole.

use acanim_csequence::Limit;
use acanim_dat_schema::{Assets, Model};
use acanim_motiontable::limits::PENDING_MOTIONS;
use acanim_motiontable::saved::{
    RestoreError, SavedSequencer, Since2, VERSION, require, require_motions,
};
use serde::{Deserialize, Serialize};

use super::{Actor, Journey, Leg, Mover};
use crate::guidance::circling::Circling;
use crate::guidance::correction::{Correction, MAX_QUEUED};
use crate::interpreter::{Intent, Interpreter, MAX_STAMP, ObjectFlags};

/// The interpreter's lists follow the sequencer's pending motions, give or take a few.
const LONGEST_LIST: Limit = Limit::new(2 * PENDING_MOTIONS.max(), "pending motions");
/// No count in a correction comes near this.
const MAX_COUNT: u32 = 1000;

/// An [`Actor`] between two frames, in a file of version `V`.
#[derive(Debug, Serialize, Deserialize)]
pub struct SavedActor<const V: u32> {
    flags: ObjectFlags,
    on_ground: bool,
    in_world: bool,
    run_rate: Option<f32>,
    interpreter: Interpreter,
    sequencer: SavedSequencer,
    mover: Mover,
    circling: Since2<Circling, V>,
}

impl From<&Actor> for SavedActor<VERSION> {
    fn from(actor: &Actor) -> Self {
        let Actor { flags, on_ground, in_world, run_rate, .. } = *actor;
        let (interpreter, mover) = (actor.interpreter.clone(), actor.mover.clone());
        let sequencer = actor.sequencer().into();
        let circling = Since2(actor.journey().map(|it| it.circling).unwrap_or_default());
        Self { flags, on_ground, in_world, run_rate, interpreter, sequencer, mover, circling }
    }
}

impl<const V: u32> SavedActor<V> {
    /// The actor. `model` has the placement that it shows.
    pub fn restore(self, assets: &Assets, model: &Model) -> Result<Actor, RestoreError> {
        let Self { flags, on_ground, in_world, run_rate, interpreter, mut mover, .. } = self;
        mover.journey.iter_mut().for_each(|journey| journey.circling = self.circling.0);
        require(run_rate.is_none_or(f32::is_finite), "run rate")?;
        check_interpreter(&interpreter)?;
        check_mover(&mover)?;
        let sequencer = self.sequencer.restore(assets, |id| {
            let found = model.placement_or_default(id).filter(|&(found, _)| found == id);
            found.map(|(_, pose)| pose.clone())
        })?;
        let is_guided = !mover.is_idle();
        Ok(Actor { flags, on_ground, in_world, run_rate, interpreter, sequencer, is_guided, mover })
    }
}

fn check_interpreter(it: &Interpreter) -> Result<(), RestoreError> {
    require(it.remembered_run_rate.is_finite(), "run rate")?;
    require(it.next_stamp <= MAX_STAMP, "stamp")?;
    require(it.pending.len() <= LONGEST_LIST.max(), "list of pending motions")?;
    for Intent { forward, sidestep, turn, actions, .. } in [&it.raw, &it.interpreted] {
        for motions in [&[*forward], sidestep.as_slice(), turn.as_slice(), actions] {
            require_motions(motions, LONGEST_LIST)?;
        }
    }
    Ok(())
}

fn check_mover(mover: &Mover) -> Result<(), RestoreError> {
    let is_sound = |it: &Journey| {
        let is_finite = |leg: &Leg| !matches!(leg, Leg::Turn(heading) if !heading.is_finite());
        it.errand.params.is_finite() && it.legs.len() <= 3 && it.legs.iter().all(is_finite)
    };
    let Correction { queue, failures, window, .. } = &mover.correction;
    require(mover.launch.is_none_or(|launch| launch.is_finite()), "launch")?;
    require(mover.stick.is_none_or(|stick| stick.deadline.is_finite()), "stick")?;
    require(mover.journey.as_ref().is_none_or(is_sound), "errand")?;
    require(queue.len() <= MAX_QUEUED && window.quanta.max(*failures) <= MAX_COUNT, "correction")
}
