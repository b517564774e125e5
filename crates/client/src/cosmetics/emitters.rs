//! Telling the particles where a scene's objects are, and what those should have burning.

use acanim_dat_schema::records::ScriptEntry;
use acanim_dat_schema::{Assets, Frame, HookKind, Script};
use acanim_particles::{Anchors, EmitterInfo, Particles};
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

/// Makes the endless emitters of each Setup's own script again, such as a torch's flame. An object that
/// a load or a rewind has brought back has played that script already, and has no emitters.
pub(super) fn relight(particles: &mut Particles<ObjectKey>, anchors: &mut SceneAnchors<'_>) {
    let world = anchors.scene.world();
    for (key, object) in world.objects() {
        let Ok(script) = world.assets().load::<Script>(object.model().default_script()) else {
            continue;
        };
        let is_to_come = object.scripts().queued().any(|queued| queued.id() == script.id());
        if is_to_come || particles.has_emitters(key) {
            continue;
        }
        for (index, entry) in script.entries().iter().enumerate() {
            if burns_for_good(&entry.hook.kind, &script.entries()[index..], world.assets())
                && let Err(error) = particles.hook(key, &entry.hook.kind, world.now(), anchors)
            {
                // The host was told when the script first played.
                tracing::debug!(%error, "an emitter isn't made again");
            }
        }
    }
}

/// Whether a hook makes an endless emitter that none of the `later` hooks ends.
fn burns_for_good(hook: &HookKind, later: &[ScriptEntry], assets: &Assets) -> bool {
    use HookKind::{CreateBlockingParticle, CreateParticle, DestroyParticle, StopParticle};
    let (CreateParticle { emitter_info_id, emitter_id: number, .. }
    | CreateBlockingParticle { emitter_info_id, emitter_id: number, .. }) = *hook
    else {
        return false;
    };
    let ends_it = |entry: &ScriptEntry| match entry.hook.kind {
        StopParticle { emitter_id } | DestroyParticle { emitter_id } => emitter_id == number,
        _ => false,
    };
    assets.load::<EmitterInfo>(emitter_info_id).is_ok_and(|info| info.is_endless())
        && (number == 0 || !later.iter().any(ends_it))
}
