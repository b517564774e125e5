//! Which poses may have changed since a host last looked.

use acanim_runtime::ObjectKey;
use acanim_runtime::stage::WorldId;

use super::Scene;

/// One object whose pose may not be what it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// The object has a pose for the first time, or a new [`version`](crate::Posed::version) of it.
    /// [`ChangeTracker::aspects`] says what is new.
    Updated(ObjectKey),
    /// The object had a pose, and now has none.
    Gone(ObjectKey),
}

bitflags::bitflags! {
    /// What has changed about an object. One that has just appeared has all three.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Aspects: u8 {
        /// Its root.
        const ROOT = 1;
        /// Its parts' transforms, their number or their availability.
        const PARTS = 2;
        /// Its parts' meshes, no-draw, translucency, light or texture velocity.
        const LOOK = 4;
    }
}

/// What has been seen in one of the world's slots.
#[derive(Clone, Copy, Debug, Default)]
struct Seen {
    /// The object, if it had a pose, with the versions of its root, parts and look.
    posed: Option<(ObjectKey, [u64; 3])>,
    /// The number of the last poll that looked here, and what that found to be new.
    poll: u64,
    aspects: Aspects,
}

/// Remembers what one of the host's systems has seen of one scene. Each system keeps its own.
///
/// It lists what may have changed, since it poses nothing: an object that plays an animation counts
/// as moving, even if the keyframes are all the same. If it is polled in every frame, its cost
/// depends on how many objects changed, not on how many exist.
///
/// ```
/// # use acanim_presenter::dat_schema::{Frame, sample};
/// # use acanim_presenter::runtime::{ObjectSpec, World, WorldOptions};
/// # use acanim_presenter::*;
/// # let mut world = World::new(sample::assets()?, 0.0, WorldOptions::default())?;
/// # let sword = world.create(ObjectSpec::new(sample::SWORD))?;
/// # world.enter_world(sword, Frame::IDENTITY, true)?;
/// # let mut scene = Scene::new(world, PoseMode::Blended);
/// # scene.frame(0.0, &mut (), &mut [])?;
/// let mut tracker = ChangeTracker::new();
/// tracker.poll(&scene);
/// scene.world_mut().effects_mut(sword)?.set_base_translucency(0.5)?;
/// assert_eq!(tracker.poll(&scene), [Change::Updated(sword)]);
/// assert_eq!(tracker.aspects(sword), Aspects::LOOK);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ChangeTracker {
    seen: Vec<Seen>,
    changes: Vec<Change>,
    polls: u64,
    world: Option<WorldId>,
    lineage: Option<WorldId>,
    /// The frame whose poses the last poll saw, if the scene had any.
    frame: Option<u64>,
    /// The slots that this poll still has to look at.
    slots: Vec<usize>,
    /// The slots whose objects were gliding at the last poll, and so move on by themselves.
    gliding: Vec<usize>,
}

impl ChangeTracker {
    /// A tracker that has seen nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// What has gone since the last call, and then what has been updated.
    pub fn poll(&mut self, scene: &Scene) -> &[Change] {
        self.changes.clear();
        self.polls += 1;
        self.follow_world(scene);
        self.list_slots(scene);
        while let Some(slot) = self.slots.pop() {
            self.look_at(slot, scene);
        }
        self.changes.sort_unstable_by_key(|change| match *change {
            Change::Gone(key) => (0, key.slot()),
            Change::Updated(key) => (1, key.slot()),
        });
        &self.changes
    }

    /// What the last [`Self::poll`] found to be new about an object.
    pub fn aspects(&self, key: ObjectKey) -> Aspects {
        let is_news =
            |seen: &&Seen| seen.poll == self.polls && seen.posed.is_some_and(|it| it.0 == key);
        self.seen.get(key.slot()).filter(is_news).map_or(Aspects::empty(), |seen| seen.aspects)
    }

    /// If the world was replaced, every old object is gone, even if the new world reuses its key.
    /// After a rewind of the scene the keys mean what they did, but any object may differ.
    fn follow_world(&mut self, scene: &Scene) {
        if self.world.as_ref() != Some(scene.world().id()) {
            (self.world, self.frame) = (Some(scene.world().id().clone()), None);
        }
        if self.lineage.as_ref() != Some(&scene.lineage) {
            (self.lineage, self.frame) = (Some(scene.lineage.clone()), None);
            let posed = self.seen.drain(..).filter_map(|seen| seen.posed);
            self.changes.extend(posed.map(|(key, _)| Change::Gone(key)));
        }
    }

    /// The scene knows what its last frame looked at, and the world what has changed since. There
    /// is no record of earlier frames, so a tracker that has missed one looks at every slot.
    fn list_slots(&mut self, scene: &Scene) {
        let now =
            (scene.holds_this_frame() && !scene.needs_every_slot).then_some(scene.recorded.frame);
        let frames_since = now.zip(self.frame).and_then(|(now, last)| now.checked_sub(last));
        match frames_since {
            Some(0) => {}
            Some(1) => self.slots.extend(&scene.recorded_slots),
            _ => self.slots.extend(0..self.seen.len().max(scene.entries.len())),
        }
        self.slots.extend(scene.world().changed_slots());
        self.slots.append(&mut self.gliding);
        self.frame = now;
    }

    fn look_at(&mut self, slot: usize, scene: &Scene) {
        if slot >= self.seen.len() {
            self.seen.resize(slot + 1, Seen::default());
        }
        let seen = &mut self.seen[slot];
        if std::mem::replace(&mut seen.poll, self.polls) == self.polls {
            return;
        }
        let found = scene.world().in_slot(slot);
        let member = found.and_then(|(key, _)| Some((key, scene.member(key).ok()?)));
        self.gliding.extend(member.filter(|(_, it)| it.is_gliding()).map(|_| slot));
        let posed = member.map(|(key, member)| (key, member.versions()));
        let before = std::mem::replace(&mut seen.posed, posed);
        seen.aspects = match (before, posed) {
            (Some((old, was)), Some((key, is))) if old == key => differences(was, is),
            _ => {
                self.changes.extend(before.map(|(key, _)| Change::Gone(key)));
                Aspects::all()
            }
        };
        self.changes
            .extend(posed.filter(|_| !seen.aspects.is_empty()).map(|it| Change::Updated(it.0)));
        // What it holds has moved with it, though the world doesn't count that as a change.
        self.slots.extend(found.iter().flat_map(|(_, it)| it.children()).map(|key| key.slot()));
    }
}

fn differences(before: [u64; 3], after: [u64; 3]) -> Aspects {
    let versions =
        before.into_iter().zip(after).zip([Aspects::ROOT, Aspects::PARTS, Aspects::LOOK]);
    versions.filter(|((before, after), _)| before != after).map(|(_, aspect)| aspect).collect()
}
