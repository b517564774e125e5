//! A Setup laid out for playing.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;

use super::clip::{check_range, part_frame};
use super::{Asset, Assets, Clip, LoadError, PartBlock};
use crate::records::{Location, Setup};
use crate::{
    AnimationId, DataId, Frame, GfxObjId, LocationId, MotionTableId, PlacementId, RecordKind,
    ScriptId, ScriptTableId,
};

/// Where a held object attaches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Holding {
    /// The part that carries it. If the object has no such part, the root does.
    pub part: usize,
    /// Relative to that part.
    pub frame: Frame,
}

/// What animation needs of a Setup. The default has no parts.
#[derive(Debug, Default)]
pub struct Model {
    id: DataId,
    radius: f32,
    height: f32,
    step_down: f32,
    lacks_spheres: bool,
    meshes: Box<[GfxObjId]>,
    scales: Box<[[[f32; PartBlock::LANES]; 3]]>,
    holdings: BTreeMap<LocationId, Holding>,
    placements: BTreeMap<PlacementId, Arc<Clip>>,
    animation: AnimationId,
    script: ScriptId,
    motion_table: MotionTableId,
    sound_table: DataId,
    script_table: ScriptTableId,
}

impl Model {
    /// The model that a bare mesh stands for: one part, at the identity.
    pub fn of_mesh(mesh: GfxObjId) -> Self {
        Self { id: mesh.into(), meshes: Box::new([mesh]), ..Self::default() }
    }

    /// The id of its Setup or bare mesh, or 0 for the model without parts.
    pub fn id(&self) -> DataId {
        self.id
    }

    /// The Setup's radius in metres, or 0 if that isn't a usable number.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The Setup's height in metres, or 0 if that isn't a usable number.
    pub fn height(&self) -> f32 {
        self.height
    }

    /// How far down it can step without falling, in metres.
    pub fn step_down(&self) -> f32 {
        self.step_down
    }

    /// Whether it comes from a Setup that has no collision spheres. Such an object, like a hanging
    /// sign, isn't moved by a velocity or by gravity.
    pub fn lacks_spheres(&self) -> bool {
        self.lacks_spheres
    }

    /// Each part's mesh.
    pub fn meshes(&self) -> &[GfxObjId] {
        &self.meshes
    }

    /// The scale of each part's mesh, eight parts to a block, as x, y and z. Parts beyond it have
    /// scale 1.
    #[doc(hidden)]
    #[inline]
    pub fn scale_blocks(&self) -> &[[[f32; PartBlock::LANES]; 3]] {
        &self.scales
    }

    /// The scale of one part's mesh.
    pub fn part_scale(&self, part: usize) -> Vec3 {
        let block = self.scales.get(part / PartBlock::LANES);
        block.map_or(Vec3::ONE, |block| block.map(|axis| axis[part % PartBlock::LANES]).into())
    }

    /// Where it holds an object at `location`, if it can.
    pub fn holding(&self, location: LocationId) -> Option<Holding> {
        self.holdings.get(&location).copied()
    }

    /// The placement `id`, else placement 0, as a clip of one keyframe with the id that was found.
    pub fn placement_or_default(&self, id: PlacementId) -> Option<(PlacementId, &Arc<Clip>)> {
        [id, PlacementId::DEFAULT].into_iter().find_map(|id| Some((id, self.placements.get(&id)?)))
    }

    /// The animation that loops when there is no motion table, or 0.
    pub fn default_animation(&self) -> AnimationId {
        self.animation
    }

    /// The script that plays when an object is made, or 0.
    pub fn default_script(&self) -> ScriptId {
        self.script
    }

    /// The motion table that is used unless the host names another, or 0.
    pub fn default_motion_table(&self) -> MotionTableId {
        self.motion_table
    }

    /// The first sound table, or 0.
    pub fn default_sound_table(&self) -> DataId {
        self.sound_table
    }

    /// The first script table, or 0.
    pub fn default_script_table(&self) -> ScriptTableId {
        self.script_table
    }
}

fn scale_block(scales: &[Vec3]) -> Result<[[f32; PartBlock::LANES]; 3], &'static str> {
    let axis = |axis| std::array::from_fn(|lane| scales.get(lane).map_or(1.0, |scale| scale[axis]));
    scales.iter().try_for_each(|&scale| check_range(scale)).map(|()| std::array::from_fn(axis))
}

fn holding(location: &Location) -> Result<(LocationId, Holding), &'static str> {
    Ok((
        location.key,
        Holding { part: location.part_index as usize, frame: part_frame(&location.frame)? },
    ))
}

fn usable_length(length: f32) -> f32 {
    check_range(Vec3::splat(length)).map_or(0.0, |()| length)
}

/// Fails if an origin or a scale isn't finite, or is over [`MAX_COORDINATE`](crate::MAX_COORDINATE).
/// Of two equal keys the last counts.
impl TryFrom<&Setup> for Model {
    type Error = LoadError;

    fn try_from(setup: &Setup) -> Result<Self, LoadError> {
        let id = setup.id.into();
        let unplayable =
            |what, fault| LoadError::Unplayable { id, reason: format!("{what} {fault}") };
        let scales = setup
            .default_scale
            .as_deref()
            .unwrap_or_default()
            .chunks(PartBlock::LANES)
            .map(scale_block);
        let holdings = setup.holding_locations.iter().map(holding);
        let placements = setup
            .placement_frames
            .iter()
            .map(|it| Ok((it.key, Arc::new(Clip::still(id, &it.keyframe)?))));
        Ok(Self {
            id,
            radius: usable_length(setup.radius),
            height: usable_length(setup.height),
            step_down: usable_length(setup.step_down_height),
            lacks_spheres: setup.spheres.is_empty(),
            meshes: setup.parts.as_slice().into(),
            scales: scales
                .collect::<Result<_, _>>()
                .map_err(|fault| unplayable("a part's scale", fault))?,
            holdings: holdings
                .collect::<Result<_, _>>()
                .map_err(|fault| unplayable("a holding location", fault))?,
            placements: placements.collect::<Result<_, LoadError>>()?,
            animation: setup.default_animation,
            script: setup.default_script,
            motion_table: setup.default_motion_table,
            sound_table: setup.default_sound_table,
            script_table: setup.default_script_table,
        })
    }
}

impl Asset for Model {
    type Id = crate::SetupId;
    type Record = Setup;
    const KIND: RecordKind = RecordKind::Setup;

    fn build(record: Setup, _: &Assets) -> Result<Self, LoadError> {
        Self::try_from(&record)
    }
}
