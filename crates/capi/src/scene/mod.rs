//! A scene: every live object with its pose, and the roster of a server's ids.

pub mod draw;
pub mod events;
pub mod frame;
pub mod notices;
pub mod saving;

use std::mem::MaybeUninit;

use acanim_client::{Client, Draws};
use acanim_presenter::{self as presenter, DrawOptions};
use acanim_runtime::wire::ServerId;
use acanim_runtime::{self as runtime, Roster, World, WorldOptions};
use events::Event;
use notices::NoticeLog;

use crate::assets::Assets;
use crate::error::{Outcome, check_reserved, guard, variant};
use crate::exclusive::Exclusive;
use crate::happening::Teller;
use crate::keys::{Keys, next_serial};
use crate::kinds::{PoseMode, Reading, Status};
use crate::numbers::{Key, PoseModeNumber, ReadingNumber};
use crate::pointers::{Buffer, answer, hand_over, need, take_back};
use crate::timing::reading;
use crate::values::{Cylinder, Vec3};

/// Every live object with its pose, and the roster of a server's ids. Any thread may use it, and
/// several may read it at once. A call that would clash with another is BUSY.
#[derive(Debug)]
pub struct Scene(Exclusive<Contents>);

#[derive(Debug)]
pub(crate) struct Contents {
    pub(crate) client: Client,
    pub(crate) keys: Keys,
    /// Tells its own checkpoints from those of other scenes.
    serial: u32,
    /// For the calls that drive it as a client.
    pub(crate) teller: Teller,
    pub(crate) draws: Draws,
    /// For the calls that drive the client's scene and roster directly.
    events: Vec<Event>,
    notices: NoticeLog,
}

impl Scene {
    pub(crate) fn new(client: Client) -> Self {
        Self::with_keys(client, None)
    }

    fn with_keys(client: Client, keys: Option<Keys>) -> Self {
        let (serial, (teller, draws, events)) = (next_serial(), Default::default());
        let keys = keys.unwrap_or_else(Keys::fresh);
        let notices = NoticeLog::new(keys);
        Self(Exclusive::new(Contents { client, keys, serial, teller, draws, events, notices }))
    }
}

impl Contents {
    pub(crate) fn world(&self) -> &World {
        self.client.world()
    }

    pub(crate) fn object(&self, number: Key) -> Outcome<&runtime::Object> {
        Ok(self.world().object(self.keys.key(number)?)?)
    }

    pub(crate) fn stage_mut(&mut self) -> &mut presenter::Scene {
        self.client.parts_mut().0
    }

    pub(crate) fn world_mut(&mut self) -> &mut World {
        self.stage_mut().world_mut()
    }
}

/// Runs an export that only reads a scene.
pub(crate) fn read(scene: Option<&Scene>, body: impl FnOnce(&Contents) -> Outcome) -> Status {
    guard(|| body(&*need!(scene).0.read()?))
}

/// Runs an export that changes a scene.
pub(crate) fn change(scene: Option<&Scene>, body: impl FnOnce(&mut Contents) -> Outcome) -> Status {
    guard(|| body(&mut *need!(scene).0.write()?))
}

/// Runs an export that replaces a scene's notices.
pub(crate) fn with_notices(
    scene: Option<&Scene>,
    body: impl FnOnce(&mut presenter::Scene, &mut Roster, &mut NoticeLog) -> Outcome,
) -> Status {
    change(scene, |Contents { client, notices, .. }| {
        let (stage, roster) = client.parts_mut();
        notices.clear();
        body(stage, roster, notices)
    })
}

/// How a scene plays and draws. Start from `acanim_default_scene_options`.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SceneOptions {
    /// The least time between ticks, in seconds. The client's is 1/30; 0 steps in every frame.
    pub tick_gate: f64,
    /// Seeds the only random number: the delay of a script's call to another.
    pub seed: u64,
    /// Which recovery of the client to follow.
    pub reading: ReadingNumber,
    /// How objects are posed.
    pub pose_mode: PoseModeNumber,
    /// Whether objects glide from one step to the next. That is smooth on any display, and one
    /// tick late.
    pub between_steps: bool,
    /// All 0.
    pub reserved: [u64; 4],
}

/// How things stand in a scene.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SceneState {
    /// The time of the latest frame.
    pub now: f64,
    /// The key of the object that the player's keys drive, or 0.
    pub player: Key,
    /// The number of objects, in or out of the world.
    pub object_count: u32,
    /// How many of the server's messages are waiting for an object.
    pub waiting_messages: u32,
    /// The block whose corner is the origin of the scene's space.
    pub anchor: u16,
    /// Whether the roster has an anchor yet.
    pub has_anchor: bool,
    /// Whether the keys are moving the player, and not the server.
    pub keys_have_control: bool,
    /// Whether auto-run is on.
    pub is_auto_running: bool,
    /// For a later release.
    pub reserved: [u64; 4],
}

/// Something to go to, turn to or stick to that isn't one of the scene's objects.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    /// Where it is.
    pub origin: Vec3,
    /// How fast it is moving.
    pub velocity: Vec3,
    /// How large it is.
    pub size: Cylinder,
}

impl From<&Target> for runtime::Target {
    fn from(it: &Target) -> Self {
        Self::new(it.origin.into(), it.size.into()).with_velocity(it.velocity.into())
    }
}

