//! Shows a mesh that has no surfaces at all. The game draws nothing of it, but whoever is still
//! modelling it needs to see it.

use acanim_dat_schema::records::{Argb, GfxObj, Surface};
use acanim_dat_schema::{Assets, DataId, LoadError, Record, RecordSource};

/// The last of the surfaces' ids, which the game doesn't use.
pub(crate) const PLAIN_SURFACE: DataId = DataId(0x0800_FFFF);
const CLAY: Argb = Argb(0xFFDE_B484);

/// `assets`, but with a plain surface on each mesh that has none.
pub(crate) fn with_plain_surfaces(assets: &Assets) -> Assets {
    Assets::new(Plain(assets.clone()))
}

struct Plain(Assets);

impl RecordSource for Plain {
    fn record(&self, id: DataId) -> Result<Option<Record>, LoadError> {
        match self.0.record(id) {
            Ok(Record::GfxObj(mesh)) if mesh.surfaces.is_empty() => Ok(Some(painted(mesh).into())),
            Err(LoadError::NotFound(PLAIN_SURFACE)) => {
                let (flags, colour) = (Surface::FLAT_COLOUR, Some(CLAY));
                Ok(Some(Surface { id, flags, colour, ..Surface::default() }.into()))
            }
            Err(LoadError::NotFound(_)) => Ok(None),
            other => other.map(Some),
        }
    }

    fn contains(&self, id: DataId) -> Result<bool, LoadError> {
        Ok(id == PLAIN_SURFACE || self.0.contains(id)?)
    }
}

fn painted(mut mesh: GfxObj) -> GfxObj {
    mesh.surfaces.push(PLAIN_SURFACE);
    for polygon in mesh.polygons.iter_mut().flatten() {
        (polygon.pos_surface, polygon.sides_type) = (0, 1);
    }
    mesh
}
