use acanim_dat_schema::{MotionCommand as M, sample};
use acanim_runtime::ObjectSpec;

use crate::{Rig, human};

#[test]
fn threads_give_the_same_bits_and_the_same_hooks_in_order() {
    let [serial, parallel] = [false, true].map(|parallel| {
        let mut rig = Rig::new();
        rig.scene.set_parallel(parallel);
        for index in 0..1000 {
            let key = rig.enter(human());
            rig.world()
                .controls(key)
                .unwrap()
                .start(M::RUN_FORWARD, 1.0 + index as f32 / 1000.0)
                .unwrap();
            rig.hold(key, ObjectSpec::new(sample::SWORD));
        }
        rig.ticks(12);
        let parts = rig.scene.iter().flat_map(|(_, posed)| {
            posed.draw_list().map(move |part| posed.root().to_affine() * part.visual)
        });
        (
            parts.flat_map(|matrix| matrix.to_cols_array().map(f32::to_bits)).collect::<Vec<_>>(),
            rig.delivered,
        )
    });
    assert!(serial == parallel && serial.0.len() == 1000 * 37 * 12);
}

#[test]
fn the_list_of_work_is_not_allocated_again() {
    let mut rig = Rig::new();
    (0..1000).for_each(|_| _ = rig.enter(human()));
    rig.ticks(2);
    // The pool itself allocates a little, now and then. The list would take 16 bytes an object.
    assert!(allocation_counter::measure(|| rig.ticks(5)).bytes_total < 16_000);
}
