//! What a world hadn't delivered when it was saved. The order of the fields is the file format.

use acanim_csequence::{Limit, limits as sequence};
use acanim_dat_schema::records::{PhysicsScript, ScriptEntry};
use acanim_dat_schema::{Hook, MotionCommand, Record, ScriptId};
use acanim_motiontable::saved::RestoreError;
use acanim_motiontable::{Event, EventSink, MotionDone, limits as table};
use serde::{Deserialize, Serialize};

use super::super::World;
use super::SavedKey;
use crate::limits;
use crate::movement::saved::SavedEnd;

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
/// A hook is saved as the one entry of a script record with this id.
const CARRIER: ScriptId = ScriptId(0x3300_0000);

#[derive(Serialize, Deserialize)]
pub(super) struct SavedEvents {
    /// In the order of their delivery.
    queue: Vec<(SavedKey, SavedEvent)>,
    errand_ends: Vec<(SavedKey, SavedEnd)>,
}

#[derive(Serialize, Deserialize)]
enum SavedEvent {
    Hook(Vec<u8>),
    MotionDone(u32, bool),
    LimitMet(u8),
}

impl SavedEvents {
    pub(super) fn of(world: &World) -> Self {
        let mut queue = Vec::new();
        world.outbox.queue.clone().drain(|key, event| {
            queue
                .extend(world.get(key).and(SavedEvent::of(event)).map(|event| (key.into(), event)));
        });
        let ends = world.outbox.notices.errand_ends.iter().filter(|it| world.get(it.0).is_some());
        Self { queue, errand_ends: ends.map(|&(key, end)| (key.into(), end.into())).collect() }
    }

    pub(super) fn restore(self, world: &mut World) -> Result<(), RestoreError> {
        let invalid = || RestoreError::Invalid("event");
        for (key, event) in self.queue {
            let mut batch = world.outbox.queue.batch(key.into());
            match event {
                SavedEvent::Hook(bytes) => batch.hook(&hook_from(&bytes).ok_or_else(invalid)?),
                SavedEvent::MotionDone(motion, success) => {
                    batch.motion_done(MotionDone::new(MotionCommand(motion), success));
                }
                SavedEvent::LimitMet(index) => {
                    batch.limit_met(*LIMITS.get(usize::from(index)).ok_or_else(invalid)?);
                }
            }
        }
        let ends = self.errand_ends.into_iter().map(|(key, end)| (key.into(), end.into()));
        world.outbox.notices.errand_ends.extend(ends);
        Ok(())
    }
}

impl SavedEvent {
    /// `None` only for a hook that no archive could hold, from a host's own records.
    fn of(event: &Event) -> Option<Self> {
        match *event {
            Event::Hook(hook) => {
                let entries = vec![ScriptEntry { start_time: 0.0, hook }];
                let bytes = Record::from(PhysicsScript { id: CARRIER, entries }).encode();
                bytes
                    .inspect_err(|error| tracing::warn!(%error, "hook not saved"))
                    .ok()
                    .map(Self::Hook)
            }
            Event::MotionDone(done) => Some(Self::MotionDone(done.motion.0, done.success)),
            Event::LimitMet(limit) => {
                LIMITS.iter().position(|&it| it == limit).map(|index| Self::LimitMet(index as u8))
            }
            _ => None,
        }
    }
}

fn hook_from(bytes: &[u8]) -> Option<Hook> {
    let script = PhysicsScript::try_from(Record::decode(CARRIER.into(), bytes).ok()?).ok()?;
    Some(script.entries.first()?.hook)
}
