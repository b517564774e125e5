//! Keeps `page/player/types.d.ts` equal to the types that the program sends, so that `tsc` checks the
//! page against them.

use std::collections::BTreeMap;
use std::fs;

use ts_rs::{Config, TS, TypeVisitor};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/commands/view/page/player/types.d.ts");
const HEAD: &str = "\
// What the program and the page send each other. Ids are text, as \"0x0300002D\".
// This is made from the Rust types: `UPDATE_TYPES=1 cargo test -p acanim types` writes it anew.
";

/// Collects the declaration of each type that it reaches, by name.
struct Declarations(BTreeMap<String, String>, Config);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let Self(found, config) = self;
        // A type without a path, such as a number or a list, needs no declaration.
        if T::output_path().is_some() && !found.contains_key(&T::ident(config)) {
            let docs = T::docs().unwrap_or_default();
            found.insert(T::ident(config), format!("\n{docs}export {}\n", T::decl(config)));
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_page_has_the_programs_types() {
    let mut declarations = Declarations(BTreeMap::new(), Config::new().with_large_int("number"));
    super::workbench::visit_types(&mut declarations);
    let text = HEAD.to_owned() + &String::from_iter(declarations.0.into_values());
    let text = String::from_iter(text.lines().map(|line| format!("{}\n", line.trim_end())));
    if std::env::var_os("UPDATE_TYPES").is_some() {
        fs::write(PATH, &text).unwrap();
    }
    let committed = fs::read_to_string(PATH).unwrap().replace("\r\n", "\n");
    assert!(committed == text, "{PATH} is out of date: its second line says how to renew it");
}
