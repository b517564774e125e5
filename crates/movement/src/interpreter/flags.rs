//! What kind of object something is.

bitflags::bitflags! {
    /// The flags that a host sets on an object. The default is `GRAVITY` alone.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
    pub struct ObjectFlags: u32 {
        /// Scenery: it only plays its Setup's default animation, at any distance. Its omega turns
        /// its root, but nothing else moves it.
        const STATIC = 1;
        /// Its key presses are adjusted, and it needs the ground to act.
        const CREATURE = 2;
        /// The player at this client, who knows better than the server what keys are held.
        const LOCAL_PLAYER = 4;
        /// It isn't stepped, and neither its scripts nor its children's run.
        const FROZEN = 8;
        /// A creature with this falls when it leaves the ground.
        const GRAVITY = 16;
    }
}

impl Default for ObjectFlags {
    fn default() -> Self {
        Self::GRAVITY
    }
}
