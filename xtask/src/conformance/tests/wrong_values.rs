//! Spoils the expected values of real steps, one at a time, to show that each is compared.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::conformance::compare::path_of;
use crate::conformance::suites::SUITES;
use crate::conformance::trace::{AnySuite, Fields};
use crate::conformance::{Archives, corpus, looks};
use crate::corpus_folder;

/// A step, with the lines of its case that lead up to it.
struct RealStep {
    file: PathBuf,
    before: Vec<String>,
    operation: Fields,
    expected: Fields,
}

/// A value with one thing wrong with it, at or inside `field`.
struct Spoiled {
    field: String,
    how: &'static str,
    value: Value,
}

#[test]
fn every_wrong_or_missing_value_is_noticed_but_for_the_keys_that_may_be_absent() {
    let unnoticed: BTreeSet<_> = SUITES.iter().flat_map(unnoticed_in).collect();
    // The first does fail, but as a missing `value`.
    assert_eq!(
        Vec::from_iter(unnoticed),
        [
            "ace throws removed",
            "r3 after.omega removed",
            "r3 after.root removed",
            "r3 after.velocity removed"
        ]
    );
}

#[test]
fn every_wrong_or_missing_field_of_a_message_is_noticed() {
    let file = corpus_folder().join("messages/messages.jsonl");
    let mut tried = BTreeSet::new();
    for text in fs::read_to_string(&file).unwrap().lines() {
        let mut line: Value = serde_json::from_str(text).unwrap();
        for Spoiled { field, how, value } in spoil("fields", &line["fields"].clone()) {
            if tried.insert((line["opcode"].to_string(), field.clone(), how)) {
                line["fields"] = value;
                let case = corpus::parse(&file, &line.to_string()).unwrap().remove(0);
                let outcome = case.run(&mut Archives::default()).unwrap();
                assert!(
                    outcome.is_err_and(|error| format!("{error:#}").contains(&field)),
                    "{field} {how}"
                );
            }
        }
    }
    assert!(tried.len() > 500);
}

#[test]
fn every_wrong_value_of_the_looks_is_noticed_but_for_labels_and_inputs() {
    let mut entries = looks::read(&corpus_folder().join("looks")).unwrap();
    // One entry is tried for each set of keys: the fullest of those that are quick to spoil.
    entries.sort_by_cached_key(|entry| entry.fields.to_string().len().abs_diff(2000));
    let (mut seen, mut tried, mut noticed) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for mut entry in entries {
        if !seen.insert(Vec::from_iter(entry.fields.as_object().unwrap().keys().cloned())) {
            continue;
        }
        entry.run().unwrap();
        for Spoiled { field, how, value } in spoil("", &entry.fields.clone()) {
            // All the items of a list count as one field.
            let kind = format!("{} {}", entry.section, field.replace(char::is_numeric, ""));
            if !["removed", "shortened", "lengthened"].contains(&how) && !noticed.contains(&kind) {
                entry.fields = value;
                noticed.extend(entry.run().is_err().then(|| kind.clone()));
                tried.insert(kind);
            }
        }
    }
    let labels = ["name", "case", "archive", "by"];
    let inputs = ["item", "face.", "steps[].hooks", "steps[].root", "steps[].parts[][]"];
    for kind in tried.difference(&noticed) {
        let field = kind.split_once(' ').unwrap().1;
        assert!(labels.contains(&field) || inputs.iter().any(|it| field.starts_with(it)), "{kind}");
    }
    assert!(noticed.len() > 150, "{}", noticed.len());
}

