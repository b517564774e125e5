//! Reading one object of a scene.

use std::ops::Deref;

use acanim_dat_schema::Frame;
use acanim_runtime::{Object, ObjectKey};

use super::Scene;
use super::entry::{Entry, Hold};
use crate::figure::Grip;
use crate::{Bounds, Drawn, LookupError};

/// An object of a scene, as of one moment. It is a [`Drawn`] that also knows its object, its
/// version and its bounds.
///
/// ```
/// # use acanim_presenter::dat_schema::{Frame, sample};
/// # use acanim_presenter::runtime::{ObjectSpec, World, WorldOptions};
/// # use acanim_presenter::{PoseMode, Scene};
/// # let mut world = World::new(sample::assets()?, 0.0, WorldOptions::default())?;
/// # let human = world.create(ObjectSpec::new(sample::HUMAN))?;
/// # world.enter_world(human, Frame::IDENTITY, true)?;
/// # let mut scene = Scene::new(world, PoseMode::Blended);
/// # scene.frame(0.0, &mut (), &mut [])?;
/// let posed = scene.posed(human)?;
/// let hand = posed.part_in_world(sample::RIGHT_HAND)?;
/// let matrices = posed.draw_list().map(|part| posed.root().to_affine() * part.visual);
/// assert!(hand.origin.x > 0.0 && matrices.count() == 34);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Posed<'a> {
    drawn: Drawn<'a>,
    member: Member<'a>,
}

impl<'a> Deref for Posed<'a> {
    type Target = Drawn<'a>;

    #[inline]
    fn deref(&self) -> &Drawn<'a> {
        &self.drawn
    }
}

impl<'a> Posed<'a> {
    /// The object itself.
    #[inline]
    pub fn object(&self) -> &'a Object {
        self.member.own.object
    }

    /// Rises whenever its root, its parts or its look may have changed. It stays the same for an
    /// object that holds still.
    #[inline]
    pub fn version(&self) -> u64 {
        self.member.versions().into_iter().fold(0, u64::wrapping_add)
    }

    /// A sphere in the world that holds every part as it is drawn until the object's next step.
    /// What it holds has bounds of its own.
    ///
    /// The first call reads the object's meshes from the world's assets. If one isn't there, its
    /// size is unknown, and the radius is infinite.
    pub fn bounds(&self) -> Bounds {
        self.member.bounds()
    }
}

/// An object whose entry is up to date.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shown<'a> {
    pub(super) object: &'a Object,
    pub(super) entry: &'a Entry,
    /// False if it has been left alone since it was recorded. Then the entry has all that drawing
    /// needs, and the object's own memory isn't touched.
    pub(super) may_differ: bool,
}

impl<'a> Shown<'a> {
    #[inline(always)]
    fn drawn(self, now: f64, held_at: Option<Frame>) -> Drawn<'a> {
        let (Entry { figure, look, .. }, body) = (self.entry, self.object.body());
        let progress = figure.progress(now);
        let root = held_at.unwrap_or_else(|| figure.root(progress));
        let meshes = || look.swapped.as_deref().unwrap_or_else(|| figure.model().meshes());
        Drawn::new(figure, body, root, progress).with_plain_meshes(self.is_plain().then(meshes))
    }

    #[inline]
    fn bounds(self) -> Bounds {
        let (entry, body) = (self.entry, self.object.body());
        match self.may_differ && !entry.look.has_meshes_of(body) {
            true => Bounds::new(entry.figure.reach().0, f32::INFINITY),
            false => entry.bounds(body),
        }
    }

    /// Whether it is known that all its parts are drawn, and that none has effects.
    #[inline(always)]
    pub(super) fn is_plain(self) -> bool {
        let (look, body) = (&self.entry.look, self.object.body());
        let is_known = || look.revision == body.look_revision() && look.has_meshes_of(body);
        look.is_plain && (!self.may_differ || is_known())
    }
}

/// An object that has a pose. Nothing of it has been worked out yet.
#[derive(Clone, Copy)]
pub(crate) struct Member<'a> {
    scene: &'a Scene,
    pub(super) own: Shown<'a>,
    /// The free object that holds it, if one does.
    pub(super) holder: Option<(Shown<'a>, &'a Grip)>,
}

