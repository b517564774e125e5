//! Finding the request that plays an entry of a table, and the entries of a motion.

use acanim_csequence::Reading;
use acanim_dat_schema::records::MotionKey;
use acanim_dat_schema::{MotionCommand as M, sample};
use acanim_motiontable::{Cues, Place, Request, Table};
use rstest::rstest;

use crate::{S, clip, table_with};

fn link(from: M, to: M) -> Place {
    Place::Link(MotionKey::new(S, from), to)
}

#[rstest]
#[case::an_action(link(M::READY, M::WAVE), M::READY, Request::Do(M::WAVE, 1.0))]
#[case::from_any(link(M::NONE, M::DEAD), M::READY, Request::Do(M::DEAD, 1.0))]
#[case::hidden_at_idle(link(M::NONE, M::FALLING), M::WALK_FORWARD, Request::Do(M::FALLING, 1.0))]
#[case::out_of_a_turn(link(M::TURN_RIGHT, M::READY), M::TURN_RIGHT, Request::Stop(M::TURN_RIGHT))]
#[case::a_modifier(
    Place::Modifier(MotionKey::new(M::NONE, M::TURN_RIGHT)),
    M::WALK_FORWARD,
    Request::Do(M::TURN_RIGHT, 1.0)
)]
#[case::an_idle_cycle(
    Place::Cycle(MotionKey::new(M::SWORD_COMBAT, M::READY)),
    M::READY,
    Request::Do(M::SWORD_COMBAT, 1.0)
)]
fn a_cue_starts_where_its_entry_really_plays(
    #[case] place: Place,
    #[case] from: M,
    #[case] request: Request,
) {
    let table = sample::assets().unwrap().load::<Table>(sample::HUMAN_TABLE).unwrap();
    let cue = Cues::new(&table, Reading::Whole).of(place).unwrap();
    assert_eq!((cue.from.stance, cue.from.cycle.motion, cue.request), (S, from, request));
}

#[test]
fn an_entry_that_playback_never_reaches_has_no_cue() {
    let unlisted = M(0x4000_0500);
    let table = table_with(|table| {
        table.add_cycle(S, unlisted, clip(0, 5, 30.0));
        table.add_cycle(M::BOW_COMBAT, M::READY, clip(0, 5, 30.0));
        table.add_link(S, M::SITTING, M::READY, clip(0, 5, 30.0));
        table.add_link(S, M::READY, M::READY, clip(0, 5, 30.0));
    });
    let cues = Cues::new(&table, Reading::Whole);
    let places = table.motions().into_iter().map(|(place, _)| place);
    let reached: Vec<_> = places.filter(|&place| cues.of(place).is_some()).collect();
    assert_eq!(reached, [M::READY, unlisted].map(|it| Place::Cycle(MotionKey::new(S, it))));
}

#[rstest]
#[case(M::SLASH_HIGH, &["SwordCombat link Ready to SlashHigh"])]
#[case(M::SITTING, &["NonCombat cycle Sitting", "NonCombat link Ready to Sitting"])]
#[case::of_another_class(M(M::SITTING.0 & 0xFFFF), &[])]
#[case(M::LOG_OUT, &[])]
fn a_table_says_where_it_has_a_motion(#[case] motion: M, #[case] expected: &[&str]) {
    let table = sample::assets().unwrap().load::<Table>(sample::HUMAN_TABLE).unwrap();
    assert_eq!(table.places_of(motion).map(|it| it.to_string()).collect::<Vec<_>>(), expected);
}
