//! The steps of a script, to and from their text.

use std::fmt;

use acanim_dat_schema::MotionCommand;
use acanim_dat_schema::glam::{Vec2, Vec3};
use acanim_dat_schema::typos::shortened;
use acanim_runtime::wire::{Order, Point, ServerId, ServerMovement};
use anyhow::{Result, bail, ensure};

use super::words::{
    Number, parse_bytes, parse_id, parse_motion, parse_number, parse_point, parse_real, parse_speed,
};

/// How each step is written. The first word is its verb.
const FORMS: [&str; 17] = [
    "wait SECONDS",
    "do MOTION [SPEED]",
    "stop MOTION",
    "stop-all",
    "press MOTION [SPEED]",
    "release MOTION",
    "run on|off",
    "key-down MOTION [SPEED]",
    "key-up MOTION",
    "auto-run",
    "message HEX",
    "place X Y Z [HEADING]",
    "target ID X Y Z",
    "move-to X Y",
    "follow ID",
    "turn-to HEADING",
    "jump [EXTENT]",
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Step {
    /// In seconds.
    Wait(f64),
    Do(MotionCommand, f32),
    Stop(MotionCommand),
    StopAll,
    Press(MotionCommand, f32),
    Release(MotionCommand),
    Run(bool),
    KeyDown(MotionCommand, f32),
    KeyUp(MotionCommand),
    AutoRun,
    Message(Box<Message>),
    /// Without a heading, the object faces as it did.
    Place(Vec3, Option<f32>),
    Target(ServerId, Vec3),
    MoveTo(Vec2),
    Follow(ServerId),
    TurnTo(f32),
    Jump(f32),
}

/// A server's movement, with the bytes that the script gave for it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Message {
    pub(crate) movement: ServerMovement,
    bytes: Vec<u8>,
}

impl Message {
    fn parse(words: &[&str]) -> Result<Self> {
        let bytes = parse_bytes(&words.concat())?;
        let (movement, rest) = ServerMovement::decode(&bytes)?;
        ensure!(
            rest.is_empty(),
            "the movement ends after {} of the {} bytes: give one body, and nothing else of its message",
            bytes.len() - rest.len(),
            bytes.len()
        );
        Ok(Self { movement, bytes })
    }
}

impl Step {
    pub(super) fn parse(verb: &str, arguments: &[&str]) -> Result<Self> {
        let speed = || arguments.get(1).map_or(Ok(1.0), |text| parse_speed(text));
        Ok(match (verb.to_ascii_lowercase().as_str(), arguments) {
            ("wait", [seconds]) => {
                let seconds = parse_number(seconds)?;
                ensure!(seconds >= 0.0, "a wait can't be negative");
                Self::Wait(seconds)
            }
            ("do", [motion] | [motion, _]) => Self::Do(parse_motion(motion)?, speed()?),
            ("stop", [motion]) => Self::Stop(parse_motion(motion)?),
            ("stop-all", []) => Self::StopAll,
            ("press", [motion] | [motion, _]) => Self::Press(parse_motion(motion)?, speed()?),
            ("release", [motion]) => Self::Release(parse_motion(motion)?),
            ("run", [state]) if state.eq_ignore_ascii_case("on") => Self::Run(true),
            ("run", [state]) if state.eq_ignore_ascii_case("off") => Self::Run(false),
            ("key-down", [motion] | [motion, _]) => Self::KeyDown(parse_motion(motion)?, speed()?),
            ("key-up", [motion]) => Self::KeyUp(parse_motion(motion)?),
            ("auto-run", []) => Self::AutoRun,
            ("message", [_, ..]) => Self::Message(Message::parse(arguments)?.into()),
            ("place", [x, y, z]) => Self::Place(parse_point([x, y, z])?, None),
            ("place", [x, y, z, heading]) => {
                Self::Place(parse_point([x, y, z])?, Some(parse_real(heading)?))
            }
            ("target", [id, x, y, z]) => Self::Target(parse_id(id)?, parse_point([x, y, z])?),
            ("move-to", [x, y]) => Self::MoveTo(Vec2::new(parse_real(x)?, parse_real(y)?)),
            ("follow", [id]) => Self::Follow(parse_id(id)?),
            ("turn-to", [heading]) => Self::TurnTo(parse_real(heading)?),
            ("jump", []) => Self::Jump(1.0),
            ("jump", [extent]) => {
                let extent = parse_real(extent)?;
                ensure!((0.0..=1.0).contains(&extent), "a jump's extent is from 0 to 1");
                Self::Jump(extent)
            }
            ("run", _) => bail!("expected `run on` or `run off`"),
            _ => bail!(misuse_of(verb)),
        })
    }

