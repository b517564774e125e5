//! The script reader. It uses nothing else of the program, so that it can be fuzzed alone.

mod rate;
mod step;
mod words;

use anyhow::{Context, Result, ensure};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
pub(crate) use rate::FrameRate;
pub(crate) use step::Step;
pub(crate) use words::{Number, parse_motion, parse_speed};

/// The longest that a script's waits may add up to: an hour,
const MAX_SECONDS: f64 = 3600.0;
/// and this many frames, which only a rate above 277 a second reaches sooner.
const MAX_FRAMES: u32 = 1_000_000;

/// A script file's text. Bytes that aren't text become U+FFFD, which does no harm in a comment.
pub(crate) fn decode(bytes: &[u8]) -> String {
    // A byte-order mark overrules this guess.
    let encoding = match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => UTF_8,
    };
    encoding.decode(bytes).0.into_owned()
}

/// Reads a whole script that will be played at `rate`. An error names the line.
pub(crate) fn parse(text: &str, rate: FrameRate) -> Result<Vec<Step>> {
    // Files that were joined may have a mark in the middle, and DOS ends one with Ctrl-Z.
    let text = text.replace("\r\n", "\n").replace(['\u{FEFF}', '\u{1A}'], " ");
    let mut reader = Reader { rate, steps: Vec::new(), frames: 0, first_motion: None };
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        let code = line.split('#').next().unwrap_or_default();
        code.split(';')
            .try_for_each(|step| reader.add(step, number))
            .with_context(|| format!("line {number}"))?;
    }
    Ok(reader.steps)
}

struct Reader {
    rate: FrameRate,
    steps: Vec<Step>,
    frames: u32,
    /// The first step that isn't a wait, and its line.
    first_motion: Option<(Step, usize)>,
}

impl Reader {
    fn add(&mut self, text: &str, line: usize) -> Result<()> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let Some((verb, arguments)) = words.split_first() else { return Ok(()) };
        let step = Step::parse(verb, arguments)?;
        if let Step::Wait(seconds) = step {
            self.add_wait(seconds)?;
        } else {
            let (first, first_line) = self.first_motion.get_or_insert_with(|| (step.clone(), line));
            ensure!(
                step.is_direct() == first.is_direct(),
                "can't mix `{step}` with `{first}` on line {first_line}: do, stop and stop-all drive the table directly, and the other steps go through the interpreter"
            );
        }
        self.steps.push(step);
        Ok(())
    }

    fn add_wait(&mut self, seconds: f64) -> Result<()> {
        self.frames = self.frames.saturating_add(self.rate.frames_in(seconds));
        ensure!(
            self.frames <= self.rate.frames_in(MAX_SECONDS),
            "the waits add up to more than the limit of {MAX_SECONDS} seconds"
        );
        ensure!(
            self.frames <= MAX_FRAMES,
            "at {} frames a second, the waits add up to more than the limit of {MAX_FRAMES} frames",
            self.rate
        );
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use acanim_dat_schema::MotionCommand;
    use rstest::rstest;

    use super::*;

    const PLAIN: &str = "# a café\ndo RunForward 1.5\nwait 0.51; stop 0x44000007\nstop-all\n";

    fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    }

    #[rstest]
    #[case::plain(PLAIN.into())]
    #[case::crlf(PLAIN.replace('\n', "\r\n").into())]
    #[case::cr(PLAIN.replace('\n', "\r").into())]
    #[case::byte_order_mark(format!("\u{FEFF}{PLAIN}").into())]
    #[case::powershell(utf16(&format!("\u{FEFF}{PLAIN}").replace('\n', "\r\n"), u16::to_le_bytes))]
    #[case::utf16_big_endian(utf16(&format!("\u{FEFF}{PLAIN}"), u16::to_be_bytes))]
    #[case::utf16_without_a_mark(utf16(PLAIN, u16::to_le_bytes))]
    #[case::latin1(PLAIN.chars().map(|letter| letter as u8).collect())]
    #[case::tabs_and_blank_lines(PLAIN.replace(' ', "\t ").replace('\n', " ;\n\n\t").into())]
    #[case::upper_case(PLAIN.to_uppercase().into())]
    fn a_script_reads_the_same_however_it_was_saved(#[case] bytes: Vec<u8>) {
        let run = MotionCommand::RUN_FORWARD;
        assert_eq!(
            parse(&decode(&bytes), FrameRate::TICKS).unwrap(),
            [Step::Do(run, 1.5), Step::Wait(0.51), Step::Stop(run), Step::StopAll]
        );
    }

    #[rstest]
    #[case("\r\n\r\nhop", "line 3: unknown step \"hop\": the steps are wait, do, ")]
    #[case("do RunFoward", "line 1: unknown motion \"RunFoward\": did you mean RunForward?")]
    #[case("do", "line 1: expected `do MOTION [SPEED]`")]
    #[case("do Wave 1 2", "line 1: expected `do MOTION [SPEED]`")]
    #[case("do Wave NaN", "line 1: \"NaN\" isn't a finite number")]
    #[case("do Wave 1e39", "line 1: \"1e39\" isn't finite as a speed")]
    #[case("wait 1,5", "line 1: \"1,5\" isn't a finite number: write decimals with a point")]
    #[case("wait -1", "line 1: a wait can't be negative")]
    #[case("wait 1e30", "line 1: the waits add up to more than the limit of 3600 seconds")]
    #[case("wait 3600\nwait 0.1", "line 2: the waits add up")]
    #[case("run fast", "line 1: expected `run on` or `run off`")]
    #[case("do Wave\nwait 1\nrun on", "line 3: can't mix `run on` with `do Wave` on line 1")]
    #[case("jump; do Wave", "line 1: can't mix `do Wave` with `jump` on line 1")]
    #[case("auto-run on", "line 1: expected nothing after `auto-run`")]
    #[case("Place 1 2", "line 1: expected `place X Y Z [HEADING]`")]
    #[case("move-to 1 1e39", "line 1: \"1e39\" is too large")]
    #[case("follow me", "line 1: \"me\" isn't an id")]
    #[case("jump 1.5", "line 1: a jump's extent is from 0 to 1")]
    #[case("message", "line 1: expected `message HEX`")]
    #[case("message 0x00003d00", "line 1: 'x' isn't a hex digit")]
    #[case("message 00003d00 0000000", "line 1: a byte is two hex digits")]
    fn a_bad_line_is_named(#[case] text: &str, #[case] expected: &str) {
        let message = format!("{:#}", parse(text, FrameRate::TICKS).unwrap_err());
        assert!(message.starts_with(expected), "{message}");
    }

    #[rstest]
    #[case("KEY-DOWN walkforward 1.50", "key-down WalkForward 1.5")]
    #[case("key-up 45000005", "key-up WalkForward")]
    #[case("message 00 00 3D00  00000000", "message 00003d0000000000")]
    #[case("place 1.0 −2 3", "place 1 -2 3")]
    #[case("place 1 2 3 90.0", "place 1 2 3 90")]
    #[case("target a 1 2 3", "target 0x0000000A 1 2 3")]
    #[case("follow 0x50000001", "follow 0x50000001")]
    #[case("move-to +1 .5", "move-to 1 0.5")]
    #[case("jump 1", "jump")]
    #[case("jump 0.5", "jump 0.5")]
    fn a_step_prints_in_its_plain_form(#[case] typed: &str, #[case] plain: &str) {
        assert_eq!(parse(typed, FrameRate::TICKS).unwrap()[0].to_string(), plain);
    }
}
