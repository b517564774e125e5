//! The script reader. It uses nothing else of the program, so that it can be fuzzed alone.

use std::fmt;

use acanim_dat_schema::MotionCommand;
use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

pub(crate) const FRAMES_A_SECOND: f64 = 30.0;
/// The longest that a script's waits may add up to: an hour.
pub(crate) const MAX_SECONDS: f64 = 3600.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Step {
    Do(MotionCommand, f32),
    Stop(MotionCommand),
    StopAll,
    Press(MotionCommand, f32),
    Release(MotionCommand),
    Run(bool),
    /// A number of frames.
    Wait(u32),
}

impl Step {
    pub(crate) fn wait(seconds: f64) -> Self {
        Self::Wait((seconds * FRAMES_A_SECOND).round() as u32)
    }

    /// Whether it goes through the interpreter, unless it is a wait.
    fn is_key(self) -> Option<bool> {
        match self {
            Self::Do(..) | Self::Stop(_) | Self::StopAll => Some(false),
            Self::Press(..) | Self::Release(_) | Self::Run(_) => Some(true),
            Self::Wait(_) => None,
        }
    }
}

/// The step as a script would have it.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Do(motion, 1.0) => write!(f, "do {motion}"),
            Self::Do(motion, speed) => write!(f, "do {motion} {}", Number(speed)),
            Self::Stop(motion) => write!(f, "stop {motion}"),
            Self::StopAll => write!(f, "stop-all"),
            Self::Press(motion, 1.0) => write!(f, "press {motion}"),
            Self::Press(motion, speed) => write!(f, "press {motion} {}", Number(speed)),
            Self::Release(motion) => write!(f, "release {motion}"),
            Self::Run(held) => write!(f, "run {}", if held { "on" } else { "off" }),
            Self::Wait(frames) => write!(f, "wait {}", f64::from(frames) / FRAMES_A_SECOND),
        }
    }
}

/// Prints in its shortest form: `30`, `1.5` or `1e20`.
pub(crate) struct Number(pub(crate) f32);

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(format!("{:?}", self.0).trim_end_matches(".0"))
    }
}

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

/// Reads a whole script. An error names the line.
pub(crate) fn parse(text: &str) -> Result<Vec<Step>> {
    // Files that were joined may have a mark in the middle, and DOS ends one with Ctrl-Z.
    let text = text.replace("\r\n", "\n").replace(['\u{FEFF}', '\u{1A}'], " ");
    let mut reader = Reader::default();
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        let code = line.split('#').next().unwrap_or_default();
        code.split(';')
            .try_for_each(|step| reader.add(step, number))
            .with_context(|| format!("line {number}"))?;
    }
    Ok(reader.steps)
}

#[derive(Default)]
struct Reader {
    steps: Vec<Step>,
    frames: f64,
    /// The first step that isn't a wait, and its line.
    first_motion: Option<(Step, usize)>,
}

impl Reader {
    fn add(&mut self, text: &str, line: usize) -> Result<()> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let Some((verb, arguments)) = words.split_first() else { return Ok(()) };
        let step = parse_step(verb, arguments)?;
        if let Step::Wait(frames) = step {
            self.frames += f64::from(frames);
            ensure!(
                self.frames <= MAX_SECONDS * FRAMES_A_SECOND,
                "the waits add up to more than the limit of {MAX_SECONDS} seconds"
            );
        } else {
            let (first, first_line) = *self.first_motion.get_or_insert((step, line));
            ensure!(
                step.is_key() == first.is_key(),
                "can't mix `{step}` with `{first}` on line {first_line}: use either do, stop and stop-all, or press, release and run"
            );
        }
        self.steps.push(step);
        Ok(())
    }
}

fn parse_step(verb: &str, arguments: &[&str]) -> Result<Step> {
    let speed = || arguments.get(1).map_or(Ok(1.0), |text| parse_speed(text));
    Ok(match (verb.to_ascii_lowercase().as_str(), arguments) {
        ("do", [motion] | [motion, _]) => Step::Do(parse_motion(motion)?, speed()?),
        ("press", [motion] | [motion, _]) => Step::Press(parse_motion(motion)?, speed()?),
        ("stop", [motion]) => Step::Stop(parse_motion(motion)?),
        ("release", [motion]) => Step::Release(parse_motion(motion)?),
        ("stop-all", []) => Step::StopAll,
        ("run", [state]) if state.eq_ignore_ascii_case("on") => Step::Run(true),
        ("run", [state]) if state.eq_ignore_ascii_case("off") => Step::Run(false),
        ("wait", [seconds]) => {
            let seconds = parse_number(seconds)?;
            ensure!(seconds >= 0.0, "a wait can't be negative");
            Step::wait(seconds)
        }
        (verb @ ("do" | "press"), _) => bail!("expected `{verb} MOTION [SPEED]`"),
        (verb @ ("stop" | "release"), _) => bail!("expected `{verb} MOTION`"),
        ("stop-all", _) => bail!("expected nothing after `stop-all`"),
        ("run", _) => bail!("expected `run on` or `run off`"),
        ("wait", _) => bail!("expected `wait SECONDS`"),
        _ => bail!(
            "unknown step {:?}: the steps are do, stop, stop-all, press, release, run and wait",
            shortened(verb)
        ),
    })
}

fn parse_number(text: &str) -> Result<f64> {
    let number: Option<f64> = text.replace('\u{2212}', "-").parse().ok();
    let hint = if text.contains(',') { ": write decimals with a point, as in 1.5" } else { "" };
    number
        .filter(|number| number.is_finite())
        .with_context(|| format!("{:?} isn't a finite number{hint}", shortened(text)))
}

pub(crate) fn parse_speed(text: &str) -> Result<f32> {
    let speed = parse_number(text)? as f32;
    ensure!(speed.is_finite(), "{:?} isn't finite as a speed, which has 32 bits", shortened(text));
    Ok(speed)
}

/// A name in any letter case, or a hex value. The error suggests the nearest names.
pub(crate) fn parse_motion(text: &str) -> Result<MotionCommand> {
    text.parse().ok().with_context(|| {
        let (text, typed) = (shortened(text), shortened(text).to_lowercase());
        let likeness = |name: &str| strsim::jaro_winkler(&typed, &name.to_lowercase());
        let mut names: Vec<(f64, &str)> = MotionCommand::all()
            .filter_map(MotionCommand::name)
            .map(|name| (likeness(name), name))
            .collect();
        names.sort_by(|a, b| b.0.total_cmp(&a.0));
        let nearest: Vec<&str> = names.iter().take(3).map(|&(_, name)| name).collect();
        format!("unknown motion {text:?}: the nearest names are {}", nearest.join(", "))
    })
}

/// Enough of a word for a message, as a file that isn't a script may be one long word.
fn shortened(word: &str) -> String {
    word.chars().take(40).collect()
}

#[cfg(test)]
mod tests {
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
            parse(&decode(&bytes)).unwrap(),
            [Step::Do(run, 1.5), Step::Wait(15), Step::Stop(run), Step::StopAll]
        );
    }

    #[rstest]
    #[case("\r\n\r\njump", "line 3: unknown step \"jump\"")]
    #[case(
        "do RunFoward",
        "line 1: unknown motion \"RunFoward\": the nearest names are RunForward"
    )]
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
    fn a_bad_line_is_named(#[case] text: &str, #[case] expected: &str) {
        let message = format!("{:#}", parse(text).unwrap_err());
        assert!(message.starts_with(expected), "{message}");
    }
}
