//! A scene as a saved file has it: a world's section, and one for its poses. The order of the fields
//! is the file format.

use acanim_runtime::save::{RestoreError, SaveError, SaveFile, Saveable, Saver};
use acanim_runtime::{ObjectKey, World};
use serde::{Deserialize, Serialize};

use super::Scene;
use super::entry::{Entry, Hold};
use crate::figure::saved::{FigureOfVersion1, SavedFigure};
use crate::{DrawOptions, Figure, PoseMode};

/// Its versions differ only in their figures.
#[derive(Serialize, Deserialize)]
struct SavedScene<F> {
    /// How many of the file's worlds come before its own.
    world: u32,
    is_blended: bool,
    between_steps: bool,
    /// Whether the poses are those of the world's latest frame.
    is_up_to_date: bool,
    /// Each object's key, whether it is shown, and its figure.
    entries: Vec<(ObjectKey, bool, F)>,
}

/// A file with a scene in it can also be loaded as a bare [`World`].
impl Saveable for Scene {
    const SECTION: &str = "scene";

    fn write(&self, saver: &mut Saver) {
        let world = saver.count::<World>() as u32;
        self.world.write(saver);
        let is_this_world = self.recorded.world == *self.world.id();
        let entries = (0..self.entries.len()).filter_map(|slot| self.entries.get(slot));
        let entries = entries.filter(|entry| is_this_world && self.world.get(entry.key).is_some());
        let saved = SavedScene {
            world,
            is_blended: self.options.mode == PoseMode::Blended,
            between_steps: self.options.between_steps,
            is_up_to_date: self.holds_this_frame(),
            entries: entries
                .map(|it| (it.key, it.is_shown, SavedFigure::of(&it.figure, saver)))
                .collect(),
        };
        saver.write_section(Self::SECTION, &saved);
    }

    fn read(file: &SaveFile<'_>, index: usize) -> Result<Self, SaveError> {
        let assets = file.assets();
        match file.version() {
            1 => Self::load(file, index, |old: FigureOfVersion1| old.migrate()?.restore(assets)),
            _ => Self::load(file, index, |figure: SavedFigure| figure.restore(assets)),
        }
    }
}

impl Scene {
    fn load<'a, F: Deserialize<'a>>(
        file: &SaveFile<'a>,
        index: usize,
        restore: impl Fn(F) -> Result<Figure, RestoreError>,
    ) -> Result<Self, SaveError> {
        let saved: SavedScene<F> = file.read_section(Self::SECTION, index)?;
        // Otherwise a small file could have one large world built over and over.
        if let Some(earlier) = index.checked_sub(1)
            && file.read_first_field::<u32>(Self::SECTION, earlier)? >= saved.world
        {
            return Err(SaveError::Malformed(Self::SECTION));
        }
        let mode = if saved.is_blended { PoseMode::Blended } else { PoseMode::Keyframe };
        let options = DrawOptions { mode, between_steps: saved.between_steps };
        let mut scene = Self::with_options(World::read(file, saved.world as usize)?, options);
        if !saved.is_up_to_date {
            scene.recorded.frame = scene.recorded.frame.wrapping_sub(1);
        }
        for (key, is_shown, figure) in saved.entries {
            let object = scene.world.get(key).ok_or(SaveError::Malformed(Self::SECTION))?;
            let mut entry = Entry::new(key, object.body(), restore(figure)?, 0);
            entry.hold = Hold::of(object, &scene.world);
            entry.is_shown = is_shown && !matches!(entry.hold, Hold::Dropped);
            if matches!(entry.hold, Hold::Nested(_)) {
                scene.nests.extend(object.topmost_parent());
            }
            scene.entries.insert(entry, object.body().is_static());
        }
        Ok(scene)
    }
}
