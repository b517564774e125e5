//! The rule that a folder of the runtime names only itself and lower ones.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::paths::{RootName, root_names};

/// Lowest first. Each is a folder, or a file of that name.
const LAYERS: &[&str] = &["limits", "error", "body", "keys", "world", "roster", "save"];

/// Checks the tree at `src`. Each violation begins with a path in it.
pub(super) fn violations(src: &Path) -> Result<Vec<String>> {
    let mut violations = Vec::new();
    for entry in WalkDir::new(src).sort_by_file_name() {
        let entry = entry?;
        let file = entry.path().strip_prefix(src)?;
        if !entry.file_type().is_dir() && file != "lib.rs" {
            let found = violations_in(src, file);
            violations.extend(found.with_context(|| entry.path().display().to_string())?);
        }
    }
    Ok(violations)
}

fn violations_in(src: &Path, file: &Path) -> Result<Vec<String>> {
    let steps: Vec<_> = file.iter().map(|step| step.to_string_lossy()).collect();
    let shown = steps.join("/");
    let Some(own) = layer(steps[0].trim_end_matches(".rs")) else {
        return Ok(vec![format!("{shown} has no layer")]);
    };
    if file.extension().is_none_or(|extension| extension != "rs") {
        return Ok(Vec::new());
    }
    let depth = steps.len() - usize::from(file.ends_with("mod.rs"));
    let names = root_names(&fs::read_to_string(src.join(file))?, depth)?;
    let violation = |RootName { name, line }| match layer(&name) {
        Some(named) if named <= own => None,
        Some(_) => Some(format!("{shown}:{line}: {} must not depend on {name}", LAYERS[own])),
        None => Some(format!("{shown}:{line}: crate::{name} isn't a layer; name the item's own")),
    };
    Ok(names.into_iter().filter_map(violation).collect())
}

fn layer(name: &str) -> Option<usize> {
    LAYERS.iter().position(|&layer| layer == name)
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    fn check(file: &str, source: &str) -> Result<Vec<String>> {
        let src = tempfile::tempdir()?;
        let file = src.path().join(file);
        fs::create_dir_all(file.parent().unwrap())?;
        fs::write(file, source)?;
        violations(src.path())
    }

    #[rstest]
    #[case::root("lib.rs", "pub use crate::world::World;")]
    #[case::own_and_lower("body/a.rs", "use crate::{body::B, limits, error::{self, world}};")]
    #[case::top("save.rs", "use crate::roster::Roster;")]
    #[case::sibling("body/a.rs", "use super::{world, Body};")]
    #[case::deep_sibling("body/a/b.rs", "use super::super::world;")]
    #[case::lower_by_super("body/mod.rs", "use super::error::Movement;")]
    #[case::inline_module("body/mod.rs", "mod tests { use super::*; }")]
    #[case::visibility("body/mod.rs", "pub(crate) struct A(pub(super) u8, pub(in crate) u8);")]
    #[case::comments("body/a.rs", "/// [`crate::World`]\n// crate::world\nfn f(&self) {}")]
    #[case::string("body/a.rs", r#"const A: &str = "crate::world";"#)]
    #[case::other_crates("body/a.rs", "extern crate alloc; use other::world::World;")]
    #[case::not_code("body/notes.md", "crate::world (")]
    fn looking_down_is_allowed(#[case] file: &str, #[case] source: &str) {
        assert_eq!(check(file, source).unwrap(), [""; 0]);
    }

    #[rstest]
    #[case::import("body/a.rs", "use crate::world::World;")]
    #[case::group("body/a.rs", "use crate::{error, world::World};")]
    #[case::nested_group("body/a.rs", "use {crate::{error::{A, B}, {world as w}}};")]
    #[case::field("body/a.rs", "struct A { a: crate::world::World }")]
    #[case::tuple_field("body/a.rs", "struct A(pub (crate::world::World, u8));")]
    #[case::macro_call("body/a.rs", "fn f() { vec![crate::world::f()]; }")]
    #[case::macro_body("body/a.rs", "macro_rules! m { () => { $crate::world::f() } }")]
    #[case::escape("body/a.rs", "use super::super::world::World;")]
    #[case::escape_from_mod("body/mod.rs", "use super::world::World;")]
    #[case::escape_from_deep("body/a/mod.rs", "use self::super::super::world::World;")]
    #[case::escape_in_group("body/a.rs", "use super::{Body, super::world};")]
    #[case::escape_from_inline("body/mod.rs", "mod tests { use super::super::world; }")]
    #[case::after_inline("body/mod.rs", "mod a {} mod b; fn f() { super::world::f() }")]
    fn looking_up_is_caught(#[case] file: &str, #[case] source: &str) {
        let expected = format!("{file}:2: body must not depend on world");
        assert_eq!(check(file, &format!("\n{source}")).unwrap(), [expected]);
    }

    #[rstest]
    #[case("world/a.rs", "use crate::World;", "world/a.rs:1: crate::World isn't a layer")]
    #[case("body/mod.rs", "use super::World;", "crate::World isn't a layer")]
    #[case("body/mod.rs", "use super::*;", "crate::* isn't a layer")]
    #[case("body/a.rs", "use crate as root;", "crate::self isn't a layer")]
    #[case("body/a.rs", "use crate::{self as root};", "crate::self isn't a layer")]
    #[case("limits.rs", "use crate::error::A;", "limits must not depend on error")]
    #[case("roster/a.rs", "use crate::save::A;", "roster must not depend on save")]
    #[case("host.rs", "", "host.rs has no layer")]
    #[case("actor/mod.rs", "", "actor/mod.rs has no layer")]
    fn going_round_the_layers_is_caught(
        #[case] file: &str,
        #[case] source: &str,
        #[case] expected: &str,
    ) {
        let found = check(file, source).unwrap();
        assert!(matches!(&found[..], [only] if only.contains(expected)), "{found:?}");
    }

    #[test]
    fn a_file_that_is_not_rust_is_an_error() {
        let error = check("body/broken.rs", "fn f( {").unwrap_err();
        assert!(error.to_string().contains("broken.rs"), "{error}");
    }
}
