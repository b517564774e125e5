//! Records as JSON, and back.

use std::sync::LazyLock;

use acanim_dat_schema::json::{self, Style};
use acanim_dat_schema::{DataId, Numbering, Record, sample};
use proptest::prelude::*;
use proptest::sample::Index;
use rstest::rstest;
use serde_json::Value;

use crate::{open, seeded, words};

const ANIMATION: DataId = DataId(0x0300_0001);
const TABLE: DataId = DataId(0x0900_0001);

static RECORDS: LazyLock<Vec<(DataId, Vec<u8>)>> = LazyLock::new(|| {
    let mut records = Vec::new();
    for archive in [open("records.dat"), sample::archive().unwrap()] {
        let typed = archive.entries().unwrap().into_iter().filter(|it| it.id.kind().is_some());
        records.extend(typed.map(|entry| (entry.id, archive.read_entry(&entry).unwrap())));
    }
    records
});

static SMALL_RECORDS: LazyLock<Vec<(DataId, Vec<u8>)>> =
    LazyLock::new(|| RECORDS.iter().filter(|(_, bytes)| bytes.len() < 5000).cloned().collect());

fn print(id: DataId, bytes: &[u8]) -> String {
    json::print(id, bytes, Numbering::Final, Style::ForPeople).unwrap()
}

fn parse(id: DataId, text: &str) -> Vec<u8> {
    json::parse(id, text, Numbering::Final).unwrap()
}

/// An animation of no parts, whose one keyframe has this hook.
fn with_hook(hook: &[u32]) -> Vec<u8> {
    words(&[&[ANIMATION.0, 0, 0, 1, 1], hook].concat())
}

#[rstest]
fn every_record_reads_back(#[values(Style::ForPeople, Style::OneLine)] style: Style) {
    for (id, bytes) in RECORDS.iter() {
        let text = json::print(*id, bytes, Numbering::Final, style).unwrap();
        assert!(parse(*id, &text) == *bytes, "{id}");
    }
}

#[test]
fn the_fields_are_those_of_serde_which_the_first_release_printed() {
    for (id, bytes) in RECORDS.iter() {
        let record = Record::decode(*id, bytes).unwrap();
        let theirs = serde_json::to_string_pretty(&record).unwrap();
        let ours = json::print(*id, bytes, Numbering::Final, Style::OneLine).unwrap();
        assert!(theirs.parse::<Value>().unwrap() == ours.parse::<Value>().unwrap(), "{id}");
        assert!(parse(*id, &theirs) == *bytes, "{id}");
        assert!(serde_json::from_str::<Record>(&print(*id, bytes)).unwrap() == record, "{id}");
    }
}

#[rstest]
#[case::minus_zero(0x8000_0000, r#""end": -0.0"#)]
#[case::least(0x0000_0001, r#""end": 1e-45"#)]
#[case::greatest(0x7F7F_FFFF, r#""end": 3.4028235e+38"#)]
#[case::wrong_if_read_as_a_double(0x15AE_43FD, r#""end": 7.038531e-26"#)]
#[case::infinity(0x7F80_0000, r#""end": "Infinity""#)]
#[case::minus_infinity(0xFF80_0000, r#""end": "-Infinity""#)]
#[case::nan(0x7FC0_0000, r#""end": null"#)]
#[case::negative_nan(0xFFC0_0000, r#""end": "NaN:0xFFC00000""#)]
#[case::signalling_nan(0x7F80_0001, r#""end": "NaN:0x7F800001""#)]
fn a_number_keeps_its_bits(#[case] bits: u32, #[case] printed: &str) {
    let bytes = with_hook(&[12, 0, bits, 0]);
    let text = print(ANIMATION, &bytes);
    assert!(text.contains(printed), "{text}");
    assert_eq!(parse(ANIMATION, &text), bytes);
}

