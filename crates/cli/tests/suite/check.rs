use acanim_dat_schema::records::{Animation, Keyframe, PhysicsScript, Setup};
use acanim_dat_schema::{AnimationId, DataId, GfxObjId, HookKind, ScriptId, SetupId};

use crate::{Folder, REFERENCE, Run, run};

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
        "warning 0x09000003 NonCombat cycle Sitting",
        "warning 0x09000003 NonCombat cycle Sleeping",
        "warning 0x09000003 NonCombat link Ready to Wave",
        "error 0x09000003 NonCombat link Ready to Sitting",
        "error 0x09000003 NonCombat link Sitting to Ready",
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