impl std::fmt::Debug for Member<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.own.fmt(f)
    }
}

impl<'a> Member<'a> {
    #[inline(always)]
    pub(crate) fn key(&self) -> ObjectKey {
        self.own.entry.key
    }

    #[inline(always)]
    pub(super) fn posed(self) -> Posed<'a> {
        Posed { drawn: self.drawn(), member: self }
    }

    #[inline(always)]
    pub(crate) fn drawn(&self) -> Drawn<'a> {
        let now = self.scene.recorded.now;
        match self.holder {
            Some((holder, grip)) => {
                self.own.drawn(now, Some(holder.drawn(now, None).root_in(grip)))
            }
            None => self.own.drawn(now, None),
        }
    }

    /// One version each for its root, its parts and its look.
    #[inline]
    pub(super) fn versions(&self) -> [u64; 3] {
        let (Shown { object, entry, may_differ }, stamp) = (self.own, self.scene.stamp);
        let [root, parts] = entry.stamps_at(stamp);
        let [count, look] = match may_differ {
            true => {
                // Without this hint the compiler may read the body either way, and wait for its memory.
                std::hint::cold_path();
                entry.revisions(object.body())
            }
            false => entry.recorded_revisions(),
        };
        let carried = self.holder.map_or([0; 2], |(holder, _)| holder.entry.stamps_at(stamp));
        [root.max(carried[0]).max(carried[1]), parts.wrapping_add(count), look]
    }

    /// Whether it will be drawn elsewhere in the next frame, even if the object doesn't change.
    pub(super) fn is_gliding(&self) -> bool {
        self.own.entry.figure.gliding() != Default::default()
    }

    /// A held object's sphere is around its holder's, so that finding it poses no hand.
    #[inline]
    pub(super) fn bounds(&self) -> Bounds {
        let Some((holder, grip)) = self.holder else { return self.own.bounds() };
        let Bounds { center, radius } = holder.bounds();
        Bounds::new(center, radius + grip.overhang(self.own.bounds()))
    }
}

impl Scene {
    /// An object as it is drawn in the latest frame.
    ///
    /// # Errors
    /// It has been removed, is out of the world, or hasn't been posed where it is now.
    #[inline(always)]
    pub fn posed(&self, key: ObjectKey) -> Result<Posed<'_>, LookupError> {
        Ok(self.member(key)?.posed())
    }

    /// Every object that has a pose, children too.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (ObjectKey, Posed<'_>)> {
        self.world.objects().filter_map(|(key, _)| Some((key, self.posed(key).ok()?)))
    }

    /// The objects that got a pose in the latest frame, having just entered the world or changed
    /// their holder.
    pub fn arrivals(&self) -> &[ObjectKey] {
        &self.arrivals
    }

    #[inline]
    pub(super) fn may_differ(&self, slot: usize) -> bool {
        self.needs_every_slot || self.world.has_changed(slot)
    }

    #[inline(always)]
    pub(super) fn member(&self, key: ObjectKey) -> Result<Member<'_>, LookupError> {
        let own = self.shown(key)?;
        let holder = match &own.entry.hold {
            Hold::By(parent, grip) => {
                Some((self.shown(*parent).or(Err(LookupError::NotPosed))?, grip))
            }
            _ => None,
        };
        Ok(Member { scene: self, own, holder })
    }

    #[inline(always)]
    pub(super) fn shown(&self, key: ObjectKey) -> Result<Shown<'_>, LookupError> {
        let object = self.world.get(key).ok_or(LookupError::NoSuchObject)?;
        let may_differ = self.may_differ(key.slot());
        let is_true = |entry: &&Entry| match may_differ {
            true => entry.is_current(object) && object.is_in_world(),
            false => entry.is_shown,
        };
        match self.entry(key).filter(is_true) {
            Some(entry) => Ok(Shown { object, entry, may_differ }),
            None if object.is_in_world() => Err(LookupError::NotPosed),
            None => Err(LookupError::OutOfWorld),
        }
    }
}
