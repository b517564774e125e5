//! Motions and a table's keys, which are printed in hex and may be written by name.
//!
//! Hex is always the number as it is stored. A name is translated to the archive's numbering.

use super::error::{nearest, shortened};
use super::values::word;
use super::{Json, Node, Out, Parsed};
use crate::records::MotionKey;
use crate::{DataId, MotionCommand, Numbering};

/// In a key, the 0 that stands for every stance or every motion.
const ANY: &str = "Any";
const KEY_FORMS: &str =
    "a stance and a motion, such as \"NonCombat Ready\" or \"Any TurnRight\", or a key in hex";

fn read_motion(node: &Node<'_>, text: &str) -> Parsed<MotionCommand> {
    if let Some(named) = MotionCommand::from_name(text) {
        let stored = node.numbering().from_final(named);
        let lacking =
            || format!("has {named}, which this archive of 2005 to 2013 has no number for");
        return stored.ok_or_else(|| node.error(lacking()));
    }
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
        Out::Motion(*self)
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
            [first, second] => {
                match half(first)? {
                    stance if stance.is_stance() || stance == MotionCommand::NONE => {
                        Ok(Self::new(stance, half(second)?))
                    }
                    _ => Err(node
                        .error(format!("starts with {}, which isn't a stance", shortened(first)))),
                }
            }
            _ => Err(node.unlike(KEY_FORMS)),
        }
    }

    fn write(&self) -> Out {
        Out::Key(*self)
    }
}

/// What a stored motion or key is called.
pub(super) fn name(value: &Out, numbering: Numbering) -> Option<String> {
    let half = |it| if it == MotionCommand::NONE { ANY.to_owned() } else { format!("{it}") };
    Some(match *value {
        Out::Motion(stored) => match numbering.to_final(stored) {
            Some(motion) => motion.to_string(),
            None => DataId(stored.0).to_string(),
        },
        Out::Key(stored) => match numbering.key_to_final(stored) {
            Some(key) => format!("{} {}", half(key.stance()), half(key.motion())),
            None => stored.to_string(),
        },
        _ => return None,
    })
}
