//! The numbers that stand for objects in C.

use acanim_runtime::{Object, ObjectKey, World, WorldError};
use slotmap::{Key, KeyData};

use crate::error::Outcome;

#[inline]
pub(crate) fn number_of(key: ObjectKey) -> u64 {
    key.data().as_ffi()
}

pub(crate) fn key_of(number: u64) -> Outcome<ObjectKey> {
    let key = KeyData::from_ffi(number).into();
    // A number that no key ever was gets rounded to one that may be in use.
    if number_of(key) == number { Ok(key) } else { Err(WorldError::NoSuchObject.into()) }
}

#[inline]
pub(crate) fn id_of(object: &Object) -> u32 {
    object.body().id().map_or(0, |id| id.0)
}

pub(crate) fn id_in(world: &World, key: ObjectKey) -> u32 {
    world.get(key).map_or(0, id_of)
}
