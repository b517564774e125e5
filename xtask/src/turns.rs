//! Taking turns with a benchmark in another language.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;

/// A program that answers each line with a line of JSON.
pub(crate) struct Rival(Child);

impl Rival {
    /// Runs the program for as long as `measure` takes.
    pub(crate) fn with(
        program: &mut Command,
        measure: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut rival = Self(program.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?);
        let measured = measure(&mut rival);
        // This closes its input, at which it ends.
        ensure!(rival.0.wait()?.success(), "{program:?} failed");
        measured
    }

    pub(crate) fn ask<T: DeserializeOwned>(&mut self, request: &str) -> Result<T> {
        writeln!(self.0.stdin.as_mut().context("no input")?, "{request}")?;
        let mut line = String::new();
        BufReader::new(self.0.stdout.as_mut().context("no output")?).read_line(&mut line)?;
        Ok(serde_json::from_str(&line)?)
    }
}

pub(crate) fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Prints a figure, and its ratio to the baseline that was timed beside it.
pub(crate) fn print_ratio(key: &str, pairs: &[(f64, f64)], baseline: &str, target: Option<f64>) {
    let ratio = median(pairs.iter().map(|(own, base)| own / base));
    let verdict = target.map_or(String::new(), |most| {
        format!(", target {most}: {}", if ratio <= most { "met" } else { "MISSED" })
    });
    let value = median(pairs.iter().map(|pair| pair.0));
    println!("{key:<24}{value:>8.2}  {ratio:.2} × {baseline}{verdict}");
}
