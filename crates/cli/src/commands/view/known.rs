//! The few records that have names. An archive holds none, so these are the sample's, and the
//! human's, whose ids the game shares.

use std::sync::LazyLock;

use acanim_dat_schema::{DataId, RecordSet, RecordSource, sample};
use anyhow::Result;

use crate::playback::Subject;
use crate::source::Source;

const EVERYWHERE: [(u32, &str); 2] = [(sample::HUMAN.0, "Human"), (sample::HUMAN_TABLE.0, "Human")];
const IN_THE_SAMPLE: [(u32, &str); 10] = [
    (sample::DOOR.0, "Door"),
    (sample::DOOR_TABLE.0, "Door"),
    (sample::WINDMILL.0, "Windmill"),
    (sample::SWORD.0, "Sword"),
    (sample::ARROW.0, "Arrow"),
    (sample::TORCH.0, "Torch"),
    (sample::FOUNTAIN.0, "Fountain"),
    (sample::PAVING.0, "Paving"),
    (sample::ROBE.0, "Robe"),
    (sample::ARMOUR.0, "Armour"),
];

pub(super) fn name(source: &Source, id: DataId) -> Option<&'static str> {
    let among = |names: &[(u32, &'static str)]| names.iter().find(|it| it.0 == id.0).map(|it| it.1);
    among(&EVERYWHERE).or_else(|| among(&IN_THE_SAMPLE).filter(|_| is_the_samples(source, id)))
}

/// Whether the archive, beneath any overlay, has the sample's record under this id.
fn is_the_samples(source: &Source, id: DataId) -> bool {
    static SAMPLE: LazyLock<RecordSet> = LazyLock::new(sample::records);
    matches!((source.archive.record(id), SAMPLE.record(id)), (Ok(ours), Ok(its)) if ours == its)
}

/// Gives the object the item that was asked for, where 0 is none. Unasked, the human gets the
/// sample's sword if the archive has it.
pub(super) fn equip(subject: &mut Subject, source: &Source, item: Option<DataId>) -> Result<()> {
    let sword = || {
        let is_human = subject.setup == Some(sample::HUMAN.into()) && subject.has_hand();
        Some(sample::SWORD.into()).filter(|&sword| is_human && is_the_samples(source, sword))
    };
    match item.or_else(sword) {
        None | Some(DataId(0)) => Ok(()),
        Some(item) => subject.hold(source, item),
    }
}
