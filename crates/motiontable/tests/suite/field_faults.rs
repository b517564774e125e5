//! Inputs on which other implementations went wrong. Those about archives and threads are in
//! dat-schema.

use acanim_csequence::Reading;
use acanim_dat_schema::glam::{Vec2, Vec3};
use acanim_dat_schema::records::{AnimData, MotionData};
use acanim_dat_schema::{
    AnimationId, Clip, DataId, HookKind, LoadError, MotionCommand as M, MotionTableId, RecordKind,
    sample,
};
use acanim_motiontable::{
    Event, Fault, Length, Request, RequestError, Sequencer, Settled, Severity, Stall, Table,
    TimingError, lint,
};
use rstest::rstest;

use crate::{S, TABLE, animation, assets_with, clip, human, picture, start, table_with};

fn ready() -> Settled {
    Settled::new(S, M::READY)
}

#[test]
fn a_missing_record_is_not_cached_as_an_empty_one() {
    let assets = sample::assets().unwrap();
    assert!(matches!(assets.load::<Table>(MotionTableId(0)), Err(LoadError::NotFound(DataId(0)))));
    assert!(matches!(assets.load::<Clip>(AnimationId(0)), Err(LoadError::NotFound(DataId(0)))));
    let as_a_table = assets.load::<Table>(MotionTableId(sample::WALK.0));
    assert!(matches!(
        as_a_table,
        Err(LoadError::WrongKind { expected: RecordKind::MotionTable, .. })
    ));
    assert_eq!(assets.load::<Clip>(sample::WALK).unwrap().frame_count(), 36);
}

#[test]
fn a_high_frame_past_the_end_stops_at_the_last() {
    let assets = assets_with(|table, _| table.add_link(S, M::READY, M::WAVE, clip(0, 40, 30.0)));
    let timing = assets.load::<Table>(TABLE).unwrap().timing(ready(), M::WAVE, 1.0).unwrap();
    assert_eq!(timing.clips[0].high(), 9);
    assert!((timing.length.seconds().unwrap() - 10.0 / 30.0).abs() < 1e-9);
    let findings = lint(&assets.record(TABLE).unwrap().try_into().unwrap(), &assets);
    assert!(
        matches!(findings[..], [ref only] if matches!(only.fault, Fault::ClampedRange { played: (0, 9), .. }))
    );
    assert_eq!(findings[0].fault.severity(), Severity::Warning);
}

#[rstest]
fn a_rate_of_zero_ends_at_the_high_end_and_is_held(#[values(0.0, -0.0)] framerate: f32) {
    let table = table_with(|table| table.add_link(S, M::READY, M::WAVE, clip(2, 5, framerate)));
    let timing = table.timing(ready(), M::WAVE, 1.0).unwrap();
    assert_eq!(
        (timing.clips[0].ending_frame(Reading::Whole), timing.length),
        (6.0, Length::Never(Stall::ZeroRate))
    );
}

#[test]
fn a_negative_speed_falls_back_to_the_link_to_ready() {
    let table = table_with(|table| {
        table.add_cycle(S, M::WALK_FORWARD, clip(0, 9, 30.0));
        table.add_cycle(S, M::RUN_FORWARD, clip(0, 9, 30.0));
        table.add_link(S, M::WALK_FORWARD, M::READY, clip(3, 4, 30.0));
    });
    let clips = table
        .timing(Settled::new(S, M::WALK_FORWARD).with_speed(-1.0), M::RUN_FORWARD, -1.0)
        .unwrap()
        .clips;
    assert_eq!((clips.len(), clips[0].low()), (2, 3));
}

#[test]
fn the_stance_wide_link_serves_when_the_motions_own_group_lacks_one() {
    let table = table_with(|table| {
        table.add_link(S, M::READY, M::WAVE, clip(1, 2, 30.0));
        table.add_link(S, M::NONE, M::CHEER, clip(3, 4, 30.0));
    });
    assert_eq!(table.timing(ready(), M::CHEER, 1.0).unwrap().clips[0].low(), 3);
}

