//! What to draw, and turning the player to look around.

use acanim_dat_schema::portable::product;
use acanim_presenter::{Draws, Posed, View};
use acanim_runtime::csequence::NotFinite;
use acanim_runtime::{WorldError, facing};
use acanim_wire::ServerId;

use crate::Client;

impl Client {
    /// Replaces the contents of `draws` with the parts that may be seen in a view, as the latest frame
    /// left them. No other object is posed.
    ///
    /// Each of [`Draws::batches`] is one instanced call: the opaque parts by mesh, and then the
    /// translucent ones from far to near.
    pub fn draw(&self, view: &View, draws: &mut Draws) {
        self.scene.draw(view, draws);
    }

    /// Turns the player to its right by `degrees`, as mouse-look does. The turn shows at once, and
    /// the player glides on as evenly as before. The server learns of it with the next position report.
    ///
    /// # Errors
    /// The angle isn't finite, or the player hasn't been described yet.
    pub fn turn_by(&mut self, degrees: f32) -> Result<(), WorldError> {
        NotFinite::unless(degrees.is_finite(), "turn")?;
        let key = self.roster.player().ok_or(WorldError::NoPlayer)?.key;
        let rotation = self.scene.world().object(key)?.root().rotation;
        self.scene.turn(key, product(facing(degrees), rotation))
    }

    /// One object as it is drawn, for a camera that follows it or a name above its head. An object
    /// has a pose from its first frame in the world.
    pub fn posed(&self, id: ServerId) -> Option<Posed<'_>> {
        self.scene.posed(self.roster.get(id)?.key).ok()
    }
}