/// Tries each way of spoiling each field once, on the earliest step of a case that allows it.
fn unnoticed_in(suite: &AnySuite) -> Vec<String> {
    let mut steps = real_steps(suite);
    steps.sort_by_key(|step| step.before.len());
    let examples: BTreeMap<_, _> = steps.iter().flat_map(|step| &step.expected).collect();
    assert_eq!(examples.len(), suite.expected.len(), "{} has an unused key", suite.name);

    let (mut archives, mut tried) = (Archives::default(), BTreeSet::new());
    let mut unnoticed = Vec::new();
    for step in &steps {
        let added = examples.iter().filter(|(key, _)| !step.expected.contains_key(**key));
        let added = added.map(|(&key, &example)| {
            let mut value = Value::from(step.expected.clone());
            value[key] = example.clone();
            Spoiled { field: key.clone(), how: "added", value }
        });
        for spoiled in spoil("", &step.expected.clone().into()).into_iter().chain(added) {
            // Which of a step's own keys it must have, or lack, depends on its operation.
            let is_steps_own = examples.contains_key(&spoiled.field);
            let op = is_steps_own.then(|| step.operation["op"].to_string());
            if tried.insert((op, spoiled.field.clone(), spoiled.how))
                && !is_noticed(step, &spoiled, &mut archives)
            {
                unnoticed.push(format!("{} {} {}", suite.name, spoiled.field, spoiled.how));
            }
        }
    }
    unnoticed
}

/// Whether the case, read afresh, fails at the spoiled step and names the field.
fn is_noticed(step: &RealStep, spoiled: &Spoiled, archives: &mut Archives) -> bool {
    let mut fields = step.operation.clone();
    fields.extend(spoiled.value.as_object().unwrap().clone());
    let text = format!("{}\n{}", step.before.join("\n"), Value::from(fields));
    let case = corpus::parse(&step.file, &text).unwrap().remove(0);
    let place = format!("(line {}): {}", step.before.len() + 1, spoiled.field);
    let outcome = case.run(archives).unwrap();
    outcome.is_err_and(|error| format!("{error:#}").contains(&place))
}

fn real_steps(suite: &AnySuite) -> Vec<RealStep> {
    let mut steps = Vec::new();
    let files = corpus::files(&corpus_folder()).unwrap();
    for file in files.into_iter().filter(|file| !file.ends_with(looks::INDEX)) {
        let (mut before, mut is_of_suite) = (Vec::new(), false);
        for line in fs::read_to_string(&file).unwrap().lines() {
            let fields: Fields = serde_json::from_str(line).unwrap();
            if fields.contains_key("case") {
                is_of_suite = fields["suite"] == suite.name;
                before.clear();
            } else if is_of_suite {
                let (expected, operation) =
                    fields.into_iter().partition(|(key, _)| suite.expected.contains(&key.as_str()));
                let (file, before) = (file.clone(), before.clone());
                steps.push(RealStep { file, before, operation, expected });
            }
            before.push(line.to_owned());
        }
    }
    steps
}

/// Every way to spoil `value`, which is at `field`.
fn spoil(field: &str, value: &Value) -> Vec<Spoiled> {
    let here = |how, value| vec![Spoiled { field: field.to_owned(), how, value }];
    match value {
        Value::Null => here("filled", json!(0)),
        Value::Bool(flag) => here("flipped", json!(!flag)),
        Value::String(text) => here("misspelt", json!(format!("{text}0"))),
        Value::Number(number) => match number.as_i64() {
            Some(integer) => here("off by one", json!(integer + 1)),
            None => here("shifted", json!(number.as_f64().map(|it| it + 0.1 + it.abs() / 100.0))),
        },
        Value::Array(items) => {
            let mut spoiled = match items.split_last() {
                Some((_, rest)) => here("shortened", json!(rest)),
                None => here("lengthened", json!([0])),
            };
            // Later items of a long list are like the earlier ones.
            for (index, item) in items.iter().enumerate().take(10) {
                spoiled.extend(spoil_inside(value, index, &format!("{field}[{index}]"), item));
            }
            spoiled
        }
        Value::Object(fields) => {
            let mut spoiled = Vec::new();
            for (key, item) in fields {
                let (field, mut rest) = (path_of(field, key), fields.clone());
                rest.remove(key);
                spoiled.extend(spoil_inside(value, key, &field, item));
                spoiled.push(Spoiled { field, how: "removed", value: rest.into() });
            }
            spoiled
        }
    }
}

/// Copies of `parent`, each with its `item` spoiled in another way.
fn spoil_inside(
    parent: &Value,
    index: impl serde_json::value::Index,
    field: &str,
    item: &Value,
) -> impl Iterator<Item = Spoiled> {
    spoil(field, item).into_iter().map(move |spoiled| {
        let mut value = parent.clone();
        value[&index] = spoiled.value;
        Spoiled { value, ..spoiled }
    })
}