#[rstest]
#[case::hook_padding(with_hook(&[5, 0, 0xCD0B_B401]))]
#[case::long_mesh_id(with_hook(&[5, 0, 0x0780_0001, 0]))]
#[case::short_mesh_id(with_hook(&[5, 0, 0x004E_2901]))]
#[case::spare_bit_in_a_mesh_id(with_hook(&[5, 0, 0x29C0_0001, 0x4E]))]
#[case::motion_padding(words(&[TABLE.0, 0, 0, 1, 3, 0xCD00_0000, 0, 0]))]
#[case::long_count([words(&[0x0100_0001, 0]), vec![0x80, 0], words(&[1, 0, 0, 0, 0])].concat())]
#[case::longest_count(words(&[0x0100_0001, 0, 0xC0, 1, 0, 0, 0, 0]))]
fn what_the_encoder_would_write_differently_is_kept(#[case] bytes: Vec<u8>) {
    let id = DataId(crate::word(&bytes, 0));
    assert_ne!(Record::decode(id, &bytes).unwrap().encode().unwrap(), bytes);
    assert_eq!(parse(id, &print(id, &bytes)), bytes);
}

#[test]
fn a_quirk_gives_way_to_an_edit() {
    let text = print(ANIMATION, &with_hook(&[5, 0, 0x0780_0001, 0]));
    let edited = parse(ANIMATION, &text.replace("0x01000007", "0x01000008"));
    assert_eq!(edited, with_hook(&[5, 0, 0x0000_0801]));
}

const ANIMATION_TEXT: &str = r#"{
  "kind": "animation", "id": "0x03000001", "flags": 0, "num_parts": 1,
  "pos_frames": null,
  "frames": [{
    "hooks": [{"name": "scale", "end": 2.0, "time": 0.5, "direction": 0}],
    "parts": [[0, 0, 0, 1, 0, 0, 0]]
  }]
}"#;

#[rstest]
#[case::comment("\"frames\"", "// mine\n/* too */ \"frames\"")]
#[case::note("\"end\"", "\"note\": \"twice as large\", \"end\"")]
#[case::trailing_comma("0}]", "0,},]")]
#[case::absent_section("\"pos_frames\": null,", "")]
#[case::real_for_an_integer("\"num_parts\": 1", "\"num_parts\": 1.0")]
#[case::hex_for_an_integer("\"num_parts\": 1", "\"num_parts\": 0x1")]
#[case::id_without_quotes("\"0x03000001\"", "0x03000001")]
#[case::hook_as_the_program_prints_it("scale", "Scale")]
#[case::spaces_around_a_name("scale", " scale ")]
#[case::quoted_real("0.5", "\"0.5\"")]
#[case::quoted_integer("\"num_parts\": 1", "\"num_parts\": \"1\"")]
#[case::no_leading_zero("0.5", ".5")]
fn a_habit_of_typing_changes_nothing(#[case] from: &str, #[case] to: &str) {
    assert!(ANIMATION_TEXT.contains(from));
    let typed = ANIMATION_TEXT.replace(from, to);
    assert_eq!(parse(ANIMATION, &typed), parse(ANIMATION, ANIMATION_TEXT));
}

