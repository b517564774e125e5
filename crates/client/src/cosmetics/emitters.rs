//! Telling the particles where a scene's objects are, and what those should have burning.

use std::collections::VecDeque;
use std::sync::Arc;

use acanim_dat_schema::HookKind::{
    CreateBlockingParticle, CreateParticle, DestroyParticle, StopParticle,
};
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
            if burns_for_good(&entry.hook.kind, &script.entries()[index..], world.assets()) {
                light(particles, key, &entry.hook.kind, anchors);
            }
        }
    }
}

/// The hooks whose emitter couldn't be made for want of a record, which may yet come.
#[derive(Debug, Default)]
pub(super) struct Unlit(VecDeque<(ObjectKey, HookKind)>);

impl Unlit {
    /// The oldest are given up beyond this many.
    const MOST: usize = 1024;

    /// Takes note of a hook that the particles have been given.
    #[inline]
    pub(super) fn follow(&mut self, key: ObjectKey, hook: &HookKind, lacked_a_record: bool) {
        if let Some(number) = emitter_number(hook).filter(|&number| number != 0) {
            self.0.retain(|(owner, unlit)| *owner != key || emitter_number(unlit) != Some(number));
        }
        if lacked_a_record {
            self.0.drain(..(self.0.len() + 1).saturating_sub(Self::MOST));
            self.0.push_back((key, *hook));
        }
    }

    /// Makes the endless ones whose records have come. For any other the moment has passed.
    pub(super) fn retry(
        &mut self,
        particles: &mut Particles<ObjectKey>,
        anchors: &mut SceneAnchors<'_>,
    ) {
        let world = anchors.scene.world();
        self.0.retain(|(key, hook)| match info_of(hook, world.assets()) {
            None => world.get(*key).is_some(),
            Some(info) => {
                if info.is_endless() {
                    light(particles, *key, hook, anchors);
                }
                false
            }
        });
    }
}

fn light(
    particles: &mut Particles<ObjectKey>,
    key: ObjectKey,
    hook: &HookKind,
    anchors: &mut SceneAnchors<'_>,
) {
    if let Err(error) = particles.hook(key, hook, anchors.scene.world().now(), anchors) {
        // The host was told when the hook first fired.
        tracing::debug!(%error, "an emitter isn't made again");
    }
}

/// The number of the emitter that a hook makes or ends.
#[inline]
fn emitter_number(hook: &HookKind) -> Option<u32> {
    match *hook {
        CreateParticle { emitter_id, .. }
        | CreateBlockingParticle { emitter_id, .. }
        | StopParticle { emitter_id }
        | DestroyParticle { emitter_id } => Some(emitter_id),
        _ => None,
    }
}

/// The record of the emitter that a hook makes, if that can be loaded.
fn info_of(hook: &HookKind, assets: &Assets) -> Option<Arc<EmitterInfo>> {
    match *hook {
        CreateParticle { emitter_info_id, .. } | CreateBlockingParticle { emitter_info_id, .. } => {
            assets.load(emitter_info_id).ok()
        }
        _ => None,
    }
}

/// Whether a hook makes an endless emitter that none of the `later` hooks ends.
fn burns_for_good(hook: &HookKind, later: &[ScriptEntry], assets: &Assets) -> bool {
    let number = emitter_number(hook).filter(|&number| number != 0);
    let ends_it = |entry: &ScriptEntry| match entry.hook.kind {
        StopParticle { emitter_id } | DestroyParticle { emitter_id } => Some(emitter_id) == number,
        _ => false,
    };
    info_of(hook, assets).is_some_and(|info| info.is_endless()) && !later.iter().any(ends_it)
}
