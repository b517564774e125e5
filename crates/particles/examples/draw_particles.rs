//! Carries a fountain of sparks past a camera, and makes billboards of the particles that are in view.

use acanim_particles::dat_schema::records::{GfxObj, ParticleEmitterInfo, Ramp, VectorRange};
use acanim_particles::dat_schema::{Assets, DataId, Frame, GfxObjId, HookKind, RecordSet};
use acanim_particles::glam::{Mat3A, Vec3, Vec3A};
use acanim_particles::{Anchors, Particles};

const SPARKS: DataId = DataId(0x3200_0001);
const EYE: Vec3 = Vec3::new(0.0, 0.0, 1.7);

/// The host's objects, which are named by their place in the list.
struct Objects(Vec<Frame>);

impl Anchors<usize> for Objects {
    fn frame(&mut self, owner: usize, _part: Option<u32>) -> Option<Frame> {
        self.0.get(owner).copied()
    }

    fn is_seen(&mut self, owner: usize, degrade_distance: f32) -> bool {
        self.0.get(owner).is_some_and(|root| root.origin.distance(EYE) <= degrade_distance)
    }
}

fn assets() -> Assets {
    let mesh = GfxObjId(0x0100_0001);
    let mut records = RecordSet::from_iter([GfxObj { id: mesh, ..GfxObj::default() }]);
    records.insert(ParticleEmitterInfo {
        id: SPARKS,
        mesh,
        particle_type: 10,
        births: ParticleEmitterInfo::BY_TIME,
        slots: 40,
        life: 1.0,
        offset: VectorRange { vector: Vec3::Z, min: 0.0, max: 0.2 },
        a: VectorRange { vector: Vec3::Z, min: 4.0, max: 5.0 },
        b: VectorRange { vector: Vec3::NEG_Z, min: 9.8, max: 9.8 },
        scale: Ramp { start: 1.0, end: 0.2, spread: 0.1 },
        translucency: Ramp { start: 0.0, end: 1.0, spread: 0.0 },
        ..ParticleEmitterInfo::default()
    });
    Assets::new(records)
}

/// Axes whose y points away from the eye, and whose x is level.
fn facing_the_eye(position: Vec3) -> Mat3A {
    let away = Vec3A::from(position - EYE).normalize_or(Vec3A::Y);
    let right = away.cross(Vec3A::Z).normalize_or(Vec3A::X);
    Mat3A::from_cols(right, away, right.cross(away))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root_at = |now: f64| Frame::at(Vec3::new(2.0, 10.0 - 5.0 * now as f32, 0.0));
    let (mut particles, mut objects) = (Particles::new(assets()), Objects(vec![root_at(0.0)]));
    let hook = HookKind::CreateParticle {
        emitter_info_id: SPARKS,
        part_index: u32::MAX,
        offset: Frame::IDENTITY,
        emitter_id: 1,
    };
    particles.hook(0, &hook, 0.0, &mut objects)?;

    let mut instances = Vec::new();
    for frame in 1..=300 {
        let now = f64::from(frame) / 60.0;
        objects.0[0] = root_at(now);
        particles.update(now, &mut objects)?;

        instances.clear();
        for emitter in particles.emitters() {
            // This camera sees all that is north of it. Test your frustum here.
            if emitter.bounds().is_some_and(|bounds| bounds.center.y + bounds.radius > EYE.y) {
                emitter.drawn().for_each(|particle| {
                    let matrix = particle.matrix_with_axes(facing_the_eye(particle.position));
                    instances.push((emitter.mesh(), matrix, particle.translucency));
                });
            }
        }
        if frame % 30 == 0 {
            let living: usize = particles.emitters().map(|emitter| emitter.living()).sum();
            println!("{now:.1} s: {living} particles alive, {} drawn", instances.len());
        }
    }
    Ok(())
}
