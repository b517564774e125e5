//! The lights of the objects' Setups.

use std::collections::BTreeMap;
use std::sync::Arc;

use acanim_dat_schema::portable::rotate;
use acanim_dat_schema::records::{self, Setup};
use acanim_dat_schema::{Asset, Assets, LoadError, RecordKind, SetupId};
use acanim_presenter::{Bounds, Posed, Scene, View};
use acanim_runtime::ObjectKey;
use glam::Vec3;

/// A point that shines. At a distance `d` within its [`reach`](Self::reach), in the direction `l`, it
/// adds `color × intensity × max(0, n · l) / d` to a vertex whose normal is `n`.
///
/// In the game only objects that are indoors give or take such light. Which are is for you to say.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// The object that it belongs to.
    pub object: ObjectKey,
    /// Where it is, in the scene's space.
    pub origin: Vec3,
    /// Red, green and blue.
    pub color: [u8; 3],
    /// How bright it is.
    pub intensity: f32,
    /// Objects further off than this many metres don't take it.
    pub falloff: f32,
}

impl Light {
    /// The most lights that one object takes in the game.
    pub const MOST_ON_AN_OBJECT: usize = 8;

    /// How far it lights a vertex, in metres.
    pub fn reach(&self) -> f32 {
        1.5 * self.falloff
    }

    /// Whether an object with these bounds takes it.
    pub fn touches(&self, bounds: Bounds) -> bool {
        self.origin.distance(bounds.center) <= self.falloff + bounds.radius
    }
}

#[derive(Debug)]
struct SetupLights(Vec<records::Light>);

impl Asset for SetupLights {
    type Id = SetupId;
    type Record = Setup;
    const KIND: RecordKind = RecordKind::Setup;

    fn build(Setup { mut lights, .. }: Setup, _: &Assets) -> Result<Self, LoadError> {
        lights.retain(|it| it.frame.origin.is_finite() && (it.intensity + it.falloff).is_finite());
        Ok(Self(lights))
    }
}

/// The objects whose Setups have lights. A light outside the view can shine into it, so they can't be
/// found among the objects that are drawn.
#[derive(Debug, Default)]
pub(super) struct Lights(BTreeMap<ObjectKey, Arc<SetupLights>>);

impl Lights {
    pub(super) fn find_all(&mut self, scene: &Scene) {
        self.0.clear();
        scene.world().objects().for_each(|(key, _)| self.note(scene, key));
    }

    /// Takes in the objects that the latest frame has brought, and forgets those that are gone.
    pub(super) fn follow(&mut self, scene: &Scene) {
        scene.arrivals().iter().for_each(|&key| self.note(scene, key));
        self.0.retain(|&key, _| scene.world().get(key).is_some());
    }

    fn note(&mut self, scene: &Scene, key: ObjectKey) {
        let setup = scene.world().get(key).map(|object| SetupId(object.model().id().0));
        // A bare mesh, or a model that the host has made, has no Setup and so no lights.
        let lights = setup.and_then(|setup| scene.world().assets().load::<SetupLights>(setup).ok());
        self.0.extend(lights.filter(|lights| !lights.0.is_empty()).map(|lights| (key, lights)));
    }

    /// The lights that are on, and that reach into a view.
    pub(super) fn in_view(&self, scene: &Scene, view: &View) -> impl Iterator<Item = Light> {
        let shining = self.0.iter().filter_map(|(&key, lights)| {
            let root = scene.posed(key).ok().filter(shines)?.root();
            Some(lights.0.iter().map(move |light| {
                let [color @ .., _] = light.color.to_rgba();
                let origin = root.origin + rotate(root.rotation, light.frame.origin);
                Light {
                    object: key,
                    origin,
                    color,
                    intensity: light.intensity,
                    falloff: light.falloff,
                }
            }))
        });
        shining.flatten().filter(|light| view.sees(Bounds::new(light.origin, light.reach())))
    }
}

/// As in the game, an object that is held gives no light. Nor does one that is hidden.
fn shines(posed: &Posed<'_>) -> bool {
    let object = posed.object();
    object.effects().lights_on() && object.attachment().is_none() && !object.is_hidden()
}
