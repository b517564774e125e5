//! Any bytes as a record, which starts with its id. One that decodes survives a round trip, and is
//! played.
#![no_main]

use std::sync::LazyLock;

use acanim_dat_schema::{
    Asset, Assets, Clip, DataId, Frame, Model, Numbering, Record, Script, json, sample,
};
use acanim_motiontable::{Place, Request, Sequencer, Settled, Table, lint};

static ASSETS: LazyLock<Assets> = LazyLock::new(|| sample::assets().unwrap());

fn play(table: Table) {
    let table = std::sync::Arc::new(table);
    let Ok(mut sequencer) = Sequencer::new(table.clone(), Default::default()) else { return };
    let mut root = Frame::IDENTITY;
    for (place, _) in table.motions().into_iter().take(16) {
        let (key, motion) = match place {
            Place::Cycle(key) | Place::Modifier(key) => (key, key.motion()),
            Place::Link(key, to) => (key, to),
            _ => continue,
        };
        _ = table.timing(Settled::new(key.stance(), key.motion()), motion, 1.0);
        _ = sequencer.perform(Request::Do(motion, 1.5), &mut ());
        sequencer.advance(0.1, Some(&mut root), &mut ()).unwrap();
    }
    assert!(root.is_finite());
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(id) = bytes.first_chunk().map(|id| DataId(u32::from_le_bytes(*id))) else { return };
    // A Surface doesn't start with its id.
    for id in [id, DataId(0x0800_0001)] {
        if let Ok(record) = Record::decode(id, bytes) {
            use_record(record, bytes);
        }
    }
});

fn use_record(record: Record, bytes: &[u8]) {
    let id = record.id();
    let encoded = record.encode().unwrap();
    assert_eq!(Record::decode(id, &encoded).unwrap().encode().unwrap(), encoded);
    let text = json::print(id, bytes, Numbering::Old, json::Style::ForPeople).unwrap();
    assert_eq!(json::parse(id, &text, Numbering::Old).unwrap(), bytes);
    match record {
        Record::Animation(record) => _ = Clip::try_from(&record),
        Record::Setup(record) => _ = Model::try_from(&record),
        Record::PhysicsScript(record) => _ = Script::try_from(record),
        Record::MotionTable(record) => {
            lint(&record, &ASSETS);
            play(Table::build(record, &ASSETS).unwrap());
        }
        Record::Wave(wave) => assert!(wave.to_wav().len() > wave.data.len()),
        Record::SoundTable(table) => {
            assert_eq!(table.types().count(), table.nodes[0].children as usize);
        }
        _ => {}
    }
}
