//! Triangles, pixels and samples. Each comes as a struct to read, which owns its arrays.

use std::any::Any;
use std::mem::MaybeUninit;

use acanim_client::appearance::{self, Gallery, ImageId};
use acanim_dat_schema::records::{self, GfxObj};
use acanim_dat_schema::{self as schema, DataId};

use crate::assets::Assets;
use crate::error::{Failure, Outcome, guard};
use crate::kinds::Status;
use crate::pointers::{answer, need, take_back};
use crate::scene::{Scene, read};
use crate::values::{Vec2, Vec3};

/// A corner, laid out for a GPU.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// In the mesh's space.
    pub position: Vec3,
    /// Of unit length.
    pub normal: Vec3,
    /// (0, 0) is the top left corner of the texture, and v runs down.
    pub uv: Vec2,
}

/// The triangles of a mesh that are drawn in one way.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Section {
    /// Where they start in the mesh's indices.
    pub first_index: u32,
    /// How many indices they have.
    pub index_count: u32,
    /// Their Surface.
    pub surface: u32,
    /// Whether the texture repeats. If not, it is clamped.
    pub repeats: bool,
    /// Whether their backs are drawn too.
    pub is_two_sided: bool,
}

/// Triangles whose front is counter-clockwise.
#[repr(C)]
#[derive(Debug)]
pub struct Mesh {
    /// The corners.
    pub vertices: *const Vertex,
    /// How many those are.
    pub vertex_count: usize,
    /// Three for each triangle.
    pub indices: *const u32,
    /// How many those are.
    pub index_count: usize,
    /// The triangles, by the way in which they are drawn.
    pub sections: *const Section,
    /// How many those are.
    pub section_count: usize,
}

/// Pixels.
#[repr(C)]
#[derive(Debug)]
pub struct Image {
    /// Red, green, blue and alpha for each, in rows from the top. Alpha isn't premultiplied.
    pub rgba: *const u8,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
}

/// A sound, as a file that any player opens.
#[repr(C)]
#[derive(Debug)]
pub struct Wave {
    /// The bytes of a .wav file, or of an .mp3 file.
    pub file: *const u8,
    /// How many those are.
    pub length: usize,
    /// Whether it is an .mp3 file.
    pub is_mp3: bool,
}

/// A struct for the caller, with the arrays that it points into. Its address is the struct's.
#[repr(C)]
struct Owning<T>(T, Box<dyn Any + Send>);

fn owning<T>(shown: T, arrays: impl Any + Send) -> *mut T {
    Box::into_raw(Box::new(Owning(shown, Box::new(arrays)))).cast()
}

fn mesh(assets: &schema::Assets, id: u32) -> Outcome<*mut Mesh> {
    let stored: GfxObj = assets.record_as(DataId(id))?;
    Ok(mesh_of(&appearance::Mesh::try_from(&stored)?))
}

pub(super) fn mesh_in(gallery: &Gallery, id: u32) -> Outcome<*mut Mesh> {
    let id = schema::GfxObjId(id);
    let missing = || Failure::new(Status::NotFound, format_args!("nothing shows the mesh {id}"));
    gallery.mesh(id).map(mesh_of).ok_or_else(missing)
}

pub(super) fn image_in(gallery: &Gallery, id: u32) -> Outcome<*mut Image> {
    Ok(image_of(gallery.image(ImageId(id))?))
}

