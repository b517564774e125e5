//! Motions and a table's keys, which are printed in hex and may be written by name.

use super::error::{nearest, shortened};
use super::values::word;
use super::{Json, Node, Out, Parsed};
use crate::records::MotionKey;
use crate::{DataId, MotionCommand};

/// In a key, the 0 that stands for every stance or every motion.
const ANY: &str = "Any";
const KEY_FORMS: &str =
    "a stance and a motion, such as \"NonCombat Ready\" or \"Any TurnRight\", or a key in hex";

fn read_motion(node: &Node<'_>, text: &str) -> Parsed<MotionCommand> {
    text.parse().map_err(|_| {
        let nearest = nearest(text, MotionCommand::all().filter_map(MotionCommand::name));
        let advice = nearest.map_or(String::new(), |name| format!(": did you mean {name}?"));
        node.error(format!("has the unknown motion \"{}\"{advice}", shortened(text)))
    })
}

impl Json for MotionCommand {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        let text =
            word(node).ok_or_else(|| node.unlike("a motion's name or hex value, in quotes"))?;
        read_motion(node, text)
    }

    fn write(&self) -> Out {
        Out::Named(DataId(self.0).to_string(), self.to_string())
    }
}

impl Json for MotionKey {
    fn read(node: &Node<'_>) -> Parsed<Self> {
        let half = |text: &str| match text.eq_ignore_ascii_case(ANY) {
            true => Ok(MotionCommand::NONE),
            false => read_motion(node, text),
        };
        let words = word(node).unwrap_or_default().split([' ', ',', '/', ':']);
        match words.filter(|word| !word.is_empty()).collect::<Vec<_>>()[..] {
            // The name Dead is also hex.
            [key] if MotionCommand::from_name(key).is_none() => {
                key.parse().map_err(|_| node.unlike(KEY_FORMS))
            }
            [stance, motion] => match half(stance)? {
                stance if stance.is_stance() || stance == MotionCommand::NONE => {
                    Ok(Self::new(stance, half(motion)?))
                }
                other => Err(node.error(format!("starts with {other}, which isn't a stance"))),
            },
            _ => Err(node.unlike(KEY_FORMS)),
        }
    }

    fn write(&self) -> Out {
        let half =
            |half| if half == MotionCommand::NONE { ANY.to_owned() } else { format!("{half}") };
        Out::Named(self.to_string(), format!("{} {}", half(self.stance()), half(self.motion())))
    }
}