#[test]
fn a_modifier_stops_with_the_entry_that_started_it() {
    let table = table_with(|table| {
        table.add_cycle(S, M::WALK_FORWARD, clip(0, 9, 30.0));
        table.add_modifier(S, M::TURN_RIGHT, MotionData::default().with_omega(Vec3::Z * -1.5));
        table.add_modifier(M::NONE, M::TURN_RIGHT, MotionData::default().with_omega(-Vec3::Z));
    });
    let mut sequencer = Sequencer::new(table, Reading::Whole).unwrap();
    start(&mut sequencer, &[M::WALK_FORWARD, M::TURN_RIGHT]);
    assert_eq!(sequencer.sequence().omega(), Vec3::Z * -1.5);
    sequencer.perform(Request::Stop(M::TURN_RIGHT), &mut ()).unwrap();
    assert_eq!(sequencer.sequence().omega(), Vec3::ZERO);
}

#[rstest]
#[case::without_hooks(M::SLASH_LOW, &[])]
#[case::with_two_blows(M::DOUBLE_SLASH_LOW, &[3, 7])]
#[case::without_clips(M::SLASH_HIGH, &[])]
fn an_attack_has_any_number_of_blows(#[case] attack: M, #[case] tenths: &[u32]) {
    let assets = assets_with(|table, records| {
        let blow = HookKind::Attack {
            part_index: 0,
            left: Vec2::ZERO,
            right: Vec2::ZERO,
            radius: 1.0,
            height: 1.0,
        };
        let double = AnimationId(0x0300_0002);
        records.insert(animation(double, 10, &[(2, blow), (6, blow)]));
        table.add_link(S, M::READY, M::SLASH_LOW, clip(0, 9, 10.0));
        table.add_link(
            S,
            M::READY,
            M::DOUBLE_SLASH_LOW,
            MotionData::new([AnimData::whole(double, 10.0)]),
        );
        table.add_link(S, M::READY, M::SLASH_HIGH, MotionData::default());
    });
    let timing = assets.load::<Table>(TABLE).unwrap().timing(ready(), attack, 1.0).unwrap();
    assert_eq!(
        timing.attack_times().map(|time| (time * 10.0).round() as u32).collect::<Vec<_>>(),
        tenths
    );
    assert!(timing.length.seconds().unwrap().is_finite());
}

#[test]
fn an_action_of_another_stance_is_absent_to_both_query_and_playback() {
    let mut human = human();
    let (table, before) = (human.table().unwrap().clone(), picture(&human));
    assert_eq!(table.timing(ready(), M::SLASH_HIGH, 1.0), Err(TimingError::NoSuchMotion));
    assert_eq!(human.perform(Request::Do(M::SLASH_HIGH, 1.0), &mut ()), Err(RequestError::Refused));
    assert_eq!(picture(&human), before);
}

#[rstest]
fn a_door_fires_one_hook_each_way_however_it_is_stepped(
    #[values(1, 30)] steps: u32,
    #[values(Reading::Whole, Reading::Inset)] reading: Reading,
) {
    let mut door =
        Sequencer::new(sample::assets().unwrap().load(sample::DOOR_TABLE).unwrap(), reading)
            .unwrap();
    for (motion, ethereal) in [(M::ON, 1), (M::OFF, 0)] {
        let mut events = Vec::new();
        start(&mut door, &[motion]);
        (0..steps).for_each(|_| door.advance(1.01 / f64::from(steps), None, &mut events).unwrap());
        let hooks = events
            .iter()
            .filter_map(|event| if let Event::Hook(hook) = event { Some(hook.kind) } else { None });
        assert_eq!(
            hooks.collect::<Vec<_>>(),
            [HookKind::Ethereal { ethereal }, HookKind::AnimationDone]
        );
    }
}
