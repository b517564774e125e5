//! Steady frames allocate nothing.

use super::*;

#[test]
fn emitters_come_and_go_without_allocating() {
    let mut particles = started(ParticleEmitterInfo { total: 10, ..record(4) });
    let mut matrices = Vec::with_capacity(10_000);
    let mut play = |frames: std::ops::Range<u32>| {
        for frame in frames {
            let now = f64::from(frame) / 60.0;
            for number in [0, 1] {
                particles.hook(frame / 4, &create(number), now, &mut running(now)).unwrap();
            }
            particles.remove_object((frame / 4).wrapping_sub(12));
            particles.update(now, &mut running(now)).unwrap();
            matrices.clear();
            for emitter in particles.emitters() {
                emitter.drawn().for_each(|particle| matrices.push(particle.matrix()));
            }
        }
    };
    play(0..600);
    assert_eq!(allocation_counter::measure(|| play(600..1200)).count_total, 0);
    assert!(matrices.len() > 100);
}

#[test]
fn replacing_an_emitter_over_and_over_between_updates_takes_no_more_memory() {
    let mut particles = started(record(1));
    let counted = allocation_counter::measure(|| {
        (0..1000).for_each(|_| _ = particles.hook(OBJECT, &create(1), 0.0, &mut still()).unwrap());
    });
    assert!(counted.bytes_max < 4000, "{counted:?}");
}
