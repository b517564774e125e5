//! Tests of tables and sequencers through the public API. The conformance corpus covers selection
//! in depth.

mod ace;
mod cues;
mod field_faults;
mod limits;
mod lint;
mod manager;
mod numbering;
mod real_data;
mod timing;

use std::sync::Arc;

use acanim_csequence::Reading;
use acanim_dat_schema::records::{AnimData, Animation, Keyframe, MotionData, MotionTable};
use acanim_dat_schema::{
    AnimationId, Archive, Assets, HookKind, MotionCommand as M, MotionTableId, RecordKind,
    RecordSet, sample,
};
use acanim_motiontable::{Event, Request, Sequencer, Table};

const S: M = M::NON_COMBAT;
const TABLE: MotionTableId = MotionTableId(0x0900_0001);
const TEN_FRAMES: AnimationId = AnimationId(0x0300_0001);

fn reference_archive() -> Archive {
    Archive::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../xtask/corpus/reference.dat")).unwrap()
}

fn reference() -> Assets {
    Assets::new(reference_archive())
}

fn tables_of(archive: Archive) -> Vec<Arc<Table>> {
    let (entries, assets) = (archive.entries().unwrap(), Assets::new(archive));
    let ids = entries
        .iter()
        .map(|entry| entry.id)
        .filter(|id| id.kind() == Some(RecordKind::MotionTable));
    ids.map(|id| assets.load(MotionTableId(id.0)).unwrap()).collect()
}

fn human() -> Sequencer {
    let mut sequencer = Sequencer::new(
        sample::assets().unwrap().load(sample::HUMAN_TABLE).unwrap(),
        Reading::Whole,
    )
    .unwrap();
    sequencer.complete_instant(&mut ());
    sequencer
}

fn animation(id: AnimationId, frames: usize, hooks: &[(usize, HookKind)]) -> Animation {
    let mut frames = vec![Keyframe::default(); frames];
    hooks.iter().for_each(|&(frame, kind)| frames[frame].hooks.push(kind.into()));
    Animation { id, frames, ..Animation::default() }
}

fn clip(low_frame: i32, high_frame: i32, framerate: f32) -> MotionData {
    MotionData::new([AnimData { anim_id: TEN_FRAMES, low_frame, high_frame, framerate }])
}

/// A table with a Ready cycle, and whatever `fill` adds to it and to the records.
fn assets_with(fill: impl FnOnce(&mut MotionTable, &mut RecordSet)) -> Assets {
    let mut records = RecordSet::from_iter([animation(TEN_FRAMES, 10, &[])]);
    let mut table = MotionTable::new(TABLE, S, M::READY);
    table.add_cycle(S, M::READY, clip(0, -1, 30.0));
    fill(&mut table, &mut records);
    records.insert(table);
    Assets::new(records)
}

fn table_with(fill: impl FnOnce(&mut MotionTable)) -> Arc<Table> {
    assets_with(|table, _| fill(table)).load(TABLE).unwrap()
}

fn start(sequencer: &mut Sequencer, motions: &[M]) {
    motions
        .iter()
        .for_each(|&motion| sequencer.perform(Request::Do(motion, 1.0), &mut ()).unwrap());
}

fn completions(events: &[Event]) -> Vec<(M, bool)> {
    events
        .iter()
        .filter_map(|event| {
            if let Event::MotionDone(done) = event {
                Some((done.motion, done.success))
            } else {
                None
            }
        })
        .collect()
}

/// Everything that a request could change.
fn picture(sequencer: &Sequencer) -> String {
    format!(
        "{:?}",
        (
            sequencer.sequence(),
            sequencer.state(),
            sequencer.pending(),
            sequencer.finished_animations()
        )
    )
}
