//! Putting instances in the order in which a GPU draws them.
//!
//! Most objects join a team, and are posed at the end, straight into their places. The parts of the
//! others are posed at once, and moved there at the end. Only the blended ones need a real sort.

use acanim_appearance::Facing;
use acanim_dat_schema::prefetch::{look_ahead, prefetch};
use acanim_presenter::Scene;
use acanim_runtime::ObjectKey;
use glam::{Mat4, Vec3};

use super::pattern::{Pattern, Shapes};
use super::rooms::Rooms;
use super::teams::Teams;
use super::{Batch, Instance, Lists, Matrix, Source, grow};

/// An instance's place is prefetched this many instances ahead.
const LOOK_AHEAD: usize = 16;

/// An instance, with the place of its matrix and the number of its shape.
#[derive(Clone, Copy, Debug)]
struct Item {
    instance: Instance,
    source: Source,
    matrix: u32,
    shape: u32,
}

/// How a part's level of detail is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    ByDistance,
    Full,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sorter {
    eye: Option<Vec3>,
    objects: Vec<ObjectKey>,
    /// It never shrinks. Only the first `posed` count.
    matrices: Vec<Matrix>,
    posed: usize,
    rooms: Rooms,
    pub(crate) teams: Teams,
    solid: Vec<Item>,
    blended: Vec<Item>,
    /// For each of `blended`, a number that sorts it from far to near and ends with its place.
    order: Vec<u64>,
}

impl Sorter {
    pub(super) fn clear(&mut self, eye: Option<Vec3>) {
        (self.eye, self.posed) = (eye, 0);
        self.objects.clear();
        self.rooms.clear();
        self.teams.clear();
        self.solid.clear();
        self.blended.clear();
        self.order.clear();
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
    pub(crate) fn pose(&mut self, count: usize, write: impl FnOnce(&mut [Matrix])) -> usize {
        let first = self.posed;
        self.posed += count;
        grow(&mut self.matrices, self.posed);
        write(&mut self.matrices[first..self.posed]);
        first
    }

    /// Adds an instance of one of a pattern's parts, whose matrix is at `place`. That is turned if the
    /// part is drawn as a billboard.
    #[inline(always)]
    pub(crate) fn add(
        &mut self,
        place: usize,
        (pattern, part): (&Pattern, usize),
        detail: Detail,
        (source, instance): (Source, Instance),
    ) {
        let mut matrix = Mat4::from_cols_array(&self.matrices[place].0);
        let sight = self.eye.map(|eye| pattern.sight(part, &matrix, eye));
        let by_distance = sight.filter(|_| detail == Detail::ByDistance);
        let Some(cut) = pattern.cut(part, &matrix, by_distance) else { return };
        if let Some(sight) = sight.filter(|_| cut.facing != Facing::Posed) {
            matrix = cut.facing.turn(matrix, sight);
            self.matrices[place] = Matrix(matrix.to_cols_array());
        }
        let item = Item { instance, source, matrix: place as u32, shape: cut.shape };
        let is_fading = instance.translucency > 0.0;
        if cut.has_solid && !is_fading {
            self.solid.push(item);
        }
        if cut.has_blended || is_fading {
            let sight = self.eye.map_or(Vec3::ZERO, |eye| pattern.sight(part, &matrix, eye));
            // The bits of numbers that aren't negative are in the order of the numbers.
            let nearness = !sight.length_squared().to_bits();
            self.order.push(u64::from(nearness) << 32 | self.blended.len() as u64);
            self.blended.push(item);
        }
    }

    /// `source` is where the teams' members get their matrices: the scene, and those that are kept.
    pub(super) fn sort_into(
        &mut self,
        shapes: &Shapes,
        source: Option<(&Scene, &[Matrix])>,
        lists: &mut Lists,
    ) {
        self.teams.line_up(&mut self.rooms);
        self.solid.iter().for_each(|item| self.rooms.book(item.shape, 1));
        let solid_count = self.rooms.lay_out();
        lists.reset(solid_count as usize, self.blended.len());
        if let Some(source) = source {
            self.teams.fill(source, self.objects.len(), &mut self.rooms, lists);
            self.objects.extend(self.teams.keys());
        }
        self.place_solid(lists);
        self.list_solid(shapes, &mut lists.batches);
        self.place_blended(solid_count, shapes, lists);
    }

    fn place_solid(&mut self, lists: &mut Lists) {
        let (matrices, sources) = (lists.matrices.as_ptr(), lists.sources.as_ptr());
        let placed = self.solid.iter().map(|item| (self.rooms.take(item.shape, 1).start, item));
        let expect = |&(to, _): &(usize, &Item)| {
            prefetch(matrices.wrapping_add(to), 1);
            prefetch(sources.wrapping_add(to), 1);
        };
        look_ahead::<LOOK_AHEAD, _>(placed, expect).for_each(|(to, item)| {
            lists.put(to, &self.matrices[item.matrix as usize], item.source, item.instance);
        });
    }

    fn list_solid(&self, shapes: &Shapes, batches: &mut Vec<Batch>) {
        // A clipped surface blends at its edges, so what is behind it has to be there first.
        for is_opaque in [true, false] {
            for (shape, instances) in self.rooms.filled() {
                let pieces = shapes.batches(shape).filter(|piece| {
                    piece.blending.writes_depth && piece.blending.is_opaque() == is_opaque
                });
                batches.extend(pieces.map(|it| Batch { instances: instances.clone(), ..it }));
            }
        }
    }

    fn place_blended(&mut self, first: u32, shapes: &Shapes, lists: &mut Lists) {
        self.order.sort_unstable();
        for (to, &key) in (first..).zip(&self.order) {
            let item = &self.blended[key as u32 as usize];
            lists.put(
                to as usize,
                &self.matrices[item.matrix as usize],
                item.source,
                item.instance,
            );
            let (pieces, is_fading) =
                (shapes.batches(item.shape), item.instance.translucency > 0.0);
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
}

/// Whether one call can draw a batch and the next.
fn goes_on_with(batch: &Batch, next: &Batch) -> bool {
    batch.instances.end == next.instances.start
        && *batch == Batch { instances: batch.instances.clone(), ..next.clone() }
}
