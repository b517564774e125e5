//! Any bytes as a script. One that reads prints as a script with the same steps.
#![no_main]

#[allow(dead_code, unused_imports, reason = "some of it serves only the rest of the program")]
#[path = "../../../crates/cli/src/script/mod.rs"]
mod script;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let parse = |text: &str| script::parse(text, script::FrameRate::TICKS);
    let Ok(steps) = parse(&script::decode(bytes)) else { return };
    let printed: Vec<String> = steps.iter().map(ToString::to_string).collect();
    assert_eq!(parse(&printed.join("\n")).unwrap(), steps);
});
