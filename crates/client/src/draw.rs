//! What to draw.

use acanim_presenter::{Draws, Posed, View};
use acanim_wire::ServerId;

use crate::Client;

impl Client {
    /// Replaces the contents of `draws` with the parts that may be seen in a view, as the latest frame
    /// left them. No other object is posed.
    pub fn draw(&self, view: &View, draws: &mut Draws) {
        self.scene.draw(view, draws);
    }

    /// One object as it is drawn, for a camera that follows it or a name above its head. An object
    /// has a pose from its first frame in the world.
    pub fn posed(&self, id: ServerId) -> Option<Posed<'_>> {
        self.scene.posed(self.roster.get(id)?.key).ok()
    }
}
