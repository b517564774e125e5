//! The lines that a replay prints, as text and as JSON.

use std::fmt;

use acanim_dat_schema::HookKind;
use acanim_wire::Position;
use serde::Serialize;

use crate::playback::{payload, point};

#[derive(Serialize)]
pub(crate) struct Line<'a> {
    #[serde(flatten)]
    pub(crate) what: What,
    /// On the recording's clock.
    pub(crate) time: f64,
    /// The object that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) name: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(crate) enum What {
    Appeared {
        #[serde(flatten)]
        place: Option<Place>,
    },
    Gone,
    Look,
    /// It has begun another cycle, or taken another stance.
    Motion {
        motion: String,
        stance: String,
    },
    MotionDone {
        motion: String,
        success: bool,
    },
    ErrandEnded {
        code: u32,
        reason: String,
        #[serde(flatten)]
        place: Option<Place>,
    },
    Velocity {
        velocity: [f32; 3],
    },
    LeftGround {
        #[serde(flatten)]
        place: Place,
    },
    /// `rise` is how far it got above the place where it left the ground.
    Landed {
        #[serde(flatten)]
        place: Place,
        rise: f32,
    },
    Hook {
        hook: HookKind,
    },
    Sound {
        sound_type: u32,
        volume: f32,
    },
    /// A whole message that the client would send.
    Sent {
        body: &'static str,
        hex: String,
    },
    TeleportBegan,
    TeleportEnded,
    Waits,
    Ignored {
        reason: &'static str,
    },
    Refused {
        reason: String,
    },
    Warning {
        message: String,
    },
    Frame {
        objects: Vec<Standing>,
    },
    End {
        objects: Vec<Standing>,
    },
}

/// A place as the server would name it.
#[derive(Serialize)]
pub(crate) struct Place {
    cell: String,
    origin: [f32; 3],
}

impl From<Position> for Place {
    fn from(position: Position) -> Self {
        Self { cell: position.cell.to_string(), origin: position.frame.origin.to_array() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at {} in {}", point(self.origin.into()), self.cell)
    }
}

/// Where an object is, and the cycle that it plays if it has a motion table.
#[derive(Serialize)]
pub(crate) struct Standing {
    pub(crate) id: String,
    #[serde(flatten)]
    pub(crate) place: Place,
    pub(crate) motion: Option<String>,
}

impl fmt::Display for What {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Appeared { place: Some(place) } => write!(f, "appears {place}"),
            Self::Appeared { place: None } => write!(f, "is described, out of the world"),
            Self::Gone => write!(f, "is gone"),
            Self::Look => write!(f, "changes its look"),
            Self::Motion { motion, stance } => write!(f, "plays {motion} in {stance}"),
            Self::MotionDone { motion, success: true } => write!(f, "has done {motion}"),
            Self::MotionDone { motion, success: false } => write!(f, "breaks off {motion}"),
            Self::ErrandEnded { reason, place, .. } => {
                write!(f, "ends its errand ({reason})")?;
                place.iter().try_for_each(|place| write!(f, " {place}"))
            }
            Self::Velocity { velocity } => write!(f, "is given {} m/s", point((*velocity).into())),
            Self::LeftGround { place } => write!(f, "is in the air {place}"),
            Self::Landed { place, rise } => write!(f, "lands {place}, after rising {rise:.2} m"),
            Self::Hook { hook } => {
                write!(f, "{}", format!("hook {} {}", hook.name(), payload(hook)).trim_end())
            }
            Self::Sound { sound_type, volume } => {
                write!(f, "makes sound {sound_type:#04X} at volume {volume}")
            }
            Self::Sent { body, hex } => write!(f, "sends {body}, {} bytes", hex.len() / 2),
            Self::TeleportBegan => write!(f, "enters a portal"),
            Self::TeleportEnded => write!(f, "comes out of the portal"),
            Self::Waits => write!(f, "isn't known yet, so a message waits"),
            Self::Ignored { reason } => write!(f, "ignores {reason}"),
            Self::Refused { reason } => write!(f, "refuses: {reason}"),
            Self::Warning { message } => write!(f, "warning: {message}"),
            Self::Frame { objects } => list(f, "frame", objects),
            Self::End { objects } => list(f, "end", objects),
        }
    }
}

fn list(f: &mut fmt::Formatter<'_>, title: &str, objects: &[Standing]) -> fmt::Result {
    write!(f, "{title}")?;
    objects.iter().try_for_each(|Standing { id, place, motion }| {
        write!(f, "\n{:12}{id} {place}", "")?;
        motion.iter().try_for_each(|motion| write!(f, ", in {motion}"))
    })
}

impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:8.3} s  ", self.time)?;
        if let Some(id) = &self.id {
            // A name is a stranger's text, and mustn't steer the terminal.
            let name = self.name.unwrap_or_default().replace(char::is_control, "\u{FFFD}");
            write!(f, "{id} {name:<10} ")?;
        }
        self.what.fmt(f)
    }
}
