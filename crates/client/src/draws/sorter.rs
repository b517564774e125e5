//! Putting instances in the order in which a GPU draws them.
//!
//! Most objects join a team of those that look the same, and are posed at the end, straight into
//! their places. The parts of the others are posed at once and counted for their shapes, and at the end each is moved to its place.
//! Only the blended ones need a real sort.

use std::ops::Range;

use acanim_appearance::{DressedPart, Facing, Outfit, Shape};
use acanim_presenter::Scene;
use acanim_runtime::ObjectKey;
use glam::{Mat4, Vec3};

use super::teams::{Role, Teams};
use super::{Batch, Instance, Lists};

/// The instances of one shape.
#[derive(Clone, Debug)]
struct Group {
    shape: u32,
    /// Where the shape's pieces are in [`Sorter::pieces`].
    pieces: Range<u32>,
    /// Whether any piece writes depth, and whether any doesn't.
    has_solid: bool,
    has_blended: bool,
    /// While instances are added, `end` is how many are solid. Then it is where those go.
    solid: Range<u32>,
}

/// An instance, with the places of its matrix and its group.
#[derive(Clone, Copy, Debug)]
struct Item {
    instance: Instance,
    matrix: u32,
    group: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sorter {
    eye: Option<Vec3>,
    objects: Vec<ObjectKey>,
    /// It never shrinks. Only the first `posed` count.
    matrices: Vec<Mat4>,
    posed: usize,
    /// For each shape's number, one more than its place in `groups`, or 0.
    group_of_shape: Vec<u32>,
    groups: Vec<Group>,
    /// The batches of each group's shape, as yet without instances.
    pieces: Vec<Batch>,
    teams: Teams,
    solid: Vec<Item>,
    blended: Vec<Item>,
    /// For each of `blended`, a number that sorts it from far to near and ends with its place.
    order: Vec<u64>,
}

impl Sorter {
    pub(super) fn clear(&mut self, eye: Option<Vec3>) {
        self.groups.drain(..).for_each(|group| self.group_of_shape[group.shape as usize] = 0);
        (self.eye, self.posed) = (eye, 0);
        self.objects.clear();
        self.pieces.clear();
        self.teams.clear();
        self.solid.clear();
        self.blended.clear();
        self.order.clear();
    }

    #[inline]
    pub(crate) fn eye(&self) -> Option<Vec3> {
        self.eye
    }

    pub(super) fn objects(&self) -> &[ObjectKey] {
        &self.objects
    }

    /// Returns its place in the list.
    #[inline]
    pub(crate) fn add_object(&mut self, key: ObjectKey) -> u32 {
        self.objects.push(key);
        self.objects.len() as u32 - 1
    }

    /// Has `write` fill `count` matrices, and returns the place of the first.
    #[inline]
    pub(crate) fn pose(&mut self, count: usize, write: impl FnOnce(&mut [Mat4])) -> usize {
        let first = self.posed;
        self.posed += count;
        grow(&mut self.matrices, self.posed);
        write(&mut self.matrices[first..self.posed]);
        first
    }

    #[inline]
    pub(crate) fn matrix_mut(&mut self, place: usize) -> &mut Mat4 {
        &mut self.matrices[place]
    }

    /// Adds an instance of one of a part's shapes, whose matrix is at `place`.
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        place: usize,
        shape: &Shape,
        instance: Instance,
        of: &DressedPart,
    ) {
        let index = self.group_of(shape);
        let (group, is_fading) = (&mut self.groups[index as usize], instance.translucency > 0.0);
        let item = Item { instance, matrix: place as u32, group: index };
        if group.has_solid && !is_fading {
            group.solid.end += 1;
            self.solid.push(item);
        }
        if group.has_blended || is_fading {
            let sight = self.eye.map_or(Vec3::ZERO, |eye| of.sight(&self.matrices[place], eye));
            // The bits of numbers that aren't negative are in the order of the numbers.
            let nearness = !sight.length_squared().to_bits();
            self.order.push(u64::from(nearness) << 32 | self.blended.len() as u64);
            self.blended.push(item);
        }
    }

    /// Puts an object whose parts have no effects in the team of those with its outfit and its
    /// [`Outfit::settled_distance`]. Returns false if its parts need turning or sorting one by one.
    #[inline]
    pub(crate) fn enlist(&mut self, key: ObjectKey, outfit: &Outfit, distance: f32) -> bool {
        let team = self.teams.find(outfit, distance);
        let team = team.unwrap_or_else(|| self.add_team(outfit, distance));
        team.inspect(|&team| self.teams.join(team, key)).is_some()
    }

