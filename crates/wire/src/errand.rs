//! The payloads of a server's MoveTo and TurnTo.

use educe::Educe;

use super::bytes::{Reader, Writer};
use super::{Point, ServerId, WireError};

bitflags::bitflags! {
    /// How an errand goes about its work. Bits without a name are carried, and never read.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
    pub struct ErrandFlags: u32 {
        /// It may walk.
        const MAY_WALK = 0x1;
        /// It may run.
        const MAY_RUN = 0x2;
        /// It runs, however near the goal is.
        const CHARGE = 0x10;
        /// It turns to [`ErrandParams::heading`] at the end.
        const FINAL_HEADING = 0x40;
        /// It sticks to its target on arrival.
        const STICKY = 0x80;
        /// It moves off if it is nearer than [`ErrandParams::min`].
        const AWAY = 0x100;
        /// With `AWAY`, it also closes in, and backs off without turning round.
        const TOWARDS = 0x200;
        /// Distances are between the two bodies' surfaces, and not their origins.
        const CLEARANCE = 0x400;
        /// A TurnTo first stops whatever is playing.
        const HALT_FIRST = 0x1_0000;
        const _ = !0;
    }
}

/// The settings of an errand. The default is the client's: walk up to 0.6 m from the goal, and run
/// if that is over 15 m off.
#[doc(alias = "MovementParameters")]
#[derive(Clone, Copy, Debug, PartialEq, Educe)]
#[educe(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct ErrandParams {
    /// What it may do.
    #[educe(Default = ErrandFlags::from_bits_retain(0x1_EE0F))]
    pub flags: ErrandFlags,
    /// It has arrived when it is this near, in metres.
    #[doc(alias = "distance_to_object")]
    #[educe(Default = 0.6)]
    pub reach: f32,
    /// It has fled far enough when it is this far.
    #[doc(alias = "min_distance")]
    pub min: f32,
    /// It gives up when it is this far from where it started.
    #[doc(alias = "fail_distance")]
    #[educe(Default = f32::MAX)]
    pub fail: f32,
    /// The speed of its walks and turns.
    #[educe(Default = 1.0)]
    pub speed: f32,
    /// It runs if it has further than this to go.
    #[educe(Default = 15.0)]
    pub threshold: f32,
    /// A compass heading in degrees. For a MoveToObject it is added to the target's bearing.
    pub heading: f32,
}

impl ErrandParams {
    /// The same with these flags set as well.
    #[must_use]
    pub fn with_flags(self, flags: ErrandFlags) -> Self {
        Self { flags: self.flags | flags, ..self }
    }

    fn reals(&self) -> [f32; 6] {
        [self.reach, self.min, self.fail, self.speed, self.threshold, self.heading]
    }

    /// Whether every number is finite.
    pub fn is_finite(&self) -> bool {
        self.reals().into_iter().all(f32::is_finite)
    }
}

/// An errand as a server sends it. A TurnTo carries only the flags, speed and heading of its
/// parameters.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub enum WireErrand {
    /// Type 7.
    MoveToPosition {
        /// Where.
        point: Point,
        /// How.
        params: ErrandParams,
        /// The factor on running.
        run_rate: f32,
    },
    /// Type 6.
    MoveToObject {
        /// The object.
        target: ServerId,
        /// Where to go if the client doesn't know it.
        point: Point,
        /// How.
        params: ErrandParams,
        /// The factor on running.
        run_rate: f32,
    },
    /// Type 8.
    TurnToObject {
        /// The object.
        target: ServerId,
        /// Where to face if the client doesn't know it.
        heading: f32,
        /// How.
        params: ErrandParams,
    },
    /// Type 9.
    TurnToHeading {
        /// Where, and how.
        params: ErrandParams,
    },
}

impl WireErrand {
    /// The object that it concerns, if any.
    pub fn target(&self) -> Option<ServerId> {
        match *self {
            Self::MoveToObject { target, .. } | Self::TurnToObject { target, .. } => Some(target),
            _ => None,
        }
    }

