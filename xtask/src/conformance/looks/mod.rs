//! A corpus of looks and particles: a folder with `looks.json`, `particles.jsonl` and two archives.

mod dressing;
mod particles;
mod records;

use std::fs;
use std::path::{Path, PathBuf};

use acanim_dat_schema::{Archive, Assets, DataId, LoadError, Record, RecordSource, TypedRecord};
use anyhow::{Context, Result, bail};
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

use super::compare::{Rules, compare};

pub(super) const SUITE: &str = "looks";
/// The file by which such a folder is known.
pub(super) const INDEX: &str = "looks.json";

/// Fails with the first value of an entry that differs.
type Check = fn(&Value, &Assets) -> Result<()>;

const SECTIONS: &[(&str, Check)] = &[
    ("textures", records::texture),
    ("palettes", records::palette),
    ("palette_sets", records::palette_set),
    ("surface_textures", records::surface_texture),
    ("surfaces", records::surface),
    ("degrades", records::degrade),
    ("meshes", records::mesh),
    ("lights", records::light),
    ("sound_tables", records::sound_table),
    ("waves", records::wave),
    ("clothing_tables", dressing::clothing_table),
    ("dressed_alone", dressing::alone),
    ("dressed_creatures", dressing::creature),
    ("look_messages", dressing::look_message),
    ("objdescs", dressing::obj_desc),
    ("applied", dressing::applied),
    ("emitters", particles::check_emitter),
];

/// One entry of `looks.json`, or one line of `particles.jsonl`.
pub(super) struct Entry {
    pub(super) file: PathBuf,
    pub(super) section: &'static str,
    pub(super) name: String,
    pub(super) fields: Value,
    check: Check,
    assets: Assets,
}

impl Entry {
    pub(super) fn run(&self) -> Result<()> {
        (self.check)(&self.fields, &self.assets)
    }
}

pub(super) fn read(folder: &Path) -> Result<Vec<Entry>> {
    let assets = open(folder)?;
    let mut entries = Vec::new();
    let mut add = |file: &Path, (section, check): (&'static str, Check), all: Vec<Value>| {
        entries.extend(all.into_iter().enumerate().map(|(index, fields)| {
            let label = ["case", "id", "name"].iter().find_map(|key| fields[key].as_str());
            let name = format!("{section}[{index}] {}", label.unwrap_or_default());
            Entry { file: file.to_owned(), section, name, fields, check, assets: assets.clone() }
        }));
    };
    let file = folder.join(INDEX);
    let sections: Map<String, Value> = serde_json::from_str(&fs::read_to_string(&file)?)?;
    for (name, all) in sections {
        let Some(&section) = SECTIONS.iter().find(|section| section.0 == name) else {
            bail!("{INDEX} has the unknown section `{name}`");
        };
        add(&file, section, serde_json::from_value(all).context(name)?);
    }
    let file = folder.join("particles.jsonl");
    let text = fs::read_to_string(&file).context("particles.jsonl")?;
    let lines = serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<_, _>>();
    add(&file, ("particles", particles::check_timeline), lines.context("particles.jsonl")?);
    Ok(entries)
}

/// Gives the two archives the game's names, so that one is found beside the other as a user's is.
fn open(folder: &Path) -> Result<Assets> {
    let copies = tempfile::tempdir()?;
    for (from, to) in [("looks.dat", "client_portal.dat"), ("highres.dat", "client_highres.dat")] {
        fs::copy(folder.join(from), copies.path().join(to)).context(from)?;
    }
    let archive = Archive::open(copies.path().join("client_portal.dat"))?;
    Ok(Assets::new(Copies { archive, _folder: copies }))
}

/// Keeps the copies for as long as they are read.
struct Copies {
    archive: Archive,
    _folder: tempfile::TempDir,
}

impl RecordSource for Copies {
    fn record(&self, id: DataId) -> Result<Option<Record>, LoadError> {
        self.archive.record(id)
    }
}

/// Compares the keys that have been worked out. An entry's others are its inputs and its labels.
fn agrees(entry: &Value, actual: Value) -> Result<()> {
    let keys = actual.as_object().into_iter().flat_map(Map::keys);
    let expected = keys.filter_map(|key| Some((key.clone(), entry.get(key)?.clone())));
    compare(&Rules::EXACT, &Value::Object(expected.collect()), &actual)
}

fn text(value: &Value) -> Result<&str> {
    value.as_str().with_context(|| format!("{value} is no text"))
}

fn list(value: &Value) -> Result<&[Value]> {
    Ok(value.as_array().with_context(|| format!("{value} is no list"))?)
}

fn id(value: &Value) -> Result<DataId> {
    Ok(text(value)?.parse()?)
}

fn record<R: TypedRecord>(assets: &Assets, named: &Value) -> Result<R> {
    Ok(assets.record_as(id(named)?)?)
}

fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

fn each<T>(items: &[T], describe: impl Fn(&T) -> Value) -> Value {
    items.iter().map(describe).collect()
}
