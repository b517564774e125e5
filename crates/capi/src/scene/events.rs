//! What happened in the latest frame.

use std::mem::MaybeUninit;

use acanim_hooks::{self as hooks, Delivery, Sink, SinkResult};
use acanim_motiontable::MotionDone;
use acanim_presenter as presenter;
use acanim_runtime::ObjectKey;

use super::{Scene, read};
use crate::hook::Hook;
use crate::keys::{Keys, id_in};
use crate::kinds::{ErrandEnd, EventKind, Status};
use crate::numbers::{Key, Motion};
use crate::pointers::Buffer;
use crate::values::Frame;

/// Something that happened to an object. Its kind says which fields count; the rest are 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Event {
    /// The object.
    pub key: Key,
    /// The id that a server or its spec gave it, or 0.
    pub id: u32,
    /// What happened.
    pub kind: EventKind,
    /// The motion that completed. A stop is reported as Ready.
    pub motion: Motion,
    /// False if that motion was cut short.
    pub success: bool,
    /// Why an errand ended.
    pub errand_end: ErrandEnd,
    /// The game's own number for that.
    pub errand_code: u32,
    /// Where the object was when a hook fired.
    pub root: Frame,
    /// The hook.
    pub hook: Hook,
    /// For a later release.
    pub reserved: [u64; 2],
}

pub(super) struct EventLog<'a> {
    pub(super) events: &'a mut Vec<Event>,
    pub(super) keys: Keys,
}

impl EventLog<'_> {
    fn event(&self, kind: EventKind, key: ObjectKey, stage: &presenter::Scene) -> Event {
        Event {
            key: self.keys.number(key),
            id: id_in(stage.world(), key),
            kind,
            ..Event::default()
        }
    }
}

impl Sink<ObjectKey, presenter::Scene> for EventLog<'_> {
    fn hook(&mut self, delivery: &Delivery<ObjectKey>, stage: &presenter::Scene) -> SinkResult {
        let (root, hook) = (delivery.root.into(), (&delivery.hook).into());
        self.events.push(Event { root, hook, ..self.event(EventKind::Hook, delivery.key, stage) });
        Ok(())
    }

    fn motion_done(
        &mut self,
        key: ObjectKey,
        done: MotionDone,
        stage: &presenter::Scene,
    ) -> SinkResult {
        let (motion, success) = (done.motion.0, done.success);
        self.events.push(Event {
            motion,
            success,
            ..self.event(EventKind::MotionDone, key, stage)
        });
        Ok(())
    }

    fn errand_ended(
        &mut self,
        key: ObjectKey,
        end: hooks::ErrandEnd,
        stage: &presenter::Scene,
    ) -> SinkResult {
        let event = self.event(EventKind::ErrandEnded, key, stage);
        self.events.push(Event { errand_end: end.into(), errand_code: end.code(), ..event });
        Ok(())
    }
}

/// Lists the latest frame's hooks, completions and errands' ends, in the order of their delivery.
///
/// # Safety
/// `items` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_scene_events(
    scene: Option<&Scene>,
    items: *mut Event,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    read(scene, |contents| {
        // SAFETY: the caller's promise.
        unsafe { Buffer::new(items, capacity) }?.fill(contents.events.iter().copied(), count)
    })
}
