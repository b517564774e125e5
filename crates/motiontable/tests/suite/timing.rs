use std::collections::BTreeSet;
use std::sync::Arc;

use acanim_csequence::Reading;
use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::records::MotionData;
use acanim_dat_schema::{
    Archive, Frame, Hook, HookKind, MotionCommand as M, MotionTableId, sample,
};
use acanim_motiontable::ace::AceTable;
use acanim_motiontable::{
    Event, Length, Place, Request, RequestError, Sequencer, Settled, Stall, Table, Timing,
    TimingError,
};
use rstest::rstest;

use crate::{S, clip, completions, reference, reference_archive, table_with, tables_of};

const STEP: f64 = 1.0 / 120.0;
/// Well inside the 0.0002 of a frame by which the readings differ.
const JUST: f64 = 1e-7;

fn human() -> Arc<Table> {
    sample::assets().unwrap().load(sample::HUMAN_TABLE).unwrap()
}

/// Every stance and cycle that the table names, and every command.
fn cycles_and_commands(table: &Table) -> (Vec<(M, M)>, BTreeSet<M>) {
    let (mut cycles, mut commands) = (Vec::new(), BTreeSet::from_iter(table.stances()));
    for (place, _) in table.motions() {
        match place {
            Place::Cycle(key) => {
                cycles.push((key.stance(), key.motion()));
                commands.insert(key.motion())
            }
            Place::Modifier(key) => commands.insert(key.motion()),
            Place::Link(_, to) => commands.insert(to),
            _ => false,
        };
    }
    (cycles, commands)
}

/// Plays in small steps up to just before the predicted end, then just past it.
fn check_against_playback(mut sequencer: Sequencer, timing: &Timing, context: &str) {
    assert_eq!(sequencer.sequence().nodes(), timing.clips, "{context}");
    let end = timing.length.seconds().unwrap_or(20.0);
    let stops = (1..)
        .map(|step| f64::from(step) * STEP)
        .take_while(|&time| time < end - JUST)
        .chain([end - JUST, end + JUST]);
    let (mut root, mut now, mut hooks, mut done_at) =
        (Frame::IDENTITY, 0.0, Vec::<(f64, Hook)>::new(), None);
    for time in stops.filter(|&time| time > 0.0) {
        let mut events = Vec::new();
        sequencer
            .advance(if end == 0.0 { 0.0 } else { time - now }, Some(&mut root), &mut events)
            .unwrap();
        now = time;
        done_at = done_at.or((!completions(&events).is_empty()).then_some(now));
        hooks.extend(events.iter().filter_map(|event| match event {
            Event::Hook(hook) if hook.kind != HookKind::AnimationDone => Some((now, *hook)),
            _ => None,
        }));
    }
    assert_eq!(done_at, timing.length.seconds().map(|end| end + JUST), "{context}");
    if done_at.is_some() {
        assert_eq!(hooks.len(), timing.hooks.len(), "{context}");
        for ((time, hook), predicted) in hooks.iter().zip(&timing.hooks) {
            assert!(
                *hook == predicted.hook && (-JUST..=STEP + JUST).contains(&(time - predicted.time)),
                "{context}"
            );
        }
        assert!(root.origin.abs_diff_eq(timing.displacement.origin, 1e-5), "{context}");
        assert!(root.rotation.abs_diff_eq(timing.displacement.rotation, 1e-5), "{context}");
    }
}

#[rstest]
#[case::sample(sample::archive().unwrap(), 2)]
#[case::corpus(reference_archive(), 6)]
fn every_query_agrees_with_playback(
    #[case] archive: Archive,
    #[case] count: usize,
    #[values(Reading::Whole, Reading::Inset)] reading: Reading,
) {
    let tables = tables_of(archive);
    assert_eq!(tables.len(), count);
    tables.iter().for_each(|table| check_table(table, reading));
}

fn check_table(table: &Arc<Table>, reading: Reading) {
    let (cycles, commands) = cycles_and_commands(table);
    let mut timed = 0;
    for ((stance, cycle), &motion) in
        cycles.iter().flat_map(|&cycle| commands.iter().map(move |motion| (cycle, motion)))
    {
        for (from_speed, speed) in [
            (1.0, 1.0),
            (1.0, 0.5),
            (1.5, 2.3),
            (1.0, -0.65),
            (-1.0, 1.0),
            (-1.0, -1.0),
            (1.0, 0.0),
        ] {
            let from = Settled::new(stance, cycle).with_speed(from_speed).with_reading(reading);
            let context = format!("{table:?}: {from:?} to {motion} at {speed}");
            let mut sequencer = table.settle(from).expect(&context);
            match (
                sequencer.perform(Request::Do(motion, speed), &mut ()),
                table.timing(from, motion, speed),
            ) {
                (Ok(()), Ok(timing)) => {
                    check_against_playback(sequencer, &timing, &context);
                    timed += usize::from(matches!(timing.length, Length::Seconds(_)));
                }
                (played, query) => assert_eq!(
                    (played, query),
                    (Err(RequestError::Refused), Err(TimingError::NoSuchMotion))
                ),
            }
        }
    }
    assert!(timed > 5);
}

