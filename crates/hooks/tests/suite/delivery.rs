use acanim_dat_schema::{Frame, MotionCommand};
use acanim_hooks::{Delivered, Delivery, ErrandEnd, HookQueue, Sink, SinkResult, fan_out, limits};
use acanim_motiontable::{Event, EventSink, MotionDone};
use rstest::rstest;

use crate::tagged;

#[test]
fn batches_drain_in_order_each_with_its_completions_first() {
    let (mut queue, done) = (HookQueue::new(), MotionDone::new(MotionCommand::WAVE, true));
    for key in ['a', 'b'] {
        let mut batch = queue.batch(key);
        batch.hook(&tagged(1).into());
        batch.motion_done(done);
        batch.hook(&tagged(1).into());
    }
    queue.batch('c').motion_done(done);
    let mut drained = Vec::new();
    queue.drain(|key, event| drained.push((key, *event)));
    let (hook, done) = (Event::Hook(tagged(1).into()), Event::MotionDone(done));
    assert_eq!(
        drained,
        [('a', done), ('a', hook), ('a', hook), ('b', done), ('b', hook), ('b', hook), ('c', done)]
    );
    assert!(queue.is_empty());
}

#[test]
fn a_sink_that_fails_is_reported_and_stops_no_other() {
    struct Broken;
    impl Sink<u8, ()> for Broken {
        fn hook(&mut self, _: &Delivery<u8>, (): &()) -> SinkResult {
            Err("no sound card".into())
        }
    }
    let (mut before, mut after, mut failures) = (Vec::new(), Vec::new(), Vec::new());
    let delivery = Delivery::new(7, Frame::IDENTITY, tagged(1).into());
    fan_out(
        &mut [&mut before, &mut Broken, &mut after],
        |sink| sink.hook(&delivery, &()),
        |failure| failures.push(failure.to_string()),
    );
    assert_eq!([before, after], [[Delivered::Hook(delivery)]; 2]);
    assert_eq!(failures, ["sink 1 failed: no sound card"]);
}

#[test]
fn dropping_one_objects_events_keeps_the_others_in_order() {
    let mut queue = HookQueue::new();
    for key in ['a', 'b', 'a', 'c'] {
        let mut batch = queue.batch(key);
        batch.hook(&tagged(1).into());
        batch.motion_done(MotionDone::new(MotionCommand::WAVE, true));
    }
    queue.retain(|key| key != 'a');
    let mut drained = Vec::new();
    queue.drain(|key, event| drained.push((key, matches!(event, Event::Hook(_)))));
    assert_eq!(drained, [('b', false), ('b', true), ('c', false), ('c', true)]);
}

#[test]
fn a_queue_counts_hooks_completions_and_limits() {
    let (mut hooks, mut notices) = (HookQueue::new(), HookQueue::new());
    assert_eq!((hooks.len(), hooks.is_empty()), (0, true));
    (0..3).for_each(|_| hooks.batch('a').hook(&tagged(1).into()));
    notices.batch('a').limit_met(limits::RAMPS);
    assert!(!hooks.is_empty() && !notices.is_empty());
    (0..2).for_each(|_| hooks.batch('a').motion_done(MotionDone::new(MotionCommand::WAVE, true)));
    hooks.shrink_to_fit();
    assert_eq!((hooks.len(), notices.len()), (5, 1));
    let mut drained = Vec::new();
    notices.drain(|_, event| drained.push(*event));
    assert_eq!(drained, [Event::LimitMet(limits::RAMPS)]);
}

#[test]
fn completions_keep_their_places_among_the_hooks_that_are_kept() {
    let mut queue = HookQueue::new();
    for key in ['a', 'b', 'c', 'a', 'd'] {
        let mut batch = queue.batch(key);
        (0..2).for_each(|_| batch.hook(&tagged(1).into()));
        batch.limit_met(limits::RAMPS);
    }
    queue.retain(|key| key != 'a');
    let mut drained = String::new();
    queue.drain(|key, _| drained.push(key));
    assert_eq!(drained, "bbbcccddd");
}

#[test]
fn a_list_collects_completions_and_errands_and_other_sinks_may_ignore_them() {
    struct Deaf;
    impl Sink<u8, ()> for Deaf {
        fn hook(&mut self, _: &Delivery<u8>, (): &()) -> SinkResult {
            Ok(())
        }
    }
    let (mut list, done) = (Vec::new(), MotionDone::new(MotionCommand::WAVE, true));
    for sink in [&mut list as &mut dyn Sink<u8, ()>, &mut Deaf] {
        sink.motion_done(1, done, &()).unwrap();
        sink.errand_ended(2, ErrandEnd::TooFar, &()).unwrap();
        sink.update_effects(&()).unwrap();
    }
    assert_eq!(
        list,
        [Delivered::MotionDone(1u8, done), Delivered::ErrandEnded(2, ErrandEnd::TooFar)]
    );
}

#[rstest]
#[case(ErrandEnd::Arrived, 0, "arrived")]
#[case(ErrandEnd::Cancelled, 0x36, "cancelled")]
#[case(ErrandEnd::TargetLost, 0x37, "the target went away")]
#[case(ErrandEnd::NoTarget, 0x38, "there is no such target")]
#[case(ErrandEnd::Teleported, 0x3C, "teleported")]
#[case(ErrandEnd::TooFar, 0x3D, "too far from the start")]
#[case(ErrandEnd::Refused(0x43), 0x43, "a motion was refused")]
fn an_errands_end_has_a_code_and_words(
    #[case] end: ErrandEnd,
    #[case] code: u32,
    #[case] text: &str,
) {
    assert_eq!((end.code(), end.to_string().as_str()), (code, text));
}
