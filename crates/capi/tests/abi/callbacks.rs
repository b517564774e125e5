//! The host's collision, and calls from inside it.

use std::ffi::c_void;

use rstest::rstest;

use crate::exports::{OF_A_SCENE, OF_AN_OBJECT};
use crate::*;

fn tick_with<F: FnMut(&Move, &mut Contact)>(stage: &Stage, mut collide: F) -> FrameReport {
    extern "C" fn call<F: FnMut(&Move, &mut Contact)>(
        user: *mut c_void,
        step: &Move,
        contact: &mut Contact,
    ) {
        // SAFETY: it is the closure below, which outlives the frame.
        unsafe { (*user.cast::<F>())(step, contact) }
    }
    let user = (&raw mut collide).cast();
    stage.tick(Some(&Host { user, collide: Some(call::<F>), ..Host::default() }))
}

#[rstest]
fn the_contact_says_where_a_move_ends(stage: Stage) {
    for _ in 0..60 {
        tick_with(&stage, |step, contact| contact.root.origin.y = step.wanted.origin.y.min(1.5));
    }
    assert_eq!(stage.state(stage.runner).root.origin.y, 1.5);
}

#[rstest]
fn a_contact_that_is_not_finite_is_a_problem_and_moves_nothing(stage: Stage) {
    let report = tick_with(&stage, |_, contact| contact.root.origin.x = f32::NAN);
    assert_eq!(report.problem_count, 1);
    assert_eq!(stage.state(stage.runner).root, Frame::IDENTITY.into());
}

#[rstest]
fn every_call_from_inside_a_callback_is_busy(stage: Stage, #[from(stage)] twin: Stage) {
    let (exports, mut statuses) = ([OF_A_SCENE, OF_AN_OBJECT].concat(), Vec::new());
    tick_with(&stage, |step, _| {
        statuses.extend(exports.iter().map(|(_, call)| call(stage.scene(), step.key)));
        // SAFETY: it is refused, and so the scene stays.
        statuses.push(unsafe { acanim_scene_free(stage.owned) });
    });
    assert_eq!(statuses, vec![Status::Busy; exports.len() + 1]);
    twin.tick(None);
    assert_eq!(stage.state(stage.runner), twin.state(twin.runner));
}

#[rstest]
fn a_callback_may_use_another_scene(stage: Stage, #[from(stage)] other: Stage) {
    let mut status = Status::Busy;
    tick_with(&stage, |_, _| status = acanim_object_remove(other.scene(), other.runner));
    assert_eq!(status, Status::Ok);
}
