//! Telling the particles where a scene's objects are.

use acanim_dat_schema::Frame;
use acanim_particles::Anchors;
use acanim_presenter::Scene;
use acanim_runtime::ObjectKey;
use glam::Vec3;

pub(super) struct SceneAnchors<'a> {
    pub(super) scene: &'a Scene,
    pub(super) viewer: Option<Vec3>,
    /// Collects the owners that have been removed.
    pub(super) gone: &'a mut Vec<ObjectKey>,
}

impl Anchors<ObjectKey> for SceneAnchors<'_> {
    fn frame(&mut self, owner: ObjectKey, part: Option<u32>) -> Option<Frame> {
        let posed = self.scene.posed(owner).ok()?;
        part.map_or(Some(posed.root()), |part| posed.part_in_world(part as usize).ok())
    }

    fn is_seen(&mut self, owner: ObjectKey, degrade_distance: f32) -> bool {
        let Ok(posed) = self.scene.posed(owner) else {
            self.gone.extend(self.scene.world().get(owner).is_none().then_some(owner));
            return false;
        };
        self.viewer.is_none_or(|viewer| viewer.distance(posed.root().origin) <= degrade_distance)
    }
}
