//! One animation, looping without a table. The libraries play a Setup's default animation just so,
//! and so the object is made from a Setup that names it.

use acanim_dat_schema::{
    AnimationId, Assets, Clip, DataId, LoadError, MotionTableId, Record, RecordKind, RecordSource,
};
use anyhow::{Result, ensure};

/// The rate at which a default animation plays.
const FRAMERATE: f64 = 30.0;
/// Without a script, a longer animation is cut off here.
const MAX_SECONDS: f64 = 600.0;

/// `assets`, but with `clip` as the default animation of `setup`.
pub(super) fn assets(assets: Assets, setup: DataId, clip: &Clip) -> Result<Assets> {
    ensure!(
        setup.kind() == Some(RecordKind::Setup),
        "an animation plays on a Setup, and {setup} is a bare mesh"
    );
    ensure!(clip.frame_count() > 0, "animation {} has no frames", clip.id());
    Ok(Assets::new(WithAnimation { assets, setup, animation: clip.id() }))
}

/// The seconds that it takes to play every frame once.
pub(super) fn one_pass(clip: &Clip) -> f64 {
    (clip.frame_count() as f64 / FRAMERATE).min(MAX_SECONDS)
}

struct WithAnimation {
    assets: Assets,
    setup: DataId,
    animation: AnimationId,
}

impl RecordSource for WithAnimation {
    fn record(&self, id: DataId) -> Result<Option<Record>, LoadError> {
        match self.assets.record(id) {
            Ok(Record::Setup(mut setup)) if id == self.setup => {
                setup.default_animation = self.animation;
                setup.default_motion_table = MotionTableId::NONE;
                Ok(Some(Record::Setup(setup)))
            }
            Err(LoadError::NotFound(_)) => Ok(None),
            other => other.map(Some),
        }
    }
}
