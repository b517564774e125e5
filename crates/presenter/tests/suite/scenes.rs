//! Whole scenes on the sample.

use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::records::{PhysicsScript, ScriptEntry};
use acanim_dat_schema::{Frame, GfxObjId, HookKind, MotionCommand as M, ScriptId, sample};
use acanim_hooks::{Delivered, Delivery, Sink, SinkResult};
use acanim_presenter::{ChangeTracker, Scene};
use acanim_runtime::{ObjectFlags, ObjectKey, ObjectSpec};
use rstest::rstest;

use crate::{Rig, TICK, assert_near, human};

#[rstest]
#[case::a_door(ObjectSpec::new(sample::DOOR), M::ON)]
#[case::a_corpse(human(), M::DEAD)]
fn a_final_pose_is_kept_and_is_the_one_that_a_latecomer_sees(
    #[case] spec: ObjectSpec,
    #[case] motion: M,
) {
    let mut rig = Rig::new();
    let key = rig.enter(spec);
    rig.ticks(1);
    let first = rig.parts(key);
    rig.start(key, motion);
    rig.ticks(35);
    let (last, version) = (rig.parts(key), rig.posed(key).version());
    let latecomer = rig.world().create(spec).unwrap();
    rig.start(latecomer, motion);
    rig.world().enter_world(latecomer, Frame::IDENTITY, true).unwrap();
    rig.after(0.0);
    assert!(last != first && rig.parts(latecomer) == last);
    rig.ticks(100);
    assert_eq!((rig.parts(key), rig.posed(key).version()), (last, version));
    assert_eq!(rig.posed(key).object().effects().is_ethereal(), motion == M::ON);
}

#[test]
fn a_change_of_appearance_in_mid_walk_loses_no_step() {
    let [plain, changed] = [false, true].map(|changes| {
        let mut rig = Rig::new();
        let key = rig.enter(human());
        rig.start(key, M::WALK_FORWARD);
        for tick in 0..60 {
            if changes {
                rig.world().set_part_mesh(key, 9, GfxObjId(0x0100_1000 + tick)).unwrap();
            }
            rig.ticks(1);
        }
        (rig.posed(key).root(), rig.parts(key), rig.delivered)
    });
    assert!(plain == changed && plain.0.origin.y > 2.0);
}

#[test]
fn the_sword_is_swapped() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    let old = rig.hold(key, ObjectSpec::new(sample::SWORD));
    rig.start(key, M::WAVE);
    rig.ticks(10);
    rig.world().detach(old).unwrap();
    let new = rig.hold(key, ObjectSpec::new(sample::SWORD));
    rig.ticks(1);
    let hand = rig.posed(key).part_in_world(sample::RIGHT_HAND).unwrap().to_affine();
    assert_near(rig.posed(new).root().origin, hand.transform_point3(Vec3::Z * -0.07));
    assert!(rig.scene.posed(old).is_err() && rig.drawn(new) == [0, 1, 2]);
    assert_eq!(
        rig.posed(key).object().actor().interpreter().pending().collect::<Vec<_>>(),
        [M::WAVE]
    );
}

/// Notes where the hand and the sword are when a trail starts.
struct Trail {
    sword: ObjectKey,
    seen: Option<[Frame; 3]>,
}

impl Sink<ObjectKey, Scene> for Trail {
    fn hook(&mut self, delivery: &Delivery<ObjectKey>, scene: &Scene) -> SinkResult {
        if let HookKind::CreateParticle { part_index, .. } = delivery.hook.kind {
            let hand = scene.posed(delivery.key)?.part_in_world(part_index as usize)?;
            self.seen = Some([delivery.root, hand, scene.posed(self.sword)?.root()]);
        }
        // Reading the whole scene in the middle of a delivery disturbs nothing.
        assert_eq!(ChangeTracker::new().poll(scene).len(), 2);
        Ok(())
    }
}

#[test]
fn a_particle_hook_sees_the_same_frames_hand_and_sword() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    let mut trail = Trail { sword: rig.hold(key, ObjectSpec::new(sample::SWORD)), seen: None };
    [M::SWORD_COMBAT, M::SLASH_HIGH].into_iter().for_each(|motion| rig.start(key, motion));
    rig.after(0.0);
    let mut frames = Vec::new();
    for tick in 1..=26 {
        rig.world().set_root(key, Frame::at(Vec3::X * tick as f32)).unwrap();
        assert!(
            rig.scene
                .frame(f64::from(tick) * TICK, &mut (), &mut [&mut trail])
                .unwrap()
                .problems
                .is_empty()
        );
        let posed = rig.posed(key);
        frames.push([
            posed.root(),
            posed.part_in_world(sample::RIGHT_HAND).unwrap(),
            rig.posed(trail.sword).root(),
        ]);
    }
    assert!(trail.seen == frames.pop() && !frames.contains(&trail.seen.unwrap()));
}

