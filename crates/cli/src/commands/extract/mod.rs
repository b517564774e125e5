//! `acanim extract`.

mod picture;

use std::borrow::Cow;
use std::path::Path;

use acanim_dat_schema::DataId;
use acanim_dat_schema::json::Style;
use acanim_dat_schema::records::{Record, Wave};
use anyhow::{Result, bail, ensure};

use super::records::json_of;
use crate::output::{self, message};
use crate::source::Source;

/// The file's extension says which form is wanted. Any other than these gets the record's bytes.
pub(crate) fn run(source: &Source, id: DataId, file: &Path) -> Result<()> {
    let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let bytes: Cow<'_, [u8]> = match &*extension {
        "json" => (json_of(source, id, Style::ForPeople)? + "\n").into_bytes().into(),
        "png" => picture::png_of(source, id)?.into(),
        "wav" => wav_of(&wave(source, id)?).into(),
        "mp3" => mp3_of(wave(source, id)?)?.into(),
        _ => source.bytes(id)?,
    };
    output::save(file, &bytes, source.archive.path())
}

fn record(source: &Source, id: DataId) -> Result<Record> {
    source.require_decodable(id)?;
    source.assets.record(id).map_err(|error| source.named(error))
}

fn wave(source: &Source, id: DataId) -> Result<Wave> {
    let wave = match record(source, id)? {
        Record::Wave(wave) => wave,
        other => bail!("{} {id} is no sound: a wave's id starts with 0A", other.kind()),
    };
    ensure!(wave.format().is_some(), "wave {id}: its header is cut short");
    Ok(wave)
}

fn wav_of(wave: &Wave) -> Vec<u8> {
    if wave.is_mp3() {
        message(format_args!(
            "note: wave {} holds MP3, which not every program takes in a .wav file: \
             -o FILE.mp3 gives a plain one",
            wave.id
        ));
    }
    wave.to_wav()
}

fn mp3_of(wave: Wave) -> Result<Vec<u8>> {
    ensure!(wave.is_mp3(), "wave {} holds no MP3: name a .wav file", wave.id);
    Ok(wave.data)
}
