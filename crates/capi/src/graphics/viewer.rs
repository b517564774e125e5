//! One object outside any scene, for a program that browses an archive.

use std::mem::MaybeUninit;

use acanim_client::{self as client, Cue, Event, appearance};
use acanim_dat_schema::{AnimationId, DataId, SetupId};
use acanim_runtime::WorldError;

use super::draws::{DrawArrays, View, view_of};
use super::material::{Material, material_in};
use super::media::{Image, Mesh, image_in, mesh_in};
use crate::assets::Assets;
use crate::error::{Failure, Outcome, guard};
use crate::exclusive::Exclusive;
use crate::happening::{Happening, Teller};
use crate::keys::Keys;
use crate::kinds::Status;
use crate::pointers::{answer, array, hand_over, need, take_back};

/// Shows one Setup or mesh at the origin, at any keyframe of any animation. It needs no motion table
/// and no clock. No hook fires, and the root stays where it is.
#[derive(Debug)]
pub struct Viewer(Exclusive<Shown>);

#[derive(Debug)]
struct Shown {
    viewer: client::Viewer,
    draws: client::Draws,
    teller: Teller,
}

/// Something to wear.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Garment {
    /// Its ClothingTable.
    pub table: u32,
    /// Whether it has a template.
    pub has_template: bool,
    /// Which of the table's sets of dyes it has. If the table lacks this one, its first is taken.
    pub dye_template: u32,
    /// Whether it has a shade.
    pub has_shade: bool,
    /// From 0 to 1: which palette it takes from each dye's set.
    pub shade: f64,
}

impl Garment {
    fn checked(&self) -> Outcome<appearance::Garment> {
        if self.has_shade && !(0.0..=1.0).contains(&self.shade) {
            let message = format_args!("a shade has to be from 0 to 1, not {}", self.shade);
            return Err(Failure::new(Status::InvalidArgument, message));
        }
        Ok(appearance::Garment {
            table: DataId(self.table),
            template: self.has_template.then_some(self.dye_template),
            shade: self.has_shade.then_some(self.shade),
        })
    }
}

fn with(viewer: Option<&Viewer>, call: impl FnOnce(&mut Shown) -> Outcome) -> Status {
    guard(|| call(&mut *need!(viewer).0.write()?))
}

/// Makes a viewer that shows nothing yet.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_viewer_new(
    assets: Option<&Assets>,
    made: Option<&mut MaybeUninit<*mut Viewer>>,
) -> Status {
    guard(|| {
        let viewer = client::Viewer::new(need!(assets).cache.clone());
        let (draws, teller) = Default::default();
        hand_over(made, || Ok(Viewer(Exclusive::new(Shown { viewer, draws, teller }))))
    })
}

/// Frees a viewer.
///
/// # Safety
/// `owned` is null, or is never used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_viewer_free(owned: *mut Viewer) -> Status {
    // SAFETY: the caller's promise.
    guard(|| unsafe { take_back(owned) })
}

/// Shows a Setup or a bare mesh, at the start of its default animation if it has one. All that was
/// shown before is released, so records that have been forgotten are read again.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_viewer_show(viewer: Option<&Viewer>, id: u32) -> Status {
    with(viewer, |it| Ok(it.viewer.show(DataId(id))?))
}

/// Dresses the Setup that is shown in garments, innermost first, in place of any earlier ones. Take
/// the events afterwards.
///
/// # Safety
/// `garments` has `count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_viewer_wear(
    viewer: Option<&Viewer>,
    garments: *const Garment,
    count: usize,
) -> Status {
    with(viewer, |Shown { viewer, .. }| {
        // SAFETY: the caller's promise.
        let garments = unsafe { array(garments, count) }?.iter().map(Garment::checked);
        let garments = garments.collect::<Outcome<Vec<_>>>()?;
        let wearer = appearance::Wearer::new(SetupId(viewer.model().id().0));
        viewer.dress(wearer.wearing(&garments, viewer.gallery().assets())?);
        Ok(())
    })
}

/// Goes to the start of an animation. With 0 the object is at rest.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_viewer_play(viewer: Option<&Viewer>, animation: u32) -> Status {
    with(viewer, |it| Ok(it.viewer.play(AnimationId(animation))?))
}

/// Poses the object at a keyframe, or between two. The animation loops in both directions, so 30
/// times the seconds plays it at the usual rate.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_viewer_seek(viewer: Option<&Viewer>, keyframe: f64) -> Status {
    with(viewer, |it| Ok(it.viewer.seek(keyframe).map_err(WorldError::from)?))
}

/// The number of keyframes in the animation, or 0 at rest.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_viewer_frame_count(
    viewer: Option<&Viewer>,
    out: Option<&mut MaybeUninit<u32>>,
) -> Status {
    with(viewer, |it| answer(out, || Ok(it.viewer.frame_count() as u32)))
}

/// Lists the object's parts, as `acanim_client_draw` does. The one key that is listed names no object.
///
/// # Safety
/// Each of the arrays has the room that its capacity says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_viewer_draw(
    viewer: Option<&Viewer>,
    view: Option<&View>,
    arrays: Option<&mut DrawArrays>,
) -> Status {
    with(viewer, |it| {
        it.viewer.draw(&view_of(view)?, &mut it.draws);
        // SAFETY: the caller's promise.
        unsafe { need!(arrays).fill(&it.draws, Keys::default()) }
    })
}

/// Takes the oldest release, or the oldest surface that is left out. Call it after each
/// `acanim_viewer_show` until the kind is NONE.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_viewer_next_event(
    viewer: Option<&Viewer>,
    out: Option<&mut MaybeUninit<Happening>>,
) -> Status {
    with(viewer, |it| {
        answer(out, || {
            Ok(match it.viewer.next_cue() {
                Some(Cue::Released(what)) => it.teller.of_client(Event::Released(what)),
                Some(Cue::Problem(_, error)) => {
                    it.teller.of_client(Event::LeftOut { id: None, error })
                }
                Some(other) => it.teller.of_unknown(&other),
                None => Happening::default(),
            })
        })
    })
}

/// The material that a batch names.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_viewer_material(
    viewer: Option<&Viewer>,
    id: u32,
    out: Option<&mut MaybeUninit<Material>>,
) -> Status {
    with(viewer, |it| answer(out, || material_in(it.viewer.gallery(), id)))
}

/// The triangles of the mesh that a batch names.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_viewer_mesh(
    viewer: Option<&Viewer>,
    id: u32,
    made: Option<&mut MaybeUninit<*mut Mesh>>,
) -> Status {
    with(viewer, |it| answer(made, || mesh_in(it.viewer.gallery(), id)))
}

/// The pixels of the image that a material names.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_viewer_image(
    viewer: Option<&Viewer>,
    id: u32,
    made: Option<&mut MaybeUninit<*mut Image>>,
) -> Status {
    with(viewer, |it| answer(made, || image_in(it.viewer.gallery(), id)))
}
