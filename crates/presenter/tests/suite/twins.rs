//! One object twice: in a scene, and as a lone body with a figure. Every frame checks that the two
//! give the same bits, so a test of one is a test of both.

use acanim_csequence::FrameExt;
use acanim_dat_schema::{Frame, MotionCommand, Record};
use acanim_hooks::Delivered;
use acanim_presenter::{DrawOptions, Figure, Posed, Scene};
use acanim_runtime::{
    Body, BodyEvent, BodyEvents, Contact, Host, Move, ObjectKey, ObjectSpec, Step, Surroundings,
    Ticker,
};
use glam::{Quat, Vec3};

use crate::{DELAY, FAST, Rig, SLACK};

/// Makes one call on both twins, and gives the world's result.
macro_rules! both {
    ($twins:expr, effects.$call:ident($argument:expr)) => {{
        _ = $twins.body.effects_mut().$call($argument);
        $twins.scene.world_mut().effects_mut($twins.key).unwrap().$call($argument)
    }};
    ($twins:expr, $call:ident($($argument:expr),*)) => {{
        _ = $twins.body.$call($($argument),*);
        $twins.scene.world_mut().$call($twins.key, $($argument),*)
    }};
    ($twins:expr, $call:ident($($argument:expr),*), events) => {{
        _ = $twins.body.$call($($argument,)* &mut $twins.events);
        $twins.scene.world_mut().$call($twins.key, $($argument),*)
    }};
}
pub(crate) use both;

#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    /// Nothing gets further north than this.
    pub(crate) wall: Option<f32>,
    /// Added to every step.
    pub(crate) push: Frame,
    pub(crate) viewer: Option<Vec3>,
    /// Whether there is level ground at height 0, to land on.
    pub(crate) has_floor: bool,
}

impl Place {
    fn contact(&self, step: &Step) -> Contact {
        if self.has_floor {
            return step.over_ground(0.0);
        }
        let mut root = step.end();
        root.combine(&self.push);
        root.origin.y = root.origin.y.min(self.wall.unwrap_or(f32::INFINITY));
        Contact::new(root, step.on_ground)
    }
}

impl Host for Place {
    fn collide(&mut self, step: &Move) -> Contact {
        self.contact(step)
    }
}

impl Surroundings for Place {
    fn viewer(&self) -> Option<Vec3> {
        self.viewer
    }

    fn collide(&mut self, step: &Step) -> Contact {
        self.contact(step)
    }
}

pub(crate) struct Twins {
    pub(crate) scene: Scene,
    pub(crate) key: ObjectKey,
    pub(crate) body: Body,
    pub(crate) figure: Figure,
    pub(crate) events: BodyEvents,
    pub(crate) place: Place,
    ticker: Ticker,
}

impl Twins {
    /// On the ground at the origin, drawn between steps, after a frame at time 0.
    pub(crate) fn new(spec: ObjectSpec) -> Self {
        Self::with(Vec::new(), spec, DrawOptions::SMOOTH)
    }

    pub(crate) fn with(records: Vec<Record>, spec: ObjectSpec, options: DrawOptions) -> Self {
        Self::with_delay(DELAY, records, spec, options)
    }

    /// Twins whose ticks are at least `delay` apart.
    pub(crate) fn with_delay(
        delay: f64,
        records: Vec<Record>,
        spec: ObjectSpec,
        options: DrawOptions,
    ) -> Self {
        let (mut scene, mut events) =
            (Rig::with_delay(delay, records, options).scene, BodyEvents::new());
        let key = scene.world_mut().create(spec).unwrap();
        let body = Body::new(scene.world().assets(), spec, 0.0, &mut events).unwrap();
        let (figure, place, ticker) =
            (Figure::new(&body), Place::default(), Ticker::new(0.0).with_gate(delay + SLACK));
        let mut twins = Self { scene, key, body, figure, events, place, ticker };
        both!(twins, enter_world(Frame::IDENTITY, true), events).unwrap();
        twins.after(0.0);
        twins
    }