    #[cold]
    fn add_team(&mut self, outfit: &Outfit, distance: f32) -> Option<u32> {
        let mut can_be_a_team = outfit.drawn_parts().len() <= Teams::MOST_PARTS;
        for (part, dressed) in (0..).zip(outfit.drawn_parts()) {
            let level = dressed.levels().iter().find(|level| level.within >= distance);
            if let Some(shape) = level.and_then(|level| level.shape.as_ref()) {
                let group = self.group_of(shape);
                can_be_a_team &= shape.facing() == Facing::Posed;
                can_be_a_team &= !self.groups[group as usize].has_blended;
                self.teams.add_role(Role { part, group });
            }
        }
        self.teams.close(outfit, distance, can_be_a_team)
    }

    #[inline(always)]
    fn group_of(&mut self, shape: &Shape) -> u32 {
        match self.group_of_shape.get(shape.number() as usize) {
            Some(&next) if next != 0 => next - 1,
            _ => self.add_group(shape),
        }
    }

    #[cold]
    fn add_group(&mut self, shape: &Shape) -> u32 {
        let (first, mesh) = (self.pieces.len(), shape.mesh().id);
        self.pieces.extend(shape.pieces().iter().map(|piece| Batch {
            mesh,
            indices: piece.indices(),
            material: piece.material().id,
            blending: piece.material().blending,
            facing: shape.facing(),
            instances: 0..0,
        }));
        let has = |solid| self.pieces[first..].iter().any(|it| it.blending.writes_depth == solid);
        self.groups.push(Group {
            shape: shape.number(),
            pieces: first as u32..self.pieces.len() as u32,
            has_solid: has(true),
            has_blended: has(false),
            solid: 0..0,
        });
        grow(&mut self.group_of_shape, shape.number() as usize + 1);
        self.group_of_shape[shape.number() as usize] = self.groups.len() as u32;
        self.groups.len() as u32 - 1
    }

    pub(super) fn sort_into(&mut self, scene: Option<&Scene>, lists: &mut Lists) {
        lists.batches.clear();
        let solid_count = self.make_room();
        lists.len = solid_count as usize + self.blended.len();
        grow(&mut lists.matrices, lists.len);
        grow(&mut lists.instances, lists.len);
        self.place_solid(scene, lists);
        // A clipped surface blends at its edges, so what is behind it has to be there first.
        for is_opaque in [true, false] {
            for group in self.groups.iter().filter(|group| !group.solid.is_empty()) {
                let pieces = self.pieces_of(group).filter(|piece| {
                    piece.blending.writes_depth && piece.blending.is_opaque() == is_opaque
                });
                let instances = &group.solid;
                lists.batches.extend(pieces.map(|it| Batch { instances: instances.clone(), ..it }));
            }
        }
        self.place_blended(solid_count, lists);
    }

    /// Gives each group the place where its solid instances start, and returns how many those are in all.
    fn make_room(&mut self) -> u32 {
        self.teams
            .counts()
            .for_each(|(group, count)| self.groups[group as usize].solid.end += count);
        let mut start = 0;
        for group in &mut self.groups {
            start += std::mem::replace(&mut group.solid, start..start).end;
        }
        start
    }

    fn place_solid(&mut self, scene: Option<&Scene>, lists: &mut Lists) {
        let mut take_room = |group: u32, count: u32| {
            let places = &mut self.groups[group as usize].solid;
            places.end += count;
            places.end - count
        };
        self.solid
            .iter()
            .for_each(|item| lists.put(take_room(item.group, 1), item, &self.matrices));
        if let Some(scene) = scene {
            self.teams.pose(scene, &mut self.objects, lists, take_room);
        }
    }

    fn place_blended(&mut self, first: u32, lists: &mut Lists) {
        self.order.sort_unstable();
        for (to, &key) in (first..).zip(&self.order) {
            let item = &self.blended[key as u32 as usize];
            lists.put(to, item, &self.matrices);
            let pieces = self.pieces_of(&self.groups[item.group as usize]);
            let is_fading = item.instance.translucency > 0.0;
            for piece in pieces.filter(|piece| is_fading || !piece.blending.writes_depth) {
                let next =
                    Batch { blending: piece.blending.faded(), instances: to..to + 1, ..piece };
                match lists.batches.last_mut().filter(|last| goes_on_with(last, &next)) {
                    Some(last) => last.instances.end += 1,
                    None => lists.batches.push(next),
                }
            }
        }
    }

    fn pieces_of(&self, group: &Group) -> impl Iterator<Item = Batch> {
        self.pieces[group.pieces.start as usize..group.pieces.end as usize].iter().cloned()
    }
}

impl Lists {
    #[inline]
    fn put(&mut self, to: u32, item: &Item, matrices: &[Mat4]) {
        self.matrices[to as usize] = matrices[item.matrix as usize];
        self.instances[to as usize] = item.instance;
    }
}

/// Whether one call can draw a batch and the next.
fn goes_on_with(batch: &Batch, next: &Batch) -> bool {
    batch.instances.end == next.instances.start
        && *batch == Batch { instances: batch.instances.clone(), ..next.clone() }
}

#[inline]
fn grow<T: Clone + Default>(list: &mut Vec<T>, len: usize) {
    if list.len() < len {
        list.resize(len, T::default());
    }
}
