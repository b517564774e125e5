use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::{Frame, HookKind, ScriptId, ScriptType, sample};
use acanim_hooks::{Delivered, ScriptError, limits};
use acanim_runtime::{ObjectFlags, ObjectKey, ObjectSpec, World, WorldError, WorldOptions};
use rstest::rstest;

use crate::rig::{PROP, Rig, SCRIPT, TICK, prop, script, tagged};

const FADE_OUT: HookKind = HookKind::Transparent { start: 0.0, end: 1.0, time: 0.75 };

fn rig_with(entries: &[(f64, HookKind)]) -> Rig {
    Rig::with([prop(&[]), vec![script(SCRIPT, entries)]].concat())
}

fn call(script_id: ScriptId, pause: f32) -> HookKind {
    HookKind::CallPes { script_id, pause }
}

#[test]
fn a_script_runs_last_and_also_between_ticks() {
    let mut rig = Rig::with(
        [prop(&[tagged(1)]), vec![script(SCRIPT, &[(0.0, tagged(2)), (0.04, tagged(3))])]].concat(),
    );
    let key = rig.enter_prop();
    rig.world.play_script(key, SCRIPT).unwrap();
    assert_eq!([TICK, 0.01].map(|dt| rig.after(dt)), [true, false]);
    assert_eq!(rig.hooks(), [1, 2, 3].map(tagged));
}

#[rstest]
#[case::far_away(|world: &mut World, _| world.set_viewer(Some(Vec3::X * 500.0)).unwrap(), true)]
#[case::hidden(|world: &mut World, top| world.set_hidden(top, true).unwrap(), true)]
#[case::frozen(|world: &mut World, top| world.set_flags(top, ObjectFlags::FROZEN).unwrap(), false)]
#[case::out_of_the_world(|world: &mut World, top| _ = world.leave_world(top).unwrap(), false)]
fn a_childs_scripts_go_by_its_topmost_parent_and_catch_up(
    #[case] change: fn(&mut World, ObjectKey),
    #[case] runs: bool,
) {
    let mut rig = rig_with(&[(0.1, tagged(1))]);
    let top = rig.enter_prop();
    let middle = rig.hold(top);
    let child = rig.hold(middle);
    rig.world.play_script(child, SCRIPT).unwrap();
    change(&mut rig.world, top);
    rig.after(0.2);
    assert_eq!(rig.hooks().contains(&tagged(1)), runs);
    rig.world.set_flags(top, ObjectFlags::default()).unwrap();
    rig.world.enter_world(top, Frame::at(Vec3::Z), true).unwrap();
    rig.after(0.0);
    let is_at_the_top = |item: &Delivered<_>| matches!(item, Delivered::Hook(it) if (it.key, it.root.origin) == (child, Vec3::Z));
    assert_eq!(rig.delivered.iter().any(is_at_the_top), !runs);
}

#[test]
fn out_of_the_world_only_hiding_and_the_setup_add_scripts() {
    let mut rig = Rig::new();
    let [key, windmill] =
        [PROP, sample::WINDMILL].map(|setup| rig.world.create(ObjectSpec::new(setup)).unwrap());
    assert!(matches!(rig.world.play_script(key, sample::FADE_IN), Err(WorldError::OutOfWorld)));
    assert!(matches!(
        rig.world.play_script_type(key, ScriptType::HIDE, 1.0),
        Err(WorldError::OutOfWorld)
    ));
    assert!(rig.object(key).scripts().is_empty());
    rig.world.set_hidden(key, true).unwrap();
    assert!([key, windmill].iter().all(|&key| !rig.object(key).scripts().is_empty()));
}

#[test]
fn the_default_script_is_the_hosts_type_and_intensity() {
    let mut rig = Rig::with(prop(&[HookKind::DefaultScript]));
    let key = rig.enter_prop();
    assert!(matches!(
        rig.world.play_default_script(key),
        Err(WorldError::Script(ScriptError::NotInTable(ScriptType(0), 0.0)))
    ));
    rig.world.set_default_script(key, ScriptType::HIDE, 0.5).unwrap();
    rig.after(TICK);
    assert_eq!(rig.hooks(), [HookKind::DefaultScript, FADE_OUT]);
}

