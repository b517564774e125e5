//! JSON on its way out, and how it is laid out.

use super::{NON_FINITE, NOTE, motions};
use crate::records::MotionKey;
use crate::{DataId, MotionCommand, Numbering};

/// How [`print`](super::print) lays a record out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// A line for each hook and each part's frame, and notes that number the keyframes and name
    /// the motions.
    ForPeople,
    /// All on one line, without notes.
    OneLine,
}

pub(crate) type Member = (&'static str, Out);

/// A value to be printed.
pub(crate) enum Out {
    /// A number or `null`, as it is printed.
    Plain(String),
    Text(String),
    /// It prints in hex, and its name goes into its object's note.
    Motion(MotionCommand),
    /// The same.
    Key(MotionKey),
    /// It prints as `null`, and this text goes into its object's `non_finite`.
    NonFinite(String),
    List(Vec<Self>),
    Object(Vec<Member>),
}

impl Out {
    pub(crate) fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    fn fits_a_line(&self) -> bool {
        match self {
            Self::List(items) => {
                items.iter().all(|it| matches!(it, Self::Plain(_) | Self::NonFinite(_)))
            }
            Self::Object(members) => members.iter().all(|(_, value)| value.fits_a_line()),
            _ => true,
        }
    }

    /// Gathers the numbers that aren't finite, but for those in further objects.
    fn find_non_finite(&self, way: &dyn Fn() -> String, found: &mut Vec<String>) {
        match self {
            Self::NonFinite(text) => found.push(format!("\"{}\": \"{text}\"", way())),
            Self::List(items) => {
                for (index, item) in items.iter().enumerate() {
                    item.find_non_finite(&|| format!("{}[{index}]", way()), found);
                }
            }
            _ => {}
        }
    }
}

pub(super) fn print(record: &Out, numbering: Numbering, style: Style) -> String {
    let mut printer = Printer { text: String::new(), numbering, style, depth: 0 };
    printer.value(record, None);
    printer.text
}

struct Printer {
    text: String,
    numbering: Numbering,
    style: Style,
    depth: usize,
}

impl Printer {
    fn value(&mut self, value: &Out, note: Option<String>) {
        let is_broken = self.style == Style::ForPeople && (self.depth == 0 || !value.fits_a_line());
        match value {
            Out::Plain(text) => self.text.push_str(text),
            Out::Text(text) => self.string(text),
            Out::Motion(motion) => self.string(&DataId(motion.0).to_string()),
            Out::Key(key) => self.string(&key.to_string()),
            Out::NonFinite(_) => self.text.push_str("null"),
            Out::List(items) => self.list(items, is_broken, false),
            Out::Object(members) => self.object(members, is_broken, note),
        }
    }

    fn string(&mut self, text: &str) {
        self.text.push('"');
        for unit in text.encode_utf16() {
            match u8::try_from(unit) {
                Ok(byte @ b' '..=b'~') if !b"\"\\".contains(&byte) => self.text.push(byte.into()),
                _ => self.text.push_str(&format!("\\u{unit:04x}")),
            }
        }
        self.text.push('"');
    }

    fn list(&mut self, items: &[Out], is_broken: bool, are_keyframes: bool) {
        self.sequence(['[', ']'], items.iter().enumerate(), is_broken, |printer, (index, item)| {
            printer.value(item, are_keyframes.then(|| format!("frame {index}")));
        });
    }

    fn object(&mut self, members: &[Member], is_broken: bool, note: Option<String>) {
        let names = members.iter().filter_map(|(_, value)| motions::name(value, self.numbering));
        let names = names.reduce(|first, second| format!("{first} {second}"));
        let note = note.or(names.filter(|_| self.depth > 0));
        let note = note.filter(|_| self.style == Style::ForPeople).map(|it| (NOTE, Out::Text(it)));
        let non_finite = non_finite(members);
        let all = note.iter().chain(members).chain(&non_finite);
        self.sequence(['{', '}'], all, is_broken, |printer, (name, value)| {
            printer.string(name);
            printer.text.push_str(if printer.style == Style::ForPeople { ": " } else { ":" });
            match (*name, value) {
                ("frames", Out::List(frames)) => {
                    printer.list(frames, is_broken && !frames.is_empty(), true);
                }
                _ => printer.value(value, None),
            }
        });
    }

    fn sequence<T>(
        &mut self,
        [open, close]: [char; 2],
        items: impl Iterator<Item = T>,
        is_broken: bool,
        print: impl Fn(&mut Self, T),
    ) {
        self.text.push(open);
        self.depth += 1;
        for (index, item) in items.enumerate() {
            if index > 0 {
                self.text.push_str(if is_broken || self.style == Style::OneLine {
                    ","
                } else {
                    ", "
                });
            }
            self.break_line_if(is_broken);
            print(self, item);
        }
        self.depth -= 1;
        self.break_line_if(is_broken);
        self.text.push(close);
    }

    fn break_line_if(&mut self, is_broken: bool) {
        if is_broken {
            self.text.push('\n');
            self.text.extend(std::iter::repeat_n("  ", self.depth));
        }
    }
}

fn non_finite(members: &[Member]) -> Option<Member> {
    let mut found = Vec::new();
    for (name, value) in members {
        value.find_non_finite(&|| (*name).to_owned(), &mut found);
    }
    (!found.is_empty()).then(|| (NON_FINITE, Out::Plain(format!("{{{}}}", found.join(", ")))))
}
