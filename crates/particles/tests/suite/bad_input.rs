//! What is refused, and what is made harmless.

use acanim_particles::dat_schema::records::{Degrade, DegradeLevel};
use acanim_particles::dat_schema::{LoadError, Record, RecordSource};
use acanim_particles::{Limit, limits};
use rstest::rstest;

use super::*;

fn refusal(particles: &mut Particles<u32>, owner: u32, hook: HookKind) -> String {
    particles.hook(owner, &hook, 0.0, &mut still()).unwrap_err().to_string()
}

#[rstest]
#[case(|it: &mut ParticleEmitterInfo| it.slots = i32::MAX, "its 2147483647 slots are past the limit of 8192")]
#[case(|it: &mut ParticleEmitterInfo| it.life = f64::NAN, "its life isn't a number")]
#[case(|it: &mut ParticleEmitterInfo| it.b.vector.y = f32::INFINITY, "its vector B isn't finite")]
#[case(|it: &mut ParticleEmitterInfo| it.scale.spread = f32::NAN, "its scale isn't finite")]
#[case(|it: &mut ParticleEmitterInfo| it.mesh.0 += 1, "there is no mesh 0x01000002")]
#[case(|it: &mut ParticleEmitterInfo| it.id.0 += 1, "there is no particle emitter 0x32000001")]
fn a_bad_record_is_refused_before_memory_is_taken(
    #[case] spoil: fn(&mut ParticleEmitterInfo),
    #[case] expected: &str,
) {
    let mut record = record(3);
    spoil(&mut record);
    let (mut particles, mut message) = (Particles::new(assets(record)), String::new());
    let counted = allocation_counter::measure(|| message = refusal(&mut particles, 1, create(1)));
    assert!(message.contains(expected), "{message}");
    assert!(counted.bytes_total < 1000 && !particles.has_emitters(1));
}

/// Records of which one is cut short.
struct Damaged(RecordSet, DataId);

impl RecordSource for Damaged {
    fn record(&self, id: DataId) -> Result<Option<Record>, LoadError> {
        if id == self.1 { Ok(Some(Record::decode(id, &[0])?)) } else { self.0.record(id) }
    }
}

#[rstest]
#[case::the_degrade_record(0x1100_0001, 100.0)]
#[case::the_mesh_of_a_level(0x0100_0002, 40.0)]
fn a_damaged_level_of_detail_costs_only_itself_and_is_reported(
    #[case] damaged: u32,
    #[case] distance: f32,
) {
    let id = DataId(0x1100_0001);
    let level = |mesh, max| DegradeLevel { mesh: GfxObjId(mesh), max, ..DegradeLevel::default() };
    let levels = vec![level(MESH.0, 30.0), level(0x0100_0002, 40.0), level(0, f32::MAX)];
    let mut records = RecordSet::from_iter([GfxObj { degrade_id: Some(id), ..mesh() }]);
    records.insert(Degrade { id, levels });
    records.insert(ParticleEmitterInfo { initial: 2, ..record(1) });
    let mut particles = Particles::new(Assets::new(Damaged(records, DataId(damaged))));
    particles.hook(OBJECT, &create(1), 0.0, &mut still()).unwrap();
    let info = particles.emitters().next().unwrap().info();
    assert_eq!((drawn(&particles).len(), info.degrade_distance()), (2, distance));
    let names_it = |error: &LoadError| error.to_string().contains(&DataId(damaged).to_string());
    assert!(matches!(info.problems(), [only] if names_it(only)), "{:?}", info.problems());
}

#[rstest]
#[case::an_unread_vector(|it: &mut ParticleEmitterInfo| it.c.vector = Vec3::NAN, 15)]
#[case::negative_slots(|it: &mut ParticleEmitterInfo| it.slots = -5, 0)]
#[case::a_negative_total(|it: &mut ParticleEmitterInfo| (it.total, it.initial) = (-5, -5), 15)]
#[case::a_huge_burst(|it: &mut ParticleEmitterInfo| it.initial = i32::MAX, 64)]
#[case::no_mesh(|it: &mut ParticleEmitterInfo| it.mesh = GfxObjId::NONE, 0)]
fn an_odd_record_plays(#[case] change: fn(&mut ParticleEmitterInfo), #[case] expected: usize) {
    let mut record = record(3);
    change(&mut record);
    let mut particles = started(record);
    particles.update(0.5, &mut still()).unwrap();
    assert_eq!(drawn(&particles).len(), expected);
}

