//! The frame, and the host's collision.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use acanim_dat_schema as schema;
use acanim_runtime::{self as runtime, ObjectKey};

use super::events::EventLog;
use super::{Contents, Scene, change};
use crate::error::{Outcome, check_reserved};
use crate::keys::Keys;
use crate::kinds::Status;
use crate::numbers::Key;
use crate::pointers::offer;
use crate::values::{Frame, Vec3};

/// A move that an object wants to make.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    /// The object.
    pub key: Key,
    /// The length of this step, in seconds.
    pub quantum: f64,
    /// Where it is.
    pub root: Frame,
    /// Where its animation, its spin and any correction or stick would take it.
    pub wanted: Frame,
    /// How much further its velocity and gravity would carry it. This isn't part of the wanted move.
    pub flight: Vec3,
    /// Whether it has been on the ground.
    pub on_ground: bool,
}

/// Where a move really ends. It starts as the move was wanted, over the host's floor if it has one.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The new root.
    pub root: Frame,
    /// Whether that is on walkable ground.
    pub on_ground: bool,
    /// If this is set, the two fields above are ignored. The object moves as it wanted to, flight
    /// included, and follows or lands on the ground.
    pub over_ground: bool,
    /// The height of that ground.
    pub height: f32,
}

/// The engine's physics. All 0 is an open world without gravity, and any callback may be null.
/// A callback has to return: it mustn't throw or jump out. Any call on its scene is BUSY.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Host {
    /// What the callbacks are given.
    pub user: *mut c_void,
    /// Collides each step of each object, by changing `contact`.
    pub collide: Option<extern "C" fn(user: *mut c_void, step: &Move, contact: &mut Contact)>,
    /// An object has left the ground, at this velocity in its own axes.
    pub launch: Option<extern "C" fn(user: *mut c_void, key: Key, velocity: &Vec3)>,
    /// Sets `occupied` if something is inside an object that wants to stop being ethereal.
    pub is_occupied: Option<extern "C" fn(user: *mut c_void, key: Key, occupied: &mut bool)>,
    /// Clears `accepted` if an object may not be put at a position that it has failed to slide to.
    pub accepts_snap:
        Option<extern "C" fn(user: *mut c_void, key: Key, root: &Frame, accepted: &mut bool)>,
    /// Whether there is endless level ground, with the game's gravity.
    pub has_floor: bool,
    /// The height of that ground.
    pub floor: f32,
    /// All 0.
    pub reserved: [u64; 8],
}

impl Contact {
    #[inline]
    pub(crate) fn of(&self, step: &runtime::Step) -> runtime::Contact {
        if !self.over_ground {
            return runtime::Contact::new(self.root.into(), self.on_ground);
        }
        if self.height.is_nan() {
            // A root that isn't finite is reported as a problem, and moves nothing.
            return runtime::Contact::new(schema::Frame::at(glam::Vec3::NAN), step.on_ground);
        }
        step.over_ground(self.height)
    }
}

/// A host, as one scene calls it.
pub(crate) struct Physics {
    host: Host,
    keys: Keys,
}

impl Physics {
    pub(crate) fn new(host: Host, keys: Keys) -> Outcome<Self> {
        check_reserved(&host.reserved).map(|()| Self { host, keys })
    }
}

impl runtime::Host for Physics {
    fn is_occupied(&mut self, key: ObjectKey) -> bool {
        let mut occupied = false;
        if let Some(ask) = self.host.is_occupied {
            ask(self.host.user, self.keys.number(key), &mut occupied);
        }
        occupied
    }

    #[inline]
    fn collide(&mut self, step: &runtime::Move) -> runtime::Contact {
        let runtime::Step { root, wanted, quantum, on_ground, flight, .. } = step.step;
        let (over_ground, height) = (self.host.has_floor, self.host.floor);
        let mut contact = Contact { root: wanted.into(), on_ground, over_ground, height };
        if let Some(collide) = self.host.collide {
            let (root, wanted, flight) = (root.into(), wanted.into(), flight.into());
            let key = self.keys.number(step.key);
            let asked = Move { key, quantum, root, wanted, flight, on_ground };
            collide(self.host.user, &asked, &mut contact);
        }
        contact.of(step)
    }

    fn launch(&mut self, key: ObjectKey, velocity: glam::Vec3) {
        if let Some(launch) = self.host.launch {
            launch(self.host.user, self.keys.number(key), &velocity.into());
        }
    }

    fn accepts_snap(&mut self, key: ObjectKey, root: &schema::Frame) -> bool {
        let mut accepted = true;
        if let Some(ask) = self.host.accepts_snap {
            ask(self.host.user, self.keys.number(key), &(*root).into(), &mut accepted);
        }
        accepted
    }
}

/// How a frame went.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameReport {
    /// How many events `acanim_scene_events` has.
    pub event_count: usize,
    /// How many problems `acanim_scene_notices` has: limits that were met, and refusals.
    pub problem_count: usize,
    /// Whether objects were stepped. Ramps, hooks and scripts run in every frame.
    pub ticked: bool,
}

/// Runs a whole frame at the host's time `now`, and replaces the scene's events and notices.
/// `host` and `report` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_scene_frame(
    scene: Option<&Scene>,
    now: f64,
    host: Option<&Host>,
    report: Option<&mut MaybeUninit<FrameReport>>,
) -> Status {
    let host = host.copied().unwrap_or_default();
    change(scene, |Contents { client, keys, events, notices, .. }| {
        events.clear();
        notices.clear();
        // Rewinding and drawing leave events with the client, which nobody takes from a plain scene.
        client.events().for_each(drop);
        let (stage, keys) = (client.parts_mut().0, *keys);
        let (mut physics, mut log) = (Physics::new(host, keys)?, EventLog { events, keys });
        let runtime::FrameReport { ticked, problems, .. } =
            stage.frame(now, &mut physics, &mut [&mut log])?;
        problems.iter().for_each(|problem| notices.add_problem(problem, stage.world()));
        let (event_count, problem_count) = (events.len(), problems.len());
        offer(report, FrameReport { event_count, problem_count, ticked });
        Ok(())
    })
}
