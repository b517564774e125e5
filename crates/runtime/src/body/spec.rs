//! The description from which an object is made.

use acanim_csequence::Reading;
use acanim_dat_schema::{DataId, MotionTableId, PlacementId};
use acanim_movement::ObjectFlags;
use acanim_wire::ServerId;

/// What to give [`World::create`](crate::World::create) or [`Body::new`](crate::Body::new).
///
/// ```
/// use acanim_runtime::dat_schema::sample;
/// use acanim_runtime::{ObjectFlags, ObjectSpec};
///
/// let giant = ObjectSpec::new(sample::HUMAN)
///     .with_table(sample::HUMAN_TABLE)
///     .with_flags(ObjectFlags::CREATURE)
///     .with_scale(2.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct ObjectSpec {
    /// Its Setup or bare mesh, unless it has no parts.
    pub(super) setup: Option<DataId>,
    pub(super) table: Option<MotionTableId>,
    pub(super) scale: f32,
    pub(super) placement: PlacementId,
    pub(super) run_rate: Option<f32>,
    pub(super) flags: ObjectFlags,
    pub(super) id: Option<ServerId>,
    pub(crate) reading: Option<Reading>,
}

impl ObjectSpec {
    /// An object of a Setup's parts. A mesh id stands for a Setup of that one part.
    pub fn new(setup: impl Into<DataId>) -> Self {
        Self { setup: Some(setup.into()), ..Self::without_parts() }
    }

    /// An object that can move and raise hooks, but has nothing to draw.
    pub fn without_parts() -> Self {
        Self {
            setup: None,
            table: None,
            scale: 1.0,
            placement: PlacementId::RESTING,
            run_rate: None,
            flags: ObjectFlags::default(),
            id: None,
            reading: None,
        }
    }

    /// Uses this motion table in place of the Setup's. Id 0 means none at all, as it does from a
    /// server.
    pub fn with_table(self, table: MotionTableId) -> Self {
        Self { table: Some(table), ..self }
    }

    /// Scales the parts and the root motion.
    pub fn with_scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Shows this still pose, and not the resting one, when nothing plays.
    pub fn with_placement(self, placement: PlacementId) -> Self {
        Self { placement, ..self }
    }

    /// Sets the factor on running.
    pub fn with_run_rate(self, run_rate: f32) -> Self {
        Self { run_rate: Some(run_rate), ..self }
    }

    /// Gives it an id by which others can follow it. In a world, the newest object with an id has it.
    pub fn with_id(self, id: ServerId) -> Self {
        Self { id: Some(id), ..self }
    }

    /// Follows this reading, in place of the world's or the default one.
    pub fn with_reading(self, reading: Reading) -> Self {
        Self { reading: Some(reading), ..self }
    }

    /// Sets these flags as well.
    pub fn with_flags(self, flags: ObjectFlags) -> Self {
        Self { flags: self.flags | flags, ..self }
    }

    /// Clears these flags. Only `GRAVITY` is set at first.
    pub fn without_flags(self, flags: ObjectFlags) -> Self {
        Self { flags: self.flags - flags, ..self }
    }
}
