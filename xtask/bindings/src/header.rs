//! The C header.

use std::path::Path;

use anyhow::Result;
use cbindgen::{Builder, Config, DocumentationStyle, Language, RenameRule, Style};

use crate::{FLAGS, PASSED_IN};

const OPENING: &str = "\
// The C ABI of acanim, which docs/bindings.md explains. `cargo xtask bindings` writes this file.
//
// A pointer may be null only where its function says so. An array may be null if it is empty.";

pub(crate) fn generate(source: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let builder = Builder::new().with_config(config()).with_src(source.join("lib.rs"));
    builder.generate()?.write(&mut bytes);
    // cbindgen has one prefix for types and constants.
    let header = String::from_utf8(bytes)?.replace("AcanimABI_VERSION", "ACANIM_ABI_VERSION");
    // An enum of C may hold any number, and so needs nothing to stand for it.
    Ok(PASSED_IN.iter().fold(header, |text, name| text.replace(&format!("{name}Number"), name)))
}

fn config() -> Config {
    let mut config = Config {
        language: Language::C,
        cpp_compat: true,
        style: Style::Both,
        documentation_style: DocumentationStyle::C99,
        usize_is_size_t: true,
        header: Some(OPENING.into()),
        include_guard: Some("ACANIM_H".into()),
        no_includes: true,
        sys_includes: ["stdbool.h", "stddef.h", "stdint.h"].map(String::from).into(),
        includes: vec!["acanim_names.h".into()],
        ..Config::default()
    };
    config.export.prefix = Some("Acanim".into());
    config.export.include = PASSED_IN.into_iter().chain(FLAGS).map(String::from).collect();
    config.export.exclude = PASSED_IN.map(|name| format!("{name}Number")).into();
    config.enumeration.rename_variants = RenameRule::QualifiedScreamingSnakeCase;
    config
}
