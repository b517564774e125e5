//! What an object looks and sounds like: all that is drawn or heard, and changes no object.
//!
//! | file | has |
//! | --- | --- |
//! | `wardrobe` | each object's outfit, for as long as it is shown |
//! | `scenery` | the matrices of small things that stand still |
//! | `emitters` | where the particles' emitters are, and which are seen |
//! | `sound`, `lights` | the rules for those |
//! | `draw` | going through all that is in view |

mod draw;
mod emitters;
mod lights;
mod scenery;
mod sound;
mod wardrobe;

use std::collections::VecDeque;

use acanim_appearance::{Gallery, LookError, ObjDesc, Released};
use acanim_dat_schema::{Assets, Frame};
use acanim_hooks::{Delivery, Sink, SinkResult};
use acanim_particles::{ParticleError, Particles, SeededRandom};
use acanim_presenter::Scene;
use acanim_runtime::stage::WorldId;
use acanim_runtime::{ObjectKey, World, WorldError};
use emitters::{SceneAnchors, Unlit};
use glam::Vec3;
pub use lights::Light;
use lights::Lights;
use scenery::Scenery;
pub use sound::Sound;
use sound::{LatestTable, SoundCall};
use wardrobe::Wardrobe;

use crate::WAITING_EVENTS;

/// Something that [`Cosmetics`] has to tell its host.
#[derive(Debug)]
#[non_exhaustive]
pub enum Cue {
    /// Play this sound once.
    Sound(ObjectKey, Sound),
    /// Free what you have made of a mesh, a material or an image.
    Released(Released),
    /// Something can't be shown or played. The rest goes on without it.
    Problem(Option<ObjectKey>, CosmeticError),
}

