//! Where in a motion table an animation goes, and how it is played there.

use std::collections::BTreeMap;

use acanim_csequence::FrameExt;
use acanim_dat_schema::records::{AnimData, Animation, MotionData, MotionKey, MotionTable};
use acanim_dat_schema::{AnimationId, Frame, MotionCommand, Numbering};
use acanim_motiontable::Place;
use anyhow::{Context, Result, bail, ensure};

use super::file::KEYFRAMES_PER_SECOND;
use super::folder::Folder;
use super::steps::Playing;

/// A cycle or a link, which the table may not have yet.
pub(super) struct Slot {
    pub(super) place: Place,
    /// What it plays now.
    pub(super) anims: Vec<AnimData>,
}

impl Slot {
    /// Whether it plays the whole of this animation at its own rate, in either direction.
    pub(super) fn plays_all_of(&self, id: AnimationId) -> bool {
        let is_whole = |data: &AnimData| {
            AnimData { framerate: data.framerate.abs(), ..*data } == super::whole(id)
        };
        self.anims.iter().filter(|data| data.anim_id == id).all(is_whole)
    }
}

/// A motion table's record. Its methods name motions in the final numbering, whatever is stored.
pub(super) struct Table {
    pub(super) stored: MotionTable,
    pub(super) numbering: Numbering,
    default_stance: MotionCommand,
    idles: BTreeMap<MotionCommand, MotionCommand>,
    motions: BTreeMap<Place, MotionData>,
}

impl Table {
    pub(super) fn new(stored: MotionTable, numbering: Numbering) -> Self {
        let table = numbering.table_to_final(&stored).into_owned();
        // Of two entries or groups with one key, the later counts.
        let groups = BTreeMap::from_iter(table.links.into_iter().map(|it| (it.key, it.motions)));
        let links = groups.into_iter().flat_map(|(from, links)| {
            links.into_iter().map(move |link| (Place::Link(from, link.key), link.data))
        });
        let cycles = table.cycles.into_iter().map(|cycle| (Place::Cycle(cycle.key), cycle.data));
        Self {
            stored,
            numbering,
            default_stance: table.default_style,
            idles: table.style_defaults.iter().map(|it| (it.style, it.substate)).collect(),
            motions: cycles.chain(links).collect(),
        }
    }

    pub(super) fn anims_at(&self, place: Place) -> &[AnimData] {
        self.motions.get(&place).map_or(&[], |data| &data.anims)
    }

    fn slot_at(&self, place: Place) -> Slot {
        Slot { place, anims: self.anims_at(place).to_vec() }
    }

    /// The slot that plays `motion` for an object that idles in `stance`. Without a stance, that
    /// is the default one, unless only another has the motion.
    pub(super) fn slot(
        &self,
        motion: MotionCommand,
        stance: Option<MotionCommand>,
    ) -> Result<Slot> {
        let has_motion = |stance: &MotionCommand| {
            self.place(motion, *stance).is_ok_and(|place| self.motions.contains_key(&place))
        };
        let owners: Vec<MotionCommand> = self.idles.keys().copied().filter(has_motion).collect();
        let stance = match (stance, &owners[..]) {
            (Some(stance), _) => stance,
            (None, &[only]) => only,
            (None, [_, _, ..]) if !owners.contains(&self.default_stance) => {
                bail!("{motion} is in each of the stances {owners:?}: choose one with --stance")
            }
            (None, _) => self.default_stance,
        };
        Ok(self.slot_at(self.place(motion, stance)?))
    }

    fn place(&self, motion: MotionCommand, stance: MotionCommand) -> Result<Place> {
        let idle = self.idle(stance)?;
        if motion.is_stance() {
            self.idle(motion)?;
            ensure!(
                motion != stance,
                "name the stance that {motion} is entered from with --stance"
            );
        } else if motion.is_cycle() {
            return Ok(Place::Cycle(MotionKey::new(stance, motion)));
        } else {
            ensure!(motion.is_action(), "{motion} plays no animation: it is no cycle or action");
        }
        let links =
            [idle, MotionCommand::NONE].map(|it| Place::Link(MotionKey::new(stance, it), motion));
        Ok(links.into_iter().find(|link| self.motions.contains_key(link)).unwrap_or(links[0]))
    }

    fn idle(&self, stance: MotionCommand) -> Result<MotionCommand> {
        self.idles.get(&stance).copied().with_context(|| {
            let stances: Vec<_> = self.idles.keys().collect();
            format!("table {} has no stance {stance}: it has {stances:?}", self.stored.id)
        })
    }

    /// Cycles first, and those that play it forwards before those that don't.
    pub(super) fn slots_that_play(&self, id: AnimationId) -> Vec<Slot> {
        let plays = |data: &MotionData| data.anims.iter().any(|anim| anim.anim_id == id);
        let places = self.motions.iter().filter(|(_, data)| plays(data));
        let mut slots: Vec<Slot> = places.map(|(&place, _)| self.slot_at(place)).collect();
        slots.sort_by_key(|slot| slot.anims.iter().all(|anim| anim.framerate <= 0.0));
        slots
    }

    /// A link or an action moves with the velocity and turning of the cycle that comes after it.
    pub(super) fn playing(&self, slot: &Slot, folder: &Folder<'_>) -> Result<Playing> {
        let cycle = self.cycle_after(slot.place);
        let mut drift = Frame::IDENTITY;
        if let Some(MotionData { velocity, omega, .. }) = cycle {
            let seconds = 1.0 / f64::from(KEYFRAMES_PER_SECOND);
            drift.apply_physics(
                velocity.unwrap_or_default(),
                omega.unwrap_or_default(),
                seconds,
                1.0,
            );
        }
        let is_cycle = matches!(slot.place, Place::Cycle(_));
        let next_step = if is_cycle { None } else { Some(first_step(cycle, folder)?) };
        Ok(Playing { is_cycle, next_step, drift, is_asked_for: false })
    }

    fn cycle_after(&self, place: Place) -> Option<&MotionData> {
        let idling = |stance| Some(MotionKey::new(stance, *self.idles.get(&stance)?));
        let key = match place {
            Place::Link(_, to) if to.is_stance() => idling(to)?,
            Place::Link(from, to) if to.is_cycle() => MotionKey::new(from.stance(), to),
            Place::Link(from, _) if from.motion() == MotionCommand::NONE => idling(from.stance())?,
            Place::Link(key, _) | Place::Cycle(key) | Place::Modifier(key) => key,
            Place::Stance(stance) => idling(stance)?,
        };
        self.motions.get(&Place::Cycle(key))
    }
}

/// The step that playback takes as it enters a cycle.
fn first_step(cycle: Option<&MotionData>, folder: &Folder<'_>) -> Result<Frame> {
    let first = cycle.and_then(|cycle| cycle.anims.first()).filter(|data| data.framerate > 0.0);
    let Some(data) = first else { return Ok(Frame::IDENTITY) };
    let steps = folder.record::<Animation>(data.anim_id)?.and_then(|it| it.pos_frames);
    let steps = steps.unwrap_or_default();
    Ok(super::hooks::range(data, &steps).first().and_then(Frame::try_normalize).unwrap_or_default())
}