fn draw_options(pose_mode: PoseModeNumber, between_steps: bool) -> Outcome<DrawOptions> {
    let mut options = DrawOptions::from(match variant(PoseMode::from_repr, pose_mode)? {
        PoseMode::Blended => presenter::PoseMode::Blended,
        PoseMode::Keyframe => presenter::PoseMode::Keyframe,
    });
    options.between_steps = between_steps;
    Ok(options)
}

/// The client's clock, with smooth drawing: blended, and between steps.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_default_scene_options(
    out: Option<&mut MaybeUninit<SceneOptions>>,
) -> Status {
    let WorldOptions { tick_gate, seed, .. } = WorldOptions::default();
    let (reading, pose_mode) = (Reading::Inset as u32, PoseMode::Blended as u32);
    let options =
        SceneOptions { tick_gate, seed, reading, pose_mode, between_steps: true, reserved: [0; 4] };
    guard(|| answer(out, || Ok(options)))
}

/// Makes an empty scene at the host's time `now`, in seconds.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_scene_new(
    assets: Option<&Assets>,
    now: f64,
    options: Option<&SceneOptions>,
    made: Option<&mut MaybeUninit<*mut Scene>>,
) -> Status {
    guard(|| {
        let options = need!(options);
        check_reserved(&options.reserved)?;
        let playing = WorldOptions::default()
            .with_tick_gate(options.tick_gate)
            .with_seed(options.seed)
            .with_reading(reading(options.reading)?);
        let drawing = draw_options(options.pose_mode, options.between_steps)?;
        let world = World::new(need!(assets).cache.clone(), now, playing)?;
        let stage = presenter::Scene::with_options(world, drawing);
        hand_over(made, || Ok(Scene::new(Client::from_parts(stage, Roster::new()))))
    })
}

/// Frees a scene. From inside its callback that is BUSY, and the scene stays.
///
/// # Safety
/// `owned` is null, or is never used again once this has succeeded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_scene_free(owned: *mut Scene) -> Status {
    guard(|| {
        // SAFETY: it is null or a live scene. A frame that is calling back shares it too.
        unsafe { owned.as_ref() }.map_or(Ok(()), |scene| scene.0.check_idle())?;
        // SAFETY: nothing is using it, and the caller promises that nothing will.
        unsafe { take_back(owned) }
    })
}

/// How things stand.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_scene_state(
    scene: Option<&Scene>,
    out: Option<&mut MaybeUninit<SceneState>>,
) -> Status {
    read(scene, |Contents { client, keys, .. }| {
        let (world, roster) = (client.world(), client.roster());
        need!(out).write(SceneState {
            now: world.now(),
            player: world.player().map_or(0, |key| keys.number(key)),
            object_count: world.len() as u32,
            waiting_messages: roster.waiting_messages() as u32,
            anchor: roster.anchor().unwrap_or_default().0,
            has_anchor: roster.anchor().is_some(),
            keys_have_control: world.keys().has_control(),
            is_auto_running: world.keys().is_auto_running(),
            reserved: [0; 4],
        });
        Ok(())
    })
}

/// Lists every object's key, in the order in which they are stepped.
///
/// # Safety
/// `items` has room for `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_scene_objects(
    scene: Option<&Scene>,
    items: *mut Key,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    read(scene, |contents| {
        let keys = contents.world().objects().map(|(key, _)| contents.keys.number(key));
        // SAFETY: the caller's promise.
        unsafe { Buffer::new(items, capacity) }?.fill(keys, count)
    })
}

/// The key of the object with an id, whether a server or its spec gave it that, or 0 if none has.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_scene_find(
    scene: Option<&Scene>,
    id: u32,
    out: Option<&mut MaybeUninit<Key>>,
) -> Status {
    read(scene, |it| {
        answer(out, || Ok(it.world().key_of(ServerId(id)).map_or(0, |key| it.keys.number(key))))
    })
}

/// Changes how the scene draws.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_scene_set_drawing(
    scene: Option<&Scene>,
    pose_mode: PoseModeNumber,
    between_steps: bool,
) -> Status {
    change(scene, |contents| {
        contents.stage_mut().set_options(draw_options(pose_mode, between_steps)?);
        Ok(())
    })
}

/// Objects more than 96 m from the viewer aren't stepped. With null, as at first, all are.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_scene_set_viewer(scene: Option<&Scene>, viewer: Option<&Vec3>) -> Status {
    change(scene, |it| Ok(it.world_mut().set_viewer(viewer.map(|&at| at.into()))?))
}

/// Places or moves a target that isn't an object. Null takes it away.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_scene_set_target(
    scene: Option<&Scene>,
    id: u32,
    target: Option<&Target>,
) -> Status {
    change(scene, |it| Ok(it.world_mut().set_target(ServerId(id), target.map(Into::into))?))
}

/// Adds `by` to every root and point, for a host that keeps its own anchor.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_scene_shift(scene: Option<&Scene>, by: Option<&Vec3>) -> Status {
    change(scene, |it| Ok(it.world_mut().shift((*need!(by)).into())?))
}

/// Gives back the memory of removed objects.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_scene_shrink(scene: Option<&Scene>) -> Status {
    change(scene, |contents| {
        contents.stage_mut().shrink_to_fit();
        contents.events.shrink_to_fit();
        Ok(())
    })
}
