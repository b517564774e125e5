//! Reads an overlay's file, and replaces it whole, in its own encoding.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// How a file's text is stored. Decoding and then encoding gives the same bytes, since a byte order
/// mark stays in the text.
#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Utf8,
    Utf16 {
        is_big_endian: bool,
    },
    /// An old code page, which only comments can differ in. Each byte stands for one character.
    Bytes,
}

impl Encoding {
    pub(super) fn decode(bytes: &[u8]) -> Result<(String, Self)> {
        let is_big_endian = bytes.starts_with(b"\xFE\xFF");
        if is_big_endian || bytes.starts_with(b"\xFF\xFE") {
            let unit = if is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
            let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
            return Ok((String::from_utf16(&units)?, Self::Utf16 { is_big_endian }));
        }
        Ok(match str::from_utf8(bytes) {
            Ok(text) => (text.to_owned(), Self::Utf8),
            Err(_) => (bytes.iter().copied().map(char::from).collect(), Self::Bytes),
        })
    }

    pub(super) fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Self::Utf8 => text.into(),
            Self::Utf16 { is_big_endian } => {
                let pair = if is_big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                text.encode_utf16().flat_map(pair).collect()
            }
            Self::Bytes => text.chars().map(|letter| letter.try_into().unwrap_or(b'?')).collect(),
        }
    }
}

/// A file's bytes, or `None` if there is no such file.
pub(super) fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        read => read.map(Some).with_context(|| format!("can't read {}", path.display())),
    }
}

/// Puts `new` in the place of `old`, in one step, unless the file holds something else by then.
/// `None` stands for no file.
pub(super) fn exchange(path: &Path, old: Option<&[u8]>, new: Option<&[u8]>) -> Result<()> {
    write_over(path, old, new).with_context(|| format!("can't write {}", path.display()))
}

fn write_over(path: &Path, old: Option<&[u8]>, new: Option<&[u8]>) -> Result<()> {
    let require_old = || {
        ensure!(read(path)?.as_deref() == old, "it has just been changed elsewhere");
        Ok(())
    };
    let Some(new) = new else { return require_old().and_then(|()| Ok(fs::remove_file(path)?)) };
    // A link stays a link, and the file that it leads to is replaced.
    let target = if old.is_some() { fs::canonicalize(path)? } else { std::path::absolute(path)? };
    let folder = target.parent().context("it is in no folder")?;
    // The overlay passes over a hidden file. The usual temporary file would be private to its owner.
    let mut draft = tempfile::Builder::new()
        .prefix(".acanim-edit-")
        .make_in(folder, |it| File::create_new(it))?;
    draft.write_all(new)?;
    draft.as_file().sync_all()?;
    if old.is_none() {
        return Ok(draft.persist_noclobber(&target).map(drop).map_err(|failure| failure.error)?);
    }
    let permissions = fs::metadata(&target)?.permissions();
    ensure!(!permissions.readonly(), "it is read-only");
    draft.as_file().set_permissions(permissions)?;
    let draft = draft.into_temp_path();
    require_old()?;
    // Unlike `persist`, this also replaces a file that is open on Windows.
    Ok(fs::rename(&draft, &target)?)
}
