//! The events of a client and of a lone body.

use acanim_client::Event;
use acanim_client::appearance::Released;
use acanim_dat_schema as schema;
use acanim_runtime::{BodyEvent, ErrandEnd as End, ServerId};

use crate::error::Failure;
use crate::hook::Hook;
use crate::kinds::{ErrandEnd, Status};
use crate::numbers::Motion;
use crate::values::{Frame, Vec3};

/// What a client, a viewer or a lone body has to tell.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HappeningKind {
    /// There is nothing more to tell for now.
    #[default]
    None = 0,
    /// Send its bytes to the server. They are a whole message.
    Send = 1,
    /// An object has been made.
    Appeared = 2,
    /// An object has been deleted or forgotten, or is about to be made anew.
    Gone = 3,
    /// An object has been given its meshes, textures and colours.
    LookChanged = 4,
    /// Play its sound once. The game plays at most 16 at a time.
    Sound = 5,
    /// The server asks for a type of sound, at a volume. If one is to be heard, a Sound follows.
    SoundType = 6,
    /// A hook of an animation or a script fired. The library has already done its share.
    Hook = 7,
    /// A motion completed.
    MotionDone = 8,
    /// An errand ended.
    ErrandEnded = 9,
    /// The server has given an object a velocity, which is the vector. The client flies it.
    Velocity = 10,
    /// The player is in the portal's tunnel, as at login. Send the action 0x00A1 when you are ready.
    TeleportBegan = 11,
    /// The player has come out of the tunnel.
    TeleportEnded = 12,
    /// The scene's origin has moved. Add the vector to your camera, and to all that you have placed.
    Shifted = 13,
    /// Nobody shows the mesh with this id any more. Free what you made of it.
    MeshReleased = 14,
    /// The same for a material.
    MaterialReleased = 15,
    /// The same for an image.
    ImageReleased = 16,
    /// A message is kept until this object has been described.
    Waits = 17,
    /// A message was late or repeated, and has been dropped.
    Stale = 18,
    /// The server's position for this object was in the air, and so didn't move it.
    Airborne = 19,
    /// An object couldn't do what a message or a key asked. It has a status, a code and a text.
    Refused = 20,
    /// Something went wrong in a frame, or a limit was met. It has a status, a code and a text.
    Problem = 21,
    /// A surface, an emitter or a sound is left out. It has a status and a text.
    LeftOut = 22,
}

/// A sound to play once. It stays where it began.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SoundCue {
    /// The Wave record.
    pub wave: u32,
    /// Where it is, in the scene's space.
    pub origin: Vec3,
    /// How loud it is from near by, for a mixer that has its own way of fading with distance.
    pub volume: f32,
    /// What to multiply its samples by, for the camera's distance. It is at most 1.
    pub gain: f32,
}

/// An event of a client or a lone body. Its kind says which fields count; the rest are 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Happening {
    /// What happened.
    pub kind: HappeningKind,
    /// The id of the object, or of what is released, or 0.
    pub id: u32,
    /// A message to send, or a text in UTF-8 with a NUL after it. It lasts until the next event is
    /// taken.
    pub data: *const u8,
    /// How many bytes that is, without the NUL.
    pub data_length: usize,
    /// The kind of a refusal or a problem.
    pub status: Status,
    /// The game's own number for a refusal or an errand's end, or 0.
    pub code: u32,
    /// The motion that completed. A stop is reported as Ready.
    pub motion: Motion,
    /// False if that motion was cut short.
    pub success: bool,
    /// Why an errand ended.
    pub errand_end: ErrandEnd,
    /// A velocity, or a shift.
    pub vector: Vec3,
    /// What to look up in the object's sound table. The volume is the sound's.
    pub sound_type: u32,
    /// The sound.
    pub sound: SoundCue,
    /// Where the object was when a hook fired.
    pub root: Frame,
    /// The hook.
    pub hook: Hook,
    /// For a later release.
    pub reserved: [u64; 4],
}

impl From<End> for ErrandEnd {
    fn from(end: End) -> Self {
        match end {
            End::Arrived => Self::Arrived,
            End::Cancelled => Self::Cancelled,
            End::TargetLost => Self::TargetLost,
            End::NoTarget => Self::NoTarget,
            End::Teleported => Self::Teleported,
            End::TooFar => Self::TooFar,
            End::Unreachable => Self::Unreachable,
            End::Refused(_) => Self::Refused,
        }
    }
}

/// Makes happenings, and keeps the data of the latest.
#[derive(Debug, Default)]
pub(crate) struct Teller(Vec<u8>);

