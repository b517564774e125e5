//! A body's parts, and changes to them that leave playback alone.

use std::sync::Arc;

use acanim_dat_schema::shared::{Shared, SharedList};
use acanim_dat_schema::{GfxObjId, Model};
use acanim_hooks::PartEffects;
use acanim_wire::{ObjDesc, TextureSwap};
use educe::Educe;
use rustc_hash::FxHashSet;

use super::{Body, BodySink};
use crate::error::WorldError;
use crate::limits;

/// One part of an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Part {
    /// What it is drawn with.
    pub mesh: GfxObjId,
    /// False if the host has no mesh for it. It keeps its index, but isn't drawn and can hold
    /// nothing.
    pub available: bool,
}

impl Part {
    /// An available part.
    pub const fn new(mesh: GfxObjId) -> Self {
        Self { mesh, available: true }
    }
}

#[derive(Debug, Educe)]
#[educe(Clone)]
pub(super) struct Parts {
    pub(super) list: SharedList<Part>,
    /// The last of the parts may have been added since the making. This has, for each of those, the
    /// value of [`Revision::parts`](super::Revision::parts) that added it.
    pub(super) added_in: Vec<u32>,
    /// How often a mesh or the paint has really been changed.
    pub(super) swaps: u32,
    /// Whether all are available. That saves reading the list.
    is_complete: bool,
}

impl Parts {
    pub(super) fn of(model: &Model) -> Self {
        let list = model.meshes().iter().copied().map(Part::new).collect();
        Self::new(list, Vec::new())
    }

    pub(super) fn new(list: SharedList<Part>, added_in: Vec<u32>) -> Self {
        Self { is_complete: are_available(&list), list, added_in, swaps: 0 }
    }
}

fn are_available(parts: &[Part]) -> bool {
    parts.iter().all(|part| part.available)
}

impl Body {
    /// Its parts, in the Setup's order.
    #[inline]
    pub fn parts(&self) -> &[Part] {
        &self.parts.list
    }

    /// The effects that its parts share, if all are drawn and none has effects of its own.
    #[inline]
    pub fn shared_effects(&self) -> Option<&PartEffects> {
        self.effects.of_every_part().filter(|effects| !effects.no_draw && self.parts.is_complete)
    }

    /// How many of its first parts it has had all the time since
    /// [`Revision::parts`](super::Revision::parts) was `revision`.
    #[doc(hidden)]
    pub fn parts_kept_since(&self, revision: u32) -> usize {
        self.parts.list.len()
            - self.parts.added_in.iter().filter(|&&added| added > revision).count()
    }

    /// Rises whenever a part's mesh, paint, no-draw, translucency, light or texture velocity really
    /// changes.
    #[inline]
    pub fn look_revision(&self) -> u64 {
        self.effects.look_revision() + u64::from(self.parts.swaps)
    }

    /// Changes its meshes, their availability, or their number. Playback, ramps and scripts go on
    /// untouched. Parts that remain keep their pose and their effects. One that gets another mesh
    /// loses its texture swaps.
    ///
    /// # Errors
    /// An available part is given mesh 0.
    pub fn set_parts(&mut self, parts: &[Part]) -> Result<(), WorldError> {
        parts.iter().enumerate().try_for_each(|(index, &part)| self.check_mesh(index, part))?;
        let mesh_in = |list: &[Part], index: usize| list.get(index).map(|part| part.mesh);
        self.undress(|body, index| mesh_in(body.parts(), index) != mesh_in(parts, index));
        if parts.len() != self.parts.list.len() {
            self.set_part_count(parts.len());
        }
        parts.iter().enumerate().for_each(|(index, &part)| self.replace_part(index, part));
        self.take_sample();
        Ok(())
    }

    /// Swaps one part's mesh, as a host may on a ReplaceObject hook. As with a server's swap, the part
    /// loses its texture swaps, even if the mesh is the same, and keeps its colours.
    ///
    /// # Errors
    /// The mesh is 0, or there is no such part.
    pub fn set_part_mesh(&mut self, index: usize, mesh: GfxObjId) -> Result<(), WorldError> {
        self.swap_mesh(index, mesh)?;
        self.undress(|_, part| part == index);
        Ok(())
    }

