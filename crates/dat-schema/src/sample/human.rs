//! The human's Setup, animations and motion table.

use glam::{Vec2, Vec3};

use super::shapes::{add_hook, animation, ease, setup_of_parts};
use super::skeleton::{self, HIPS, LEFT, Posture, RIGHT};
use super::{HUMAN, HUMAN_SOUNDS, HUMAN_TABLE, WALK, art, postures, sound};
use crate::records::{
    AnimData, Animation, Location, MotionData, MotionTable, Setup, Sphere, StyleDefault,
};
use crate::{AnimationId, Direction, Frame, HookKind, LocationId, MotionCommand as M, RecordSet};

const FRAMERATE: f32 = 30.0;
const TURN: Vec3 = Vec3::new(0.0, 0.0, -1.5);
const SIDESTEP: Vec3 = Vec3::new(1.25, 0.0, 0.0);
const FOOTSTEP: HookKind = HookKind::SoundTable { sound_type: sound::FOOTSTEP };

/// A looping motion, and how fast its pos frames carry the root forwards.
#[derive(Clone, Copy)]
struct Cycle {
    command: M,
    anim: AnimData,
    start: Posture,
    speed: f32,
}

pub(super) fn add_to(records: &mut RecordSet) {
    let setup = setup(records);
    records.insert(setup);
    let mut table = MotionTable::new(HUMAN_TABLE, M::NON_COMBAT, M::READY);
    table.style_defaults.push(StyleDefault { style: M::SWORD_COMBAT, substate: M::READY });
    let mut builder = Builder { animations: Vec::new(), table };
    builder.add_motions();
    records.extend(builder.animations);
    records.insert(builder.table);
}

fn setup(records: &mut RecordSet) -> Setup {
    let bones = skeleton::bones();
    let location = |key, part: usize, origin: [f32; 3]| Location {
        key,
        part_index: part as u32,
        frame: Frame::at(origin.into()),
    };
    let bounds = Sphere { center: Vec3::new(0.0, 0.0, 0.9), radius: 0.95 };
    Setup {
        flags: Setup::HAS_PARENTS,
        parent_index: Some(
            bones.iter().map(|bone| bone.parent.map_or(u32::MAX, |parent| parent as u32)).collect(),
        ),
        holding_locations: vec![
            location(LocationId::RIGHT_HAND, RIGHT.hand, [0.0, 0.0, -0.07]),
            location(LocationId::LEFT_HAND, LEFT.hand, [0.0, 0.0, -0.07]),
            location(LocationId::SHIELD, LEFT.forearm, [-0.06, 0.0, -0.13]),
            location(LocationId::BELT, HIPS, [-0.2, 0.0, 0.09]),
        ],
        spheres: vec![bounds],
        height: 1.8,
        radius: 0.4,
        sorting_sphere: bounds,
        selection_sphere: bounds,
        default_sound_table: HUMAN_SOUNDS,
        ..setup_of_parts(HUMAN, art::add_human_meshes(records), postures::stand(0.0).frames())
    }
}

/// Moves the root forwards, at a speed that goes from `first` to `last`.
fn add_pos_frames(animation: &mut Animation, first: f32, last: f32) {
    let count = animation.frames.len();
    let step = |frame| (first + (last - first) * (frame as f32 + 0.5) / count as f32) / FRAMERATE;
    if first != 0.0 || last != 0.0 {
        animation.flags |= Animation::HAS_POS_FRAMES;
        animation.pos_frames =
            Some((0..count).map(|frame| Frame::at(Vec3::Y * step(frame))).collect());
    }
}

struct Builder {
    animations: Vec<Animation>,
    table: MotionTable,
}

impl Builder {
    fn add_motions(&mut self) {
        let stand = self.cycle(M::READY, 60, postures::stand);
        let guard = self.cycle(M::READY, 40, postures::guard);
        let walk = self.gait(M::WALK_FORWARD, 36, 1.4 / 1.2, postures::walk);
        let run = self.gait(M::RUN_FORWARD, 20, 4.0, postures::run);
        debug_assert_eq!(walk.anim.anim_id, WALK);
        let fall = self.cycle(M::FALLING, 20, postures::fall);
        let dead = self.cycle(M::DEAD, 1, postures::dead);
        for (stance, ready) in [(M::NON_COMBAT, stand), (M::SWORD_COMBAT, guard)] {
            for cycle in [ready, walk, run, fall] {
                self.table.add_cycle(stance, cycle.command, MotionData::new([cycle.anim]));
            }
            self.table.add_cycle(
                stance,
                M::DEAD,
                MotionData::new([dead.anim]).with_bits(MotionData::CLEARS_MODIFIERS),
            );
            for (from, to) in [(ready, walk), (ready, run), (walk, run), (ready, fall)] {
                self.link_both_ways(stance, from, to, 6);
            }
            self.link(stance, Cycle { command: M::NONE, ..ready }, fall, 3);
            self.link(stance, Cycle { command: M::NONE, ..ready }, dead, 24);
            self.link(stance, dead, ready, 30);
            self.add_turn_and_sidestep(stance, ready);
        }
        self.table.add_modifier(M::NONE, M::TURN_RIGHT, MotionData::default().with_omega(TURN));
        self.table.add_modifier(
            M::NONE,
            M::SIDE_STEP_RIGHT,
            MotionData::default().with_velocity(SIDESTEP),
        );
        self.add_stance_change(stand, guard);
        self.add_sitting();
        self.add_actions();
    }

