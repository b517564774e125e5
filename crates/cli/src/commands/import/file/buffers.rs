//! Finds a file's buffers: in the file itself, or in files of the same folder.

use std::fs;
use std::path::{Component, Path};

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use gltf::json::Buffer;
use percent_encoding::percent_decode_str;

use super::File;

/// The most that a file and its buffers may have together.
const MAX_BYTES: u64 = 256 << 20;

/// Reads a glTF file and its buffers. Images are never read.
pub(crate) fn open(path: &Path) -> Result<File> {
    let mut room = MAX_BYTES;
    let bytes = read_within(path, &mut room)?;
    File::parse(&bytes, |name| {
        let whole = std::path::absolute(path)?;
        let folder = whole.parent().unwrap_or(&whole).canonicalize()?;
        let buffer = folder.join(name).canonicalize()?;
        ensure!(buffer.starts_with(&folder), "it is a link that leads out of the file's folder");
        read_within(&buffer, &mut room)
    })
}

/// Reads a file that fits in `room`, and takes its size off that.
fn read_within(path: &Path, room: &mut u64) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    ensure!(metadata.is_file(), "it isn't a file");
    *room = room.checked_sub(metadata.len()).with_context(|| {
        format!("it is over the limit of {} MiB for a file and its buffers", MAX_BYTES >> 20)
    })?;
    Ok(fs::read(path)?)
}

/// The bytes of each buffer. `binary` is the chunk of a `.glb`.
pub(super) fn load(
    buffers: &[Buffer],
    mut binary: Option<Vec<u8>>,
    mut neighbour: impl FnMut(&str) -> Result<Vec<u8>>,
) -> Result<Vec<Vec<u8>>> {
    let load = |(index, buffer): (usize, &Buffer)| match buffer.uri.as_deref() {
        None => binary.take().with_context(|| {
            format!("buffer {index} has no data: export the file without compression")
        }),
        Some(uri) if uri.starts_with("data:") => {
            let decoded = uri.split_once(";base64,").map(|(_, text)| BASE64_STANDARD.decode(text));
            decoded.and_then(Result::ok).with_context(|| format!("buffer {index} isn't base64"))
        }
        Some(uri) => relative_path(uri)
            .and_then(|path| neighbour(&path))
            .with_context(|| format!("can't read its buffer {uri:?}")),
    };
    buffers.iter().enumerate().map(load).collect()
}

/// A file from someone else could otherwise copy numbers from any of the user's files into a mod.
fn relative_path(uri: &str) -> Result<String> {
    let path = percent_decode_str(uri).decode_utf8()?;
    let stays_inside = |step| matches!(step, Component::Normal(_) | Component::CurDir);
    ensure!(
        !path.contains(':') && Path::new(&*path).components().all(stays_inside),
        "a buffer has to be in the file's folder, or in one below it"
    );
    Ok(path.into_owned())
}
