//! The commands, the sample's ids and the kinds of record, as a JavaScript module.

use acanim_dat_schema::{MotionCommand, RecordKind, sample};

const SAMPLE: &[(&str, u32)] = &[
    ("Human", sample::HUMAN.0),
    ("HumanTable", sample::HUMAN_TABLE.0),
    ("Walk", sample::WALK.0),
    ("RightHand", sample::RIGHT_HAND as u32),
    ("Robe", sample::ROBE.0),
    ("Armour", sample::ARMOUR.0),
    ("Door", sample::DOOR.0),
    ("Windmill", sample::WINDMILL.0),
    ("Sword", sample::SWORD.0),
    ("Arrow", sample::ARROW.0),
    ("Torch", sample::TORCH.0),
    ("Fountain", sample::FOUNTAIN.0),
];

fn constants<'a>(name: &str, about: &str, values: impl Iterator<Item = (&'a str, u32)>) -> String {
    let lines: String =
        values.map(|(name, value)| format!("  {name:?}: {value:#010x},\n")).collect();
    format!("/** {about} */\nexport const {name} = Object.freeze({{\n{lines}}});\n")
}

pub(super) fn module() -> String {
    let motions = MotionCommand::all().filter_map(|motion| Some((motion.name()?, motion.0)));
    let kinds: Vec<_> = RecordKind::ALL.iter().map(|kind| format!("{:?}", kind.name())).collect();
    [
        "// `cargo xtask js` writes this file.\n".to_owned(),
        constants("Motion", "The stances, cycles, modifiers and actions.", motions),
        constants("Sample", "Ids in the sample archive.", SAMPLE.iter().copied()),
        format!("/** @typedef {{{}}} RecordKind */\n", kinds.join(" | ")),
    ]
    .join("\n")
}
