//! How much room an object takes.

use acanim_dat_schema::records::{Degrade, GfxObj};
use acanim_dat_schema::{Asset, Assets, GfxObjId, LoadError, RecordKind};
use acanim_runtime::Body;
use glam::{Vec3, Vec4};

/// A sphere in the scene's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// Its centre.
    pub center: Vec3,
    /// Its radius, which is infinite if the size is unknown.
    pub radius: f32,
}

impl Bounds {
    /// A sphere from its centre and its radius.
    #[inline]
    pub const fn new(center: Vec3, radius: f32) -> Self {
        Self { center, radius }
    }

    /// A sphere that is a little larger, so that rounding can't put a vertex outside it.
    #[inline]
    pub(crate) fn around(center: Vec3, reach: f32) -> Self {
        // An unknown size times a scale of 0 isn't a number.
        Self::new(center, if reach.is_nan() { f32::INFINITY } else { reach * 1.001 + 0.01 })
    }
}

/// Four spheres, laid out so that a view can test them at once: the x, y and z of their centres, and
/// then their radii.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct FourBounds(pub(super) [Vec4; 4]);

impl FourBounds {
    /// Spheres that no view sees.
    pub(crate) const NOWHERE: Self = Self([Vec4::ZERO, Vec4::ZERO, Vec4::ZERO, Vec4::NEG_INFINITY]);

    #[inline]
    pub(crate) fn get(&self, lane: usize) -> Bounds {
        let [x, y, z, radius] = &self.0;
        let of = |numbers: &Vec4| numbers.as_ref()[lane];
        Bounds::new(Vec3::new(of(x), of(y), of(z)), of(radius))
    }

    #[inline]
    pub(crate) fn set(&mut self, lane: usize, Bounds { center, radius }: Bounds) {
        for (numbers, number) in self.0.iter_mut().zip([center.x, center.y, center.z, radius]) {
            numbers.as_mut()[lane] = number;
        }
    }
}

/// How far a mesh's furthest vertex is from its origin, at any of its levels of detail.
struct MeshReach(f32);

impl Asset for MeshReach {
    type Id = GfxObjId;
    type Record = GfxObj;
    const KIND: RecordKind = RecordKind::GfxObj;

    fn build(mesh: GfxObj, assets: &Assets) -> Result<Self, LoadError> {
        // A level that can't be read isn't drawn either.
        let degrade = mesh.degrade_id.and_then(|id| assets.record_as::<Degrade>(id).ok());
        let levels = degrade.iter().flat_map(|degrade| &degrade.levels);
        let others = levels.filter_map(|it| assets.record_as::<GfxObj>(it.mesh).ok());
        Ok(Self(others.map(|other| own_reach(&other)).fold(own_reach(&mesh), f32::max)))
    }
}

fn own_reach(mesh: &GfxObj) -> f32 {
    mesh.vertices.iter().map(|vertex| vertex.origin.length()).fold(0.0, f32::max)
}

/// How far any of a body's meshes reaches from its part's origin, before the body's scale.
#[cold]
pub(crate) fn mesh_reach(body: &Body) -> f32 {
    let (parts, assets) = (body.parts().iter().enumerate(), body.assets());
    let drawable = parts.filter(|(_, part)| part.available && part.mesh != GfxObjId::NONE);
    let reaches = drawable.map(|(index, part)| match assets.load::<MeshReach>(part.mesh) {
        Ok(mesh) => mesh.0 * body.model().part_scale(index).abs().max_element(),
        // The host may well have this mesh from elsewhere, and draw it at any size.
        Err(error) => {
            tracing::debug!(%error, "an object is never culled, as a mesh's size is unknown");
            f32::INFINITY
        }
    });
    reaches.fold(0.0, f32::max)
}
