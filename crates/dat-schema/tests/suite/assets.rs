use std::sync::Arc;

use acanim_dat_schema::glam::{Quat, Vec3};
use acanim_dat_schema::records::*;
use acanim_dat_schema::*;
use rstest::rstest;

fn one_frame(part: Frame, hooks: Vec<Hook>) -> Animation {
    let frames = vec![Keyframe { parts: vec![part], hooks }];
    Animation { id: AnimationId(0x0300_0001), num_parts: 1, frames, ..Animation::default() }
}

fn script(times: &[f64]) -> PhysicsScript {
    let entry = |(sound_type, &start_time)| ScriptEntry {
        start_time,
        hook: HookKind::SoundTable { sound_type }.into(),
    };
    PhysicsScript { id: ScriptId(0x3300_0001), entries: (0..).zip(times).map(entry).collect() }
}

#[rstest]
#[case::long(Quat::from_xyzw(0.0, 0.0, 2.0, 0.0), Quat::from_xyzw(0.0, 0.0, 1.0, 0.0))]
#[case::zero(Quat::from_xyzw(0.0, 0.0, 0.0, 0.0), Quat::IDENTITY)]
#[case::not_a_number(Quat::NAN, Quat::IDENTITY)]
fn a_clip_has_unit_rotations(#[case] stored: Quat, #[case] expected: Quat) {
    let clip = Clip::try_from(&one_frame(Frame::new(Vec3::X, stored), vec![])).unwrap();
    assert_eq!(clip.part(0, 0), Some(Frame::new(Vec3::X, expected)));
}

#[test]
fn a_clip_refuses_an_origin_that_is_not_finite() {
    let error = Clip::try_from(&one_frame(Frame::at(Vec3::INFINITY), vec![])).unwrap_err();
    assert_eq!(error.to_string(), "record 0x03000001: keyframe 0 has an origin that isn't finite");
}

#[test]
fn a_clip_drops_animation_done_and_has_nothing_out_of_range() {
    let hooks = vec![HookKind::AnimationDone.into(), HookKind::NoOp.into()];
    let clip = Clip::try_from(&one_frame(Frame::IDENTITY, hooks)).unwrap();
    assert_eq!(clip.hooks(0), [HookKind::NoOp.into()]);
    for frame in [1, 2, usize::MAX] {
        assert!(
            clip.hooks(frame).is_empty()
                && clip.blocks(frame).is_empty()
                && clip.root_step(frame).is_none()
        );
    }
    assert_eq!(clip.part(0, 1), None);
}

#[test]
fn a_script_is_sorted_with_ties_in_file_order() {
    let script = Script::try_from(script(&[2.0, 0.0, -0.0, 1.0, 1.0])).unwrap();
    let order = [1, 2, 3, 4, 0].map(|sound_type| HookKind::SoundTable { sound_type });
    assert!(script.entries().iter().map(|entry| entry.hook.kind).eq(order));
    assert_eq!(script.length(), 2.0);
}

#[rstest]
#[case::empty(&[], "the script is empty")]
#[case::endless(&[0.0, f64::INFINITY], "entry 1 isn't finite")]
fn a_script_that_cannot_play_is_refused(#[case] times: &[f64], #[case] cause: &str) {
    assert!(Script::try_from(script(times)).unwrap_err().to_string().contains(cause));
}

#[rstest]
#[case(-1.0, Some(0))]
#[case(0.0, Some(0))]
#[case(0.1, Some(1))]
#[case(0.5, Some(1))]
#[case(1.0, Some(2))]
#[case(1.1, None)]
#[case(f32::NAN, None)]
fn a_script_table_takes_the_first_threshold_that_fits(
    #[case] intensity: f32,
    #[case] expected: Option<u32>,
) {
    let entry = |thresholds: &[f32]| ScriptTableEntry {
        key: ScriptType(5),
        scripts: (0..)
            .zip(thresholds)
            .map(|(id, &threshold)| ScriptChoice { threshold, script_id: ScriptId(id) })
            .collect(),
    };
    // The type repeats, and its first entry counts.
    let table = ScriptTable::from(PhysicsScriptTable {
        entries: vec![entry(&[0.0, 0.5, 1.0]), entry(&[9.0])],
        ..Default::default()
    });
    assert_eq!(table.choose(ScriptType(5), intensity), expected.map(ScriptId));
    assert_eq!(table.choose(ScriptType(6), intensity), None);
}

