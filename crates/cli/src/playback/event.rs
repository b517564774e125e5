//! The lines of a timeline, as text and as JSON.

use std::fmt;

use acanim_csequence::Node;
use acanim_dat_schema::{AnimationId, Frame, HookKind};
use acanim_wire::ClientMessage;
use glam::Vec3;
use serde::Serialize;
use ts_rs::TS;

use crate::output::message;
use crate::script::Number;

const INDENT: &str = "\n                  ";

#[derive(Serialize)]
pub(crate) struct TimedEvent {
    pub(crate) time: f64,
    #[serde(flatten)]
    pub(crate) event: Event,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(crate) enum Event {
    Command {
        step: String,
        clips: Vec<ClipChoice>,
    },
    Refused {
        step: String,
        code: u32,
        reason: String,
    },
    Hook {
        hook: HookKind,
    },
    MotionDone {
        motion: String,
        success: bool,
    },
    ErrandEnded {
        code: u32,
        reason: String,
    },
    /// The velocity is in the object's own axes.
    Launched {
        velocity: [f32; 3],
    },
    Landed,
    /// What a client would send its server: the kind of body, and its bytes.
    Sent {
        body: &'static str,
        hex: String,
    },
    /// The root as it is drawn.
    Frame {
        root: Frame,
    },
    Warning {
        message: String,
    },
    /// The object as its last step left it. The parts are in the object's space.
    End {
        root: Frame,
        parts: Vec<Frame>,
        distance: f64,
    },
}

/// A node, and whether it loops.
#[derive(Clone, Copy, PartialEq, Serialize, TS)]
pub(crate) struct ClipChoice {
    #[ts(type = "string")]
    animation: AnimationId,
    low: u32,
    high: u32,
    framerate: f32,
    #[ts(type = "\"link\" | \"cycle\"")]
    role: &'static str,
}

impl ClipChoice {
    /// The nodes of a sequence, of which the last loops.
    pub(crate) fn all(nodes: &[Node]) -> impl Iterator<Item = Self> {
        nodes.iter().enumerate().map(|(index, node)| Self::new(node, index + 1 == nodes.len()))
    }

    pub(crate) fn new(node: &Node, loops: bool) -> Self {
        Self {
            animation: node.id(),
            low: node.low(),
            high: node.high(),
            framerate: node.framerate(),
            role: if loops { "cycle" } else { "link" },
        }
    }

    /// What a command put after the links that were already waiting.
    pub(super) fn added(before: &[Node], after: &[Node]) -> Vec<Self> {
        let shared = before.iter().zip(after).take_while(|(old, new)| old == new).count();
        let kept = if before == after {
            shared
        } else {
            shared.min(before.len().min(after.len()).saturating_sub(1))
        };
        Self::all(&after[kept..]).collect()
    }
}

impl fmt::Display for ClipChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{:<5} {} frames {}..{} at {} fps",
            self.role,
            self.animation,
            self.low,
            self.high,
            Number(self.framerate)
        )
    }
}

impl Event {
    /// What happened, without its time or kind.
    pub(crate) fn summary(&self) -> String {
        match self {
            Self::Command { step, .. } => step.clone(),
            Self::Refused { step, code, reason } => format!("{step}: {reason} (code {code:#04X})"),
            Self::Hook { hook } => {
                format!("{} {}", hook.name(), payload(hook)).trim_end().to_owned()
            }
            Self::MotionDone { motion, success: true } => motion.clone(),
            Self::MotionDone { motion, success: false } => format!("{motion} (cut short)"),
            Self::Warning { message } => message.clone(),
            Self::ErrandEnded { code: 0, reason } => reason.clone(),
            Self::ErrandEnded { code, reason } => format!("{reason} (code {code:#04X})"),
            Self::Launched { velocity } => format!("at {} m/s", point((*velocity).into())),
            Self::Landed => "on the floor".to_owned(),
            Self::Sent { body, hex } => format!("{body} {hex}"),
            Self::Frame { root } => whereabouts(root),
            Self::End { root, distance, .. } => {
                format!("{}, distance {distance:.3} m", whereabouts(root))
            }
        }
    }
}

fn whereabouts(root: &Frame) -> String {
    let ahead = root.rotation * Vec3::Y;
    let heading = (ahead.x.atan2(ahead.y).to_degrees().round() as i32).rem_euclid(360);
    format!("root at {}, heading {heading}°", point(root.origin))
}

/// A hook's payload, as `field=value` for each field.
pub(crate) fn payload(hook: &HookKind) -> String {
    // By way of text, which keeps each f32 in its shortest form.
    let payload = serde_json::to_string(hook)
        .and_then(|json| serde_json::from_str::<serde_json::Map<_, _>>(&json));
    let fields = payload.into_iter().flatten().filter(|(field, _)| field != "name");
    let fields: Vec<String> = fields.map(|(field, value)| format!("{field}={value}")).collect();
    fields.join(" ").replace('"', "")
}

/// To the millimetre, without a minus sign on zero.
pub(crate) fn point(point: Vec3) -> String {
    let [x, y, z] = point.to_array().map(|value| if value.abs() < 0.0005 { 0.0 } else { value });
    format!("({x:.3}, {y:.3}, {z:.3})")
}

impl TimedEvent {
    /// For a command that prints no timeline: tells the user of a refusal or a warning.
    pub(crate) fn warn_of_trouble(&self) {
        match self.event {
            Event::Refused { .. } => message(format_args!(
                "warning: at {:.3} s, refused {}",
                self.time,
                self.event.summary()
            )),
            Event::Warning { .. } => {
                message(format_args!("warning: at {:.3} s, {}", self.time, self.event.summary()));
            }
            _ => {}
        }
    }
}

impl fmt::Display for TimedEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = match self.event {
            Event::Command { .. } => "command",
            Event::Refused { .. } => "refused",
            Event::Hook { .. } => "hook",
            Event::MotionDone { .. } => "done",
            Event::ErrandEnded { .. } => "errand",
            Event::Launched { .. } => "launched",
            Event::Landed => "landed",
            Event::Sent { .. } => "sent",
            Event::Frame { .. } => "frame",
            Event::Warning { .. } => "warning",
            Event::End { .. } => "end",
        };
        write!(f, "{:>7.3}  {label:<8} {}", self.time, self.event.summary())?;
        match &self.event {
            Event::Command { clips, .. } => {
                clips.iter().try_for_each(|clip| write!(f, "{INDENT}  {clip}"))
            }
            Event::End { parts, .. } => {
                parts.iter().enumerate().try_for_each(|(index, part)| match index % 2 {
                    0 => write!(f, "{INDENT}  part {index:<2} {:<26}", point(part.origin)),
                    _ => write!(f, "part {index:<2} {}", point(part.origin)),
                })
            }
            _ => Ok(()),
        }
    }
}

/// What `play` and `replay` call a message for the server.
pub(crate) fn message_name(message: &ClientMessage) -> &'static str {
    match message {
        ClientMessage::MoveToState(_) => "MoveToState",
        ClientMessage::Jump(_) => "Jump",
        ClientMessage::Position(_) => "AutonomousPosition",
    }
}
