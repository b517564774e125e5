//! Times JavaScript against Rust. The machine's speed drifts, so the two take turns.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::bench::Crowds;
use crate::turns::{Rival, median, print_ratio};

const ROUNDS: usize = 15;
const WARM_UP_ROUNDS: usize = 6;

pub(super) fn run(project: &Path) -> Result<()> {
    let (mut crowds, messages) = Crowds::new()?;
    fs::write(project.join("crowd.json"), serde_json::to_vec(&messages)?)?;
    Rival::with(super::node(project).arg("bench.mjs"), |node| measure(node, &mut crowds))
}

fn measure(node: &mut Rival, crowds: &mut Crowds) -> Result<()> {
    let (mut drawn, mut dressed) = (Vec::new(), Vec::new());
    for _ in 0..WARM_UP_ROUNDS + ROUNDS {
        let drawn_ns = crowds.drawn_ns()?;
        let [nanoseconds, parts]: [f64; 2] = node.ask("parts")?;
        ensure!(parts == Crowds::PARTS as f64, "JavaScript has drawn {parts} parts");
        drawn.push((nanoseconds / parts, drawn_ns));

        let (dressed_ns, own_sum) = crowds.dressed_ns()?;
        let [nanoseconds, sum]: [f64; 2] = node.ask("draws")?;
        ensure!(sum == own_sum, "JavaScript and Rust have drawn different poses");
        dressed.push((nanoseconds / parts, dressed_ns));
    }
    for (name, pairs, target) in [("drawn", drawn, Some(2.5)), ("dressed", dressed, None)] {
        let (pairs, baseline) = (&pairs[WARM_UP_ROUNDS..], format!("{name}_ns"));
        println!("{baseline:<24}{:>8.2}", median(pairs.iter().map(|pair| pair.1)));
        print_ratio(&format!("js_{baseline}"), pairs, &baseline, target);
    }
    Ok(())
}
