//! The rule that a crate depends only on lower layers.

use anyhow::Result;
use cargo_metadata::{Metadata, MetadataCommand};

/// Lowest first.
const LAYERS: &[&str] = &[
    "acanim-dat-schema",
    "acanim-wire",
    "acanim-csequence",
    "acanim-motiontable",
    "acanim-movement",
    "acanim-hooks",
    "acanim-runtime",
    "acanim-presenter",
    "acanim-appearance",
    "acanim-particles",
    "acanim-client",
    "acanim-capi",
    "acanim-js",
    "acanim",
    "acanim-bindings",
    "acanim-wasm-glue",
    "acanim-digest",
    "xtask",
];

pub(crate) fn metadata(workspace: &std::path::Path) -> Result<Metadata> {
    Ok(MetadataCommand::new().current_dir(workspace).no_deps().exec()?)
}

pub(super) fn violations(metadata: &Metadata) -> Vec<String> {
    let layer = |name: &str| LAYERS.iter().position(|&layer| layer == name);
    let mut violations = Vec::new();
    for package in &metadata.packages {
        let Some(own) = layer(&package.name) else {
            violations.push(format!("{} has no layer", package.name));
            continue;
        };
        let upward =
            package.dependencies.iter().filter(|dependency| layer(&dependency.name) > Some(own));
        violations.extend(upward.map(|it| {
            format!("{} must not depend on {} ({} dependency)", package.name, it.name, it.kind)
        }));
    }
    violations
}

#[cfg(test)]
mod tests {
    use std::fs;

    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case(
        "acanim-csequence",
        "dependencies",
        "acanim-csequence must not depend on acanim-runtime (normal dependency)"
    )]
    #[case(
        "acanim-csequence",
        "dev-dependencies",
        "acanim-csequence must not depend on acanim-runtime (dev dependency)"
    )]
    #[case(
        "acanim-hooks",
        "build-dependencies",
        "acanim-hooks must not depend on acanim-runtime (build dependency)"
    )]
    #[case("stranger", "dependencies", "stranger has no layer")]
    fn a_broken_workspace_is_caught(
        #[case] name: &str,
        #[case] section: &str,
        #[case] expected: &str,
    ) {
        let workspace = tempfile::tempdir().unwrap();
        let edge =
            format!("[{section}]\nrenamed = {{ package = 'acanim-runtime', path = '../b' }}");
        for (folder, name, rest) in [("a", name, edge.as_str()), ("b", "acanim-runtime", "")] {
            let folder = workspace.path().join(folder);
            fs::create_dir_all(folder.join("src")).unwrap();
            fs::write(folder.join("src/lib.rs"), "").unwrap();
            fs::write(
                folder.join("Cargo.toml"),
                format!("[package]\nname = '{name}'\nedition = '2024'\n{rest}"),
            )
            .unwrap();
        }
        fs::write(
            workspace.path().join("Cargo.toml"),
            "[workspace]\nresolver = '3'\nmembers = ['a', 'b']",
        )
        .unwrap();
        assert_eq!(violations(&metadata(workspace.path()).unwrap()), [expected]);
    }
}
