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

mod error;
mod input;
mod motions;
mod objects;
mod output;
mod values;

pub use error::JsonError;
pub(crate) use input::{Members, Node};
pub(crate) use objects::{HookType, Object, hooks, records};
pub use output::Style;
pub(crate) use output::{Member, Out};

use crate::codec::Quirk;
use crate::{DataId, DecodeError, Numbering, Record, RecordKind};

const KIND: &str = "kind";
const NON_FINITE: &str = "non_finite";
const NOTE: &str = "note";
const QUIRKS: &str = "quirks";

pub(crate) type Parsed<T> = Result<T, JsonError>;

/// A value that has a form in JSON.
pub(crate) trait Json: Sized {
    /// What a field of this type is when it is left out, if it may be.
    const ABSENT: Option<Self> = None;

    fn read(node: &Node<'_>) -> Parsed<Self>;
    fn write(&self) -> Out;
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
    let mut members = vec![(KIND, Out::text(record.kind().name()))];
    members.extend(record.members());
    members.extend((!quirks.is_empty()).then(|| (QUIRKS, quirks.write())));
    Ok(output::print(&Out::Object(members), numbering, style))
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
    let members = root.members()?;
    let kind = read_kind(id, &members)?;
    members.allow_only([KIND, QUIRKS].into_iter().chain(Record::names(kind)))?;
    let record = Record::from_members(kind, &members)?;
    let quirks: Option<Vec<Quirk>> = members.read(QUIRKS)?;
    record.encode_with(quirks.unwrap_or_default()).map_err(|error| root.place(&error))
}

/// The kind of record `id`, if the text agrees with that and with the id.
fn read_kind(id: DataId, members: &Members<'_>) -> Parsed<RecordKind> {
    let (id_node, kind_node) = (members.require("id")?, members.require(KIND)?);
    let stated = DataId::read(&id_node)?;
    if stated != id {
        return Err(id_node.error(format!("is {stated}, but the file is named for {id}")));
    }
    let kind = id.kind().ok_or_else(|| id_node.error("is of a kind that has no JSON form"))?;
    if !is_same_word(kind_node.text()?, kind.name()) {
        return Err(kind_node.unlike(&format!("\"{}\" for the id {id}", kind.name())));
    }
    Ok(kind)
}

/// Whether two names differ at most in letter case, underscores and the spaces around them.
pub(crate) fn is_same_word(first: &str, second: &str) -> bool {
    let letters = |word: &str| word.trim().replace('_', "").to_ascii_lowercase();
    letters(first) == letters(second)
}