#[rstest]
#[case(1, 0, limits::EMITTERS_ON_AN_OBJECT, 256)]
#[case(1, 1, limits::EMITTERS, 65_536)]
#[case(5000, 1, limits::ALL_SLOTS, 128)]
fn a_limit_refuses_an_emitter_until_there_is_room(
    #[case] slots: i32,
    #[case] owner_step: u32,
    #[case] limit: Limit,
    #[case] fitting: u32,
) {
    let mut particles = Particles::new(assets(ParticleEmitterInfo { slots, ..record(1) }));
    for index in 0..fitting {
        particles.hook(index * owner_step, &create(0), 0.0, &mut still()).unwrap();
    }
    assert_eq!(refusal(&mut particles, 0, create(0)), format!("{limit} is met"));
    particles.remove_object(0);
    assert!(particles.hook(0, &create(0), 0.0, &mut still()).is_ok());
}

#[rstest]
fn an_emitter_without_a_usable_anchor_waits_unseen(
    #[values(
        None,
        Some(Frame::at(Vec3::NAN)),
        Some(Frame::at(Vec3::MAX)),
        Some(Frame::new(Vec3::ZERO, Quat::from_array([0.0; 4]))),
    )]
    frame: Option<Frame>,
) {
    let mut particles = started(ParticleEmitterInfo { initial: 2, ..record(1) });
    let mut anchors = |_, _| frame;
    let error = particles.hook(OBJECT, &create(2), 0.0, &mut anchors).unwrap_err();
    assert_eq!(error.to_string(), "the object has no place to carry an emitter");
    particles.update(0.5, &mut anchors).unwrap();
    assert!(particles.emitters().all(|it| it.lacks_anchor()) && drawn(&particles).is_empty());
    particles.update(0.5, &mut still()).unwrap();
    assert_eq!(drawn(&particles).len(), 2);
}

#[test]
fn a_bad_time_offset_or_shift_changes_nothing() {
    let mut particles = started(ParticleEmitterInfo { initial: 2, ..record(1) });
    let before = drawn(&particles);
    let far = HookKind::CreateParticle {
        emitter_info_id: RECORD,
        part_index: 0,
        offset: Frame::at(Vec3::splat(1e30)),
        emitter_id: 1,
    };
    assert!(refusal(&mut particles, OBJECT, far).starts_with("the offset is past the limit"));
    assert!(particles.hook(OBJECT, &create(1), f64::NAN, &mut still()).is_err());
    assert!(particles.update(f64::INFINITY, &mut still()).is_err());
    assert!(particles.shift(Vec3::NAN).is_err() && particles.shift(Vec3::MAX).is_err());
    assert_eq!(drawn(&particles), before);
}

#[rstest]
fn the_most_extreme_input_gives_finite_particles(
    #[values(4, 5, 6, 7, 9)] particle_type: u32,
    #[values(0.0, 1e-44, f64::INFINITY)] life: f64,
    #[values(0.99, f32::NAN, f32::INFINITY)] chance: f32,
) {
    let huge = VectorRange { vector: Vec3::splat(1e6), min: -1e6, max: 1e6 };
    let (a, b, c, offset) = (huge, huge, huge, huge);
    let record = record(particle_type);
    let record = ParticleEmitterInfo { life, life_spread: life, a, b, c, offset, ..record };
    let mut particles = Particles::with_random(assets(record), || chance);
    particles.hook(OBJECT, &create(1), f64::MIN, &mut still()).unwrap();
    for now in [f64::MAX, 0.0, 1.0, 1e300, 1e301] {
        particles.update(now, &mut running(1e8)).unwrap();
        let emitter = particles.emitters().next().unwrap();
        assert!(emitter.bounds().is_some_and(|it| it.center.is_finite() && it.radius >= 0.0));
        for particle in emitter.particles() {
            assert!(particle.affine().is_finite() && particle.translucency.is_finite());
        }
    }
}
