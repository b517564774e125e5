//! Writing several files that make sense only together.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::file::{Content, cant_write, refuse_read_only, replace};
use super::{counted, message};

/// Writes the files in order. If one fails, those before it are put back as they were.
///
/// Unlike [`super::save`] it replaces an overlay's records, so the caller decides whether it may.
pub(crate) fn save_together(files: &[(PathBuf, String)]) -> Result<()> {
    let before = files.iter().map(|(path, _)| old_bytes(path)).collect::<Result<Vec<_>>>()?;
    for (index, (path, text)) in files.iter().enumerate() {
        if let Err(error) = write(path, text.as_bytes()) {
            files.iter().zip(&before).take(index).for_each(|((path, _), old)| put_back(path, old));
            return Err(error);
        }
    }
    for (path, text) in files {
        message(format_args!("wrote {} ({})", path.display(), counted(text.len(), "byte")));
    }
    Ok(())
}

fn old_bytes(path: &Path) -> Result<Option<Vec<u8>>> {
    if !path.is_file() {
        return Ok(None);
    }
    refuse_read_only(path)?;
    fs::read(path).map(Some).with_context(|| cant_write(path))
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let content = Content { size: bytes.len() as u64, write: &|out| Ok(out.write_all(bytes)?) };
    replace(path, content).with_context(|| cant_write(path))
}

fn put_back(path: &Path, old: &Option<Vec<u8>>) {
    let undone = match old {
        Some(bytes) => write(path, bytes),
        None => fs::remove_file(path).map_err(Into::into),
    };
    if let Err(error) = undone {
        message(format_args!("warning: {} stays changed: {error:#}", path.display()));
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    fn a_failure_puts_the_earlier_files_back(#[values(None, Some("old"))] old: Option<&str>) {
        let folder = tempfile::tempdir().unwrap();
        let (first, second) = (folder.path().join("first"), folder.path().join("absent/second"));
        old.inspect(|old| fs::write(&first, old).unwrap());
        let files = [(first.clone(), "new".to_owned()), (second, "new".to_owned())];
        assert!(save_together(&files).unwrap_err().to_string().contains("second"));
        assert_eq!(fs::read_to_string(first).ok().as_deref(), old);
    }
}
