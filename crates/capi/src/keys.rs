//! The numbers that stand for objects in C.

use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use acanim_runtime::save::{SaveError, SaveFile, Saveable, Saver};
use acanim_runtime::{Body, ObjectKey, World, WorldError};
use slotmap::{Key, KeyData};

use crate::error::Outcome;

/// A number that no other scene of this process has had.
pub(crate) fn next_serial() -> u32 {
    SERIAL.fetch_add(1, Ordering::Relaxed)
}

static SERIAL: AtomicU32 = AtomicU32::new(0);

/// Turns one scene's keys into numbers and back.
///
/// Every world hands out the same keys, so a number of the scene's own is mixed into the high half. A
/// key of another scene then names nothing. It is saved, since a loaded scene keeps its keys. A save
/// that lacks it gets the default, which mixes nothing in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keys(pub(crate) u32);

impl Keys {
    /// Keys for a new scene. They are never the default, and each process starts at a random number,
    /// so that they differ from those of a scene that is loaded from another process's save.
    pub(crate) fn fresh() -> Self {
        static FIRST: LazyLock<u32> = LazyLock::new(|| RandomState::new().hash_one(()) as u32);
        loop {
            let keys = Self(FIRST.wrapping_add(next_serial()));
            if keys.mask() != Self::default().mask() {
                return keys;
            }
        }
    }

    /// The factor spreads neighbouring numbers over the whole half.
    #[inline]
    fn mask(self) -> u64 {
        u64::from(self.0.wrapping_mul(0x9E37_79B2)) << 32
    }

    #[inline]
    pub(crate) fn number(self, key: ObjectKey) -> u64 {
        key.data().as_ffi() ^ self.mask()
    }

    pub(crate) fn key(self, number: u64) -> Outcome<ObjectKey> {
        let key = KeyData::from_ffi(number ^ self.mask()).into();
        // A number that no key ever was gets rounded to one that may be in use.
        if self.number(key) == number { Ok(key) } else { Err(WorldError::NoSuchObject.into()) }
    }
}

impl Saveable for Keys {
    const SECTION: &str = "numbers of the keys";

    fn write(&self, saver: &mut Saver) {
        saver.write_section(Self::SECTION, &self.0);
    }

    fn read(file: &SaveFile<'_>, index: usize) -> Result<Self, SaveError> {
        file.read_section(Self::SECTION, index).map(Self)
    }
}

#[inline]
pub(crate) fn id_of(body: &Body) -> u32 {
    body.id().map_or(0, |id| id.0)
}

pub(crate) fn id_in(world: &World, key: ObjectKey) -> u32 {
    world.get(key).map_or(0, |object| id_of(object.body()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_scene_shares_no_keys_with_an_old_save_or_another_first_scene() {
        let first = Keys::fresh();
        for saved in [Keys::default(), Keys(1), Keys::fresh()] {
            assert_ne!(first.mask(), saved.mask());
        }
    }
}
