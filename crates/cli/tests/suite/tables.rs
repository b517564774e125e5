//! `acanim tables`.

use acanim_dat_schema::records::{AnimData, Animation, MotionData, MotionTable, Setup};
use acanim_dat_schema::{
    AnimationId, DataId, MotionCommand, MotionTableId, RecordSource, SetupId, sample,
};
use rstest::rstest;

use crate::{Folder, run};

const STRANGE: AnimationId = AnimationId(0x0300_0F00);

fn table(id: u32, animations: &[AnimationId]) -> MotionTable {
    let (stance, idle) = (MotionCommand::NON_COMBAT, MotionCommand::READY);
    let mut table = MotionTable::new(MotionTableId(id), stance, idle);
    let anims: Vec<_> = animations.iter().map(|&id| AnimData::whole(id, 30.0)).collect();
    table.add_cycle(stance, idle, MotionData::new(anims));
    table
}

#[test]
fn its_own_table_comes_first_and_then_the_best_fits() {
    let folder = Folder::new();
    folder.write_archive(|records, writer| {
        let human =
            Setup::try_from(records.record(sample::HUMAN.into()).unwrap().unwrap()).unwrap();
        let (id, default_motion_table) = (SetupId(0x0200_0099), MotionTableId(0x0900_0013));
        records.insert(Setup { id, default_motion_table, ..human });
        records.insert(Animation { id: STRANGE, num_parts: 99, ..Animation::default() });
        records.insert(table(0x0900_0010, &[sample::WALK, STRANGE]));
        records.insert(table(0x0900_0011, &[sample::WALK]));
        records.insert(table(0x0900_0012, &[STRANGE, AnimationId(0x0300_0F01)]));
        records.insert(table(0x0900_0013, &[STRANGE]));
        writer.insert_bytes(DataId(0x0900_0014), [0]);
    });
    let listed = folder.run(&["tables", "02000099", "--dat", "mine.dat", "--json"]).ok();
    let ids: Vec<_> = listed.json().iter().map(|line| line["id"].clone()).collect();
    assert_eq!(ids, ["0x09000013", "0x09000001", "0x09000011", "0x09000010"]);
    assert!(listed.err.contains("warning: mine.dat: motion table 0x09000014"), "{}", listed.err);
}

#[test]
fn the_human_has_its_table_though_it_names_none() {
    let listed = run(&["tables", "02000001"]).ok().out;
    assert!(listed.starts_with("0x09000001  ") && listed.ends_with("its own table\n"), "{listed}");
}

#[test]
fn it_says_when_none_fits() {
    let listed = run(&["tables", "02000003"]).ok();
    assert!(listed.out.is_empty() && listed.err.contains("no table fits setup 0x02000003"));
}

#[rstest]
#[case("02000099", "there is no setup 0x02000099")]
#[case("09000001", "0x09000001 is no setup id")]
fn what_is_no_setup_is_refused(#[case] id: &str, #[case] message: &str) {
    run(&["tables", id]).fails_with(message);
}
