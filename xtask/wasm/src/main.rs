//! Does the work of the `wasm-bindgen` program, which would otherwise have to be installed in exactly
//! the version of the crate. Its arguments are a module, and the folder to write to.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("name a module and a folder");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("acanim").web(true)?.typescript(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)
}
