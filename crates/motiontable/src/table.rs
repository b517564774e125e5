//! A motion table, ready for look-ups.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::OnceLock;

use acanim_dat_schema::records::{MotionData, MotionKey, MotionTable};
use acanim_dat_schema::{
    AnimationId, Asset, Assets, Clip, LoadError, MotionCommand, MotionTableId, PartBlock,
    RecordKind,
};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::motion::largest_number;
use crate::{ActiveMotion, Motion, limits};

/// Where something is in a table. It prints by motion name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    /// A stance's choice of idle cycle.
    Stance(MotionCommand),
    /// A cycle.
    Cycle(MotionKey),
    /// A modifier.
    Modifier(MotionKey),
    /// The link from a stance and motion to a command.
    Link(MotionKey, MotionCommand),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let or_any = |command: MotionCommand, any: &str| match command {
            MotionCommand::NONE => any.to_owned(),
            _ => command.to_string(),
        };
        match *self {
            Self::Stance(stance) => write!(f, "stance {stance}"),
            Self::Cycle(key) => write!(f, "{} cycle {}", key.stance(), key.motion()),
            Self::Modifier(key) => {
                write!(f, "{} modifier {}", or_any(key.stance(), "any stance's"), key.motion())
            }
            Self::Link(key, to) => {
                write!(f, "{} link {} to {to}", key.stance(), or_any(key.motion(), "any motion"))
            }
        }
    }
}

/// A record's cycles, modifiers and links. If two have the same key, the later one replaces the
/// earlier. So does a whole group of links.
pub(crate) fn entries(record: &MotionTable) -> BTreeMap<Place, &MotionData> {
    let groups: BTreeMap<_, _> =
        record.links.iter().map(|group| (group.key, &group.motions)).collect();
    let links = groups.into_iter().flat_map(|(key, links)| {
        links.iter().map(move |link| (Place::Link(key, link.key), &link.data))
    });
    let cycles = record.cycles.iter().map(|cycle| (Place::Cycle(cycle.key), &cycle.data));
    let modifiers =
        record.modifiers.iter().map(|modifier| (Place::Modifier(modifier.key), &modifier.data));
    cycles.chain(modifiers).chain(links).collect()
}

/// Each stance's idle cycle. A stance whose idle cycle is 0 is left out.
pub(crate) fn idles(record: &MotionTable) -> FxHashMap<MotionCommand, MotionCommand> {
    let mut idles: FxHashMap<_, _> =
        record.style_defaults.iter().map(|entry| (entry.style, entry.substate)).collect();
    idles.retain(|_, idle| *idle != MotionCommand::NONE);
    idles
}

/// Adds up the animations that a table loads. Compressed records can each be within their own
/// limit, and still make a small file fill the memory.
#[derive(Default)]
pub(crate) struct SizeBudget {
    counted: FxHashSet<AnimationId>,
    size: usize,
}

impl SizeBudget {
    /// Returns whether the table is still within [`limits::TABLE_SIZE`].
    pub(crate) fn admits(&mut self, clip: &Clip) -> bool {
        if self.counted.insert(clip.id()) {
            // A keyframe and a hook each cost about as much as two parts.
            let keyframe = clip.part_count().next_multiple_of(PartBlock::LANES) + 2;
            self.size = self.size.saturating_add(
                clip.frame_count().saturating_mul(keyframe) + 2 * clip.hook_count(),
            );
        }
        self.size <= limits::TABLE_SIZE.max()
    }
}

/// A motion table with its animations. Load it with [`Assets::load`], which caches it.
#[doc(alias = "CMotionTable")]
pub struct Table {
    id: MotionTableId,
    default_stance: MotionCommand,
    /// The default stance's entry in `idles`. Most requests need it, and this saves them a look-up.
    default_idle: Option<MotionCommand>,
    idles: FxHashMap<MotionCommand, MotionCommand>,
    cycles: FxHashMap<MotionKey, Motion>,
    modifiers: FxHashMap<MotionKey, Motion>,
    links: FxHashMap<(MotionKey, MotionCommand), Motion>,
    /// The largest magnitude among its rates, velocities and omegas; infinite if one isn't finite.
    pub(crate) largest_number: f32,
    /// By the motion's index. Playback doesn't need it, so it is made on first use.
    places: OnceLock<FxHashMap<u16, Vec<Place>>>,
}

impl Table {
    /// Its id.
    pub fn id(&self) -> MotionTableId {
        self.id
    }

    /// The stance that an object starts in.
    #[doc(alias = "default_style")]
    #[inline]
    pub fn default_stance(&self) -> MotionCommand {
        self.default_stance
    }

    /// The stances that have an idle cycle: the default one, then the rest in order.
    pub fn stances(&self) -> Vec<MotionCommand> {
        let mut stances: Vec<_> = self.idles.keys().copied().collect();
        stances.sort_by_key(|&stance| (stance != self.default_stance, stance));
        stances
    }

    /// Every cycle, modifier and link, in the order of their places.
    pub fn motions(&self) -> Vec<(Place, &Motion)> {
        let cycles = self.cycles.iter().map(|(&key, motion)| (Place::Cycle(key), motion));
        let modifiers = self.modifiers.iter().map(|(&key, motion)| (Place::Modifier(key), motion));
        let links = self.links.iter().map(|(&(key, to), motion)| (Place::Link(key, to), motion));
        let mut motions: Vec<_> = cycles.chain(modifiers).chain(links).collect();
        motions.sort_by_key(|&(place, _)| place);
        motions
    }

