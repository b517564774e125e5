//! Crowds as a renderer pays for them: from taking the time to a world matrix for each part in view.

use std::hint::black_box;

use acanim_dat_schema::records::Animation;
use acanim_dat_schema::{Assets, sample};
use acanim_motiontable::Table;
use acanim_presenter::{Draws, View};
use acanim_runtime::{ObjectFlags, ObjectKey, ObjectSpec};
use anyhow::Result;
use glam::Affine3A;

use super::stage::{Sight, Stage, WARM_UP_FRAMES, human, strip, time_frames};
use super::worlds::{alone, crowd};
use super::{Bench, DT, OBJECTS, PARTS};

/// Frames to a tick, at 120 frames a second.
const FAST: usize = 4;

/// The crowd of the headline, drawn in each of the ways that a host may draw it.
pub(super) fn measure(bench: &mut Bench) -> Result<()> {
    let assets = sample::assets()?;
    // Shared, and so no part of an object's size.
    assets.load::<Table>(sample::HUMAN_TABLE)?;
    let mut made = None;
    let memory =
        allocation_counter::measure(|| made = Some(crowd(Stage::new(&assets), OBJECTS, alone)));
    let (mut stage, keys) = made.expect("the closure has run")?;
    bench.add("object_bytes", (memory.bytes_current as f64 / OBJECTS as f64).ceil());

    let few: Vec<_> = (0..OBJECTS / 20).map(|k| keys[20 * k + k % 4]).collect();
    let (mut listed, mut halves) = (Vec::<Affine3A>::new(), [Draws::new(), Draws::new()]);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
    bench.rounds(|bench| {
        let mut time = |key, ticks, frames, sight| {
            stage.sight = sight;
            time_parts(bench, key, ticks, frames * OBJECTS * PARTS, || stage.frames(frames))
        };
        time("drawn_30hz_ns", 8, 1, Sight::In(View::EVERYTHING))?;
        time("drawn_few_ns", 12, FAST, Sight::Only(few.clone()))?;
        time("drawn_culled_ns", 12, FAST, Sight::In(strip(1.0)))?;
        time("drawn_ns", 3, FAST, Sight::In(View::EVERYTHING))?;
        stage.sight = Sight::Nothing;
        let mut time_with = |bench: &mut Bench, key, draw: &mut dyn FnMut(&Stage)| {
            time_parts(bench, key, 3, FAST * OBJECTS * PARTS, || {
                (1..=FAST).try_for_each(|frame| {
                    stage.frame(DT / FAST as f64, frame == FAST).map(|()| draw(&stage))
                })
            })
        };
        pool.install(|| {
            time_with(bench, "drawn_threads_ns", &mut |it| draw_halves(it, &keys, &mut halves))
        })?;
        time_with(bench, "drawn_list_ns", &mut |stage| draw_lists(stage, &mut listed))?;
        bench.time_peer()
    })
}

/// Times `ticks` runs of `tick`, each of which draws `parts`.
fn time_parts(
    bench: &mut Bench,
    key: &'static str,
    ticks: usize,
    parts: usize,
    tick: impl FnMut() -> Result<()>,
) -> Result<()> {
    let meter = time_frames(ticks, tick)?;
    bench.add(key, meter.nanoseconds_each(ticks * parts));
    bench.count_allocations(meter.allocations);
    Ok(())
}

fn draw_lists(stage: &Stage, matrices: &mut Vec<Affine3A>) {
    matrices.clear();
    for (_, posed) in stage.scene.iter() {
        for part in posed.draw_list() {
            matrices.push(posed.root().to_affine() * part.visual);
        }
    }
    black_box(matrices);
}

fn draw_halves(stage: &Stage, keys: &[ObjectKey], [first, second]: &mut [Draws; 2]) {
    let (scene, (low, high)) = (&stage.scene, keys.split_at(keys.len() / 2));
    rayon::join(
        || scene.draw_some(low, &View::EVERYTHING, black_box(first)),
        || scene.draw_some(high, &View::EVERYTHING, black_box(second)),
    );
}

/// Crowds of other kinds and sizes, each timed as the headline is.
pub(super) fn measure_others(bench: &mut Bench) -> Result<()> {
    let assets = sample::assets()?;
    let plain = |assets, count| Ok(crowd(Stage::new(assets), count, alone)?.0);
    let armed = || Ok(crowd(Stage::new(&assets), OBJECTS, |stage, _, key| stage.arm(key))?.0);
    let short = short_clips();
    let crowds: [(&str, &dyn Fn() -> Result<Stage>); 6] = [
        ("drawn_out_of_step_ns", &|| out_of_step(&assets, human())),
        ("drawn_short_clips_ns", &|| out_of_step(&short, human())),
        ("drawn_3_parts_ns", &|| out_of_step(&assets, three_parts())),
        ("drawn_armed_ns", &armed),
        ("drawn_100_ns", &|| plain(&assets, 100)),
        ("drawn_100000_ns", &|| plain(&assets, 100_000)),
    ];
    for (key, make) in crowds {
        let mut stage = make()?;
        stage.sight = Sight::In(View::EVERYTHING);
        stage.frames(FAST)?;
        let parts = FAST * stage.draws.parts().len();
        let ticks = (2 * FAST * OBJECTS * PARTS).div_ceil(parts);
        bench.rounds(|bench| time_parts(bench, key, ticks, parts, || stage.frames(FAST)))?;
    }
    Ok(())
}

fn three_parts() -> ObjectSpec {
    ObjectSpec::new(sample::SWORD).with_table(sample::HUMAN_TABLE).with_flags(ObjectFlags::CREATURE)
}

/// The sample, with no animation of more than 17 parts.
fn short_clips() -> Assets {
    let mut records = sample::records();
    let animations: Vec<Animation> =
        records.iter().filter_map(|record| record.clone().try_into().ok()).collect();
    for mut animation in animations {
        animation.num_parts = animation.num_parts.min(17);
        animation.frames.iter_mut().for_each(|keyframe| keyframe.parts.truncate(17));
        records.insert(animation);
    }
    Assets::new(records)
}

/// A crowd in which neighbours neither do the same nor are at the same keyframe.
fn out_of_step(assets: &Assets, spec: ObjectSpec) -> Result<Stage> {
    let (mut stage, mut random) = (Stage::new(assets)?, fastrand::Rng::with_seed(4));
    let keys = (0..OBJECTS).map(|index| stage.enter(spec, super::stage::spot(index)));
    let mut keys = keys.collect::<Result<Vec<_>>>()?;
    random.shuffle(&mut keys);
    for starting in keys.chunks(OBJECTS / 50) {
        starting.iter().try_for_each(|&key| stage.start(key, random.usize(..)))?;
        stage.frame(DT * (1.0 + random.f64()), true)?;
    }
    stage.ticks(WARM_UP_FRAMES)?;
    Ok(stage)
}
