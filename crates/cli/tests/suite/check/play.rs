//! `acanim check --play`.

use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::records::{
    AnimData, Animation, MotionData, MotionTable, PhysicsScript, ScriptEntry,
};
use acanim_dat_schema::{
    AnimationId, HookKind, MotionCommand as M, MotionTableId, ScriptId, sample,
};
use rstest::rstest;
use serde_json::{Value, json};

use super::{SLASH, clip, edit, human_with};
use crate::{Folder, REFERENCE, Run, run};

const WALK: AnimationId = sample::WALK;
const MISSING: AnimationId = AnimationId(0x0300_0999);
const S: M = M::SWORD_COMBAT;

fn play(folder: &Folder, args: &[&str]) -> Run {
    folder.run(&[&["check", "--play", "--json", "--dat", "mine.dat"], args].concat())
}

fn summary(checked: &Run) -> Value {
    checked.json().pop().unwrap()["summary"].take()
}

/// What playing found, as "kind place: fault".
fn troubles(checked: &Run) -> Vec<String> {
    let describe = |line: &Value| {
        let [kind, place, fault] = ["play", "place", "fault"].map(|key| line[key].as_str());
        Some(format!("{} {}: {}", kind?, place.unwrap_or("-"), fault?))
    };
    checked.json().iter().filter_map(describe).collect()
}

fn action(data: MotionData) -> impl FnOnce(&mut MotionTable) {
    |table| table.add_link(S, M::READY, M::CHEER, data)
}

fn cycle(data: MotionData) -> impl FnOnce(&mut MotionTable) {
    |table| table.add_cycle(S, M::CROUCH, data)
}

fn clips(clips: &[(AnimationId, f32)]) -> MotionData {
    MotionData::new(clips.iter().map(|&(id, rate)| AnimData::whole(id, rate)).collect::<Vec<_>>())
}

/// The queue waits for the missing clip, and takes the wrap of a short cycle for it.
fn missing_before_a_short_cycle(table: &mut MotionTable) {
    table.add_cycle(S, M::CROUCH, clip(WALK, 0, 300.0));
    table.add_link(S, M::RUN_FORWARD, M::CROUCH, clips(&[(WALK, 70.0), (MISSING, 30.0)]));
}

#[rstest]
fn every_motion_of_the_sample_plays_on_time(#[values("whole", "inset")] reading: &str) {
    let checked = run(&["check", "--play", "--json", "--reading", reading]).ok();
    let listed = ["09000001", "09000002"].map(|id| run(&["motions", id, "--json"]).json()).concat();
    let motions = listed.iter().filter(|row| row["kind"] != "stance").count();
    let summary = summary(&checked);
    assert_eq!(checked.json().len(), 1);
    assert_eq!((&summary["played"], &summary["motions"]), (&json!(motions), &json!(motions)));
    assert_eq!(summary["reading"], reading);
}

#[rstest]
#[case::a_fast_cycle(cycle(clip(WALK, -1, 1e7)), "limit SwordCombat cycle Crouch: when it is played, the limit of 4096 nodes")]
#[case::a_fast_modifier(|table: &mut MotionTable| table.add_modifier(S, M::SIDE_STEP_LEFT, MotionData::default().with_velocity(Vec3::X * 3e38)), "limit SwordCombat modifier SideStepLeft: when it is played, the root")]
#[case::a_slow_action(action(clip(WALK, -1, 0.001)), "limit SwordCombat link Ready to Cheer: it takes 36000 s, over the limit")]
#[case::a_slow_cycle(cycle(clip(WALK, -1, 1e-30)), "limit SwordCombat cycle Crouch: it takes")]
#[case::a_held_action(action(clips(&[(WALK, 30.0), (WALK, 0.0)])), "never_ends SwordCombat link Ready to Cheer: when it is played, it never ends: held at a rate of 0")]
#[case::a_held_link_from_any(|table: &mut MotionTable| table.add_link(S, M::NONE, M::FALLING, clip(WALK, -1, 0.0)), "never_ends SwordCombat link any motion to Falling")]
#[case::a_held_way_into_a_cycle(|table: &mut MotionTable| table.add_link(S, M::READY, M::RUN_FORWARD, clip(WALK, -1, 0.0)), "never_ends SwordCombat link Ready to RunForward")]
#[case::a_held_stop(|table: &mut MotionTable| table.add_link(S, M::TURN_RIGHT, M::READY, clip(WALK, -1, 0.0)), "never_ends SwordCombat link TurnRight to Ready")]
#[case::a_held_lead_in(cycle(clips(&[(WALK, 0.0), (WALK, 30.0)])), "never_ends SwordCombat cycle Crouch")]
#[case::a_missing_clip(action(clip(MISSING, -1, 30.0)), "never_ends SwordCombat link Ready to Cheer: when it is played, it never ends: an animation is missing")]
#[case::an_empty_cycle(
    cycle(MotionData::default()),
    "never_ends SwordCombat cycle Crouch: when it is played, it never ends: the cycle is empty"
)]
#[case::ending_after_all(
    missing_before_a_short_cycle,
    "mistimed SwordCombat link RunForward to Crouch: when it is played, it ends at 0.533 s, but its timing query says that it never does"
)]
fn each_kind_of_trouble_is_found_and_counted(
    #[case] spoil: impl FnOnce(&mut MotionTable),
    #[case] expected: &str,
) {
    let checked = play(&human_with(spoil), &[]);
    let troubles = troubles(&checked);
    assert!(matches!(&troubles[..], [only] if only.starts_with(expected)), "{troubles:?}");
    let kind = troubles[0].split(' ').next().unwrap();
    let tally = json!({"count": 1, "records": 1, "ids": ["0x09000001"]});
    assert_eq!((checked.code, &summary(&checked)[kind]), (1, &tally));
}