#[rstest]
#[case::absent(M::CHEER, Err(TimingError::NoSuchMotion))]
#[case::no_clips(M::WAVE, Ok(Length::Instant))]
#[case::empty_cycle(M::WALK_FORWARD, Ok(Length::Never(Stall::EmptyCycle)))]
#[case::missing_animation(M::SITTING, Ok(Length::Never(Stall::MissingAnimation)))]
fn absent_instant_and_endless_are_different_answers(
    #[case] motion: M,
    #[case] expected: Result<Length, TimingError>,
) {
    let table = reference().load::<Table>(MotionTableId(0x0900_0003)).unwrap();
    assert_eq!(
        table.timing(Settled::new(S, M::READY), motion, 1.0).map(|timing| timing.length),
        expected
    );
}

#[rstest]
#[case::no_such_stance(Settled::new(M::MAGIC, M::READY))]
#[case::no_such_cycle(Settled::new(S, M::SLEEPING))]
#[case::an_action(Settled::new(S, M::WAVE))]
fn a_query_has_to_start_from_a_cycle(#[case] from: Settled) {
    assert_eq!(human().timing(from, M::READY, 1.0), Err(TimingError::NoSuchCycle));
}

#[rstest]
#[case::by_pos_frames(M::RUN_FORWARD, 1.5, 20.0 / 45.0, Vec3::Y * 6.0, 0.0)]
#[case::backwards(M::WALK_FORWARD, -1.0, 1.2, Vec3::Y * -1.4 / 1.2, 0.0)]
#[case::by_velocity(M::SIDE_STEP_RIGHT, 1.0, 0.6, Vec3::X * 1.25, 0.0)]
#[case::turning(M::TURN_RIGHT, 2.0, 0.4, Vec3::ZERO, -3.0)]
fn a_cycle_has_a_period_and_speeds(
    #[case] motion: M,
    #[case] speed: f32,
    #[case] period: f64,
    #[case] velocity: Vec3,
    #[case] turn: f32,
) {
    let timing = human()
        .cycle_timing(
            Settled::new(S, motion)
                .with_speed(speed)
                .with_reading(acanim_csequence::Reading::Whole),
        )
        .unwrap();
    assert!((timing.period.seconds().unwrap() - period).abs() < 1e-6);
    assert!(
        timing.velocity.abs_diff_eq(velocity, 1e-4)
            && timing.omega.abs_diff_eq(Vec3::Z * turn, 1e-4),
        "{timing:?}"
    );
}

#[rstest]
#[case(clip(3, 3, 0.0), Stall::ZeroRate)]
#[case(MotionData::default(), Stall::EmptyCycle)]
fn a_cycle_that_does_not_loop_has_no_period(#[case] data: MotionData, #[case] stall: Stall) {
    let table = table_with(|table| table.add_cycle(S, M::DEAD, data.with_velocity(Vec3::X)));
    let timing = table.cycle_timing(Settled::new(S, M::DEAD)).unwrap();
    assert_eq!((timing.period, timing.velocity), (Length::Never(stall), Vec3::X));
}

#[rstest]
#[case::high_in_range(clip(2, 7, 10.0), 0.25, 0.3)]
#[case::backwards(clip(2, 7, -10.0), 0.25, 0.3)]
#[case::high_of_minus_one(clip(0, -1, 10.0), 0.5, 0.5)]
#[case::high_past_the_end(clip(0, 40, 10.0), 0.5, 0.5)]
fn aces_length_is_a_frame_short_when_high_is_in_range(
    #[case] link: MotionData,
    #[case] ace: f32,
    #[case] played: f64,
) {
    let assets = crate::assets_with(|table, _| table.add_link(S, M::READY, M::WAVE, link));
    let (table, from) = (assets.load::<Table>(crate::TABLE).unwrap(), Settled::new(S, M::READY));
    let from = from.with_reading(acanim_csequence::Reading::Whole);
    let ace_table = AceTable::load(&assets, crate::TABLE).unwrap();
    assert_eq!(ace_table.length(S, M::WAVE, 2.0).unwrap(), ace);
    assert!(
        (table.timing(from, M::WAVE, 2.0).unwrap().length.seconds().unwrap() - played).abs() < 1e-9
    );
}

#[test]
fn a_turn_ends_by_being_stopped_and_not_by_asking_for_ready() {
    let (table, turning) = (human(), Settled::new(S, M::TURN_RIGHT));
    assert_eq!(table.timing(turning, M::READY, 1.0).unwrap().length, Length::Instant);
    let mut sequencer = table.settle(turning).unwrap();
    sequencer.perform(Request::Stop(M::TURN_RIGHT), &mut ()).unwrap();
    check_against_playback(sequencer, &table.stop_timing(turning).unwrap(), "stopping a turn");
}
