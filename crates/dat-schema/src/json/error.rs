//! A mistake in the text, and where it is.

use std::fmt;

use jsonc_parser::errors::ParseError;
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use crate::typos::shortened;

/// A mistake in a record's JSON.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct JsonError {
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// The path of the field, such as `frames[12].hooks[0].radius`. It is empty for the whole record.
    pub field: String,
    /// What is wrong with it.
    pub reason: String,
}

impl JsonError {
    /// A mistake at byte `offset` of `text`, in whichever field lies there.
    pub(super) fn new(text: &str, offset: usize, reason: impl Into<String>) -> Self {
        let before = text.get(..offset).unwrap_or(text).replace("\r\n", "\n");
        let lines = before.split(['\n', '\r']);
        let column = lines.clone().next_back().map_or(0, |line| line.chars().count()) + 1;
        let field = shortened(&field_at(text, offset));
        Self { line: lines.count(), column, field, reason: reason.into() }
    }

    /// The same mistake, said of the field `name` of the object that it is in.
    pub(super) fn in_field(self, name: &str) -> Self {
        let dot = if self.field.is_empty() { "" } else { "." };
        Self { field: format!("{}{dot}{name}", self.field), ..self }
    }

    pub(super) fn syntax(text: &str, error: &ParseError) -> Self {
        let (offset, cause) = (error.range().start, error.kind().to_string().to_lowercase());
        // A curly quote or a minus sign from a word processor is hard to see unless it is pointed at.
        let found = match text.get(offset..).and_then(|rest| rest.chars().next()) {
            Some(found) if cause == "unexpected token" => format!(" {found:?}"),
            _ => String::new(),
        };
        Self::new(text, offset, format!("isn't JSON: {cause}{found}"))
    }
}

impl fmt::Display for JsonError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, field, reason } = self;
        let field = if field.is_empty() { "the record" } else { field };
        write!(f, "line {line}, column {column}: {field} {reason}")
    }
}

/// The path of the field at `offset`. It goes by tokens, so the text needn't parse.
fn field_at(text: &str, offset: usize) -> String {
    enum Open {
        Object(Option<String>),
        List(usize),
    }
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let mut open = Vec::new();
    while let Ok(Some(token)) = scanner.scan()
        && scanner.token_start() < offset
    {
        match (token, open.last_mut()) {
            (Token::OpenBrace, _) => open.push(Open::Object(None)),
            (Token::OpenBracket, _) => open.push(Open::List(0)),
            (Token::CloseBrace | Token::CloseBracket, _) => _ = open.pop(),
            (Token::String(key), Some(Open::Object(name @ None))) => *name = Some(key.into_owned()),
            (Token::Comma, Some(Open::Object(name))) => *name = None,
            (Token::Comma, Some(Open::List(index))) => *index += 1,
            _ => {}
        }
    }
    let steps = open.iter().map(|open| match open {
        Open::Object(name) => name.as_ref().map_or(String::new(), |name| format!(".{name}")),
        Open::List(index) => format!("[{index}]"),
    });
    steps.collect::<String>().trim_start_matches('.').to_owned()
}
