//! What a scene has recorded of one object.

use std::sync::{Arc, OnceLock};

use acanim_dat_schema::{Frame, GfxObjId};
use acanim_hooks::PartEffects;
use acanim_runtime::{Body, Object, ObjectKey, World};
use educe::Educe;

use crate::draw::mesh_reach;
use crate::figure::{Grip, Moving};
use crate::{Bounds, DrawOptions, Figure};

/// Where an object's root comes from.
#[derive(Clone, Copy, Debug)]
pub(super) enum Hold {
    /// Nothing holds it.
    Free,
    /// A free object holds it. Its root is worked out when it is read.
    By(ObjectKey, Grip),
    /// A held object holds it. Each frame gives it its root, so that reading it takes no longer at
    /// the end of a long chain.
    Nested(Grip),
    /// The part that would hold it is unavailable.
    Dropped,
}

impl Hold {
    #[inline]
    pub(super) fn of(object: &Object, world: &World) -> Self {
        let Some(held) = object.attachment() else { return Self::Free };
        match world.get(held.parent).and_then(|it| Grip::of(it.body(), &held.holding)) {
            Some(grip) if object.topmost_parent() == Some(held.parent) => {
                Self::By(held.parent, grip)
            }
            Some(grip) => Self::Nested(grip),
            None => Self::Dropped,
        }
    }
}

/// What is known of an object's meshes and effects, so that drawing needn't go through them.
#[derive(Clone, Debug)]
pub(super) struct Look {
    /// The body's [`Body::look_revision`] when this was recorded.
    pub(super) revision: u64,
    /// What [`mesh_revision`] gave then.
    pub(super) meshes: u32,
    /// Whether all its parts are drawn, and none has effects.
    pub(super) is_plain: bool,
    /// Its meshes, if they aren't its Setup's, as when it is dressed.
    pub(super) swapped: Option<Arc<[GfxObjId]>>,
    /// How far its meshes reach from their parts' origins. It is found when a view first needs it.
    pub(super) mesh_reach: OnceLock<f32>,
}

/// Changes when a body's meshes, their availability or its paint do.
#[inline]
pub(super) fn mesh_revision(body: &Body) -> u32 {
    let swaps = body.look_revision() - body.effects().look_revision();
    body.revision().parts.wrapping_add(swaps as u32)
}

fn is_plain(body: &Body) -> bool {
    body.shared_effects() == Some(&PartEffects::NONE)
}

impl Look {
    #[cold]
    fn of(body: &Body) -> Self {
        let meshes = body.parts().iter().map(|part| part.mesh);
        let is_swapped = !meshes.clone().eq(body.model().meshes().iter().copied());
        Self {
            revision: body.look_revision(),
            meshes: mesh_revision(body),
            is_plain: is_plain(body),
            swapped: is_swapped.then(|| meshes.collect()),
            mesh_reach: OnceLock::new(),
        }
    }

    #[inline]
    pub(super) fn has_meshes_of(&self, body: &Body) -> bool {
        self.meshes == mesh_revision(body)
    }

    /// Has the reach found again if a mesh's size was unknown, and returns whether one was.
    pub(super) fn doubt_unknown_reach(&mut self) -> bool {
        self.mesh_reach.get() == Some(&f32::INFINITY) && self.mesh_reach.take().is_some()
    }

    #[inline]
    fn follow(&mut self, body: &Body) {
        if !self.has_meshes_of(body) {
            *self = Self::of(body);
        } else if self.revision != body.look_revision() {
            (self.revision, self.is_plain) = (body.look_revision(), is_plain(body));
        }
    }
}

#[derive(Debug, Educe)]
#[educe(Clone)]
pub(super) struct Entry {
    pub(super) key: ObjectKey,
    pub(super) figure: Figure,
    /// False out of the world, until it has a root, and if what holds it has no pose.
    pub(super) is_shown: bool,
    pub(super) hold: Hold,
    pub(super) look: Look,
    /// The scene's stamp when its root last changed, and when its parts did.
    pub(super) stamps: [u64; 2],
    /// Added to the body's revisions of its parts and its look. Those go back in a rewind, and
    /// versions mustn't.
    pub(super) offsets: [u64; 2],
}

