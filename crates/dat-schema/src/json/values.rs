//! Numbers, ids and motions, in each of the ways that people and tools write them.

use std::str::FromStr;

use jsonc_parser::ast::Value;

use super::{Node, Parsed};
use crate::MotionCommand;
use crate::id::parse_hex;
use crate::records::MotionKey;
use crate::typos::{shortened, unknown_motion};

/// In a key, the name of the 0 that stands for every stance or every motion.
pub(super) const ANY: &str = "Any";
const KEY_FORMS: &str =
    "a stance and a motion, such as \"NonCombat Ready\" or \"Any TurnRight\", or a key in hex";
const UNEXPLAINED_NULL: &str = "is null, and no non_finite says what it stands for: \
    write a number, \"Infinity\", \"-Infinity\" or \"NaN\"";

/// `f32` or `f64`.
pub(super) trait Real: Copy + FromStr + Into<f64> + zmij::Float {
    const MAX: f64;
    /// The bits that a plain `"NaN"` stands for. Rust's own NaN may differ between platforms.
    const PLAIN_NAN: u64;

    fn bits(self) -> u64;
    fn with_bits(bits: u64) -> Option<Self>;
}

macro_rules! reals {
    ($($real:ty = $plain_nan:literal),*) => {$(
        impl Real for $real {
            const MAX: f64 = <$real>::MAX as f64;
            const PLAIN_NAN: u64 = $plain_nan;

            fn bits(self) -> u64 {
                self.to_bits().into()
            }

            fn with_bits(bits: u64) -> Option<Self> {
                bits.try_into().ok().map(Self::from_bits)
            }
        }
    )*};
}
reals!(f32 = 0x7FC0_0000, f64 = 0x7FF8_0000_0000_0000);

impl<'a> Node<'a> {
    /// A number's text, which some tools put in quotes.
    fn digits(&self) -> Option<&'a str> {
        match self.value {
            Value::NumberLit(number) => Some(number.value),
            Value::StringLit(text) => Some(text.value.trim()),
            _ => None,
        }
    }

    /// The text of an id or a motion, which is in quotes or starts with `0x`. A plain number is
    /// refused, since its digits could be decimal or hex.
    fn word(&self) -> Option<&'a str> {
        self.digits().filter(|text| self.value.as_string_lit().is_some() || text.starts_with("0x"))
    }

    /// Also reads `0x10`, and the `16.0` that some tools write.
    pub(super) fn integer(&self, min: i128, max: i128) -> Parsed<i64> {
        let number = self.digits().and_then(|text| match text.strip_prefix("0x") {
            Some(digits) => parse_hex(digits).ok().map(i64::from),
            None => text.parse().ok().filter(|it: &f64| it.fract() == 0.0).map(|it| it as i64),
        });
        let number = number.filter(|&number| (min..=max).contains(&number.into()));
        number.ok_or_else(|| self.unlike(&format!("a whole number from {min} to {max}")))
    }

    pub(super) fn real<R: Real>(&self) -> Parsed<R> {
        if self.is_null() {
            let stated = self.non_finite().filter(|stated| !stated.is_null());
            return stated.ok_or_else(|| self.error(UNEXPLAINED_NULL))?.real();
        }
        let not_a_number = || self.unlike("a number, such as 1.5");
        let text = self.digits().ok_or_else(not_a_number)?;
        let real = match (text, text.strip_prefix("NaN:0x")) {
            ("Infinity" | "-Infinity", _) => text.parse().ok(),
            ("NaN", _) => R::with_bits(R::PLAIN_NAN),
            (_, Some(bits)) => {
                let bits = u64::from_str_radix(bits, 16).ok();
                bits.and_then(R::with_bits).filter(|&it| it.into().is_nan())
            }
            _ => Some(text.parse::<R>().map_err(|_| not_a_number())?)
                .filter(|&it| it.into().is_finite()),
        };
        real.ok_or_else(|| self.unlike(&format!("a number within ±{:.1e}", R::MAX)))
    }

    pub(super) fn is_null(&self) -> bool {
        matches!(self.value, Value::NullKeyword(_))
    }

    pub(super) fn hex(&self) -> Parsed<u32> {
        let number = self.word().and_then(|text| parse_hex(text).ok());
        number.ok_or_else(|| self.unlike("up to 8 hex digits in quotes, such as \"0x0300002D\""))
    }

    pub(super) fn motion(&self) -> Parsed<MotionCommand> {
        let wanted = "a motion's name or hex value, in quotes";
        self.motion_in(self.word().ok_or_else(|| self.unlike(wanted))?)
    }

    /// Hex is the number as it is stored. A name is translated to the archive's numbering.
    fn motion_in(&self, text: &str) -> Parsed<MotionCommand> {
        if let Some(named) = MotionCommand::from_name(text) {
            let lacking =
                || format!("has {named}, which this archive of 2005 to 2013 has no number for");
            return self.numbering.from_final(named).ok_or_else(|| self.error(lacking()));
        }
        text.parse().map_err(|_| self.error(format!("has the {}", unknown_motion(text))))
    }

    pub(super) fn motion_key(&self) -> Parsed<MotionKey> {
        let half = |text: &str| match text.eq_ignore_ascii_case(ANY) {
            true => Ok(MotionCommand::NONE),
            false => self.motion_in(text),
        };
        let words = self.word().unwrap_or_default().split([' ', ',', '/', ':']);
        match words.filter(|word| !word.is_empty()).collect::<Vec<_>>()[..] {
            // The name Dead is also hex.
            [key] if MotionCommand::from_name(key).is_none() => {
                key.parse().map_err(|_| self.unlike(KEY_FORMS))
            }
            [first, second] => {
                let (stance, shown) = (half(first)?, shortened(first));
                if !stance.is_stance() && stance != MotionCommand::NONE {
                    return Err(self.error(format!("starts with {shown}, which isn't a stance")));
                }
                Ok(MotionKey::new(stance, half(second)?))
            }
            _ => Err(self.unlike(KEY_FORMS)),
        }
    }
}

/// Whether two names differ at most in letter case, underscores and the spaces around them.
pub(super) fn is_same_word(first: &str, second: &str) -> bool {
    let letters = |word: &str| word.trim().replace('_', "").to_ascii_lowercase();
    letters(first) == letters(second)
}
