//! The workloads of `docs/performance.md`, run through the public API.

mod frame;
mod open;
mod playback;
mod posing;
mod report;
mod stage;
mod town;
mod worlds;

use std::time::Instant;

use anyhow::Result;
use frame::Crowd;
use report::Figures;

const ROUNDS: usize = 11;
const OBJECTS: usize = 10_000;
const PARTS: usize = 34;
const DT: f64 = 1.0 / 30.0;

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

/// The baseline that the targets are multiples of: the median of a few rounds.
pub(crate) fn glam_ns() -> Result<f64> {
    let (mut figures, mut posing) = (Figures::default(), posing::Crowd::new()?);
    (0..ROUNDS).for_each(|_| posing.measure(&mut figures));
    Ok(figures.median("glam_ns"))
}

/// `scale` multiplies the size of the town and of the other worlds as games have them.
pub(crate) fn run(json: bool, scale: usize) -> Result<()> {
    let mut figures = Figures::default();
    let (mut posing, mut playback, archive) =
        (posing::Crowd::new()?, playback::Crowd::new()?, open::LargeArchive::new()?);
    let (mut crowd, mut small_crowd) = (Crowd::new(OBJECTS)?, Crowd::new(OBJECTS / 10)?);
    let mut town = town::Town::new(OBJECTS * scale)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
    figures.add("object_bytes", crowd.bytes_each());
    // The machine's speed drifts, so each round takes every figure, the baselines too.
    for _ in 0..ROUNDS {
        posing.measure(&mut figures);
        let allocations = playback.measure(&mut figures)?;
        let (frame_ns, frame_allocations) = crowd.measure(20, false)?;
        figures.add("frame_ns", frame_ns);
        figures.add("frame_threads_ns", pool.install(|| crowd.measure(20, true))?.0);
        figures.add("frame_small_ns", small_crowd.measure(200, false)?.0);
        figures.add_to_total("allocations", (allocations + frame_allocations) as f64);
        town.measure(&mut figures)?;
        figures.add("open_ms", archive.measure()?);
    }
    drop(town);
    worlds::measure(&mut figures, OBJECTS * scale)?;
    let mut large_crowd = Crowd::new(OBJECTS * 10)?;
    for _ in 0..ROUNDS {
        figures.add("frame_large_ns", large_crowd.measure(3, false)?.0);
    }
    figures.print(json);
    figures.check_sums()
}