    /// Returns whether the motion was accepted.
    pub(crate) fn try_start(&mut self, motion: MotionCommand, speed: f32) -> bool {
        let outcome = self.scene.world_mut().controls(self.key).unwrap().start(motion, speed);
        assert_eq!(self.body.controls(&mut self.events).start(motion, speed), outcome);
        outcome.is_ok()
    }

    pub(crate) fn start(&mut self, motion: MotionCommand, speed: f32) {
        assert!(self.try_start(motion, speed), "{motion} was refused");
    }

    pub(crate) fn stop_all(&mut self) {
        let outcome = self.scene.world_mut().controls(self.key).unwrap().stop_all();
        assert_eq!(self.body.controls(&mut self.events).stop_all(), outcome);
    }

    pub(crate) fn shift(&mut self, by: Vec3) {
        assert_eq!(self.scene.world_mut().shift(by).is_ok(), self.body.shift(by).is_ok());
    }

    pub(crate) fn turn(&mut self, rotation: Quat) {
        self.scene.turn(self.key, rotation).unwrap();
        self.figure.turn(&mut self.body, rotation).unwrap();
    }

    /// Runs a frame `dt` after the last, and returns the drawn root.
    pub(crate) fn after(&mut self, dt: f64) -> Frame {
        let (now, mut delivered) = (self.scene.world().now() + dt, Vec::new());
        self.scene.world_mut().set_viewer(self.place.viewer).unwrap();
        let report = self.scene.frame(now, &mut self.place, &mut [&mut delivered]).unwrap();
        self.body.frame(self.ticker.advance(now).unwrap(), &mut self.place, &mut self.events);
        self.figure.update(&self.body, self.scene.options());
        assert_eq!(report.problems.len(), self.events.drain_problems().count());
        self.compare_events(delivered);
        self.compare_poses();
        self.figure.drawn(&self.body).root()
    }

    /// The drawn roots of this many seconds on a fast display.
    pub(crate) fn watch(&mut self, seconds: f64) -> Vec<Frame> {
        (0..(seconds / FAST).round() as usize).map(|_| self.after(FAST)).collect()
    }

    pub(crate) fn posed(&self) -> Posed<'_> {
        self.scene.posed(self.key).unwrap()
    }

    /// Where one part is drawn, in the object's space.
    pub(crate) fn part(&self, index: usize) -> Vec3 {
        self.posed().rigid(index).unwrap().origin
    }

    /// A world delivers a step's completions ahead of its hooks, so each kind is compared apart.
    fn compare_events(&mut self, delivered: Vec<Delivered<ObjectKey>>) {
        let own = |item| match item {
            Delivered::Hook(it) if it.key == self.key => Some(BodyEvent::Hook(it.hook)),
            Delivered::MotionDone(key, it) if key == self.key => Some(BodyEvent::MotionDone(it)),
            _ => None,
        };
        let is_hook = |event: &BodyEvent| matches!(event, BodyEvent::Hook(_));
        let in_world: (Vec<_>, Vec<_>) = delivered.into_iter().filter_map(own).partition(is_hook);
        assert_eq!(self.events.drain().partition(is_hook), in_world);
    }

    fn compare_poses(&self) {
        let (object, drawn) =
            (self.scene.world().object(self.key).unwrap(), self.figure.drawn(&self.body));
        assert_eq!(object.root(), self.body.root());
        if !self.body.is_in_world() {
            return assert!(!object.is_in_world() && drawn.draw_list().next().is_none());
        }
        let posed = self.posed();
        assert_eq!((posed.root(), posed.scale()), (drawn.root(), drawn.scale()));
        assert!(posed.draw_list().eq(drawn.draw_list()), "the draw lists differ");
        assert!((0..=posed.part_count()).all(|part| posed.rigid(part) == drawn.rigid(part)));
    }
}
