//! The ACE server's questions to a motion table, answered bit for bit as ACE answers them.
//!
//! **These aren't playback's numbers.** They are for a server that has to keep ACE's timing;
//! [`Table::timing`](crate::Table::timing) says what a client really plays.

mod entry;
mod links;

use std::sync::Arc;

use acanim_dat_schema::records::{MotionKey, MotionTable};
use acanim_dat_schema::{
    Asset, Assets, Frame, Hook, LoadError, MotionCommand as M, MotionTableId, RecordKind,
};
pub use entry::AceError;
use entry::{Entry, Loader};
use links::{Links, short_key};
use rustc_hash::FxHashMap;

/// An Attack hook, and when ACE thinks that it strikes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AttackFrame {
    /// From 0 to 1. ACE multiplies it by [`AceTable::length`].
    pub share: f32,
    /// The hook.
    pub hook: Hook,
}

/// A motion table as ACE reads it. It holds no poses, and any thread can query it.
///
/// As in ACE, nothing is validated: a motion that the table lacks takes no time, a missing
/// animation has no keyframes, and a speed of 0 gives an infinity or NaN. The only error is an
/// [`AceError`], from a query that needs a damaged animation. Nor is an old archive translated:
/// commands are looked up under the stored numbers.
///
/// ```
/// use acanim_motiontable::ace::AceTable;
/// use acanim_motiontable::dat_schema::{MotionCommand as M, sample};
///
/// let table = AceTable::load(&sample::assets()?, sample::HUMAN_TABLE)?;
/// let swing = table.length(M::SWORD_COMBAT, M::SLASH_HIGH, 1.5)?;
/// let strikes = table.attack_frames(M::SWORD_COMBAT, M::SLASH_HIGH)?;
/// assert!(0.0 < strikes[0].share * swing && strikes[0].share < 1.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct AceTable {
    id: MotionTableId,
    default_stance: M,
    idles: FxHashMap<M, M>,
    cycles: FxHashMap<MotionKey, Entry>,
    links: Links,
}

impl AceTable {
    /// The cached table of this id. If the assets have no such table, it gives an empty one.
    ///
    /// # Errors
    /// The table's record is damaged, or its animations are over
    /// [`TABLE_SIZE`](crate::limits::TABLE_SIZE).
    pub fn load(assets: &Assets, id: MotionTableId) -> Result<Arc<Self>, LoadError> {
        let empty = || Arc::new(Self { id, ..Self::default() });
        Ok(assets.load_optional(id)?.unwrap_or_else(empty))
    }

    /// The stance that ACE uses when a call names none.
    pub fn default_stance(&self) -> M {
        self.default_stance
    }

    /// The current motion that ACE uses when a call names none: the stance's idle cycle, or 0.
    #[inline]
    pub fn idle(&self, stance: M) -> M {
        self.idles.get(&stance).copied().unwrap_or_default()
    }

    /// The seconds that the link from `current` to `motion` takes: a loaded table's
    /// `GetAnimationLength`.
    #[inline]
    pub fn link_length(&self, stance: M, current: M, motion: M) -> Result<f32, AceError> {
        self.links.find(stance, current, motion).map_or(Ok(0.0), Entry::length)
    }

    /// The same from the stance's idle cycle, at a speed: the static `GetAnimationLength` without
    /// a current motion.
    #[doc(alias = "GetAnimationLength")]
    #[inline]
    pub fn length(&self, stance: M, motion: M, speed: f32) -> Result<f32, AceError> {
        Ok(self.link_length(stance, self.idle(stance), motion)? / self.divisor(speed))
    }

    /// The static `GetAnimationLength` with a current motion. A change of stance goes by way of
    /// Ready.
    #[inline]
    pub fn length_from(
        &self,
        stance: M,
        current: M,
        motion: M,
        speed: f32,
    ) -> Result<f32, AceError> {
        let link = |from, to| Ok(self.link_length(stance, from, to)? / self.divisor(speed));
        // Starting from +0 turns a −0 into +0, as it does in ACE.
        if motion.is_stance() && current != M::READY {
            Ok(0.0 + link(current, M::READY)? + link(M::READY, motion)?)
        } else {
            Ok(0.0 + link(current, motion)?)
        }
    }

