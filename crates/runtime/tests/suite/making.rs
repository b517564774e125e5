use acanim_dat_schema::records::Setup;
use acanim_dat_schema::{
    DataId, GfxObjId, MotionCommand as M, MotionTableId, PlacementId, SetupId, sample,
};
use acanim_runtime::{ObjectFlags, ObjectSpec, Part, WorldError};
use rstest::rstest;

use crate::rig::{PROP, Rig, human};

#[test]
fn a_new_object_is_out_of_the_world_and_off_the_ground() {
    let mut rig = Rig::new();
    let key = rig.world.create(human()).unwrap();
    let object = rig.object(key);
    assert!(!object.is_in_world() && !object.actor().is_on_ground() && !object.is_active());
    assert_eq!(
        (object.flags(), object.parts().len()),
        (ObjectFlags::CREATURE | ObjectFlags::GRAVITY, 34)
    );
    assert_eq!(rig.cycle(key), M::FALLING);
}

#[rstest]
#[case(ObjectSpec::new(GfxObjId(0x0100_0007)), &[Part::new(GfxObjId(0x0100_0007))])]
#[case(ObjectSpec::without_parts(), &[])]
fn an_object_needs_no_setup(#[case] spec: ObjectSpec, #[case] parts: &[Part]) {
    let mut rig = Rig::new();
    let key = rig.enter(spec);
    assert_eq!(rig.object(key).parts(), parts);
}

#[rstest]
#[case(ObjectSpec::new(SetupId(0x0200_9999)), "there is no setup 0x02009999")]
#[case(human().with_scale(f32::NAN), "the scale isn't finite")]
#[case(human().with_run_rate(f32::INFINITY), "the run rate isn't finite")]
fn a_bad_description_makes_nothing_and_replaces_nothing(
    #[case] spec: ObjectSpec,
    #[case] message: &str,
) {
    let mut rig = Rig::new();
    let old = rig.enter_prop();
    assert_eq!(rig.world.create(spec).unwrap_err().to_string(), message);
    assert_eq!(rig.world.replace(old, spec).unwrap_err().to_string(), message);
    assert!(rig.world.len() == 1 && rig.object(old).is_in_world());
}

#[rstest]
#[case::its_own(ObjectSpec::new(PROP), (0, 299, 30.0))]
#[case::replaced_by_a_table(ObjectSpec::new(PROP).with_table(sample::DOOR_TABLE), (0, 0, 0.0))]
fn the_default_animation_plays_unless_there_is_a_table(
    #[case] spec: ObjectSpec,
    #[case] expected: (u32, u32, f32),
) {
    let mut rig = Rig::new();
    let key = rig.enter(spec);
    let nodes = rig.object(key).actor().sequencer().sequence().nodes();
    assert_eq!(
        nodes.iter().map(|node| (node.low(), node.high(), node.framerate())).collect::<Vec<_>>(),
        [expected]
    );
}

#[rstest]
#[case::the_setups(ObjectSpec::new(sample::DOOR), Some(sample::DOOR_TABLE))]
#[case::the_hosts(ObjectSpec::new(sample::DOOR).with_table(sample::HUMAN_TABLE), Some(sample::HUMAN_TABLE))]
#[case::none_from_a_server(ObjectSpec::new(sample::DOOR).with_table(MotionTableId::NONE), None)]
#[case::a_missing_one(ObjectSpec::new(sample::DOOR).with_table(MotionTableId(0x0900_0099)), None)]
fn the_table_is_the_hosts_else_the_setups(
    #[case] spec: ObjectSpec,
    #[case] expected: Option<MotionTableId>,
) {
    let mut rig = Rig::new();
    let key = rig.enter(spec);
    assert_eq!(rig.object(key).actor().sequencer().table().map(|table| table.id()), expected);
    assert_eq!(
        rig.world.controls(key).unwrap().stop_all().map_err(|error| error.code()),
        expected.map(drop).ok_or(7)
    );
}

#[rstest]
#[case::resting(ObjectSpec::new(sample::SWORD), Some(0x65))]
#[case::the_hosts(ObjectSpec::new(sample::SWORD).with_placement(PlacementId(1)), Some(1))]
#[case::falls_back_to_0(ObjectSpec::new(sample::SWORD).with_placement(PlacementId(52)), Some(0))]
#[case::then_to_none(ObjectSpec::new(PROP), None)]
fn the_placement_falls_back(#[case] spec: ObjectSpec, #[case] expected: Option<u32>) {
    let mut rig = Rig::new();
    let key = rig.enter(spec);
    let sequence = rig.object(key).actor().sequencer().sequence();
    assert_eq!(sequence.placement().map(|_| sequence.placement_id().0), expected);
}

#[test]
fn the_setup_gives_the_first_script_and_tables() {
    let (default_script, default_script_table, default_sound_table) =
        (sample::FADE_IN, sample::HUMAN_SCRIPTS, DataId(0x2000_0001));
    let mut rig = Rig::with(vec![
        Setup {
            id: PROP,
            default_script,
            default_script_table,
            default_sound_table,
            ..Setup::default()
        }
        .into(),
    ]);
    let key = rig.world.create(ObjectSpec::new(PROP)).unwrap();
    let object = rig.object(key);
    assert!(
        !object.scripts().is_empty()
            && object.scripts().table().is_some()
            && object.sound_table() == default_sound_table
    );
    rig.world.set_script_table(key, Default::default()).unwrap();
    rig.world.set_sound_table(key, DataId(0)).unwrap();
    assert!(
        rig.object(key).scripts().table().is_none() && rig.object(key).sound_table() == DataId(0)
    );
}

#[test]
fn a_stale_key_is_refused_with_code_8() {
    let mut rig = Rig::new();
    let old = rig.enter(human());
    let new = rig.world.replace(old, human()).unwrap();
    assert_ne!(old, new);
    assert_eq!(rig.world.controls(old).unwrap_err().code(), Some(8));
    assert!(matches!(rig.world.remove(old), Err(WorldError::NoSuchObject)));
    assert!(matches!(rig.world.set_hidden(old, true), Err(WorldError::NoSuchObject)));
}
