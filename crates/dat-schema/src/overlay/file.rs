//! One record of an overlay.

use std::borrow::Cow;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs};

use super::listing::Stamp;
use super::picture::{Converted, LostDyes, convert};
use super::{OverlayError, OverlayFault};
use crate::{DataId, Numbering, Record, RecordKind, RecordSource, json};

/// How a file holds its record.
#[derive(Clone, Copy)]
pub(super) enum Form {
    Json,
    Bytes,
    /// A PNG image. If it is to `snap`, each pixel takes the nearest colour that can be dyed.
    Picture {
        snap: bool,
    },
}

/// The most bytes that a file of an overlay may have.
pub const MAX_OVERLAY_FILE_SIZE: usize = 64 << 20;

/// One record of an [`Overlay`](super::Overlay).
pub struct OverlayFile {
    id: DataId,
    path: PathBuf,
    content: Content,
    /// The file as it was just before it was read, and the numbering that it was read in.
    read_as: (Option<Stamp>, Numbering),
}

enum Content {
    Checked(Vec<u8>),
    /// Bytes that animating doesn't need, such as a texture's. There may be many, so they stay on
    /// disk, and a mistake in one costs only that record.
    Unread {
        size: usize,
    },
    /// A texture is many times the size of its PNG file, so it is made again when it is wanted.
    Picture {
        size: usize,
        snap: bool,
        base: Arc<dyn RecordSource>,
        lost_dyes: Option<LostDyes>,
    },
}

impl OverlayFile {
    pub(super) fn read(
        path: &Path,
        id: DataId,
        form: Form,
        numbering: Numbering,
        base: &Arc<dyn RecordSource>,
    ) -> Result<Self, OverlayFault> {
        let read_as = (Stamp::of(path), numbering);
        let size = size_of_file(path)?;
        let content = match (form, id.kind()) {
            _ if id == DataId(0) => return Err(OverlayFault::NoId),
            (Form::Json, None) => return Err(OverlayFault::NoJsonForm),
            _ if size == 0 => return Err(OverlayFault::Empty),
            (Form::Json, Some(_)) => {
                Content::Checked(json::parse(id, &text_of(&fs::read(path)?), numbering)?)
            }
            (Form::Picture { snap }, _) => {
                let Converted { bytes, lost_dyes } = convert(id, &fs::read(path)?, snap, base)?;
                Content::Picture { size: bytes.len(), snap, base: base.clone(), lost_dyes }
            }
            (Form::Bytes, kind) if kind.is_none_or(RecordKind::is_look_or_sound) => {
                let start = first_bytes(path)?;
                refuse_other_formats(&start, id)?;
                refuse_other_id(&start, id)?;
                Content::Unread { size }
            }
            (Form::Bytes, _) => {
                let bytes = fs::read(path)?;
                refuse_other_formats(&bytes, id)?;
                Record::decode(id, &bytes)?;
                Content::Checked(bytes)
            }
        };
        Ok(Self { id, path: path.to_owned(), content, read_as })
    }

    /// Whether reading `path` in this numbering would give the same again. What a picture gives also
    /// depends on the texture under it.
    pub(super) fn is_current(&self, path: &Path, numbering: Numbering) -> bool {
        !matches!(self.content, Content::Picture { .. })
            && self.path == path
            && self.read_as == (Stamp::of(path), numbering)
    }

    /// The numbering that an archive with this record has, if it is the record that tells.
    pub(super) fn told_numbering(&self) -> Option<Numbering> {
        let is_telling = self.id == Numbering::TELLING_TABLE.into();
        let Content::Checked(bytes) = &self.content else { return None };
        match is_telling.then(|| Record::decode(self.id, bytes))? {
            Ok(Record::MotionTable(human)) => Some(Numbering::of_archive(&human)),
            _ => None,
        }
    }

