//! An emitter's record, checked and made ready to play.

use acanim_dat_schema::records::{Degrade, GfxObj, ParticleEmitterInfo, Ramp, VectorRange};
use acanim_dat_schema::{Asset, Assets, DataId, GfxObjId, LoadError, RecordKind};

use crate::limits;

/// The degrade distance of a mesh that has no degrade record, in metres.
const USUAL_DEGRADE_DISTANCE: f32 = 100.0;
/// Longer times are cut to this many seconds, which is over 30 years, so that nothing overflows.
const LONGEST_LIFE: f64 = 1e9;

/// What makes a birth due.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Births {
    Never,
    AfterSeconds(f64),
    AfterMetres(f64),
}

/// The formula of a particle's position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Path {
    Still,
    Straight,
    Parabola,
    SpinningParabola,
    Swarm,
    Explode,
    Implode,
}

impl Path {
    /// The path of a type number, and how many of the vectors A, B and C, in that order, are turned
    /// by the anchor at birth.
    fn of_type(number: u32) -> (Self, usize) {
        match number {
            2 => (Self::Straight, 1),
            12 => (Self::Straight, 0),
            3 => (Self::Parabola, 1),
            8 => (Self::Parabola, 2),
            10 => (Self::Parabola, 0),
            4 => (Self::SpinningParabola, 1),
            9 => (Self::SpinningParabola, 3),
            11 => (Self::SpinningParabola, 0),
            5 => (Self::Swarm, 1),
            6 => (Self::Explode, 0),
            7 => (Self::Implode, 0),
            _ => (Self::Still, 0),
        }
    }

    /// Whether its particles wave or spin.
    #[inline]
    pub(crate) fn has_flourish(self) -> bool {
        matches!(self, Self::SpinningParabola | Self::Swarm | Self::Implode)
    }

    /// How many of the vectors A, B and C it reads.
    fn vectors_read(self) -> usize {
        match self {
            Self::Still => 0,
            Self::Straight => 1,
            Self::Parabola => 2,
            _ => 3,
        }
    }
}

/// An emitter's record, ready to play. [`Particles`](crate::Particles) loads it when a hook first
/// names it. Load it yourself with [`Assets::load`] to check it, or to have it ready.
#[derive(Debug)]
pub struct EmitterInfo {
    pub(crate) id: DataId,
    pub(crate) mesh: GfxObjId,
    /// How far the mesh reaches from its origin, at any level of detail.
    pub(crate) mesh_reach: f32,
    pub(crate) degrade_distance: f32,
    pub(crate) births: Births,
    pub(crate) path: Path,
    pub(crate) vectors_turned: usize,
    pub(crate) follows: bool,
    pub(crate) slots: usize,
    pub(crate) initial: usize,
    pub(crate) total: Option<u64>,
    pub(crate) duration: Option<f64>,
    pub(crate) life: f64,
    pub(crate) life_spread: f64,
    pub(crate) scatter: VectorRange,
    /// A, B and C.
    pub(crate) vectors: [VectorRange; 3],
    pub(crate) scale: Ramp,
    pub(crate) translucency: Ramp,
    problems: Vec<LoadError>,
}

impl EmitterInfo {
    /// The record's id.
    pub fn id(&self) -> DataId {
        self.id
    }

    /// The mesh that each particle is drawn as. If it is 0, a hook makes no emitter.
    pub fn mesh(&self) -> GfxObjId {
        self.mesh
    }

    /// How near the eye has to be for the emitter to be seen, in metres.
    pub fn degrade_distance(&self) -> f32 {
        self.degrade_distance
    }

    /// Whether it has neither a total nor a duration, and so bears until a hook stops it.
    pub fn is_endless(&self) -> bool {
        self.total.is_none() && self.duration.is_none()
    }

    /// Why its mesh's degrade record, or the mesh of one of the levels, can't be read. It plays as if
    /// there were no such record or level.
    pub fn problems(&self) -> &[LoadError] {
        &self.problems
    }

    /// Says what is wrong, if a number is past a limit.
    fn check(&self) -> Result<(), String> {
        if self.slots > limits::SLOTS.max() {
            return Err(format!("its {} slots are past {}", self.slots, limits::SLOTS));
        }
        let ranged = |VectorRange { vector, min, max }| [vector.x, vector.y, vector.z, min, max];
        let ramp = |Ramp { start, end, spread }| [start, end, spread, 0.0, 0.0];
        let [a, b, c] = self.vectors.map(ranged);
        let fields = [
            ("offset", ranged(self.scatter)),
            ("vector A", a),
            ("vector B", b),
            ("vector C", c),
            ("scale", ramp(self.scale)),
            ("translucency", ramp(self.translucency)),
        ];
        match fields.iter().find(|(_, numbers)| !limits::allows(limits::NUMBER, *numbers)) {
            Some((name, _)) => {
                Err(format!("its {name} isn't finite, or is past {}", limits::NUMBER))
            }
            None => Ok(()),
        }
    }

