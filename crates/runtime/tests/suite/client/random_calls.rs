//! Random calls on a world, its keys and a roster, with hostile numbers among them.

use acanim_dat_schema::{Frame, LocationId, MotionCommand as M, PlacementId, sample};
use acanim_hooks::Delivered;
use acanim_runtime::wire::{
    Anchor, CellId, ErrandParams, Point, Position, ServerId, ServerMovement, Stamp, WireAction,
    WireErrand, WireState,
};
use acanim_runtime::{
    CorrectionLimit, Description, Errand, Input, Jump, Link, Message, MovementUpdate, ObjectKey,
    PositionUpdate, Role, Size, StateWord, Target, World, WorldError, facing,
};
use glam::Vec3;
use rstest::rstest;

use super::rig::*;

const HOSTILE: [f32; 8] = [0.0, -0.0, 1e-30, -1.0, 3e38, -3e38, f32::NAN, f32::INFINITY];
const MOTIONS: [M; 12] = [
    M::READY,
    M::WALK_FORWARD,
    M::WALK_BACKWARDS,
    M::RUN_FORWARD,
    M::TURN_RIGHT,
    M::TURN_LEFT,
    M::SIDE_STEP_LEFT,
    M::SITTING,
    M::DEAD,
    M::WAVE,
    M::SLASH_HIGH,
    M::SWORD_COMBAT,
];

struct Dice(fastrand::Rng);

impl Dice {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.usize(..choices.len())]
    }

    fn usually(&mut self) -> bool {
        self.0.u8(..6) != 0
    }

    fn real(&mut self) -> f32 {
        if self.0.u8(..16) == 0 { self.pick(&HOSTILE) } else { self.0.f32() * 4.0 }
    }

    fn point(&mut self) -> Vec3 {
        Vec3::new(self.real(), self.real(), self.real() / 40.0)
    }

    fn frame(&mut self) -> Frame {
        Frame::new(self.point(), facing(self.real() * 90.0))
    }

    fn id(&mut self) -> u32 {
        self.0.u32(..5)
    }

    fn stamp(&mut self) -> Stamp {
        Stamp(self.0.u16(..))
    }

    fn position(&mut self) -> Position {
        Position {
            cell: self.pick(&[CELL, CELL, CellId(0), CellId(0xA9B5_0100)]),
            frame: self.frame(),
        }
    }

    fn params(&mut self) -> ErrandParams {
        let [reach, min, fail, speed, threshold, heading] = [(); 6].map(|()| self.real());
        ErrandParams { reach, min, fail, speed, threshold, heading, ..flags(self.0.u32(..)) }
    }

    fn errand(&mut self) -> Errand {
        let (target, point, heading) = (ServerId(self.id()), self.point(), self.real());
        let errands = [
            Errand::move_to(point),
            Errand::follow(target),
            Errand::turn_to_object(target),
            Errand::turn_to_heading(heading),
        ];
        self.pick(&errands).with_params(self.params())
    }

    fn movement(&mut self) -> ServerMovement {
        let stance = self.pick(&[M::NON_COMBAT, M::SWORD_COMBAT]);
        let (target, params, speed) = (ServerId(self.id()), self.params(), self.real());
        let point = Point { cell: CELL, origin: self.point() };
        let errand = match self.0.u8(..4) {
            0 => WireErrand::MoveToObject { target, point, params, run_rate: speed },
            1 => WireErrand::TurnToObject { target, heading: speed, params },
            _ => {
                let (motion, stamp) = (self.pick(&MOTIONS), self.0.u16(..0x8000));
                return ServerMovement::from(WireState {
                    stance: Some(stance),
                    forward: Some(self.pick(&MOTIONS)),
                    forward_speed: Some(self.real()),
                    actions: vec![WireAction { motion, stamp, autonomous: false, speed }].into(),
                    stick_to: Some(target),
                    ..WireState::default()
                });
            }
        };
        ServerMovement::of_errand(stance, errand)
    }

    fn input(&mut self) -> Input {
        let (motion, real, is_on) = (self.pick(&MOTIONS), self.real(), self.0.bool());
        self.pick(&[
            Input::KeyDown(motion, real),
            Input::KeyDown(motion, 1.0),
            Input::KeyUp(motion),
            Input::RunKey(is_on),
            Input::ToggleAutoRun(real),
            Input::Stop,
            Input::FocusLost,
            Input::Charge(real),
            Input::Jump(Jump::new(1.0, 100).with_upward_speed(real)),
        ])
    }

    fn description(&mut self, id: u32) -> Description {
        let link = |id| Link { id: ServerId(id), location: LocationId::BELT };
        Description {
            movement: self.0.bool().then(|| self.movement()),
            position: self.position(),
            scale: self.real(),
            parent: (!self.usually()).then(|| link(self.id())),
            children: Vec::from_iter((!self.usually()).then(|| link(self.id()))),
            stamps: [(); 9].map(|()| self.0.u16(..2)).into(),
            ..person(if id == 0 { Role::LocalPlayer } else { Role::Creature })
        }
    }

    fn message(&mut self, id: u32, instance: Stamp) -> Message {
        let instance = if self.usually() { instance } else { Stamp(self.0.u16(..3)) };
        let (stamp, other, is_on) = (self.stamp(), self.stamp(), self.usually());
        let (location, placement) = (LocationId::BELT, PlacementId::DEFAULT);
        let state = StateWord::from_bits_retain(if is_on { 0x400 } else { self.0.u32(..) });
        match self.0.u8(..16) {
            0 | 1 => self.description(id).into(),
            2 => Message::State { state, instance, stamp },
            3 => Message::Vector { velocity: self.point(), omega: self.point(), instance, stamp },
            4 => {
                Message::Parent { child: ServerId(self.id()), location, placement, instance, stamp }
            }
            5 if is_on => Message::Pickup { instance, stamp },
            5 => Message::Delete { instance },
            6 => Message::Script(sample::FADE_OUT),
            7..12 => Message::Position(PositionUpdate {
                position: self.position(),
                on_ground: is_on,
                placement,
                instance,
                stamp,
                teleport: Stamp(self.0.u16(..2)),
                forced: other,
            }),
            _ => {
                let (movement, autonomous) = (self.movement(), !is_on);
                Message::Movement(MovementUpdate {
                    movement,
                    autonomous,
                    instance,
                    stamp,
                    control: other,
                })
            }
        }
    }
}

