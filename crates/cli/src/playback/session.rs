//! The object that is played: new, or from the file that `play --save` writes.

use std::path::Path;

use acanim_dat_schema::{
    AnimationId, Assets, DataId, Frame, LocationId, MotionTableId, PlacementId,
};
use acanim_presenter::{PoseMode, Scene};
use acanim_runtime::save::{SaveFile, Saver};
use acanim_runtime::wire::Anchor;
use acanim_runtime::{ObjectKey, ObjectSpec, World, WorldOptions};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::plan::read_limited;
use super::state::{Floor, PlayState};
use super::{Player, Subject};
use crate::args::{PlayArgs, ReadingName};
use crate::script::FrameRate;

const NOT_OURS: &str = "this saved state wasn't written by `acanim play`";
/// It leaves room to count a whole script's frames on top.
const MAX_FRAME: u32 = u32::MAX / 2;

/// The file's host section. The order of the fields is the file format. The id of an `--animation`
/// follows them, if there is one.
#[derive(Serialize, Deserialize)]
struct Saved {
    setup: Option<u32>,
    table: u32,
    is_inset: bool,
    fps: u32,
    frame: u32,
    distance: f64,
    floor: Option<f32>,
    anchor: Option<u16>,
    uses_keys: bool,
}

/// One object in the middle of being played.
pub(crate) struct Session {
    pub(super) scene: Scene,
    pub(super) key: ObjectKey,
    pub(super) state: PlayState,
}

impl Player<'_> {
    pub(crate) fn to_bytes(&self, subject: &Subject) -> Result<Vec<u8>> {
        let PlayState { frame, distance, floor, anchor, uses_keys } = self.state;
        let saved = Saved {
            setup: subject.setup.map(|id| id.0),
            table: subject.table().map_or(MotionTableId::NONE, |table| table.id()).0,
            is_inset: subject.reading == ReadingName::Inset.into(),
            fps: self.plan.rate.into(),
            frame,
            distance,
            floor: floor.0,
            anchor: anchor.map(|anchor| anchor.0),
            uses_keys,
        };
        let mut own = postcard::to_allocvec(&saved)?;
        if let Some(clip) = &subject.animation {
            own = postcard::to_extend(&clip.id().0, own)?;
        }
        Ok(Saver::new().with(&self.scene).with(&own).finish())
    }
}

impl Session {
    pub(super) fn new(subject: &Subject) -> Result<Self> {
        let options = WorldOptions::default().with_reading(subject.reading);
        let mut world = World::new(subject.assets.clone(), 0.0, options)?;
        let key = world.create(subject.spec).with_context(|| {
            format!("can't make the object ({}); `acanim check` says more", subject.title())
        })?;
        if let Some((_, look)) = &subject.clothing {
            world.dress(key, look.clone())?;
        }
        world.enter_world(key, Frame::IDENTITY, true)?;
        if let Some(item) = &subject.item {
            let item = world.create(ObjectSpec::new(item.id()).with_table(MotionTableId::NONE))?;
            world.attach(item, key, LocationId::RIGHT_HAND, PlacementId::RIGHT_HAND_COMBAT)?;
        }
        Ok(Self { scene: Scene::new(world, PoseMode::Blended), key, state: PlayState::default() })
    }

    /// Reads a file, and fills in the arguments that it settles.
    pub(crate) fn load(path: &Path, assets: &Assets, args: &mut PlayArgs) -> Result<Self> {
        let bytes = read_limited(path, "saved state")?;
        let file = SaveFile::open(&bytes, assets)?;
        let own = file.load::<Vec<u8>>().ok().context(NOT_OURS)?;
        let (saved, rest) = postcard::take_from_bytes::<Saved>(&own).ok().context(NOT_OURS)?;
        let animation = postcard::from_bytes(rest).ok().map(AnimationId);
        args.animation = agree("--animation", args.animation, animation)?;
        let scene: Scene = file.load()?;
        let (key, _) = scene.world().objects().next().context(NOT_OURS)?;
        saved.settle(args, scene.options().between_steps)?;
        Ok(Self { scene, key, state: saved.state().context(NOT_OURS)? })
    }
}

impl Saved {
    fn state(&self) -> Option<PlayState> {
        let is_sound = self.frame <= MAX_FRAME
            && self.distance.is_finite()
            && self.floor.is_none_or(f32::is_finite);
        is_sound.then(|| PlayState {
            frame: self.frame,
            distance: self.distance,
            floor: Floor(self.floor),
            anchor: self.anchor.map(Anchor),
            uses_keys: self.uses_keys,
        })
    }

    /// An argument may be left out or given again, but can't change.
    fn settle(&self, args: &mut PlayArgs, draws_between_steps: bool) -> Result<()> {
        let reading = if self.is_inset { ReadingName::Inset } else { ReadingName::Whole };
        let rate = FrameRate::new(self.fps).context(NOT_OURS)?;
        args.setup = agree("--setup", args.setup, self.setup.map(DataId))?;
        args.table = agree("--table", args.table, Some(MotionTableId(self.table)))?;
        args.reading = agree("--reading", args.reading, Some(reading))?;
        agree("--fps", args.fps, Some(rate))?;
        args.fps = args.fps.or((draws_between_steps || rate != FrameRate::TICKS).then_some(rate));
        Ok(())
    }
}

fn agree<T: PartialEq>(flag: &str, given: Option<T>, saved: Option<T>) -> Result<Option<T>> {
    ensure!(given.is_none() || given == saved, "it was saved with another {flag}: leave that out");
    Ok(saved)
}
