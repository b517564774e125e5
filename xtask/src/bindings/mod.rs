//! Keeps the generated C header and C# declarations in step with the C ABI.

mod names;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::process::{cargo, output_of};
use crate::workspace_root;

const C_FOLDER: &str = "crates/capi/include";
const CSHARP_FOLDER: &str = "bindings/dotnet/Acanim/Generated";

/// A path in the workspace, and what it should hold.
type File = (String, String);

pub(crate) fn run(check: bool) -> Result<()> {
    let mut files = declarations()?;
    files.extend(names());
    if check {
        ensure_fresh(workspace_root(), &files)?;
        println!("{} generated files are up to date", files.len());
        return Ok(());
    }
    for (path, text) in files {
        fs::write(workspace_root().join(&path), text).with_context(|| path.clone())?;
        println!("wrote {path}");
    }
    Ok(())
}

fn names() -> [File; 2] {
    [
        (format!("{C_FOLDER}/acanim_names.h"), names::for_c()),
        (format!("{CSHARP_FOLDER}/Names.g.cs"), names::for_csharp()),
    ]
}

fn declarations() -> Result<Vec<File>> {
    let scratch = tempfile::tempdir()?;
    let mut generator = cargo(workspace_root());
    generator.args(["run", "--quiet", "--package", "acanim-bindings", "--features", "generate"]);
    // Optimising the generators takes far longer than they run for.
    generator.args(["--config", "profile.dev.opt-level=0", "--"]).arg(scratch.path());
    output_of(&mut generator)?;
    [(C_FOLDER, "acanim.h"), (CSHARP_FOLDER, "Native.g.cs"), (CSHARP_FOLDER, "Types.g.cs")]
        .into_iter()
        .map(|(folder, name)| {
            Ok((format!("{folder}/{name}"), fs::read_to_string(scratch.path().join(name))?))
        })
        .collect()
}

fn ensure_fresh(root: &Path, files: &[File]) -> Result<()> {
    let is_stale =
        |(path, text): &&File| fs::read_to_string(root.join(path)).ok().as_ref() != Some(text);
    let stale: Vec<_> = files.iter().filter(is_stale).map(|(path, _)| path.as_str()).collect();
    ensure!(stale.is_empty(), "run `cargo xtask bindings`, for {}", stale.join(" and "));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_names_are_up_to_date() {
        ensure_fresh(workspace_root(), &names()).unwrap();
    }

    #[test]
    fn a_changed_or_missing_file_is_stale() {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join("same"), "new").unwrap();
        fs::write(root.path().join("changed"), "old").unwrap();
        let files = ["same", "changed", "missing"].map(|path| (path.into(), "new".into()));
        assert_eq!(
            ensure_fresh(root.path(), &files).unwrap_err().to_string(),
            "run `cargo xtask bindings`, for changed and missing"
        );
    }
}
