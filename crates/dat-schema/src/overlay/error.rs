//! Why an overlay can't be read.

use std::io;
use std::path::{Path, PathBuf};

use super::MAX_OVERLAY_FILE_SIZE;
use crate::json::JsonError;
use crate::records::Texture;
use crate::{DataId, DecodeError, LoadError};

/// An overlay's folder, or a file in it, can't be read.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
#[non_exhaustive]
pub struct OverlayError {
    /// The file or the folder.
    pub path: PathBuf,
    /// The cause.
    pub fault: OverlayFault,
}

/// What is wrong with a file of an overlay.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OverlayFault {
    /// It can't be opened or read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Its JSON has a mistake.
    #[error(transparent)]
    Json(#[from] JsonError),
    /// Its bytes don't decode.
    #[error(transparent)]
    Decode(#[from] DecodeError),
    /// It seems meant as a record, and isn't named as one.
    #[error(
        "it looks like a record, but isn't named as one: use the id's eight hex digits and then \
         .json or .bin, as in 0300002D.json, or move it out of the folder"
    )]
    Misnamed,
    /// This other file holds the same record.
    #[error("{} is the same record: keep one of the two", .0.display())]
    Twice(PathBuf),
    /// It is named for the id 0.
    #[error("no record can have the id 0")]
    NoId,
    /// It is JSON, and its id is of a kind that isn't decoded.
    #[error("records of this kind have no JSON form: give its bytes in a .bin file")]
    NoJsonForm,
    /// It is a folder, a pipe or a device.
    #[error("it is named as a record, but isn't a file")]
    NotAFile,
    /// It has no bytes.
    #[error(
        "it is empty, and no record is. A shell's > empties its file before the program starts: \
         delete the file, and write it again without --overlay"
    )]
    Empty,
    /// It is a `.bin` file that holds this, and not a record's bytes.
    #[error("it holds {0}, and not a record's bytes, which `acanim extract ID -o FILE` writes")]
    NotBytes(&'static str),
    /// It is a `.bin` file that starts with the id of this other record of its kind.
    #[error("its first four bytes are the id {0}: change them to its own id, or rename the file")]
    OtherId(DataId),
    /// It has more than [`MAX_OVERLAY_FILE_SIZE`] bytes.
    #[error("it is over the limit of {} MiB", MAX_OVERLAY_FILE_SIZE >> 20)]
    TooLarge,
    /// It is named as a PNG image, and can't be read as one for this reason.
    #[error("it can't be read as a PNG image: {0}")]
    BadPicture(String),
    /// It is an image with a side over [`Texture::MAX_SIDE`].
    #[error("it is {width} × {height} pixels, and the limit for a side is {}", Texture::MAX_SIDE)]
    PictureTooLarge {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
    },
    /// It is an `ID.indexed.png`, and there is no indexed texture with a palette for it to replace.
    #[error(
        "the archive has no indexed texture with this id whose palette it could take: \
         leave .indexed out of its name"
    )]
    NotIndexed,
    /// It is an `ID.indexed.png` with an erased pixel, which none of the original's colours can show.
    #[error(
        "its pixel at {}, {} is erased, and the original has no clear colour: paint that pixel, \
         or leave .indexed out of its name and do without dyes",
        pixel[0], pixel[1]
    )]
    NothingClear {
        /// The column and row of the first such pixel, from 0 at the top left.
        pixel: [u32; 2],
    },
    /// Its size isn't what it was when the overlay was opened.
    #[error("it changed while it was in use: try again")]
    Changed,
}

impl OverlayFault {
    pub(super) fn at(self, path: &Path) -> OverlayError {
        OverlayError { path: path.to_owned(), fault: self }
    }
}

impl From<OverlayError> for LoadError {
    fn from(error: OverlayError) -> Self {
        Self::Source(error.into())
    }
}
