//! A lone body, and the same object in a world, give the same bits.

use acanim_dat_schema::glam::{Quat, Vec3};
use acanim_dat_schema::{Frame, GfxObjId, HookKind, MotionCommand as M, ScriptType, sample};
use acanim_hooks::Delivered;
use acanim_runtime::{
    Body, BodyEvent, BodyEvents, Contact, Errand, Jump, LevelFloor, ObjectFlags, ObjectKey,
    ObjectSpec, Part, Step, Surroundings, Ticker, World, WorldOptions,
};
use fastrand::Rng;
use rstest::rstest;

use crate::observed::BodyState;
use crate::rig::{PROP, Rig, SCRIPT, TICK, human, prop, script};

const SEED: u64 = 7;
const GAPS: [f64; 12] = [0.0, 1e-4, 0.007, 0.016, 0.016, TICK, TICK, 0.11, 0.42, 1.9, 2.5, -0.5];
const MOTIONS: [M; 11] = [
    M::WALK_FORWARD,
    M::WALK_BACKWARDS,
    M::RUN_FORWARD,
    M::TURN_LEFT,
    M::SIDE_STEP_RIGHT,
    M::WAVE,
    M::SWORD_COMBAT,
    M::SLASH_LOW,
    M::NON_COMBAT,
    M::ON,
    M::OFF,
];

/// A level floor, seen from somewhere.
struct Floor(Option<Vec3>);

impl Surroundings for Floor {
    fn viewer(&self) -> Option<Vec3> {
        self.0
    }

    fn collide(&mut self, step: &Step) -> Contact {
        step.over_ground(0.0)
    }
}

struct Twins {
    world: World,
    key: ObjectKey,
    body: Body,
    events: BodyEvents,
    ticker: Ticker,
}

/// Makes one call on both twins.
macro_rules! both {
    ($twins:expr, effects.$call:ident($argument:expr)) => {{
        _ = $twins.body.effects_mut().$call($argument);
        _ = $twins.world.effects_mut($twins.key).unwrap().$call($argument);
    }};
    ($twins:expr, $call:ident($($argument:expr),*) $(, $lone_argument:expr)*) => {{
        _ = $twins.body.$call($($argument,)* $($lone_argument),*);
        _ = $twins.world.$call($twins.key, $($argument),*);
    }};
}

impl Twins {
    fn new(spec: ObjectSpec) -> Self {
        let mut records = prop(&[HookKind::Scale { end: 0.5, time: 1.0 }]);
        let entries = [
            (0.0, HookKind::Ethereal { ethereal: 1 }),
            (0.1, HookKind::CallPes { script_id: sample::FADE_IN, pause: 1.0 }),
            (0.3, HookKind::DefaultScript),
            (0.6, HookKind::Ethereal { ethereal: 0 }),
        ];
        records.push(script(SCRIPT, &entries));
        let mut world = Rig::with_options(records, WorldOptions::default().with_seed(SEED)).world;
        let (key, mut events) = (world.create(spec).unwrap(), BodyEvents::new());
        let mut body = Body::new(world.assets(), spec, 0.0, &mut events).unwrap();
        body.set_seed(SEED);
        Self { world, key, body, events, ticker: Ticker::new(0.0) }
    }

    fn random_call(&mut self, random: &mut Rng) {
        let (number, flag, usually) = (random.f32(), random.bool(), random.u8(..4) > 0);
        let root = Frame::new(Vec3::new(number, 2.0, 0.5), Quat::from_rotation_z(number));
        let (mut flags, events) = (self.body.flags(), &mut self.events);
        flags.set(ObjectFlags::FROZEN, !usually);
        match random.u8(..30) {
            0 | 1 => both!(self, enter_world(root, usually), events),
            2 if flag => both!(self, leave_world(), events),
            3 => both!(self, teleport(root, usually), events),
            4 => both!(self, set_hidden(!usually), events),
            5 | 6 => both!(self, set_flags(flags)),
            7 if !usually => both!(self, set_flags(flags ^ ObjectFlags::STATIC)),
            8 => both!(self, effects.set_scale(0.5 + number)),
            9 => both!(self, effects.set_omega(Vec3::Z * number)),
            10 => both!(self, set_parts(&vec![Part::new(GfxObjId(1)); (number * 40.0) as usize])),
            11 => both!(self, play_script(SCRIPT)),
            12 => both!(self, set_default_script(ScriptType::HIDE, number)),
            13 => {
                self.body.controls(&mut self.events).set_gravity(usually);
                self.world.controls(self.key).unwrap().set_gravity(usually);
            }
            14 => both!(self, jump(Jump::new(number, 300)), events),
            15 => both!(self, start_errand(Errand::move_to(root.origin)), |_| None, events),
            16 => self.world.set_viewer(flag.then_some(Vec3::Y * number * 200.0)).unwrap(),
            _ => {
                let (call, motion) = (random.u32(1..=5), random.choice(MOTIONS).unwrap());
                let controls = self.world.controls(self.key).unwrap();
                assert_eq!(
                    crate::rig::call_by_number(
                        self.body.controls(events),
                        call,
                        motion,
                        number * 2.0
                    ),
                    crate::rig::call_by_number(controls, call, motion, number * 2.0)
                );
            }
        }
    }

    /// Returns how many events there were.
    fn frame(&mut self, now: f64) -> usize {
        let (moment, mut delivered) = (self.ticker.advance(now).unwrap(), Vec::new());
        let report = self.world.frame(now, &mut LevelFloor(0.0), &mut [&mut delivered]).unwrap();
        self.body.frame(moment, &mut Floor(self.world.viewer()), &mut self.events);
        assert_eq!(report.ticked, moment.is_tick());
        assert_eq!(report.problems.len(), self.events.drain_problems().count());
        let in_world = self.world.object(self.key).unwrap().body();
        assert_eq!(BodyState::of(&self.body), BodyState::of(in_world), "at {now}");
        let delivered = delivered.into_iter().map(as_event).collect::<Vec<_>>();
        assert_eq!(self.events.drain().collect::<Vec<_>>(), delivered);
        delivered.len()
    }
}

fn as_event(delivered: Delivered<ObjectKey>) -> BodyEvent {
    match delivered {
        Delivered::Hook(delivery) => BodyEvent::Hook(delivery.hook),
        Delivered::MotionDone(_, done) => BodyEvent::MotionDone(done),
        Delivered::ErrandEnded(_, end) => BodyEvent::ErrandEnded(end),
    }
}

#[rstest]
#[case::a_human(human())]
#[case::a_giant(human().with_scale(2.0).with_flags(ObjectFlags::LOCAL_PLAYER))]
#[case::a_door(ObjectSpec::new(sample::DOOR))]
#[case::a_windmill(ObjectSpec::new(sample::WINDMILL))]
#[case::a_static_windmill(ObjectSpec::new(sample::WINDMILL).with_flags(ObjectFlags::STATIC))]
#[case::one_that_shrinks(ObjectSpec::new(PROP))]
fn any_calls_and_frame_times_give_the_same_bits(#[case] spec: ObjectSpec) {
    for seed in 0..8 {
        let (mut twins, mut random, mut events) = (Twins::new(spec), Rng::with_seed(seed), 0);
        both!(twins, set_script_table(sample::HUMAN_SCRIPTS));
        for _ in 0..1000 {
            while random.u8(..3) == 0 {
                twins.random_call(&mut random);
            }
            events += twins.frame(twins.world.now() + random.choice(GAPS).unwrap());
        }
        assert!(events > 20, "only {events} events were compared");
    }
}
