//! A world as a saved file has it. The order of the fields is the file format.

mod events;

use std::collections::BTreeMap;

use acanim_csequence::Reading;
use acanim_dat_schema::{Assets, LocationId};
use acanim_motiontable::saved::{OnlyIn1, RestoreError, VERSION, require};
use acanim_movement::Target;
use acanim_wire::ServerId;
use events::SavedEvents;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Attachment, Object, ObjectKey, Store, World};
use crate::body::Ticker;
use crate::body::saved::{MAX_COUNTER, SavedBody};
use crate::keys::saved::SavedKeys;

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedWorld<const V: u32> {
    is_inset: bool,
    now: f64,
    ticker: Ticker,
    frame_count: u64,
    structure_revision: OnlyIn1<u64, V>,
    viewer: Option<Vec3>,
    random: u64,
    /// From slot 1 on: the highest version that a key to it has had, and its object.
    slots: Vec<(u32, Option<Box<SavedObject<V>>>)>,
    /// The empty slots. The last in the list is filled next.
    free: Vec<u32>,
    /// The objects with ramps or scripts, in the order in which those are run.
    timed: Vec<ObjectKey>,
    /// These are in the order of their ids, so that the same world always gives the same bytes.
    named_objects: BTreeMap<ServerId, ObjectKey>,
    placed_targets: BTreeMap<ServerId, Target>,
    player: Option<ObjectKey>,
    keys: SavedKeys<V>,
    events: SavedEvents,
}

#[derive(Serialize, Deserialize)]
struct SavedObject<const V: u32> {
    version: u32,
    body: SavedBody<V>,
    /// Each child, and the location that holds it.
    children: Vec<(ObjectKey, u32)>,
    is_awake: bool,
    stepped_early: bool,
    undelivered: OnlyIn1<u64, V>,
}

impl From<&World> for SavedWorld<VERSION> {
    fn from(world: &World) -> Self {
        let slot = |(slot, issued)| {
            (issued, world.in_slot(slot).map(|(key, it)| world.save_object(key, it)))
        };
        let timed = world.work.timed.iter().filter(|&&key| world.get(key).is_some());
        Self {
            is_inset: world.reading == Reading::Inset,
            now: world.now,
            ticker: world.ticker,
            frame_count: world.frame_count,
            structure_revision: OnlyIn1(None),
            viewer: world.viewer,
            random: world.random.get_seed(),
            slots: world.objects.issued().enumerate().skip(1).map(slot).collect(),
            free: world.objects.free.clone(),
            timed: timed.copied().collect(),
            named_objects: world.targets.objects.clone().into_iter().collect(),
            placed_targets: world.targets.placed.clone().into_iter().collect(),
            player: world.player,
            keys: world.keys().into(),
            events: SavedEvents::of(world),
        }
    }
}

impl<const V: u32> SavedWorld<V> {
    pub(crate) fn restore(self, assets: &Assets) -> Result<World, RestoreError> {
        let Self { now, ticker, frame_count, .. } = self;
        require([now, ticker.last_tick, ticker.gate].iter().all(|time| time.is_finite()), "time")?;
        require(frame_count < MAX_COUNTER, "count of frames")?;
        require(self.viewer.is_none_or(Vec3::is_finite), "viewer")?;
        let mut world = World {
            reading: if self.is_inset { Reading::Inset } else { Reading::Whole },
            ticker,
            frame_count,
            viewer: self.viewer,
            random: fastrand::Rng::with_seed(self.random),
            player: self.player,
            keys: self.keys.restore()?,
            ..World::empty(assets.clone(), now, Default::default())
        };
        world.restore_objects(self.slots, self.free)?;
        world.restore_timed(&self.timed);
        let targets = &mut world.targets;
        targets.objects.extend(self.named_objects);
        targets.placed.extend(self.placed_targets);
        self.events.restore(&mut world)?;
        Ok(world)
    }
}

