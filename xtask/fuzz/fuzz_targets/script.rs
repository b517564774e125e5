//! Any bytes as a script. One that reads prints as a script with the same steps.
#![no_main]

#[path = "../../../crates/cli/src/script.rs"]
mod script;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(steps) = script::parse(&script::decode(bytes)) else { return };
    let printed: Vec<String> = steps.iter().map(ToString::to_string).collect();
    assert_eq!(script::parse(&printed.join("\n")).unwrap(), steps);
});
