//! Any bytes as a glTF file. One that is accepted gives a pose for each keyframe, and finite steps.
#![no_main]

#[path = "../../../crates/cli/src/axes.rs"]
mod axes;
#[allow(dead_code, unused_imports, reason = "some of it serves only the rest of the program")]
#[path = "../../../crates/cli/src/commands/import/file/mod.rs"]
mod file;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Each buffer that it names is the file itself.
    let Ok(file) = file::File::parse(bytes, |_| Ok(bytes.to_vec())) else { return };
    let Ok(take) = file.take(&[]) else { return };
    let shapes = take.cast.parts.values().filter_map(|&node| file.shape(node).ok());
    let carriers: Vec<usize> = shapes.map(|shape| shape.carrier).collect();
    assert!(take.keys_per_second().is_none_or(|rate| rate > 0.0));
    let Ok(samples) = take.sample(&carriers) else { return };
    assert_eq!(samples.steps.len(), take.keyframe_count());
    assert_eq!(samples.poses.len(), take.keyframe_count() + 1);
    assert!(samples.steps.iter().all(|step| step.is_finite()));
});
