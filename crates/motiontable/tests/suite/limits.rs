use acanim_csequence::Reading;
use acanim_dat_schema::records::{AnimData, MotionData};
use acanim_dat_schema::{AnimationId, Frame, MotionCommand as M};
use acanim_motiontable::{
    Event, Fault, Request, RequestError, Sequencer, Settled, Table, TimingError, limits, lint,
};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::{
    S, TABLE, TEN_FRAMES, animation, assets_with, clip, completions, human, picture,
    reference_archive, start, table_with, tables_of,
};

#[test]
fn an_object_that_is_never_stepped_stays_bounded_and_ends_in_the_right_state() {
    let (mut human, mut events) = (human(), Vec::new());
    for motion in [M::WALK_FORWARD, M::WAVE, M::RUN_FORWARD].into_iter().cycle().take(30_000) {
        human.perform(Request::Do(motion, 1.0), &mut events).unwrap();
        assert!(human.pending().len() <= 1024 && human.sequence().nodes().len() < 2048);
    }
    assert_eq!(events[0], Event::LimitMet(limits::PENDING_MOTIONS));
    assert_eq!(completions(&events).len() + human.pending().len(), 30_000);
    human.remove_links(&mut ());
    assert_eq!((human.state().cycle().motion, human.state().actions().len()), (M::RUN_FORWARD, 0));
}

#[test]
fn long_links_are_removed_before_they_fill_the_sequence() {
    let table = table_with(|table| {
        table.add_link(
            S,
            M::READY,
            M::WAVE,
            MotionData::new([AnimData::whole(TEN_FRAMES, 30.0); 255]),
        );
    });
    let (mut sequencer, mut events) = (Sequencer::new(table, Reading::Whole).unwrap(), Vec::new());
    (0..300).for_each(|_| sequencer.perform(Request::Do(M::WAVE, 1.0), &mut events).unwrap());
    assert_eq!(events[0], Event::LimitMet(limits::PENDING_LINKS));
}

#[test]
fn two_modifiers_that_displace_each_other_stop_at_a_limit() {
    let table = table_with(|table| {
        [M::TURN_RIGHT, M::SIDE_STEP_RIGHT]
            .into_iter()
            .for_each(|it| table.add_cycle(S, it, clip(0, 9, 30.0)));
    });
    let (mut sequencer, mut events) = (Sequencer::new(table, Reading::Whole).unwrap(), Vec::new());
    start(&mut sequencer, &[M::TURN_RIGHT]);
    sequencer.perform(Request::Do(M::SIDE_STEP_RIGHT, 1.0), &mut events).unwrap();
    assert_eq!(events, [Event::LimitMet(limits::MODIFIER_REPLAYS)]);
}

#[test]
fn a_full_stack_refuses_another_modifier() {
    let modifiers: Vec<M> =
        (0..=limits::MODIFIERS.max() as u32).map(|index| M(0x2000_1000 + index)).collect();
    let table = table_with(|table| {
        modifiers.iter().for_each(|&it| table.add_modifier(S, it, MotionData::default()));
    });
    let (mut sequencer, mut events) = (Sequencer::new(table, Reading::Whole).unwrap(), Vec::new());
    start(&mut sequencer, &modifiers[1..]);
    assert_eq!(
        sequencer.perform(Request::Do(modifiers[0], 1.0), &mut events),
        Err(RequestError::Refused)
    );
    assert_eq!(events, [Event::LimitMet(limits::MODIFIERS)]);
}

#[test]
fn a_query_of_an_enormous_motion_stops_at_a_limit() {
    let long = AnimationId(0x0300_0002);
    let assets = assets_with(|table, records| {
        records.insert(animation(long, 5000, &[]));
        table.add_link(S, M::READY, M::WAVE, MotionData::new([AnimData::whole(long, 30.0); 255]));
    });
    let timing =
        assets.load::<Table>(TABLE).unwrap().timing(Settled::new(S, M::READY), M::WAVE, 1.0);
    assert_eq!(timing, Err(TimingError::Limit(limits::QUERY_STEPS)));
}

const MOTIONS: &[M] = &[
    M::READY,
    M::WALK_FORWARD,
    M::RUN_FORWARD,
    M::TURN_RIGHT,
    M::SIDE_STEP_RIGHT,
    M::SITTING,
    M::SLEEPING,
    M::FALLING,
    M::WAVE,
    M::NON_COMBAT,
    M::SWORD_COMBAT,
    M::HAND_COMBAT,
    M::ON,
    M::OFF,
    M::NONE,
    M(0xF500_000D),
    M(0x3500_000D),
];

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_series_of_calls_breaks_a_sequencer(
        table in select(tables_of(reference_archive())),
        reading in select(&[Reading::Whole, Reading::Inset]),
        calls in prop::collection::vec((0..12u8, select(MOTIONS), prop_oneof![
            12 => -2.0f32..2.0,
            1 => select(&[0.0, 1e-4, 1e20, -1e20, 1e37, f32::MAX, f32::NAN]),
        ]), 1..60),
    ) {
        let mut sequencer = Sequencer::new(table, reading).unwrap();
        let (mut root, mut accepted, mut events) = (Frame::IDENTITY, vec![M::READY], Vec::new());
        for (call, motion, number) in calls {
            let before = picture(&sequencer);
            let (request, reported) = match call {
                0..6 => (Request::Do(motion, number), motion),
                6 => (Request::Stop(motion), M::READY),
                7 => (Request::StopAll, M::READY),
                8 => { sequencer.remove_links(&mut events); continue }
                _ => { _ = sequencer.advance(number.into(), Some(&mut root), &mut events); continue }
            };
            match sequencer.perform(request, &mut events) {
                Ok(()) => accepted.push(reported),
                Err(RequestError::Sequence(_)) => prop_assert_eq!(picture(&sequencer), before),
                Err(_) => {}
            }
            let sequence = sequencer.sequence();
            prop_assert!(sequence.velocity().is_finite() && sequence.nodes().iter().all(|node| node.framerate().is_finite()));
        }
        sequencer.abandon_pending(&mut events);
        prop_assert!(root.is_finite());
        prop_assert_eq!(completions(&events).iter().map(|done| done.0).collect::<Vec<_>>(), accepted);
    }
}

#[test]
fn a_refusal_at_the_limit_cuts_nothing_short() {
    let mut human = human();
    start(&mut human, &[M::WAVE; 1024]);
    assert_eq!(
        (human.perform(Request::Do(M::CHEER, 1.0), &mut ()), human.pending().len()),
        (Err(RequestError::Refused), 1024)
    );
    start(&mut human, &[M::WAVE]);
    assert_eq!((human.pending().len(), human.sequence().nodes().len()), (1, 2));
}

#[test]
fn a_table_whose_animations_are_enormous_together_is_refused() {
    let assets = assets_with(|table, records| {
        for id in (2..8).map(|index| AnimationId(0x0300_0000 + index)) {
            records.insert(animation(id, 400_000, &[]));
            table.add_link(
                S,
                M::READY,
                M(0x1000_1000 | id.0),
                MotionData::new([AnimData::whole(id, 30.0)]),
            );
        }
    });
    assert!(
        assets
            .load::<Table>(TABLE)
            .unwrap_err()
            .to_string()
            .ends_with(&limits::TABLE_SIZE.to_string())
    );
    let findings = lint(&assets.record(TABLE).unwrap().try_into().unwrap(), &assets);
    assert!(matches!(&findings[..], [only] if only.fault == Fault::TooLarge));
}