impl Teller {
    pub(crate) fn of_client(&mut self, event: Event) -> Happening {
        use HappeningKind as K;
        let nobody = ServerId(0);
        match event {
            Event::Send(bytes) => self.with_data(about(K::Send, nobody), &bytes),
            Event::Appeared(id) => about(K::Appeared, id),
            Event::Gone(id) => about(K::Gone, id),
            Event::LookChanged(id) => about(K::LookChanged, id),
            Event::Sound { id, sound } => {
                let (wave, origin) = (sound.wave.0, sound.origin.into());
                let sound = SoundCue { wave, origin, volume: sound.volume, gain: sound.gain };
                Happening { sound, ..about(K::Sound, id) }
            }
            Event::SoundType { id, sound_type, volume } => {
                let sound = SoundCue { volume, ..SoundCue::default() };
                Happening { sound_type, sound, ..about(K::SoundType, id) }
            }
            Event::Hook { id, root, hook } => fired(id, root, hook.into()),
            Event::MotionDone { id, motion, success } => done(id, motion, success),
            Event::ErrandEnded { id, end } => ended(id, end),
            Event::Velocity { id, velocity } => {
                Happening { vector: velocity.into(), ..about(K::Velocity, id) }
            }
            Event::TeleportBegan => about(K::TeleportBegan, nobody),
            Event::TeleportEnded => about(K::TeleportEnded, nobody),
            Event::Shifted(by) => Happening { vector: by.into(), ..about(K::Shifted, nobody) },
            Event::Released(what) => released(what),
            Event::Waits(id) => about(K::Waits, id),
            Event::Stale(id) => about(K::Stale, id),
            Event::Airborne(id) => about(K::Airborne, id),
            Event::Refused { id, error } => self.of_failure(K::Refused, id, error.into()),
            Event::Problem { id, problem } => {
                self.of_failure(K::Problem, id.unwrap_or(nobody), (&problem).into())
            }
            Event::LeftOut { id, error } => {
                self.of_failure(K::LeftOut, id.unwrap_or(nobody), error.into())
            }
            other => self.of_unknown(&other),
        }
    }

    pub(crate) fn of_body(
        &mut self,
        id: ServerId,
        root: schema::Frame,
        event: BodyEvent,
    ) -> Happening {
        match event {
            BodyEvent::Hook(hook) => fired(id, root, (&hook).into()),
            BodyEvent::MotionDone(it) => done(id, it.motion, it.success),
            BodyEvent::ErrandEnded(end) => ended(id, end),
            other => self.of_unknown(&other),
        }
    }

    pub(crate) fn of_failure(
        &mut self,
        kind: HappeningKind,
        id: ServerId,
        Failure { status, code, text }: Failure,
    ) -> Happening {
        let told = self.with_data(Happening { status, code, ..about(kind, id) }, text.as_bytes());
        Happening { data_length: told.data_length - 1, ..told }
    }

    pub(crate) fn of_unknown(&mut self, event: &dyn std::fmt::Debug) -> Happening {
        let message = format_args!("the C ABI has no kind of event for {event:?}");
        self.of_failure(HappeningKind::Problem, ServerId(0), Failure::new(Status::Refused, message))
    }

    fn with_data(&mut self, head: Happening, data: &[u8]) -> Happening {
        data.clone_into(&mut self.0);
        Happening { data: self.0.as_ptr(), data_length: self.0.len(), ..head }
    }
}

fn about(kind: HappeningKind, ServerId(id): ServerId) -> Happening {
    Happening { kind, id, ..Happening::default() }
}

fn fired(id: ServerId, root: schema::Frame, hook: Hook) -> Happening {
    Happening { root: root.into(), hook, ..about(HappeningKind::Hook, id) }
}

fn done(id: ServerId, motion: schema::MotionCommand, success: bool) -> Happening {
    Happening { motion: motion.0, success, ..about(HappeningKind::MotionDone, id) }
}

fn ended(id: ServerId, end: End) -> Happening {
    Happening { errand_end: end.into(), code: end.code(), ..about(HappeningKind::ErrandEnded, id) }
}

fn released(what: Released) -> Happening {
    let (kind, id) = match what {
        Released::Mesh(id) => (HappeningKind::MeshReleased, id.0),
        Released::Material(id) => (HappeningKind::MaterialReleased, id.0),
        Released::Image(id) => (HappeningKind::ImageReleased, id.0),
    };
    Happening { kind, id, ..Happening::default() }
}
