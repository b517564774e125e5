//! Going through the parts and the particles that are in view.

use acanim_appearance::{DressedPart, Facing, Level, Outfit};
use acanim_hooks::PartEffects;
use acanim_particles::Emitter;
use acanim_presenter::{Bounds, Posed, Scene, View};
use acanim_runtime::ObjectKey;
use glam::{Mat4, Vec3};

use super::Cosmetics;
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
        scene.in_view(view).for_each(|(key, posed)| {
            let outfit = self.wardrobe.of_object(key, &posed);
            add_parts(sorter, key, &posed, outfit, Some(key) == player, now);
        });
        for emitter in self.particles.emitters() {
            if emitter.bounds().is_some_and(|it| view.sees(Bounds::new(it.center, it.radius))) {
                add_particles(sorter, emitter, self.wardrobe.of_particle(emitter.mesh()));
            }
        }
        draws.finish(self.lights.in_view(scene, view));
    }
}

#[inline]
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
            let plain = instance_of(&PartEffects::NONE, object, Instance::PARTICLE, 0.0);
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
