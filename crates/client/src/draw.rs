//! What to draw and to play, and turning the player to look around.

use acanim_appearance::Gallery;
use acanim_dat_schema::portable::product;
use acanim_dat_schema::records::Wave;
use acanim_dat_schema::{DataId, LoadError};
use acanim_presenter::{Posed, View};
use acanim_runtime::csequence::NotFinite;
use acanim_runtime::{WorldError, facing};
use acanim_wire::ServerId;
use glam::Vec3;

use crate::{Client, Cosmetics, Draws};

impl Client {
    /// Replaces the contents of `draws` with the dressed parts, the particles and the lights that may
    /// be seen in a view, as the latest frame left them. No other object is posed.
    ///
    /// Each of [`Draws::batches`] is one instanced call. [`Self::gallery`] has what its ids stand for.
    pub fn draw(&mut self, view: &View, draws: &mut Draws) {
        self.cosmetics.draw(&self.scene, view, draws);
        self.collect_cues();
    }

    /// Turns the ids in the draws into triangles, materials and pixels. Ask once for each, and keep
    /// what you make of it until an [`Event::Released`](crate::Event::Released) names it.
    pub fn gallery(&self) -> &Gallery {
        self.cosmetics.gallery()
    }

    /// The samples of a [`Sound`](crate::Sound). [`Wave::to_wav`] makes a file of them.
    ///
    /// # Errors
    /// The record is missing or damaged.
    pub fn wave(&self, id: DataId) -> Result<Wave, LoadError> {
        self.world().assets().record_as(id)
    }

    /// Says where the camera is, in the scene's space. Sounds are heard from there, and emitters that
    /// are far from it bear no particles. With `None`, which is how it starts, that is where the player is.
    ///
    /// # Errors
    /// The place isn't finite.
    pub fn set_camera(&mut self, camera: Option<Vec3>) -> Result<(), WorldError> {
        NotFinite::unless(camera.is_none_or(Vec3::is_finite), "camera")?;
        self.camera = camera;
        Ok(())
    }

    /// The particles and the gallery.
    pub fn cosmetics(&self) -> &Cosmetics {
        &self.cosmetics
    }

    /// Puts other cosmetics in place of the usual ones, for more or less detail. Do it before the
    /// first frame, as their ids start afresh.
    #[must_use]
    pub fn with_cosmetics(self, cosmetics: Cosmetics) -> Self {
        Self { cosmetics, ..self }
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
