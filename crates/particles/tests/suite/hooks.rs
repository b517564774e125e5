//! Making and ending emitters, and being seen.

use acanim_particles::Anchors;
use acanim_particles::dat_schema::records::{Degrade, DegradeLevel};
use rstest::rstest;

use super::*;

const BLOCKING: HookKind = HookKind::CreateBlockingParticle {
    emitter_info_id: RECORD,
    part_index: u32::MAX,
    offset: Frame::IDENTITY,
    emitter_id: 1,
};
const STOP: HookKind = HookKind::StopParticle { emitter_id: 1 };

fn ids(particles: &Particles<u32>) -> Vec<u64> {
    particles.emitters().map(|emitter| emitter.id().0).collect()
}

#[rstest]
#[case::create_replaces(OBJECT, &[create(1)], &[1])]
#[case::another_number(OBJECT, &[create(2)], &[0, 1])]
#[case::numbers_are_each_objects_own(8, &[create(1), HookKind::DestroyParticle { emitter_id: 1 }], &[0])]
#[case::blocked(OBJECT, &[BLOCKING], &[0])]
#[case::blocked_by_a_stopped_one(OBJECT, &[STOP, BLOCKING], &[0])]
#[case::destroyed(OBJECT, &[HookKind::DestroyParticle { emitter_id: 1 }, BLOCKING], &[1])]
#[case::nothing_names_0(OBJECT, &[create(0), create(0), HookKind::DestroyParticle { emitter_id: 0 }], &[0, 1, 2])]
#[case::not_about_particles(OBJECT, &[HookKind::DefaultScript], &[0])]
fn hooks_leave_these_emitters(
    #[case] owner: u32,
    #[case] hooks: &[HookKind],
    #[case] left: &[u64],
) {
    let mut particles = started(record(1));
    for hook in hooks {
        particles.hook(owner, hook, 0.0, &mut still()).unwrap();
    }
    assert_eq!(ids(&particles), left);
}

#[test]
fn an_objects_emitters_go_with_it() {
    let mut particles = started(record(1));
    for (owner, number) in [(8, 1), (OBJECT, 0), (OBJECT, 2)] {
        particles.hook(owner, &create(number), 0.0, &mut still()).unwrap();
    }
    particles.remove_object(OBJECT);
    assert_eq!(ids(&particles), [1]);
    assert_eq!([OBJECT, 8].map(|owner| particles.has_emitters(owner)), [false, true]);
    particles.clear();
    assert!(ids(&particles).is_empty() && !particles.has_emitters(8));
}

#[test]
fn an_emitter_that_has_ended_frees_its_number() {
    let mut particles = started(ParticleEmitterInfo { total: 2, ..record(1) });
    (1..=20).for_each(|tenth| particles.update(f64::from(tenth) / 10.0, &mut still()).unwrap());
    assert!(!particles.has_emitters(OBJECT));
    assert!(particles.hook(OBJECT, &BLOCKING, 2.0, &mut still()).unwrap().is_some());
}

/// Sees nothing, and notes the distance that it was asked about.
struct Blind(f32);

impl Anchors<u32> for Blind {
    fn frame(&mut self, _: u32, _: Option<u32>) -> Option<Frame> {
        panic!("a frozen emitter needs no pose");
    }

    fn is_seen(&mut self, _: u32, degrade_distance: f32) -> bool {
        self.0 = degrade_distance;
        false
    }
}

#[test]
fn an_endless_emitter_is_frozen_while_it_is_not_seen() {
    let mut particles = started(record(3));
    particles.update(0.5, &mut still()).unwrap();
    let before = drawn(&particles);
    particles.update(60.0, &mut Blind(0.0)).unwrap();
    assert_eq!(drawn(&particles), []);
    particles.update(60.0, &mut still()).unwrap();
    assert_eq!((drawn(&particles), before.len()), (before, 15));
}

/// Has a frame for everything, and sees nothing.
struct FarOff;

impl Anchors<u32> for FarOff {
    fn frame(&mut self, _: u32, _: Option<u32>) -> Option<Frame> {
        Some(Frame::IDENTITY)
    }

    fn is_seen(&mut self, _: u32, _: f32) -> bool {
        false
    }
}

#[test]
fn a_far_emitters_first_burst_is_born_and_not_drawn_until_it_is_seen() {
    let mut particles = Particles::new(assets(ParticleEmitterInfo { initial: 3, ..record(1) }));
    particles.hook(OBJECT, &create(1), 0.0, &mut FarOff).unwrap();
    assert_eq!(drawn(&particles), []);
    assert!(particles.emitters().all(|emitter| emitter.bounds().is_none()));
    particles.update(0.0, &mut still()).unwrap();
    assert_eq!(drawn(&particles).len(), 3);
}

#[rstest]
#[case::missing(None, 100.0)]
#[case::empty(Some(&[][..]), 100.0)]
#[case::one_level(Some(&[30.0][..]), 30.0)]
#[case::two_levels(Some(&[30.0, 40.0][..]), 30.0)]
#[case::the_last_but_one(Some(&[30.0, 40.0, 50.0, f32::MAX][..]), 50.0)]
fn the_degrade_distance_is_the_meshs(#[case] maxima: Option<&[f32]>, #[case] expected: f32) {
    let id = DataId(0x1100_0001);
    let mut records = RecordSet::from_iter([GfxObj { degrade_id: Some(id), ..mesh() }]);
    records.insert(record(1));
    let level = |&max| DegradeLevel { mesh: MESH, max, ..DegradeLevel::default() };
    records.extend(maxima.map(|maxima| Degrade { id, levels: maxima.iter().map(level).collect() }));
    let (mut particles, mut host) = (Particles::new(Assets::new(records)), Blind(0.0));
    particles.hook(OBJECT, &create(1), 0.0, &mut still()).unwrap();
    particles.update(0.1, &mut host).unwrap();
    assert_eq!(host.0, expected);
}
