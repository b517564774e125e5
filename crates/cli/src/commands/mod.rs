//! What each command does.

pub(crate) mod check;
pub(crate) mod export;
pub(crate) mod extract;
pub(crate) mod import;
pub(crate) mod motions;
pub(crate) mod pack;
pub(crate) mod play;
pub(crate) mod records;
pub(crate) mod replay;
pub(crate) mod tables;
pub(crate) mod view;
