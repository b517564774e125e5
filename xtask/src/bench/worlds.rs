//! Worlds as games have them: aged, full of scenery, armed and rewound. Each is a ratio to a plain
//! crowd that is timed in turn with it. Every frame is a tick, and draws the crowd.

use acanim_dat_schema::{Assets, Frame, sample};
use acanim_presenter::View;
use acanim_runtime::ObjectKey;
use anyhow::Result;
use glam::Vec3;

use super::stage::{Sight, Stage, WARM_UP_FRAMES, human, spot, time_frames};
use super::{DT, Figures, Meter, ROUNDS};

const FRAMES: usize = 8;
pub(super) const AGEING_FRAMES: usize = 200;
/// Idle objects for each of the crowd.
const IDLE_EACH: usize = 19;

/// A warm crowd of `count`. `beside` adds whatever is made in turn with each of them.
pub(super) fn crowd(
    stage: Result<Stage>,
    count: usize,
    mut beside: impl FnMut(&mut Stage, usize, ObjectKey) -> Result<()>,
) -> Result<(Stage, Vec<ObjectKey>)> {
    let (mut stage, mut keys) = (stage?, Vec::new());
    for index in 0..count {
        let key = *keys.push_mut(stage.enter_mover(human(), index)?);
        beside(&mut stage, index, key)?;
    }
    stage.ticks(WARM_UP_FRAMES)?;
    Ok((stage, keys))
}

pub(super) fn alone(_: &mut Stage, _: usize, _: ObjectKey) -> Result<()> {
    Ok(())
}

/// Runs frames in each of which a random 1% of `keys` are removed, and made again by `make`.
fn age(
    stage: &mut Stage,
    keys: &mut [ObjectKey],
    mut make: impl FnMut(&mut Stage, usize) -> Result<ObjectKey>,
) -> Result<()> {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..AGEING_FRAMES {
        let chosen = random.choose_multiple(0..keys.len(), keys.len() / 100);
        chosen.iter().try_for_each(|&index| stage.remove(keys[index]))?;
        for index in chosen {
            keys[index] = make(stage, index)?;
        }
        stage.tick()?;
    }
    stage.ticks(WARM_UP_FRAMES)
}

pub(super) fn measure(figures: &mut Figures, count: usize) -> Result<()> {
    let assets = sample::assets()?;
    measure_crowds(figures, &assets, count)?;
    measure_scenery(figures, &assets, count / 2)?;
    measure_distant(figures, &assets, count / 2)?;
    measure_emptied(figures, &assets, count * 5)?;
    measure_rollback(figures, &assets, count / 10)
}

/// Has the frames draw the crowd, but nothing else.
fn watched((mut stage, keys): (Stage, Vec<ObjectKey>)) -> Stage {
    stage.sight = Sight::Only(keys);
    stage
}

fn add_ratio(figures: &mut Figures, key: &'static str, meter: &Meter, base: &Meter) {
    figures.add(key, meter.seconds / base.seconds);
    figures.add_to_total("allocations", meter.allocations as f64);
}

fn measure_crowds(figures: &mut Figures, assets: &Assets, count: usize) -> Result<()> {
    let (mut fresh, _) = crowd(Stage::new(assets), count, alone)?;
    let (mut armed, _) = crowd(Stage::new(assets), count, |stage, _, key| stage.arm(key))?;
    let (mut aged, mut keys) = crowd(Stage::new(assets), count, alone)?;
    age(&mut aged, &mut keys, |stage, index| stage.enter_mover(human(), index))?;
    for stage in [&mut fresh, &mut armed, &mut aged] {
        stage.sight = Sight::In(View::EVERYTHING);
    }
    for _ in 0..ROUNDS {
        let base = time_frames(FRAMES, || fresh.tick())?;
        add_ratio(figures, "aged", &time_frames(FRAMES, || aged.tick())?, &base);
        add_ratio(figures, "armed", &time_frames(FRAMES, || armed.tick())?, &base);
    }
    Ok(())
}

