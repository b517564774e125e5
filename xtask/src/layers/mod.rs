//! The rule that code depends only on lower layers: among the crates, and inside the runtime.

mod crates;
mod folders;
mod paths;

use anyhow::{Result, ensure};
pub(crate) use crates::metadata;

pub(crate) fn run() -> Result<()> {
    let workspace = crate::workspace_root();
    let metadata = metadata(workspace)?;
    let mut violations = crates::violations(&metadata);
    let in_runtime = folders::violations(&workspace.join("crates/runtime/src"))?;
    violations.extend(in_runtime.iter().map(|violation| format!("crates/runtime/src/{violation}")));
    ensure!(violations.is_empty(), "the layers are broken:\n  {}", violations.join("\n  "));
    let count = metadata.packages.len();
    println!("{count} crates and the runtime's folders, and every dependency points down");
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn layers_point_down() {
        super::run().unwrap();
    }
}
