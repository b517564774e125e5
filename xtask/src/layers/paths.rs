//! Finds what a source file names in the root of its crate.
//!
//! It reads tokens and not a syntax tree, so that paths inside macros count too. Comments, and so
//! doc links, don't.

use anyhow::{Result, anyhow};
use proc_macro2::TokenTree::{self, Group, Ident, Punct};
use proc_macro2::{Delimiter, Spacing, TokenStream};

/// A path that leads to `crate::NAME`, however it is written.
pub(super) struct RootName {
    /// `*` for a glob, and `self` for the root itself.
    pub(super) name: String,
    pub(super) line: usize,
}

/// `depth` is how many modules the file lies below the root.
pub(super) fn root_names(source: &str, depth: usize) -> Result<Vec<RootName>> {
    let stream: TokenStream = source.parse().map_err(|error| anyhow!("{error}"))?;
    let mut found = Vec::new();
    scan(&Vec::from_iter(stream), depth, &mut found);
    Ok(found)
}

/// Follows every path that begins with `crate`, `super` or `self`.
fn scan(tokens: &[TokenTree], depth: usize, found: &mut Vec<RootName>) {
    for (index, token) in tokens.iter().enumerate() {
        match (&tokens[..index], token) {
            // The middle of a path, which was followed from its start.
            ([.., a, b], _) if is_separator(a, b) => {}
            ([.., Ident(before)], Ident(_)) if before == "extern" => {}
            ([.., Ident(before)], Group(group)) if before == "pub" && is_visibility(group) => {}
            ([.., Ident(before), Ident(_)], Group(body)) if before == "mod" => {
                scan(&contents(body), depth + 1, found);
            }
            (_, Group(group)) => scan(&contents(group), depth, found),
            (_, Ident(word)) if word == "crate" || word == "super" || word == "self" => {
                follow(&tokens[index..], depth, found);
            }
            _ => {}
        }
    }
}

/// Follows the path at the start of `tokens`, from a module `depth` below the root.
fn follow(tokens: &[TokenTree], depth: usize, found: &mut Vec<RootName>) {
    let Some((first, rest)) = tokens.split_first() else { return };
    let mut note = |name| found.push(RootName { name, line: first.span().start().line });
    let depth = match first {
        Ident(word) if word == "crate" => 0,
        Ident(word) if word == "super" => depth.saturating_sub(1),
        Ident(word) if word == "self" => depth,
        Group(group) => {
            let is_comma = |token: &_| matches!(token, Punct(mark) if mark.as_char() == ',');
            return contents(group).split(is_comma).for_each(|path| follow(path, depth, found));
        }
        name if depth == 0 => return note(name.to_string()),
        _ => return,
    };
    match rest {
        [a, b, rest @ ..] if is_separator(a, b) => follow(rest, depth, found),
        _ if depth == 0 => note("self".to_owned()),
        _ => {}
    }
}

fn contents(group: &proc_macro2::Group) -> Vec<TokenTree> {
    group.stream().into_iter().collect()
}

/// Whether two tokens are `::`.
fn is_separator(a: &TokenTree, b: &TokenTree) -> bool {
    matches!((a, b), (Punct(a), Punct(b))
        if a.as_char() == ':' && a.spacing() == Spacing::Joint && b.as_char() == ':')
}

/// Tells `pub(crate)` and `pub(in path)` from a public field whose type is a tuple.
fn is_visibility(group: &proc_macro2::Group) -> bool {
    group.delimiter() == Delimiter::Parenthesis
        && match &contents(group)[..] {
            [Ident(_)] => true,
            [Ident(word), ..] => word == "in",
            _ => false,
        }
}
