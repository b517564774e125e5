use acanim_csequence::EPSILON;
use acanim_dat_schema::HookKind::{self, *};
use acanim_dat_schema::ScriptId;
use acanim_hooks::{EffectError, Effects, limits};
use rstest::rstest;

use crate::{after, apply, transparent};

fn step(effects: &mut Effects, now: f64) -> Vec<ScriptId> {
    let mut due = Vec::new();
    effects.step_ramps(now, |script| due.push(script)).unwrap();
    due
}

fn luminosity_at(effects: &mut Effects, now: f64) -> f32 {
    step(effects, now);
    effects.parts()[0].luminosity
}

#[test]
fn an_invisible_object_fades_in() {
    let mut effects = after(&[transparent(1.0), Transparent { start: 1.0, end: 0.0, time: 0.75 }]);
    assert!(effects.parts()[0].no_draw);
    step(&mut effects, 10.25);
    assert!(
        !effects.parts()[0].no_draw && (effects.parts()[0].translucency - 0.666_666_7).abs() < 1e-7
    );
    step(&mut effects, 10.8);
    assert_eq!((effects.parts()[0].translucency, effects.has_ramps()), (0.0, false));
}

#[rstest]
#[case::below_the_threshold(0.000_19, 0.9, false)]
#[case::at_the_threshold(EPSILON, 0.0, true)]
fn a_ramp_writes_nothing_at_first_unless_it_is_instant(
    #[case] time: f32,
    #[case] written: f32,
    #[case] runs: bool,
) {
    let effects = after(&[Luminous { start: 0.5, end: 0.9, time }]);
    assert_eq!((effects.parts()[0].luminosity, effects.has_ramps()), (written, runs));
}

#[rstest]
#[case::before_it_began(9.0, 1e8)]
#[case::half_way(11.0, 5e7)]
#[case::exactly_the_end(12.0, 0.1)]
#[case::after_a_stall(500.0, 0.1)]
fn a_ramp_follows_the_hosts_time(#[case] now: f64, #[case] expected: f32) {
    assert_eq!(
        luminosity_at(&mut after(&[Luminous { start: 1e8, end: 0.1, time: 2.0 }]), now),
        expected
    );
}

#[test]
fn of_two_ramps_on_one_value_the_older_shows_while_it_lasts() {
    let mut effects = after(&[
        Luminous { start: 0.0, end: 1.0, time: 1.0 },
        Luminous { start: 8.0, end: 4.0, time: 4.0 },
        Luminous { start: 0.0, end: 99.0, time: 0.0 },
    ]);
    assert_eq!([10.5, 11.0, 12.0].map(|now| luminosity_at(&mut effects, now)), [0.5, 1.0, 6.0]);
}

#[test]
fn a_scale_ramp_starts_from_the_scale_of_the_moment() {
    let mut effects = after(&[Scale { end: 3.0, time: 0.0 }, Scale { end: 5.0, time: 1.0 }]);
    step(&mut effects, 10.5);
    assert_eq!(effects.scale(), 4.0);
}

#[test]
fn a_ramp_survives_the_loss_of_its_part() {
    let mut effects = after(&[LuminousPart { part_index: 1, start: 0.0, end: 1.0, time: 1.0 }]);
    effects.set_part_count(1);
    assert_eq!((luminosity_at(&mut effects, 10.5), effects.has_ramps()), (0.0, true));
}

#[test]
fn each_paused_call_has_a_timer_of_a_random_share_of_its_pause() {
    let call = |id, pause| CallPes { script_id: ScriptId(id), pause };
    let mut effects = after(&[call(1, 4.0), call(2, 8.0), call(3, 4.0)]);
    assert_eq!(step(&mut effects, 10.9), []);
    assert_eq!(step(&mut effects, 11.0), [ScriptId(3), ScriptId(1)]);
    assert_eq!(step(&mut effects, 12.0), [ScriptId(2)]);
}

#[test]
fn ramps_are_bounded() {
    let (mut effects, ramp) = (Effects::new(1), Scale { end: 2.0, time: 1.0 });
    (0..limits::RAMPS.max()).for_each(|_| _ = apply(&mut effects, ramp, 0.0));
    assert_eq!(effects.apply(&ramp, 0.0, || 0.0), Err(EffectError::Limit(limits::RAMPS)));
}

