//! Any bytes as the contents of a saved state, under a header that is right for them. What loads
//! plays on with finite transforms, and saves as something that loads.
#![no_main]

use std::sync::LazyLock;

use acanim_dat_schema::{Assets, MotionCommand, sample};
use acanim_presenter::Scene;
use acanim_runtime::save::{SaveFile, Saver};
use acanim_runtime::{Body, Input, LevelFloor, Roster};

static ASSETS: LazyLock<Assets> = LazyLock::new(|| sample::assets().unwrap());

/// The magic and the version, which the checksum and the length follow.
const LEAD: usize = 12;
const HEADER: usize = 24;

/// Whole files serve as seeds, as their own header is replaced.
fn resealed(bytes: &[u8]) -> Vec<u8> {
    let contents = bytes.get(HEADER..).unwrap_or_default();
    let (checksum, length) = (crc32fast::hash(contents), contents.len() as u64);
    let lead = &Saver::new().finish()[..LEAD];
    [lead, &checksum.to_le_bytes(), &length.to_le_bytes(), contents].concat()
}

fn play_on(mut scene: Scene, mut roster: Roster) {
    for dt in [0.0, 0.01, 0.04, 0.5] {
        // An error is a fine outcome: the time, for one, may be past its limit.
        _ = scene.frame(scene.world().now() + dt, &mut LevelFloor(0.0), &mut []);
        _ = roster.input(scene.world_mut(), Input::KeyDown(MotionCommand::TURN_LEFT, 1.0));
        for (_, posed) in scene.iter() {
            let root = posed.root().to_affine();
            assert!(posed.draw_list().all(|part| (root * part.visual).is_finite()));
        }
    }
    let bytes = Saver::new().with(&scene).finish();
    SaveFile::open(&bytes, &ASSETS).unwrap().load::<Scene>().unwrap();
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let bytes = resealed(bytes);
    let Ok(file) = SaveFile::open(&bytes, &ASSETS) else { return };
    _ = file.load::<Body>();
    if let Ok(scene) = file.load() {
        play_on(scene, file.load().unwrap_or_default());
    }
});
