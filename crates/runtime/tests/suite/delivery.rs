use std::cell::RefCell;

use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::{Frame, HookKind, MotionCommand as M, sample};
use acanim_hooks::{Delivered, Delivery, Sink, SinkResult};
use acanim_runtime::{ObjectKey, ObjectSpec, ProblemKind, World};
use rstest::rstest;

use crate::rig::{PROP, Rig, TICK, human, prop, tagged};

/// Notes its name with the object's scale as it sees it, and may fail.
struct Witness<'a>(char, &'a RefCell<Vec<(char, f32)>>);

impl Sink<ObjectKey, World> for Witness<'_> {
    fn hook(&mut self, delivery: &Delivery<ObjectKey>, world: &World) -> SinkResult {
        self.1.borrow_mut().push((self.0, world.object(delivery.key)?.effects().scale()));
        if self.0 == '!' { Err("out of voices".into()) } else { Ok(()) }
    }
}

fn scale(end: f32) -> HookKind {
    HookKind::Scale { end, time: 0.0 }
}

#[test]
fn every_sink_sees_a_hook_after_its_effect_and_before_the_next_even_if_one_fails() {
    let (mut rig, seen) = (Rig::with(prop(&[scale(2.0), scale(3.0)])), RefCell::default());
    let key = rig.enter_prop();
    let report = rig
        .world
        .frame(TICK, &mut (), &mut [&mut Witness('!', &seen), &mut Witness('b', &seen)])
        .unwrap();
    assert_eq!(seen.into_inner(), [('!', 2.0), ('b', 2.0), ('!', 3.0), ('b', 3.0)]);
    assert_eq!(report.problems.len(), 2);
    assert!(report.problems.iter().all(|it| it.key == Some(key)
        && matches!(&it.kind, ProblemKind::Sink(failure) if failure.sink == 0)));
}

#[test]
fn effects_happen_without_a_sink() {
    let mut rig = Rig::with(prop(&[scale(2.0)]));
    let key = rig.enter_prop();
    rig.world.frame(TICK, &mut (), &mut []).unwrap();
    assert_eq!(rig.object(key).effects().scale(), 2.0);
}

#[test]
fn a_hook_comes_with_the_root_as_it_is_at_delivery() {
    let mut rig = Rig::with(prop(&[tagged(1), HookKind::AnimationDone]));
    rig.enter_prop();
    rig.after(0.51);
    assert!(
        matches!(rig.delivered[..], [Delivered::Hook(only)] if only.root == Frame::at(Vec3::Y * 15.0))
    );
}

#[test]
fn a_hook_that_is_refused_is_still_delivered() {
    let mut rig = Rig::with(prop(&[scale(f32::INFINITY)]));
    rig.enter_prop();
    rig.after(TICK);
    assert_eq!(
        (rig.hooks().len(), rig.problem_texts()),
        (1, vec!["the end of the ramp isn't finite".to_owned()])
    );
}

#[test]
fn a_frame_that_is_crossed_twice_fires_twice_and_only_in_that_frame() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    rig.start(key, M::RUN_FORWARD);
    rig.after(1.5);
    assert_eq!(
        rig.hooks().iter().filter(|hook| matches!(hook, HookKind::SoundTable { .. })).count(),
        4
    );
    rig.after(0.0);
    assert_eq!(rig.hooks(), []);
}

#[test]
fn a_completion_comes_before_its_batchs_hooks_and_the_notice_completes_nothing_more() {
    let mut rig = Rig::new();
    let key = rig.enter(human());
    (0..2).for_each(|_| rig.start(key, M::WAVE));
    rig.after(1.6);
    let is_notice = |hook: Delivery<_>| hook.hook.kind == HookKind::AnimationDone;
    assert!(
        matches!(rig.delivered[..], [Delivered::MotionDone(..), Delivered::Hook(hook)] if is_notice(hook))
    );
    assert_eq!(rig.object(key).actor().sequencer().pending().len(), 1);
}

#[rstest]
#[case::leaving(|world: &mut World, key| _ = world.leave_world(key).unwrap(), 1)]
#[case::hiding(|world: &mut World, key| { world.set_script_table(key, Default::default()).unwrap(); world.set_hidden(key, true).unwrap() }, 1)]
#[case::a_new_look(|world: &mut World, key| world.set_parts(key, &[]).unwrap(), 1)]
#[case::removal(|world: &mut World, key| world.remove(key).unwrap(), 0)]
#[case::replacement(|world: &mut World, key| _ = world.replace(key, ObjectSpec::new(PROP)).unwrap(), 0)]
fn only_removal_drops_a_captured_hook(
    #[case] change: fn(&mut World, ObjectKey),
    #[case] delivered: usize,
) {
    let mut rig = Rig::with(prop(&[tagged(1)]));
    let key = rig.enter_prop();
    rig.world.step_early(key, TICK, &mut ()).unwrap();
    change(&mut rig.world, key);
    rig.after(TICK);
    assert_eq!(rig.hooks().len(), delivered);
}

#[test]
fn a_replacement_inherits_no_completion_ramp_or_script() {
    let mut rig = Rig::new();
    let old = rig.enter(human());
    rig.world.play_script(old, sample::FADE_OUT).unwrap();
    rig.after(TICK);
    rig.world.play_script(old, sample::FADE_OUT).unwrap();
    rig.start(old, M::WAVE);
    rig.world.leave_world(old).unwrap();
    rig.delivered.clear();
    let new = rig.world.replace(old, ObjectSpec::new(sample::HUMAN)).unwrap();
    rig.world.enter_world(new, Frame::IDENTITY, true).unwrap();
    rig.after(0.3);
    assert!(rig.delivered.is_empty() && rig.object(new).effects().parts()[0].translucency == 0.0);
}

#[test]
fn a_ramp_first_writes_in_the_frame_after_its_hook_and_runs_out_of_the_world() {
    let mut rig = Rig::with(prop(&[HookKind::Luminous { start: 1.0, end: 3.0, time: 1.0 }]));
    let key = rig.enter_prop();
    rig.after(0.25);
    assert_eq!(rig.object(key).effects().parts()[0].luminosity, 0.0);
    rig.world.leave_world(key).unwrap();
    rig.after(1.0 / 64.0);
    assert_eq!(rig.object(key).effects().parts()[0].luminosity, 1.03125);
}

#[test]
fn an_effect_outlives_its_animation_and_a_backward_hook_is_applied_too() {
    let mut rig = Rig::new();
    let door = rig.enter(ObjectSpec::new(sample::DOOR));
    rig.start(door, M::ON);
    rig.after(0.1);
    rig.world.remove_links(door).unwrap();
    rig.after(0.1);
    assert!(rig.object(door).effects().is_ethereal());
    rig.start(door, M::OFF);
    rig.after(1.1);
    assert!(!rig.object(door).effects().is_ethereal());
}

#[rstest]
#[case::a_base(|world: &mut World, key| world.effects_mut(key).unwrap().set_base_translucency(0.75).unwrap(), 0.75)]
#[case::a_cloak(|world: &mut World, key| world.effects_mut(key).unwrap().set_cloaked(true), 0.0)]
fn the_host_can_hold_back_a_fade(#[case] set: fn(&mut World, ObjectKey), #[case] expected: f32) {
    let mut rig = Rig::with(prop(&[HookKind::Transparent { start: 0.0, end: 0.5, time: 0.0 }]));
    let key = rig.enter_prop();
    set(&mut rig.world, key);
    rig.after(TICK);
    assert_eq!(rig.object(key).effects().parts()[0].translucency, expected);
}
