//! The fast way to draw: objects that look the same, and have no effects, form a team.
//!
//! Each of a team's parts gets a column of places in its shape's room. The members are then posed one
//! after the other, straight into those columns.

use std::cell::Cell;
use std::ops::Range;

use acanim_dat_schema::prefetch::prefetch;
use acanim_presenter::{MatrixSlot, Scene};
use acanim_runtime::ObjectKey;

use super::pattern::Band;
use super::rooms::Rooms;
use super::{Instance, Lists, Matrix, grow};

/// Instances are written for this many members at a time. Their memory is fetched during the posing.
const CHUNK: usize = 32;
/// Kept matrices are prefetched this many members ahead.
const KEPT_AHEAD: usize = 24;
/// A column's memory is prefetched this many matrices ahead.
const COLUMN_AHEAD: usize = 2;

#[derive(Clone, Debug)]
struct Team {
    /// The address of its band. None is made in the place of another during a draw.
    band: usize,
    /// Whether its members' matrices are kept, so that they needn't be posed.
    is_still: bool,
    /// Its places in [`Teams::roles`].
    roles: Range<usize>,
    /// While members join, `end` is how many it has. Then these are its places in [`Teams::members`].
    members: Range<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Member {
    /// Its place in [`Draws::objects`](super::Draws::objects).
    object: u32,
    /// Where its matrices start, if they are kept.
    kept: u32,
    key: ObjectKey,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Teams {
    teams: Vec<Team>,
    /// For each part of each team, the number of its shape.
    roles: Vec<Option<u32>>,
    /// The members as they came, each with its team.
    joined: Vec<(u32, Member)>,
    /// The same, team by team. It never shrinks.
    members: Vec<Member>,
}

impl Teams {
    pub(super) fn clear(&mut self) {
        self.teams.clear();
        self.roles.clear();
        self.joined.clear();
    }

    #[inline(always)]
    pub(super) fn join(
        &mut self,
        band: &mut Band,
        (key, object): (ObjectKey, u32),
        kept: Option<u32>,
    ) {
        let (address, is_still) = (std::ptr::from_ref(band).addr(), kept.is_some());
        let is_its_own = |team: &&mut Team| team.band == address && team.is_still == is_still;
        match self.teams.get_mut(band.teams[usize::from(is_still)] as usize).filter(is_its_own) {
            Some(team) => team.members.end += 1,
            None => self.found(band, is_still),
        }
        let member = Member { object, kept: kept.unwrap_or(0), key };
        self.joined.push((band.teams[usize::from(is_still)], member));
    }

    /// Makes a team of one.
    #[cold]
    fn found(&mut self, band: &mut Band, is_still: bool) {
        band.teams[usize::from(is_still)] = self.teams.len() as u32;
        let first = self.roles.len();
        self.roles.extend(band.cuts.iter().map(|cut| cut.map(|cut| cut.shape)));
        let (band, roles) = (std::ptr::from_ref(band).addr(), first..self.roles.len());
        self.teams.push(Team { band, is_still, roles, members: 0..1 });
    }

    /// Books room for all the members, and puts them in the order of their teams.
    pub(super) fn line_up(&mut self, rooms: &mut Rooms) {
        let mut start = 0;
        for team in &mut self.teams {
            let size = std::mem::replace(&mut team.members, start..start).end;
            let shapes = self.roles[team.roles.clone()].iter().flatten();
            shapes.for_each(|&shape| rooms.book(shape, size as u32));
            start += size;
        }
        grow(&mut self.members, start);
        for &(team, member) in &self.joined {
            let places = &mut self.teams[team as usize].members;
            self.members[places.end] = member;
            places.end += 1;
        }
    }

    /// Writes every member's instances and matrices. `kept` has those of the still ones.
    pub(super) fn fill(
        &self,
        (scene, kept): (&Scene, &[Matrix]),
        rooms: &mut Rooms,
        lists: &mut Lists,
    ) {
        let members_of = |team: &Team| &self.members[team.members.clone()];
        let moving = self.teams.iter().filter(|team| !team.is_still).flat_map(members_of);
        let mut keys = scene.fetch_ahead(moving.map(|member| member.key));
        let matrices = Cell::from_mut(&mut lists.matrices[..]).as_slice_of_cells();
        let instances = Cell::from_mut(&mut lists.instances[..]).as_slice_of_cells();
        let mut columns = [Column::default(); Band::MOST_PARTS];
        for team in &self.teams {
            let (members, columns) = (members_of(team), &mut columns[..team.roles.len()]);
            for (role, column) in self.roles[team.roles.clone()].iter().zip(&mut *columns) {
                let places = role.map_or(0..0, |shape| rooms.take(shape, members.len()));
                *column = Column::new(&matrices[places.clone()], &instances[places]);
            }
            for (chunk, first) in members.chunks(CHUNK).zip((0..).step_by(CHUNK)) {
                if cfg!(target_family = "wasm") && !team.is_still {
                    columns.iter().for_each(|column| column.clear(chunk.len()));
                }
                match team.is_still {
                    true => copy_kept(&members[first..], kept, columns),
                    false => {
                        keys.by_ref().take(chunk.len()).for_each(|key| pose(scene, key, columns));
                    }
                }
                columns.iter_mut().zip(0..).for_each(|(column, part)| column.label(part, chunk));
            }
        }
    }
}

#[inline(never)]
fn pose(scene: &Scene, key: ObjectKey, columns: &mut [Column<'_>]) {
    // It was sighted in this same scene, and so has a pose.
    if let Ok(posed) = scene.posed(key) {
        posed.draw_into(columns);
    }
}

/// Copies the matrices of the first [`CHUNK`] members.
fn copy_kept(members: &[Member], kept: &[Matrix], columns: &mut [Column<'_>]) {
    for (index, member) in members.iter().enumerate().take(CHUNK) {
        if let Some(ahead) = members.get(index + KEPT_AHEAD) {
            prefetch(
                kept.as_ptr().wrapping_add(ahead.kept as usize),
                size_of_val(&kept[..columns.len()]),
            );
        }
        for (column, &matrix) in columns.iter_mut().zip(&kept[member.kept as usize..]) {
            column.push(matrix, KEPT_AHEAD);
        }
    }
}

/// The places that are left for one part of a team's members. A part that isn't drawn has none.
#[derive(Clone, Copy, Default)]
struct Column<'a> {
    matrices: &'a [Cell<Matrix>],
    instances: &'a [Cell<Instance>],
}

impl<'a> Column<'a> {
    #[inline]
    fn new(matrices: &'a [Cell<Matrix>], instances: &'a [Cell<Instance>]) -> Self {
        prefetch(matrices.as_ptr(), size_of::<[Matrix; COLUMN_AHEAD]>());
        Self { matrices, instances }
    }

    #[inline(always)]
    fn push(&mut self, matrix: Matrix, ahead: usize) {
        if let Some(place) = self.matrices.split_off_first() {
            prefetch(place.as_ptr().wrapping_add(ahead), 1);
            let instance = self.instances.as_ptr_range().end.wrapping_sub(self.matrices.len());
            prefetch(instance.wrapping_add(ahead), 1);
            place.set(matrix);
        }
    }

    /// Brings the next places into the cache, in WebAssembly, which can't prefetch. Writing them in a
    /// row is much faster than finding each missing as the columns take turns.
    #[inline]
    fn clear(&self, count: usize) {
        self.matrices.iter().take(count).for_each(|place| place.set(Matrix::default()));
    }

    /// Writes the instances of the members whose matrices have just been pushed.
    #[inline]
    fn label(&mut self, part: u32, members: &[Member]) {
        let places = self.instances.split_off(..members.len()).unwrap_or_default();
        for (place, &Member { object, .. }) in places.iter().zip(members) {
            place.set(Instance { object, part, ..Instance::PLAIN });
        }
    }
}

impl MatrixSlot for Column<'_> {
    #[inline(always)]
    fn put(&mut self, matrix: [f32; 16]) {
        self.push(Matrix(matrix), COLUMN_AHEAD);
    }
}
