//! A figure as a saved file has it. The order of the fields is the file format.

use acanim_dat_schema::{Assets, Frame, MAX_COORDINATE};
use acanim_runtime::save::{
    RestoreError, SaveError, SaveFile, Saveable, SavedRevision, SavedTrail, Saver, require,
    restore_frame, restore_model,
};
use serde::{Deserialize, Serialize};

use super::Figure;
use super::tween::{Kept, Tween};
use crate::Pose;
use crate::pose::{Blocks, Next};

/// A transform, as a record has it.
type SavedFrame = [f32; 7];

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedFigure {
    model: u32,
    root: SavedFrame,
    scale: f32,
    /// Before any scale.
    parts: Vec<SavedFrame>,
    seen: SavedRevision,
    tween: Option<SavedTween>,
}

#[derive(Serialize, Deserialize)]
struct SavedTween {
    /// The root and the parts of the older step, and of the newer.
    steps: [(SavedFrame, Vec<SavedFrame>); 2],
    interval: f64,
    is_gliding: bool,
    trail: SavedTrail,
    stepped_root: SavedFrame,
}

fn save_parts(parts: &Blocks, count: usize) -> Vec<SavedFrame> {
    (0..count).filter_map(|index| parts.part(index)).map(Into::into).collect()
}

fn restore_parts(parts: &[SavedFrame]) -> Result<Blocks, RestoreError> {
    let part = |&saved: &SavedFrame| {
        let part = restore_frame(saved, "pose")?;
        // A blend can round just past the largest coordinate.
        require(part.origin.abs().max_element() <= 2.0 * MAX_COORDINATE, "pose").map(|()| part)
    };
    let mut blocks = Blocks(Vec::new());
    blocks.fill(parts.iter().map(part).collect::<Result<Vec<Frame>, _>>()?.into_iter());
    Ok(blocks)
}

impl SavedFigure {
    pub(crate) fn of(figure: &Figure, saver: &mut Saver) -> Self {
        let (pose, count) = (&figure.pose, figure.pose.part_count());
        saver.note_model(pose.model());
        let step = |kept: &Kept| (kept.root.into(), save_parts(&kept.parts, count));
        Self {
            model: pose.model().id().0,
            root: figure.root.into(),
            scale: pose.scale(),
            parts: save_parts(&Blocks::of(pose), count),
            seen: figure.seen.into(),
            tween: figure.tween.as_ref().map(|tween| SavedTween {
                steps: [step(&tween.older), step(&tween.newer)],
                interval: tween.interval,
                is_gliding: tween.is_gliding,
                trail: tween.trail.into(),
                stepped_root: tween.stepped_root.into(),
            }),
        }
    }

    pub(crate) fn restore(self, assets: &Assets) -> Result<Figure, RestoreError> {
        let count = self.parts.len();
        let mut pose = Pose::at_rest(count, restore_model(self.model, assets)?, None);
        pose.blend(&restore_parts(&self.parts)?, None, Next::default());
        require(pose.set_scale(self.scale).is_ok(), "scale")?;
        let tween = self.tween.map(|tween| tween.restore(count).map(Box::new)).transpose()?;
        let root = restore_frame(self.root, "drawn root")?;
        Ok(Figure { root, pose, seen: self.seen.into(), tween, root_changes: 0, part_changes: 0 })
    }
}

impl SavedTween {
    fn restore(self, part_count: usize) -> Result<Tween, RestoreError> {
        let [older, newer] = self.steps.map(|(root, parts)| {
            require(parts.len() == part_count, "pose")?;
            let root = restore_frame(root, "drawn root")?;
            restore_parts(&parts).map(|parts| Kept { root, parts })
        });
        let (older, newer) = (older?, newer?);
        let can_blend = (newer.root.origin - older.root.origin).is_finite() || self.interval == 0.0;
        require(self.interval.is_finite() && can_blend, "glide between steps")?;
        Ok(Tween {
            parts_differ: older.parts.differs_from(&newer.parts, part_count),
            older,
            newer,
            interval: self.interval,
            is_gliding: self.is_gliding,
            trail: self.trail.restore()?,
            stepped_root: restore_frame(self.stepped_root, "drawn root")?,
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
        Ok(file.read_section::<SavedFigure>(Self::SECTION, index)?.restore(file.assets())?)
    }
}