#[rstest]
#[case::misspelt("\"time\"", "\"tme\"", 5, "frames[0].hooks[0].tme", "did you mean time?")]
#[case::misspelt_section("pos_frames", "pos_frame", 3, "pos_frame", "did you mean pos_frames?")]
#[case::misspelt_tag("\"name\"", "\"nmae\"", 5, "frames[0].hooks[0].nmae", "name is missing")]
#[case::unknown("\"time\"", "\"zzz\"", 5, "frames[0].hooks[0].zzz", "name, end, time, direction")]
#[case::repeated("\"parts\"", "\"hooks\": [], \"parts\"", 6, "frames[0].hooks", "first on line 5")]
#[case::missing("\"time\": 0.5,", "", 5, "frames[0].hooks[0].time", "is missing")]
#[case::unknown_hook("scale", "scael", 5, "frames[0].hooks[0].name", "did you mean scale?")]
#[case::another_id("0x03000001", "0x03000002", 2, "id", "the file is named for 0x03000001")]
#[case::decimal_id("\"0x03000001\"", "3000001", 2, "id", "hex digits in quotes")]
#[case::another_kind("animation", "setup", 2, "kind", "has to be \"animation\"")]
#[case::decimal_comma("0.5", "\"0,5\"", 5, "frames[0].hooks[0].time", "a number, such as 1.5")]
#[case::typeset_minus("0.5", "−0.5", 5, "frames[0].hooks[0].time", "unexpected token '−'")]
#[case::too_large("0.5", "1e39", 5, "frames[0].hooks[0].time", "within ±3.4e38")]
#[case::null_number("0.5", "null", 5, "frames[0].hooks[0].time", "no non_finite says")]
#[case::negative("\"flags\": 0", "\"flags\": -1", 2, "flags", "from 0 to 4294967295")]
#[case::fraction("\"flags\": 0", "\"flags\": 0.5", 2, "flags", "a whole number")]
#[case::short_frame("0, 0, 0]]", "0, 0]]", 6, "frames[0].parts[0]", "a list of 6")]
#[case::part_count("\"num_parts\": 1", "\"num_parts\": 2", 6, "frames[0].parts", "1 in place of 2")]
#[case::flag_without_section("\"flags\": 0", "\"flags\": 1", 3, "pos_frames", "is absent, but")]
#[case::section_without_flag("null", "[[0, 0, 0, 1, 0, 0, 0]]", 3, "pos_frames", "is given, but")]
#[case::missing_comma("2.0,", "2.0", 5, "frames[0].hooks[0].end", "expected comma")]
#[case::empty(ANIMATION_TEXT, " ", 1, "", "the file is empty")]
fn a_mistake_names_its_line_and_field(
    #[case] from: &str,
    #[case] to: &str,
    #[case] line: usize,
    #[case] field: &str,
    #[case] reason: &str,
    #[values("\n", "\r\n")] line_end: &str,
) {
    let text = ANIMATION_TEXT.replace(from, to).replace('\n', line_end);
    let error = json::parse(ANIMATION, &text, Numbering::Final).unwrap_err();
    assert_eq!((error.line, error.field.as_str()), (line, field), "{error}");
    assert!(error.reason.contains(reason), "{error}");
}

#[rstest]
#[case(0x0900_0001, "\"velocity\": null", "\"velocity\": [1, 2, 3]", "].velocity")]
#[case(0x0100_0001, "\"portals\": null", "\"portals\": []", "physics_bsp[0].portals")]
#[case(
    0x0200_0001,
    "\"parts\": [\n        [",
    "\"parts\": [[0,0,0,1,0,0,0], [",
    "placement_frames[0].parts"
)]
fn a_contradiction_deep_in_a_record_is_found(
    #[case] id: u32,
    #[case] from: &str,
    #[case] to: &str,
    #[case] field: &str,
) {
    let text = print(DataId(id), &open("records.dat").read(DataId(id)).unwrap().unwrap());
    let line = text[..text.find(from).unwrap()].lines().count();
    let error = json::parse(DataId(id), &text.replacen(from, to, 1), Numbering::Final).unwrap_err();
    assert!(error.line == line && error.field.ends_with(field), "{line}: {error}");
}

fn table_with_link(from: &str, to: &str) -> String {
    format!(
        r#"{{"kind": "motion_table", "id": "09000001", "default_style": "NonCombat",
        "style_defaults": [], "cycles": [], "modifiers": [], "links": [{{"key": "{from}",
        "motions": [{{"key": "{to}", "bitfield": 0, "flags": 0, "anims": []}}]}}]}}"#
    )
}

#[rstest]
#[case("NonCombat Ready", "logout", Numbering::Final, 0x003D_0003, 0x1000_011E)]
#[case("Any TurnRight", "Dead", Numbering::Final, 0x0000_000D, 0x4000_0011)]
#[case("AtlatlCombat, any", "LogOut", Numbering::Final, 0x013B_0000, 0x1000_011E)]
#[case("AtlatlCombat Any", "LogOut", Numbering::Old, 0x0138_0000, 0x1000_011B)]
#[case::hex_is_as_stored("0x013B0000", "0x1000011E", Numbering::Old, 0x013B_0000, 0x1000_011E)]
fn a_motion_may_be_written_by_name(
    #[case] from: &str,
    #[case] to: &str,
    #[case] numbering: Numbering,
    #[case] key: u32,
    #[case] motion: u32,
) {
    let bytes = json::parse(TABLE, &table_with_link(from, to), numbering).unwrap();
    assert_eq!(bytes, words(&[TABLE.0, 0x8000_003D, 0, 0, 0, 1, key, 1, motion, 0]));
}

