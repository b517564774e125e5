//! A body's velocity, and its state word.

use acanim_csequence::NotFinite;
use acanim_dat_schema::Frame;
use acanim_dat_schema::portable::rotate;
use acanim_movement::{Flight, ObjectFlags};
use acanim_wire::StateWord;
use glam::Vec3;

use super::{Body, BodySink};
use crate::error::WorldError;

impl Body {
    /// Its velocity in flight or in a slide, and its state word as collisions have left it.
    pub fn flight(&self) -> &Flight {
        &self.flight
    }

    /// Throws it, at a velocity in the world's axes. Whether that takes it off the ground shows in
    /// its next step. If its Setup has no spheres, it doesn't move.
    ///
    /// # Errors
    /// The velocity isn't finite.
    pub fn set_velocity(&mut self, velocity: Vec3) -> Result<(), WorldError> {
        NotFinite::unless(velocity.is_finite(), "velocity")?;
        self.flight.set_velocity(if self.is_solid { velocity } else { Vec3::ZERO });
        Ok(())
    }

    /// Does [`Flight::set_material`].
    pub fn set_material(&mut self, friction: Option<f32>, elasticity: Option<f32>) {
        self.flight.set_material(friction, elasticity);
    }

    /// Takes a server's whole state word. It replaces whatever hooks have set.
    pub fn set_state(&mut self, state: StateWord, events: &mut impl BodySink) {
        let mut flags = self.flags();
        flags.set(ObjectFlags::STATIC, state.contains(StateWord::STATIC));
        flags.set(ObjectFlags::FROZEN, state.contains(StateWord::FROZEN));
        self.set_flags(flags);
        self.flight.state = state;
        self.controls(&mut *events).set_gravity(state.contains(StateWord::GRAVITY));
        let no_draw = self.effects.own_no_draw.unwrap_or(self.effects.no_draw());
        let mut effects = self.effects_mut();
        effects.set_ethereal(state.contains(StateWord::ETHEREAL));
        effects.set_cloaked(state.contains(StateWord::CLOAKED));
        effects.set_lights(state.contains(StateWord::LIGHTING_ON));
        // Setting it again would show the parts that a fade or the host has hidden.
        if no_draw != state.contains(StateWord::NO_DRAW) {
            effects.set_no_draw(state.contains(StateWord::NO_DRAW));
        }
        self.set_hidden(state.contains(StateWord::HIDDEN), events);
    }

    /// Whether gravity pulls it when it is in the air. Without spheres only a creature falls, as it
    /// would otherwise never come down from its own jump.
    #[inline]
    pub(crate) fn can_fall(&self) -> bool {
        let flags = self.flags();
        flags.contains(ObjectFlags::GRAVITY)
            && (self.is_solid || flags.contains(ObjectFlags::CREATURE))
    }

    /// Starts its flight, at a velocity in its own axes.
    pub(super) fn launch(&mut self, velocity: Vec3) {
        self.flight.set_velocity(rotate(self.root.rotation, velocity));
    }

    /// Puts it on the ground at a server's position, at rest.
    pub(crate) fn settle_at(
        &mut self,
        root: Frame,
        events: &mut impl BodySink,
    ) -> Result<(), WorldError> {
        self.controls(()).clear_corrections();
        self.set_on_ground(true, events);
        self.flight.set_velocity(Vec3::ZERO);
        self.set_root(root)
    }
}
