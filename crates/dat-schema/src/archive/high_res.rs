//! `client_highres.dat`, which has sharper textures than the portal archive beside it.

use std::fs;
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::header::Wanted;
use super::watch::Watch;
use super::{Archive, ArchiveError};

const NAME: &str = "client_highres.dat";

/// It is looked for only when it is first needed, so a host that draws nothing never opens it.
#[derive(Debug, Default)]
pub(super) struct HighRes {
    folder: Option<PathBuf>,
    /// A failure is kept too, since thousands of textures may lead here.
    opened: OnceLock<Result<Option<Box<Archive>>, Arc<ArchiveError>>>,
}

impl HighRes {
    pub(super) fn beside(portal: &Path) -> Self {
        // The working directory may be another by the time it is needed.
        let folder = std::path::absolute(portal).ok().and_then(|it| Some(it.parent()?.to_owned()));
        Self { folder, opened: OnceLock::new() }
    }

    /// A folder that was copied from Windows may have the name in any case.
    fn find(&self) -> Option<PathBuf> {
        let entries = fs::read_dir(self.folder.as_ref()?).ok()?.flatten();
        let named = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(NAME));
        named.map(|entry| entry.path()).filter(|path| path.is_file()).max()
    }
}

impl Archive {
    /// Takes `client_highres.dat` from any storage that can seek, for an archive that has no folder.
    /// If it can't be opened, that costs only its textures, and [`Self::high_res`] gives the error.
    #[must_use]
    pub fn with_high_res(self, reader: impl Read + Seek + Send + 'static) -> Self {
        let named = |fault| ArchiveError { path: Some(NAME.into()), id: None, fault }.into();
        let archive = Self::new(reader, Watch::Content, Wanted::HighRes).map_err(named);
        let opened = archive.map(|archive| Some(Box::new(archive))).into();
        Self { high_res: HighRes { folder: None, opened }, ..self }
    }

    /// The `client_highres.dat` in the folder that this archive was [opened](Self::open) from, if
    /// there is one.
    ///
    /// As a [`RecordSource`](crate::RecordSource), an archive looks there for each texture that it
    /// lacks. Its own methods, such as [`Self::entries`] and [`Self::read`], never do.
    ///
    /// # Errors
    /// The file is there, and can't be opened. That costs only the textures in it.
    pub fn high_res(&self) -> Result<Option<&Self>, Arc<ArchiveError>> {
        let open = |path: PathBuf| Self::open_as(&path, Wanted::HighRes).map(Box::new);
        let opened =
            self.high_res.opened.get_or_init(|| Ok(self.high_res.find().map(open).transpose()?));
        opened.as_ref().map(Option::as_deref).map_err(Arc::clone)
    }
}
