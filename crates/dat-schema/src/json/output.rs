//! Prints whatever derives `Serialize`, with notes, and with the numbers that JSON has no word for.
//!
//! It works from serde's values, since serde_json turns a NaN into `null` before a formatter sees it.

use serde::Serialize;
use serde_content::{Data, Number, Serializer, Value};

use super::values::{ANY, Real};
use super::{NON_FINITE, NOTE};
use crate::records::MotionKey;
use crate::{DataId, MotionCommand, Numbering};

/// How [`print`](super::print) lays a record out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// A line for each hook and each part's frame, and notes that number the keyframes and name
    /// the motions.
    ForPeople,
    /// All on one line, without notes.
    OneLine,
}

/// Gives `None` for a type that holds something which no record does, such as a `bool`.
pub(super) fn print(record: &impl Serialize, numbering: Numbering, style: Style) -> Option<String> {
    let value = Serializer::new().human_readable().serialize(record).ok()?;
    Printer { numbering, style }.value(&value, &mut Place::default())
}

/// Where a value is in the nearest object around it.
#[derive(Default)]
struct Place<'a> {
    /// It is empty for the record itself.
    field: &'a str,
    indices: Vec<usize>,
    /// The entries of that object's `non_finite`, so far.
    non_finite: Vec<String>,
}

struct Printer {
    numbering: Numbering,
    style: Style,
}

impl Printer {
    fn value(&self, value: &Value<'_>, place: &mut Place<'_>) -> Option<String> {
        match value {
            Value::Number(number) => number_text(*number, place),
            Value::String(text) => Some(quoted(text)),
            Value::Option(None) => Some("null".to_owned()),
            Value::Option(Some(value)) => self.value(value, place),
            Value::Seq(items) | Value::Tuple(items) => self.list(items, place),
            Value::Map(fields) => {
                let fields = fields.iter().map(|(name, value)| Some((text_of(name)?, value)));
                self.object(&fields.collect::<Option<Vec<_>>>()?, place)
            }
            Value::Struct(content) => match &content.data {
                Data::NewType { value } => self.value(value, place),
                Data::Tuple { values } => self.list(values, place),
                Data::Struct { fields } => {
                    let fields = fields.iter().map(|(name, value)| (&**name, value));
                    self.object(&fields.collect::<Vec<_>>(), place)
                }
                Data::Unit => None,
            },
            _ => None,
        }
    }

    fn list(&self, items: &[Value<'_>], place: &mut Place<'_>) -> Option<String> {
        let mut texts = Vec::new();
        for (index, item) in items.iter().enumerate() {
            place.indices.push(index);
            texts.push(self.value(item, place)?);
            place.indices.pop();
        }
        // Only a list of numbers stays on one line.
        let is_broken = texts.iter().any(|text| text.starts_with(['"', '[', '{']));
        Some(format!("[{}]", self.join(&texts, is_broken)))
    }

    fn object(&self, fields: &[(&str, &Value<'_>)], place: &Place<'_>) -> Option<String> {
        let space = if self.style == Style::ForPeople { " " } else { "" };
        let member = |name: &str, text: String| format!("\"{name}\":{space}{text}");
        let note = self.note(fields, place).map(|note| member(NOTE, quoted(&note)));
        let (mut texts, mut inner) = (Vec::from_iter(note), Place::default());
        for &(name, value) in fields {
            inner.field = name;
            texts.push(member(name, self.value(value, &mut inner)?));
        }
        if !inner.non_finite.is_empty() {
            texts.push(member(NON_FINITE, format!("{{{}}}", inner.non_finite.join(", "))));
        }
        let is_broken = place.field.is_empty() || texts.iter().any(|text| text.contains('\n'));
        Some(format!("{{{}}}", self.join(&texts, is_broken)))
    }

    fn join(&self, texts: &[String], is_broken: bool) -> String {
        match self.style {
            Style::OneLine => texts.join(","),
            Style::ForPeople if !is_broken => texts.join(", "),
            Style::ForPeople => format!("\n  {}\n", texts.join(",\n").replace('\n', "\n  ")),
        }
    }

    /// A keyframe's number, or the names of the motions in an entry of a table.
    fn note(&self, fields: &[(&str, &Value<'_>)], place: &Place<'_>) -> Option<String> {
        let stored = fields.iter().filter_map(|(_, value)| text_of(value)?.parse::<DataId>().ok());
        let names: Vec<_> = match place.field {
            _ if self.style == Style::OneLine => return None,
            "frames" => return Some(format!("frame {}", place.indices.last()?)),
            "style_defaults" | "motions" => stored.map(|it| self.motion_name(it)).collect(),
            "cycles" | "modifiers" | "links" => stored.map(|it| self.key_name(it)).collect(),
            _ => return None,
        };
        Some(names.join(" "))
    }

    fn motion_name(&self, stored: DataId) -> String {
        let motion = self.numbering.to_final(MotionCommand(stored.0));
        motion.map_or(stored.to_string(), |motion| motion.to_string())
    }

    fn key_name(&self, stored: DataId) -> String {
        let half = |it| if it == MotionCommand::NONE { ANY.to_owned() } else { format!("{it}") };
        let key = self.numbering.key_to_final(MotionKey(stored.0));
        key.map_or(stored.to_string(), |it| format!("{} {}", half(it.stance()), half(it.motion())))
    }
}

fn text_of<'a>(value: &'a Value<'_>) -> Option<&'a str> {
    if let Value::String(text) = value { Some(text) } else { None }
}

fn number_text(number: Number, place: &mut Place<'_>) -> Option<String> {
    Some(match number {
        Number::F32(real) => real_text(real, place),
        Number::F64(real) => real_text(real, place),
        Number::I8(integer) => integer.to_string(),
        Number::I16(integer) => integer.to_string(),
        Number::I32(integer) => integer.to_string(),
        Number::I64(integer) => integer.to_string(),
        Number::U8(integer) => integer.to_string(),
        Number::U16(integer) => integer.to_string(),
        Number::U32(integer) => integer.to_string(),
        Number::U64(integer) => integer.to_string(),
        _ => return None,
    })
}

/// The shortest digits that read back to the same bits, or `null` and an entry in `non_finite`.
fn real_text<R: Real>(real: R, place: &mut Place<'_>) -> String {
    let name = match real.into() {
        f64::INFINITY => "Infinity".to_owned(),
        f64::NEG_INFINITY => "-Infinity".to_owned(),
        _ if real.bits() == R::PLAIN_NAN => "NaN".to_owned(),
        wide if wide.is_nan() => format!("NaN:{:#X}", real.bits()),
        _ => return zmij::Buffer::new().format_finite(real).to_owned(),
    };
    let indices: String = place.indices.iter().map(|index| format!("[{index}]")).collect();
    place.non_finite.push(format!("\"{}{indices}\": \"{name}\"", place.field));
    "null".to_owned()
}

/// All but plain ASCII is escaped, so that no shell or editor can change it.
fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for unit in text.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ b' '..=b'~') if byte != b'"' && byte != b'\\' => quoted.push(byte.into()),
            _ => quoted += &format!("\\u{unit:04x}"),
        }
    }
    quoted + "\""
}