/// A motion that only [`swing`] starts, so that its completions can be counted.
const SWING: M = M::SLASH_LOW;

/// How many errands and swings have begun, or have ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Tally {
    errands: usize,
    swings: usize,
}

fn swing(world: &mut World, key: ObjectKey) -> Result<(), WorldError> {
    let mut controls = world.controls(key)?;
    controls.start(M::SWORD_COMBAT, 1.0)?;
    Ok(controls.start(SWING, 1.0)?)
}

/// One call on an object, which may be refused.
fn call(client: &mut Client, key: ObjectKey, dice: &mut Dice, begun: &mut Tally) {
    let (Client { world, roster }, target) = (client, ServerId(dice.id() + 2));
    let limit = CorrectionLimit(dice.real());
    _ = match dice.0.u8(..24) {
        0..5 => world.start_errand(key, dice.errand()).map(|()| begun.errands += 1),
        18 | 19 => swing(world, key).map(|()| begun.swings += 1),
        5 => world.controls(key).map(|mut it| it.cancel_errand()),
        6 => world.stick_to(key, target),
        7 | 8 => world.correct_to(key, dice.frame(), limit),
        9 => world.teleport(key, dice.frame(), dice.usually()),
        10 => world.jump(key, Jump::new(dice.real(), 100)).map(drop),
        11 => world.set_on_ground(key, dice.usually()).map(drop),
        12 => world.set_run_rate(key, dice.0.bool().then(|| dice.real())),
        13 => world.set_size(key, Some(Size::new(dice.real(), dice.real()))),
        14 => {
            let placed = Target::new(dice.point(), Size::default()).with_velocity(dice.point());
            world.set_target(target, dice.usually().then_some(placed))
        }
        15 => world.shift(dice.point()),
        16 if dice.usually() => roster.follow_player(world).map(drop),
        16 => roster.set_anchor(world, Anchor(dice.pick(&[0xA9B4, 0xA9B5]))).map(drop),
        17 => {
            world.controls(key).and_then(|mut it| Ok(it.press(dice.pick(&MOTIONS), dice.real())?))
        }
        _ => roster.input(world, dice.input()).map(drop),
    };
}