    /// The record's id.
    pub fn id(&self) -> DataId {
        self.id
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The number of the record's [bytes](Self::bytes).
    pub fn size(&self) -> usize {
        match &self.content {
            Content::Checked(bytes) => bytes.len(),
            Content::Unread { size } | Content::Picture { size, .. } => *size,
        }
    }

    /// The record's unpacked bytes, as an archive would hold them.
    ///
    /// # Errors
    /// A picture, and a `.bin` that animating doesn't need, are read now. The file may be gone, or
    /// give a record of another size.
    pub fn bytes(&self) -> Result<Cow<'_, [u8]>, OverlayError> {
        let read = || size_of_file(&self.path).and_then(|_| Ok(fs::read(&self.path)?));
        let bytes = match &self.content {
            Content::Checked(bytes) => return Ok(bytes.into()),
            Content::Unread { .. } => read(),
            Content::Picture { snap, base, .. } => {
                read().and_then(|file| Ok(convert(self.id, &file, *snap, base)?.bytes))
            }
        };
        match bytes {
            Ok(bytes) if bytes.len() == self.size() => Ok(bytes.into()),
            Ok(_) => Err(OverlayFault::Changed.at(&self.path)),
            Err(fault) => Err(fault.at(&self.path)),
        }
    }

    /// Whether it is a picture that takes no dyes, in place of a texture that did.
    pub fn lost_dyes(&self) -> Option<LostDyes> {
        if let Content::Picture { lost_dyes, .. } = self.content { lost_dyes } else { None }
    }
}

/// Enough to tell a record from a file of another format.
fn first_bytes(path: &Path) -> Result<Vec<u8>, OverlayFault> {
    let mut start = Vec::new();
    fs::File::open(path)?.take(8).read_to_end(&mut start)?;
    Ok(start)
}

/// Even where a record isn't decoded, its first bytes can show that it is something else.
fn refuse_other_formats(start: &[u8], id: DataId) -> Result<(), OverlayFault> {
    Err(OverlayFault::NotBytes(match start {
        _ if start.starts_with(&id.0.to_le_bytes()) => return Ok(()),
        [0xFF, 0xFE, ..] | [0xEF, 0xBB, 0xBF, ..] => "text, as PowerShell's > makes of any bytes",
        [b'{', b'"' | b'\r' | b'\n', b' '..=b'~' | b'\n', ..] => "JSON",
        _ if start.starts_with(b"error: ") => "an error message",
        _ if start.starts_with(b"\x89PNG") => "a PNG image",
        _ if start.starts_with(b"\xFF\xD8\xFF") => "a JPEG image",
        _ if start.starts_with(b"DDS ") => "a DDS image",
        _ if start.starts_with(b"RIFF") => "a WAV sound",
        _ => return Ok(()),
    }))
}

/// Most records start with their own id, so a copy that is only renamed still has the old one.
fn refuse_other_id(start: &[u8], id: DataId) -> Result<(), OverlayFault> {
    match start.first_chunk().map(|word| DataId(u32::from_le_bytes(*word))) {
        // The iteration record starts with a count.
        _ if id.0 >> 24 == 0xFF => Ok(()),
        Some(other) if other != id && other.0 >> 24 == id.0 >> 24 => {
            Err(OverlayFault::OtherId(other))
        }
        _ => Ok(()),
    }
}

/// Refuses what would take long or for ever to read.
pub(super) fn size_of_file(path: &Path) -> Result<usize, OverlayFault> {
    match fs::metadata(path)? {
        other if !other.is_file() => Err(OverlayFault::NotAFile),
        file if file.len() > MAX_OVERLAY_FILE_SIZE as u64 => Err(OverlayFault::TooLarge),
        file => Ok(file.len() as usize),
    }
}

/// UTF-8, unless a byte order mark says UTF-16, which PowerShell's `>` writes.
pub(super) fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

impl fmt::Debug for OverlayFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OverlayFile").field("path", &self.path).finish_non_exhaustive()
    }
}
