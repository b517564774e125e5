use std::sync::Arc;

use acanim_csequence::{NotFinite, Reading, SequenceError};
use acanim_dat_schema::MotionCommand as M;
use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::records::{LinkGroup, MotionData, MotionKey};
use acanim_motiontable::{Event, Request, RequestError, Sequencer};
use rstest::rstest;

use crate::{S, clip, completions, human, picture, start, table_with};

#[test]
fn modifiers_stack_newest_first() {
    let mut human = human();
    start(&mut human, &[M::RUN_FORWARD, M::TURN_RIGHT, M::SIDE_STEP_RIGHT]);
    assert!(human.state().modifiers().map(|it| it.motion).eq([M::SIDE_STEP_RIGHT, M::TURN_RIGHT]));
    start(&mut human, &[M::TURN_RIGHT]);
    assert!(human.state().modifiers().map(|it| it.motion).eq([M::TURN_RIGHT, M::SIDE_STEP_RIGHT]));
}

#[test]
fn settling_counts_the_cycle_and_each_modifier_once() {
    let table = table_with(|table| {
        table.add_cycle(S, M::WALK_FORWARD, clip(0, 9, 30.0).with_velocity(Vec3::Y));
        table.add_cycle(S, M::RUN_FORWARD, clip(0, 9, 30.0).with_velocity(Vec3::Y * 4.0));
        table.add_modifier(S, M::SIDE_STEP_RIGHT, MotionData::default().with_velocity(Vec3::X));
        table.add_modifier(S, M::TURN_RIGHT, MotionData::default().with_omega(Vec3::Z));
    });
    let mut sequencer = Sequencer::new(table, Reading::Whole).unwrap();
    start(&mut sequencer, &[M::WALK_FORWARD, M::TURN_RIGHT, M::SIDE_STEP_RIGHT]);
    sequencer.perform(Request::Do(M::RUN_FORWARD, 1.5), &mut ()).unwrap();
    let physics = |it: &Sequencer| (it.sequence().velocity(), it.sequence().omega());
    assert_eq!(physics(&sequencer), (Vec3::new(2.0, 6.0, 0.0), Vec3::ZERO));
    sequencer.settle_physics().unwrap();
    assert_eq!(physics(&sequencer), (Vec3::new(1.0, 6.0, 0.0), Vec3::Z));
}

#[test]
fn actions_queue_and_complete_oldest_first() {
    let (mut human, mut events) = (human(), Vec::new());
    start(&mut human, &[M::SWORD_COMBAT, M::SLASH_HIGH, M::SLASH_LOW]);
    assert!(human.state().actions().map(|it| it.motion).eq([M::SLASH_HIGH, M::SLASH_LOW]));
    human.advance(1.6, None, &mut events).unwrap();
    assert!(human.state().actions().map(|it| it.motion).eq([M::SLASH_LOW]));
    human.advance(1.0, None, &mut events).unwrap();
    assert_eq!(
        completions(&events),
        [(M::SWORD_COMBAT, true), (M::SLASH_HIGH, true), (M::SLASH_LOW, true)]
    );
}

#[test]
fn a_stance_change_with_two_modifiers_works() {
    let mut human = human();
    start(&mut human, &[M::RUN_FORWARD, M::TURN_RIGHT, M::SIDE_STEP_RIGHT, M::SWORD_COMBAT]);
    assert_eq!(
        (human.state().stance(), human.state().cycle().motion),
        (M::SWORD_COMBAT, M::SIDE_STEP_RIGHT)
    );
    assert!(human.state().modifiers().map(|it| it.motion).eq([M::TURN_RIGHT]));
}