fn mesh_of(it: &appearance::Mesh) -> *mut Mesh {
    let vertex = |it: &appearance::Vertex| Vertex {
        position: glam::Vec3::from(it.position).into(),
        normal: glam::Vec3::from(it.normal).into(),
        uv: glam::Vec2::from(it.uv).into(),
    };
    let section = |it: &appearance::Section| Section {
        first_index: it.indices.start,
        index_count: it.indices.len() as u32,
        surface: it.surface.0,
        repeats: it.repeats,
        is_two_sided: it.is_two_sided,
    };
    let vertices: Vec<_> = it.vertices.iter().map(vertex).collect();
    let sections: Vec<_> = it.sections.iter().map(section).collect();
    let indices = it.indices.clone();
    let shown = Mesh {
        vertices: vertices.as_ptr(),
        vertex_count: vertices.len(),
        indices: indices.as_ptr(),
        index_count: indices.len(),
        sections: sections.as_ptr(),
        section_count: sections.len(),
    };
    owning(shown, (vertices, indices, sections))
}

fn image_of(appearance::Image { width, height, rgba }: appearance::Image) -> *mut Image {
    owning(Image { rgba: rgba.as_ptr(), width, height }, rgba)
}

fn wave(assets: &schema::Assets, id: u32) -> Outcome<*mut Wave> {
    let stored: records::Wave = assets.record_as(DataId(id))?;
    let (is_mp3, file) = (stored.is_mp3(), stored.into_file());
    Ok(owning(Wave { file: file.as_ptr(), length: file.len(), is_mp3 }, file))
}

/// The triangles of a GfxObj record.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_assets_mesh(
    assets: Option<&Assets>,
    id: u32,
    made: Option<&mut MaybeUninit<*mut Mesh>>,
) -> Status {
    guard(|| answer(made, || mesh(&need!(assets).cache, id)))
}

/// The pixels of a Texture record, in its own palette if it has one.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_assets_image(
    assets: Option<&Assets>,
    id: u32,
    made: Option<&mut MaybeUninit<*mut Image>>,
) -> Status {
    guard(|| {
        answer(made, || Ok(image_of(appearance::Image::load(&need!(assets).cache, DataId(id))?)))
    })
}

/// The sound of a Wave record.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_assets_wave(
    assets: Option<&Assets>,
    id: u32,
    made: Option<&mut MaybeUninit<*mut Wave>>,
) -> Status {
    guard(|| answer(made, || wave(&need!(assets).cache, id)))
}

/// The triangles of the mesh that a batch names. One that has been released is NOT_FOUND.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_client_mesh(
    scene: Option<&Scene>,
    id: u32,
    made: Option<&mut MaybeUninit<*mut Mesh>>,
) -> Status {
    read(scene, |contents| answer(made, || mesh_in(contents.client.gallery(), id)))
}

/// The pixels of the image that a material names. One that has been released is NOT_FOUND.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_client_image(
    scene: Option<&Scene>,
    id: u32,
    made: Option<&mut MaybeUninit<*mut Image>>,
) -> Status {
    read(scene, |contents| answer(made, || image_in(contents.client.gallery(), id)))
}

/// The wave that a sound names.
#[unsafe(no_mangle)]
pub extern "C" fn acanim_client_wave(
    scene: Option<&Scene>,
    id: u32,
    made: Option<&mut MaybeUninit<*mut Wave>>,
) -> Status {
    read(scene, |contents| answer(made, || wave(contents.world().assets(), id)))
}

/// Frees a mesh.
///
/// # Safety
/// `owned` is null, or came from this library and is never used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_mesh_free(owned: *mut Mesh) -> Status {
    // SAFETY: the caller's promise, and `owning` has made it.
    guard(|| unsafe { take_back(owned.cast::<Owning<Mesh>>()) })
}

/// Frees an image.
///
/// # Safety
/// `owned` is null, or came from this library and is never used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_image_free(owned: *mut Image) -> Status {
    // SAFETY: the caller's promise, and `owning` has made it.
    guard(|| unsafe { take_back(owned.cast::<Owning<Image>>()) })
}

/// Frees a wave.
///
/// # Safety
/// `owned` is null, or came from this library and is never used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_wave_free(owned: *mut Wave) -> Status {
    // SAFETY: the caller's promise, and `owning` has made it.
    guard(|| unsafe { take_back(owned.cast::<Owning<Wave>>()) })
}
