//! How ACE finds a link.

use acanim_dat_schema::records::{MotionKey, MotionTable};
use acanim_dat_schema::{LoadError, MotionCommand as M};
use rustc_hash::FxHashMap;

use super::entry::{Entry, Loader};

/// In most look-ups ACE keeps 20 bits of the motion, where the client keeps 24.
#[inline]
pub(super) fn short_key(stance: M, motion: M) -> MotionKey {
    MotionKey::new(stance, M(motion.0 & 0x000F_FFFF))
}

/// A table's links, in the record's groups. An empty group matters to ACE.
#[derive(Debug, Default)]
pub(super) struct Links(FxHashMap<MotionKey, FxHashMap<M, Entry>>);

impl Links {
    pub(super) fn load(record: &MotionTable, loader: &mut Loader<'_>) -> Result<Self, LoadError> {
        let groups = record.links.iter().map(|group| {
            let links = group.motions.iter().map(|link| Ok((link.key, loader.entry(&link.data)?)));
            Ok((group.key, links.collect::<Result<_, LoadError>>()?))
        });
        groups.collect::<Result<_, _>>().map(Self)
    }

    #[inline]
    pub(super) fn group(&self, key: MotionKey) -> Option<&FxHashMap<M, Entry>> {
        self.0.get(&key)
    }

    pub(super) fn exact(&self, stance: M, current: M, motion: M) -> Option<&Entry> {
        self.group(MotionKey::new(stance, current))?.get(&motion)
    }

    /// It falls back on the stance's links from any motion, but only if `current` has a group.
    #[inline]
    pub(super) fn find(&self, stance: M, current: M, motion: M) -> Option<&Entry> {
        let exact = self.group(short_key(stance, current))?.get(&motion);
        exact.or_else(|| self.exact(stance, M::NONE, motion))
    }
}
