//! Numbers, ids, vectors and lists.

use glam::{Vec2, Vec3};
use jsonc_parser::ast::Value;

use super::{Json, Node, Out, Parsed};
use crate::id::parse_hex;
use crate::records::{Argb, BspTag, BspTree};
use crate::{
    AnimationId, DataId, Direction, Frame, GfxObjId, LocationId, MotionTableId, PlacementId,
    ScriptId, ScriptTableId, ScriptType, SetupId,
};

/// A number's text, which some tools put in quotes.
fn digits<'a>(node: &Node<'a>) -> Option<&'a str> {
    match node.value {
        Value::NumberLit(number) => Some(number.value),
        Value::StringLit(text) => Some(text.value.trim()),
        _ => None,
    }
}

/// Also `0x10`, and the `16.0` that some tools write.
fn whole_number(node: &Node<'_>) -> Option<i64> {
    let text = digits(node)?;
    match text.strip_prefix("0x") {
        Some(digits) => parse_hex(digits).ok().map(i64::from),
        None => text.parse().ok().filter(|it: &f64| it.fract() == 0.0).map(|it| it as i64),
    }
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Json for $integer {
            fn read(node: &Node<'_>) -> Parsed<Self> {
                whole_number(node).and_then(|number| number.try_into().ok()).ok_or_else(|| {
                    node.unlike(&format!("a whole number from {} to {}", Self::MIN, Self::MAX))
                })
            }

            fn write(&self) -> Out {
                Out::Plain(self.to_string())
            }
        }
    )*};
}
integers!(u8, u16, i16, u32, i32, usize);

const UNEXPLAINED_NULL: &str = "is null, and no non_finite says what it stands for: \
    write a number, \"Infinity\", \"-Infinity\" or \"NaN\"";

macro_rules! reals {
    ($($real:ty, $bits:ty, $plain_nan:literal;)*) => {$(
        impl Json for $real {
            fn read(node: &Node<'_>) -> Parsed<Self> {
                if node.is_null() {
                    let stated = node.non_finite().filter(|stated| !stated.is_null());
                    return Self::read(&stated.ok_or_else(|| node.error(UNEXPLAINED_NULL))?);
                }
                let not_a_number = || node.unlike("a number, such as 1.5");
                let text = digits(node).ok_or_else(not_a_number)?;
                let real = match (text, text.strip_prefix("NaN:0x")) {
                    ("Infinity", _) => Some(Self::INFINITY),
                    ("-Infinity", _) => Some(Self::NEG_INFINITY),
                    ("NaN", _) => Some(Self::from_bits($plain_nan)),
                    (_, Some(bits)) => {
                        <$bits>::from_str_radix(bits, 16).ok().map(Self::from_bits).filter(|it| it.is_nan())
                    }
                    _ => Some(text.parse::<Self>().map_err(|_| not_a_number())?).filter(|it| it.is_finite()),
                };
                real.ok_or_else(|| node.unlike(&format!("a number within ±{:.1e}", Self::MAX)))
            }

            fn write(&self) -> Out {
                Out::NonFinite(match *self {
                    Self::INFINITY => "Infinity".to_owned(),
                    Self::NEG_INFINITY => "-Infinity".to_owned(),
                    real if real.to_bits() == $plain_nan => "NaN".to_owned(),
                    real if real.is_nan() => format!("NaN:{:#X}", real.to_bits()),
                    // The shortest digits that read back to the same bits, as serde_json has them.
                    real => return Out::Plain(zmij::Buffer::new().format_finite(real).to_owned()),
                })
            }
        }
    )*};
}
reals! {
    f32, u32, 0x7FC0_0000;
    f64, u64, 0x7FF8_0000_0000_0000;
}

macro_rules! vectors {
    ($($name:ty, $count:literal, $layout:literal;)*) => {$(
        impl Json for $name {
            fn read(node: &Node<'_>) -> Parsed<Self> {
                let items = node.items().ok().filter(|items| items.len() == $count);
                let items = items.ok_or_else(|| node.unlike(concat!("the ", $count, " numbers ", $layout)))?;
                let mut numbers = [0.0; $count];
                for (number, item) in numbers.iter_mut().zip(items) {
                    *number = f32::read(&item)?;
                }
                Ok(numbers.into())
            }

            fn write(&self) -> Out {
                Out::List(<[f32; $count]>::from(*self).iter().map(f32::write).collect())
            }
        }
    )*};
}
vectors! {
    Vec2, 2, "[x, y]";
    Vec3, 3, "[x, y, z]";
    Frame, 7, "[x, y, z, qw, qx, qy, qz]";
}

/// The text of an id or a motion, which is in quotes or starts with `0x`. A plain number is
/// refused, since its digits could be decimal or hex.
pub(super) fn word<'a>(node: &Node<'a>) -> Option<&'a str> {
    match node.value {
        Value::StringLit(text) => Some(text.value.trim()),
        Value::NumberLit(number) => Some(number.value).filter(|text| text.starts_with("0x")),
        _ => None,
    }
}

macro_rules! hex_numbers {
    ($($name:ident),*) => {$(
        impl Json for $name {
            fn read(node: &Node<'_>) -> Parsed<Self> {
                let number = word(node).and_then(|text| text.parse().ok());
                number.ok_or_else(|| node.unlike("up to 8 hex digits in quotes, such as \"0x0300002D\""))
            }

            fn write(&self) -> Out {
                Out::text(self)
            }
        }
    )*};
}
hex_numbers!(DataId, GfxObjId, SetupId, AnimationId, MotionTableId, ScriptId, ScriptTableId, Argb);

macro_rules! wrappers {
    ($($name:ident.$inner:tt),*) => {$(
        impl Json for $name {
            fn read(node: &Node<'_>) -> Parsed<Self> {
                Ok(Self { $inner: Json::read(node)? })
            }

            fn write(&self) -> Out {
                self.$inner.write()
            }
        }
    )*};
}
wrappers!(PlacementId.0, LocationId.0, ScriptType.0, Direction.0, BspTree.nodes);

impl Json for BspTag {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        node.text()?.to_owned().try_into().map_err(|_| node.unlike("four Latin-1 characters"))
    }

    fn write(&self) -> Out {
        Out::Text((*self).into())
    }
}

impl<T: Json> Json for Vec<T> {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        node.items()?.map(|item| T::read(&item)).collect()
    }

    fn write(&self) -> Out {
        Out::List(self.iter().map(T::write).collect())
    }
}

impl<T: Json> Json for Option<T> {
    const ABSENT: Option<Self> = Some(None);

    fn read(node: &Node<'_>) -> Parsed<Self> {
        (!node.is_null()).then(|| T::read(node)).transpose()
    }

    fn write(&self) -> Out {
        self.as_ref().map_or_else(|| Out::Plain("null".to_owned()), T::write)
    }
}
