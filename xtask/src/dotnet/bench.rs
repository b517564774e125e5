//! Times C# against Rust. The machine's speed drifts, so the two take turns.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use acanim_dat_schema::{Frame, MotionCommand as M, sample};
use acanim_hooks::Delivered;
use acanim_presenter::{DrawOptions, Draws, Scene, View};
use acanim_runtime::{ObjectFlags, ObjectKey, ObjectSpec, World, WorldOptions};
use anyhow::{Result, ensure};
use glam::Vec3;

use crate::turns::{Rival, median, print_ratio};

const ROUNDS: usize = 15;
const OBJECTS: usize = 10_000;
/// In each turn, at 120 a second. A quarter as many go before them, to bring the scene back into the caches.
const FRAMES: usize = 16;
const WARM_UP_ROUNDS: usize = 4;

/// A figure's key, the request that times it, and its target over `glam_ns`.
const CALLS: [(&str, &str, f64); 3] = [
    ("dotnet_length", "lengths", 0.7),
    ("dotnet_step", "steps 1", 2.2),
    ("dotnet_steps", "steps 2000", 5.0),
];

/// `program` is `Checks bench`, which answers each line with a [`Turn`].
pub(super) fn run(program: &mut Command) -> Result<()> {
    Rival::with(program, |csharp| measure_calls(csharp).and_then(|()| measure_frames(csharp)))
}

#[derive(serde::Deserialize)]
struct Turn {
    /// For a query, a step or a part.
    nanoseconds: f64,
    managed_bytes: f64,
    /// A sum of the answers or the events, or of the last frame's translations.
    sum: f64,
}

fn print_bytes(key: &str, bytes: f64) -> Result<()> {
    println!("{key:<24}{bytes:>8}");
    ensure!(bytes == 0.0, "{key} should be 0");
    Ok(())
}

fn measure_calls(csharp: &mut Rival) -> Result<()> {
    let mut figures = CALLS.map(|_| (Vec::new(), 0.0));
    for (_, request, _) in CALLS {
        (0..WARM_UP_ROUNDS).try_for_each(|_| csharp.ask::<Turn>(request).map(drop))?;
    }
    // The baseline is a median of its own rounds, and so takes a long turn.
    for _ in 0..3 {
        let glam_ns = crate::bench::glam_ns()?;
        for ((_, request, _), (pairs, bytes)) in CALLS.iter().zip(&mut figures) {
            for _ in 0..ROUNDS / 3 {
                let turn = csharp.ask::<Turn>(request)?;
                ensure!(turn.sum != 0.0, "`{request}` has done nothing");
                pairs.push((turn.nanoseconds, glam_ns));
                *bytes += turn.managed_bytes;
            }
        }
    }
    println!("{:<24}{:>8.2}", "glam_ns", median(figures[0].0.iter().map(|pair| pair.1)));
    CALLS.iter().zip(figures).try_for_each(|((key, _, target), (pairs, bytes))| {
        print_ratio(&format!("{key}_ns"), &pairs, "glam_ns", Some(*target));
        print_bytes(&format!("{key}_bytes"), bytes)
    })
}

fn measure_frames(csharp: &mut Rival) -> Result<()> {
    let mut crowd = Crowd::new()?;
    let (mut plain, mut collided, mut bytes) = (Vec::new(), Vec::new(), 0.0);
    for round in 0..WARM_UP_ROUNDS + ROUNDS {
        for (request, pairs) in [("frames", &mut plain), ("collided-frames", &mut collided)] {
            let drawn_ns = crowd.turn()?;
            let turn = csharp.ask::<Turn>(&format!("{request} {OBJECTS} {FRAMES}"))?;
            ensure!(turn.sum == crowd.sum(), "C# and Rust have drawn different poses");
            if round >= WARM_UP_ROUNDS {
                pairs.push((turn.nanoseconds, drawn_ns));
                bytes += turn.managed_bytes;
            }
        }
    }
    println!("{:<24}{:>8.2}", "drawn_ns", median(plain.iter().map(|pair| pair.1)));
    print_ratio("dotnet_drawn_ns", &plain, "drawn_ns", Some(1.2));
    print_ratio("dotnet_collided_ns", &collided, "drawn_ns", None);
    print_bytes("dotnet_drawn_bytes", bytes)
}

/// The same crowd as in `Bench.cs`.
struct Crowd {
    scene: Scene,
    events: Vec<Delivered<ObjectKey>>,
    draws: Draws,
}

impl Crowd {
    fn new() -> Result<Self> {
        let mut world = World::new(sample::assets()?, 0.0, WorldOptions::default())?;
        let human = ObjectSpec::new(sample::HUMAN).with_table(sample::HUMAN_TABLE);
        for index in 0..OBJECTS {
            let key = world.create(human.with_flags(ObjectFlags::CREATURE))?;
            let spot = Vec3::new((index % 100) as f32, (index / 100) as f32, 0.0);
            world.enter_world(key, Frame::at(spot), true)?;
            let speed = |steps: usize| 1.0 + (index % steps) as f32 / 10.0;
            let motions = match index % 4 {
                0 => vec![],
                1 => vec![(M::WALK_FORWARD, speed(7))],
                2 => vec![(M::RUN_FORWARD, speed(11))],
                _ => vec![(M::RUN_FORWARD, 1.5), (M::TURN_RIGHT, 1.0)],
            };
            for (motion, speed) in motions {
                world.controls(key)?.start(motion, speed)?;
            }
        }
        let scene = Scene::with_options(world, DrawOptions::default());
        Ok(Self { scene, events: Vec::new(), draws: Draws::new() })
    }

    fn sum(&self) -> f64 {
        self.draws.matrices().iter().map(|it| f64::from(it[12] + it[13] + it[14])).sum()
    }

    /// Returns the nanoseconds for a part.
    fn turn(&mut self) -> Result<f64> {
        let mut frame = || -> Result<()> {
            self.events.clear();
            let now = self.scene.world().now() + 1.0 / 120.0;
            self.scene.frame(now, &mut (), &mut [&mut self.events])?;
            self.scene.draw(&View::EVERYTHING, black_box(&mut self.draws));
            Ok(())
        };
        (0..FRAMES / 4).try_for_each(|_| frame())?;
        let start = Instant::now();
        (0..FRAMES).try_for_each(|_| frame())?;
        Ok(start.elapsed().as_secs_f64() * 1e9 / (FRAMES * self.draws.parts().len()) as f64)
    }
}
