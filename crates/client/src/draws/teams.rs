//! The fast way to draw: objects that look the same, and have no effects, form a team.
//!
//! What its parts are drawn as is worked out once for the whole team. Its members are then posed one
//! after another, so that each part's matrices lie side by side and are written only once.

use std::cell::Cell;
use std::ops::Range;

use acanim_appearance::Outfit;
use acanim_presenter::{MatrixSlot, Scene, View};
use acanim_runtime::ObjectKey;
use glam::Mat4;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Instance, Lists};

/// A part that a team's members draw, and the group of its shape.
#[derive(Clone, Copy, Debug)]
pub(super) struct Role {
    pub(super) part: u32,
    pub(super) group: u32,
}

#[derive(Clone, Debug)]
struct Team {
    /// Its places in [`Teams::roles`], in the order of the parts.
    roles: Range<usize>,
    /// While objects join, `end` is how many have. Then it is where they are among all the objects.
    members: Range<u32>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Teams {
    /// By an outfit's address and the bits of a distance: its team, or `None` if it can't have one.
    found: FxHashMap<(usize, u32), Option<u32>>,
    teams: Vec<Team>,
    roles: Vec<Role>,
    /// Each member with its team, in the order in which they came.
    joined: Vec<(ObjectKey, u32)>,
}

/// A gallery keeps each outfit until it is asked to release some, so during a draw an address names one.
#[inline]
fn name_of(outfit: &Outfit, distance: f32) -> (usize, u32) {
    (std::ptr::from_ref(outfit).addr(), distance.to_bits())
}

impl Teams {
    /// An object with more parts is drawn the other way, so that a team needs no allocation.
    pub(super) const MOST_PARTS: usize = 64;

    pub(super) fn clear(&mut self) {
        self.found.clear();
        self.teams.clear();
        self.roles.clear();
        self.joined.clear();
    }

    /// What [`Self::close`] returned for these, if it has been called.
    #[inline]
    pub(super) fn find(&self, outfit: &Outfit, distance: f32) -> Option<Option<u32>> {
        self.found.get(&name_of(outfit, distance)).copied()
    }

    pub(super) fn add_role(&mut self, role: Role) {
        self.roles.push(role);
    }

    /// Makes a team of the roles that have been added since the last, or else drops them.
    pub(super) fn close(&mut self, outfit: &Outfit, distance: f32, is_team: bool) -> Option<u32> {
        let first = self.teams.last().map_or(0, |team| team.roles.end);
        let team = is_team.then_some(self.teams.len() as u32);
        match team {
            Some(_) => self.teams.push(Team { roles: first..self.roles.len(), members: 0..0 }),
            None => self.roles.truncate(first),
        }
        self.found.insert(name_of(outfit, distance), team);
        team
    }

    #[inline]
    pub(super) fn join(&mut self, team: u32, key: ObjectKey) {
        self.teams[team as usize].members.end += 1;
        self.joined.push((key, team));
    }

    /// For each role, its group and how many instances it will add to that.
    pub(super) fn counts(&self) -> impl Iterator<Item = (u32, u32)> {
        self.teams.iter().flat_map(|team| {
            self.roles[team.roles.clone()].iter().map(|role| (role.group, team.members.end))
        })
    }

    /// Adds the members to `objects`, and their parts to `lists`. `take_room` is given a group and a
    /// count, and returns where so many of that group's instances go.
    pub(super) fn pose(
        &mut self,
        scene: &Scene,
        objects: &mut Vec<ObjectKey>,
        lists: &mut Lists,
        mut take_room: impl FnMut(u32, u32) -> u32,
    ) {
        self.line_up(objects);
        let matrices = Cell::from_mut(&mut lists.matrices[..]).as_slice_of_cells();
        let mut rooms = SmallVec::<[Room<'_>; Self::MOST_PARTS]>::new();
        for Team { roles, members } in self.teams.iter().filter(|team| !team.roles.is_empty()) {
            rooms.clear();
            for &Role { part, group } in &self.roles[roles.clone()] {
                let first = take_room(group, members.len() as u32) as usize;
                let places = first..first + members.len();
                let instances = lists.instances[places.clone()].iter_mut().zip(members.clone());
                instances
                    .for_each(|(it, object)| *it = Instance { object, part, ..Instance::PLAIN });
                // A part that isn't drawn gets a room without any space.
                rooms.resize(part as usize, Room([].iter()));
                rooms.push(Room(matrices[places].iter()));
            }
            let keys = objects[members.start as usize..members.end as usize].iter().copied();
            let sightings = scene.sightings_among(keys, &View::EVERYTHING);
            sightings.for_each(|sighting| _ = sighting.posed().draw_into(&mut rooms));
        }
    }

    /// Lists the members team by team.
    fn line_up(&mut self, objects: &mut Vec<ObjectKey>) {
        let mut start = objects.len() as u32;
        for team in &mut self.teams {
            start += std::mem::replace(&mut team.members, start..start).end;
        }
        objects.resize(start as usize, ObjectKey::default());
        for &(key, team) in &self.joined {
            let members = &mut self.teams[team as usize].members;
            objects[members.end as usize] = key;
            members.end += 1;
        }
    }
}

/// The places for one part's matrices. Each member fills the next.
#[derive(Clone)]
struct Room<'a>(std::slice::Iter<'a, Cell<Mat4>>);

impl MatrixSlot for Room<'_> {
    #[inline(always)]
    fn put(&mut self, matrix: [f32; 16]) {
        if let Some(place) = self.0.next() {
            place.set(Mat4::from_cols_array(&matrix));
        }
    }
}
