use acanim_dat_schema::records::{PhysicsScript, ScriptEntry};
use acanim_dat_schema::{Assets, Direction, Hook, HookKind, ScriptId, ScriptType, sample};
use acanim_hooks::{ScriptError, Scripts, limits};
use rstest::rstest;

use crate::tagged;

const A: ScriptId = ScriptId(0x3300_0010);
const B: ScriptId = ScriptId(0x3300_0011);

fn assets(a: &[(f64, HookKind)], b: &[(f64, HookKind)]) -> Assets {
    let mut records = sample::records();
    for (id, entries) in [(A, a), (B, b)] {
        // A direction that no animation would fire: scripts ignore it.
        let entry = |&(start_time, kind)| ScriptEntry {
            start_time,
            hook: Hook { kind, direction: Direction(9) },
        };
        records.insert(PhysicsScript { id, entries: entries.iter().map(entry).collect() });
    }
    Assets::new(records)
}

/// One update, in which a call is made at once.
fn update(scripts: &mut Scripts, assets: &Assets, now: f64) -> Vec<HookKind> {
    let mut run = Vec::new();
    while let Some(hook) = scripts.next_due(now).unwrap() {
        match hook.kind {
            HookKind::CallPes { script_id, .. } => scripts.play(script_id, assets, now).unwrap(),
            kind => run.push(kind),
        }
    }
    run
}

#[rstest]
#[case::on_time(&[(5.5, &[1][..]), (6.9, &[]), (7.0, &[2, 3]), (7.9, &[]), (8.0, &[4])])]
#[case::a_little_overdue(&[(5.0, &[1][..]), (9.0, &[2, 3, 4])])]
#[case::only_two_seconds_are_made_up(&[(60.0, &[1, 2, 3][..]), (60.9, &[]), (61.0, &[4])])]
fn scripts_play_one_after_another(#[case] updates: &[(f64, &[u32])]) {
    let assets =
        assets(&[(2.0, tagged(2)), (0.0, tagged(1))], &[(0.0, tagged(3)), (1.0, tagged(4))]);
    let mut scripts = Scripts::new();
    scripts.play(A, &assets, 5.0).unwrap();
    scripts.play(B, &assets, 5.5).unwrap();
    for &(now, tags) in updates {
        assert_eq!(
            update(&mut scripts, &assets, now),
            tags.iter().copied().map(tagged).collect::<Vec<_>>()
        );
    }
    assert!(scripts.is_empty());
}

#[test]
fn a_script_that_calls_itself_last_repeats_without_drift() {
    let assets =
        assets(&[(0.0, tagged(1)), (1.0, HookKind::CallPes { script_id: A, pause: 0.0 })], &[]);
    let mut scripts = Scripts::new();
    scripts.play(A, &assets, 0.0).unwrap();
    let runs: usize =
        (0..=143).map(|frame| update(&mut scripts, &assets, f64::from(frame) * 0.7).len()).sum();
    assert_eq!(runs, 101);
}

#[rstest]
#[case::zero(ScriptId::NONE, "there is no record 0x00000000")]
#[case::missing(ScriptId(0x3300_0099), "there is no script 0x33000099")]
#[case::empty(A, "the script is empty")]
#[case::endless(B, "isn't finite")]
fn a_script_that_cannot_play_is_refused_with_the_reason(
    #[case] id: ScriptId,
    #[case] reason: &str,
) {
    let mut scripts = Scripts::new();
    let error = scripts.play(id, &assets(&[], &[(f64::NAN, tagged(1))]), 0.0).unwrap_err();
    assert!(error.to_string().contains(reason) && scripts.is_empty(), "{error}");
}

#[test]
fn a_type_plays_through_the_table() {
    let (assets, mut scripts) = (assets(&[], &[]), Scripts::new());
    assert!(matches!(
        scripts.play_type(ScriptType::HIDE, 1.0, &assets, 0.0),
        Err(ScriptError::NoTable)
    ));
    scripts.set_table(Some(assets.load(sample::HUMAN_SCRIPTS).unwrap()));
    assert!(matches!(
        scripts.play_type(ScriptType::HIDE, 1.5, &assets, 0.0),
        Err(ScriptError::NotInTable(..))
    ));
    assert_eq!(scripts.play_type(ScriptType::HIDE, 1.0, &assets, 0.0).unwrap(), sample::FADE_OUT);
}

#[test]
fn animation_done_in_a_script_is_never_run() {
    let (assets, mut scripts) = (assets(&[(0.0, HookKind::AnimationDone)], &[]), Scripts::new());
    scripts.play(A, &assets, 0.0).unwrap();
    assert_eq!((update(&mut scripts, &assets, 1.0), scripts.is_empty()), (vec![], true));
}

#[test]
fn the_queue_and_one_update_are_bounded() {
    let (assets, mut scripts) = (assets(&[(0.0, tagged(1)); 2], &[]), Scripts::new());
    (0..limits::QUEUED_SCRIPTS.max()).for_each(|_| scripts.play(A, &assets, 0.0).unwrap());
    assert!(matches!(
        scripts.play(A, &assets, 0.0),
        Err(ScriptError::Limit(limits::QUEUED_SCRIPTS))
    ));
    (0..limits::SCRIPT_HOOKS_PER_UPDATE.max())
        .for_each(|_| assert!(scripts.next_due(0.0).unwrap().is_some()));
    assert_eq!(scripts.next_due(0.0), Err(limits::SCRIPT_HOOKS_PER_UPDATE));
    assert_eq!(update(&mut scripts, &assets, 0.0).len(), 1024, "the rest run in the next update");
}

#[test]
fn scripts_follow_a_clock_that_is_set_back() {
    let (assets, mut scripts) = (assets(&[(1.0, tagged(1))], &[(1.0, tagged(2))]), Scripts::new());
    [A, B].into_iter().for_each(|id| scripts.play(id, &assets, 10.0).unwrap());
    scripts.move_clock(10.5, -100.0);
    assert!(!scripts.is_empty());
    let hooks = [-99.6, -99.5, -98.6, -98.5].map(|now| update(&mut scripts, &assets, now));
    assert_eq!(hooks, [vec![], vec![tagged(1)], vec![], vec![tagged(2)]]);
}

#[test]
fn the_table_and_the_default_script_are_read_back() {
    let (assets, mut scripts) = (assets(&[], &[]), Scripts::new());
    assert!(scripts.table().is_none() && scripts.default_script() == (ScriptType(0), 0.0));
    scripts.set_table(Some(assets.load(sample::HUMAN_SCRIPTS).unwrap()));
    scripts.set_default_script(ScriptType::HIDE, 0.5);
    assert!(scripts.table().is_some() && scripts.default_script() == (ScriptType::HIDE, 0.5));
    assert!(matches!(
        scripts.play(sample::FADE_IN, &assets, f64::NAN),
        Err(ScriptError::NotFinite(_))
    ));
}
