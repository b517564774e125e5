//! Compares a step's results with the corpus's.
//!
//! A field is named by its path, such as `after.nodes[0][3]`.

use anyhow::{Result, bail, ensure};
use serde_json::{Map, Value};

const ROOT: &str = "after.root";

/// How a suite's results are compared. Whatever isn't a real has to be equal.
pub(super) struct Rules {
    /// Whether a real is close enough.
    pub(super) reals_agree: fn(field: &str, expected: f64, actual: f64) -> bool,
    /// Fields that aren't compared in a step that leaves them out.
    pub(super) optional: &'static [&'static str],
}

impl Rules {
    pub(super) const USUAL: Self = Self { reals_agree: within_usual_tolerance, optional: &[] };
    /// For reals that pass through unchanged, and so have to be the same `f32`.
    pub(super) const EXACT: Self =
        Self { reals_agree: |_, expected, actual| expected as f32 == actual as f32, optional: &[] };
}

pub(super) fn within_usual_tolerance(field: &str, expected: f64, actual: f64) -> bool {
    let tolerance = match field {
        "after.frame" => 5e-5,
        _ if field.starts_with(ROOT) => 1e-3 + 1e-4 * expected.abs(),
        _ => 1e-6 + 1e-6 * expected.abs(),
    };
    (expected - actual).abs() <= tolerance
}

/// Fails with the first field that differs.
pub(super) fn compare(rules: &Rules, expected: &Value, actual: &Value) -> Result<()> {
    compare_field(rules, "", expected, actual)
}

pub(super) fn path_of(parent: &str, key: &str) -> String {
    if parent.is_empty() { key.to_owned() } else { format!("{parent}.{key}") }
}

fn compare_field(rules: &Rules, field: &str, expected: &Value, actual: &Value) -> Result<()> {
    let agree = match (expected, actual) {
        (Value::Object(expected), Value::Object(actual)) => {
            return compare_keys(rules, field, expected, actual);
        }
        (Value::Array(expected), Value::Array(actual)) if expected.len() == actual.len() => {
            return compare_items(rules, field, expected, actual);
        }
        (Value::String(expected), Value::String(actual)) => expected.eq_ignore_ascii_case(actual),
        (Value::Number(expected), Value::Number(actual)) if actual.is_f64() => {
            let reals = expected.as_f64().zip(actual.as_f64());
            reals.is_some_and(|(expected, actual)| (rules.reals_agree)(field, expected, actual))
        }
        _ => expected == actual,
    };
    ensure!(agree, "{field}: expected {expected}, actual {actual}");
    Ok(())
}

fn compare_keys(
    rules: &Rules,
    parent: &str,
    expected: &Map<String, Value>,
    actual: &Map<String, Value>,
) -> Result<()> {
    if let Some((key, value)) = expected.iter().find(|&(key, _)| !actual.contains_key(key)) {
        bail!("{}: expected {value}, but the results have no such key", path_of(parent, key));
    }
    for (key, actual) in actual {
        let field = path_of(parent, key);
        match expected.get(key) {
            Some(expected) => compare_field(rules, &field, expected, actual)?,
            None if rules.optional.contains(&field.as_str()) => {}
            None => bail!("{field}: missing from the corpus, actual {actual}"),
        }
    }
    Ok(())
}

fn compare_items(rules: &Rules, field: &str, expected: &[Value], actual: &[Value]) -> Result<()> {
    let actual = if field == ROOT { &with_the_sign_of(expected, actual) } else { actual };
    expected.iter().zip(actual).enumerate().try_for_each(|(index, (expected, actual))| {
        compare_field(rules, &format!("{field}[{index}]"), expected, actual)
    })
}

/// A quaternion and its negation are the same rotation. It follows the root's three coordinates.
fn with_the_sign_of(expected: &[Value], root: &[Value]) -> Vec<Value> {
    let number = |value: &Value| value.as_f64().unwrap_or(f64::NAN);
    let dot: f64 = expected.iter().zip(root).skip(3).map(|(a, b)| number(a) * number(b)).sum();
    let mut root = root.to_vec();
    if dot < 0.0 {
        root.iter_mut().skip(3).for_each(|value| *value = (-number(value)).into());
    }
    root
}
