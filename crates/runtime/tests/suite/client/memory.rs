//! What allocates, and what stays allocated.

use acanim_dat_schema::{Frame, MotionCommand as M};
use acanim_runtime::wire::{ErrandFlags, WireAction, WireState};
use acanim_runtime::{CorrectionLimit, Errand, Input, Message, ServerId, limits};
use glam::Vec3;
use rstest::rstest;

use super::rig::*;

fn correct(rig: &mut Rig, to: Vec3) {
    rig.world.correct_to(rig.key, Frame::at(to), CorrectionLimit::OUTDOORS).unwrap();
}

#[rstest]
#[case::errand(|rig: &mut Rig, to| rig.send(Errand::move_to(to).with_flags(ErrandFlags::FINAL_HEADING)))]
#[case::chase(|rig: &mut Rig, _| rig.send(Errand::follow(OTHER).with_flags(ErrandFlags::STICKY)))]
#[case::stick(|rig: &mut Rig, _| rig.world.stick_to(rig.key, OTHER).unwrap())]
#[case::correction(|rig: &mut Rig, to| (1..30).for_each(|step| correct(rig, to * step as f32 / 29.0)))]
#[case::keys(|rig: &mut Rig, to: Vec3| _ = rig.world.input(rig.key, Input::KeyDown(M::WALK_FORWARD, to.x)).unwrap())]
fn moving_allocates_nothing_once_warm(#[case] start: fn(&mut Rig, Vec3)) {
    let mut rig = Rig::new();
    let mut there_and_back = || {
        for to in [Vec3::X * 4.0, Vec3::X * -4.0] {
            let from = rig.origin();
            rig.place(to);
            start(&mut rig, to);
            rig.wait(12.0);
            rig.delivered.clear();
            assert!(rig.origin().distance(from) > 2.0);
        }
    };
    there_and_back();
    there_and_back();
    assert_eq!(allocation_counter::measure(there_and_back).count_total, 0);
}

#[test]
fn a_message_with_actions_allocates_nothing_once_warm() {
    let mut rig = Rig::new();
    let action = WireAction { motion: M::WAVE, stamp: 1, autonomous: false, speed: 1.0 };
    let state = WireState { actions: vec![action].into(), ..WireState::default() };
    let body = acanim_runtime::wire::ServerMovement::from(state).encode().unwrap();
    let mut receive = || {
        rig.apply(&acanim_runtime::wire::ServerMovement::decode(&body).unwrap().0);
        rig.wait(2.0);
        rig.delivered.clear();
    };
    receive();
    receive();
    assert_eq!(allocation_counter::measure(receive).count_total, 0);
}

#[rstest]
#[case::in_a_burst(0.0)]
#[case::over_an_hour(0.036)]
fn memory_stays_flat_when_objects_never_come(#[case] interval: f64) {
    let mut client = Client::new();
    let mut send = |ids: std::ops::Range<u32>| {
        for id in ids {
            if id % 100 == 0 {
                client.set_time(f64::from(id) * interval);
            }
            let message = Message::Sound { sound_type: 1, volume: 1.0 };
            _ = client.roster.receive(&mut client.world, ServerId(id), message);
            assert!(client.roster.waiting_messages() <= limits::WAITING_MESSAGES.max());
        }
    };
    let first = allocation_counter::measure(|| send(0..10_000)).bytes_current;
    let rest = allocation_counter::measure(|| send(10_000..100_000)).bytes_current;
    assert!(rest < first / 10, "{first} bytes, and then {rest} more");
}
