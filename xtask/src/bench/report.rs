//! Medians, targets and checksums.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde_json::{Map, Value};

const G: Option<&str> = Some("glam_ns");
/// What other crowds may take for a part: half as much again as the headline's target.
const OTHER_CROWDS: Option<f64> = Some(1.5 * 0.38);

/// Each figure's key, the figure that it is compared with, and the most that it should be. If it is
/// compared with another, that is a multiple of the other.
const FIGURES: &[(&str, Option<&str>, Option<f64>)] = &[
    ("glam_ns", None, None),
    ("copy_ns", G, None),
    ("drawn_ns", G, Some(0.38)),
    ("drawn_list_ns", G, Some(0.55)),
    ("drawn_few_ns", G, Some(0.045)),
    ("drawn_culled_ns", G, None),
    ("drawn_30hz_ns", G, Some(0.48)),
    ("drawn_threads_ns", Some("drawn_ns"), Some(0.65)),
    ("ozz_drawn_ns", G, None),
    ("ozz_drawn_few_ns", G, None),
    ("ozz_drawn_30hz_ns", G, None),
    ("drawn_out_of_step_ns", G, OTHER_CROWDS),
    ("drawn_short_clips_ns", G, OTHER_CROWDS),
    ("drawn_3_parts_ns", G, OTHER_CROWDS),
    ("drawn_armed_ns", G, OTHER_CROWDS),
    ("drawn_100_ns", G, OTHER_CROWDS),
    ("drawn_100000_ns", G, OTHER_CROWDS),
    ("town_ns", G, Some(0.3)),
    ("particle_ns", G, Some(0.4)),
    ("pixel_ns", G, Some(0.05)),
    ("tick_ns", G, Some(0.7)),
    ("command_ns", G, Some(1.8)),
    ("aged", None, Some(1.3)),
    ("armed", None, Some(1.3)),
    ("scenery", None, Some(1.3)),
    ("churn", None, Some(1.3)),
    ("distant", None, Some(1.3)),
    ("emptied", None, None),
    ("checkpoint", None, Some(1.0)),
    ("rewind", None, Some(1.0)),
    ("object_bytes", None, Some(4200.0)),
    ("allocations", None, Some(0.0)),
    ("open_ms", None, Some(20.0)),
    ("tick_hooks", None, None),
    ("tick_origin_sum", None, None),
    ("command_refused", None, None),
];

/// What the peers get, and how far off a figure may be.
const CHECKSUMS: [(&str, f64, f64); 3] = [
    ("tick_hooks", 461_161.0, 0.0),
    ("tick_origin_sum", 399_931.0, 1.0),
    ("command_refused", 3750.0, 0.0),
];

/// One figure's value in each round, and its ratio to what it is compared with in that same round.
#[derive(Default)]
struct Rounds {
    values: Vec<f64>,
    ratios: Vec<f64>,
}

/// The middle value, to three decimal places.
fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).map(|value| (value * 1000.0).round() / 1000.0)
}

#[derive(Default)]
pub(super) struct Figures(BTreeMap<&'static str, Rounds>);

impl Figures {
    pub(super) fn add(&mut self, key: &'static str, value: f64) {
        let unit = FIGURES.iter().find(|figure| figure.0 == key).and_then(|figure| figure.1);
        let unit = unit.and_then(|unit| self.0.get(unit)?.values.last().copied());
        let rounds = self.0.entry(key).or_default();
        rounds.values.push(value);
        rounds.ratios.extend(unit.map(|unit| value / unit));
    }

    /// For a count that one bad round should show in.
    pub(super) fn add_to_total(&mut self, key: &'static str, value: f64) {
        let values = &mut self.0.entry(key).or_default().values;
        *values = vec![values.iter().sum::<f64>() + value];
    }

    pub(super) fn median(&self, key: &str) -> Option<f64> {
        median(self.0.get(key)?.values.iter().copied())
    }

    pub(super) fn print_json(&self) {
        let number = |value: f64| {
            if value.fract() == 0.0 { Value::from(value as u64) } else { value.into() }
        };
        let figure = |&(key, ..): &(&str, _, _)| Some((key.to_owned(), number(self.median(key)?)));
        println!("{}", Value::from(FIGURES.iter().filter_map(figure).collect::<Map<_, _>>()));
    }

    /// Prints the table of `docs/performance.md`.
    pub(super) fn print_table(&self) {
        let row = |cells: [&str; 4]| {
            let [key, value, ratio, target] = cells;
            println!("| {key:<22} | {value:>10} | {ratio:<16} | {target:<16} |");
        };
        row(["key", "median", "ratio", "target"]);
        row(["---"; 4]);
        for &(key, unit, most) in FIGURES {
            let Some(value) = self.median(key) else { continue };
            let ratio = median(self.0[key].ratios.iter().copied());
            let unit = if unit == G { "G".into() } else { format!("× {}", unit.unwrap_or("")) };
            let verdict = |most| if ratio.unwrap_or(value) <= most { "met" } else { "**missed**" };
            row([
                &format!("`{key}`"),
                &value.to_string(),
                &ratio.map(|ratio| format!("{ratio:.3} {unit}")).unwrap_or_default(),
                &most.map(|most| format!("{}: {}", most as f32, verdict(most))).unwrap_or_default(),
            ]);
        }
    }

    /// Every round must have done the same work as the peers did.
    pub(super) fn check_sums(&self) -> Result<()> {
        for (key, expected, slack) in CHECKSUMS {
            for actual in self.0.get(key).iter().flat_map(|rounds| &rounds.values) {
                ensure!(
                    (actual - expected).abs() <= slack,
                    "{key} is {actual}, and the peers' is {expected}"
                );
            }
        }
        Ok(())
    }
}
