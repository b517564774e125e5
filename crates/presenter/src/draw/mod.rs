//! Drawing what is in view into flat buffers.

mod bounds;
mod view;

use acanim_hooks::PartEffects;
use acanim_runtime::ObjectKey;
pub use bounds::Bounds;
pub(crate) use bounds::{FourBounds, mesh_reach};
use bytemuck::{Pod, Zeroable};
pub use view::View;

use crate::scene::Member;
use crate::{Drawn, Scene};

/// All that is drawn of one part, but for its matrix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct PartDraw {
    /// Its object's place in [`Draws::objects`].
    pub object: u32,
    /// Its index in the Setup, which never shifts. A host keeps its surface overrides by it.
    pub index: u32,
    /// The id of its mesh.
    pub mesh: u32,
    /// Its place in [`Draws::looks`]. It is 0 for a part that no hook has changed.
    pub look: u32,
}

/// What hooks have done to a part that is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct PartLook {
    /// From 0, solid, towards 1, invisible.
    pub translucency: f32,
    /// Its emissive light.
    pub luminosity: f32,
    /// A factor on its diffuse light.
    pub diffuse: f32,
    /// How far its UVs scroll in a second.
    pub texture_velocity: [f32; 2],
}

impl From<&PartEffects> for PartLook {
    #[inline]
    fn from(effects: &PartEffects) -> Self {
        let PartEffects { translucency, luminosity, diffuse, texture_velocity, .. } = *effects;
        Self { translucency, luminosity, diffuse, texture_velocity: texture_velocity.into() }
    }
}

/// The parts that are in view, object by object. Keep one and pass it to each [`Scene::draw`]: it
/// allocates only when it has to grow.
///
/// The matrices, parts and looks are plain data, which `bytemuck::cast_slice` turns into the bytes
/// of a GPU buffer.
#[derive(Clone, Debug, Default)]
// Threads that fill neighbours in an array would otherwise fight over one cache line.
#[repr(align(128))]
pub struct Draws {
    objects: Vec<ObjectKey>,
    parts: Vec<PartDraw>,
    /// It never shrinks, so that a draw needn't clear it. Only as many count as there are parts.
    matrices: Vec<[f32; 16]>,
    looks: Vec<PartLook>,
}

impl Draws {
    /// Empty buffers.
    pub fn new() -> Self {
        Self::default()
    }

    /// The objects that were drawn, in the order in which they were visited.
    #[inline]
    pub fn objects(&self) -> &[ObjectKey] {
        &self.objects
    }

    /// Each part that is available and not no-draw.
    #[inline]
    pub fn parts(&self) -> &[PartDraw] {
        &self.parts
    }

    /// Each part's matrix from its mesh to the scene's space: the x, y and z axes and then the
    /// translation, as four numbers each.
    #[inline]
    pub fn matrices(&self) -> &[[f32; 16]] {
        &self.matrices[..self.parts.len()]
    }

    /// The looks that the parts refer to.
    #[inline]
    pub fn looks(&self) -> &[PartLook] {
        &self.looks
    }

    fn fill<'a>(&mut self, members: impl Iterator<Item = Member<'a>>) {
        self.objects.clear();
        self.parts.clear();
        self.looks.clear();
        self.looks.push((&PartEffects::NONE).into());
        members.for_each(|member| self.push(member.key(), &member.drawn()));
    }

    #[inline]
    fn push(&mut self, key: ObjectKey, drawn: &Drawn<'_>) {
        let (object, first) = (self.objects.len() as u32, self.parts.len());
        let part =
            move |index: usize, mesh, look| PartDraw { object, index: index as u32, mesh, look };
        match drawn.plain_meshes() {
            Some(meshes) => {
                self.parts
                    .extend(meshes.iter().enumerate().map(move |(at, mesh)| part(at, mesh.0, 0)));
            }
            None => self.parts.extend(drawn.looks().map(|(index, mesh, effects)| {
                part(index, mesh.0, place_of_look(effects, &mut self.looks))
            })),
        }
        let parts = first..self.parts.len();
        if self.matrices.len() < parts.end {
            self.matrices.resize(parts.end, [0.0; 16]);
        }
        drawn.write_matrices(parts.len(), &mut self.matrices[parts]);
        self.objects.push(key);
    }
}

/// An object's parts mostly share one look, so a look is added only if it differs from the last.
#[inline]
fn place_of_look(effects: &PartEffects, looks: &mut Vec<PartLook>) -> u32 {
    if *effects == PartEffects::NONE {
        return 0;
    }
    if looks.last() != Some(&effects.into()) {
        looks.push(effects.into());
    }
    looks.len() as u32 - 1
}

impl Scene {
    /// Replaces the contents of `draws` with the objects that may be seen in a view. No other object
    /// is posed.
    ///
    /// ```
    /// # use acanim_presenter::dat_schema::{Frame, sample};
    /// # use acanim_presenter::runtime::{ObjectSpec, World, WorldOptions};
    /// # use acanim_presenter::{DrawOptions, Draws, Scene, View};
    /// # let mut world = World::new(sample::assets()?, 0.0, WorldOptions::default())?;
    /// # let human = world.create(ObjectSpec::new(sample::HUMAN))?;
    /// # world.enter_world(human, Frame::IDENTITY, true)?;
    /// # let mut scene = Scene::with_options(world, DrawOptions::default());
    /// let mut draws = Draws::new();
    /// scene.frame(0.0, &mut (), &mut [])?;
    /// scene.draw(&View::EVERYTHING, &mut draws);
    /// assert_eq!((draws.objects()[0], draws.matrices().len()), (human, 34));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn draw(&self, view: &View, draws: &mut Draws) {
        draws.fill(self.members_in(view));
    }

    /// The same for some objects only: one thread's share of them, or those in the cells that the
    /// host can see. A key without a pose is left out, and so is a child whose key isn't given.
    pub fn draw_some(&self, keys: &[ObjectKey], view: &View, draws: &mut Draws) {
        draws.fill(self.members_among(keys.iter().copied(), view));
    }
}
