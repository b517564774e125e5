//! What guides an object in place of its keys: errands, sticking and correction. Each is told where
//! things are, and knows nothing of the actor that it guides.

pub(crate) mod circling;
pub(crate) mod correction;
mod end;
pub(crate) mod errand;
pub(crate) mod geometry;
pub(crate) mod stick;
pub(crate) mod target;

pub use correction::CorrectionLimit;
pub use end::ErrandEnd;
pub use errand::{Errand, Goal};
pub use geometry::{facing, heading_of};
pub use target::{Size, Target};
