//! Going through the parts and the particles that are in view.

use acanim_appearance::{DressedPart, Facing, Level, Outfit};
use acanim_hooks::PartEffects;
use acanim_particles::Emitter;
use acanim_presenter::{Bounds, Posed, Scene, Sighting, View};
use acanim_runtime::ObjectKey;
use glam::{Mat4, Vec3};

use super::Cosmetics;
use super::wardrobe::Worn;
use crate::draws::Sorter;
use crate::{Draws, Instance};

impl Cosmetics {
    /// Replaces the contents of `draws` with the parts, the particles and the lights that may be seen
    /// in a view, as the scene's latest frame left them. No other object is posed or dressed.
    ///
    /// In a view without an eye, everything has its full detail, and billboards aren't turned.
    pub fn draw(&mut self, scene: &Scene, view: &View, draws: &mut Draws) {
        self.follow_world(scene);
        let (now, player) = (scene.world().now(), scene.world().player());
        let sorter = draws.begin(view.eye());
        scene.sightings(view).for_each(|sighting| {
            let (key, worn) = (sighting.key(), self.wardrobe.of_object(&sighting));
            let eye = view.eye().filter(|_| Some(key) != player);
            let distance = settled_distance(&sighting, worn, eye).filter(|_| sighting.is_plain());
            if !distance.is_some_and(|distance| sorter.enlist(key, &worn.outfit, distance)) {
                add_parts(sorter, key, &sighting.posed(), &worn.outfit, Some(key) == player, now);
            }
        });
        for emitter in self.particles.emitters() {
            if emitter.bounds().is_some_and(|it| view.sees(Bounds::new(it.center, it.radius))) {
                add_particles(sorter, emitter, self.wardrobe.of_particle(emitter.mesh()));
            }
        }
        draws.finish(Some(scene), self.lights.in_view(scene, view));
    }
}

/// A distance that gives each of an object's parts its level of detail, if there is one.
#[inline]
fn settled_distance(sighting: &Sighting<'_>, worn: &Worn, eye: Option<Vec3>) -> Option<f32> {
    let Some((eye, Bounds { center, radius })) = eye.zip(sighting.bounds()) else {
        return Some(0.0);
    };
    let (distance, scale) = (eye.distance(center), sighting.scale().abs());
    let scales = worn.part_scales.map(|of_part| of_part * scale);
    worn.outfit.settled_distance([distance - radius, distance + radius], scales)
}

#[inline(never)]
fn add_parts(
    sorter: &mut Sorter,
    key: ObjectKey,
    posed: &Posed<'_>,
    outfit: &Outfit,
    is_player: bool,
    now: f64,
) {
    let (parts, object, eye) = (outfit.drawn_parts(), sorter.add_object(key), sorter.eye());
    let first = sorter.pose(parts.len(), |matrices| _ = posed.draw_into(matrices));
    for (place, (index, _, effects)) in (first..).zip(posed.looks()) {
        let Some(part) = parts.get(index) else { break };
        if let Some(shape) = &level_of(part, sorter.matrix_mut(place), eye, is_player).shape {
            sorter.add(place, shape, instance_of(effects, object, index as u32, now), part);
        }
    }
}

fn add_particles(sorter: &mut Sorter, emitter: &Emitter<ObjectKey>, outfit: &Outfit) {
    let [part] = outfit.drawn_parts() else { return };
    let (object, eye) = (sorter.add_object(emitter.owner()), sorter.eye());
    emitter.drawn().for_each(|particle| {
        let place = sorter.pose(1, |room| room.fill(Mat4::from_cols_array(&particle.matrix())));
        if let Some(shape) = &level_of(part, sorter.matrix_mut(place), eye, false).shape {
            let plain = Instance { object, part: Instance::PARTICLE, ..Instance::PLAIN };
            sorter.add(
                place,
                shape,
                Instance { translucency: particle.translucency, ..plain },
                part,
            );
        }
    });
}

/// Picks a part's level of detail, and turns its matrix if that level is a billboard.
#[inline(always)]
fn level_of<'a>(
    part: &'a DressedPart,
    matrix: &mut Mat4,
    eye: Option<Vec3>,
    keeps_detail: bool,
) -> &'a Level {
    let Some(eye) = eye else { return part.nearest() };
    let sight = part.sight(matrix, eye);
    let level = if keeps_detail { part.nearest() } else { part.level(matrix, sight) };
    if level.facing != Facing::Posed {
        *matrix = level.facing.turn(*matrix, sight);
    }
    level
}

#[inline(always)]
fn instance_of(effects: &PartEffects, object: u32, part: u32, now: f64) -> Instance {
    let PartEffects { translucency, luminosity, diffuse, texture_velocity, .. } = *effects;
    // The phase comes from the clock, so that all users of a mesh scroll in step, as in the game.
    let scroll = texture_velocity.to_array().map(|speed| match speed {
        0.0 => 0.0,
        _ => (f64::from(speed) * now).rem_euclid(1.0) as f32,
    });
    Instance { translucency, luminosity, diffuse, scroll, object, part }
}
