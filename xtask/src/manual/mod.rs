//! Builds and runs the manual's Rust programs as a reader would: with the manifest that stands above
//! each on its page, and with nothing added to that.

#[cfg(test)]
mod links;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::process::{cargo, output_of, slashed, write_manifest};
use crate::workspace_root;

/// Where the manual's manifests expect the checkout to be.
const CHECKOUT: &str = "../acanim";

#[derive(Debug, PartialEq)]
struct Program {
    /// Its page and line, such as `rust-14`.
    name: String,
    manifest: String,
    code: String,
}

/// All builds go into `target`, so that they share what they depend on.
pub(crate) fn run(target: &Path) -> Result<()> {
    let mut by_manifest = BTreeMap::<String, Vec<Program>>::new();
    for page in pages()? {
        let name = page.file_stem().context("a page has a name")?.to_string_lossy();
        for program in programs(&name.to_lowercase(), &fs::read_to_string(&page)?)? {
            by_manifest.entry(program.manifest.clone()).or_default().push(program);
        }
    }
    ensure!(!by_manifest.is_empty(), "the manual has no Rust program");
    by_manifest.iter().try_for_each(|(manifest, programs)| run_package(manifest, programs, target))
}

fn pages() -> Result<Vec<PathBuf>> {
    let mut pages = vec![workspace_root().join("README.md")];
    for entry in fs::read_dir(workspace_root().join("docs"))? {
        pages.push(entry?.path());
    }
    pages.retain(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.sort();
    Ok(pages)
}

/// A page's `rust` blocks, each with the last `toml` block before it.
fn programs(page: &str, text: &str) -> Result<Vec<Program>> {
    let (mut programs, mut manifest) = (Vec::new(), None);
    let mut events = Parser::new(text).into_offset_iter();
    while let Some((event, range)) = events.next() {
        let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event else { continue };
        let pieces = events.by_ref().map_while(|(event, _)| match event {
            Event::Text(piece) => Some(piece.into_string()),
            _ => None,
        });
        let code: String = pieces.collect();
        if info.starts_with("toml") {
            manifest = Some(code);
        } else if info.starts_with("rust") {
            let name = format!("{page}-{}", text[..range.start].matches('\n').count() + 1);
            let manifest =
                manifest.clone().with_context(|| format!("{name} follows no manifest"))?;
            programs.push(Program { name, manifest, code });
        }
    }
    Ok(programs)
}

/// Each manifest is a package of its own, so that it can't borrow another's features.
fn run_package(manifest: &str, programs: &[Program], target: &Path) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let manifest = manifest.replace(CHECKOUT, &slashed(workspace_root()));
    let sources = write_manifest(folder.path(), &manifest)?;
    for Program { name, code, .. } in programs {
        fs::write(sources.join(format!("{name}.rs")), code)?;
        let mut run = cargo(folder.path());
        run.args(["run", "--quiet", "--bin", name, "--target-dir"]).arg(target);
        ensure!(!output_of(&mut run)?.is_empty(), "the manual's program {name} printed nothing");
        println!("manual: {name} runs");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::latest_manifest("```toml\nx\n```\n```toml\nm\n```\n```rust\nc\n```\n", "page-7")]
    #[case::other_language("```toml\nm\n```\n```sh\nx\n```\n```rust\nc\n```\n", "page-7")]
    #[case::in_a_list("```toml\nm\n```\n1. Run:\n\n   ```rust\n   c\n   ```\n", "page-6")]
    #[case::marked_to_be_ignored("```toml\nm\n```\n```rust,ignore\nc\n```\n", "page-4")]
    fn a_rust_block_is_a_program_with_the_manifest_above_it(
        #[case] text: &str,
        #[case] name: &str,
    ) {
        let expected = Program { name: name.into(), manifest: "m\n".into(), code: "c\n".into() };
        assert_eq!(programs("page", text).unwrap(), [expected]);
    }

    #[test]
    fn a_program_without_a_manifest_is_an_error() {
        let error = programs("page", "```rust\nc\n```\n").unwrap_err();
        assert_eq!(error.to_string(), "page-1 follows no manifest");
    }
}
