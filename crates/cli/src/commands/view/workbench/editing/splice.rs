//! Changes one hook in an animation's JSON, and leaves every other character as it is.

use std::ops::Range;

use anyhow::{Context, Result, bail};
use jsonc_parser::ast::{Array, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions};

pub(super) type Fields = serde_json::Map<String, serde_json::Value>;

const LINE_ENDS: [char; 2] = ['\r', '\n'];
const BLANKS: [char; 2] = [' ', '\t'];

/// A hook on one line, as `show` prints it.
pub(super) fn written(fields: &Fields) -> String {
    let members = fields.iter().map(|(name, value)| {
        format!("{}: {}", serde_json::Value::from(name.as_str()), value_text(value))
    });
    format!("{{{}}}", members.collect::<Vec<_>>().join(", "))
}

fn value_text(value: &serde_json::Value) -> String {
    match value.as_array() {
        Some(items) => format!("[{}]", items.iter().map(value_text).collect::<Vec<_>>().join(", ")),
        None => value.to_string(),
    }
}

/// Adds a hook after a keyframe's others, in the layout that its list has.
pub(super) fn insert(text: &str, keyframe: usize, hook: &str) -> Result<String> {
    let list = hooks_of(text, keyframe)?;
    let close = list.end() - 1;
    // The new hook goes after any comments, which belong to the hooks before it.
    let end = text[..close].trim_end().len();
    let is_broken = text[list.start()..close].contains(LINE_ENDS);
    let new_line = |indent: &str| format!("{}{indent}", line_end(text));
    let outer = indent_at(text, list.start());
    let inner = format!("{outer}{}", indent_step(text));
    let Some(last) = list.elements.last() else {
        let has_own_line = !text[line_start(text, list.start())..list.start()].contains('{');
        let added = match (is_broken, has_own_line) {
            (true, _) => new_line(&inner) + hook,
            (false, true) => new_line(&inner) + hook + &new_line(outer),
            (false, false) => hook.to_owned(),
        };
        return Ok(spliced(text, [(end..end, added)]));
    };
    let gap = if is_broken { new_line(indent_at(text, last.start())) } else { " ".to_owned() };
    Ok(match comma_after(text, last.end()) {
        Some(_) => spliced(text, [(end..end, format!("{gap}{hook},"))]),
        None => spliced(text, [(last.end()..last.end(), ",".to_owned()), (end..end, gap + hook)]),
    })
}

/// One hook in an animation's text.
pub(super) struct HookText<'a> {
    text: &'a str,
    list: Array<'a>,
    index: usize,
}

impl<'a> HookText<'a> {
    pub(super) fn find(text: &'a str, keyframe: usize, index: usize) -> Result<Self> {
        let list = hooks_of(text, keyframe)?;
        list.elements.get(index).context("there is no such hook")?;
        Ok(Self { text, list, index })
    }

    fn value(&self) -> &Value<'a> {
        &self.list.elements[self.index]
    }

    pub(super) fn own_text(&self) -> &'a str {
        &self.text[range_of(self.value())]
    }

    /// The whole text, with new values for some fields, or with another hook if `name` is one of them.
    pub(super) fn changed(&self, fields: &Fields) -> Result<String> {
        if fields.contains_key("name") {
            return Ok(spliced(self.text, [(range_of(self.value()), written(fields))]));
        }
        let change = |(name, value): (&String, &serde_json::Value)| {
            let field = self.value().as_object().and_then(|hook| hook.get(name));
            let field = field.with_context(|| format!("the hook has no field {name}"))?;
            Ok((range_of(&field.value), value_text(value)))
        };
        Ok(spliced(self.text, fields.iter().map(change).collect::<Result<Vec<_>>>()?))
    }

    /// The whole text without the hook and one comma. The comments around it stay.
    pub(super) fn removed(&self) -> String {
        let Self { text, list, index } = self;
        let mut hook = range_of(self.value());
        let previous = index.checked_sub(1).map(|index| list.elements[index].end());
        let mut comma = comma_after(text, hook.end).or_else(|| comma_after(text, previous?));
        if let Some(next) = comma.take_if(|comma| comma.start == hook.end) {
            hook.end = next.end;
        }
        let inside = list.start() + 1..list.end() - 1;
        let is_alone = text[inside.clone()].trim() == &text[hook.clone()];
        let cut = if is_alone { inside } else { with_its_space(text, hook) };
        spliced(text, comma.into_iter().chain([cut]).map(|range| (range, String::new())))
    }
}

/// Widens a hook's range to its whole line if nothing else is on that, or else to the gap beside it.
fn with_its_space(text: &str, hook: Range<usize>) -> Range<usize> {
    let before = text[..hook.start].trim_end_matches(BLANKS);
    let after = text[hook.end..].trim_start_matches(BLANKS);
    let end = text.len() - after.len();
    match (before.ends_with(LINE_ENDS), after.starts_with(LINE_ENDS)) {
        (true, true) => before.len()..end + if after.starts_with("\r\n") { 2 } else { 1 },
        (true, false) => hook.start..end,
        (false, _) if before.ends_with('[') => hook.start..end,
        (false, _) => before.len()..hook.end,
    }
}