    /// Whether it drives the table directly, without the interpreter.
    pub(super) fn is_direct(&self) -> bool {
        matches!(self, Self::Do(..) | Self::Stop(_) | Self::StopAll)
    }

    /// Whether it puts the layer of held keys in control.
    pub(crate) fn holds_keys(&self) -> bool {
        matches!(self, Self::KeyDown(..) | Self::AutoRun)
    }

    /// The position in a message that has one.
    pub(crate) fn server_point(&self) -> Option<Point> {
        let Self::Message(message) = self else { return None };
        let Order::Errand { errand, .. } = message.movement.order else { return None };
        errand.point()
    }
}

/// What to say of a step whose verb is unknown, or has the wrong number of arguments.
fn misuse_of(verb: &str) -> String {
    let verb_of = |form: &'static str| form.split(' ').next().unwrap_or(form);
    match FORMS.into_iter().find(|form| verb_of(form).eq_ignore_ascii_case(verb)) {
        Some(form) if form == verb_of(form) => format!("expected nothing after `{form}`"),
        Some(form) => format!("expected `{form}`"),
        None => format!(
            "unknown step \"{}\": the steps are {}",
            shortened(verb),
            FORMS.map(verb_of).join(", ")
        ),
    }
}

/// The step as a script would have it.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unless_1 = |number: f32| Numbers([(number != 1.0).then_some(number)]);
        match *self {
            Self::Wait(seconds) => write!(f, "wait {seconds}"),
            Self::Do(motion, speed) => write!(f, "do {motion}{}", unless_1(speed)),
            Self::Stop(motion) => write!(f, "stop {motion}"),
            Self::StopAll => write!(f, "stop-all"),
            Self::Press(motion, speed) => write!(f, "press {motion}{}", unless_1(speed)),
            Self::Release(motion) => write!(f, "release {motion}"),
            Self::Run(held) => write!(f, "run {}", if held { "on" } else { "off" }),
            Self::KeyDown(motion, speed) => write!(f, "key-down {motion}{}", unless_1(speed)),
            Self::KeyUp(motion) => write!(f, "key-up {motion}"),
            Self::AutoRun => write!(f, "auto-run"),
            Self::Message(ref message) => write!(f, "message {}", hex::encode(&message.bytes)),
            Self::Place(at, heading) => {
                write!(f, "place{}{}", Numbers(at.to_array().map(Some)), Numbers([heading]))
            }
            Self::Target(id, at) => write!(f, "target {id}{}", Numbers(at.to_array().map(Some))),
            Self::MoveTo(point) => write!(f, "move-to{}", Numbers(point.to_array().map(Some))),
            Self::Follow(id) => write!(f, "follow {id}"),
            Self::TurnTo(heading) => write!(f, "turn-to {}", Number(heading)),
            Self::Jump(extent) => write!(f, "jump{}", unless_1(extent)),
        }
    }
}

/// Prints each number that is present, with a space before it.
struct Numbers<const N: usize>([Option<f32>; N]);

impl<const N: usize> fmt::Display for Numbers<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().flatten().try_for_each(|&number| write!(f, " {}", Number(number)))
    }
}
