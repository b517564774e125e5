//! A folder of records that stand in for those of another source.

mod error;
mod file;
mod listing;
mod name;
mod picture;

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use error::{OverlayError, OverlayFault};
pub use file::{MAX_OVERLAY_FILE_SIZE, OverlayFile};
pub use listing::FileStamps;
pub use picture::LostDyes;

use crate::{Assets, DataId, LoadError, Numbering, Record, RecordSource};

/// A source that gives a folder's records in place of, and beside, those of another.
///
/// A record is `ID.json` as [`json::print`](crate::json::print) writes it, or `ID.bin` with its
/// unpacked bytes; the id is eight hex digits. A texture may also be `ID.png`. It stays indexed,
/// and so takes dyes, if it has [only the colours](LostDyes) of the one that it replaces. As
/// `ID.indexed.png` it is given the nearest of those.
///
/// Files are checked on opening, but for a `.bin` that animating doesn't need. Such a file, and a
/// picture, is read each time it is wanted. Other changes to the folder don't show until it is opened
/// again.
///
/// A motion that is written by name gets the number that it has in the [`Numbering`] of the two
/// together, so it plays as that motion over an archive of any age.
///
/// ```
/// use acanim_dat_schema::{Assets, Clip, DataId, Numbering, Overlay, json, sample};
///
/// let (archive, id) = (sample::archive()?, DataId::from(sample::WALK));
/// let bytes = archive.read(id)?.ok_or("no walk")?;
/// let text = json::print(id, &bytes, Numbering::Final, json::Style::ForPeople)?;
/// let folder = tempfile::tempdir()?;
/// std::fs::write(folder.path().join("03000F00.json"), text.replace("0x03000003", "0x03000F00"))?;
///
/// let assets = Assets::new(Overlay::open(folder.path(), archive)?);
/// assert_eq!(assets.load::<Clip>("03000F00".parse()?)?.frame_count(), 36);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Overlay {
    folder: PathBuf,
    files: Files,
    passed_over: Vec<PathBuf>,
    base: Arc<dyn RecordSource>,
}

type Files = BTreeMap<DataId, Arc<OverlayFile>>;

impl Overlay {
    /// Reads `folder` and its subfolders, to lie over `base`. Hidden folders, and files that are
    /// plainly something else, are passed over.
    ///
    /// # Errors
    /// The folder or a record can't be read, a record has a mistake or two files, or a file seems
    /// meant as a record and isn't named as one. The error names the file.
    pub fn open(
        folder: impl AsRef<Path>,
        base: impl RecordSource + 'static,
    ) -> Result<Self, OverlayError> {
        Self::read(folder.as_ref(), Arc::new(base), &Files::new())
    }

    /// The same folder as it is now, over `base`. Only the pictures, and the files that have changed,
    /// are read again.
    ///
    /// # Errors
    /// As for [`Self::open`].
    pub fn reopen(&self, base: impl RecordSource + 'static) -> Result<Self, OverlayError> {
        Self::read(&self.folder, Arc::new(base), &self.files)
    }

    fn read(
        folder: &Path,
        base: Arc<dyn RecordSource>,
        earlier: &Files,
    ) -> Result<Self, OverlayError> {
        let mut paths = listing::paths_under(folder)?;
        // Pictures come last, since each gives way to another file of its record.
        paths.sort_by_key(|path| name::is_picture(path));
        let numbering = Assets::new(base.clone()).numbering();
        let mut files = read_files(&paths, numbering, &base, earlier)?;
        let told = files.values().find_map(|file| file.told_numbering());
        if let Some(told) = told.filter(|&told| told != numbering) {
            tracing::warn!(from = %numbering, to = %told, "the overlay changes the numbering");
            files = read_files(&paths, told, &base, earlier)?;
        }
        paths.retain(|path| {
            let is_unused = name::suggested_id(path).is_some_and(|id| {
                files.get(&id).is_none_or(|used| name::is_picture(path) && used.path() != path)
            });
            (is_unused && path.is_file()) || (path.is_symlink() && !path.exists())
        });
        Ok(Self { folder: folder.to_owned(), files, passed_over: paths, base })
    }

    /// The files that are named for an id but aren't in a record's form, such as `06001234.dds`,
    /// and for which the folder has no record. Also a picture whose record has a `.json` or `.bin`
    /// too, and the links that lead nowhere, as to a folder on a drive that isn't there. Their author
    /// may expect them to count.
    pub fn passed_over(&self) -> &[PathBuf] {
        &self.passed_over
    }

    /// The folder that it was read from.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The folder's records, in order of id.
    pub fn files(&self) -> impl ExactSizeIterator<Item = &OverlayFile> {
        self.files.values().map(Arc::as_ref)
    }

    /// The folder's record `id`, if it has one.
    pub fn file(&self, id: impl Into<DataId>) -> Option<&OverlayFile> {
        self.files.get(&id.into()).map(Arc::as_ref)
    }
}

fn read_files(
    paths: &[PathBuf],
    numbering: Numbering,
    base: &Arc<dyn RecordSource>,
    earlier: &Files,
) -> Result<Files, OverlayError> {
    let mut files = Files::new();
    for path in paths {
        let Some((id, form)) = name::record_of(path).map_err(|fault| fault.at(path))? else {
            continue;
        };
        if let Some(other) = files.get(&id) {
            // The picture that a `.bin` was made from is often kept beside it.
            if name::is_picture(path) && !name::is_picture(other.path()) {
                continue;
            }
            return Err(OverlayFault::Twice(other.path().to_owned()).at(path));
        }
        let file = match earlier.get(&id).filter(|file| file.is_current(path, numbering)) {
            Some(unchanged) => unchanged.clone(),
            None => {
                OverlayFile::read(path, id, form, numbering, base).map_err(|it| it.at(path))?.into()
            }
        };
        files.insert(id, file);
    }
    Ok(files)
}

impl RecordSource for Overlay {
    fn record(&self, id: DataId) -> Result<Option<Record>, LoadError> {
        match self.file(id) {
            Some(file) => {
                Record::check_size(id, file.size())?;
                Ok(Some(Record::decode(id, &file.bytes()?)?))
            }
            None => self.base.record(id),
        }
    }

    fn contains(&self, id: DataId) -> Result<bool, LoadError> {
        Ok(self.files.contains_key(&id) || self.base.contains(id)?)
    }
}

impl fmt::Debug for Overlay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Overlay").field("folder", &self.folder).finish_non_exhaustive()
    }
}
