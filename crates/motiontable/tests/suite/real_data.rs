//! Runs on the game's own archive, for those who have it.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use acanim_dat_schema::{
    Archive, Assets, Clip, Frame, Model, MotionCommand, Record, RecordSource, sample,
};
use acanim_motiontable::{Place, Request, Settled, Table};

/// Plays each cycle and each link that can be reached, and returns how many there were.
fn play(table: &Arc<Table>) -> usize {
    let mut played = 0;
    for (place, _) in table.motions() {
        let (key, motion) = match place {
            Place::Cycle(key) => (key, key.motion()),
            Place::Link(key, to) => (key, to),
            _ => continue,
        };
        let from = Some(key.motion())
            .filter(|&from| from != MotionCommand::NONE)
            .or(table.idle(key.stance()));
        let Some(mut sequencer) =
            from.and_then(|from| table.settle(Settled::new(key.stance(), from)).ok())
        else {
            continue;
        };
        if sequencer.perform(Request::Do(motion, 1.0), &mut ()).is_ok() {
            let mut root = Frame::IDENTITY;
            (0..50).for_each(|_| sequencer.advance(0.2, Some(&mut root), &mut ()).unwrap());
            assert!(root.is_finite(), "{} {place}", table.id());
            played += 1;
        }
    }
    played
}

fn decode_and_play(archive: Archive) {
    let archive = Arc::new(archive);
    let (assets, mut played) = (Assets::new(archive.clone()), 0);
    for entry in archive.entries().unwrap().iter().filter(|entry| entry.id.kind().is_some()) {
        match archive.record(entry.id).unwrap().unwrap() {
            Record::MotionTable(record) => played += play(&assets.load(record.id).unwrap()),
            Record::Animation(record) => _ = Clip::try_from(&record).unwrap(),
            Record::Setup(record) => _ = Model::try_from(&record).unwrap(),
            _ => {}
        }
    }
    assert!(played > 0, "no motion was played");
}

#[test]
fn every_record_of_acanim_dat_decodes_and_every_table_plays() {
    let Some(path) =
        std::env::var_os("ACANIM_DAT").filter(|path| !path.is_empty()).map(PathBuf::from)
    else {
        // Written directly, since the test harness hides `eprintln!` in a test that passes.
        return writeln!(std::io::stderr(), "skipped: set ACANIM_DAT to test on client_portal.dat")
            .unwrap();
    };
    decode_and_play(
        Archive::open(if path.is_dir() { path.join("client_portal.dat") } else { path }).unwrap(),
    );
}

#[test]
fn the_same_holds_for_the_sample() {
    decode_and_play(sample::archive().unwrap());
}