#[rstest]
#[case::a_cycle_over_a_cycle(&[M::WALK_FORWARD, M::RUN_FORWARD, M::WALK_FORWARD], &[1, 0, 0])]
#[case::a_cycle_over_an_instant_modifier(&[M::WALK_FORWARD, M::TURN_RIGHT, M::RUN_FORWARD, M::WALK_FORWARD], &[1, 0, 0, 0])]
#[case::a_cycle_blocked_by_an_action(&[M::WALK_FORWARD, M::WAVE, M::RUN_FORWARD, M::WALK_FORWARD], &[1, 3, 1, 1])]
#[case::a_cycle_blocked_by_a_stance(&[M::WALK_FORWARD, M::SWORD_COMBAT, M::WALK_FORWARD], &[1, 2, 1])]
#[case::a_cycle_blocked_by_a_modifier_that_plays(&[M::WALK_FORWARD, M::READY, M::TURN_RIGHT, M::WALK_FORWARD], &[1, 1, 1, 2])]
#[case::a_cycle_needs_a_match_that_plays(&[M::READY, M::WALK_FORWARD, M::READY], &[0, 1, 1])]
#[case::a_stance_over_a_stance(&[M::SWORD_COMBAT, M::NON_COMBAT, M::SWORD_COMBAT], &[1, 0, 0])]
#[case::a_stance_takes_an_instant_match(&[M::NON_COMBAT, M::SWORD_COMBAT, M::NON_COMBAT], &[0, 0, 0])]
#[case::a_stance_blocked_by_an_action(&[M::SWORD_COMBAT, M::SLASH_LOW, M::NON_COMBAT, M::SWORD_COMBAT], &[1, 1, 1, 1])]
#[case::a_stance_blocked_by_a_cycle(&[M::SWORD_COMBAT, M::WALK_FORWARD, M::NON_COMBAT, M::SWORD_COMBAT], &[1, 1, 2, 1])]
fn redundant_links_are_removed_unless_something_between_plays(
    #[case] motions: &[M],
    #[case] counts: &[u32],
) {
    let mut human = human();
    start(&mut human, motions);
    assert_eq!(human.pending().iter().map(|it| it.animations).collect::<Vec<_>>(), counts);
    assert_eq!(human.sequence().nodes().len() as u32, counts.iter().sum::<u32>() + 1);
}

#[rstest]
#[case::absent(Request::Do(M::CHEER, 1.0), RequestError::Refused)]
#[case::not_playing(Request::Stop(M::WALK_FORWARD), RequestError::Refused)]
#[case::not_a_number(Request::Do(M::WAVE, f32::NAN), SequenceError::from(NotFinite("speed")).into())]
#[case::overflows_after_a_link(Request::Do(M::WAVE, f32::MAX), SequenceError::from(NotFinite("framerate")).into())]
#[case::overflows_a_retime(Request::Do(M::RUN_FORWARD, f32::MAX), SequenceError::from(NotFinite("framerate")).into())]
#[case::overflows_after_a_stop(Request::Do(M::TURN_RIGHT, f32::MAX), SequenceError::from(NotFinite("omega")).into())]
fn a_refusal_changes_nothing(#[case] request: Request, #[case] error: RequestError) {
    let mut human = human();
    start(&mut human, &[M::RUN_FORWARD, M::TURN_RIGHT]);
    let before = picture(&human);
    assert_eq!(human.perform(request, &mut ()), Err(error));
    assert_eq!((picture(&human), error.code()), (before, 0x43));
}

#[test]
fn an_empty_cycle_stalls_the_queue_but_not_leaving_the_world() {
    let table = table_with(|table| table.add_cycle(S, M::WALK_FORWARD, MotionData::default()));
    let (mut sequencer, mut events) = (Sequencer::new(table, Reading::Whole).unwrap(), Vec::new());
    start(&mut sequencer, &[M::WALK_FORWARD]);
    sequencer.advance(1.0, None, &mut ()).unwrap();
    assert_eq!(sequencer.pending()[0].animations, u32::MAX);
    sequencer.abandon_pending(&mut events);
    assert_eq!(
        (completions(&events), sequencer.finished_animations()),
        (vec![(M::WALK_FORWARD, false)], 0)
    );
}

#[test]
fn deferred_hooks_complete_nothing_until_they_are_captured() {
    let (mut deferred, mut direct) = (human(), human());
    let (mut late, mut at_once): (Vec<Event>, Vec<Event>) = Default::default();
    start(&mut deferred, &[M::WALK_FORWARD]);
    start(&mut direct, &[M::WALK_FORWARD]);
    deferred.step_deferred(1.0, None).unwrap();
    assert_eq!(deferred.pending().len(), 1);
    deferred.capture(&mut late);
    direct.step(1.0, None, &mut at_once).unwrap();
    assert_eq!((completions(&late), late), (vec![(M::WALK_FORWARD, true)], at_once));
}

