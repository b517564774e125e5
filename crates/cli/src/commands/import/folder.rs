//! The folder that is imported into. Its records count before the archive's, and what someone has
//! edited in it is replaced only with `--force`.

use std::fs;
use std::path::{Path, PathBuf};

use acanim_dat_schema::json::{self, Style};
use acanim_dat_schema::records::{AnimData, Animation, MotionTable};
use acanim_dat_schema::{DataId, LoadError, Numbering, OverlayFile, Record};
use anyhow::{Context, Result, ensure};

use super::slot::{Slot, Table};
use super::table_text;
use crate::output::{self, message};
use crate::source::Source;

pub(super) struct Folder<'a> {
    path: &'a Path,
    /// What the program reads, which may have another overlay.
    source: &'a Source,
    /// The archive under this folder, if the folder exists yet.
    own: Option<Source>,
    is_forced: bool,
}

/// A file, and the text that it is to have.
pub(super) type NewFile = (PathBuf, String);

impl<'a> Folder<'a> {
    pub(super) fn open(source: &'a Source, path: &'a Path, is_forced: bool) -> Result<Self> {
        let is_a_file = path == "-" || path.extension().is_some_and(|it| it == "json");
        ensure!(
            path.is_dir() || !is_a_file,
            "-o takes a folder, which gets a file for each record"
        );
        let own = path.exists().then(|| source.with_overlay(path)).transpose()?;
        Ok(Self { path, source, own, is_forced })
    }

    fn file(&self, id: DataId) -> Option<&OverlayFile> {
        self.own.as_ref()?.overlay_file(id)
    }

    pub(super) fn has(&self, id: impl Into<DataId>) -> bool {
        self.file(id.into()).is_some()
    }

    pub(super) fn source_of(&self, id: DataId) -> &Source {
        self.own.as_ref().filter(|_| self.has(id)).unwrap_or(self.source)
    }

    pub(super) fn is_in_archive(&self, id: impl Into<DataId>) -> Result<bool> {
        Ok(self.source.archive.entry(id.into())?.is_some())
    }

    pub(super) fn numbering(&self) -> Numbering {
        self.source_of(Numbering::TELLING_TABLE.into()).assets.numbering()
    }

    /// A record as the folder has it, or else as the archive does. `None` if neither has one of
    /// that kind.
    pub(super) fn record<R: TryFrom<Record>>(&self, id: impl Into<DataId>) -> Result<Option<R>> {
        let id = id.into();
        record_in(self.source_of(id), id)
    }

    /// `None` if the folder already has just this animation.
    pub(super) fn animation_file(&self, animation: Animation) -> Result<Option<NewFile>> {
        let id = animation.id.into();
        let bytes = Record::from(animation).encode()?;
        let Some(file) = self.file(id) else {
            return Ok(Some((self.new_path(id), self.stamped(id, &bytes)?)));
        };
        let (old_text, old_bytes) = (text_of(file)?.replace('\r', ""), file.bytes()?);
        if old_bytes == bytes {
            message(format_args!("{} is up to date", file.path().display()));
            return Ok(None);
        }
        let is_imported = old_text == self.stamped(id, &old_bytes)?;
        let is_a_copy = old_text == self.printed(id, &old_bytes)?
            && self.source.archive.read(id)?.is_some_and(|original| original == *old_bytes);
        ensure!(
            is_imported || is_a_copy || self.is_forced,
            "won't replace {}, which has been edited: choose another --id, or pass --force, which \
             keeps only its hooks",
            file.path().display()
        );
        Ok(Some((file.path().to_owned(), self.stamped(id, &bytes)?)))
    }

    /// The table with `slot` playing `anim`, or `None` if it already does.
    pub(super) fn table_file(
        &self,
        table: &Table,
        slot: &Slot,
        anim: AnimData,
    ) -> Result<Option<NewFile>> {
        let id = table.stored.id.into();
        let (path, text) = match self.file(id) {
            Some(_) if slot.anims == [anim] => return Ok(None),
            Some(file) => {
                self.refuse_edited_slot(table, slot, file.path())?;
                (file.path().to_owned(), text_of(file)?)
            }
            None => (self.new_path(id), self.printed(id, &self.source.bytes(id)?)?),
        };
        let changed = table_text::with_motion(&text, table, slot.place, anim).and_then(|text| {
            json::parse(id, &text, table.numbering)?;
            Ok(text)
        });
        let changed = changed.with_context(|| format!("can't change {}", path.display()))?;
        Ok(Some((path, changed)))
    }

    /// A slot is edited unless it is as the archive has it, or as an earlier import left it.
    fn refuse_edited_slot(&self, table: &Table, slot: &Slot, path: &Path) -> Result<()> {
        let (id, archive) = (DataId::from(table.stored.id), &self.source.archive);
        let original = archive.read(id)?.map(|bytes| Record::decode(id, &bytes)).transpose()?;
        let original = original.and_then(|it| MotionTable::try_from(it).ok()).unwrap_or_default();
        let is_original = Table::new(original, table.numbering).anims_at(slot.place) == slot.anims;
        let is_imported = matches!(slot.anims[..], [only] if only == super::whole(only.anim_id));
        ensure!(
            is_original || is_imported || self.is_forced,
            "won't replace the anims of {} in {}, which have been edited: pass --force",
            slot.place,
            path.display()
        );
        Ok(())
    }

    /// Writes all of the files, or none.
    pub(super) fn write(&self, files: &[NewFile]) -> Result<()> {
        fs::create_dir_all(self.path)
            .with_context(|| format!("can't make the folder {}", self.path.display()))?;
        output::save_together(files)
    }

    fn new_path(&self, id: DataId) -> PathBuf {
        self.path.join(format!("{:08X}.json", id.0))
    }

    /// What `show` prints.
    fn printed(&self, id: DataId, bytes: &[u8]) -> Result<String> {
        Ok(json::print(id, bytes, self.numbering(), Style::ForPeople)? + "\n")
    }

    /// The same with a checksum, by which a later import tells that nobody has edited the file.
    fn stamped(&self, id: DataId, bytes: &[u8]) -> Result<String> {
        let checksum = crc32fast::hash(bytes);
        let start = format!("{{\n  \"note\": \"imported, with the checksum {checksum:08X}\",");
        Ok(self.printed(id, bytes)?.replacen('{', &start, 1))
    }
}

fn record_in<R: TryFrom<Record>>(source: &Source, id: DataId) -> Result<Option<R>> {
    match source.assets.record(id) {
        Ok(record) => Ok(R::try_from(record).ok()),
        Err(LoadError::NotFound(_)) => Ok(None),
        Err(error) => Err(source.named(error)),
    }
}

fn text_of(file: &OverlayFile) -> Result<String> {
    let path = file.path();
    ensure!(
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")),
        "can't change {}: replace it with the JSON that `acanim show` prints",
        path.display()
    );
    let bytes = fs::read(path).with_context(|| path.display().to_string())?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
