//! The fast way to draw: objects that look the same, and have only solid surfaces, form a team.
//!
//! Each of a team's parts gets a column of places in its shape's room. The members are then posed one
//! after the other, straight into those columns.

use std::cell::Cell;
use std::ops::Range;

use acanim_dat_schema::prefetch::prefetch;
use acanim_presenter::{MatrixSlot, Scene};
use acanim_runtime::ObjectKey;

use super::lists::Instances;
use super::pattern::{Band, Cut, Pattern};
use super::rooms::Rooms;
use super::{Instance, Lists, Matrix, Source, grow};

/// Members are drawn this many at a time, so that what is fetched for them stays in the nearest cache.
const CHUNK: usize = 32;
/// Kept matrices are prefetched this many members ahead.
const KEPT_AHEAD: usize = 24;
/// A column's memory is prefetched this many matrices ahead.
const COLUMN_AHEAD: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
struct TeamName {
    /// The caller's number for the members' pattern.
    pattern: u32,
    band: u32,
    /// Whether the members' matrices are kept, so that they needn't be posed.
    is_still: bool,
}

#[derive(Clone, Debug)]
struct Team {
    name: TeamName,
    /// Its places in [`Teams::roles`].
    roles: Range<usize>,
    /// While members join, `end` is how many it has. Then these are its places in [`Teams::members`].
    members: Range<usize>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Member {
    pub(crate) key: ObjectKey,
    /// Where its matrices start, if they are kept.
    pub(crate) kept: u32,
    /// What [`Teams::add_tint`] gave for its effects, or 0 if it has none.
    pub(crate) tint: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Teams {
    teams: Vec<Team>,
    /// For each part of each team, the number of its shape.
    roles: Vec<Option<u32>>,
    /// The members as they came, each with its team.
    joined: Vec<(u32, Member)>,
    /// The same, team by team. It never shrinks.
    members: Vec<Member>,
    tints: Vec<Instance>,
}

impl Teams {
    pub(super) fn clear(&mut self) {
        self.teams.clear();
        self.roles.clear();
        self.joined.clear();
        self.tints.clear();
    }

    /// Takes the effects that all parts of a member have, and returns a number for them.
    pub(crate) fn add_tint(&mut self, effects: Instance) -> u32 {
        self.tints.push(effects);
        self.tints.len() as u32
    }

    /// `pattern` is any number that names the band's pattern throughout this draw.
    #[inline(always)]
    pub(crate) fn join(&mut self, pattern: u32, band: &mut Band, member: Member, is_still: bool) {
        let name = TeamName { pattern, band: band.number, is_still };
        let latest = &mut band.teams[usize::from(is_still)];
        match self.teams.get_mut(*latest as usize).filter(|team| team.name == name) {
            Some(team) => team.members.end += 1,
            None => *latest = self.found(name, &band.cuts),
        }
        self.joined.push((*latest, member));
    }

    /// Makes a team of one, and returns its place.
    #[cold]
    fn found(&mut self, name: TeamName, cuts: &[Option<Cut>]) -> u32 {
        prefetch(cuts.as_ptr(), size_of_val(cuts));
        self.teams.push(Team { name, roles: 0..0, members: 0..1 });
        self.teams.len() as u32 - 1
    }

    /// Call it once all have joined. By then the shapes of their bands have reached the cache.
    pub(crate) fn give_roles<'a>(&mut self, pattern: impl Fn(u32) -> &'a Pattern) {
        for team in &mut self.teams {
            let (band, first) = (pattern(team.name.pattern).band(team.name.band), self.roles.len());
            self.roles.extend(band.cuts.iter().map(|cut| cut.map(|cut| cut.shape)));
            team.roles = first..self.roles.len();
        }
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

    /// The members, once they are lined up.
    pub(super) fn keys(&self) -> impl Iterator<Item = ObjectKey> {
        self.members[..self.joined.len()].iter().map(|member| member.key)
    }

    /// Writes every member's instances. `kept` has the matrices of the still ones, and [`Self::keys`]
    /// start at `first_object` in the list of objects.
    pub(super) fn fill(
        &self,
        (scene, kept): (&Scene, &[Matrix]),
        first_object: usize,
        rooms: &mut Rooms,
        lists: &mut Lists,
    ) {
        let members_of = |team: &Team| &self.members[team.members.clone()];
        let moving = self.teams.iter().filter(|team| !team.name.is_still).flat_map(members_of);
        let mut keys = scene.fetch_ahead(moving.map(|member| member.key));
        let matrices = Cell::from_mut(&mut lists.matrices[..]).as_slice_of_cells();
        let mut columns = [const { Column(&[]) }; Band::MOST_PARTS];
        let mut places = [const { 0..0 }; Band::MOST_PARTS];
        for team in &self.teams {
            let (members, roles) = (members_of(team), &self.roles[team.roles.clone()]);
            let (columns, places) = (&mut columns[..roles.len()], &mut places[..roles.len()]);
            for ((role, column), places) in roles.iter().zip(&mut *columns).zip(&mut *places) {
                *places = role.map_or(0..0, |shape| rooms.take(shape, members.len()));
                *column = Column::new(&matrices[places.clone()]);
                prefetch(
                    lists.sources.as_ptr().wrapping_add(places.start),
                    8 * places.len().min(32) + 8,
                );
            }
            if team.name.is_still {
                copy_kept(members, kept, columns);
            } else {
                for chunk in members.chunks(CHUNK) {
                    if cfg!(target_family = "wasm") {
                        columns.iter().for_each(|column| column.clear(chunk.len()));
                    }
                    keys.by_ref().take(chunk.len()).for_each(|key| pose(scene, key, columns));
                }
            }
            label(places, (first_object + team.members.start) as u32, &mut lists.sources);
            self.tint(members, places, &mut lists.instances);
        }
    }

    fn tint(&self, members: &[Member], columns: &[Range<usize>], instances: &mut Instances) {
        for (row, member) in members.iter().enumerate().filter(|(_, member)| member.tint != 0) {
            let tint = self.tints[member.tint as usize - 1];
            let places = columns.iter().filter_map(|column| column.clone().nth(row));
            places.for_each(|place| instances.set(place, tint));
        }
    }
}

#[inline(never)]
fn label(columns: &[Range<usize>], first_object: u32, sources: &mut [Source]) {
    for (column, part) in columns.iter().zip(0..) {
        for (row, source) in sources[column.clone()].iter_mut().enumerate() {
            *source = Source { object: first_object + row as u32, part };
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

#[inline(never)]
fn copy_kept(members: &[Member], kept: &[Matrix], columns: &mut [Column<'_>]) {
    for (index, member) in members.iter().enumerate() {
        if let Some(ahead) = members.get(index + KEPT_AHEAD) {
            prefetch(
                kept.as_ptr().wrapping_add(ahead.kept as usize),
                size_of_val(&kept[..columns.len()]),
            );
        }
        for (column, matrix) in columns.iter_mut().zip(&kept[member.kept as usize..]) {
            column.push(*matrix, KEPT_AHEAD);
        }
    }
}

/// The places that are left for one part of a team's members. A part that isn't drawn has none.
struct Column<'a>(&'a [Cell<Matrix>]);

impl<'a> Column<'a> {
    #[inline]
    fn new(places: &'a [Cell<Matrix>]) -> Self {
        prefetch(places.as_ptr(), size_of::<[Matrix; COLUMN_AHEAD]>());
        Self(places)
    }

    #[inline(always)]
    fn push(&mut self, matrix: Matrix, ahead: usize) {
        if let Some(place) = self.0.split_off_first() {
            prefetch(place.as_ptr().wrapping_add(ahead), 1);
            place.set(matrix);
        }
    }

    /// Brings the next places into the cache, in WebAssembly, which can't prefetch. Writing them in a
    /// row is much faster than finding each missing as the columns take turns.
    #[inline]
    fn clear(&self, count: usize) {
        self.0.iter().take(count).for_each(|place| place.set(Matrix::default()));
    }
}

impl MatrixSlot for Column<'_> {
    #[inline(always)]
    fn put(&mut self, matrix: [f32; 16]) {
        self.push(Matrix(matrix), COLUMN_AHEAD);
    }
}