#[test]
fn an_asset_is_built_once_and_shared() {
    let assets = sample::assets().unwrap();
    let first = assets.load::<Clip>(sample::WALK).unwrap();
    assert!(Arc::ptr_eq(&first, &assets.clone().load(sample::WALK).unwrap()));
}

#[test]
fn a_missing_record_is_optional_but_a_damaged_one_is_not() {
    let mut writer = ArchiveWriter::new();
    writer.insert_bytes(sample::WALK, [3, 0, 0, 3]);
    let assets = Assets::new(Archive::from_bytes(writer.to_bytes().unwrap()).unwrap());
    assert!(assets.load_optional::<Clip>(AnimationId(0x0300_0009)).unwrap().is_none());
    assert!(matches!(assets.load_optional::<Clip>(sample::WALK), Err(LoadError::Decode(_))));
}

#[test]
fn eight_threads_load_what_one_does() {
    let ids: Vec<AnimationId> = (0..200).map(|index| AnimationId(0x0300_0000 + index)).collect();
    let mut writer = ArchiveWriter::new();
    for &id in &ids {
        let record =
            Animation { id, ..one_frame(Frame::at(Vec3::splat((id.0 & 0xFF) as f32)), vec![]) };
        writer.insert(&record.into()).unwrap();
    }
    let open = || Assets::new(Archive::from_bytes(writer.to_bytes().unwrap()).unwrap());
    let query = |assets: &Assets, index: usize| assets.load::<Clip>(ids[index]).unwrap().part(0, 0);
    let (alone, shared) = (open(), open());
    let expected: Vec<_> = (0..200).map(|index| query(&alone, index)).collect();
    std::thread::scope(|scope| {
        for stride in [1, 3, 7, 9, 11, 13, 17, 199] {
            let (shared, expected) = (&shared, &expected);
            scope.spawn(move || {
                (0..200)
                    .map(|step| step * stride % 200)
                    .for_each(|index| assert_eq!(query(shared, index), expected[index]));
            });
        }
    });
}

#[test]
fn the_sample_reads_back_as_it_was_built() {
    let assets = sample::assets().unwrap();
    assert!(sample::records().iter().all(|record| assets.record(record.id()).unwrap() == *record));
    let human = assets.load::<Model>(sample::HUMAN).unwrap();
    assert_eq!((human.meshes().len(), human.default_motion_table()), (34, MotionTableId::NONE));
    assert_eq!(human.holding(LocationId::RIGHT_HAND).unwrap().part, sample::RIGHT_HAND);
}

/// An asset that holds another, as a motion table holds its animations.
struct ClipHolder(Arc<Clip>);

impl Asset for ClipHolder {
    type Id = ScriptId;
    type Record = PhysicsScript;
    const KIND: RecordKind = Script::KIND;

    fn build(_: PhysicsScript, assets: &Assets) -> Result<Self, LoadError> {
        assets.load(AnimationId(0x0300_0001)).map(Self)
    }
}

fn loaded_holder() -> (Assets, Arc<ClipHolder>) {
    let mut records = RecordSet::from_iter([one_frame(Frame::IDENTITY, vec![])]);
    records.insert(script(&[0.0]));
    let assets = Assets::new(records);
    let holder = assets.load(ScriptId(0x3300_0001)).unwrap();
    (assets, holder)
}

