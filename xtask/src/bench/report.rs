//! Medians, targets and checksums.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde_json::{Map, Value};

/// The most that a figure should be: a number, or a multiple of another figure.
type Target = Option<(f64, Option<&'static str>)>;

const G: Option<&str> = Some("glam_ns");

const FIGURES: [(&str, Target); 27] = [
    ("glam_ns", None),
    ("copy_ns", None),
    ("town_ns", Some((0.55, G))),
    ("tick_ns", Some((0.8, G))),
    ("command_ns", Some((1.8, G))),
    ("blended_ns", Some((0.3, G))),
    ("keyframe_ns", Some((1.3, Some("copy_ns")))),
    ("frame_ns", Some((0.33, G))),
    ("frame_small_ns", None),
    ("frame_large_ns", None),
    ("frame_threads_ns", Some((0.85, Some("frame_ns")))),
    ("smooth_ns", Some((0.3, G))),
    ("aged", Some((1.3, None))),
    ("scenery", Some((1.5, None))),
    ("distant", Some((1.6, None))),
    ("churn", Some((1.6, None))),
    ("armed", Some((1.6, None))),
    ("between", Some((0.05, None))),
    ("emptied", None),
    ("checkpoint", Some((2.0, None))),
    ("rewind", Some((2.0, None))),
    ("object_bytes", Some((6000.0, None))),
    ("allocations", Some((0.0, None))),
    ("open_ms", Some((20.0, None))),
    ("tick_hooks", None),
    ("tick_origin_sum", None),
    ("command_refused", None),
];

/// What the peers get, and how far off a figure may be.
const CHECKSUMS: [(&str, f64, f64); 3] = [
    ("tick_hooks", 461_161.0, 0.0),
    ("tick_origin_sum", 399_931.0, 1.0),
    ("command_refused", 3750.0, 0.0),
];

#[derive(Default)]
pub(super) struct Figures(BTreeMap<&'static str, Vec<f64>>);

impl Figures {
    pub(super) fn add(&mut self, key: &'static str, value: f64) {
        self.0.entry(key).or_default().push(value);
    }

    /// For a count that one bad round should show in.
    pub(super) fn add_to_total(&mut self, key: &'static str, value: f64) {
        self.0.entry(key).or_insert(vec![0.0])[0] += value;
    }

    pub(super) fn median(&self, key: &str) -> f64 {
        let mut values = self.0[key].clone();
        values.sort_by(f64::total_cmp);
        (values[values.len() / 2] * 1000.0).round() / 1000.0
    }

    pub(super) fn print(&self, json: bool) {
        if json {
            let number = |value: f64| {
                if value.fract() == 0.0 { Value::from(value as u64) } else { value.into() }
            };
            let object: Map<_, _> = FIGURES
                .iter()
                .map(|(key, _)| (key.to_string(), number(self.median(key))))
                .collect();
            return println!("{}", Value::from(object));
        }
        for (key, target) in FIGURES {
            let verdicts = target
                .into_iter()
                .chain((key == "frame_ns").then_some((2.0, Some("frame_small_ns"))));
            let verdicts: Vec<String> =
                verdicts.map(|(most, unit)| self.verdict(key, most, unit)).collect();
            println!(
                "{}",
                format!("{key:<18}{:>10}  {}", self.median(key), verdicts.join("; ")).trim_end()
            );
        }
    }

    fn verdict(&self, key: &str, most: f64, unit: Option<&str>) -> String {
        let value = self.median(key) / unit.map_or(1.0, |unit| self.median(unit));
        let ratio = unit.map_or(String::new(), |unit| format!("{value:.2} × {unit}, "));
        format!("{ratio}target {most}: {}", if value <= most { "met" } else { "MISSED" })
    }

    /// Every round must have done the same work as the peers did.
    pub(super) fn check_sums(&self) -> Result<()> {
        for (key, expected, slack) in CHECKSUMS {
            for actual in &self.0[key] {
                ensure!(
                    (actual - expected).abs() <= slack,
                    "{key} is {actual}, and the peers' is {expected}"
                );
            }
        }
        Ok(())
    }
}
