//! Which files of a folder are records.

use std::fs;
use std::path::Path;

use super::OverlayFault;
use super::file::{Form, size_of_file, text_of};
use crate::{DataId, Record, RecordKind};

const ID_DIGITS: usize = 8;

/// The record that `path` is named for, or `None` for a file that is something else. One that was
/// probably meant as a record is an error, or its author would wonder why it has no effect.
pub(super) fn record_of(path: &Path) -> Result<Option<(DataId, Form)>, OverlayFault> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    // Editors and file managers keep their own files under such names.
    if name.starts_with(['.', '~', '#']) || name.ends_with('~') {
        return Ok(None);
    }
    if let Some((id, snap)) = picture_named(&name) {
        let is_texture = id.kind() == Some(RecordKind::Texture);
        return Ok(is_texture.then_some((id, Form::Picture { snap })));
    }
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    match (id_of(path), extension) {
        (Some(id), "json") => Ok(Some((id, Form::Json))),
        (Some(id), "bin") => Ok(Some((id, Form::Bytes))),
        _ if is_near_miss(&name) => Err(OverlayFault::Misnamed),
        (_, "json" | "jsonc" | "json5" | "bin" | "txt" | "") if holds_a_record(path) => {
            Err(OverlayFault::Misnamed)
        }
        _ => Ok(None),
    }
}

/// The id of `ID.png` or `ID.indexed.png`, in lower case, and whether it is the second.
fn picture_named(name: &str) -> Option<(DataId, bool)> {
    match name.split_once('.')? {
        (id, "png") => Some((parse_id(id)?, false)),
        (id, "indexed.png") => Some((parse_id(id)?, true)),
        _ => None,
    }
}

/// The id that is all of a file's name but for its extension.
fn id_of(path: &Path) -> Option<DataId> {
    parse_id(path.file_stem()?.to_str()?)
}

/// The same, or that id after `0x`, as other tools name what they export. A PNG's name need only start
/// with it, as `ID.png.png` and a browser's `ID (1).png` do.
pub(super) fn suggested_id(path: &Path) -> Option<DataId> {
    let stem = path.file_stem()?.to_str()?.trim_start_matches("0x");
    let is_png = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    parse_id(if is_png { stem.split(['.', ' ']).next()? } else { stem })
}

/// Whether it is named as a record's picture.
pub(super) fn is_picture(path: &Path) -> bool {
    picture_named(&path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()).is_some()
}

fn parse_id(stem: &str) -> Option<DataId> {
    let is_id = stem.len() == ID_DIGITS && stem.bytes().all(|byte| byte.is_ascii_hexdigit());
    stem.parse().ok().filter(|_| is_id)
}

/// Whether it has something like an id and something like the extension. Notepad may add `.txt`.
fn is_near_miss(name: &str) -> bool {
    let Some((stem, extension)) = name.trim_end_matches(".txt").rsplit_once('.') else {
        return false;
    };
    let is_like_an_id = |word: &str| {
        let word = word.trim_start_matches("0x");
        let digits = word.bytes().filter(u8::is_ascii_hexdigit).count();
        word.len().abs_diff(ID_DIGITS) <= 1 && digits + 1 >= word.len() && word.contains('0')
    };
    ["json", "bin"].iter().any(|known| strsim::damerau_levenshtein(extension, known) <= 1)
        && stem.split(|letter: char| !letter.is_ascii_alphanumeric()).any(is_like_an_id)
}

/// A stray file that can't be read is no record, and no reason to stop.
fn holds_a_record(path: &Path) -> bool {
    let Some(bytes) = size_of_file(path).ok().and_then(|_| fs::read(path).ok()) else {
        return false;
    };
    let id = bytes.first_chunk().map(|id| DataId(u32::from_le_bytes(*id)));
    let text = text_of(&bytes);
    let text = text.trim_start();
    // JSON may start with a comment.
    let is_json = text.starts_with(['{', '/']);
    // Other tools' files have words such as "texture" too, and their exports start with an id.
    let mut kinds = RecordKind::ALL.iter().filter(|kind| !kind.is_look_or_sound());
    let id = id.filter(|id| id.kind().is_some_and(|kind| !kind.is_look_or_sound()));
    let names_a_kind = kinds.any(|kind| text.contains(&format!("\"{}\"", kind.name())));
    id.is_some_and(|id| Record::decode(id, &bytes).is_ok())
        || (is_json && text.contains("\"kind\"") && names_a_kind)
}
