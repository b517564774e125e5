//! Any text as a recording. One that is accepted has its messages in order, within its length.
#![no_main]

#[path = "../../../crates/cli/src/commands/replay/recording.rs"]
mod recording;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(recording) = recording::Recording::parse(text) {
        assert!(recording.start.is_finite() && recording.length.is_finite());
        assert!(recording.cues.is_sorted_by_key(|cue| (cue.time, cue.line)));
        for cue in recording.cues {
            assert!((0.0..=recording.length).contains(&cue.time));
            cue.message.encode().unwrap();
        }
    }
});
