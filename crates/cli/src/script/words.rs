//! The words that follow a step's verb: numbers, motions, ids and bytes.

use std::fmt;

use acanim_dat_schema::glam::Vec3;
use acanim_dat_schema::typos::{shortened, unknown_motion};
use acanim_dat_schema::{DataId, MotionCommand};
use acanim_runtime::wire::ServerId;
use anyhow::{Context, Result, bail, ensure};

/// Prints in its shortest form: `30`, `1.5` or `1e20`.
pub(crate) struct Number(pub(crate) f32);

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(format!("{:?}", self.0).trim_end_matches(".0"))
    }
}

pub(super) fn parse_number(text: &str) -> Result<f64> {
    let number: Option<f64> = text.replace('\u{2212}', "-").parse().ok();
    let hint = if text.contains(',') { ": write decimals with a point, as in 1.5" } else { "" };
    number
        .filter(|number| number.is_finite())
        .with_context(|| format!("\"{}\" isn't a finite number{hint}", shortened(text)))
}

pub(crate) fn parse_speed(text: &str) -> Result<f32> {
    let speed = parse_number(text)? as f32;
    ensure!(
        speed.is_finite(),
        "\"{}\" isn't finite as a speed, which has 32 bits",
        shortened(text)
    );
    Ok(speed)
}

pub(super) fn parse_real(text: &str) -> Result<f32> {
    let real = parse_number(text)? as f32;
    ensure!(real.is_finite(), "\"{}\" is too large for a number of 32 bits", shortened(text));
    Ok(real)
}

pub(super) fn parse_point([x, y, z]: [&str; 3]) -> Result<Vec3> {
    Ok(Vec3::new(parse_real(x)?, parse_real(y)?, parse_real(z)?))
}

pub(super) fn parse_id(text: &str) -> Result<ServerId> {
    let id = text.parse().map(|DataId(id)| ServerId(id));
    id.ok()
        .with_context(|| format!("\"{}\" isn't an id: write up to 8 hex digits", shortened(text)))
}

pub(super) fn parse_bytes(digits: &str) -> Result<Vec<u8>> {
    if let Some(stray) = digits.chars().find(|digit| !digit.is_ascii_hexdigit()) {
        bail!("{stray:?} isn't a hex digit: write the bytes in order, as in `00003d00 00000000`");
    }
    hex::decode(digits).context("a byte is two hex digits")
}

/// A name in any letter case, or a hex value. The error suggests the nearest name.
pub(crate) fn parse_motion(text: &str) -> Result<MotionCommand> {
    text.parse().ok().with_context(|| unknown_motion(text))
}