    /// The cycles and modifiers of `motion`, and the links that lead to it, in order. This tells
    /// which stance has a motion that was refused.
    pub fn places_of(&self, motion: MotionCommand) -> impl Iterator<Item = Place> + Clone {
        let by_index = self.places.get_or_init(|| {
            let mut by_index = FxHashMap::<_, Vec<_>>::default();
            for (place, _) in self.motions() {
                let index = match place {
                    Place::Cycle(key) | Place::Modifier(key) => key.0 as u16,
                    Place::Link(_, to) | Place::Stance(to) => to.0 as u16,
                };
                by_index.entry(index).or_default().push(place);
            }
            by_index
        });
        let places = by_index.get(&(motion.0 as u16)).into_iter().flatten().copied();
        places.filter(move |place| match *place {
            Place::Cycle(_) => motion.is_cycle(),
            Place::Modifier(_) => motion.is_modifier(),
            Place::Link(_, to) | Place::Stance(to) => to == motion,
        })
    }

    /// Exactly this cycle, modifier or link.
    pub(crate) fn motion_at(&self, place: Place) -> Option<&Motion> {
        match place {
            Place::Cycle(key) => self.cycles.get(&key),
            Place::Modifier(key) => self.modifiers.get(&key),
            Place::Link(key, to) => self.links.get(&(key, to)),
            Place::Stance(_) => None,
        }
    }

    /// The cycle that `stance` idles in.
    #[doc(alias = "default_substate")]
    #[inline]
    pub fn idle(&self, stance: MotionCommand) -> Option<MotionCommand> {
        if stance == self.default_stance {
            self.default_idle
        } else {
            self.idles.get(&stance).copied()
        }
    }

    /// Exactly this stance's cycle.
    #[inline]
    pub fn cycle(&self, stance: MotionCommand, motion: MotionCommand) -> Option<&Motion> {
        self.cycles.get(&MotionKey::new(stance, motion))
    }

    /// The cycle that playback finds: this stance's, else the default stance's.
    #[inline]
    pub fn cycle_or_fallback(
        &self,
        stance: MotionCommand,
        motion: MotionCommand,
    ) -> Option<&Motion> {
        self.cycle(stance, motion).or_else(|| self.cycle(self.default_stance, motion))
    }

    /// The modifier that playback finds: this stance's, else the one for every stance.
    #[inline]
    pub fn modifier_or_fallback(
        &self,
        stance: MotionCommand,
        motion: MotionCommand,
    ) -> Option<&Motion> {
        let find = |stance| self.modifiers.get(&MotionKey::new(stance, motion));
        find(stance).or_else(|| find(MotionCommand::NONE))
    }

    /// The link that playback finds.
    ///
    /// Playback looks for the exact link, and then for the stance's link from any motion. If either
    /// speed is negative, it looks for the opposite link, and then for the one from `from` to the
    /// idle cycle.
    #[doc(alias = "get_link")]
    #[inline(always)]
    pub(crate) fn link_or_fallback(
        &self,
        stance: MotionCommand,
        from: ActiveMotion,
        to: ActiveMotion,
    ) -> Option<&Motion> {
        let find = |from, to| self.links.get(&(MotionKey::new(stance, from), to));
        let is_backwards = from.speed < 0.0 || to.speed < 0.0;
        let (from, to) = (from.motion, to.motion);
        let exact = if is_backwards { find(to, from) } else { find(from, to) };
        match exact {
            Some(link) => Some(link),
            None if is_backwards => find(from, self.idle(stance).unwrap_or_default()),
            None => find(MotionCommand::NONE, to),
        }
    }
}

/// A missing animation is skipped, and a damaged one is an error. The commands of an old archive
/// are translated: see [`Assets::numbering`].
impl Asset for Table {
    type Id = MotionTableId;
    type Record = MotionTable;
    const KIND: RecordKind = RecordKind::MotionTable;

    fn build(stored: MotionTable, assets: &Assets) -> Result<Self, LoadError> {
        let record = assets.numbering().table_to_final(&stored);
        let idles = idles(&record);
        let mut table = Self {
            id: record.id,
            default_stance: record.default_style,
            default_idle: idles.get(&record.default_style).copied(),
            idles,
            cycles: FxHashMap::default(),
            modifiers: FxHashMap::default(),
            links: FxHashMap::default(),
            largest_number: 0.0,
            places: OnceLock::new(),
        };
        let mut budget = SizeBudget::default();
        let mut load = |id| match assets.load_optional::<Clip>(id)? {
            Some(clip) if !budget.admits(&clip) => Err(too_large(record.id)),
            clip => Ok(clip),
        };
        for (place, data) in entries(&record) {
            table.largest_number = table.largest_number.max(largest_number(data));
            let motion = Motion::load(data, &mut load)?;
            match place {
                Place::Cycle(key) => table.cycles.insert(key, motion),
                Place::Modifier(key) => table.modifiers.insert(key, motion),
                Place::Link(key, to) => table.links.insert((key, to), motion),
                Place::Stance(_) => None,
            };
        }
        Ok(table)
    }
}

fn too_large(table: MotionTableId) -> LoadError {
    let reason = format!("its animations are over {}", limits::TABLE_SIZE);
    LoadError::Unplayable { id: table.into(), reason }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({})", self.id)
    }
}