#[rstest]
#[case(0, 1)]
#[case::nothing_held_there(1, 0)]
fn the_first_child_at_a_part_plays_its_own_default_script(
    #[case] part_index: u32,
    #[case] plays: usize,
) {
    let mut rig = Rig::with(prop(&[HookKind::DefaultScriptPart { part_index }]));
    let parent = rig.enter_prop();
    let children = [rig.hold(parent), rig.hold(parent)];
    children
        .iter()
        .for_each(|&child| rig.world.set_default_script(child, ScriptType::HIDE, 1.0).unwrap());
    rig.after(TICK);
    assert!(
        rig.delivered[1..]
            .iter()
            .all(|item| matches!(item, Delivered::Hook(it) if it.key == children[0]))
    );
    assert_eq!((rig.delivered.len(), rig.problems.len()), (1 + plays, 0));
}

/// The frame in which a script is called after a pause of up to a second.
fn frame_of_call(seed: u64) -> usize {
    let mut rig = Rig::with_options(
        prop(&[call(sample::FADE_OUT, 1.0)]),
        WorldOptions::default().with_seed(seed),
    );
    rig.enter_prop();
    (0..40).position(|_| (rig.after(TICK), rig.hooks().contains(&FADE_OUT)).1).unwrap()
}

#[test]
fn a_pause_is_a_seeded_random_delay_within_its_bound() {
    let frames: Vec<usize> = (0..12).map(frame_of_call).collect();
    assert!(
        frames.iter().all(|frame| (1..=30).contains(frame))
            && frames.iter().any(|&frame| frame != frames[0])
    );
    assert_eq!(frame_of_call(3), frames[3]);
}

#[test]
fn a_timer_that_is_due_out_of_the_world_is_lost() {
    let mut rig = Rig::with(prop(&[call(sample::FADE_OUT, 1.0)]));
    let key = rig.enter_prop();
    rig.after(TICK);
    rig.world.leave_world(key).unwrap();
    rig.after(1.1);
    assert!(rig.object(key).scripts().is_empty() && !rig.object(key).effects().has_ramps());
}

#[test]
fn a_child_is_not_asked_about_before_it_turns_solid() {
    let mut rig = rig_with(&[
        (0.0, HookKind::Ethereal { ethereal: 1 }),
        (0.0, HookKind::Ethereal { ethereal: 0 }),
    ]);
    let parent = rig.enter_prop();
    let child = rig.hold(parent);
    rig.host.occupied = true;
    rig.world.play_script(child, SCRIPT).unwrap();
    rig.after(0.0);
    assert!(
        rig.hooks().len() == 2
            && rig.host.calls.is_empty()
            && !rig.object(child).effects().is_ethereal()
    );
}

#[test]
fn a_call_to_a_missing_script_is_reported() {
    let mut rig = Rig::with(prop(&[call(SCRIPT, 0.0)]));
    rig.enter_prop();
    rig.after(TICK);
    assert_eq!(rig.problem_texts(), ["there is no script 0x33000100"]);
}

#[rstest]
#[case::once(&[(0.0, call(SCRIPT, 0.0))], limits::SCRIPT_HOOKS_PER_UPDATE)]
#[case::twice(&[(0.0, call(SCRIPT, 0.0)); 2], limits::QUEUED_SCRIPTS)]
#[case::leaving_timers(&[(0.0, call(SCRIPT, 1e6)), (0.0, call(SCRIPT, 0.0))], limits::RAMPS)]
fn a_script_that_calls_itself_without_pause_meets_a_limit(
    #[case] entries: &[(f64, HookKind)],
    #[case] limit: acanim_csequence::Limit,
) {
    let mut rig = rig_with(entries);
    let key = rig.enter_prop();
    rig.world.play_script(key, SCRIPT).unwrap();
    for _ in 0..5 {
        rig.after(TICK);
        assert_eq!(rig.hooks().len(), limits::SCRIPT_HOOKS_PER_UPDATE.max());
    }
    assert!(rig.problem_texts().contains(&format!("{limit} is met")));
}
