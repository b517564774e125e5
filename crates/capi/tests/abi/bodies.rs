//! A lone body's memory. The C# package's tests go through what its calls do.

use acanim_capi::happening::HappeningKind;
use acanim_capi::values::Stamps;

use crate::*;

pub(crate) fn with_runner(test: impl FnOnce(Option<&Body>)) {
    let assets = get(|made| acanim_assets_sample(made));
    let spec = get(|out| acanim_default_object_spec(sample::HUMAN.0, out));
    let spec = ObjectSpec { has_table: true, table: sample::HUMAN_TABLE.0, ..spec };
    // SAFETY: the assets and the body are each alive until they are freed here.
    unsafe {
        let owned = get(|made| acanim_body_new(assets.as_ref(), Some(&spec), 0.0, made));
        ok(acanim_assets_free(assets));
        let body = owned.as_ref();
        ok(acanim_body_enter_world(body, Some(&Frame::IDENTITY.into()), true));
        ok(acanim_body_control(body, MotionCall::Press as u32, M::RUN_FORWARD.0, 1.0));
        test(body);
        ok(acanim_body_free(owned));
    }
}

#[test]
fn a_steady_step_with_its_events_allocates_nothing() {
    with_runner(|body| {
        let root = Frame::IDENTITY.into();
        let floor = Contact { root, on_ground: true, over_ground: true, height: 0.0 };
        let (mut now, mut events) = (0.0, 0);
        let mut run = || {
            for _ in 0..60 {
                now += 1.0 / 30.0;
                let mut step = MaybeUninit::uninit();
                assert!(get(|out| acanim_body_begin(body, now, Some(&mut step), out)).is_behind);
                assert!(!get(|out| acanim_body_end(body, Some(&floor), None, out)).is_behind);
                while get(|out| acanim_body_next_event(body, out)).kind != HappeningKind::None {
                    events += 1;
                }
            }
        };
        run();
        assert_eq!(allocation_counter::measure(run).count_total, 0);
        assert!(events > 4);
    });
}

#[test]
fn a_message_that_does_not_fit_uses_no_stamp() {
    with_runner(|body| {
        let (mut stamps, mut count) = (Stamps::default(), MaybeUninit::uninit());
        // SAFETY: the array is empty.
        let status = unsafe {
            acanim_body_announce(body, 0, Some(&mut stamps), 0, 0, null_mut(), 0, Some(&mut count))
        };
        assert_eq!((status, stamps), (Status::ShortBuffer, Stamps::default()));
    });
}

#[test]
fn a_closed_body_can_only_be_freed() {
    with_runner(|body| {
        ok(acanim_body_close(body));
        assert_eq!(acanim_body_leave_world(body), Status::NoSuchObject);
    });
}
