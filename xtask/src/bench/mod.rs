//! The workloads of `docs/performance.md`, run through the public API.

mod baselines;
mod crowds;
mod open;
mod particles;
mod peer;
mod pixels;
mod playback;
mod report;
mod rivals;
mod stage;
mod town;
mod town_server;
mod worlds;

use std::time::Instant;

use anyhow::{Context, Result};
use baselines::Baselines;
use clap::ValueEnum;
use peer::Peer;
use report::Figures;
pub(crate) use rivals::Crowds;

const ROUNDS: usize = 9;
const OBJECTS: usize = 10_000;
const PARTS: usize = 34;
const DT: f64 = 1.0 / 30.0;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Prints one JSON object
    #[arg(long)]
    json: bool,
    /// Also fetches, builds and times ozz-animation-rs
    #[arg(long)]
    peers: bool,
    /// Runs only these groups of workloads
    #[arg(long, value_name = "GROUP", value_delimiter = ',')]
    only: Vec<Group>,
    /// Makes the town and the other worlds this many times as large
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=10))]
    scale: u8,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Group {
    /// The headline's crowd, drawn in each way
    Crowd,
    /// Crowds of other kinds and sizes
    OtherCrowds,
    /// A town with scenery, errands and messages
    Town,
    /// Particles of every type
    Particles,
    /// A dyed texture
    Pixels,
    /// Aged, armed and other worlds, and rewinding
    Worlds,
    /// Ticks and commands, and opening an archive
    Playback,
}

/// Adds up the time and the allocations of the measured parts of a workload.
#[derive(Default)]
struct Meter {
    seconds: f64,
    allocations: u64,
}

impl Meter {
    fn measure<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let mut result = None;
        let counted = allocation_counter::measure(|| {
            let start = Instant::now();
            result = Some(work());
            self.seconds += start.elapsed().as_secs_f64();
        });
        self.allocations += counted.count_total;
        result.expect("the closure has run")
    }

    fn nanoseconds_each(&self, count: usize) -> f64 {
        self.seconds * 1e9 / count as f64
    }
}

/// The figures so far, and what they are compared with.
struct Bench {
    figures: Figures,
    baselines: Baselines,
    peer: Option<Peer>,
}

impl Bench {
    fn new(peer: Option<Peer>) -> Self {
        Self { figures: Figures::default(), baselines: Baselines::new(), peer }
    }

    /// The machine's speed drifts, so each round times the baselines too.
    fn rounds(&mut self, mut round: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        (0..ROUNDS).try_for_each(|_| {
            self.baselines.measure(&mut self.figures);
            round(self)
        })
    }

    fn add(&mut self, key: &'static str, value: f64) {
        self.figures.add(key, value);
    }

    fn count_allocations(&mut self, count: u64) {
        self.figures.add_to_total("allocations", count as f64);
    }

    fn time_peer(&mut self) -> Result<()> {
        self.peer.as_mut().map_or(Ok(()), |peer| peer.measure(&mut self.figures))
    }

    fn measure(&mut self, group: Group, count: usize) -> Result<()> {
        match group {
            Group::Crowd => crowds::measure(self),
            Group::OtherCrowds => crowds::measure_others(self),
            Group::Town => {
                let mut town = town::Town::new(count)?;
                self.rounds(|bench| town.measure(&mut bench.figures))
            }
            Group::Particles => {
                let mut field = particles::Field::new()?;
                self.rounds(|bench| field.measure(bench))
            }
            Group::Pixels => {
                let texture = pixels::DyedTexture::new()?;
                self.rounds(|bench| {
                    texture.nanoseconds_a_pixel().map(|it| bench.add("pixel_ns", it))
                })
            }
            Group::Worlds => worlds::measure(&mut self.figures, count),
            Group::Playback => {
                let (mut crowd, archive) = (playback::Crowd::new()?, open::LargeArchive::new()?);
                self.rounds(|bench| {
                    let allocations = crowd.measure(&mut bench.figures)?;
                    bench.count_allocations(allocations);
                    archive.measure().map(|open_ms| bench.add("open_ms", open_ms))
                })
            }
        }
    }
}

/// The baseline that the targets are multiples of: the median of a few rounds.
pub(crate) fn glam_ns() -> Result<f64> {
    let mut bench = Bench::new(None);
    bench.rounds(|_| Ok(()))?;
    bench.figures.median("glam_ns").context("the baseline wasn't timed")
}

pub(crate) fn run(args: Args) -> Result<()> {
    let mut bench = Bench::new(args.peers.then(Peer::start).transpose()?);
    let groups = if args.only.is_empty() { Group::value_variants() } else { &args.only };
    for &group in groups {
        bench.measure(group, OBJECTS * usize::from(args.scale))?;
    }
    match args.json {
        true => bench.figures.print_json(),
        false => bench.figures.print_table(),
    }
    bench.figures.check_sums()
}
