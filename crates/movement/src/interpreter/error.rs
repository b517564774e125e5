//! Why a motion call is refused.

use acanim_motiontable::RequestError;

/// A motion call wasn't carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MotionError {
    /// There is no table, the table refused, or a number isn't finite.
    #[error(transparent)]
    Request(#[from] RequestError),
    /// An action needs the ground.
    #[error("an action can't start in the air")]
    ActionInAir,
    /// Crouch was pressed in a combat stance.
    #[error("can't crouch in combat")]
    CrouchInCombat,
    /// Sitting was pressed in a combat stance.
    #[error("can't sit in combat")]
    SitInCombat,
    /// Sleeping was pressed in a combat stance.
    #[error("can't sleep in combat")]
    SleepInCombat,
    /// An emote was pressed in a combat stance.
    #[error("can't emote in combat")]
    EmoteInCombat,
    /// An action was pressed while six were waiting.
    #[error("too many actions are waiting")]
    TooManyActions,
    /// A jump needs the ground.
    #[error("can't jump in the air")]
    JumpInAir,
    /// It is lying, sitting, aiming or casting, or hasn't finished getting up.
    #[error("can't jump from this motion")]
    JumpBarred,
    /// It carries twice its capacity or more.
    #[error("can't jump with this load")]
    Overloaded,
}

impl MotionError {
    /// The client's number for it.
    pub const fn code(self) -> u32 {
        match self {
            Self::Request(error) => error.code(),
            Self::ActionInAir | Self::JumpInAir => 0x24,
            Self::CrouchInCombat => 0x3F,
            Self::SitInCombat => 0x40,
            Self::SleepInCombat => 0x41,
            Self::EmoteInCombat => 0x42,
            Self::TooManyActions => 0x45,
            Self::JumpBarred => 0x48,
            Self::Overloaded => 0x49,
        }
    }
}

/// A motion of a server's movement that couldn't be played. The rest of the movement was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{motion} can't be played: {error}")]
pub struct Refusal {
    /// The motion.
    pub motion: acanim_dat_schema::MotionCommand,
    /// Why not.
    pub error: MotionError,
}
