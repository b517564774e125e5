//! Why bytes aren't a message, or a message can't be bytes.

use acanim_dat_schema::MotionCommand;

/// A message or a body can't be decoded or encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WireError {
    /// The bytes end inside the named field.
    #[error("the message is cut short in its {0}")]
    CutShort(&'static str),
    /// No command has this index.
    #[error("the movement has command index {0}, which is unknown")]
    UnknownIndex(u16),
    /// This command isn't in the client's list.
    #[error("the command {0} can't be sent")]
    UnknownCommand(MotionCommand),
    /// The format holds 31 actions, with stamps of 15 bits.
    #[error("the movement has more than 31 actions, or a stamp above 0x7FFF")]
    TooLarge,
    /// A number in the named field isn't finite.
    #[error("the message has a number that isn't finite in its {0}")]
    NotFinite(&'static str),
    /// A server's movement has this type.
    #[error("the movement has type {0}, which is unknown: the types are 0 and 6 to 9")]
    UnknownType(u8),
    /// A client's state names this hold key.
    #[error("the movement has hold key {0}, which is unknown")]
    UnknownHoldKey(u32),
    /// An ObjDesc starts with this version.
    #[error("the message has ObjDesc version {0:#04X}, but the only version is 0x11")]
    UnknownVersion(u8),
    /// The format has no way to send the value of the named field.
    #[error("the message's {0} can't be sent: the format has no room for such a value")]
    DoesNotFit(&'static str),
}
