//! What is drawn in each frame, as flat lists of numbers that `page/player/film.js` reads.
//!
//! It is drawn once, for no eye. So it holds for any camera, and scrubbing back to a frame shows the
//! same particles.

mod shapes;

use std::collections::HashMap;

use acanim_appearance::Gallery;
use acanim_client::{Draws, Instance, Light, Source};
use acanim_presenter::{Bounds, Scene};
use acanim_runtime::ObjectKey;
use glam::{Affine3A, Mat4, Vec3};
use serde::Serialize;
use shapes::{Shapes, Supplies};
use ts_rs::TS;

use super::Base64;
use super::problems::Problems;

/// A recording ends once it holds this many instances, groups and lights.
const MAX_ITEMS: usize = 1_500_000;
/// In place of a part's number: for a part of any other object than the subject, and for a particle.
const OTHER_PART: f32 = -1.0;
const PARTICLE: f32 = -2.0;

/// A matrix by columns, a translucency, and a place in the styles.
type Placed = [f32; 14];
/// A place in the shapes, a part's number, a luminosity, a diffuse factor, and a scroll in u and v.
type Style = [f32; 6];
/// A place, a reach, a colour times its intensity, and a 0.
type Lamp = [f32; 8];
/// The first and the count of some items, and then the same of the lights that shine on them.
type Span = [u32; 4];

#[derive(Serialize, TS)]
#[ts(rename = "FilmData")]
pub(super) struct Film {
    /// For each frame, a span of groups. Its lights are the floor's.
    frames: Base64,
    /// For each object in each frame, a span of instances.
    groups: Base64,
    instances: Base64,
    styles: Base64,
    lights: Base64,
    #[serde(flatten)]
    supplies: Supplies,
}

#[derive(Default)]
pub(super) struct Filming {
    frames: Vec<Span>,
    groups: Vec<Span>,
    instances: Vec<Placed>,
    styles: Vec<Style>,
    lights: Vec<Lamp>,
    shapes: Shapes,
    style_places: HashMap<[u32; 6], usize>,
    /// Each object's group in the frame before. One that hasn't changed shares its instances with it.
    last_groups: HashMap<ObjectKey, Span>,
}

/// One frame, as it is to be filmed.
#[derive(Clone, Copy)]
pub(super) struct Shot<'a> {
    pub(super) scene: &'a Scene,
    pub(super) draws: &'a Draws,
    pub(super) gallery: &'a Gallery,
    /// The object that the page follows.
    pub(super) subject: Option<ObjectKey>,
}

impl Filming {
    pub(super) fn is_full(&self) -> bool {
        self.instances.len() + self.groups.len() + self.lights.len() >= MAX_ITEMS
    }

    /// The floor is lit by the lights that are nearest to `middle`.
    pub(super) fn shoot(&mut self, shot: Shot<'_>, middle: Vec3, problems: &mut Problems) {
        let Shot { scene, draws, .. } = shot;
        let shapes = self.shapes.of_instances(shot, problems);
        let owner = |&at: &usize| draws.objects()[draws.sources()[at].object as usize];
        let mut order = Vec::from_iter(0..shapes.len());
        order.sort_by_key(|at| (owner(at), draws.sources()[*at].part));

        let (first_group, mut groups) = (self.groups.len(), HashMap::new());
        for own in order.chunk_by(|a, b| owner(a) == owner(b)) {
            let (key, first) = (owner(&own[0]), self.instances.len());
            let first_part = first_part_number(shot, key);
            for (at, shape) in own.iter().filter_map(|&at| Some((at, shapes[at]?))) {
                self.add(draws, at, shape, first_part);
            }
            let [first, count] = self.share(key, first);
            let bounds = scene.posed(key).map(|posed| posed.bounds());
            let [light, lights] = bounds.map_or([0, 0], |it| self.add_lights(draws.lights(), it));
            self.groups.push([first, count, light, lights]);
            groups.insert(key, [first, count, light, lights]);
        }
        let [light, lights] = self.add_lights(draws.lights(), Bounds::new(middle, f32::INFINITY));
        self.frames.push([first_group as u32, groups.len() as u32, light, lights]);
        self.last_groups = groups;
    }

    fn add(&mut self, draws: &Draws, at: usize, shape: u32, first_part: Option<u32>) {
        let Instance { translucency, luminosity, diffuse, scroll: [u, v] } = draws.instances()[at];
        let part = match draws.sources()[at].part {
            Source::PARTICLE => PARTICLE,
            part => first_part.map_or(OTHER_PART, |first| (first + part) as f32),
        };
        let style = [shape as f32, part, luminosity, diffuse, u, v];
        let place = *self.style_places.entry(style.map(f32::to_bits)).or_insert_with(|| {
            self.styles.push(style);
            self.styles.len() - 1
        });
        let mut placed = [0.0; _];
        Affine3A::from_mat4(Mat4::from_cols_array(&draws.matrices()[at]))
            .write_cols_to_slice(&mut placed);
        placed[12..].copy_from_slice(&[translucency, place as f32]);
        self.instances.push(placed);
    }

    /// Gives the first and the count of an object's instances, which have just been added from `first`
    /// on. If they are as in the frame before, those are used again.
    fn share(&mut self, key: ObjectKey, first: usize) -> [u32; 2] {
        let (earlier, new) = self.instances.split_at(first);
        match self.last_groups.get(&key) {
            Some(&[start, count, ..]) if earlier[start as usize..][..count as usize] == *new => {
                self.instances.truncate(first);
                [start, count]
            }
            _ => [first as u32, new.len() as u32],
        }
    }

    /// Gives the first and the count of the lights that something takes: the nearest that touch it.
    fn add_lights(&mut self, all: &[Light], bounds: Bounds) -> [u32; 2] {
        let mut taken = Vec::from_iter(all.iter().filter(|light| light.touches(bounds)));
        let distance = |light: &Light| light.origin.distance(bounds.center);
        taken.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let lamps = Vec::from_iter(taken.into_iter().take(Light::MOST_ON_AN_OBJECT).map(lamp));
        if !self.lights.ends_with(&lamps) {
            self.lights.extend(&lamps);
        }
        [(self.lights.len() - lamps.len()) as u32, lamps.len() as u32]
    }

    pub(super) fn finish(self) -> Film {
        Film {
            frames: Base64::of(&self.frames),
            groups: Base64::of(&self.groups),
            instances: Base64::of(&self.instances),
            styles: Base64::of(&self.styles),
            lights: Base64::of(&self.lights),
            supplies: self.shapes.supplies,
        }
    }
}

fn lamp(light: &Light) -> Lamp {
    let [red, green, blue] = light.color.map(|it| f32::from(it) / 255.0 * light.intensity);
    let Vec3 { x, y, z } = light.origin;
    [x, y, z, light.reach(), red, green, blue, 0.0]
}

/// The page numbers the subject's parts from 0, and then those of the item that it holds.
fn first_part_number(shot: Shot<'_>, key: ObjectKey) -> Option<u32> {
    let subject = shot.scene.world().get(shot.subject?)?;
    let is_item = subject.children().first() == Some(&key);
    (shot.subject == Some(key)).then_some(0).or(is_item.then(|| subject.parts().len() as u32))
}
