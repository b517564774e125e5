//! What a player's inputs are sent as.

use acanim_dat_schema::MotionCommand as M;
use acanim_runtime::wire::{CellId, ClientMessage};
use acanim_runtime::{Description, Input, Jump, Notice, Role};
use glam::Vec3;

use super::rig::*;

const PLACE: &str =
    "0800b3aa 00002041 00003443 0000a040 0000803f 00000000 00000000 00000000 01000200 03000400";
const KEYS: &str = "05090000 02000000 05000045 0e000065 87000180 0000803f";
const LEAP: &str = "0000003f 00000000 00008040 0000c040";

/// The last input's one message, from a player at [`PLACE`].
fn sent_after(inputs: &[Input]) -> (u32, Vec<u8>) {
    let (position, stamps) = (
        position(CellId(0xAAB3_0008), Vec3::new(10.0, 180.0, 5.0)),
        [9, 9, 9, 9, 3, 2, 4, 9, 1].into(),
    );
    let Client { mut world, mut roster } =
        Client::with(Description { position, stamps, ..person(Role::LocalPlayer) });
    let mut last: Option<ClientMessage> = None;
    for &input in inputs {
        last = match roster.input(&mut world, input).unwrap() {
            [Notice::Send(message)] => Some(message.clone()),
            _ => None,
        };
    }
    last.map(|message| (message.number(), message.encode().unwrap())).unwrap()
}

#[test]
fn a_players_inputs_become_these_bytes() {
    let down = |motion| Input::KeyDown(motion, 1.0);
    let keys = [Input::RunKey(true), down(M::WAVE), down(M::WALK_FORWARD), down(M::TURN_LEFT)];
    assert_eq!(sent_after(&keys), (0xF61C, bytes(&format!("{KEYS} {PLACE} 01000000"))));
    let charge = bytes(&format!("00000000 {PLACE} 03000000"));
    assert_eq!(sent_after(&[Input::Charge(0.0)]), (0xF61C, charge));
    let jump = Input::Jump(Jump::new(0.5, 0).with_upward_speed(6.0));
    let leap = [Input::RunKey(true), down(M::WALK_FORWARD), jump];
    assert_eq!(sent_after(&leap), (0xF61B, bytes(&format!("{LEAP} {PLACE}"))));
}
