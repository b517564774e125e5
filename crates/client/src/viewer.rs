//! One object outside any world, for a program that browses an archive.

use std::collections::VecDeque;
use std::sync::Arc;

use acanim_appearance::{Gallery, Look, ObjDesc, Outfit};
use acanim_dat_schema::{
    AnimationId, Assets, Clip, DataId, GfxObjId, LoadError, Model, RecordKind, SetupId,
};
use acanim_presenter::{Pose, PoseMode, View};
use acanim_runtime::csequence::NotFinite;
use acanim_runtime::{Cursor, ObjectKey};
use glam::Mat4;

use crate::draws::{Detail, Matrix, Pattern, Shapes};
use crate::{Cue, Draws, Instance, Source};

/// Shows one Setup or mesh at the origin, at any keyframe of any animation. It needs no motion table
/// and no clock. No hook fires, and the root stays where it is.
///
/// ```
/// use acanim_client::dat_schema::sample;
/// use acanim_client::{Draws, View, Viewer};
///
/// let (mut viewer, mut draws) = (Viewer::new(sample::assets()?), Draws::new());
/// viewer.show(sample::HUMAN)?;
/// viewer.play(sample::WALK)?;
/// viewer.seek(10.5)?;
/// viewer.draw(&View::EVERYTHING, &mut draws);
/// assert_eq!(viewer.frame_count(), 36);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Viewer {
    gallery: Gallery,
    model: Arc<Model>,
    look: Look,
    outfit: Option<(Arc<Outfit>, Pattern)>,
    shapes: Shapes,
    clip: Option<Arc<Clip>>,
    pose: Pose,
    released: VecDeque<Cue>,
}

impl Viewer {
    /// A viewer that shows nothing yet.
    pub fn new(assets: Assets) -> Self {
        let (model, look, outfit, clip, released): (Arc<Model>, _, _, _, _) = Default::default();
        let (gallery, pose) = (Gallery::new(assets), Pose::new(model.clone()));
        Self { gallery, model, look, outfit, shapes: Shapes::default(), clip, pose, released }
    }

    /// Shows a Setup or a bare mesh in its own look, at the start of its default animation if it has
    /// one. All that was shown before is released, so records that you have had the assets
    /// [forget](Assets::forget) are read again.
    ///
    /// # Errors
    /// The record or its default animation can't be loaded. Nothing changes.
    pub fn show(&mut self, id: impl Into<DataId>) -> Result<(), LoadError> {
        let (id, assets) = (id.into(), self.gallery.assets());
        let model = match id.kind() {
            Some(RecordKind::GfxObj) => {
                assets.record(id).map(|_| Model::of_mesh(GfxObjId(id.0)).into())?
            }
            _ => assets.load::<Model>(SetupId(id.0))?,
        };
        let clip = assets.load_optional(model.default_animation())?;
        (self.look, self.model, self.outfit) = (Look::of(&model), model, None);
        self.release_unused();
        self.put_on_look();
        self.start(clip);
        Ok(())
    }

    /// Applies an ObjDesc, such as one from [`Wearer`](acanim_appearance::Wearer), to the object's
    /// own look. It takes the place of any earlier one.
    pub fn dress(&mut self, desc: ObjDesc) {
        self.look = Look::of(&self.model);
        self.gallery.apply(&mut self.look, desc);
        self.put_on_look();
        self.release_unused();
    }

    /// Goes to the start of an animation. [`AnimationId::NONE`] puts the object at rest.
    ///
    /// # Errors
    /// The animation can't be loaded. Nothing changes.
    pub fn play(&mut self, id: AnimationId) -> Result<(), LoadError> {
        let clip = (id != AnimationId::NONE).then(|| self.gallery.assets().load(id)).transpose()?;
        self.start(clip);
        Ok(())
    }

    /// Poses the object at a keyframe, or between two. The animation loops in both directions, so
    /// `30.0 * seconds` plays it at the usual rate.
    ///
    /// # Errors
    /// The number isn't finite. Nothing changes.
    pub fn seek(&mut self, frame: f64) -> Result<(), NotFinite> {
        NotFinite::unless(frame.is_finite(), "frame")?;
        self.pose_at(frame);
        Ok(())
    }

    /// The number of keyframes in the animation, or 0 at rest.
    pub fn frame_count(&self) -> usize {
        self.clip.as_ref().map_or(0, |clip| clip.frame_count())
    }

    /// What is shown.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// Replaces the contents of `draws` with the object's parts, at full detail. The view's eye turns
    /// billboards and sorts blended surfaces. The one key in [`Draws::objects`] names no object.
    pub fn draw(&self, view: &View, draws: &mut Draws) {
        let sorter = draws.begin(view.eye());
        let object = sorter.add_object(ObjectKey::default());
        if let Some((_, pattern)) = &self.outfit {
            for (part, visual) in self.pose.visuals().take(pattern.part_count()).enumerate() {
                let matrix = Matrix(Mat4::from(visual).to_cols_array());
                let place = sorter.pose(1, |room| room.fill(matrix));
                let source = Source { object, part: part as u32 };
                sorter.add(place, (pattern, part), Detail::Full, (source, Instance::PLAIN));
            }
        }
        draws.finish(&self.shapes, None, std::iter::empty());
    }

    /// Turns the ids in the draws into triangles, materials and pixels.
    pub fn gallery(&self) -> &Gallery {
        &self.gallery
    }

    /// Takes the oldest release or problem. Take them all after [`Self::show`] and [`Self::dress`].
    pub fn next_cue(&mut self) -> Option<Cue> {
        let released = self.released.pop_front();
        released.or_else(|| Some(Cue::Problem(None, self.gallery.next_problem()?.into())))
    }

    fn put_on_look(&mut self) {
        let outfit = self.gallery.outfit(&self.look);
        let pattern = self.shapes.pattern(&outfit);
        self.outfit = Some((outfit, pattern));
    }

    fn release_unused(&mut self) {
        self.gallery.release_unused(|released| self.released.push_back(Cue::Released(released)));
    }

    /// Parts that the animation lacks go back to rest.
    fn start(&mut self, clip: Option<Arc<Clip>>) {
        (self.clip, self.pose) = (clip, Pose::new(self.model.clone()));
        self.pose_at(0.0);
    }

    fn pose_at(&mut self, frame: f64) {
        let Some(clip) = self.clip.as_ref().filter(|clip| clip.frame_count() > 0) else { return };
        let (count, frame) = (clip.frame_count(), frame.rem_euclid(clip.frame_count() as f64));
        let (from, to) = (frame as usize % count, (frame as usize + 1) % count);
        self.pose.sample(Cursor::new(clip, from, to, frame.fract() as f32), PoseMode::Blended);
    }
}
