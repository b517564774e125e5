//! How to make each entry of a table play.

use std::collections::BTreeMap;
use std::sync::Arc;

use acanim_csequence::Reading;
use acanim_dat_schema::MotionCommand as M;
use acanim_dat_schema::records::MotionKey;

use super::{Settled, Timing, TimingError, perform};
use crate::{Place, Request, Sequencer, Table};

/// How many starting cycles are tried for an entry whose key names none.
const MAX_STARTS: usize = 32;
const CYCLE_BIT: u32 = 0x4000_0000;
const MODIFIER_BIT: u32 = 0x2000_0000;

/// A start, and the request that plays one entry of a table from there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cue {
    /// Where the object is settled at first.
    pub from: Settled,
    /// What it is then asked, at speed 1.
    pub request: Request,
}

impl Cue {
    /// A sequencer that has just accepted the request.
    ///
    /// # Errors
    /// As for [`Table::timing`]. It doesn't fail with the table that the cue was found in.
    pub fn begin(self, table: &Arc<Table>) -> Result<Sequencer, TimingError> {
        let mut sequencer = table.settle(self.from)?;
        perform(&mut sequencer, self.request, TimingError::NoSuchMotion)?;
        Ok(sequencer)
    }

    /// What the request plays, up to its completion.
    ///
    /// # Errors
    /// As for [`Table::timing`].
    pub fn timing(self, table: &Arc<Table>) -> Result<Timing, TimingError> {
        table.time(self.begin(table)?)
    }
}

/// Finds a [`Cue`] for each entry of a table, for a tool that goes through them all.
///
/// Asking for the motion in the entry's key doesn't always play that entry. A link from any motion
/// is hidden by one from the idle cycle, a turn's link back to idle needs a stop, and a modifier
/// may need a walk to be added to.
///
/// ```
/// use acanim_motiontable::csequence::Reading;
/// use acanim_motiontable::dat_schema::sample;
/// use acanim_motiontable::{Cues, Table};
///
/// let table = sample::assets()?.load::<Table>(sample::HUMAN_TABLE)?;
/// let cues = Cues::new(&table, Reading::Whole);
/// for (place, _) in table.motions() {
///     let cue = cues.of(place).ok_or("nothing plays it")?;
///     println!("{place}: {:?}", cue.timing(&table)?.length);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Cues<'a> {
    table: &'a Arc<Table>,
    reading: Reading,
    /// Each stance's cycles.
    cycles: BTreeMap<M, Vec<M>>,
    stances: Vec<M>,
}

impl<'a> Cues<'a> {
    /// Makes a finder for the cues of `table`, which will be played in `reading`.
    pub fn new(table: &'a Arc<Table>, reading: Reading) -> Self {
        let mut cycles = BTreeMap::<_, Vec<_>>::new();
        for (place, _) in table.motions() {
            if let Place::Cycle(key) = place {
                cycles.entry(key.stance()).or_default().push(cycle_of(table, key));
            }
        }
        Self { table, reading, cycles, stances: table.stances() }
    }

    /// A cue that has been seen to play this cycle, modifier or link, or `None` if playback can't
    /// reach it. A cycle's cue is the request that enters it.
    pub fn of(&self, place: Place) -> Option<Cue> {
        let mut candidates = self.candidates(place).into_iter();
        candidates.find(|cue| cue.begin(self.table).is_ok_and(|it| self.is_playing(place, &it)))
    }

    fn candidates(&self, place: Place) -> Vec<Cue> {
        let table = self.table;
        let start = |from, motion| Cue { from, request: Request::Do(motion, 1.0) };
        match place {
            Place::Stance(_) => Vec::new(),
            Place::Cycle(key) => {
                let (stance, cycle) = (key.stance(), cycle_of(table, key));
                let (home, motion) = if table.idle(stance) == Some(cycle) {
                    (table.default_stance(), stance)
                } else {
                    (stance, cycle)
                };
                self.starts(home).take(1).map(|from| start(from, motion)).collect()
            }
            Place::Modifier(key) => {
                let own = [key.stance()];
                let stances = if own == [M::NONE] { &self.stances[..] } else { &own };
                let starts =
                    stances.iter().take(MAX_STARTS).flat_map(|&it| self.starts(it).take(4));
                let modifier = with_class(key, MODIFIER_BIT);
                starts.take(MAX_STARTS).map(|from| start(from, modifier)).collect()
            }
            Place::Link(key, to) if key.motion() == M::NONE => {
                let is_not_hidden = |from: &Settled| {
                    let exact = Place::Link(MotionKey::new(from.stance, from.cycle.motion), to);
                    from.cycle.motion != to && table.motion_at(exact).is_none()
                };
                let starts = self.starts(key.stance()).take(MAX_STARTS).filter(is_not_hidden);
                starts.map(|from| self.leave(from, to)).collect()
            }
            Place::Link(key, to) => {
                vec![self.leave(self.settled(key.stance(), cycle_of(table, key)), to)]
            }
        }
    }

    /// A stance's idle cycle, and then its others.
    fn starts(&self, stance: M) -> impl Iterator<Item = Settled> {
        let idle = self.table.idle(stance);
        let cycles = self.cycles.get(&stance).into_iter().flatten().copied();
        let others = cycles.filter(move |&cycle| Some(cycle) != idle);
        idle.into_iter().chain(others).map(move |cycle| self.settled(stance, cycle))
    }

    fn settled(&self, stance: M, cycle: M) -> Settled {
        Settled::new(stance, cycle).with_reading(self.reading)
    }

    /// A turn on the spot takes the idle cycle's place, and only a stop brings the idle cycle back.
    fn leave(&self, from: Settled, to: M) -> Cue {
        let cycle = from.cycle.motion;
        let is_a_stop = cycle.is_modifier() && self.table.idle(from.stance) == Some(to);
        Cue { from, request: if is_a_stop { Request::Stop(cycle) } else { Request::Do(to, 1.0) } }
    }

    fn is_playing(&self, place: Place, sequencer: &Sequencer) -> bool {
        let Some(motion) = self.table.motion_at(place) else { return false };
        let state = sequencer.state();
        match place {
            Place::Cycle(key) => MotionKey::new(state.stance(), state.cycle().motion) == key,
            Place::Modifier(key) => state.modifiers().any(|it| {
                let found = self.table.modifier_or_fallback(state.stance(), it.motion);
                it.motion.0 as u16 == key.0 as u16
                    && found.is_some_and(|it| std::ptr::eq(it, motion))
            }),
            _ => {
                let (own, playing) = (motion.nodes(), sequencer.sequence().nodes());
                own.is_empty() || playing.windows(own.len()).any(|nodes| nodes == own)
            }
        }
    }
}

/// The command that asks for the cycle `key`.
fn cycle_of(table: &Table, key: MotionKey) -> M {
    let idle = table.idle(key.stance()).filter(|&idle| MotionKey::new(key.stance(), idle) == key);
    idle.unwrap_or_else(|| with_class(key, CYCLE_BIT))
}

/// A key has no class bits, so a motion that the client doesn't list gets those of its place.
fn with_class(key: MotionKey, class: u32) -> M {
    let motion = key.motion();
    if motion.index().is_some() { motion } else { M(motion.0 | class) }
}