    fn of_record(record: &ParticleEmitterInfo) -> Self {
        let (path, vectors_turned) = Path::of_type(record.particle_type);
        let mut vectors = [record.a, record.b, record.c];
        // A vector that is never read may hold anything.
        vectors[path.vectors_read()..].fill(VectorRange::default());
        let count = |stored: i32| usize::try_from(stored).unwrap_or(0);
        Self {
            id: record.id,
            mesh: record.mesh,
            mesh_reach: 0.0,
            degrade_distance: USUAL_DEGRADE_DISTANCE,
            births: match record.births {
                bits if bits & ParticleEmitterInfo::BY_TIME != 0 => {
                    Births::AfterSeconds(record.interval)
                }
                bits if bits & ParticleEmitterInfo::BY_DISTANCE != 0 => {
                    Births::AfterMetres(record.interval)
                }
                _ => Births::Never,
            },
            path,
            vectors_turned,
            follows: record.follows != 0,
            slots: count(record.slots),
            initial: count(record.initial),
            total: u64::try_from(record.total).ok().filter(|&total| total > 0),
            duration: Some(record.duration).filter(|&duration| duration > 0.0),
            life: record.life.clamp(-LONGEST_LIFE, LONGEST_LIFE),
            life_spread: record.life_spread.clamp(-LONGEST_LIFE, LONGEST_LIFE),
            scatter: record.offset,
            vectors,
            scale: record.scale,
            translucency: record.translucency,
            problems: Vec::new(),
        }
    }

    /// Takes the size and the degrade distance from the mesh and its levels of detail.
    fn measure_mesh(&mut self, assets: &Assets) -> Result<(), LoadError> {
        let mesh = assets.load::<MeshOutline>(self.mesh)?;
        self.mesh_reach = mesh.reach;
        let degrade = mesh.degrade.and_then(|id| self.or_note(assets.record_as::<Degrade>(id)));
        let Some(degrade) = degrade else { return Ok(()) };
        if let Some(level) = degrade.levels.get(degrade.levels.len().saturating_sub(2)) {
            self.degrade_distance = level.max;
        }
        for level in degrade.levels.iter().filter(|level| level.mesh != GfxObjId::NONE) {
            let outline = self.or_note(assets.load::<MeshOutline>(level.mesh));
            self.mesh_reach = self.mesh_reach.max(outline.map_or(0.0, |it| it.reach));
        }
        Ok(())
    }

    fn or_note<T>(&mut self, loaded: Result<T, LoadError>) -> Option<T> {
        loaded.map_err(|error| self.problems.push(error)).ok()
    }
}

impl Asset for EmitterInfo {
    type Id = DataId;
    type Record = ParticleEmitterInfo;
    const KIND: RecordKind = RecordKind::ParticleEmitterInfo;

    fn build(record: ParticleEmitterInfo, assets: &Assets) -> Result<Self, LoadError> {
        let mut info = Self::of_record(&record);
        let unplayable = |reason| LoadError::Unplayable { id: record.id, reason };
        let times = [
            ("interval", record.interval),
            ("duration", record.duration),
            ("life", record.life),
            ("life's spread", record.life_spread),
        ];
        if let Some((name, _)) = times.iter().find(|(_, time)| time.is_nan()) {
            return Err(unplayable(format!("its {name} isn't a number")));
        }
        info.check().map_err(unplayable)?;
        if info.mesh != GfxObjId::NONE {
            info.measure_mesh(assets)?;
        }
        Ok(info)
    }
}

/// All that particles need of a mesh.
struct MeshOutline {
    /// How far its furthest vertex is from its origin.
    reach: f32,
    degrade: Option<DataId>,
}

impl Asset for MeshOutline {
    type Id = GfxObjId;
    type Record = GfxObj;
    const KIND: RecordKind = RecordKind::GfxObj;

    fn build(mesh: GfxObj, _: &Assets) -> Result<Self, LoadError> {
        let reach = mesh.vertices.iter().map(|vertex| vertex.origin.length()).fold(0.0, f32::max);
        Ok(Self { reach, degrade: mesh.degrade_id.filter(|&id| id != DataId(0)) })
    }
}