    fn add_turn_and_sidestep(&mut self, stance: M, ready: Cycle) {
        let turn = self.cycle(M::TURN_RIGHT, 24, |phase| postures::turn(ready.start, phase));
        let sidestep =
            self.cycle(M::SIDE_STEP_RIGHT, 18, |phase| postures::sidestep(ready.start, phase));
        let gated = |cycle: Cycle| MotionData::new([cycle.anim]).with_bits(MotionData::GATED);
        self.table.add_cycle(stance, turn.command, gated(turn).with_omega(TURN));
        self.table.add_cycle(stance, sidestep.command, gated(sidestep).with_velocity(SIDESTEP));
        self.link_both_ways(stance, ready, turn, 2);
        self.link_both_ways(stance, ready, sidestep, 2);
    }

    fn add_stance_change(&mut self, stand: Cycle, guard: Cycle) {
        let draw = self.once(15, |progress| stand.start.lerp(guard.start, ease(progress))).id;
        self.add_link(M::NON_COMBAT, M::READY, M::SWORD_COMBAT, draw, FRAMERATE);
        self.add_link(M::SWORD_COMBAT, M::READY, M::NON_COMBAT, draw, -FRAMERATE);
    }

    fn add_sitting(&mut self) {
        let sit = self.cycle(M::SITTING, 60, postures::sit);
        self.table.add_cycle(
            M::NON_COMBAT,
            M::SITTING,
            MotionData::new([sit.anim]).with_bits(MotionData::CLEARS_MODIFIERS),
        );
        let sit_down = self.once(30, postures::sit_down).id;
        self.add_link(M::NON_COMBAT, M::READY, M::SITTING, sit_down, FRAMERATE);
        self.add_link(M::NON_COMBAT, M::SITTING, M::READY, sit_down, -FRAMERATE);
    }

    fn add_actions(&mut self) {
        let wave = self.once(45, postures::wave).id;
        self.add_link(M::NON_COMBAT, M::READY, M::WAVE, wave, FRAMERATE);
        let part_index = RIGHT.hand as u32;
        let trail = HookKind::CreateParticle {
            emitter_info_id: art::TRAIL,
            part_index,
            offset: Frame::at(Vec3::new(0.0, 0.5, -0.07)),
            emitter_id: 1,
        };
        for (command, reach, height) in
            [(M::SLASH_HIGH, 1.7, 1.5), (M::SLASH_MED, 1.2, 1.0), (M::SLASH_LOW, 0.7, 0.5)]
        {
            let slash = self.once(30, |progress| postures::slash(reach, progress));
            let blow = HookKind::Attack {
                part_index,
                left: Vec2::new(-0.7, 0.7),
                right: Vec2::splat(0.7),
                radius: 1.5,
                height,
            };
            for (frame, kind) in
                [(10, trail), (15, blow), (19, HookKind::StopParticle { emitter_id: 1 })]
            {
                add_hook(slash, frame, Direction::FORWARD, kind);
            }
            let id = slash.id;
            self.add_link(M::SWORD_COMBAT, M::READY, command, id, FRAMERATE);
        }
    }

    fn add_link(&mut self, stance: M, from: M, to: M, id: AnimationId, framerate: f32) {
        self.table.add_link(stance, from, to, MotionData::new([AnimData::whole(id, framerate)]));
    }

    /// Adds an animation in which `posture` is given each frame's number.
    fn animate(&mut self, count: usize, posture: impl Fn(f32) -> Posture) -> &mut Animation {
        let id = AnimationId(0x0300_0001 + self.animations.len() as u32);
        self.animations.push_mut(animation(id, count, |frame| posture(frame).frames()))
    }

    /// Adds an animation whose last frame is at a progress of 1.
    fn once(&mut self, count: usize, posture: impl Fn(f32) -> Posture) -> &mut Animation {
        self.animate(count, |frame| posture(frame / (count - 1) as f32))
    }

    fn cycle(&mut self, command: M, count: usize, posture: impl Fn(f32) -> Posture) -> Cycle {
        let id = self.animate(count, |frame| posture(frame / count as f32)).id;
        Cycle { command, anim: AnimData::whole(id, FRAMERATE), start: posture(0.0), speed: 0.0 }
    }

    fn gait(&mut self, command: M, count: usize, speed: f32, posture: fn(f32) -> Posture) -> Cycle {
        let gait = self.animate(count, |frame| posture(frame / count as f32));
        add_pos_frames(gait, speed, speed);
        for quarter in [1, 3] {
            add_hook(gait, count * quarter / 4, Direction::BOTH, FOOTSTEP);
        }
        Cycle { command, anim: AnimData::whole(gait.id, FRAMERATE), start: posture(0.0), speed }
    }

    fn link(&mut self, stance: M, from: Cycle, to: Cycle, count: usize) {
        let link = self.once(count, |progress| from.start.lerp(to.start, ease(progress)));
        add_pos_frames(link, from.speed, to.speed);
        let id = link.id;
        self.add_link(stance, from.command, to.command, id, FRAMERATE);
    }

    fn link_both_ways(&mut self, stance: M, a: Cycle, b: Cycle, count: usize) {
        self.link(stance, a, b, count);
        self.link(stance, b, a, count);
    }
}