fn measure_scenery(figures: &mut Figures, assets: &Assets, count: usize) -> Result<()> {
    let mut lone = watched(crowd(Stage::new(assets), count, alone)?);
    let mut scenery = watched(crowd(Stage::new(assets), count, |stage, index, _| {
        (0..IDLE_EACH).try_for_each(|_| stage.enter_static(index).map(drop))
    })?);
    let mut sword = scenery.enter_static(0)?;
    scenery.tick()?;
    for _ in 0..ROUNDS {
        let base = time_frames(FRAMES, || lone.tick())?;
        add_ratio(figures, "scenery", &time_frames(FRAMES, || scenery.tick())?, &base);
        let churn = time_frames(FRAMES, || {
            let new = scenery.enter_static(0)?;
            scenery.remove(std::mem::replace(&mut sword, new))?;
            scenery.tick()
        })?;
        figures.add("churn", churn.seconds / base.seconds);
    }
    Ok(())
}

fn measure_distant(figures: &mut Figures, assets: &Assets, count: usize) -> Result<()> {
    let (mut lone, lone_keys) = crowd(Stage::new(assets), count, alone)?;
    let mut stage = Stage::new(assets)?;
    stage.world().set_viewer(Some(Vec3::ZERO))?;
    let (mut distant, keys) = crowd(Ok(stage), count, |stage, index, _| {
        let far_off = Vec3::X * 500.0 + spot(index).with_x(0.0);
        (0..IDLE_EACH).try_for_each(|_| stage.enter(human(), far_off).map(drop))
    })?;
    (lone.sight, distant.sight) = (Sight::Only(lone_keys.clone()), Sight::Only(keys.clone()));
    for _ in 0..ROUNDS {
        // Otherwise the runners would leave the viewer's range, and stop costing anything.
        gather(&mut lone, &lone_keys)?;
        gather(&mut distant, &keys)?;
        let base = time_frames(FRAMES, || lone.tick())?;
        let meter = time_frames(FRAMES, || {
            // The viewer runs, as a player does.
            let viewer = distant.world().viewer().unwrap_or_default() + Vec3::X * 4.0 * DT as f32;
            distant.world().set_viewer(Some(viewer.with_x(viewer.x % 10.0)))?;
            distant.tick()
        })?;
        add_ratio(figures, "distant", &meter, &base);
        let active = distant.scene.world().objects().filter(|(_, it)| it.is_active()).count();
        anyhow::ensure!(active == count, "{active} of a crowd of {count} are being stepped");
    }
    Ok(())
}

fn gather(stage: &mut Stage, keys: &[ObjectKey]) -> Result<()> {
    for (index, &key) in keys.iter().enumerate() {
        stage.world().set_root(key, Frame::at(spot(index)))?;
    }
    Ok(())
}

/// The survivor is the last that was made, so it has the highest slot.
fn measure_emptied(figures: &mut Figures, assets: &Assets, removed: usize) -> Result<()> {
    let mut new = watched(crowd(Stage::new(assets), 1, alone)?);
    let mut emptied = Stage::new(assets)?;
    let keys: Vec<_> =
        (0..removed).map(|index| emptied.enter_static(index)).collect::<Result<_>>()?;
    let mut emptied = watched(crowd(Ok(emptied), 1, alone)?);
    keys.into_iter().try_for_each(|key| emptied.remove(key))?;
    for _ in 0..ROUNDS {
        let base = time_frames(1000, || new.tick())?;
        add_ratio(figures, "emptied", &time_frames(1000, || emptied.tick())?, &base);
    }
    Ok(())
}

/// Each rewind undoes one frame, so every object differs from its checkpoint.
fn measure_rollback(figures: &mut Figures, assets: &Assets, count: usize) -> Result<()> {
    let mut stage = watched(crowd(Stage::new(assets), count, alone)?);
    let mut checkpoint = stage.scene.checkpoint();
    for _ in 0..ROUNDS {
        let base = time_frames(FRAMES, || stage.tick())?;
        let (mut saving, mut rewinding) = (Meter::default(), Meter::default());
        for _ in 0..FRAMES {
            saving.measure(|| stage.scene.checkpoint_into(&mut checkpoint));
            stage.tick()?;
            rewinding.measure(|| stage.scene.rewind(&checkpoint));
            stage.tick()?;
        }
        figures.add("checkpoint", saving.seconds / base.seconds);
        figures.add("rewind", rewinding.seconds / base.seconds);
    }
    Ok(())
}
