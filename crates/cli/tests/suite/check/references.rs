//! What names something that isn't there, or can never be used.

use acanim_dat_schema::records::{
    Animation, GfxObj, Location, MotionTable, PhysicsScript, PhysicsScriptTable, Setup,
};
use acanim_dat_schema::{
    DataId, Direction, GfxObjId, Hook, HookKind, LocationId, MotionCommand as M, MotionTableId,
    RecordSet, ScriptId, sample,
};
use rstest::rstest;

use super::{SLASH, clip, edit};
use crate::{Folder, Run};

const PANEL: GfxObjId = GfxObjId(0x0100_0200);
const NO_SCRIPT: ScriptId = ScriptId(0x3300_0099);

trait Change: FnOnce(&mut RecordSet) {}
impl<T: FnOnce(&mut RecordSet)> Change for T {}

fn door(change: impl FnOnce(&mut Setup)) -> impl Change {
    |records: &mut RecordSet| edit(records, sample::DOOR, change)
}

fn panel(change: impl FnOnce(&mut GfxObj)) -> impl Change {
    |records: &mut RecordSet| edit(records, PANEL, change)
}

fn scripts(change: impl FnOnce(&mut PhysicsScriptTable)) -> impl Change {
    |records: &mut RecordSet| edit(records, sample::HUMAN_SCRIPTS, change)
}

fn table(change: impl FnOnce(&mut MotionTable)) -> impl Change {
    |records: &mut RecordSet| edit(records, sample::HUMAN_TABLE, change)
}

fn hook(hook: impl Into<Hook>) -> impl Change {
    |records: &mut RecordSet| {
        edit(records, SLASH, |it: &mut Animation| it.frames[3].hooks.push(hook.into()));
    }
}

fn checked(change: impl Change, ids: &[&str]) -> Run {
    let folder = Folder::new();
    folder.write_archive(|records, _| change(records));
    folder.run(&[&["check", "--dat", "mine.dat"], ids].concat())
}

#[rstest]
#[case(door(|it| it.parts[1].0 = sample::SWORD.0), "setup 0x02000002, part 1: 0x02000004 is no mesh id: it is in the setup range")]
#[case(door(|it| it.default_motion_table = MotionTableId(SLASH.0)), "setup 0x02000002, default motion table: 0x0300002D is no motion table id")]
#[case(door(|it| it.default_sound_table = DataId(0x0A00_0001)), "is no sound table id: it is in the wave range")]
#[case(door(|it| it.placement_frames.extend_from_within(..1)), "placement 0: its key is repeated")]
#[case(door(|it| it.holding_locations.push(Location { key: LocationId::BELT, part_index: 5, ..Location::default() })), "holding location 4: part 5 is missing")]
#[case(|it: &mut RecordSet| edit(it, sample::HUMAN, |it: &mut Setup| it.default_motion_table = sample::DOOR_TABLE), "its idle cycle has 5 parts, and the Setup has 34")]
#[case(hook(Hook { kind: HookKind::DefaultScript, direction: Direction(2) }), "frame 3: its DefaultScript hook has the direction 2")]
#[case(hook(HookKind::CallPes { script_id: NO_SCRIPT, pause: 0.0 }), "frame 3: script 0x33000099 is missing")]
#[case(hook(HookKind::ReplaceObject { part_index: 0, part_id: GfxObjId(0x0100_0999) }), "frame 3: mesh 0x01000999 is missing")]
#[case(hook(HookKind::Sound { sound_id: SLASH.into() }), "0x0300002D is no wave id")]
#[case(hook(HookKind::Scale { end: f32::NAN, time: 1.0 }), "has a number that isn't finite")]
#[case(hook(HookKind::AnimationDone), "that only playback raises")]
#[case(|it: &mut RecordSet| edit(it, sample::FADE_IN, |it: &mut PhysicsScript| it.entries[0].hook = HookKind::CallPes { script_id: NO_SCRIPT, pause: 0.0 }.into()), "entry 0: script 0x33000099 is missing")]
#[case(scripts(|it| it.entries[0].scripts[0].script_id = NO_SCRIPT), "type 118: script 0x33000099 is missing")]
#[case(scripts(|it| it.entries.extend_from_within(..1)), "type 118: its key is repeated")]
#[case(scripts(|it| it.entries[0].scripts.extend_from_within(..1)), "no intensity is left for script 0x33000001")]
#[case(panel(|it| it.polygons.as_mut().unwrap()[2].vertex_ids[1] = 99), "polygon 2: vertex 99 is missing")]
#[case(panel(|it| it.polygons.as_mut().unwrap()[2].pos_surface = 40), "polygon 2: surface 40 is missing")]
#[case(panel(|it| it.vertices.extend_from_within(..1)), "vertex 0: its id is repeated")]
#[case(panel(|it| it.surfaces.push(SLASH.into())), "0x0300002D is no surface id")]
#[case(table(|it| it.cycles.extend_from_within(..1)), "its key, or that of its group of links, is repeated")]
#[case(table(|it| it.add_link(M::NON_COMBAT, M::READY, M::CROUCH, clip(sample::WALK, -1, 30.0))), "link Ready to Crouch: there is no cycle Crouch")]
fn what_cannot_work_is_one_finding(#[case] change: impl Change, #[case] text: &str) {
    let Run { code, out, err } = checked(change, &[]);
    assert!(out.lines().count() == 1 && out.contains(text) && !err.contains("no faults"), "{out}");
    assert_eq!(code, i32::from(out.starts_with("error")));
}

#[test]
fn a_missing_wave_is_found_in_an_archive_that_has_waves() {
    let folder = Folder::new();
    folder.write_archive(|records, writer| {
        hook(HookKind::Sound { sound_id: DataId(0x0A00_0099) })(records);
        writer.insert_bytes(DataId(0x0A00_0098), "a wave");
    });
    let checked = folder.run(&["check", "0300002D", "--dat", "mine.dat"]).ok();
    assert!(checked.out.contains("frame 3: wave 0x0A000099 is missing"), "{}", checked.out);
}

#[rstest]
#[case::its_mesh(panel(|it| it.polygons.as_mut().unwrap()[2].vertex_ids[1] = 99), "02000002", "vertex 99")]
#[case::a_table_that_plays_it(|it: &mut RecordSet| edit(it, SLASH, |it: &mut Animation| it.frames.clear()), "0300002D", "has no frames")]
fn a_named_record_is_checked_with_those_around_it(
    #[case] change: impl Change,
    #[case] id: &str,
    #[case] text: &str,
) {
    assert!(checked(change, &[id]).out.contains(text));
}
