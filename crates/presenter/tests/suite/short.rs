//! A long clip that gives way to a short one within one table, as the game's data often has it.

use acanim_dat_schema::records::Animation;
use acanim_dat_schema::{Frame, GfxObjId, MotionCommand as M, Record, sample};
use acanim_presenter::{DrawOptions, Pose, PoseMode};
use fastrand::Rng;
use rstest::rstest;

use crate::twins::{Twins, both};
use crate::{FAST, SAMPLE, assert_near, human, stepped};

/// The sample's animations, each cut to as many parts as `part_count` gives for it.
fn shortened(mut part_count: impl FnMut(&Animation) -> usize) -> Vec<Record> {
    let animations = SAMPLE.iter().filter_map(|record| Animation::try_from(record.clone()).ok());
    let cut = |mut animation: Animation| {
        let count = part_count(&animation).min(animation.num_parts as usize);
        animation.frames.iter_mut().for_each(|keyframe| keyframe.parts.truncate(count));
        Animation { num_parts: count as u32, ..animation }.into()
    };
    animations.map(cut).collect()
}

fn parts(twins: &Twins) -> Vec<Frame> {
    (0..34).map(|part| twins.posed().rigid(part).unwrap()).collect()
}

#[rstest]
fn parts_that_the_walk_does_not_reach_hold_the_last_pose_of_the_link_before_it(
    #[values(1, 8, 12, 17)] reached: usize,
    #[values(stepped(), DrawOptions::SMOOTH)] options: DrawOptions,
) {
    let records = shortened(|it| if it.id == sample::WALK { reached } else { 34 });
    let mut twins = Twins::with(records, human(), options);
    let mut last_long = Pose::new(twins.body.model().clone());
    twins.start(M::WALK_FORWARD, 1.0);
    while twins.body.sample().unwrap().clip.id() != sample::WALK {
        last_long.sample(twins.body.sample().unwrap(), PoseMode::Blended);
        twins.after(FAST);
    }
    let (first, held) = (parts(&twins), (reached..34).map(|part| last_long.rigid(part).unwrap()));
    let held: Vec<_> = held.collect();
    twins.watch(0.04);
    for _ in 0..100 {
        twins.after(FAST);
        assert_eq!(parts(&twins)[reached..], held);
    }
    assert_ne!(parts(&twins)[..reached], first[..reached]);
}

/// Swapping a mesh samples the body again, and a stop has by then replaced the clip that it was
/// gliding to.
#[test]
fn a_short_clip_that_comes_in_mid_glide_leaves_the_older_step_alone() {
    let records = shortened(|it| if it.id == sample::WALK { 34 } else { 8 });
    let [undisturbed, disturbed] = [false, true].map(|is_disturbed| {
        let mut twins =
            Twins::with_delay(0.04 - 1e-9, records.clone(), human(), DrawOptions::SMOOTH);
        twins.start(M::WALK_FORWARD, 1.0);
        while twins.body.sample().unwrap().clip.id() != sample::WALK {
            twins.after(0.04);
        }
        if is_disturbed {
            twins.stop_all();
            both!(twins, set_part_mesh(0, GfxObjId(0x0100_0009))).unwrap();
            assert_eq!(twins.body.sample().unwrap().clip.part_count(), 8);
        }
        twins.after(0.01);
        parts(&twins).split_off(8)
    });
    for (part, expected) in disturbed.iter().zip(undisturbed) {
        assert_near(part.origin, expected.origin);
        assert!(part.rotation.abs_diff_eq(expected.rotation, 1e-5));
    }
}

/// A [`Pose`] stores every part, and so is an independent account of what short clips leave.
#[rstest]
fn any_order_of_long_and_short_clips_leaves_what_a_stored_pose_has(
    #[values(1, 2, 3, 4)] seed: u64,
) {
    let mut random = Rng::with_seed(seed);
    let records = shortened(|_| random.choice([0, 3, 8, 17, 34, 34]).unwrap());
    let mut twins = Twins::with_delay(0.04 - 1e-9, records, human(), DrawOptions::SMOOTH);
    let mut stored = Pose::new(twins.body.model().clone());
    for _ in 0..400 {
        stored.sample(twins.body.sample().unwrap(), PoseMode::Blended);
        if random.u8(..8) == 0 {
            let motions = [M::WALK_FORWARD, M::RUN_FORWARD, M::READY, M::WAVE, M::SITTING];
            twins.try_start(random.choice(motions).unwrap(), 1.0 + 2.0 * random.f32());
        }
        // Each frame is a tick, and so draws the step before.
        twins.after(0.04);
        for (index, part) in parts(&twins).into_iter().enumerate() {
            let expected = stored.rigid(index).unwrap();
            assert_near(part.origin, expected.origin);
            assert!(part.rotation.abs_diff_eq(expected.rotation, 1e-5));
        }
    }
}
