//! Compares a step's results with the corpus's, within its tolerances.

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

const ROOT: &str = "after.root";

/// Fails with the first field that differs. `field` is the path to both values.
pub(super) fn compare(field: &str, expected: &Value, actual: &Value) -> Result<()> {
    match (expected, actual) {
        (Value::Object(expected), Value::Object(actual)) => {
            let path = |key: &str| {
                if field.is_empty() { key.to_owned() } else { format!("{field}.{key}") }
            };
            if let Some(key) = expected.keys().find(|&key| !actual.contains_key(key)) {
                bail!("{} is an unknown key", path(key));
            }
            actual.iter().try_for_each(|(key, actual)| {
                compare(
                    &path(key),
                    expected.get(key).with_context(|| format!("{} is missing", path(key)))?,
                    actual,
                )
            })
        }
        (Value::Array(expected), Value::Array(actual)) if expected.len() == actual.len() => {
            let actual =
                if field == ROOT { with_the_sign_of(expected, actual) } else { actual.clone() };
            let mut pairs = expected.iter().zip(&actual).enumerate();
            pairs.try_for_each(|(index, (expected, actual))| {
                compare(&format!("{field}[{index}]"), expected, actual)
            })
        }
        _ => {
            ensure!(
                agree(field, expected, actual),
                "{field}: expected {expected}, actual {actual}"
            );
            Ok(())
        }
    }
}

fn agree(field: &str, expected: &Value, actual: &Value) -> bool {
    match (expected, actual) {
        (Value::String(expected), Value::String(actual)) => expected.eq_ignore_ascii_case(actual),
        (Value::Number(expected), Value::Number(actual)) if actual.is_f64() => {
            let pair = expected.as_f64().zip(actual.as_f64());
            pair.is_some_and(|(expected, actual)| {
                (expected - actual).abs() <= tolerance(field, expected.abs())
            })
        }
        _ => expected == actual,
    }
}

fn tolerance(field: &str, size: f64) -> f64 {
    match field {
        "after.frame" => 5e-5,
        _ if field.starts_with(ROOT) => 1e-3 + 1e-4 * size,
        _ => 1e-6 + 1e-6 * size,
    }
}

/// A quaternion and its negation are the same rotation.
fn with_the_sign_of(expected: &[Value], root: &[Value]) -> Vec<Value> {
    let number = |value: &Value| value.as_f64().unwrap_or(f64::NAN);
    let dot: f64 = expected.iter().zip(root).skip(3).map(|(a, b)| number(a) * number(b)).sum();
    root.iter()
        .enumerate()
        .map(
            |(index, value)| {
                if index >= 3 && dot < 0.0 { (-number(value)).into() } else { value.clone() }
            },
        )
        .collect()
}
