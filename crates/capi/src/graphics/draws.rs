//! A client's dressed parts, particles and lights, as flat arrays.

use acanim_client::{self as client, appearance};
use acanim_runtime::WorldError;

use super::material::{Blending, color_of};
use crate::error::Outcome;
use crate::keys::Keys;
use crate::kinds::Status;
use crate::numbers::Key;
use crate::pointers::{Buffer, need};
use crate::scene::{Scene, change};
use crate::values::{Matrix, Vec2, Vec3};

/// A camera.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Where it is. Levels of detail, billboards and the order of blending follow from this.
    pub eye: Vec3,
    /// From the scene's space to clip space, in any convention of depth.
    pub view_projection: Matrix,
}

/// How a part is turned towards the eye.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facing {
    /// It is drawn as it is posed.
    Posed = 0,
    /// Its +y points away from the eye, and it doesn't roll.
    Eye = 1,
    /// It spins about its own x axis, until its +z points away from the eye as nearly as it can.
    AboutX = 2,
    /// The same about its y axis, for its +x.
    AboutY = 3,
    /// The same about its z axis, for its +y.
    AboutZ = 4,
}

/// One instanced call: some of a mesh's triangles in one material, at several places.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Batch {
    /// The mesh.
    pub mesh: u32,
    /// The first of the mesh's indices to draw.
    pub first_index: u32,
    /// How many of them to draw.
    pub index_count: u32,
    /// The material.
    pub material: u32,
    /// Where its instances and their transforms start.
    pub first_instance: u32,
    /// How many those are.
    pub instance_count: u32,
    /// How to blend it.
    pub blending: Blending,
    /// How the instances are turned. In a view with an eye, their transforms are turned already.
    pub facing: Facing,
}

/// All that is drawn of one part or particle, but for its transform.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Instance {
    /// From 0, solid, towards 1, invisible.
    pub translucency: f32,
    /// The light that it gives itself.
    pub luminosity: f32,
    /// A factor on the light that falls on it.
    pub diffuse: f32,
    /// What to add to its UVs.
    pub scroll: Vec2,
    /// Its object's place in the list of objects.
    pub owner: u32,
    /// The part's index in the Setup, or 0xFFFFFFFF for a particle.
    pub part: u32,
}

/// A point that shines. Out to its reach, at a distance d in the direction l, it adds
/// colour × intensity × max(0, n · l) / d to a vertex whose normal is n. In the game only objects
/// that are indoors give or take such light, and each takes at most 8.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Light {
    /// The object that it belongs to.
    pub key: Key,
    /// Where it is, in the scene's space.
    pub origin: Vec3,
    /// Red, green and blue, from 0 to 1.
    pub color: Vec3,
    /// How bright it is.
    pub intensity: f32,
    /// Objects further off than this many metres don't take it.
    pub falloff: f32,
    /// How far it lights a vertex, in metres.
    pub reach: f32,
}

/// The lengths of a draw's lists.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DrawCounts {
    /// Of the batches.
    pub batches: usize,
    /// Of the instances, and of their transforms.
    pub instances: usize,
    /// Of the objects.
    pub objects: usize,
    /// Of the lights.
    pub lights: usize,
}

/// The caller's arrays, and how much of them a draw has filled or would need.
#[repr(C)]
#[derive(Debug, Default)]
pub struct DrawArrays {
    /// The calls to make, in order: opaque ones, clipped ones, and then blended ones from far to near.
    pub batches: *mut Batch,
    /// Each instance's transform from its mesh to the scene's space.
    pub transforms: *mut Matrix,
    /// The rest of each instance.
    pub instances: *mut Instance,
    /// The objects that the instances belong to. One with emitters is listed again for each of those.
    pub objects: *mut Key,
    /// The lights that are on, and that reach into the view.
    pub lights: *mut Light,
    /// How much room the arrays have.
    pub capacity: DrawCounts,
    /// How long the lists are.
    pub count: DrawCounts,
}

pub(super) fn view_of(view: Option<&View>) -> Outcome<client::View> {
    let Some(View { eye, view_projection }) = view else { return Ok(client::View::EVERYTHING) };
    let matrix = glam::Mat4::from_cols_array(&view_projection.m);
    Ok(client::View::new((*eye).into(), matrix).map_err(WorldError::from)?)
}

impl From<&client::Batch> for Batch {
    fn from(it: &client::Batch) -> Self {
        Self {
            mesh: it.mesh.0,
            first_index: it.indices.start,
            index_count: it.indices.len() as u32,
            material: it.material.0,
            first_instance: it.instances.start,
            instance_count: it.instances.len() as u32,
            blending: it.blending.into(),
            facing: match it.facing {
                appearance::Facing::Posed => Facing::Posed,
                appearance::Facing::Eye => Facing::Eye,
                appearance::Facing::AboutX => Facing::AboutX,
                appearance::Facing::AboutY => Facing::AboutY,
                appearance::Facing::AboutZ => Facing::AboutZ,
            },
        }
    }
}

impl From<(&client::Instance, &client::Source)> for Instance {
    #[inline]
    fn from((it, source): (&client::Instance, &client::Source)) -> Self {
        let client::Instance { translucency, luminosity, diffuse, scroll } = *it;
        let client::Source { object, part } = *source;
        let scroll = Vec2 { x: scroll[0], y: scroll[1] };
        Self { translucency, luminosity, diffuse, scroll, owner: object, part }
    }
}

impl DrawArrays {
    /// # Safety
    /// Each array has the room that its capacity says.
    pub(super) unsafe fn fill(&mut self, draws: &client::Draws, keys: Keys) -> Outcome {
        let light = |it: &client::Light| Light {
            key: keys.number(it.object),
            origin: it.origin.into(),
            color: color_of(it.color),
            intensity: it.intensity,
            falloff: it.falloff,
            reach: it.reach(),
        };
        let (room, instances) = (self.capacity, draws.instances());
        self.count = DrawCounts {
            batches: draws.batches().len(),
            instances: instances.len(),
            objects: draws.objects().len(),
            lights: draws.lights().len(),
        };
        // SAFETY: the caller's promise.
        unsafe {
            Buffer::new(self.batches, room.batches)?.copy(draws.batches(), |it| it.into())?;
            Buffer::new(self.transforms, room.instances)?
                .copy(draws.matrices(), |&m| Matrix { m })?;
            Buffer::new(self.instances, room.instances)?
                .copy(instances.iter().zip(draws.sources()), |it| it.into())?;
            Buffer::new(self.objects, room.objects)?
                .copy(draws.objects(), |&it| keys.number(it))?;
            Buffer::new(self.lights, room.lights)?.copy(draws.lights(), light)
        }
    }
}

/// Lists the dressed parts, the particles and the lights that a view may see; no other object is
/// posed. A null `view` sees everything, in full detail. If that is SHORT_BUFFER, the counts say how
/// much room is needed.
///
/// # Safety
/// Each of the arrays has the room that its capacity says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn acanim_client_draw(
    scene: Option<&Scene>,
    view: Option<&View>,
    arrays: Option<&mut DrawArrays>,
) -> Status {
    change(scene, |contents| {
        let arrays = need!(arrays);
        contents.client.draw(&view_of(view)?, &mut contents.draws);
        // SAFETY: the caller's promise.
        unsafe { arrays.fill(&contents.draws, contents.keys) }
    })
}