#[test]
fn nothing_old_reaches_a_replacement() {
    let mut rig = Rig::new();
    let old = rig.enter(human());
    let sword = rig.hold(old, ObjectSpec::new(sample::SWORD));
    rig.start(old, M::SITTING);
    rig.world().play_script(old, sample::FADE_OUT).unwrap();
    rig.ticks(15);
    rig.world().leave_world(old).unwrap();
    let new = rig.world().replace(old, human()).unwrap();
    assert!(rig.scene.posed(new).is_err());
    rig.world().enter_world(new, Frame::IDENTITY, true).unwrap();
    let fresh = rig.enter(human());
    rig.delivered.clear();
    rig.ticks(30);
    assert!(rig.posed(new).draw_list().eq(rig.posed(fresh).draw_list()));
    assert!(rig.scene.posed(old).is_err() && rig.scene.posed(sword).is_err());
    assert!(rig.delivered.iter().all(|item| matches!(item, Delivered::MotionDone(key, done) if *key != old && done.motion != M::SITTING)));
}

#[test]
fn hiding_fades_the_human_out_and_unhiding_fades_it_in() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    rig.world().set_script_table(key, sample::HUMAN_SCRIPTS).unwrap();
    for (hidden, drawn) in [(true, 0), (false, 34)] {
        rig.world().set_hidden(key, hidden).unwrap();
        [0.0, 0.375].into_iter().for_each(|dt| rig.after(dt));
        assert!(rig.posed(key).draw_list().map(|part| part.effects.translucency).eq([0.5; 34]));
        rig.after(0.375);
        assert_eq!(rig.drawn(key).len(), drawn);
    }
}

#[test]
fn the_windmill_turns_and_its_script_repeats() {
    let mut rig = Rig::new();
    let key = rig.enter(ObjectSpec::new(sample::WINDMILL).with_flags(ObjectFlags::STATIC));
    rig.after(0.0);
    let first = rig.parts(key);
    (0..5).for_each(|_| rig.after(1.0));
    assert_eq!(rig.parts(key)[0], first[0]);
    assert!(
        rig.parts(key)[3].rotation.angle_between(first[4].rotation) < 1e-3,
        "after five quarter turns a sail is where the next was"
    );
    let is_grinding = |item: &&Delivered<_>| matches!(item, Delivered::Hook(it) if matches!(it.hook.kind, HookKind::Sound { sound_id } if sound_id.0 == 0x0A00_0002));
    assert_eq!(rig.delivered.iter().filter(is_grinding).count(), 3);
}

#[test]
fn a_steady_frame_with_scripts_ramps_and_children_allocates_nothing() {
    let id = ScriptId(0x3300_0100);
    let entries = [
        (0.0, HookKind::Luminous { start: 0.0, end: 1.0, time: 0.4 }),
        (0.1, HookKind::CallPes { script_id: sample::FADE_IN, pause: 0.1 }),
        (0.5, HookKind::CallPes { script_id: id, pause: 0.0 }),
    ];
    let entries =
        entries.map(|(start_time, kind)| ScriptEntry { start_time, hook: kind.into() }).into();
    let (mut rig, mut tracker) =
        (Rig::with(vec![PhysicsScript { id, entries }.into()]), ChangeTracker::new());
    let key = rig.enter(human());
    let sword = rig.hold(key, ObjectSpec::new(sample::SWORD));
    rig.enter(ObjectSpec::new(sample::WINDMILL).with_flags(ObjectFlags::STATIC));
    rig.start(key, M::RUN_FORWARD);
    [key, sword].into_iter().for_each(|key| rig.world().play_script(key, id).unwrap());
    let mut run = || {
        rig.delivered.clear();
        for _ in 0..300 {
            rig.after(TICK / 2.0);
            tracker.poll(&rig.scene);
            assert!(rig.scene.iter().flat_map(|(_, posed)| posed.draw_list()).count() > 0);
        }
        assert!(rig.delivered.len() > 80);
    };
    run();
    assert_eq!(allocation_counter::measure(run).count_total, 0);
}

#[test]
fn a_scene_can_be_run_on_one_thread_and_read_from_others() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    let rig = std::thread::spawn(move || (rig.ticks(1), rig).1).join().unwrap();
    assert_eq!(
        std::thread::scope(|scope| scope.spawn(|| rig.drawn(key).len()).join().unwrap()),
        34
    );
}
