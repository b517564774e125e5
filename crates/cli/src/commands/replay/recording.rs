//! Reads a recording. It uses nothing else of the program, so that it can be fuzzed alone.

use acanim_wire::ServerMessage;
use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;

/// The longest time from a recording's first line to its last.
const MAX_HOURS: f64 = 6.0;

/// A server's messages, in order of time.
pub(super) struct Recording {
    /// The first line's time.
    pub(super) start: f64,
    /// The seconds from then to the latest line.
    pub(super) length: f64,
    pub(super) cues: Vec<Cue>,
}

/// A message, and when it is due.
pub(super) struct Cue {
    pub(super) line: usize,
    /// In seconds from the recording's start.
    pub(super) time: f64,
    pub(super) message: ServerMessage,
}

impl Recording {
    pub(super) fn starting_at(start: f64) -> Self {
        Self { start, length: 0.0, cues: Vec::new() }
    }

    /// Reads a whole file. An error names the line.
    pub(super) fn parse(text: &str) -> Result<Self> {
        let mut recording = None;
        for (number, line) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
            // Files that were joined may have a byte-order mark in the middle.
            let line = line.trim_start_matches('\u{FEFF}').trim();
            if !line.is_empty() {
                parse_line(line)
                    .and_then(|(time, bytes)| {
                        recording.get_or_insert(Self::starting_at(time)).add(number, time, &bytes)
                    })
                    .with_context(|| format!("line {number}"))?;
            }
        }
        recording.context("the recording has no lines")
    }

    /// Adds a line. A message that isn't a server's about an object only moves the time on.
    pub(super) fn add(&mut self, line: usize, time: f64, bytes: &[u8]) -> Result<()> {
        self.length = self.length.max(time - self.start);
        ensure!(
            self.length <= MAX_HOURS * 3600.0,
            "its time is more than {MAX_HOURS} hours after the first line's: times are in seconds"
        );
        let time = self.length;
        self.cues.extend(ServerMessage::decode(bytes)?.map(|message| Cue { line, time, message }));
        Ok(())
    }
}

fn parse_line(line: &str) -> Result<(f64, Vec<u8>)> {
    let fields: Value = serde_json::from_str(line).map_err(|error| {
        // The parser saw only this line, so its own line number would mislead.
        let cause = error.to_string().replace("at line 1 column", "at column");
        anyhow!("not JSON: {cause}. A recording has one whole object on each line")
    })?;
    ensure!(fields.is_object(), "a line has to be an object with the keys `time` and `hex`");
    let time = fields["time"].as_f64().context("`time` has to be a number of seconds")?;
    let digits =
        fields["hex"].as_str().context("`hex` has to be a message's bytes, as a string")?;
    let bytes = hex::decode(String::from_iter(digits.split_whitespace())).context("`hex`")?;
    Ok((time, bytes))
}
