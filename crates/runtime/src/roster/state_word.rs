//! What a state word does to an object.

use crate::error::WorldError;
use crate::world::{ObjectKey, World};
use acanim_movement::ObjectFlags;
use acanim_wire::StateWord;

/// Acts on every bit that concerns animation or drawing.
pub(super) fn apply(state: StateWord, world: &mut World, key: ObjectKey) -> Result<(), WorldError> {
    world.edit(key, |body, events| {
        let mut flags = body.flags();
        flags.set(ObjectFlags::STATIC, state.contains(StateWord::STATIC));
        flags.set(ObjectFlags::FROZEN, state.contains(StateWord::FROZEN));
        body.set_flags(flags);
        body.set_gravity(state.contains(StateWord::GRAVITY), events);
        body.set_ethereal(state.contains(StateWord::ETHEREAL));
        body.set_cloaked(state.contains(StateWord::CLOAKED));
        body.set_lights(state.contains(StateWord::LIGHTING_ON));
        // Setting it again would show the parts that a fade or the host has hidden.
        if body.effects().no_draw() != state.contains(StateWord::NO_DRAW) {
            body.set_no_draw(state.contains(StateWord::NO_DRAW));
        }
    })?;
    world.set_hidden(key, state.contains(StateWord::HIDDEN))
}
