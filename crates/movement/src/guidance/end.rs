//! How an errand ended.

/// Why a MoveTo or a TurnTo is over. Each errand ends at most once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "save", serde(from = "u32", into = "u32"))]
pub enum ErrandEnd {
    /// It got there, or had nothing to do.
    #[strum(to_string = "arrived")]
    Arrived,
    /// A key, a message, a jump, another errand or leaving the world took over.
    #[strum(to_string = "cancelled")]
    Cancelled,
    /// Its target went away.
    #[strum(to_string = "the target went away")]
    TargetLost,
    /// Its target wasn't there when it began.
    #[strum(to_string = "there is no such target")]
    NoTarget,
    /// The object was teleported.
    #[strum(to_string = "teleported")]
    Teleported,
    /// The object got further from its start than the errand allows.
    #[strum(to_string = "too far from the start")]
    TooFar,
    /// It could only circle its goal, as under one that hangs above the ground.
    #[strum(to_string = "the goal can't be reached")]
    Unreachable,
    /// A motion that it needed was refused, with this code.
    #[strum(to_string = "a motion was refused")]
    Refused(u32),
}

impl ErrandEnd {
    /// The client's number for it. The client never finds a goal unreachable, so that takes
    /// `0x39`, which no other end has.
    pub const fn code(self) -> u32 {
        match self {
            Self::Arrived => 0,
            Self::Cancelled => 0x36,
            Self::TargetLost => 0x37,
            Self::NoTarget => 0x38,
            Self::Teleported => 0x3C,
            Self::TooFar => 0x3D,
            Self::Unreachable => 0x39,
            Self::Refused(code) => code,
        }
    }
}

/// The end that has this [code](ErrandEnd::code).
impl From<u32> for ErrandEnd {
    fn from(code: u32) -> Self {
        use ErrandEnd::*;
        let named = [Arrived, Cancelled, TargetLost, NoTarget, Teleported, TooFar, Unreachable];
        named.into_iter().find(|end| end.code() == code).unwrap_or(Refused(code))
    }
}

impl From<ErrandEnd> for u32 {
    fn from(end: ErrandEnd) -> Self {
        end.code()
    }
}