impl Entry {
    #[cold]
    pub(super) fn new(key: ObjectKey, body: &Body, figure: Figure, first_version: u64) -> Self {
        let (look, offsets) = (Look::of(body), [first_version; 2]);
        Self { key, figure, is_shown: false, hold: Hold::Free, look, stamps: [0; 2], offsets }
    }

    /// Whether it has a pose, and the object hasn't left the world or changed its holder since.
    #[inline]
    pub(super) fn is_current(&self, object: &Object) -> bool {
        self.is_shown && self.figure.seen().residence == object.body().revision().residence
    }

    /// Brings an object that is in the world up to date.
    #[inline]
    pub(super) fn record(
        &mut self,
        object: &Object,
        world: &World,
        options: DrawOptions,
        stamp: u64,
    ) {
        let (body, was_shown) = (object.body(), self.is_current(object));
        self.hold = Hold::of(object, world);
        self.is_shown = match self.hold {
            Hold::Free | Hold::By(..) => true,
            Hold::Nested(_) => was_shown,
            Hold::Dropped => false,
        };
        // Appearing is a change, even if it is just where it was.
        self.note(Moving { root: !was_shown, parts: false }, stamp);
        if matches!(self.hold, Hold::Free) {
            return self.record_free(body, options, stamp);
        }
        self.look.follow(body);
        let parts = self.figure.record_held(body, options.mode);
        self.note(Moving { root: false, parts }, stamp);
    }

    /// The same for an object that is shown, and that nothing holds.
    pub(super) fn record_free(&mut self, body: &Body, options: DrawOptions, stamp: u64) {
        self.look.follow(body);
        let moved = self.figure.record(body, options);
        self.note(moved, stamp);
    }

    /// A sphere around its own root that holds every part, all through its glide. `body` must still
    /// have the meshes that were recorded.
    #[inline]
    pub(super) fn bounds(&self, body: &Body) -> Bounds {
        let (center, reach) = self.figure.reach();
        let meshes = *self.look.mesh_reach.get_or_init(|| mesh_reach(body));
        Bounds::around(center, reach + meshes * self.figure.scale().abs())
    }

    /// Gives a nested object its root. Without one it has no pose.
    pub(super) fn place(&mut self, root: Option<Frame>, stamp: u64) {
        let was_shown = std::mem::replace(&mut self.is_shown, root.is_some());
        let root = root.is_some_and(|root| self.figure.move_to(root) || !was_shown);
        self.note(Moving { root, parts: false }, stamp);
    }

    #[inline]
    pub(super) fn note(&mut self, moved: Moving, stamp: u64) {
        self.stamps = self.stamps_with(moved, stamp);
    }

    /// When its root and its parts last changed. What is gliding changes all the time, and so has
    /// the scene's present `stamp`.
    #[inline]
    pub(super) fn stamps_at(&self, stamp: u64) -> [u64; 2] {
        self.stamps_with(self.figure.gliding(), stamp)
    }

    #[inline]
    fn stamps_with(&self, moved: Moving, stamp: u64) -> [u64; 2] {
        let [root, parts] = self.stamps;
        [if moved.root { stamp } else { root }, if moved.parts { stamp } else { parts }]
    }

    /// The body's revisions of its parts and its look, with the offsets.
    #[inline]
    pub(super) fn revisions(&self, body: &Body) -> [u64; 2] {
        self.with_offsets(body.revision().parts, body.look_revision())
    }

    /// The same, as they were when it was recorded.
    #[inline]
    pub(super) fn recorded_revisions(&self) -> [u64; 2] {
        self.with_offsets(self.figure.seen().parts, self.look.revision)
    }

    #[inline]
    fn with_offsets(&self, parts: u32, look: u64) -> [u64; 2] {
        [self.offsets[0].wrapping_add(parts.into()), self.offsets[1].wrapping_add(look)]
    }
}
