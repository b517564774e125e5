//! Setup, `0x0200xxxx`.

use glam::Vec3;

use super::{Keyframe, Sphere};
use crate::codec::{
    Codec, Decoded, Encoded, Field, Reader, Writer, flattened_serde, plain_structs,
};
use crate::id::hex_type;
use crate::{
    AnimationId, DataId, Frame, GfxObjId, LocationId, MotionTableId, PlacementId, ScriptId,
    ScriptTableId, SetupId,
};

/// An object's parts, still poses, collision shapes and defaults.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Setup {
    /// Its own id.
    pub id: SetupId,
    /// [`Self::HAS_PARENTS`], [`Self::HAS_SCALES`], 4 for a free heading, and 8 if a part has a
    /// physics tree.
    pub flags: u32,
    /// Each part's mesh.
    pub parts: Vec<GfxObjId>,
    /// Each part's parent, or `u32::MAX`. Posing doesn't use it: every frame is in the object's
    /// space.
    pub parent_index: Option<Vec<u32>>,
    /// Scales each part's mesh, but not its origin.
    pub default_scale: Option<Vec<Vec3>>,
    /// Where held objects attach.
    pub holding_locations: Vec<Location>,
    /// Always empty in the game's data.
    pub connection_points: Vec<Location>,
    /// Still poses.
    pub placement_frames: Vec<Placement>,
    /// For collision.
    pub cyl_spheres: Vec<Cylinder>,
    /// For collision.
    pub spheres: Vec<Sphere>,
    /// The object's height.
    pub height: f32,
    /// The object's radius.
    pub radius: f32,
    /// The highest step that it can climb.
    pub step_up_height: f32,
    /// The deepest step that it can descend.
    pub step_down_height: f32,
    /// For ordering its drawing.
    pub sorting_sphere: Sphere,
    /// For picking it.
    pub selection_sphere: Sphere,
    /// Lights that it carries.
    pub lights: Vec<Light>,
    /// Loops when there is no motion table.
    pub default_animation: AnimationId,
    /// Plays when the object is made.
    pub default_script: ScriptId,
    /// Used unless the host names another.
    pub default_motion_table: MotionTableId,
    /// The first sound table.
    pub default_sound_table: DataId,
    /// The first script table.
    pub default_script_table: ScriptTableId,
}

impl Setup {
    /// The flag for `parent_index`.
    pub const HAS_PARENTS: u32 = 1;
    /// The flag for `default_scale`.
    pub const HAS_SCALES: u32 = 2;
}

/// A still pose of all the parts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Placement {
    /// Which one it is.
    pub key: PlacementId,
    /// The pose.
    pub keyframe: Keyframe,
}
flattened_serde!("Placement" Placement { key: PlacementId, ..keyframe: Keyframe });

hex_type! {
    /// A colour: alpha, red, green and blue, from the top byte down.
    Argb as Hex
}

impl Argb {
    /// Its red, green, blue and alpha, in that order.
    #[inline]
    pub const fn to_rgba(self) -> [u8; 4] {
        self.0.rotate_left(8).to_be_bytes()
    }
}

plain_structs! {
    /// A place on a part.
    pub struct Location {
        /// Which one it is.
        pub key: LocationId,
        /// The part; if it is out of range, the root.
        pub part_index: u32,
        /// Relative to that part.
        pub frame: Frame,
    }

    /// An upright collision shape.
    pub struct Cylinder {
        /// The centre of its base.
        pub low_point: Vec3,
        /// Its radius.
        pub radius: f32,
        /// Its height.
        pub height: f32,
    }

    /// A light that an object carries.
    pub struct Light {
        /// Which one it is.
        pub key: u32,
        /// Where it is.
        pub frame: Frame,
        /// Its colour.
        pub color: Argb,
        /// How bright it is.
        pub intensity: f32,
        /// How far it reaches.
        pub falloff: f32,
        /// Filler in the game's data.
        pub cone_angle: f32,
    }
}

