use std::collections::BTreeSet;

use acanim_dat_schema::records::{
    AnimData, BspNode, BspTag, BspTree, GfxObj, Keyframe, MotionData, MotionTable, Plane, Sphere,
};
use acanim_dat_schema::records::{Animation, Setup};
use acanim_dat_schema::*;
use rstest::rstest;
use serde_json::Value;

use crate::{fixture_json, open, words};

/// The fixture nests a tree's nodes, where a record lists them in pre-order.
fn flatten(node: &Value, nodes: &mut Vec<Value>) {
    if !node.is_null() {
        nodes.push(node.clone());
        flatten(&node["pos"], nodes);
        flatten(&node["neg"], nodes);
    }
}

#[test]
fn every_typed_record_decodes_to_its_json_and_encodes_to_its_bytes() {
    let archive = open("records.dat");
    let mut checked = 0;
    for mut expected in
        fixture_json("records.json").into_iter().filter(|record| record["kind"] != "other")
    {
        for tree in ["physics_bsp", "drawing_bsp"] {
            if let Some(tree) = expected.get_mut(tree).filter(|tree| !tree.is_null()) {
                let mut nodes = Vec::new();
                flatten(tree, &mut nodes);
                *tree = nodes.into();
            }
        }
        let expected: Record = serde_json::from_value(expected).unwrap();
        let bytes = archive.read(expected.id()).unwrap().unwrap();
        let record = Record::decode(expected.id(), &bytes).unwrap();
        assert_eq!(record, expected);
        assert_eq!(record.encode().unwrap(), bytes, "{}", record.id());
        assert_eq!(
            serde_json::from_str::<Record>(&serde_json::to_string(&record).unwrap()).unwrap(),
            record
        );
        let binary = postcard::to_allocvec(&record).unwrap();
        assert_eq!(postcard::from_bytes::<Record>(&binary).unwrap(), record);
        checked += 1;
    }
    assert_eq!(checked, 102);
}

#[test]
fn the_fixture_has_all_27_hook_types() {
    let record = open("records.dat").record(DataId(0x0300_0001)).unwrap().unwrap();
    let frames = Animation::try_from(record).unwrap().frames;
    let types: BTreeSet<u32> =
        frames.iter().flat_map(|frame| &frame.hooks).map(|hook| hook.kind.number()).collect();
    assert_eq!(types, (0..27).collect());
}

#[test]
fn a_minimal_table_has_the_documented_bytes() {
    let mut table = MotionTable::new(
        MotionTableId(0x0900_013A),
        MotionCommand::NON_COMBAT,
        MotionCommand::READY,
    );
    let data = MotionData::new([AnimData::whole(AnimationId(0x0300_09BA), 30.0)]);
    table.add_cycle(MotionCommand::NON_COMBAT, MotionCommand::READY, data);
    let head = [0x0900_013A, 0x8000_003D, 1, 0x8000_003D, 0x4100_0003, 1, 0x003D_0003];
    let tail = [1, 0x0300_09BA, 0, u32::MAX, 30f32.to_bits(), 0, 0];
    assert_eq!(Record::from(table).encode().unwrap(), words(&[head, tail].concat()));
}

#[rstest]
#[case::empty(&[], "byte 0: id is cut short")]
#[case::another_id(&[0x0300_0002, 0, 0, 0], "byte 0: id is 0x03000002, not the id in the directory")]
#[case::cut(&[0x0300_0001, 0], "byte 8: Animation.num_parts is cut short")]
#[case::too_long(&[0x0300_0001, 0, 0, 0, 9], "byte 16: the last field is followed by 4 more bytes")]
#[case::unknown_hook(&[0x0300_0001, 0, 0, 1, 1, 27, 0], "byte 20: Hook.type is 27, which is unknown")]
#[case::cut_hook(&[0x0300_0001, 0, 0, 1, 1, 12, 0, 0], "byte 32: Scale.time is cut short")]
#[case::endless_frames(&[0x0300_0001, 0, 0, u32::MAX], "byte 16: Animation.frames has a count of 4294967295")]
#[case::endless_parts(&[0x0300_0001, 0, u32::MAX, 1, 0], "byte 16: Animation.frames has a count of 1")]
#[case::endless_hooks(&[0x0300_0001, 0, 0, 1, u32::MAX], "byte 20: Keyframe.hooks has a count of 4294967295")]
fn a_bad_record_is_reported_with_its_id_offset_and_field(
    #[case] content: &[u32],
    #[case] expected: &str,
) {
    let message = Record::decode(DataId(0x0300_0001), &words(content)).unwrap_err().to_string();
    assert!(message.starts_with(&format!("animation 0x03000001, {expected}")), "{message}");
}

fn animation() -> Animation {
    Animation { id: AnimationId(0x0300_0001), ..Animation::default() }
}

fn mesh_with(nodes: Vec<BspNode>) -> GfxObj {
    let (id, flags) = (GfxObjId(0x0100_0001), GfxObj::HAS_DRAWING);
    GfxObj {
        id,
        flags,
        polygons: Some(Vec::new()),
        drawing_bsp: Some(BspTree { nodes }),
        ..GfxObj::default()
    }
}

fn leaf() -> BspNode {
    BspNode { leaf_index: Some(0), ..BspNode::new(BspTag::LEAF) }
}

fn branch() -> BspNode {
    let (plane, sphere) = (Some(Plane::default()), Some(Sphere::default()));
    BspNode { plane, sphere, polygons: Some(Vec::new()), ..BspNode::new(BspTag(*b"BPnn")) }
}

#[rstest]
#[case::flag_without_section(Animation { flags: 1, ..animation() }.into(), "Animation.pos_frames")]
#[case::section_without_flag(Animation { pos_frames: Some(vec![]), ..animation() }.into(), "Animation.pos_frames")]
#[case::short_keyframe(Animation { num_parts: 2, frames: vec![Keyframe::default()], ..animation() }.into(), "Keyframe.parts")]
#[case::id_of_another_kind(Setup { id: SetupId(0x0300_0001), ..Setup::default() }.into(), "id")]
#[case::tree_without_a_root(mesh_with(vec![]).into(), "GfxObj.drawing_bsp")]
#[case::tree_without_a_child(mesh_with(vec![branch()]).into(), "GfxObj.drawing_bsp")]
#[case::two_trees(mesh_with(vec![leaf(), leaf()]).into(), "GfxObj.drawing_bsp")]
fn a_record_that_would_not_decode_is_not_encoded(#[case] record: Record, #[case] field: &str) {
    assert_eq!(record.encode().unwrap_err().field, field);
}

#[test]
fn a_very_deep_tree_needs_no_deep_stack() {
    let record = Record::from(mesh_with([vec![branch(); 200_000], vec![leaf()]].concat()));
    assert!(Record::decode(record.id(), &record.encode().unwrap()).unwrap() == record);
}

#[test]
fn ids_and_motions_are_hex_in_text_and_plain_numbers_in_a_binary_format() {
    let pair = (DataId(0x0300_002D), MotionCommand::READY);
    assert_eq!(serde_json::to_string(&pair).unwrap(), r#"["0x0300002D","0x41000003"]"#);
    let bytes = postcard::to_allocvec(&(0x0300_002D_u32, 0x4100_0003_u32)).unwrap();
    assert_eq!(postcard::to_allocvec(&pair).unwrap(), bytes);
    assert_eq!(postcard::from_bytes(&bytes), Ok(pair));
}