/// Runs a frame, checks what has to hold of every object, and returns what was delivered.
fn frame(client: &mut Client, dt: f64, ground: &mut Ground) -> Vec<Delivered<ObjectKey>> {
    let mut delivered = Vec::new();
    client.world.frame(client.world.now() + dt, ground, &mut [&mut delivered]).unwrap();
    for (_, object) in client.world.objects() {
        let (body, actor) = (object.body(), object.actor());
        assert!(
            body.root().is_finite() && body.root().rotation.is_normalized(),
            "{:?}",
            body.root()
        );
        assert!(body.velocity().is_finite() && body.queued_corrections() <= 20);
        assert!(body.journey().is_none() || body.stuck_to().is_none());
        // A lost or doubled completion would put the two queues out of step.
        assert_eq!(actor.interpreter().pending().len(), actor.sequencer().pending().len());
    }
    delivered
}

/// What has ended, together with what is still under way.
fn accounted_for(client: &Client, mut ended: Tally) -> Tally {
    for (_, object) in client.world.objects() {
        ended.errands += usize::from(object.body().journey().is_some());
        let pending = object.actor().interpreter().pending().collect::<Vec<_>>();
        ended.swings += pending.iter().filter(|&&motion| motion == SWING).count();
    }
    ended
}

/// Returns what has ended. Without messages, every errand is known to have begun, so the counts
/// are exact until an object is forgotten.
fn play(seed: u64, has_messages: bool) -> Tally {
    let (mut dice, mut ground) = (Dice(fastrand::Rng::with_seed(seed)), Ground::default());
    let mut client = Client::new();
    for id in 0..4 {
        let role = if id == 0 { Role::LocalPlayer } else { Role::Creature };
        client.hear(id, Description { stamps: [0; 9].into(), ..person(role) });
    }
    let (mut begun, mut ended) = (Tally::default(), Tally::default());
    for _ in 0..200 {
        let id = dice.id();
        let known = client.roster.get(ServerId(id)).copied();
        if has_messages && dice.0.bool() {
            let message = dice.message(id, known.map_or(Stamp(0), |it| it.stamps.instance));
            begun.errands +=
                usize::from(matches!(message, Message::Movement(_) | Message::Describe(_)));
            client.hear(id, message);
        } else if let Some(known) = known {
            call(&mut client, known.key, &mut dice, &mut begun);
        }
        ground.is_blocked = !dice.usually();
        let dt = dice.pick(&[0.0, FRAME, FRAME, FRAME, 0.1, 0.5, 3.0, -1.0]);
        for delivered in frame(&mut client, dt, &mut ground) {
            match delivered {
                Delivered::ErrandEnded(..) => ended.errands += 1,
                Delivered::MotionDone(_, done) if done.motion == SWING => ended.swings += 1,
                _ => {}
            }
        }
        let found = accounted_for(&client, ended);
        let is_within = found.errands <= begun.errands && found.swings <= begun.swings;
        assert!(
            found == begun || ((has_messages || client.world.len() < 4) && is_within),
            "seed {seed}: {found:?} of {begun:?}"
        );
    }
    ended
}

#[rstest]
fn nothing_is_lost_and_nothing_ends_twice(#[values(false, true)] has_messages: bool) {
    let ended: Vec<_> = (0..150).map(|seed| play(seed, has_messages)).collect();
    assert!(ended.iter().map(|it| it.errands).sum::<usize>() > 1000);
    assert!(ended.iter().map(|it| it.swings).sum::<usize>() > 200);
}