/// Why a surface, an emitter or a sound is left out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CosmeticError {
    /// A record or an ObjDesc can't be used.
    #[error(transparent)]
    Look(#[from] LookError),
    /// An emitter can't be made.
    #[error(transparent)]
    Particles(#[from] ParticleError),
}

/// Dresses a [`Scene`]'s objects, runs their particles, and works out their sounds and lights.
///
/// A [`Client`](crate::Client) has one. For a scene of your own, give it to each [`Scene::frame`] as a
/// sink. None of it is saved or rewound, and it has a source of chance of its own, so it never
/// changes what an object does.
#[derive(Debug)]
pub struct Cosmetics {
    wardrobe: Wardrobe,
    scenery: Scenery,
    particles: Particles<ObjectKey>,
    unlit: Unlit,
    lights: Lights,
    /// For sounds. With one for both, a sound would change the particles that follow it.
    random: SeededRandom,
    sound_table: LatestTable,
    viewer: Option<Vec3>,
    cues: VecDeque<Cue>,
    /// The world that it last saw. A rewind makes another.
    world: Option<WorldId>,
    lineage: Option<WorldId>,
    /// The [`Assets::revision`] that the outfits are right for.
    assets_revision: usize,
    /// The removed objects that still have emitters. It is kept for its memory.
    gone: Vec<ObjectKey>,
    /// The objects in view that fit no team. It is kept for its memory too.
    loners: Vec<ObjectKey>,
}

impl Cosmetics {
    /// Cosmetics with the usual detail. Their chance starts from a fixed seed.
    pub fn new(assets: Assets) -> Self {
        Self::with_gallery(Gallery::new(assets))
    }

    /// The same with a gallery that has other options.
    pub fn with_gallery(gallery: Gallery) -> Self {
        Self {
            particles: Particles::new(gallery.assets().clone()),
            wardrobe: Wardrobe::new(gallery),
            scenery: Scenery::default(),
            unlit: Unlit::default(),
            lights: Lights::default(),
            random: SeededRandom::new(1),
            sound_table: LatestTable::default(),
            viewer: None,
            cues: VecDeque::new(),
            world: None,
            lineage: None,
            assets_revision: 0,
            gone: Vec::new(),
            loners: Vec::new(),
        }
    }

    /// Turns the ids in the draws into triangles, materials and pixels.
    pub fn gallery(&self) -> &Gallery {
        &self.wardrobe.gallery
    }

    pub(crate) fn gallery_mut(&mut self) -> &mut Gallery {
        &mut self.wardrobe.gallery
    }

    /// The emitters.
    pub fn particles(&self) -> &Particles<ObjectKey> {
        &self.particles
    }

    pub(crate) fn particles_mut(&mut self) -> &mut Particles<ObjectKey> {
        &mut self.particles
    }

    /// Gives an object an ObjDesc, as a server's message does. Unlike [`World::dress`], this skips and
    /// reports a swap to a mesh that is missing.
    ///
    /// # Errors
    /// There is no such object.
    pub fn dress(
        &mut self,
        world: &mut World,
        key: ObjectKey,
        mut look: ObjDesc,
    ) -> Result<(), WorldError> {
        self.gallery_mut().drop_missing_meshes(&mut look.swaps);
        world.dress(key, look)
    }

    /// Says where sounds are heard from, and from where emitters are near enough to run. Without a
    /// viewer, which is how it starts, every sound is near and every emitter runs.
    pub fn set_viewer(&mut self, viewer: Option<Vec3>) {
        self.viewer = viewer;
    }

    /// Moves the particles along with a scene whose origin has moved.
    pub fn shift(&mut self, by: Vec3) {
        if let Err(error) = self.particles.shift(by) {
            self.push(Cue::Problem(None, error.into()));
        }
    }

    /// Plays a sound of an object's table at a volume, as a server's message asks.
    pub fn play_sound_type(&mut self, scene: &Scene, key: ObjectKey, sound_type: u32, volume: f32) {
        let world = scene.world();
        let object = world.get(key).filter(|object| object.is_in_world());
        let holder = object.and_then(|it| world.get(it.topmost_parent().unwrap_or(key)));
        if let Some(root) = holder.map(|holder| holder.root()) {
            self.play(scene, key, root, SoundCall::OfTable { sound_type, volume: Some(volume) });
        }
    }

    /// Takes the oldest cue. Take them all after each frame and each draw.
    pub fn next_cue(&mut self) -> Option<Cue> {
        let gallery = &mut self.wardrobe.gallery;
        self.cues.pop_front().or_else(|| Some(Cue::Problem(None, gallery.next_problem()?.into())))
    }

    fn push(&mut self, cue: Cue) {
        // A host that never takes them mustn't run out of memory.
        if self.cues.len() < WAITING_EVENTS.max() {
            self.cues.push_back(cue);
        }
    }

    fn play(&mut self, scene: &Scene, key: ObjectKey, root: Frame, call: SoundCall) {
        match call.pick(scene.world(), key, &mut self.sound_table, &mut self.random) {
            Ok(picked) => {
                let sound = picked.and_then(|it| Sound::heard(it, root.origin, self.viewer));
                sound.into_iter().for_each(|sound| self.push(Cue::Sound(key, sound)));
            }
            Err(error) => self.push(Cue::Problem(Some(key), LookError::from(error).into())),
        }
    }

    /// A record that an outfit or an emitter lacked may be there once the assets have forgotten one.
    #[inline]
    fn follow_assets(&mut self, scene: &Scene) {
        let revision = self.gallery().assets().revision();
        if std::mem::replace(&mut self.assets_revision, revision) != revision {
            self.wardrobe.doubt_all();
            let mut anchors = SceneAnchors { scene, viewer: self.viewer, gone: &mut self.gone };
            self.unlit.retry(&mut self.particles, &mut anchors);
        }
    }

    /// What it knows of each object is of no use after a rewind, or in another world.
    #[inline]
    fn follow_world(&mut self, scene: &Scene) {
        if self.world.as_ref() != Some(scene.world().id()) {
            self.start_afresh(scene);
        }
        self.follow_assets(scene);
    }

    #[cold]
    fn start_afresh(&mut self, scene: &Scene) {
        self.world = Some(scene.world().id().clone());
        if self.lineage.replace(scene.lineage().clone()).as_ref() != Some(scene.lineage()) {
            self.particles.clear();
            self.unlit = Unlit::default();
        }
        self.wardrobe.doubt_all();
        self.lights.find_all(scene);
        let mut anchors = SceneAnchors { scene, viewer: self.viewer, gone: &mut self.gone };
        emitters::relight(&mut self.particles, &mut anchors);
    }
}

impl Sink<ObjectKey, Scene> for Cosmetics {
    fn hook(&mut self, delivery: &Delivery<ObjectKey>, scene: &Scene) -> SinkResult {
        self.follow_world(scene);
        let (key, hook) = (delivery.key, &delivery.hook.kind);
        if let Some(call) = SoundCall::of(hook) {
            self.play(scene, key, delivery.root, call);
            return Ok(());
        }
        let mut anchors = SceneAnchors { scene, viewer: self.viewer, gone: &mut self.gone };
        let made = self.particles.hook(key, hook, scene.world().now(), &mut anchors);
        self.unlit.follow(key, hook, matches!(made, Err(ParticleError::Load(_))));
        if let Err(error) = made {
            self.push(Cue::Problem(Some(key), error.into()));
        }
        Ok(())
    }

    fn update_effects(&mut self, scene: &Scene) -> SinkResult {
        self.follow_world(scene);
        self.lights.follow(scene);
        let cues = &mut self.cues;
        self.wardrobe.tidy(scene.world().now(), |released| cues.push_back(Cue::Released(released)));

        let mut anchors = SceneAnchors { scene, viewer: self.viewer, gone: &mut self.gone };
        self.particles.update(scene.world().now(), &mut anchors)?;
        self.gone.drain(..).for_each(|key| self.particles.remove_object(key));
        Ok(())
    }
}
