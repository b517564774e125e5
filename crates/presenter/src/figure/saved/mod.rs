//! A figure as a saved file has it. The order of the fields is the file format.

mod version_1;

use std::sync::Arc;

use acanim_dat_schema::shared::Shared;
use acanim_dat_schema::{AnimationId, Assets, Clip, Frame, MAX_COORDINATE, PartBlock};
use acanim_hooks::limits::SCALE;
use acanim_runtime::limits::SAVED_EXTRA_PARTS;
use acanim_runtime::save::{
    RestoreError, SaveError, SaveFile, Saveable, Saver, require, restore_frame, restore_model,
    restore_trail,
};
use acanim_runtime::stage::{Revision, Trail};
use serde::{Deserialize, Serialize};
pub(crate) use version_1::FigureOfVersion1;

use super::Figure;
use super::poses::{KeptSample, Leftover, Poses, Run};
use super::roots::Roots;

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedFigure {
    model: u32,
    roots: Roots,
    due: f64,
    pace: f32,
    scale: f32,
    poses: SavedPoses,
    seen: Revision,
    trail: Option<Trail>,
}

#[derive(Serialize, Deserialize)]
struct SavedPoses {
    part_count: u32,
    /// `None` if it is the same as the newer.
    older: Option<SavedSample>,
    newer: SavedSample,
    run: Run,
    /// Every part, or none if no clip has left any behind.
    leftover: Vec<Frame>,
}

#[derive(Serialize, Deserialize)]
enum SavedSample {
    None,
    Keyframes {
        animation: u32,
        from: u32,
        to: u32,
        weight: f32,
    },
    /// A placement, which has no id to be found by.
    Still(Vec<Frame>),
}

fn save_parts(blocks: &[PartBlock], count: usize) -> Vec<Frame> {
    let part = |index: usize| Some(blocks.get(index / PartBlock::LANES)?.get(index));
    (0..count).map_while(part).collect()
}

fn restore_parts(parts: &[Frame]) -> Result<Clip, RestoreError> {
    let part = |&saved: &Frame| {
        let part = restore_frame(saved, "pose")?;
        // A blend can round just past the largest coordinate.
        require(part.origin.abs().max_element() <= 2.0 * MAX_COORDINATE, "pose").map(|()| part)
    };
    Ok(Clip::of_pose(&parts.iter().map(part).collect::<Result<Vec<Frame>, _>>()?))
}

impl SavedFigure {
    pub(crate) fn of(figure: &Figure, saver: &mut Saver) -> Self {
        saver.note_model(&figure.model);
        Self {
            model: figure.model.id().0,
            roots: figure.roots,
            due: figure.due,
            pace: figure.pace,
            scale: figure.scale,
            poses: SavedPoses::of(&figure.poses, saver),
            seen: figure.seen,
            trail: figure.trail,
        }
    }

    pub(crate) fn restore(self, assets: &Assets) -> Result<Figure, RestoreError> {
        let Self { roots, due, pace, scale, .. } = self;
        let model = restore_model(self.model, assets)?;
        let extra_parts = (self.poses.part_count as usize).saturating_sub(model.meshes().len());
        require(extra_parts <= SAVED_EXTRA_PARTS.max(), "list of parts")?;
        let poses = self.poses.restore(assets)?;
        require(scale.abs() <= SCALE.max() as f32, "scale")?;
        restore_frame(roots.older, "drawn root")?;
        restore_frame(roots.newer, "drawn root")?;
        require(roots.stepped.is_finite(), "drawn root")?;
        let trail = self.trail.map(restore_trail).transpose()?;
        let can_blend = (roots.newer.origin - roots.older.origin).is_finite() || pace == 0.0;
        require(due.is_finite() && pace >= 0.0 && can_blend, "glide between steps")?;
        let (model, seen) = (Shared(model), self.seen);
        let gliding = Default::default();
        let mut figure = Figure { roots, due, pace, gliding, scale, poses, model, seen, trail };
        figure.note_glide();
        Ok(figure)
    }
}

impl SavedPoses {
    fn of(poses: &Poses, saver: &mut Saver) -> Self {
        let is_still = !poses.differ() && poses.run.played == 0.0;
        Self {
            part_count: poses.part_count as u32,
            older: (!is_still).then(|| SavedSample::of(&poses.older, saver)),
            newer: SavedSample::of(&poses.newer, saver),
            run: poses.run,
            leftover: save_parts(poses.kept(), poses.part_count),
        }
    }

    fn restore(self, assets: &Assets) -> Result<Poses, RestoreError> {
        let (run, part_count) = (self.run, self.part_count as usize);
        require(run.low <= run.high && run.high < i32::MAX as u32, "sample")?;
        require([0, part_count].contains(&self.leftover.len()), "pose")?;
        let newer = self.newer.restore(assets)?;
        let older = self.older.map_or_else(|| Ok(newer.clone()), |it| it.restore(assets))?;
        let leftover = (!self.leftover.is_empty()).then(|| restore_parts(&self.leftover));
        let leftover = leftover.transpose()?.map(|it| Leftover::new(it.blocks(0).iter().copied()));
        Ok(Poses { older, newer, run, leftover, part_count })
    }
}

impl SavedSample {
    fn of(sample: &KeptSample, saver: &mut Saver) -> Self {
        let Some(clip) = &sample.clip else { return Self::None };
        if clip.id() == AnimationId::NONE {
            return Self::Still(save_parts(clip.blocks(0), clip.part_count()));
        }
        saver.note_clip(clip);
        let KeptSample { from, to, weight, .. } = *sample;
        Self::Keyframes { animation: clip.id().0, from, to, weight }
    }

    fn restore(self, assets: &Assets) -> Result<KeptSample, RestoreError> {
        Ok(match self {
            Self::None => KeptSample::default(),
            Self::Keyframes { animation, from, to, weight } => {
                let clip: Arc<Clip> = assets.load(AnimationId(animation))?;
                let is_in_clip = (from.max(to) as usize) < clip.frame_count();
                require(is_in_clip && (0.0..=1.0).contains(&weight), "sample")?;
                KeptSample { clip: Some(Shared(clip)), from, to, weight }
            }
            Self::Still(parts) => {
                let clip = Some(Shared(Arc::new(restore_parts(&parts)?)));
                KeptSample { clip, ..KeptSample::default() }
            }
        })
    }
}

impl Saveable for Figure {
    const SECTION: &str = "figure";

    fn write(&self, saver: &mut Saver) {
        let saved = SavedFigure::of(self, saver);
        saver.write_section(Self::SECTION, &saved);
    }

    fn read(file: &SaveFile<'_>, index: usize) -> Result<Self, SaveError> {
        let saved: SavedFigure = match file.version() {
            1 => file.read_section::<FigureOfVersion1>(Self::SECTION, index)?.migrate()?,
            _ => file.read_section(Self::SECTION, index)?,
        };
        Ok(saved.restore(file.assets())?)
    }
}
