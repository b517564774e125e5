//! The sounds of a recording, and their waves as files that a browser plays.

use std::collections::HashMap;

use acanim_client::Sound;
use acanim_dat_schema::records::Wave;
use acanim_dat_schema::{Assets, DataId, LoadError};
use serde::Serialize;
use ts_rs::TS;

use super::Base64;
use super::problems::Problems;

/// Later sounds are left out, and so are the waves that would take a page past this many bytes.
const MAX_CUES: usize = 100_000;
const MAX_WAVE_BYTES: usize = 32 << 20;

#[derive(Default, Serialize, TS)]
pub(super) struct Sounds {
    /// In order of frame.
    cues: Vec<Cue>,
    waves: Vec<WaveFile>,
    #[serde(skip)]
    places: HashMap<DataId, Option<usize>>,
    #[serde(skip)]
    wave_bytes: usize,
}

#[derive(Serialize, TS)]
struct Cue {
    frame: usize,
    /// A place among the waves.
    wave: usize,
    gain: f32,
}

#[derive(Serialize, TS)]
struct WaveFile {
    #[ts(type = "string")]
    id: DataId,
    file: Base64,
}

impl Sounds {
    pub(super) fn add(
        &mut self,
        frame: usize,
        sound: Sound,
        assets: &Assets,
        problems: &mut Problems,
    ) {
        let id = sound.wave;
        let wave = *self.places.entry(id).or_insert_with(|| {
            let file =
                file_of(assets, id).map_err(|error| problems.add_look(&error.into())).ok()?;
            self.wave_bytes += file.len();
            if self.wave_bytes > MAX_WAVE_BYTES {
                problems.add(
                    format!("waves past the page's {} MB are silent", MAX_WAVE_BYTES >> 20),
                    None,
                );
                return None;
            }
            self.waves.push(WaveFile { id, file: Base64::of(&file) });
            Some(self.waves.len() - 1)
        });
        if self.cues.len() == MAX_CUES {
            return problems.add(format!("only the first {MAX_CUES} sounds are played"), None);
        }
        self.cues.extend(wave.map(|wave| Cue { frame, wave, gain: sound.gain }));
    }
}

fn file_of(assets: &Assets, id: DataId) -> Result<Vec<u8>, LoadError> {
    assets.record_as(id).map(Wave::into_file)
}
