use acanim_dat_schema::{Frame, MotionCommand};
use acanim_hooks::{Delivered, Delivery, HookQueue, Sink, SinkResult, fan_out};
use acanim_motiontable::{Event, EventSink, MotionDone};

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
