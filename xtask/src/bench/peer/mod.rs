//! Timing ozz-animation-rs beside acanim. It is fetched and built under `target/`, and runs as a
//! program that answers each line of its input with a line of numbers.

mod archives;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use acanim_dat_schema::{Clip, sample};
use acanim_motiontable::Sequencer;
use anyhow::{Context, Result, ensure};
use glam::Mat4;

use super::playback::first_requests;
use super::{Figures, PARTS};
use crate::process::{cargo, output_of};

const CRATE: &str = "ozz-animation-rs";
const MANIFEST: &str = r#"
[package]
name = "peer"
edition = "2024"

[dependencies]
glam = "0.30"
ozz-animation-rs = "=0.11.0"

[workspace]
"#;
const PATCH: &str = "[patch.crates-io]\nozz-animation-rs = { path = \"ozz\" }\n";

pub(super) struct Peer(Child);

impl Peer {
    /// Builds and starts it, and checks that it poses the sample's cycles as acanim's data has them.
    pub(super) fn start() -> Result<Self> {
        let folder = crate::workspace_root().join("target").join("peer");
        let (program, cycles) = (build(&folder)?, cycles()?);
        fs::write(folder.join("skeleton.ozz"), archives::skeleton())?;
        for (index, cycle) in cycles.iter().enumerate() {
            fs::write(folder.join(format!("{index}.ozz")), archives::animation(cycle))?;
        }
        let mut command = Command::new(program);
        command.current_dir(&folder).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut peer = Self(command.spawn()?);
        cycles.iter().enumerate().try_for_each(|(index, cycle)| peer.check(index, cycle))?;
        Ok(peer)
    }

    pub(super) fn measure(&mut self, figures: &mut Figures) -> Result<()> {
        for (key, request) in [
            ("ozz_drawn_ns", "time 120 1"),
            ("ozz_drawn_few_ns", "time 120 20"),
            ("ozz_drawn_30hz_ns", "time 30 1"),
        ] {
            figures.add(key, *self.ask(request)?.first().context("the peer gave no time")?);
        }
        Ok(())
    }

    fn check(&mut self, index: usize, cycle: &Clip) -> Result<()> {
        let (from, share) = (7, 0.25);
        let phase = (from as f32 + share) / cycle.frame_count() as f32;
        let numbers = self.ask(&format!("pose {index} {phase}"))?;
        ensure!(numbers.len() == PARTS * 16, "the peer posed {} numbers", numbers.len());
        for (part, actual) in numbers.as_chunks::<16>().0.iter().enumerate() {
            let (a, b) =
                cycle.part(from, part).zip(cycle.part(from + 1, part)).context("no part")?;
            let (rotation, origin) =
                (a.rotation.slerp(b.rotation, share), a.origin.lerp(b.origin, share));
            let actual = Mat4::from_cols_array(&actual.map(|number| number as f32));
            let agrees =
                actual.abs_diff_eq(Mat4::from_rotation_translation(rotation, origin), 2e-3);
            ensure!(agrees, "the peer has part {part} of {} elsewhere", cycle.id());
        }
        Ok(())
    }

    fn ask(&mut self, request: &str) -> Result<Vec<f64>> {
        writeln!(self.0.stdin.as_mut().context("no input")?, "{request}")?;
        let mut line = String::new();
        BufReader::new(self.0.stdout.as_mut().context("no output")?).read_line(&mut line)?;
        serde_json::from_str(&line).with_context(|| format!("the peer didn't answer `{request}`"))
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // This closes its input, at which it ends.
        _ = self.0.wait();
    }
}

/// The sample human's idle, walk and run.
fn cycles() -> Result<Vec<Arc<Clip>>> {
    let table = sample::assets()?.load(sample::HUMAN_TABLE)?;
    let cycle = |index| {
        let mut human = Sequencer::new(Arc::clone(&table), Default::default())?;
        first_requests(index).into_iter().try_for_each(|it| human.perform(it, &mut ()))?;
        Ok(human.sequence().nodes().last().context("no cycle")?.clip().clone())
    };
    (0..3).map(cycle).collect()
}

/// Returns the program.
fn build(folder: &Path) -> Result<PathBuf> {
    fs::create_dir_all(folder.join("src"))?;
    fs::write(folder.join("src/main.rs"), include_str!("program/main.rs"))?;
    let patched = folder.join("ozz/src/math.rs");
    if !patched.exists() {
        fs::write(folder.join("Cargo.toml"), MANIFEST)?;
        copy_crate(folder)?;
    }
    // Rust has renamed this unstable method since the crate was released.
    let math = fs::read_to_string(&patched)?;
    if math.contains(".to_int()") {
        fs::write(&patched, math.replace(".to_int()", ".to_simd()"))?;
    }
    fs::write(folder.join("Cargo.toml"), [MANIFEST, PATCH].concat())?;
    let mut command = cargo(folder);
    command.args(["build", "--release", "--quiet", "--target-dir", "target"]);
    output_of(command.env("RUSTC_BOOTSTRAP", "glam,glam_ext,ozz_animation_rs"))?;
    Ok(folder.join("target/release/peer").with_extension(std::env::consts::EXE_EXTENSION))
}

/// Fetches the crate, and copies it into `folder` to be patched.
fn copy_crate(folder: &Path) -> Result<()> {
    let metadata = cargo_metadata::MetadataCommand::new().current_dir(folder).exec()?;
    let package = metadata.packages.iter().find(|it| *it.name == CRATE).context("no ozz crate")?;
    let source = package.manifest_path.parent().context("no folder")?;
    for entry in walkdir::WalkDir::new(source) {
        let entry = entry?;
        let copy = folder.join("ozz").join(entry.path().strip_prefix(source)?);
        match entry.file_type().is_dir() {
            true => fs::create_dir_all(copy)?,
            false => _ = fs::copy(entry.path(), copy)?,
        }
    }
    Ok(())
}
