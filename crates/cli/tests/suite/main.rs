//! Runs the program as a user would.

mod animation;
mod archives;
mod check;
mod export;
mod import;
mod looks;
mod modding;
mod motions;
mod movement;
mod overlay;
mod pack;
mod play;
mod replay;
mod resume;
mod saving;
mod tables;
mod view;

use std::path::PathBuf;
use std::process::{Command, Output};

use acanim_dat_schema::{ArchiveWriter, RecordSet, sample};
use serde_json::Value;
use tempfile::TempDir;

const REFERENCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../xtask/corpus/reference.dat");

/// An empty folder to run the program in.
struct Folder(TempDir);

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code().unwrap(),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }
}

impl Run {
    #[track_caller]
    fn ok(self) -> Self {
        assert_eq!(self.code, 0, "{}", self.err);
        self
    }

    #[track_caller]
    fn fails_with(&self, message: &str) {
        assert!(
            self.code == 1 && self.out.is_empty() && self.err.contains(message),
            "{}: {}",
            self.code,
            self.err
        );
    }

    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    /// Writes the sample as `mine.dat`, after `change` has had the records and a writer for raw
    /// ones.
    fn write_archive(&self, change: impl FnOnce(&mut RecordSet, &mut ArchiveWriter)) {
        let (mut records, mut writer) = (sample::records(), ArchiveWriter::new());
        change(&mut records, &mut writer);
        records.iter().for_each(|record| writer.insert(record).unwrap());
        self.write("mine.dat", writer.to_bytes().unwrap());
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_acanim"));
        command
            .args(args)
            .current_dir(self.0.path())
            .env_remove("ACANIM_DAT")
            .env_remove("RUST_LOG");
        command
    }

    fn run(&self, args: &[&str]) -> Run {
        self.command(args).output().unwrap().into()
    }
}

fn run(args: &[&str]) -> Run {
    Folder::new().run(args)
}