#[test]
fn of_two_equal_keys_the_last_counts() {
    let table = table_with(|table| {
        table.add_cycle(S, M::READY, clip(0, 4, 5.0).with_velocity(Vec3::X));
        table.add_link(S, M::READY, M::WAVE, clip(0, 4, 5.0));
        table.links.push(LinkGroup { key: MotionKey::new(S, M::READY), motions: Vec::new() });
    });
    let mut sequencer = Sequencer::new(table, Reading::Whole).unwrap();
    assert_eq!(sequencer.sequence().velocity(), Vec3::X);
    assert_eq!(sequencer.perform(Request::Do(M::WAVE, 1.0), &mut ()), Err(RequestError::Refused));
}

#[test]
fn requests_and_ticks_allocate_nothing_once_warm() {
    let mut human = human();
    let mut round = || {
        start(&mut human, &[M::WALK_FORWARD, M::RUN_FORWARD, M::TURN_RIGHT, M::WAVE, M::WAVE]);
        human.perform(Request::StopAll, &mut ()).unwrap();
        (0..200).for_each(|_| human.advance(0.03, None, &mut ()).unwrap());
    };
    round();
    assert_eq!(allocation_counter::measure(round).count_total, 0);
}

#[test]
fn a_request_is_refused_whole_if_an_earlier_speed_makes_it_overflow() {
    let table = table_with(|table| {
        table.add_cycle(S, M::WALK_FORWARD, clip(0, 9, 30.0));
        table.add_modifier(S, M::SIDE_STEP_RIGHT, MotionData::default().with_velocity(Vec3::X));
        table.add_modifier(S, M::TURN_RIGHT, MotionData::default());
    });
    let mut sequencer = Sequencer::new(table, Reading::Whole).unwrap();
    start(&mut sequencer, &[M::TURN_RIGHT]);
    sequencer.perform(Request::Do(M::SIDE_STEP_RIGHT, 3e38), &mut ()).unwrap();
    sequencer.sequence_mut().clear_physics();
    let before = picture(&sequencer);
    let walk = sequencer.perform(Request::Do(M::WALK_FORWARD, 1.0), &mut ());
    assert_eq!(walk, Err(SequenceError::from(NotFinite("velocity")).into()));
    assert_eq!(picture(&sequencer), before);
}

fn busy_human() -> Sequencer {
    let mut human = human();
    start(&mut human, &[M::RUN_FORWARD, M::TURN_RIGHT]);
    start(&mut human, &[M::WAVE; 12]);
    human.advance(0.5, None, &mut ()).unwrap();
    human.step_deferred(0.5, None).unwrap();
    human
}

fn events_to_come(mut sequencer: Sequencer) -> Vec<Event> {
    let mut events = Vec::new();
    sequencer.advance(60.0, None, &mut events).unwrap();
    events
}

#[rstest]
#[case::without_a_table(Sequencer::without_table(Reading::Inset))]
#[case::with_another_table(busy_human())]
fn clone_from_gives_a_sequencer_that_plays_alike(#[case] mut copy: Sequencer) {
    let source = busy_human();
    copy.clone_from(&source);
    assert_eq!(picture(&copy), picture(&source));
    assert!(Arc::ptr_eq(copy.table().unwrap(), source.table().unwrap()));
    assert_eq!(events_to_come(copy), events_to_come(source));
}

#[test]
fn clone_from_allocates_nothing_once_warm() {
    let (source, mut copy) = (busy_human(), human());
    let mut round = || {
        copy.clone_from(&source);
        copy.advance(60.0, None, &mut ()).unwrap();
    };
    round();
    assert_eq!(allocation_counter::measure(round).count_total, 0);
}

#[test]
fn shrinking_leaves_playback_alone() {
    let mut human = busy_human();
    human.shrink_to_fit();
    assert_eq!(picture(&human), picture(&busy_human()));
    assert_eq!(events_to_come(human), events_to_come(busy_human()));
}

#[test]
fn a_new_table_lets_go_of_the_old_ones_clips() {
    let mut human = busy_human();
    let nodes = human.sequence().nodes();
    let clips: Vec<_> = nodes.iter().map(|node| Arc::downgrade(node.clip())).collect();
    human.set_table(Some(table_with(|_| ())));
    human.initialize(&mut ()).unwrap();
    assert!(clips.iter().all(|clip| clip.upgrade().is_none()));
}
