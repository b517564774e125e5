//! All that a server says of an object when it makes it.

use acanim_csequence::NotFinite;
use acanim_dat_schema::{DataId, MotionTableId, PlacementId, ScriptTableId, ScriptType};
use acanim_movement::ObjectFlags;
use acanim_wire::{
    CellId, Link, Paint, PartSwap, Position, ServerId, ServerMovement, Stamps, StateWord,
};
use educe::Educe;
use glam::Vec3;

use super::message::{check_length, check_look, check_position};
use crate::body::ObjectSpec;
use crate::error::WorldError;

/// What kind of thing an object is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub enum Role {
    /// An item, a door, a portal: anything that isn't alive.
    #[default]
    Thing,
    /// A monster or a townsperson.
    Creature,
    /// Another player's character.
    Player,
    /// The character of the player at this client.
    LocalPlayer,
}

/// An object as a server describes it. What the message leaves out stays at its default.
#[doc(alias = "PhysicsDesc")]
#[derive(Clone, Debug, PartialEq, Educe)]
#[educe(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Description {
    /// What kind of thing it is.
    pub role: Role,
    /// Its Setup or bare mesh. With 0 it has no parts.
    pub setup: DataId,
    /// Its motion table. Here 0 is none, and not the Setup's.
    pub table: MotionTableId,
    /// Its sound table, likewise.
    pub sound_table: DataId,
    /// Its script table, likewise.
    pub script_table: ScriptTableId,
    /// Its still pose, if it has no movement.
    pub placement: PlacementId,
    /// Its state word; only Gravity by default.
    #[educe(Default = StateWord::GRAVITY)]
    pub state: StateWord,
    /// The type of its default script.
    pub default_script: ScriptType,
    /// Its scale; 1 by default.
    #[educe(Default = 1.0)]
    pub scale: f32,
    /// From 0, solid, to 1, invisible.
    pub translucency: f32,
    /// Its default script's intensity.
    pub default_script_intensity: f32,
    /// What it is doing.
    pub movement: Option<ServerMovement>,
    /// That movement's autonomous flag.
    pub autonomous: bool,
    /// Its velocity, in the world's axes. If that is over 0.25 m/s, it starts in the air.
    pub velocity: Vec3,
    /// Its spin.
    pub omega: Vec3,
    /// Where it is. With cell 0 it is nowhere, as in a pack.
    pub position: Position,
    /// What holds it.
    pub parent: Option<Link>,
    /// What it holds: up to 256.
    pub children: Vec<Link>,
    /// Its parts' meshes where they aren't the Setup's: up to 256.
    pub swaps: Vec<PartSwap>,
    /// Its stamps.
    pub stamps: Stamps,
    /// Its textures and colours where they aren't the Setup's.
    #[cfg_attr(feature = "save", serde(skip))]
    pub paint: Paint,
    /// The share of its speed that a slide loses in a second; 0.95 if absent.
    #[cfg_attr(feature = "save", serde(skip))]
    pub friction: Option<f32>,
    /// How much it bounces; 0.05 if absent.
    #[cfg_attr(feature = "save", serde(skip))]
    pub elasticity: Option<f32>,
}

impl Description {
    pub(super) fn check(&self, id: ServerId) -> Result<(), WorldError> {
        NotFinite::unless(self.scale.is_finite(), "scale")?;
        NotFinite::unless(self.translucency.is_finite(), "translucency")?;
        NotFinite::unless(self.velocity.is_finite(), "velocity")?;
        NotFinite::unless(self.omega.is_finite(), "omega")?;
        NotFinite::unless(self.default_script_intensity.is_finite(), "intensity")?;
        self.movement.as_ref().map_or(Ok(()), super::message::check_movement)?;
        self.place().map_or(Ok(()), check_position)?;
        NotFinite::unless(self.position.frame.is_finite(), "position")?;
        check_length(self.children.len())?;
        check_look(&self.swaps, &self.paint)?;
        let is_parent = |other| self.parent.is_some_and(|parent| parent.id == other);
        if is_parent(id) || self.children.iter().any(|child| child.id == id || is_parent(child.id))
        {
            return Err(WorldError::OwnAncestor);
        }
        Ok(())
    }

    /// Where it is, unless that is nowhere.
    pub(super) fn place(&self) -> Option<Position> {
        (self.position.cell != CellId(0)).then_some(self.position)
    }

    pub(super) fn spec(&self, id: ServerId) -> ObjectSpec {
        let flags = match self.role {
            Role::Thing => ObjectFlags::empty(),
            Role::Creature | Role::Player => ObjectFlags::CREATURE,
            Role::LocalPlayer => ObjectFlags::CREATURE | ObjectFlags::LOCAL_PLAYER,
        };
        let spec = match self.setup {
            DataId(0) => ObjectSpec::without_parts(),
            setup => ObjectSpec::new(setup),
        };
        let placement = if self.movement.is_some() { PlacementId::RESTING } else { self.placement };
        let spec = spec.with_id(id).with_table(self.table).with_flags(flags);
        spec.with_scale(self.scale).with_placement(placement)
    }
}
