//! A record's bytes as JSON that people edit, and back to the same bytes.
//!
//! The fields are those that `serde` gives a [`Record`]. Further keys hold what those would lose:
//! `non_finite` says what each `null` number is, and `quirks` has unusual padding and counts. A
//! `note` is for people, and is never read.
//!
//! ```
//! use acanim_dat_schema::json::{self, Style};
//! use acanim_dat_schema::{DataId, Numbering, sample};
//!
//! let id = DataId::from(sample::DOOR_TABLE);
//! let bytes = sample::archive()?.read(id)?.ok_or("no door")?;
//! let text = json::print(id, &bytes, Numbering::Final, Style::ForPeople)?;
//! assert_eq!(json::parse(id, &text.replace("0x8000003D", "NonCombat"), Numbering::Final)?, bytes);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod deserializer;
mod error;
mod input;
mod output;
mod values;

pub use error::JsonError;
use input::Node;
pub use output::Style;
use serde::Serialize;

use crate::codec::{FLATTENED, Quirk, Reader};
use crate::records::WaveFormat;
use crate::{DataId, DecodeError, DecodeFault, Numbering, Record};

const KIND: &str = "kind";
const NON_FINITE: &str = "non_finite";
const NOTE: &str = "note";
const QUIRKS: &str = "quirks";

type Parsed<T> = Result<T, JsonError>;

#[derive(Serialize)]
struct Printed {
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    #[serde(flatten)]
    record: Record,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    quirks: Vec<Quirk>,
}

/// The unpacked bytes of record `id`, as JSON. The archive's `numbering` names the motions in notes.
///
/// # Errors
/// The bytes don't decode.
pub fn print(
    id: DataId,
    bytes: &[u8],
    numbering: Numbering,
    style: Style,
) -> Result<String, DecodeError> {
    let mut quirks = Vec::new();
    let record = Record::decode_noting(id, bytes, Some(&mut quirks))?;
    let note = bulk_note(&record).filter(|_| style == Style::ForPeople);
    output::print(&Printed { note, record, quirks }, numbering, style)
        .ok_or_else(|| Reader::new(id, bytes).error_at(0, "id", DecodeFault::UnknownKind))
}

/// Says in words what a record's Base64 holds.
fn bulk_note(record: &Record) -> Option<String> {
    match record {
        Record::Texture(it) => Some(format!("{}, {} bytes", it.format_name()?, it.data.len())),
        Record::Wave(wave) => {
            let WaveFormat { format, channels, rate, bits, .. } = wave.format()?;
            let format = match format {
                WaveFormat::PCM => format!("{bits}-bit PCM"),
                WaveFormat::MP3 => "MP3".to_owned(),
                other => format!("format {other:#X}"),
            };
            Some(format!("{format}, {channels}-channel, {rate} Hz, {} bytes", wave.data.len()))
        }
        _ => None,
    }
}

/// The bytes of record `id`, from its JSON. A motion may be a name, which is stored in the
/// archive's `numbering`. The text may have comments and trailing commas.
///
/// # Errors
/// The first mistake, with its line and field: bad syntax; a field that is unknown, repeated,
/// missing or out of range; another id; or fields that contradict each other.
pub fn parse(id: DataId, text: &str, numbering: Numbering) -> Result<Vec<u8>, JsonError> {
    let value = input::parse(text)?;
    let root = Node::root(text, numbering, &value);
    check_id_and_kind(id, &root)?;
    let record: Record = root.among(vec![QUIRKS, FLATTENED]).read()?;
    let quirks: Option<Vec<Quirk>> = root.get(QUIRKS).map_or(Ok(None), |it| it.read())?;
    record.encode_with(quirks.unwrap_or_default()).map_err(|error| root.place(&error))
}

fn check_id_and_kind(id: DataId, root: &Node<'_>) -> Parsed<()> {
    let (id_node, kind_node) = (root.require("id")?, root.require(KIND)?);
    let stated: DataId = id_node.read()?;
    if stated != id {
        return Err(id_node.error(format!("is {stated}, but the file is named for {id}")));
    }
    let kind = id.kind().ok_or_else(|| id_node.error("is of a kind that has no JSON form"))?;
    if !values::is_same_word(kind_node.text()?, kind.name()) {
        return Err(kind_node.unlike(&format!("\"{}\" for the id {id}", kind.name())));
    }
    Ok(())
}