fn hooks_of(text: &str, keyframe: usize) -> Result<Array<'_>> {
    let root =
        jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &ParseOptions::default())?;
    let Some(Value::Object(mut root)) = root.value else { bail!("the file holds no record") };
    let frame = root.take_array("frames").and_then(|it| it.elements.into_iter().nth(keyframe));
    let hooks = match frame {
        Some(Value::Object(mut frame)) => frame.take_array("hooks"),
        _ => None,
    };
    hooks.with_context(|| format!("frame {keyframe} has no list of hooks"))
}

/// The comma that follows `offset`, with nothing but space and comments between.
fn comma_after(text: &str, offset: usize) -> Option<Range<usize>> {
    let mut scanner = Scanner::new(&text[offset..], &ScannerOptions::default());
    loop {
        match scanner.scan().ok()?? {
            Token::CommentLine(_) | Token::CommentBlock(_) => {}
            Token::Comma => {
                return Some(offset + scanner.token_start()..offset + scanner.token_end());
            }
            _ => return None,
        }
    }
}

fn range_of(value: &Value<'_>) -> Range<usize> {
    value.start()..value.end()
}

/// Replaces ranges that don't overlap. Of two that start at one place, the first comes first.
fn spliced(text: &str, changes: impl IntoIterator<Item = (Range<usize>, String)>) -> String {
    let (mut text, mut changes) = (text.to_owned(), Vec::from_iter(changes));
    changes.sort_by_key(|(range, _)| range.start);
    changes.into_iter().rev().for_each(|(range, new)| text.replace_range(range, &new));
    text
}

fn line_end(text: &str) -> &'static str {
    if text.contains("\r\n") { "\r\n" } else { "\n" }
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind(LINE_ENDS).map_or(0, |end| end + 1)
}

fn indent_of(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(BLANKS).len()]
}

fn indent_at(text: &str, offset: usize) -> &str {
    indent_of(&text[line_start(text, offset)..])
}

/// One level of indentation, which the record's own fields have.
fn indent_step(text: &str) -> &str {
    text.lines().find(|line| line.trim_start().starts_with('"')).map_or("", indent_of)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    /// An animation of one keyframe, whose hooks are on a line of their own.
    fn with(hooks: &str) -> String {
        format!("{{\n  \"frames\": [{{\n  \"hooks\": {hooks}\n}}]}}")
    }

    #[rstest]
    #[case::empty("[]", "[\n    9\n  ]")]
    #[case::only_a_comment("[ // none\n  ]", "[ // none\n    9\n  ]")]
    #[case::on_one_line("[1, 2]", "[1, 2, 9]")]
    #[case::after_a_comment("[\n\t1 // one\n  ]", "[\n\t1, // one\n\t9\n  ]")]
    #[case::a_trailing_comma("[\n\t1 /* , */,\n  ]", "[\n\t1 /* , */,\n\t9,\n  ]")]
    fn a_hook_is_added_in_the_layout_of_its_list(#[case] before: &str, #[case] after: &str) {
        assert_eq!(insert(&with(before), 0, "9").unwrap(), with(after));
    }

    #[test]
    fn a_file_on_one_line_stays_on_one_line() {
        let added = insert(r#"{"frames":[{"hooks":[]}]}"#, 0, "9").unwrap();
        assert_eq!(added, r#"{"frames":[{"hooks":[9]}]}"#);
    }

    #[rstest]
    #[case::alone("[\n  1\n]", 0, "[]")]
    #[case::alone_with_a_comma("[\n  1,\n]", 0, "[]")]
    #[case::first_on_a_line("[1, 2]", 0, "[2]")]
    #[case::between("[1, 2, 3]", 1, "[1, 3]")]
    #[case::last_on_a_line("[1, 2]", 1, "[1]")]
    #[case::first_line("[\r\n  1,\r\n  2\r\n]", 0, "[\r\n  2\r\n]")]
    #[case::last_line("[\n  1, // one\n  2\n]", 1, "[\n  1 // one\n]")]
    #[case::its_comment_stays("[\n  1, // one\n  2\n]", 0, "[\n  // one\n  2\n]")]
    #[case::a_comma_after_a_comment("[1 /* , */, 2]", 0, "[/* , */ 2]")]
    #[case::after_a_line_comment("[ // hooks\n  1]", 0, "[ // hooks\n  ]")]
    fn a_hook_is_removed_with_one_comma_and_no_comment(
        #[case] before: &str,
        #[case] index: usize,
        #[case] after: &str,
    ) {
        assert_eq!(HookText::find(&with(before), 0, index).unwrap().removed(), with(after));
    }
}