#[test]
fn a_limit_in_a_script_that_a_hook_calls_is_found() {
    let (folder, script_id) = (Folder::new(), ScriptId(0x3300_0009));
    let call = HookKind::CallPes { script_id, pause: 0.0 }.into();
    folder.write_archive(|records, _| {
        let entries = vec![ScriptEntry { start_time: 0.0, hook: call }];
        records.insert(PhysicsScript { id: script_id, entries });
        edit(records, SLASH, |slash: &mut Animation| slash.frames[3].hooks.push(call));
    });
    let troubles = troubles(&play(&folder, &[]));
    let expected =
        "limit SwordCombat link Ready to SlashHigh: when it is played, the limit of 1024";
    assert!(matches!(&troubles[..], [only] if only.starts_with(expected)), "{troubles:?}");
}

#[test]
fn odd_rates_and_ranges_raise_no_false_alarm() {
    let folder = human_with(|table| {
        let rates = [0.7, 29.97, 30.0, 66.9, 1e4, -0.9, -30.0, -1234.5];
        let mut actions = M::all().filter(|it| it.is_action());
        let mut cycles = M::all().filter(|it| it.is_cycle() && it.index() > Some(0x20));
        for (rate, high) in rates.into_iter().flat_map(|rate| [0, 1, 17, -1].map(|it| (rate, it))) {
            let mut data = clip(WALK, high, rate);
            table.add_cycle(S, cycles.next().unwrap(), data.clone());
            data.anims.push(AnimData::whole(SLASH, -rate * 3.0));
            table.add_link(S, M::READY, actions.next().unwrap(), data);
        }
    });
    for reading in ["whole", "inset"] {
        let checked = play(&folder, &["--reading", reading]);
        assert_eq!((troubles(&checked), checked.code), (vec![], 0));
        assert_eq!(summary(&checked)["unreachable"]["count"], 0);
    }
}

/// These tables are random, and one of them idles in Crouch.
#[rstest]
fn the_corpuss_sound_tables_raise_no_false_alarm(#[values("whole", "inset")] reading: &str) {
    let ids = ["09000001", "09000002", "09000010", "09000011", "09000012"];
    let args = ["check", "--play", "--json", "--dat", REFERENCE, "--reading", reading];
    let checked = run(&[&args[..], &ids].concat()).ok();
    assert!(troubles(&checked).is_empty() && summary(&checked)["played"].as_u64() > Some(300));
}

#[rstest]
#[case::all(&[], 3, 1)]
#[case::a_table_without_a_setup(&["09000077"], 1, 1)]
#[case::a_setup_and_its_table(&["02000002", "09000002"], 1, 0)]
#[case::the_human(&["02000001"], 1, 0)]
#[case::an_animation(&["03000003"], 2, 1)]
#[case::nothing_to_play(&["02000003"], 0, 0)]
fn ids_choose_the_tables(#[case] ids: &[&str], #[case] tables: usize, #[case] code: i32) {
    let folder = Folder::new();
    folder.write_archive(|records, _| {
        let mut table = MotionTable::new(MotionTableId(0x0900_0077), S, M::READY);
        table.add_cycle(S, M::READY, clip(WALK, -1, 30.0));
        action(clip(WALK, -1, 0.0))(&mut table);
        records.insert(table);
    });
    let checked = play(&folder, ids);
    assert_eq!((checked.code, &summary(&checked)["tables"]), (code, &json!(tables)));
}

#[test]
fn tables_that_do_not_load_are_counted_and_the_rest_are_played() {
    let folder = Folder::new();
    folder.write_archive(|records, writer| {
        (10..20).for_each(|index| writer.insert_bytes(MotionTableId(0x0900_0000 + index), [0]));
        records.insert(MotionTable { id: MotionTableId(0x0900_0003), ..MotionTable::default() });
    });
    let checked = play(&folder, &[]);
    let summary = summary(&checked);
    let unloadable = &summary["unloadable_tables"];
    assert_eq!(
        (checked.code, &summary["tables"], &summary["errors"]["count"]),
        (1, &json!(3), &json!(11))
    );
    assert_eq!(
        (&unloadable["count"], unloadable["ids"].as_array().unwrap().len()),
        (&json!(10), 6)
    );
}

#[test]
fn a_table_that_asks_for_days_of_frames_is_cut_short() {
    let folder = human_with(|table| {
        for index in 0..500 {
            table.add_link(S, M::READY, M(0x1000_1000 + index), clip(WALK, -1, 0.07));
        }
    });
    let checked = play(&folder, &[]);
    let last = troubles(&checked).pop().unwrap();
    assert!(last.starts_with("limit -: the limit on work in one table is met"), "{last}");
    assert!(summary(&checked)["frames"].as_u64().unwrap() < 500_000);
}

#[test]
fn the_summary_holds_only_counts_and_ids() {
    let checked = run(&["check", "--play", "--dat", REFERENCE]);
    let closing = &checked.out[checked.out.find("summary: ").unwrap()..];
    insta::assert_snapshot!(closing.replace(env!("CARGO_PKG_VERSION"), "VERSION"));
}
