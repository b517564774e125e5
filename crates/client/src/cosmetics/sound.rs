//! Which wave a hook or a message plays, and how loud.

use std::sync::{Arc, Weak};

use acanim_dat_schema::records::SoundTable;
use acanim_dat_schema::{Asset, Assets, DataId, HookKind, LoadError, RecordKind};
use acanim_particles::Random;
use acanim_runtime::stage::WorldId;
use acanim_runtime::{ObjectKey, World};
use glam::Vec3;

/// A sound is at its full volume out to this many metres.
const NEAR: f32 = 5.0;
/// The game drops a sound that is quieter than this many decibels.
const QUIETEST: f32 = -50.0;

/// A sound to play once. It stays where it began.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sound {
    /// The Wave record.
    pub wave: DataId,
    /// Where it is, in the scene's space.
    pub origin: Vec3,
    /// How loud it is from near by, for a mixer that has its own way of fading with distance.
    pub volume: f32,
    /// What to multiply its samples by, for the viewer's distance. It is at most 1.
    pub gain: f32,
}

impl Sound {
    /// The gain of a sound of this volume at a distance, rounded up to a whole decibel as in the
    /// game. It is `None` if the sound is too quiet to play: at full volume, beyond 94 m.
    pub fn gain_at(volume: f32, distance: f32) -> Option<f32> {
        let exact = volume * (NEAR * NEAR / (distance * distance)).min(1.0);
        let decibels = (20.0 * libm::log10f(exact)).ceil();
        (decibels >= QUIETEST).then(|| libm::exp10f(decibels.min(0.0) / 20.0))
    }

    pub(super) fn heard(picked: (DataId, f32), origin: Vec3, viewer: Option<Vec3>) -> Option<Self> {
        let (wave, volume) = picked;
        let gain = Self::gain_at(volume, viewer.map_or(0.0, |viewer| viewer.distance(origin)))?;
        Some(Self { wave, origin, volume, gain })
    }
}

#[derive(Debug)]
struct Sounds(SoundTable);

impl Asset for Sounds {
    type Id = DataId;
    type Record = SoundTable;
    const KIND: RecordKind = RecordKind::SoundTable;

    fn build(table: SoundTable, _: &Assets) -> Result<Self, LoadError> {
        Ok(Self(table))
    }
}

/// The table of the latest sound. A crowd's footsteps mostly share one, and asking the assets for it
/// takes longer than the rest of a sound. It is held weakly, so it goes when the assets forget or
/// release it.
#[derive(Debug, Default)]
pub(super) struct LatestTable(Option<(WorldId, DataId, Weak<Sounds>)>);

impl LatestTable {
    fn load(&mut self, id: DataId, world: &World) -> Result<Arc<Sounds>, LoadError> {
        let latest = self.0.as_ref().filter(|(of, latest, _)| of == world.id() && *latest == id);
        if let Some(sounds) = latest.and_then(|(.., sounds)| sounds.upgrade()) {
            return Ok(sounds);
        }
        let sounds = world.assets().load(id)?;
        self.0 = Some((world.id().clone(), id, Arc::downgrade(&sounds)));
        Ok(sounds)
    }
}

/// A call for a sound, before chance has had its say.
#[derive(Clone, Copy)]
pub(super) enum SoundCall {
    Wave {
        wave: DataId,
        chance: f32,
        volume: f32,
    },
    /// A row of the object's table. Without a volume it has the row's.
    OfTable {
        sound_type: u32,
        volume: Option<f32>,
    },
}

impl SoundCall {
    #[inline]
    pub(super) fn of(hook: &HookKind) -> Option<Self> {
        Some(match *hook {
            HookKind::Sound { sound_id } => Self::Wave { wave: sound_id, chance: 1.0, volume: 1.0 },
            HookKind::SoundTweaked { sound_id, probability, volume, .. } => {
                Self::Wave { wave: sound_id, chance: probability, volume }
            }
            HookKind::SoundTable { sound_type } => Self::OfTable { sound_type, volume: None },
            _ => return None,
        })
    }

    /// The wave and its volume, or `None` if nothing plays.
    pub(super) fn pick(
        self,
        world: &World,
        key: ObjectKey,
        latest: &mut LatestTable,
        random: &mut impl Random,
    ) -> Result<Option<(DataId, f32)>, LoadError> {
        let (wave, chance, volume) = match self {
            Self::Wave { wave, chance, volume } => (wave, chance, volume),
            Self::OfTable { sound_type, volume } => {
                let id = world.get(key).map(|object| object.sound_table()).unwrap_or_default();
                let table = match latest.load(id, world) {
                    // Many objects have animations with sounds, and no table for them.
                    Err(LoadError::NotFound(_)) => return Ok(None),
                    outcome => outcome?,
                };
                let rows = table.0.rows(sound_type);
                // As in the game, the last of several rows is never picked.
                let place = random.draw() * rows.len().saturating_sub(1) as f32;
                let Some(row) = rows.get(place as usize) else { return Ok(None) };
                (row.wave, row.probability, volume.unwrap_or(row.volume))
            }
        };
        Ok((wave != DataId(0) && random.draw() < chance).then_some((wave, volume)))
    }
}
