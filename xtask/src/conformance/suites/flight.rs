//! Suite `flight`: trajectories through ACE's physics, and tables of run rates and loads.
//!
//! A trajectory is played twice on a lone body: with ACE's collision played back, and, where the
//! corpus says that the two agree, over the library's own simple ground.

use std::sync::LazyLock;

use acanim_dat_schema::records::Setup;
use acanim_dat_schema::{Assets, DataId, Frame, MotionCommand, RecordSet, sample};
use acanim_runtime::movement::{load, run_rate};
use acanim_runtime::{
    Body, Contact, ObjectFlags, ObjectSpec, StateWord, Step, Surroundings, Ticker,
};
use anyhow::{Context, Result, ensure};
use glam::{Quat, Vec3};
use serde::Deserialize;
use serde_json::Value;

/// In metres, in metres a second, and on an axis.
const TOLERANCE: f32 = 1e-3;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
enum Line {
    Trajectory(Box<Trajectory>),
    /// Skill, load, scale and rate.
    RunRates {
        rows: Vec<(u32, f32, f32, f32)>,
    },
    /// Strength, augmentations, burden, capacity and load.
    Loads {
        rows: Vec<(u32, u32, i32, i32, f32)>,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Trajectory {
    #[serde(rename = "name")]
    _name: String,
    state: DataId,
    creature: bool,
    run_speed: f32,
    friction: Option<f32>,
    elasticity: Option<f32>,
    origin: Vec3,
    on_ground: bool,
    velocity: Vec3,
    omega: Vec3,
    ground: Option<Ground>,
    simple_ground: bool,
    steps: Vec<Quantum>,
}

/// A plane through the start's x and y at z = 0, which is `drop` lower beyond `edge_y`.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct Ground {
    normal: Vec3,
    edge_y: Option<f32>,
    drop: Option<f32>,
    step_down: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Quantum {
    q: f64,
    vector: Option<Vec3>,
    wanted: Vec3,
    origin: Vec3,
    on_ground: bool,
    hit: Option<Vec3>,
    velocity: Vec3,
    forward: Option<Vec3>,
    rotation: Option<[f32; 4]>,
}

pub(super) fn check(line: &Value) -> Result<()> {
    match Line::deserialize(line)? {
        Line::Trajectory(it) => {
            ensure!(!it.steps.is_empty(), "it has no steps");
            it.replay(|quantum, step| it.played_back(quantum, step))?;
            if it.simple_ground {
                it.replay(|_, step| it.over_simple_ground(step))
                    .context("over the simple ground")?;
            }
            Ok(())
        }
        Line::RunRates { rows } => rows.into_iter().try_for_each(check_run_rate),
        Line::Loads { rows } => rows.into_iter().try_for_each(check_load),
    }
}

fn check_run_rate((skill, load, scale, expected): (u32, f32, f32, f32)) -> Result<()> {
    // The library leaves an object's scale to its step. ACE doesn't divide the rate at skill 800.
    let actual = run_rate(skill, load) / if skill == 800 { 1.0 } else { scale };
    ensure!(
        (actual - expected).abs() <= 1e-5,
        "skill {skill} at load {load}: expected {expected}, actual {actual}"
    );
    Ok(())
}

fn check_load(
    (strength, augmentations, burden, capacity, expected): (u32, u32, i32, i32, f32),
) -> Result<()> {
    let actual = load(burden, strength, augmentations);
    ensure!(
        (actual - expected).abs() <= 1e-5,
        "burden {burden}: expected load {expected}, actual {actual}"
    );
    let is_capacity =
        if strength == 0 { capacity == 0 } else { load(capacity, strength, augmentations) == 1.0 };
    ensure!(is_capacity, "strength {strength}: a burden of {capacity} isn't its capacity");
    Ok(())
}

fn agree(field: &str, expected: Vec3, actual: Vec3) -> Result<()> {
    ensure!(
        expected.abs_diff_eq(actual, TOLERANCE),
        "{field}: expected {expected}, actual {actual}"
    );
    Ok(())
}

/// Stands in for the corpus's animation, which moves this many metres a second without links.
struct Stride(f32);

impl Surroundings for Stride {
    fn adjust_step(&mut self, step: &mut Frame, quantum: f64) {
        step.origin = Vec3::Y * self.0 * quantum as f32;
    }
}

impl Trajectory {
    fn replay(&self, collide: impl Fn(&Quantum, &Step) -> Contact) -> Result<()> {
        let (mut body, mut ticker) = self.start()?;
        for (number, expected) in (1..).zip(&self.steps) {
            expected.vector.map_or(Ok(()), |velocity| body.set_velocity(velocity))?;
            let speed = if body.actor().is_on_ground() { 4.0 * self.run_speed } else { 0.0 };
            let step = play(&mut body, &mut ticker, expected.q, Stride(speed), |step| {
                collide(expected, step)
            })?;
            expected.compare(&step, &body).with_context(|| format!("step {number}"))?;
        }
        Ok(())
    }

    /// The sample's human, which has spheres, with the case's step-down height.
    fn assets(&self) -> Result<Assets> {
        static SAMPLE: LazyLock<RecordSet> = LazyLock::new(sample::records);
        let mut records = SAMPLE.clone();
        let human = records.iter().find(|record| record.id() == sample::HUMAN.into());
        let human =
            human.and_then(|record| Setup::try_from(record.clone()).ok()).context("no human")?;
        records.insert(Setup {
            step_down_height: self.ground.map_or(0.0, |it| it.step_down),
            ..human
        });
        Ok(Assets::new(records))
    }

    fn start(&self) -> Result<(Body, Ticker)> {
        let mut spec = ObjectSpec::new(sample::HUMAN);
        if self.creature {
            spec = spec.with_table(sample::HUMAN_TABLE).with_flags(ObjectFlags::CREATURE);
        }
        let mut body = Body::new(&self.assets()?, spec, 0.0, &mut ())?;
        let mut ticker = Ticker::new(0.0).with_gate(0.0);
        body.set_state(StateWord::from_bits_retain(self.state.0), &mut ());
        body.set_material(self.friction, self.elasticity);
        body.enter_world(Frame::at(self.origin), self.on_ground, &mut ())?;
        // A body learns the ground's normal from a collision, so it has one before the start.
        let normal = self.ground.map_or(Vec3::Z, |ground| ground.normal);
        let rest = |step: &Step| Contact::new(step.root, step.on_ground).with_ground(normal);
        play(&mut body, &mut ticker, 0.1, Stride(0.0), rest)?;
        if self.run_speed != 0.0 {
            body.set_run_rate(Some(self.run_speed))?;
            body.controls(()).start(MotionCommand::RUN_FORWARD, self.run_speed)?;
        }
        body.set_velocity(self.velocity)?;
        body.effects_mut().set_omega(self.omega)?;
        Ok((body, ticker))
    }

    fn played_back(&self, answer: &Quantum, step: &Step) -> Contact {
        let contact =
            Contact::new(Frame::new(answer.origin, step.wanted.rotation), answer.on_ground);
        answer.hit.map_or(contact, |normal| contact.with_hit(normal))
    }

    fn over_simple_ground(&self, step: &Step) -> Contact {
        let Some(Ground { normal, edge_y, drop, .. }) = self.ground else {
            return step.over_ground(f32::MIN);
        };
        let end = step.end().origin;
        let height = -normal.truncate().dot((end - self.origin).truncate()) / normal.z;
        let drop = drop.filter(|_| edge_y.is_some_and(|edge| end.y > edge));
        step.over_slope(height - drop.unwrap_or(0.0), normal)
    }
}

/// Runs one quantum, and returns the step that the body asked for.
fn play(
    body: &mut Body,
    ticker: &mut Ticker,
    seconds: f64,
    mut stride: Stride,
    collide: impl Fn(&Step) -> Contact,
) -> Result<Step> {
    let mut quanta = body.start_frame(ticker.advance(body.now() + seconds)?, None, &mut ());
    let quantum =
        quanta.next().filter(|_| quanta.next().is_none()).context("q isn't one quantum")?;
    let step = body.begin(quantum, &mut stride, &mut ());
    body.end(&step, collide(&step), &mut (), &mut ());
    Ok(step)
}

impl Quantum {
    fn compare(&self, step: &Step, body: &Body) -> Result<()> {
        agree("wanted", self.wanted, step.end().origin)?;
        agree("origin", self.origin, body.root().origin)?;
        ensure!(
            self.on_ground == body.actor().is_on_ground(),
            "on_ground: expected {}",
            self.on_ground
        );
        agree("velocity", self.velocity, body.flight().velocity())?;
        let actual = step.wanted.rotation;
        self.forward.map_or(Ok(()), |forward| agree("forward", forward, actual * Vec3::Y))?;
        let Some([w, x, y, z]) = self.rotation else { return Ok(()) };
        let expected = Quat::from_xyzw(x, y, z, w);
        let is_same = [expected, -expected].iter().any(|it| it.abs_diff_eq(actual, TOLERANCE));
        ensure!(is_same, "rotation: expected {expected}, actual {actual}");
        Ok(())
    }
}
