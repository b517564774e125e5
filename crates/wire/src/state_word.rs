//! A server's state word.

bitflags::bitflags! {
    /// The bits of a server's state. Each state replaces the whole word, whatever hooks have set.
    #[doc(alias = "PhysicsState")]
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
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
        /// It is a missile, until it hits something.
        const MISSILE = 0x40;
        /// For the host's collision.
        const PUSHABLE = 0x80;
        /// It points along its move, as an arrow does.
        const ALIGN_PATH = 0x100;
        /// For the host's collision.
        const PATH_CLIPPED = 0x200;
        /// It falls.
        const GRAVITY = 0x400;
        /// Its Setup's lights shine.
        const LIGHTING_ON = 0x800;
        /// It is hidden, as in a portal.
        const HIDDEN = 0x4000;
        /// It plays its default script when it hits something.
        const SCRIPTED_COLLISION = 0x8000;
        /// For the host's collision.
        const HAS_PHYSICS_BSP = 0x1_0000;
        /// It stops when it hits something, and doesn't bounce.
        const INELASTIC = 0x2_0000;
        /// It ignores changes of translucency.
        const CLOAKED = 0x10_0000;
        /// For the host's collision.
        const REPORT_COLLISIONS_AS_ENVIRONMENT = 0x20_0000;
        /// It doesn't walk off a ledge.
        const EDGE_SLIDE = 0x40_0000;
        /// It slides down slopes, and points along its velocity.
        const SLEDDING = 0x80_0000;
        /// It isn't stepped.
        const FROZEN = 0x100_0000;
        const _ = !0;
    }
}