impl World {
    fn save_object(&self, key: ObjectKey, object: &Object) -> Box<SavedObject<VERSION>> {
        let held = |&child: &ObjectKey| Some((child, self.get(child)?.attachment()?.location.0));
        Box::new(SavedObject {
            version: key.version(),
            body: object.body().into(),
            children: object.children().iter().filter_map(held).collect(),
            is_awake: self.work.awake.first_from(key.slot()) == Some(key.slot()),
            stepped_early: object.stepped_early,
            undelivered: OnlyIn1(None),
        })
    }

    fn restore_objects<const V: u32>(
        &mut self,
        slots: Vec<(u32, Option<Box<SavedObject<V>>>)>,
        free: Vec<u32>,
    ) -> Result<(), RestoreError> {
        let (mut filled, mut links) = (Vec::new(), Vec::new());
        for (issued, saved) in slots {
            let Some(SavedObject { version, body, children, is_awake, stepped_early, .. }) =
                saved.map(|it| *it)
            else {
                filled.push((issued, None));
                continue;
            };
            let mut object = Object::new(body.restore(&self.assets)?, self.ticker);
            object.stepped_early = stepped_early;
            if !is_awake {
                // Every object starts awake, so this does what waking it would have.
                object.body.clock.played_to = self.ticker.last_tick;
            }
            filled.push((issued, Some((version, Box::new(object)))));
            links.push(children);
        }
        self.objects =
            Store::restore(filled, free).ok_or(RestoreError::Invalid("list of objects"))?;
        let keys: Vec<_> = self.objects().map(|(key, _)| key).collect();
        for (&parent, children) in keys.iter().zip(links) {
            self.work.far.make_room(parent.slot());
            self.work.wake(parent.slot());
            for (child, location) in children {
                self.restore_link(parent, child, LocationId(location))?;
            }
        }
        self.restore_topmost(&keys)
    }

    fn restore_link(
        &mut self,
        parent: ObjectKey,
        child: ObjectKey,
        location: LocationId,
    ) -> Result<(), RestoreError> {
        let invalid = || RestoreError::Invalid("attachment");
        let holder = self.objects.get_mut(parent).ok_or_else(invalid)?;
        let (model, is_in_world) = (holder.model(), holder.is_in_world());
        let holding = model.holding(location).ok_or_else(|| RestoreError::Lacking {
            record: model.id(),
            what: format!("holding location {}", location.0),
        })?;
        holder.family.children.push(child);
        let is_hidden = holder.is_hidden();
        let is_free =
            |it: &&mut Object| it.attachment().is_none() && it.is_in_world() == is_in_world;
        let held = self.objects.get_mut(child).filter(is_free).ok_or_else(invalid)?;
        held.family.attachment = Some(Box::new(Attachment { parent, location, holding }));
        held.body.held = true;
        held.body.restore_hiding(is_hidden);
        Ok(())
    }

    /// Goes down from each object that nothing holds. Any that this doesn't reach is its own ancestor.
    fn restore_topmost(&mut self, keys: &[ObjectKey]) -> Result<(), RestoreError> {
        let is_top = |&&key: &&ObjectKey| self.get(key).is_some_and(|it| it.attachment().is_none());
        let mut below: Vec<_> = keys.iter().filter(is_top).map(|&key| (key, key)).collect();
        let mut reached = 0;
        while let Some((key, top)) = below.pop() {
            let Some(object) = self.objects.get_mut(key) else { continue };
            object.family.topmost = (key != top && object.is_in_world()).then_some(top);
            below.extend(object.children().iter().map(|&child| (child, top)));
            reached += 1;
        }
        require(reached == keys.len(), "attachment")
    }

    /// Any object that has work and isn't in the saved list joins it.
    fn restore_timed(&mut self, timed: &[ObjectKey]) {
        for &key in timed {
            if let Some(object) = self.objects.get_mut(key).filter(|it| !it.is_listed_as_timed) {
                object.is_listed_as_timed = true;
                self.work.timed.push(key);
            }
        }
        for key in self.objects().map(|(key, _)| key).collect::<Vec<_>>() {
            self.objects.get_mut(key).into_iter().for_each(|it| self.work.note_timed(key, it));
        }
    }
}
