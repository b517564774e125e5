//! Opening an archive with as many entries as the game's.

use std::io::Write;

use acanim_dat_schema::{Archive, ArchiveWriter, Assets, DataId, sample};
use acanim_motiontable::Table;
use anyhow::Result;
use tempfile::NamedTempFile;

use super::Meter;

const ENTRIES: usize = 80_000;

pub(super) struct LargeArchive(NamedTempFile);

impl LargeArchive {
    pub(super) fn new() -> Result<Self> {
        let (mut writer, records) = (ArchiveWriter::new(), sample::records());
        records.iter().try_for_each(|record| writer.insert(record))?;
        // The writer adds the iteration record.
        let filler = (0x0601_0000..).take(ENTRIES - records.iter().count() - 1);
        filler.for_each(|id: u32| writer.insert_bytes(DataId(id), id.to_le_bytes()));
        let mut file = NamedTempFile::new()?;
        file.write_all(&writer.to_bytes()?)?;
        Ok(Self(file))
    }

    /// Milliseconds to open it and load the human's table with its animations.
    pub(super) fn measure(&self) -> Result<f64> {
        let load = || -> Result<()> {
            Ok(Assets::new(Archive::open(self.0.path())?)
                .load::<Table>(sample::HUMAN_TABLE)
                .map(drop)?)
        };
        let mut meter = Meter::default();
        meter.measure(load).map(|()| meter.seconds * 1e3)
    }
}
