//! Which archive the program reads.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use acanim_dat_schema::{Archive, Assets, DataId, LoadError, sample};
use anyhow::{Result, anyhow, ensure};

pub(crate) const VARIABLE: &str = "ACANIM_DAT";
const PORTAL: &str = "client_portal.dat";

/// The file that `--dat` or `ACANIM_DAT` names, or `None` for the sample. A folder stands for its
/// portal archive.
pub(crate) fn locate(dat: Option<PathBuf>) -> Option<PathBuf> {
    let path = dat.or_else(|| {
        std::env::var_os(VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from)
    })?;
    if !path.is_dir() {
        return Some(path);
    }
    // A folder that was copied from Windows may have the name in any case.
    let mut names =
        fs::read_dir(&path).into_iter().flatten().flatten().map(|entry| entry.file_name());
    Some(path.join(names.find(|name| name.eq_ignore_ascii_case(PORTAL)).unwrap_or(PORTAL.into())))
}

pub(crate) struct Source {
    pub(crate) archive: Arc<Archive>,
    pub(crate) assets: Assets,
}

impl Source {
    pub(crate) fn open(path: Option<&Path>) -> Result<Self> {
        let archive = Arc::new(match path {
            Some(path) => Archive::open(path)?,
            None => sample::archive()?,
        });
        Ok(Self { assets: Assets::new(archive.clone()), archive })
    }

    pub(crate) fn name(&self) -> String {
        self.archive
            .path()
            .map_or("the sample archive".to_owned(), |path| path.display().to_string())
    }

    /// Refuses a record that is there, but of a kind that isn't decoded.
    pub(crate) fn require_decodable(&self, id: DataId) -> Result<()> {
        let is_opaque = id.kind().is_none() && self.archive.entry(id)?.is_some();
        ensure!(
            !is_opaque,
            "record {id} is of a kind that acanim doesn't decode: `acanim extract` gives its bytes"
        );
        Ok(())
    }

    /// Puts the archive's name to an error that lacks it.
    pub(crate) fn named(&self, error: LoadError) -> anyhow::Error {
        match error {
            LoadError::Archive(_) | LoadError::WrongKind { .. } => error.into(),
            _ => anyhow!(error).context(self.name()),
        }
    }
}