fn glow(end: f32, time: f32) -> HookKind {
    Luminous { start: 0.0, end, time }
}

fn glow_of_part(end: f32, time: f32) -> HookKind {
    LuminousPart { part_index: 1, start: 0.0, end, time }
}

/// The ramps are given oldest first, and are all stepped once, 4 s on.
#[rstest]
#[case::the_newer_is_due_last(&[glow(1.0, 1.0), glow(2.0, 2.0)], [2.0, 2.0])]
#[case::the_older_is(&[glow(1.0, 2.0), glow(2.0, 1.0)], [1.0, 1.0])]
#[case::a_tie(&[glow(1.0, 1.0), glow(2.0, 1.0)], [2.0, 2.0])]
#[case::an_older_one_still_runs(&[glow(6.0, 8.0), glow(1.0, 1.0), glow(2.0, 2.0)], [3.0, 3.0])]
#[case::a_newer_one_still_runs(&[glow(1.0, 1.0), glow(2.0, 2.0), glow(6.0, 8.0)], [2.0, 2.0])]
#[case::one_part_is_due_last(&[glow(1.0, 1.0), glow_of_part(2.0, 2.0)], [1.0, 2.0])]
#[case::the_whole_is(&[glow_of_part(1.0, 1.0), glow(2.0, 2.0)], [2.0, 2.0])]
#[case::other_values_are_no_rivals(&[glow(1.0, 1.0), Diffuse { start: 0.0, end: 2.0, time: 2.0 }], [1.0, 1.0])]
fn of_ramps_that_end_together_the_one_due_last_stays(
    #[case] ramps: &[HookKind],
    #[case] expected: [f32; 2],
) {
    let mut effects = after(ramps);
    step(&mut effects, 14.0);
    assert!(effects.parts().iter().map(|part| part.luminosity).eq(expected), "{effects:?}");
}

#[test]
fn a_ramp_is_due_by_its_start_and_its_length_together() {
    let mut effects = Effects::new(1);
    for (began, end, time) in [(1.0, 2.0, 3.0), (3.5, 3.0, 0.75), (3.75, 4.0, 0.25)] {
        apply(&mut effects, Scale { end, time }, began);
    }
    step(&mut effects, 5.0);
    assert_eq!(effects.scale(), 3.0);
}

#[test]
fn the_fade_that_stays_respects_the_base_and_reaches_a_new_part() {
    let fade = |end| Transparent { start: 0.5, end, time: 1.0 };
    let mut effects = after(&[fade(1.0), fade(0.0)]);
    effects.edit().set_base_translucency(0.25).unwrap();
    step(&mut effects, 11.0);
    effects.set_part_count(3);
    assert!(effects.parts().iter().all(|part| (part.no_draw, part.translucency) == (false, 0.25)));
}

#[rstest]
#[case::back(11.0, -100.0, -99.0)]
#[case::forwards(11.0, 500.0, 501.0)]
#[case::from_nowhere(f64::NAN, 0.0, 12.0)]
#[case::to_nowhere(11.0, f64::INFINITY, 12.0)]
fn ramps_and_timers_follow_a_clock_that_is_set(
    #[case] from: f64,
    #[case] to: f64,
    #[case] now: f64,
) {
    let mut effects = after(&[glow(1.0, 4.0), CallPes { script_id: ScriptId(1), pause: 12.0 }]);
    effects.move_clock(from, to);
    assert_eq!((step(&mut effects, now), effects.parts()[0].luminosity), (vec![], 0.5));
    assert_eq!(step(&mut effects, now + 1.0), [ScriptId(1)]);
}

#[test]
fn a_pause_at_the_threshold_is_a_timer() {
    assert!(after(&[CallPes { script_id: ScriptId(1), pause: EPSILON }]).has_ramps());
}

#[test]
fn a_time_that_is_not_finite_neither_starts_nor_steps_a_ramp() {
    let mut effects = after(&[glow(1.0, 4.0)]);
    assert!(effects.apply(&glow(9.0, 4.0), f64::NAN, || 0.0).is_err());
    assert!(effects.step_ramps(f64::INFINITY, |_| {}).is_err());
    assert_eq!(luminosity_at(&mut effects, 11.0), 0.25);
}
