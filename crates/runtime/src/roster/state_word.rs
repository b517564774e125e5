//! A server's state word, and what it does to an object.

use crate::body::WorldError;
use crate::interpreter::ObjectFlags;
use crate::world::{ObjectKey, World};

bitflags::bitflags! {
    /// The bits of a server's state. Each state replaces the whole word, whatever hooks have set.
    #[doc(alias = "PhysicsState")]
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct StateWord: u32 {
        /// It is scenery.
        const STATIC = 0x1;
        /// Things pass through it.
        const ETHEREAL = 0x4;
        /// For the host's collision.
        const REPORT_COLLISIONS = 0x8;
        /// For the host's collision.
        const IGNORE_COLLISIONS = 0x10;
        /// It isn't drawn.
        const NO_DRAW = 0x20;
        /// For the host's collision.
        const MISSILE = 0x40;
        /// For the host's collision.
        const PUSHABLE = 0x80;
        /// The host turns its root along its move.
        const ALIGN_PATH = 0x100;
        /// For the host's collision.
        const PATH_CLIPPED = 0x200;
        /// It falls.
        const GRAVITY = 0x400;
        /// Its Setup's lights shine.
        const LIGHTING_ON = 0x800;
        /// It is hidden, as in a portal.
        const HIDDEN = 0x4000;
        /// On a collision, the host plays its default script.
        const SCRIPTED_COLLISION = 0x8000;
        /// For the host's collision.
        const HAS_PHYSICS_BSP = 0x1_0000;
        /// For the host's collision.
        const INELASTIC = 0x2_0000;
        /// It ignores changes of translucency.
        const CLOAKED = 0x10_0000;
        /// For the host's collision.
        const REPORT_COLLISIONS_AS_ENVIRONMENT = 0x20_0000;
        /// For the host's collision.
        const EDGE_SLIDE = 0x40_0000;
        /// The host turns its root along its velocity.
        const SLEDDING = 0x80_0000;
        /// It isn't stepped.
        const FROZEN = 0x100_0000;
        const _ = !0;
    }
}

impl StateWord {
    /// Acts on every bit that concerns animation or drawing.
    pub(super) fn apply(self, world: &mut World, key: ObjectKey) -> Result<(), WorldError> {
        world.edit(key, |body, events| {
            let mut flags = body.flags();
            flags.set(ObjectFlags::STATIC, self.contains(Self::STATIC));
            flags.set(ObjectFlags::FROZEN, self.contains(Self::FROZEN));
            body.set_flags(flags);
            body.set_gravity(self.contains(Self::GRAVITY), events);
            body.set_ethereal(self.contains(Self::ETHEREAL));
            body.set_cloaked(self.contains(Self::CLOAKED));
            body.set_lights(self.contains(Self::LIGHTING_ON));
            // Setting it again would show the parts that a fade or the host has hidden.
            if body.effects().no_draw() != self.contains(Self::NO_DRAW) {
                body.set_no_draw(self.contains(Self::NO_DRAW));
            }
        })?;
        world.set_hidden(key, self.contains(Self::HIDDEN))
    }
}