#[test]
fn releasing_keeps_what_is_held_and_what_that_holds() {
    let (assets, holder) = loaded_holder();
    assert_eq!(assets.release_unused(), 0);
    assert!(Arc::ptr_eq(&holder, &assets.load(ScriptId(0x3300_0001)).unwrap()));
    assert!(Arc::ptr_eq(&holder.0, &assets.load(AnimationId(0x0300_0001)).unwrap()));
}

#[test]
fn releasing_frees_an_asset_with_those_that_only_it_held() {
    let (assets, holder) = loaded_holder();
    let clip = Arc::downgrade(&holder.0);
    drop(holder);
    assert!(clip.upgrade().is_some());
    assert_eq!((assets.clone().release_unused(), assets.release_unused()), (2, 0));
    assert!(clip.upgrade().is_none());
    assert_eq!(assets.load::<Clip>(AnimationId(0x0300_0001)).unwrap().frame_count(), 1);
}

#[test]
fn releasing_keeps_a_held_asset_whose_holder_goes() {
    let (assets, holder) = loaded_holder();
    let clip = holder.0.clone();
    drop(holder);
    assert_eq!(assets.release_unused(), 1);
    assert!(Arc::ptr_eq(&clip, &assets.load(AnimationId(0x0300_0001)).unwrap()));
}

fn setup_with(scale: Vec3, holding: Vec3, placed: Vec3) -> Setup {
    let keyframe = Keyframe { parts: vec![Frame::at(placed)], hooks: Vec::new() };
    Setup {
        parts: vec![GfxObjId(0x0100_0001)],
        default_scale: Some(vec![scale]),
        holding_locations: vec![Location { frame: Frame::at(holding), ..Location::default() }],
        placement_frames: vec![Placement { key: PlacementId::DEFAULT, keyframe }],
        ..Setup::default()
    }
}

/// Times the largest scale, anything bigger could overflow.
#[rstest]
#[case(MAX_COORDINATE, true)]
#[case(-MAX_COORDINATE, true)]
#[case(1.000_001e15, false)]
#[case(f32::MIN, false)]
fn every_origin_and_scale_of_a_part_is_bounded(#[case] size: f32, #[case] is_taken: bool) {
    let (large, one) = (Vec3::Y * size, Vec3::ONE);
    let errors = [
        Clip::try_from(&one_frame(Frame::at(large), vec![])).err(),
        Model::try_from(&setup_with(large, one, one)).err(),
        Model::try_from(&setup_with(one, large, one)).err(),
        Model::try_from(&setup_with(one, one, large)).err(),
    ];
    for error in errors {
        let names_the_cause = error.map(|error| error.to_string().ends_with("is over 1e15"));
        assert_eq!(names_the_cause, (!is_taken).then_some(true));
    }
}

#[rstest]
#[case(1.5, 1.5)]
#[case(3e38, 0.0)]
#[case(f32::NAN, 0.0)]
fn a_size_that_could_overflow_counts_as_none(#[case] size: f32, #[case] expected: f32) {
    let model = Model::try_from(&Setup { radius: size, height: size, ..Setup::default() }).unwrap();
    assert_eq!((model.radius(), model.height()), (expected, expected));
}

#[rstest]
#[case(0x3300_0001, Ok(2))]
#[case(0x3300_0002, Err("there is no script 0x33000002"))]
#[case::another_kind(0x0300_0001, Err("0x03000001 is no script id: it is in the animation range"))]
#[case::absent_too(0x0300_0002, Err("0x03000002 is no script id: it is in the animation range"))]
fn a_record_is_read_as_one_kind(#[case] id: u32, #[case] expected: Result<usize, &str>) {
    let records = [Record::from(script(&[0.0, 1.0])), one_frame(Frame::IDENTITY, vec![]).into()];
    let read = Assets::new(RecordSet::from_iter(records)).record_as::<PhysicsScript>(DataId(id));
    let read = read.map(|script| script.entries.len()).map_err(|error| error.to_string());
    assert_eq!(read, expected.map_err(String::from));
}
