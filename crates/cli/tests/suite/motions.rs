//! `acanim motions`.

use crate::{REFERENCE, run};

#[test]
fn motions_lists_a_tables_timing() {
    insta::assert_snapshot!(run(&["motions", "--dat", REFERENCE, "09000003"]).ok().out);
    let rows = run(&["motions", "09000001", "--stance", "swordcombat", "--speed", "2", "--json"])
        .ok()
        .json();
    let slash = rows.iter().find(|row| row["motion"] == "SlashHigh").unwrap();
    assert_eq!((&slash["seconds"], &slash["hooks"][1]["time"]), (&0.5.into(), &0.266_667.into()));
}