fn read_placements(reader: &mut Reader<'_>, parts: usize) -> Decoded<Vec<Placement>> {
    const FIELD: Field = "Setup.placement_frames";
    let count = reader.read::<u32>(FIELD)? as usize;
    reader.repeat(count, Keyframe::min_size(parts).saturating_add(4), FIELD, |reader| {
        Ok(Placement {
            key: reader.read("Placement.key")?,
            keyframe: Keyframe::read(reader, parts)?,
        })
    })
}

impl Codec for Setup {
    const MIN_SIZE: usize = 104;

    fn read(reader: &mut Reader<'_>, _: Field) -> Decoded<Self> {
        let id = reader.read("Setup.id")?;
        let flags: u32 = reader.read("Setup.flags")?;
        let parts: Vec<GfxObjId> = reader.read("Setup.parts")?;
        Ok(Self {
            id,
            flags,
            parent_index: reader.items_if(
                flags & Self::HAS_PARENTS != 0,
                parts.len(),
                "Setup.parent_index",
            )?,
            default_scale: reader.items_if(
                flags & Self::HAS_SCALES != 0,
                parts.len(),
                "Setup.default_scale",
            )?,
            holding_locations: reader.read("Setup.holding_locations")?,
            connection_points: reader.read("Setup.connection_points")?,
            placement_frames: read_placements(reader, parts.len())?,
            cyl_spheres: reader.read("Setup.cyl_spheres")?,
            spheres: reader.read("Setup.spheres")?,
            height: reader.read("Setup.height")?,
            radius: reader.read("Setup.radius")?,
            step_up_height: reader.read("Setup.step_up_height")?,
            step_down_height: reader.read("Setup.step_down_height")?,
            sorting_sphere: reader.read("Setup.sorting_sphere")?,
            selection_sphere: reader.read("Setup.selection_sphere")?,
            lights: reader.read("Setup.lights")?,
            default_animation: reader.read("Setup.default_animation")?,
            default_script: reader.read("Setup.default_script")?,
            default_motion_table: reader.read("Setup.default_motion_table")?,
            default_sound_table: reader.read("Setup.default_sound_table")?,
            default_script_table: reader.read("Setup.default_script_table")?,
            parts,
        })
    }

    fn write(&self, writer: &mut Writer, field: Field) -> Encoded {
        let parts = self.parts.len();
        writer.items(&[self.id.0, self.flags], field)?;
        writer.write(&self.parts, "Setup.parts")?;
        writer.items_if(
            self.flags & Self::HAS_PARENTS != 0,
            parts,
            &self.parent_index,
            "Setup.parent_index",
        )?;
        writer.items_if(
            self.flags & Self::HAS_SCALES != 0,
            parts,
            &self.default_scale,
            "Setup.default_scale",
        )?;
        writer.write(&self.holding_locations, "Setup.holding_locations")?;
        writer.write(&self.connection_points, "Setup.connection_points")?;
        writer.length::<u32>(self.placement_frames.len(), "Setup.placement_frames")?;
        writer.each(&self.placement_frames, "Setup.placement_frames", |writer, placement| {
            writer.write(&placement.key, field)?;
            placement.keyframe.write(writer, parts)
        })?;
        writer.write(&self.cyl_spheres, "Setup.cyl_spheres")?;
        writer.write(&self.spheres, "Setup.spheres")?;
        writer.items(
            &[self.height, self.radius, self.step_up_height, self.step_down_height],
            field,
        )?;
        writer.items(&[self.sorting_sphere, self.selection_sphere], field)?;
        writer.write(&self.lights, "Setup.lights")?;
        writer.write(&self.default_animation, field)?;
        writer.write(&self.default_script, field)?;
        writer.write(&self.default_motion_table, field)?;
        writer.write(&self.default_sound_table, field)?;
        writer.write(&self.default_script_table, field)
    }
}
