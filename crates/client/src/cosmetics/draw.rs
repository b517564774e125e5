//! Going through the parts and the particles that are in view.

use acanim_hooks::PartEffects;
use acanim_particles::Emitter;
use acanim_presenter::{Bounds, Posed, Scene, Sighting, View};
use acanim_runtime::ObjectKey;
use glam::Vec3;

use super::Cosmetics;
use super::wardrobe::Costume;
use crate::draws::{Band, Detail, Matrix, Pattern, Sorter};
use crate::{Draws, Instance};

impl Cosmetics {
    /// Replaces the contents of `draws` with the parts, the particles and the lights that may be seen
    /// in a view, as the scene's latest frame left them. No other object is posed or dressed.
    ///
    /// In a view without an eye, everything has its full detail, and billboards aren't turned.
    pub fn draw(&mut self, scene: &Scene, view: &View, draws: &mut Draws) {
        self.follow_world(scene);
        let sorter = draws.begin(view.eye());
        self.enlist(scene, view, sorter);
        self.add_loners(scene, sorter);
        for emitter in self.particles.emitters() {
            if emitter.bounds().is_some_and(|it| view.sees(Bounds::new(it.center, it.radius))) {
                add_particles(sorter, emitter, self.wardrobe.of_particle(emitter.mesh()));
            }
        }
        let source = Some((scene, &self.scenery.matrices[..]));
        draws.finish(&self.wardrobe.shapes, source, self.lights.in_view(scene, view));
    }

    /// Puts each object that is in view in a team, or else among the loners.
    fn enlist(&mut self, scene: &Scene, view: &View, sorter: &mut Sorter) {
        let (world, player) = (scene.world(), scene.world().player());
        for sighting in scene.sightings(view, self.wardrobe.prefetcher()) {
            let Some((costume, kept)) = self.wardrobe.of_object(&sighting, world) else { continue };
            let eye = view.eye().filter(|_| Some(sighting.key) != player);
            match band_of(&sighting, costume, eye).filter(|_| sighting.is_plain) {
                Some(band) => {
                    let kept = self.scenery.place_of(&sighting, band.part_count(), kept, scene);
                    sorter.enlist(sighting.key, band, kept);
                }
                None => self.loners.push(sighting.key),
            }
        }
    }

    fn add_loners(&mut self, scene: &Scene, sorter: &mut Sorter) {
        let (now, player) = (scene.world().now(), scene.world().player());
        for key in scene.fetch_ahead(self.loners.drain(..)) {
            let detail = if Some(key) == player { Detail::Full } else { Detail::ByDistance };
            if let (Ok(posed), Some(pattern)) = (scene.posed(key), self.wardrobe.worn_by(key)) {
                add_parts(sorter, key, &posed, pattern, detail, now);
            }
        }
    }
}

/// The band that all of an object's parts are in, if there is one and it suits a team.
#[inline(always)]
fn band_of<'a>(it: &Sighting, costume: &'a mut Costume, eye: Option<Vec3>) -> Option<&'a mut Band> {
    let Some(eye) = eye.filter(|_| costume.pattern.has_levels()) else {
        return costume.pattern.nearest_uniform();
    };
    let (distance, radius) = (eye.distance(it.bounds.center), it.bounds.radius);
    let ([least, most], scale) = (costume.part_scales, it.scale.abs());
    costume.pattern.uniform([distance - radius, distance + radius], [least * scale, most * scale])
}

#[inline(never)]
fn add_parts(
    sorter: &mut Sorter,
    key: ObjectKey,
    posed: &Posed<'_>,
    pattern: &Pattern,
    detail: Detail,
    now: f64,
) {
    let (count, object) = (pattern.part_count(), sorter.add_object(key));
    let first = sorter.pose(count, |matrices| _ = posed.draw_into(matrices));
    for (place, (part, _, effects)) in (first..).zip(posed.looks().take_while(|it| it.0 < count)) {
        sorter.add(place, (pattern, part), detail, instance_of(effects, object, part as u32, now));
    }
}

fn add_particles(sorter: &mut Sorter, emitter: &Emitter<ObjectKey>, pattern: &Pattern) {
    if pattern.part_count() == 0 {
        return;
    }
    let object = sorter.add_object(emitter.owner());
    let plain = Instance { object, part: Instance::PARTICLE, ..Instance::PLAIN };
    emitter.drawn().for_each(|particle| {
        let place = sorter.pose(1, |room| room.fill(Matrix(particle.matrix())));
        let instance = Instance { translucency: particle.translucency, ..plain };
        sorter.add(place, (pattern, 0), Detail::ByDistance, instance);
    });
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
