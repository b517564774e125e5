//! Names for plain numbers, which say what one stands for in the header and give it a type in C#.
//!
//! An enum from the caller may hold anything, so it comes in as a `…Number`, and is then checked.

/// Names an object in its scene. It is never 0, and its low half is a small number that no other
/// live object has. Once its object is removed, it names no other, and it names nothing in
/// another scene unless that was loaded from a save of this one.
pub type Key = u64;
/// A stance, cycle, modifier or action, such as `ACANIM_MOTION_READY`.
pub type Motion = u32;
/// Any of `AcanimObjectFlags`.
pub type ObjectBits = u32;
/// Any of `AcanimErrandFlags`.
pub type ErrandBits = u32;
/// A server's state word. See `AcanimStateFlags`.
pub type StateBits = u32;

/// Stands for an [`Announcement`](crate::body::serving::Announcement).
pub type AnnouncementNumber = u32;
/// Stands for an [`InputKind`](crate::kinds::InputKind).
pub type InputKindNumber = u32;
/// Stands for a [`MotionCall`](crate::kinds::MotionCall).
pub type MotionCallNumber = u32;
/// Stands for a [`MovementKind`](crate::kinds::MovementKind).
pub type MovementKindNumber = u32;
/// Stands for a [`PoseMode`](crate::kinds::PoseMode).
pub type PoseModeNumber = u32;
/// Stands for a [`Reading`](crate::kinds::Reading).
pub type ReadingNumber = u32;
/// Stands for a [`Role`](crate::kinds::Role).
pub type RoleNumber = u32;
/// Stands for a [`Toggle`](crate::kinds::Toggle).
pub type ToggleNumber = u32;
