//! One object's physics scripts.

#[cfg(feature = "save")]
pub(crate) mod saved;

use std::collections::VecDeque;
use std::sync::Arc;

use acanim_csequence::{Limit, NotFinite};
use acanim_dat_schema::shared::Shared;
use acanim_dat_schema::{Assets, Hook, LoadError, Script, ScriptId, ScriptTable, ScriptType};
use acanim_movement::moved;
use educe::Educe;

use crate::limits;

/// After a long gap between updates, scripts catch up by at most this many seconds.
const MAX_OVERDUE: f64 = 2.0;

/// Why a script wasn't added.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ScriptError {
    /// Its id is 0, or it is missing, damaged or empty.
    #[error(transparent)]
    Load(Box<LoadError>),
    /// The object has no script table.
    #[error("the object has no script table")]
    NoTable,
    /// The script table has nothing of that type for that intensity.
    #[error("the script table has nothing of type {number:#X} for intensity {1}", number = .0.0)]
    NotInTable(ScriptType, f32),
    /// The time to start at isn't finite.
    #[error(transparent)]
    NotFinite(#[from] NotFinite),
    /// The queue is full.
    #[error("{0} is met")]
    Limit(Limit),
}

#[derive(Clone, Debug)]
struct Queued {
    script: Arc<Script>,
    start: f64,
    /// How many of its entries have been handed out.
    done: usize,
}

impl Queued {
    /// Its next hook, and the time at which that is due.
    fn next(&self) -> Option<(f64, Hook)> {
        let entry = self.script.entries().get(self.done)?;
        Some((self.start + entry.start_time, entry.hook))
    }
}

/// A queue of scripts, which never overlap, with the table that chooses them.
#[derive(Default, Educe)]
#[educe(Clone, Debug)]
pub struct Scripts {
    queue: VecDeque<Queued>,
    table: Option<Shared<ScriptTable>>,
    default: (ScriptType, f32),
    hooks_this_update: usize,
    /// When the next hook is due, if that is known. It saves reading the queue in each frame.
    #[educe(Debug(ignore))]
    waits_until: Option<f64>,
}

impl Scripts {
    /// No scripts and no table.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether nothing is playing or waiting.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// The script that is playing, and then those that wait.
    pub fn queued(&self) -> impl Iterator<Item = &Arc<Script>> {
        self.queue.iter().map(|queued| &queued.script)
    }

    /// The script table.
    pub fn table(&self) -> Option<&Arc<ScriptTable>> {
        self.table.as_deref()
    }

    /// Replaces or clears the script table.
    pub fn set_table(&mut self, table: Option<Arc<ScriptTable>>) {
        self.table = table.map(Shared);
    }

    /// The type and intensity that the DefaultScript hooks play. Both are 0 at first.
    pub fn default_script(&self) -> (ScriptType, f32) {
        self.default
    }

    /// Sets [`Self::default_script`].
    pub fn set_default_script(&mut self, script_type: ScriptType, intensity: f32) {
        self.default = (script_type, intensity);
    }

    /// Adds a script. It starts at `now` if the queue is empty, else when the one before it ends.
    ///
    /// # Errors
    /// The script can't be loaded, or the queue is full.
    pub fn play(&mut self, id: ScriptId, assets: &Assets, now: f64) -> Result<(), ScriptError> {
        let script = assets.load::<Script>(id).map_err(|error| ScriptError::Load(error.into()))?;
        let start = self.queue.back().map_or(now, |last| last.start + last.script.length());
        NotFinite::unless(start.is_finite(), "time")?;
        limits::QUEUED_SCRIPTS.check(self.queue.len() + 1).map_err(ScriptError::Limit)?;
        self.queue.push_back(Queued { script, start, done: 0 });
        Ok(())
    }

    /// Adds the script that the table gives for a type and an intensity, and returns its id.
    pub fn play_type(
        &mut self,
        script_type: ScriptType,
        intensity: f32,
        assets: &Assets,
        now: f64,
    ) -> Result<ScriptId, ScriptError> {
        let table = self.table.as_ref().ok_or(ScriptError::NoTable)?;
        let id = table
            .choose(script_type, intensity)
            .ok_or(ScriptError::NotInTable(script_type, intensity))?;
        self.play(id, assets, now).map(|()| id)
    }

    /// Call this when the host's clock jumps from `from` to `to`. The scripts then go on from where
    /// they were.
    pub fn move_clock(&mut self, from: f64, to: f64) {
        self.waits_until = None;
        self.queue.iter_mut().for_each(|queued| queued.start = moved(queued.start, from, to));
    }

    /// The next hook that is due at `now`. An update calls this, and runs each hook, until there is
    /// none.
    ///
    /// A script leaves the queue only in the call after its last hook. So if that hook plays the
    /// script again, it repeats with no gap. After a long wait, scripts catch up by at most 2 s.
    ///
    /// # Errors
    /// This update has run as many hooks as it may. The rest wait for the next.
    pub fn next_due(&mut self, now: f64) -> Result<Option<Hook>, Limit> {
        let count = std::mem::take(&mut self.hooks_this_update);
        if self.waits_until.is_some_and(|due| now < due) {
            return Ok(None);
        }
        self.waits_until = None;
        while self.queue.pop_front_if(|head| head.next().is_none()).is_some() {}
        let Some((due, hook)) = self.queue.front().and_then(Queued::next) else { return Ok(None) };
        if !(due..).contains(&now) {
            self.waits_until = Some(due);
            return Ok(None);
        }
        limits::SCRIPT_HOOKS_PER_UPDATE.check(count + 1)?;
        if count == 0 && now - due > MAX_OVERDUE {
            self.move_clock(due, now - MAX_OVERDUE);
        }
        self.queue[0].done += 1;
        self.hooks_this_update = count + 1;
        Ok(Some(hook))
    }
}
