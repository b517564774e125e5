mod looks;
mod play;
mod references;

use acanim_dat_schema::records::{
    AnimData, Animation, Keyframe, MotionData, MotionTable, PhysicsScript, Setup,
};
use acanim_dat_schema::{
    AnimationId, DataId, GfxObjId, HookKind, MotionCommand as M, Record, RecordSet, RecordSource,
    ScriptId, SetupId, sample,
};
use rstest::rstest;

use crate::{Folder, REFERENCE, Run, run};

const SLASH: AnimationId = AnimationId(0x0300_002D);
/// Five parts, and the windmill's seven.
const DOOR_SWING: AnimationId = AnimationId(0x0300_0100);
const SAILS: AnimationId = AnimationId(0x0300_0101);

pub(crate) fn edit<R>(records: &mut RecordSet, id: impl Into<DataId>, change: impl FnOnce(&mut R))
where
    R: TryFrom<Record, Error: std::fmt::Debug> + Into<Record>,
{
    let mut record = records.record(id.into()).unwrap().unwrap().try_into().unwrap();
    change(&mut record);
    records.insert(record);
}

/// A folder whose `mine.dat` is the sample, with a change to the human's table.
pub(crate) fn human_with(change: impl FnOnce(&mut MotionTable)) -> Folder {
    let folder = Folder::new();
    folder.write_archive(|records, _| edit(records, sample::HUMAN_TABLE, change));
    folder
}

pub(crate) fn clip(anim_id: AnimationId, high_frame: i32, framerate: f32) -> MotionData {
    MotionData::new([AnimData { anim_id, low_frame: 0, high_frame, framerate }])
}

fn findings(checked: &Run) -> Vec<String> {
    let describe = |line: &serde_json::Value| {
        ["severity", "id", "place"].map(|key| line[key].as_str().unwrap_or("-")).join(" ")
    };
    checked.json().iter().map(describe).collect()
}

#[test]
fn the_sample_has_no_faults() {
    let checked = run(&["check"]).ok();
    assert!(checked.out.is_empty() && checked.err.ends_with("no faults\n"));
}

#[test]
fn each_fault_of_the_corpuss_broken_table_is_found() {
    let checked = run(&["check", "09000003", "--dat", REFERENCE, "--json"]);
    let expected = [
        "error 0x09000003 stance SwordCombat",
        "error 0x09000003 NonCombat cycle WalkForward",
        "error 0x09000003 NonCombat cycle RunForward",
        "warning 0x09000003 NonCombat cycle Crouch",
        "warning 0x09000003 NonCombat cycle Sitting",
        "warning 0x09000003 NonCombat cycle Sleeping",
        "warning 0x09000003 NonCombat link Ready to Wave",
        "error 0x09000003 NonCombat link Ready to Sitting",
        "warning 0x09000003 NonCombat link Ready to Sleeping",
        "warning 0x09000003 NonCombat link Ready to HandCombat",
        "error 0x09000003 NonCombat link Sitting to Ready",
        "warning 0x09000003 NonCombat link Sitting to Ready",
    ];
    assert_eq!((checked.code, findings(&checked)), (1, expected.map(String::from).into()));
}

#[test]
fn it_goes_on_after_a_bad_record_and_warnings_alone_pass() {
    let folder = Folder::new();
    folder.write_archive(|records, writer| {
        writer.insert_bytes(DataId(0x0100_0000), [0, 0, 0, 1, 0]);
        records.insert(Setup {
            id: SetupId(0x0200_0009),
            parts: vec![GfxObjId::NONE],
            ..Setup::default()
        });
        let frames = vec![Keyframe {
            parts: Vec::new(),
            hooks: vec![HookKind::DefaultScriptPart { part_index: 0 }.into()],
        }];
        records.insert(Animation { id: AnimationId(0x0300_0900), frames, ..Animation::default() });
        records.insert(PhysicsScript { id: ScriptId(0x3300_0009), entries: Vec::new() });
    });
    let checked = folder.run(&["check", "--dat", "mine.dat", "--json"]);
    let expected = [
        "error 0x01000000 byte 4",
        "warning 0x02000009 part 0",
        "warning 0x03000900 frame 0",
        "warning 0x33000009 -",
    ];
    assert_eq!((checked.code, findings(&checked)), (1, expected.map(String::from).into()));
    folder.run(&["check", "--dat", "mine.dat", "2000009", "3000900"]).ok();
    folder
        .run(&["show", "--dat", "mine.dat", "1000000"])
        .fails_with("mine.dat: mesh 0x01000000, byte 4: GfxObj.flags is cut short");
}

fn slash_plays(data: MotionData) -> impl FnOnce(&mut RecordSet) {
    |records| {
        edit(records, sample::HUMAN_TABLE, |table: &mut MotionTable| {
            let mut links = table.links.iter_mut().flat_map(|group| &mut group.motions);
            links.find(|link| link.key == M::SLASH_HIGH).unwrap().data = data;
        });
    }
}

/// Moves the hooks of one keyframe to another.
fn hooks_moved(id: AnimationId, from: usize, to: usize) -> impl FnOnce(&mut RecordSet) {
    move |records| {
        edit(records, id, |it: &mut Animation| {
            it.frames[to].hooks = std::mem::take(&mut it.frames[from].hooks);
        });
    }
}

fn windmill_plays(default_animation: AnimationId) -> impl FnOnce(&mut RecordSet) {
    move |records| {
        edit(records, sample::WINDMILL, |it: &mut Setup| it.default_animation = default_animation);
    }
}

#[rstest]
#[case::a_hook_on_the_last_frame(
    hooks_moved(SLASH, 15, 29),
    "link Ready to SlashHigh: the Attack hook on frame 29 of 0x0300002D is on the frame that the clip finishes on"
)]
#[case::an_attack_beyond_high(
    slash_plays(clip(SLASH, 12, 30.0)),
    "the Attack hook on frame 15 of 0x0300002D is outside the clip's frames 0..12"
)]
#[case::too_few_parts(slash_plays(clip(DOOR_SWING, -1, 30.0)), "0x03000100 has 5 parts, where the table's usual number is 34")]
#[case::a_setups_own_hook(
    hooks_moved(SAILS, 0, 119),
    "setup 0x02000003, default animation: the Sound hook on frame 119"
)]
#[case::a_setups_own_parts(windmill_plays(DOOR_SWING), "has 5 parts, and the Setup has 7")]
fn what_plays_but_not_as_meant_is_one_warning(
    #[case] change: impl FnOnce(&mut RecordSet),
    #[case] text: &str,
) {
    let folder = Folder::new();
    folder.write_archive(|records, _| change(records));
    let checked = folder.run(&["check", "--dat", "mine.dat"]).ok();
    assert!(
        checked.out.contains(text) && checked.err.ends_with(": 1 warning\n"),
        "{}",
        checked.out
    );
}

#[rstest]
#[case::the_animation(&["0300002D"], 1)]
#[case::with_its_table(&["0300002D", "09000001"], 1)]
#[case::another_of_that_table(&["03000001"], 0)]
fn naming_an_animation_gives_its_tables_warnings_about_it(
    #[case] ids: &[&str],
    #[case] count: usize,
) {
    let folder = Folder::new();
    folder.write_archive(|records, _| hooks_moved(SLASH, 15, 29)(records));
    let checked = folder.run(&[&["check", "--dat", "mine.dat", "--json"], ids].concat()).ok();
    let expected = vec!["warning 0x09000001 SwordCombat link Ready to SlashHigh"; count];
    assert_eq!(findings(&checked), expected);
}
