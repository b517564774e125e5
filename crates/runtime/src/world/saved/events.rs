//! What a world hadn't delivered when it was saved. The order of the fields is the file format.

use acanim_csequence::{Limit, limits as sequence};
use acanim_dat_schema::records::PhysicsScript;
use acanim_dat_schema::{DataId, Direction, GfxObjId, Hook, HookKind, Record};
use acanim_motiontable::saved::RestoreError;
use acanim_motiontable::{Event, EventSink, MotionDone, limits as table};
use acanim_movement::ErrandEnd;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::super::{ObjectKey, World};
use crate::limits;

/// The limits that can wait among the events. A file names one by its place here.
const LIMITS: [Limit; 9] = [
    sequence::NODES_PER_UPDATE,
    sequence::FRAMES_PER_UPDATE,
    sequence::HOOKS_PER_UPDATE,
    sequence::ROOT_RANGE,
    table::PENDING_MOTIONS,
    table::PENDING_LINKS,
    table::MODIFIERS,
    table::MODIFIER_REPLAYS,
    limits::UNDELIVERED_COMPLETIONS,
];
const INVALID: RestoreError = RestoreError::Invalid("event");

#[derive(Serialize, Deserialize)]
pub(super) struct SavedEvents {
    /// In the order of their delivery.
    queue: Vec<(ObjectKey, SavedEvent)>,
    errand_ends: Vec<(ObjectKey, ErrandEnd)>,
}

#[derive(Serialize, Deserialize)]
enum SavedEvent {
    /// Version 1 wrote a hook as the bytes of a script record with that one entry,
    HookInScript(Vec<u8>),
    MotionDone(MotionDone),
    LimitMet(u8),
    /// or, for a ReplaceObject that no record can hold, as its direction, part and mesh.
    OddReplacement(i32, u8, GfxObjId),
    Hook(Hook),
}

impl SavedEvents {
    pub(super) fn of(world: &World) -> Self {
        let mut queue = Vec::new();
        world.outbox.queue.clone().drain(|key, event| {
            queue.extend(world.get(key).and(SavedEvent::of(event)).map(|event| (key, event)));
        });
        let ends = world.outbox.notices.errand_ends.iter().filter(|it| world.get(it.0).is_some());
        Self { queue, errand_ends: ends.copied().collect() }
    }

    pub(super) fn restore(self, world: &mut World) -> Result<(), RestoreError> {
        let mut hook_work = FxHashMap::<ObjectKey, usize>::default();
        for (key, event) in self.queue {
            let event = event.restore().ok_or(INVALID)?;
            let object = world.objects.get_mut(key).ok_or(INVALID)?;
            let mut batch = world.outbox.queue.batch(key);
            match event {
                Event::Hook(hook) => {
                    let work = hook_work.entry(key).or_default();
                    *work += object.body.parts().len() + object.children().len();
                    limits::SAVED_HOOK_WORK.check(*work).map_err(RestoreError::Limit)?;
                    batch.hook(&hook);
                    continue;
                }
                Event::MotionDone(done) => batch.motion_done(done),
                Event::LimitMet(limit) => batch.limit_met(limit),
            }
            object.undelivered = object.undelivered.saturating_add(1);
        }
        for (key, end) in self.errand_ends {
            let object = world.objects.get_mut(key).ok_or(INVALID)?;
            object.undelivered = object.undelivered.saturating_add(1);
            world.outbox.notices.errand_ends.push((key, end));
        }
        Ok(())
    }
}

impl SavedEvent {
    /// `None` for what a world never queues.
    fn of(event: &Event) -> Option<Self> {
        match *event {
            Event::Hook(hook) => Some(Self::Hook(hook)),
            Event::MotionDone(done) => Some(Self::MotionDone(done)),
            Event::LimitMet(limit) => {
                LIMITS.iter().position(|&it| it == limit).map(|index| Self::LimitMet(index as u8))
            }
        }
    }

    fn restore(self) -> Option<Event> {
        Some(match self {
            Self::Hook(hook) => Event::Hook(hook),
            Self::HookInScript(bytes) => Event::Hook(hook_from(&bytes)?),
            Self::MotionDone(done) => Event::MotionDone(done),
            Self::LimitMet(index) => Event::LimitMet(*LIMITS.get(usize::from(index))?),
            Self::OddReplacement(direction, part_index, mesh) => Event::Hook(Hook {
                kind: HookKind::ReplaceObject { part_index, part_id: mesh },
                direction: Direction(direction),
            }),
        })
    }
}

fn hook_from(bytes: &[u8]) -> Option<Hook> {
    let script = PhysicsScript::try_from(Record::decode(DataId(0x3300_0000), bytes).ok()?).ok()?;
    Some(script.entries.first()?.hook)
}
