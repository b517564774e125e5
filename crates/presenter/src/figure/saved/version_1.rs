//! Version 1 of a saved figure, which stores every part's pose. Version 2 stores positions in
//! clips.

use acanim_dat_schema::Frame;
use acanim_runtime::save::{RestoreError, require, restore_frame, restore_trail};
use acanim_runtime::stage::{Revision, Trail};
use serde::Deserialize;

use super::{Roots, SavedFigure, SavedPoses, SavedSample, restore_parts};

#[derive(Deserialize)]
pub(crate) struct FigureOfVersion1 {
    model: u32,
    root: Frame,
    scale: f32,
    /// As they were last drawn, before any scale.
    parts: Vec<Frame>,
    seen: Revision,
    steps: Option<Steps>,
}

/// The last two steps, if it was being drawn between them.
#[derive(Deserialize)]
struct Steps {
    /// The root and the parts of each.
    older: (Frame, Vec<Frame>),
    newer: (Frame, Vec<Frame>),
    interval: f64,
    is_gliding: bool,
    trail: Trail,
    stepped_root: Frame,
}

impl FigureOfVersion1 {
    /// Each step's parts become a still pose, which the body's next steps replace.
    pub(crate) fn migrate(self) -> Result<SavedFigure, RestoreError> {
        let Self { model, root, scale, parts, seen, steps } = self;
        // A glide replaces these two, but a file in which they are wrong is damaged all the same.
        restore_parts(&parts)?;
        let roots = Roots::at(restore_frame(root, "drawn root")?);
        let poses = SavedPoses {
            part_count: parts.len() as u32,
            older: None,
            newer: SavedSample::Still(parts),
            run: Default::default(),
            leftover: Vec::new(),
        };
        let still =
            SavedFigure { model, roots, due: 0.0, pace: 0.0, scale, poses, seen, trail: None };
        match steps {
            Some(steps) => steps.add_to(still),
            None => Ok(still),
        }
    }
}

impl Steps {
    fn add_to(self, still: SavedFigure) -> Result<SavedFigure, RestoreError> {
        let Self { older, newer, interval, .. } = self;
        let part_count = still.poses.part_count as usize;
        require(older.1.len() == part_count && newer.1.len() == part_count, "pose")?;
        require(interval.is_finite(), "glide between steps")?;
        let stepped = restore_frame(self.stepped_root, "drawn root")?.origin;
        let trail = restore_trail(self.trail)?;
        let poses = SavedPoses {
            older: Some(SavedSample::Still(older.1)),
            newer: SavedSample::Still(newer.1),
            ..still.poses
        };
        Ok(SavedFigure {
            roots: Roots { older: older.0, newer: newer.0, stepped },
            due: trail.stepped_at + interval,
            pace: if self.is_gliding && interval > 0.0 { 1.0 / interval as f32 } else { 0.0 },
            poses,
            trail: Some(trail),
            ..still
        })
    }
}