#[rstest]
#[case(
    "NonCombat Ready",
    "SlashHihg",
    "links[0].motions[0].key has the unknown motion \"SlashHihg\": did you mean SlashHigh?"
)]
#[case("NonCombat Ready", "CombatEat", "has no number for")]
#[case("Ready NonCombat", "Wave", "links[0].key starts with Ready, which isn't a stance")]
#[case("Dead", "Wave", "has to be a stance and a motion")]
fn a_wrong_name_is_explained(#[case] from: &str, #[case] to: &str, #[case] message: &str) {
    let error = json::parse(TABLE, &table_with_link(from, to), Numbering::Old).unwrap_err();
    assert!(error.to_string().contains(message), "{error}");
}

#[rstest]
#[case::beside_a_flattened_struct(
    0x0900_0001,
    "\"bitfield\"",
    "\"zzz\"",
    "those are key, bitfield, flags,"
)]
#[case::before_a_flattened_struct(
    0x0900_0001,
    "\"key\"",
    "\"keys\"",
    "cycles[0].keys isn't one of the fields here: did you mean key?"
)]
#[case::in_the_record(
    0x0900_0001,
    "\"cycles\"",
    "\"zzz\"",
    "those are kind, quirks, id, default_style,"
)]
#[case::refused_by_its_type(
    0x0100_0001,
    "\"LEAF\"",
    "\"LEAVES\"",
    "].tag is \"LEAVES\", and has to be four Latin-1"
)]
fn a_slip_in_a_printed_record_is_explained(
    #[case] id: u32,
    #[case] from: &str,
    #[case] to: &str,
    #[case] message: &str,
) {
    let text = print(DataId(id), &open("records.dat").read(DataId(id)).unwrap().unwrap());
    let line = text[..text.find(from).unwrap()].lines().count();
    let error = json::parse(DataId(id), &text.replacen(from, to, 1), Numbering::Final).unwrap_err();
    assert!(error.line == line && error.to_string().contains(message), "{line}: {error}");
}

#[rstest]
#[case(Numbering::Final, "LogOut")]
#[case(Numbering::Old, "DoubleSlashHigh")]
fn a_note_names_the_motion_that_plays(#[case] numbering: Numbering, #[case] name: &str) {
    let bytes = parse(TABLE, &table_with_link("NonCombat Any", "0x1000011E"));
    let text = json::print(TABLE, &bytes, numbering, Style::ForPeople).unwrap();
    let group = &text.parse::<Value>().unwrap()["links"][0];
    assert_eq!([&group["note"], &group["motions"][0]["note"]], ["NonCombat Any", name]);
}

#[rstest]
fn endless_nesting_is_refused(#[values("[", "{\"a\":")] opening: &str) {
    let error = json::parse(TABLE, &opening.repeat(100_000), Numbering::Final).unwrap_err();
    assert!(error.reason.contains("nesting") && error.field.len() < 100, "{error}");
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn whatever_decodes_reads_back_to_the_same_bytes(
        which: Index,
        runs in prop::collection::vec((any::<Index>(), prop_oneof![any::<u8>(), Just(0xFF)], 1..9usize), 1..4),
    ) {
        let (id, mut bytes) = which.get(&SMALL_RECORDS).clone();
        for (start, value, length) in runs {
            let start = start.index(bytes.len());
            bytes[start..].iter_mut().take(length).for_each(|byte| *byte = value);
        }
        if let Ok(text) = json::print(id, &bytes, Numbering::Final, Style::ForPeople) {
            prop_assert!(text.parse::<Value>().is_ok());
            prop_assert_eq!(parse(id, &text), bytes);
        }
    }

    #[test]
    fn a_slip_gives_a_sound_record_or_a_line_of_the_text(which: Index, place: Index, typed in "[-0-9a-z\",:{}\\[\\]é]{0,2}") {
        let (id, bytes) = which.get(&SMALL_RECORDS);
        let mut text = print(*id, bytes);
        let place = place.index(text.len());
        text.replace_range(place..=place, &typed);
        match json::parse(*id, &text, Numbering::Final) {
            Ok(bytes) => prop_assert!(Record::decode(*id, &bytes).is_ok()),
            Err(error) => prop_assert!((1..=text.split('\n').count()).contains(&error.line)),
        }
    }
}
