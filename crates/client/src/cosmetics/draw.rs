//! Going through the parts and the particles that are in view.

use acanim_hooks::PartEffects;
use acanim_particles::Emitter;
use acanim_presenter::{Bounds, Posed, Scene, Sighting, View};
use acanim_runtime::{ObjectKey, World};

use super::Cosmetics;
use super::wardrobe::Costume;
use crate::draws::{Band, Detail, Matrix, Member, Pattern, Sorter, Teams};
use crate::{Draws, Instance, Source};

impl Cosmetics {
    /// Replaces the contents of `draws` with the parts, the particles and the lights that may be seen
    /// in a view, as the scene's latest frame left them. No other object is posed or dressed.
    ///
    /// In a view without an eye, everything has its full detail, and billboards aren't turned.
    pub fn draw(&mut self, scene: &Scene, view: &View, draws: &mut Draws) {
        self.follow_world(scene);
        let sorter = draws.begin(view.eye());
        self.enlist_all(scene, view, &mut sorter.teams);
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
    #[inline(never)]
    fn enlist_all(&mut self, scene: &Scene, view: &View, teams: &mut Teams) {
        scene.sight_each(
            view,
            self.wardrobe.prefetcher(),
            #[inline(always)]
            |it| self.enlist(&it, scene, view, teams),
        );
        teams.give_roles(|place| self.wardrobe.pattern_at(place));
    }

    #[inline(always)]
    fn enlist(&mut self, it: &Sighting, scene: &Scene, view: &View, teams: &mut Teams) {
        let (key, world) = (it.key, scene.world());
        let Some((place, costume, kept)) = self.wardrobe.of_object(it, world) else { return };
        let Some(band) = band_of(it, costume, view, world) else { return self.loners.push(key) };
        if band.part_count() == 0 {
            return;
        }
        let tint = if it.is_plain { Some(0) } else { tint_of(key, world, teams) };
        let Some(tint) = tint else { return self.loners.push(key) };
        let kept = self.scenery.place_of(it, band.part_count(), kept, scene);
        teams.join(place, band, Member { key, kept: kept.unwrap_or(0), tint }, kept.is_some());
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
fn band_of<'a>(
    it: &Sighting,
    costume: &'a mut Costume,
    view: &View,
    world: &World,
) -> Option<&'a mut Band> {
    // The player always has its full detail.
    let has_levels = costume.pattern.has_levels() && Some(it.key) != world.player();
    let Some(eye) = has_levels.then(|| view.eye()).flatten() else {
        return costume.pattern.nearest_uniform();
    };
    let (distance, radius) = (eye.distance(it.bounds.center), it.bounds.radius);
    let ([least, most], scale) = (costume.part_scales, it.scale.abs());
    costume.pattern.uniform([distance - radius, distance + radius], [least * scale, most * scale])
}

/// An object with effects suits a team if its parts all have the same, and don't fade.
#[cold]
fn tint_of(key: ObjectKey, world: &World, teams: &mut Teams) -> Option<u32> {
    let effects = world.get(key)?.shared_effects().filter(|it| it.translucency <= 0.0)?;
    Some(teams.add_tint(instance_of(effects, world.now())))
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
        let source = Source { object, part: part as u32 };
        sorter.add(place, (pattern, part), detail, (source, instance_of(effects, now)));
    }
}

fn add_particles(sorter: &mut Sorter, emitter: &Emitter<ObjectKey>, pattern: &Pattern) {
    if pattern.part_count() == 0 {
        return;
    }
    let source = Source { object: sorter.add_object(emitter.owner()), part: Source::PARTICLE };
    emitter.drawn().for_each(|particle| {
        let place = sorter.pose(1, |room| room.fill(Matrix(particle.matrix())));
        let instance = Instance { translucency: particle.translucency, ..Instance::PLAIN };
        sorter.add(place, (pattern, 0), Detail::ByDistance, (source, instance));
    });
}

#[inline(always)]
fn instance_of(effects: &PartEffects, now: f64) -> Instance {
    let PartEffects { translucency, luminosity, diffuse, texture_velocity, .. } = *effects;
    // The phase comes from the clock, so that all users of a mesh scroll in step, as in the game.
    let scroll = texture_velocity.to_array().map(|speed| match speed {
        0.0 => 0.0,
        _ => (f64::from(speed) * now).rem_euclid(1.0) as f32,
    });
    Instance { translucency, luminosity, diffuse, scroll }
}