    /// How the server has dressed it: the sum of every ObjDesc that it has taken, without the swaps of
    /// the parts whose meshes the host has replaced since.
    pub fn look(&self) -> Option<&ObjDesc> {
        self.look.as_ref().map(|look| &***look)
    }

    /// Takes a server's ObjDesc. A part swap that fails is skipped, and reported to `events`.
    pub fn dress(&mut self, mut newer: ObjDesc, events: &mut impl BodySink) {
        newer.swaps.retain(|swap| {
            self.swap_mesh(swap.index, swap.mesh).map_err(|error| events.refused(error)).is_ok()
        });
        self.set_look(dressed(self.look().cloned().unwrap_or_default(), newer));
    }

    /// Says whether the host has a mesh for one part.
    ///
    /// # Errors
    /// There is no such part.
    pub fn set_part_available(&mut self, index: usize, available: bool) -> Result<(), WorldError> {
        self.change_part(index, |part| Part { available, ..part })
    }

    fn swap_mesh(&mut self, index: usize, mesh: GfxObjId) -> Result<(), WorldError> {
        if mesh == GfxObjId::NONE {
            return Err(WorldError::NoMesh);
        }
        self.change_part(index, |part| Part { mesh, ..part })
    }

    fn set_look(&mut self, look: ObjDesc) {
        let plain = ObjDesc::default();
        let is_repainted = look.paint != self.look().unwrap_or(&plain).paint;
        self.parts.swaps = self.parts.swaps.saturating_add(u32::from(is_repainted));
        self.look = (look != plain).then(|| Shared(Arc::new(look)));
    }

    /// Takes the server's swaps off the parts whose meshes the host replaces.
    fn undress(&mut self, is_replaced: impl Fn(&Self, usize) -> bool) {
        let Some(mut look) = self.look().cloned() else { return };
        look.swaps.retain(|swap| !is_replaced(self, swap.index));
        look.paint.textures.retain(|swap| !is_replaced(self, swap.part.into()));
        self.set_look(look);
    }

    fn change_part(
        &mut self,
        index: usize,
        change: impl Fn(Part) -> Part,
    ) -> Result<(), WorldError> {
        let &part = self.parts.list.get(index).ok_or(WorldError::NoSuchPart(index))?;
        self.replace_part(index, change(part));
        self.take_sample();
        Ok(())
    }

    /// A Setup may have mesh 0 in a part, so only a change to it is refused.
    fn check_mesh(&self, index: usize, part: Part) -> Result<(), WorldError> {
        let is_new = self.parts.list.get(index).is_none_or(|old| old.mesh != part.mesh);
        let is_refused = is_new && part.available && part.mesh == GfxObjId::NONE;
        if is_refused { Err(WorldError::NoMesh) } else { Ok(()) }
    }

    fn set_part_count(&mut self, count: usize) {
        let revision = self.note_parts_changed();
        let Parts { list, added_in, is_complete, .. } = &mut self.parts;
        let original = list.len() - added_in.len();
        added_in.resize(count.saturating_sub(original), revision);
        list.resize(count, Part::new(GfxObjId::NONE));
        *is_complete = are_available(list);
        self.effects.set_part_count(count);
        self.cut();
    }

    fn replace_part(&mut self, index: usize, part: Part) {
        let old = std::mem::replace(&mut self.parts.list.edit()[index], part);
        if old.mesh != part.mesh {
            self.parts.swaps = self.parts.swaps.saturating_add(1);
        }
        if old.available != part.available {
            self.parts.is_complete = are_available(self.parts());
            self.note_parts_changed();
        }
    }
}

/// The look after a newer ObjDesc. A part keeps its mesh unless it is named.
fn dressed(mut look: ObjDesc, newer: ObjDesc) -> ObjDesc {
    for &swap in &newer.swaps {
        look.swaps.retain(|old| old.index != swap.index);
        look.swaps.push(swap);
    }
    look.paint.take_on(newer);
    if look.paint.textures.len() > limits::TEXTURE_SWAPS.max() {
        shorten(&mut look.paint.textures);
    }
    look
}

/// Drops the swaps that later ones cover, and then as many of the oldest as the limit asks.
fn shorten(textures: &mut Vec<TextureSwap>) {
    let mut covered = FxHashSet::default();
    textures.reverse();
    textures.retain(|swap| covered.insert((swap.part, swap.old)));
    textures.truncate(limits::TEXTURE_SWAPS.max());
    textures.reverse();
}