    /// The point that it carries, if any.
    pub fn point(&self) -> Option<Point> {
        match *self {
            Self::MoveToObject { point, .. } | Self::MoveToPosition { point, .. } => Some(point),
            _ => None,
        }
    }

    /// The run rate that it carries, if any.
    pub fn run_rate(&self) -> Option<f32> {
        match *self {
            Self::MoveToObject { run_rate, .. } | Self::MoveToPosition { run_rate, .. } => {
                Some(run_rate)
            }
            _ => None,
        }
    }

    pub(super) fn number(&self) -> u8 {
        match self {
            Self::MoveToObject { .. } => 6,
            Self::MoveToPosition { .. } => 7,
            Self::TurnToObject { .. } => 8,
            Self::TurnToHeading { .. } => 9,
        }
    }

    pub(super) fn is_finite(&self) -> bool {
        match *self {
            Self::MoveToObject { point, params, run_rate, .. }
            | Self::MoveToPosition { point, params, run_rate } => {
                point.origin.is_finite() && params.is_finite() && run_rate.is_finite()
            }
            Self::TurnToObject { heading, params, .. } => heading.is_finite() && params.is_finite(),
            Self::TurnToHeading { params } => params.is_finite(),
        }
    }

    pub(super) fn read(reader: &mut Reader<'_>, number: u8) -> Result<Self, WireError> {
        Ok(match number {
            6 => {
                let target = ServerId(reader.u32("target")?);
                let (point, params, run_rate) = read_move(reader)?;
                Self::MoveToObject { target, point, params, run_rate }
            }
            7 => {
                let (point, params, run_rate) = read_move(reader)?;
                Self::MoveToPosition { point, params, run_rate }
            }
            8 => {
                let (target, [heading]) = (reader.u32("target")?, reader.reals("heading")?);
                Self::TurnToObject { target: ServerId(target), heading, params: read_turn(reader)? }
            }
            9 => Self::TurnToHeading { params: read_turn(reader)? },
            _ => return Err(WireError::UnknownType(number)),
        })
    }

    pub(super) fn write(&self, writer: &mut Writer) -> Result<(), WireError> {
        self.target().into_iter().for_each(|target| writer.u32(target.0));
        match *self {
            Self::MoveToObject { point, params, run_rate, .. }
            | Self::MoveToPosition { point, params, run_rate } => {
                point.write(writer)?;
                writer.u32(params.flags.bits());
                writer.reals(&params.reals(), "parameters")?;
                writer.reals(&[run_rate], "run rate")
            }
            Self::TurnToObject { heading, params, .. } => {
                writer.reals(&[heading], "heading")?;
                write_turn(params, writer)
            }
            Self::TurnToHeading { params } => write_turn(params, writer),
        }
    }
}

fn read_move(reader: &mut Reader<'_>) -> Result<(Point, ErrandParams, f32), WireError> {
    let point = Point::read(reader)?;
    let flags = ErrandFlags::from_bits_retain(reader.u32("parameters")?);
    let [reach, min, fail, speed, threshold, heading] = reader.reals("parameters")?;
    let [run_rate] = reader.reals("run rate")?;
    Ok((point, ErrandParams { flags, reach, min, fail, speed, threshold, heading }, run_rate))
}

fn read_turn(reader: &mut Reader<'_>) -> Result<ErrandParams, WireError> {
    let flags = ErrandFlags::from_bits_retain(reader.u32("parameters")?);
    let [speed, heading] = reader.reals("parameters")?;
    Ok(ErrandParams { flags, speed, heading, ..ErrandParams::default() })
}

fn write_turn(params: ErrandParams, writer: &mut Writer) -> Result<(), WireError> {
    writer.u32(params.flags.bits());
    writer.reals(&[params.speed, params.heading], "parameters")
}
