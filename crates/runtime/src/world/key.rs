//! The keys that name a world's objects.

use slotmap::{Key, KeyData};

slotmap::new_key_type! {
    /// Names one incarnation of an object. Once that is removed, the key never names anything
    /// again.
    pub struct ObjectKey;
}

impl ObjectKey {
    /// `version` is odd, as in any key of `slotmap`.
    pub(super) fn new(slot: usize, version: u32) -> Self {
        KeyData::from_ffi(u64::from(version) << 32 | slot as u64).into()
    }

    /// A small number that no other live object has, for a host's own arrays. Objects are stepped
    /// in its order. It is used again after this one is removed.
    #[inline]
    pub fn slot(self) -> usize {
        self.data().as_ffi() as u32 as usize
    }

    #[inline]
    pub(super) fn version(self) -> u32 {
        (self.data().as_ffi() >> 32) as u32
    }
}

/// It is saved as one number: its version in the high half, and its slot in the low.
#[cfg(feature = "save")]
impl serde::Serialize for ObjectKey {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.data().as_ffi().serialize(serializer)
    }
}

#[cfg(feature = "save")]
impl<'de> serde::Deserialize<'de> for ObjectKey {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::deserialize(deserializer).map(|number| KeyData::from_ffi(number).into())
    }
}

/// Tells one [`World`](crate::World) from another, whose keys and revisions may be the same.
#[derive(Clone, Debug)]
pub struct WorldId(pub(super) std::sync::Arc<()>);

impl PartialEq for WorldId {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::sync::Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for WorldId {}
