//! A scene of the sample's objects, and the ways in which the workloads fill and run it.

use std::hint::black_box;

use acanim_dat_schema::{Assets, Frame, LocationId, PlacementId, sample};
use acanim_hooks::{Delivery, Sink, SinkResult};
use acanim_motiontable::Request;
use acanim_presenter::{DrawOptions, Draws, Scene, View};
use acanim_runtime::{ObjectFlags, ObjectKey, ObjectSpec, World, WorldOptions};
use anyhow::{Result, ensure};
use glam::{Mat4, Vec3};

use super::playback::first_requests;
use super::{DT, Meter};

/// Enough frames for every link to have played, and every list to have grown.
pub(super) const WARM_UP_FRAMES: usize = 60;

struct Listener;

impl Sink<ObjectKey, Scene> for Listener {
    fn hook(&mut self, delivery: &Delivery<ObjectKey>, _: &Scene) -> SinkResult {
        black_box(delivery);
        Ok(())
    }
}

pub(super) fn human() -> ObjectSpec {
    ObjectSpec::new(sample::HUMAN).with_table(sample::HUMAN_TABLE).with_flags(ObjectFlags::CREATURE)
}

/// A place for each of a crowd, within 50 m of the origin either way.
pub(super) fn spot(index: usize) -> Vec3 {
    Vec3::new((index % 100) as f32 - 50.0, (index / 100 % 100) as f32 - 50.0, 0.0)
}

/// A view from above of a strip that runs north through the middle of a crowd.
pub(super) fn strip(width: f32) -> View {
    let view_projection = Mat4::from_scale(Vec3::new(2.0 / width, 1e-4, 1e-4));
    View::new(Vec3::Z * 100.0, view_projection).expect("the matrix is finite")
}

/// What each frame draws.
pub(super) enum Sight {
    Nothing,
    In(View),
    Only(Vec<ObjectKey>),
}

pub(super) struct Stage {
    pub(super) scene: Scene,
    pub(super) sight: Sight,
    pub(super) draws: Draws,
}

impl Stage {
    /// It draws nothing until it is given a sight.
    pub(super) fn new(assets: &Assets) -> Result<Self> {
        let world = World::new(assets.clone(), 0.0, WorldOptions::default())?;
        let scene = Scene::with_options(world, DrawOptions::SMOOTH);
        Ok(Self { scene, sight: Sight::Nothing, draws: Draws::new() })
    }

    pub(super) fn world(&mut self) -> &mut World {
        self.scene.world_mut()
    }

    pub(super) fn enter(&mut self, spec: ObjectSpec, origin: Vec3) -> Result<ObjectKey> {
        let key = self.world().create(spec)?;
        self.world().enter_world(key, Frame::at(origin), true)?;
        Ok(key)
    }

    pub(super) fn enter_static(&mut self, index: usize) -> Result<ObjectKey> {
        self.enter(ObjectSpec::new(sample::SWORD).with_flags(ObjectFlags::STATIC), spot(index))
    }

    /// A human who is started through the interpreter, and moves as in the tick workload.
    pub(super) fn enter_mover(&mut self, spec: ObjectSpec, index: usize) -> Result<ObjectKey> {
        let key = self.enter(spec, spot(index))?;
        self.start(key, index).map(|()| key)
    }

    /// Has it move as object `index` of the tick workload does.
    pub(super) fn start(&mut self, key: ObjectKey, index: usize) -> Result<()> {
        for request in first_requests(index) {
            if let Request::Do(motion, speed) = request {
                self.world().controls(key)?.start(motion, speed)?;
            }
        }
        Ok(())
    }

    pub(super) fn arm(&mut self, human: ObjectKey) -> Result<()> {
        let sword = self.world().create(ObjectSpec::new(sample::SWORD))?;
        let (location, placement) = (LocationId::RIGHT_HAND, PlacementId::RIGHT_HAND_COMBAT);
        Ok(self.world().attach(sword, human, location, placement)?)
    }

    /// Removes an object with whatever it holds.
    pub(super) fn remove(&mut self, key: ObjectKey) -> Result<()> {
        while let Some(&child) = self.world().object(key)?.children().last() {
            self.world().remove(child)?;
        }
        Ok(self.world().remove(key)?)
    }

    pub(super) fn tick(&mut self) -> Result<()> {
        self.frame(DT, true)
    }

    pub(super) fn ticks(&mut self, count: usize) -> Result<()> {
        (0..count).try_for_each(|_| self.tick())
    }

    /// A tick's time, in this many frames.
    pub(super) fn frames(&mut self, count: usize) -> Result<()> {
        (1..=count).try_for_each(|frame| self.frame(DT / count as f64, frame == count))
    }

    pub(super) fn frame(&mut self, dt: f64, is_tick: bool) -> Result<()> {
        let report =
            self.scene.frame(self.scene.world().now() + dt, &mut (), &mut [&mut Listener])?;
        let is_sound = report.ticked == is_tick && report.problems.is_empty();
        ensure!(is_sound, "the frame went wrong: {report:?}");
        match &self.sight {
            Sight::Nothing => {}
            Sight::In(view) => self.scene.draw(view, &mut self.draws),
            Sight::Only(keys) => self.scene.draw_some(keys, &View::EVERYTHING, &mut self.draws),
        }
        black_box(&self.draws);
        Ok(())
    }
}

/// Times `count` runs of `frame`, after a few that bring its data back into the caches.
pub(super) fn time_frames(count: usize, mut frame: impl FnMut() -> Result<()>) -> Result<Meter> {
    (0..count.div_ceil(4)).try_for_each(|_| frame())?;
    let mut meter = Meter::default();
    meter.measure(|| (0..count).try_for_each(|_| frame()))?;
    Ok(meter)
}