    /// The seconds of one pass of exactly this stance's cycle.
    #[doc(alias = "GetCycleLength")]
    pub fn cycle_length(&self, stance: M, motion: M, speed: f32) -> Result<f32, AceError> {
        let cycle = self.cycles.get(&short_key(stance, motion));
        Ok(cycle.map_or(Ok(0.0), Entry::length)? / self.divisor(speed))
    }

    /// For table 0, ACE answers 0 before it looks at the speed.
    #[inline]
    fn divisor(&self, speed: f32) -> f32 {
        if self.id == MotionTableId::NONE { 1.0 } else { speed }
    }

    /// The Attack hooks of the link from the stance's idle cycle, in order. ACE counts every
    /// keyframe of its animations, whatever the clips' ranges and rates.
    #[doc(alias = "GetAttackFrames")]
    pub fn attack_frames(&self, stance: M, motion: M) -> Result<Vec<AttackFrame>, AceError> {
        let link = self.links.find(stance, self.idle(stance), motion);
        link.map_or(Ok(Vec::new()), Entry::attack_frames)
    }

    /// The metres a second of the default stance's run, or 0, which ACE's caller replaces with 2.5.
    #[doc(alias = "GetRunSpeed")]
    pub fn run_speed(&self) -> Result<f32, AceError> {
        self.default_cycle(M::RUN_FORWARD).map_or(Ok(0.0), Entry::speed)
    }

    /// The radians a second of the default stance's turning cycle. Modifiers don't count.
    #[doc(alias = "GetTurnSpeed")]
    pub fn turn_speed(&self) -> f32 {
        self.default_cycle(M::TURN_RIGHT).map_or(0.0, |cycle| cycle.turn_speed)
    }

    fn default_cycle(&self, motion: M) -> Option<&Entry> {
        self.cycles.get(&MotionKey::new(self.default_stance, motion))
    }

    /// Whether the stance links Ready to `motion`, as a monster asks when it chooses an attack.
    /// `None` if the stance has no group of links from Ready.
    pub fn has_link(&self, stance: M, motion: M) -> Option<bool> {
        self.links.group(MotionKey::new(stance, M::READY)).map(|group| group.contains_key(&motion))
    }

    /// Whether an animation of that link has a DefaultScript hook.
    #[doc(alias = "HasDefaultScript")]
    pub fn has_default_script(&self, stance: M, motion: M) -> Result<bool, AceError> {
        self.links.exact(stance, M::READY, motion).map_or(Ok(false), Entry::has_default_script)
    }

    /// Where the link's root motion takes `start`. Only clips whose range is 0 to −1 count. If
    /// there are none it returns `None`, where ACE returns a new position at the origin of cell 0.
    #[doc(alias = "GetAnimationFinalPositionFromStart")]
    pub fn final_position(
        &self,
        start: Frame,
        scale: f32,
        stance: M,
        current: M,
        motion: M,
    ) -> Result<Option<Frame>, AceError> {
        let link = self.links.exact(stance, current, motion);
        link.map_or(Ok(None), |link| link.final_position(start, scale))
    }
}

/// If two entries have the same key, the later one counts. ACE throws an exception in that case.
impl Asset for AceTable {
    type Id = MotionTableId;
    type Record = MotionTable;
    const KIND: RecordKind = RecordKind::MotionTable;

    fn build(record: MotionTable, assets: &Assets) -> Result<Self, LoadError> {
        let mut loader = Loader::new(assets, record.id);
        let cycles = record.cycles.iter().map(|cycle| Ok((cycle.key, loader.entry(&cycle.data)?)));
        Ok(Self {
            id: record.id,
            default_stance: record.default_style,
            idles: crate::table::idles(&record),
            cycles: cycles.collect::<Result<_, LoadError>>()?,
            links: Links::load(&record, &mut loader)?,
        })
    }
}
