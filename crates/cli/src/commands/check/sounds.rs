//! The faults of waves and sound tables, besides their references.

use std::collections::BTreeSet;

use acanim_dat_schema::records::{SoundTable, Wave, WaveFormat};

use super::Finding;

pub(super) fn check_wave(wave: &Wave) -> Vec<Finding> {
    let fault = match wave.format() {
        None => format!("its header has {} bytes, and needs at least 16", wave.header.len()),
        Some(WaveFormat { channels: 0, .. }) => "it has 0 channels".to_owned(),
        Some(WaveFormat { rate: 0, .. }) => "its rate is 0".to_owned(),
        Some(WaveFormat { format: WaveFormat::PCM, bits: 0, .. }) => {
            "its samples have 0 bits".to_owned()
        }
        Some(_) => return Vec::new(),
    };
    vec![Finding::error(wave.id, fault, "the sound never plays")]
}

pub(super) fn check_table(table: &SoundTable) -> Vec<Finding> {
    let (mut findings, mut seen) = (Vec::new(), BTreeSet::new());
    for node in table.types() {
        let mut add = |fault, effect| {
            let place = format_args!("type {}", node.key);
            findings.push(Finding::warning(table.id, fault, effect).at(place));
        };
        if !seen.insert(node.key) {
            add("its key is repeated", "the later entry never plays");
        }
        if node.children > 0 {
            add("it has nodes below it", "their sounds never play");
        }
        if node.rows.iter().any(|row| !row.probability.is_finite() || !row.volume.is_finite()) {
            add("a probability or a volume isn't finite", "that sound is lost or wrong");
        }
    }
    findings
}
