//! Archives, and single records.

use std::sync::Arc;

use acanim_client::appearance::{Image, Mesh};
use acanim_client::dat_schema::records::{GfxObj, Wave};
use acanim_client::dat_schema::{
    self, AnimationId, Archive, Clip, DataId, LoadError, MotionTableId, Numbering, Record,
    RecordKind, sample,
};
use acanim_client::runtime::motiontable::{Place, Table};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::gallery::{pixels, triangles};
use crate::host::{Callback, HostRecords, Storage};

enum Source {
    Archive(Arc<Archive>),
    Host(Arc<HostRecords>),
}

/// An archive that is being opened, and may yet be given `client_highres.dat`.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Opening(Archive);

#[wasm_bindgen]
impl Opening {
    /// Reads the header.
    #[wasm_bindgen(constructor)]
    pub fn new(callback: u32, size: f64) -> Result<Self, JsError> {
        Ok(Self(Archive::from_reader(Storage::new(callback, size))?))
    }

    /// Reads the header of `client_highres.dat`.
    #[wasm_bindgen(js_name = withHighRes)]
    pub fn with_high_res(self, callback: u32, size: f64) -> Self {
        Self(self.0.with_high_res(Storage::new(callback, size)))
    }

    /// Reads the whole directories, which the first missing record would otherwise do in mid-frame.
    #[wasm_bindgen(js_name = readDirectories)]
    pub fn read_directories(&self) -> Result<(), JsError> {
        Ok(self.0.ids(RecordKind::Texture).map(drop)?)
    }

    /// Assets over the archive.
    pub fn finish(self) -> Assets {
        let archive = Arc::new(self.0);
        Assets { cache: dat_schema::Assets::new(archive.clone()), source: Source::Archive(archive) }
    }
}

/// A cache of assets, with the source that it reads.
#[wasm_bindgen]
pub struct Assets {
    pub(crate) cache: dat_schema::Assets,
    source: Source,
}

impl std::fmt::Debug for Assets {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.cache.fmt(f)
    }
}

#[wasm_bindgen]
impl Assets {
    /// The sample archive.
    pub fn sample() -> Result<Self, JsError> {
        Ok(Opening(sample::archive()?).finish())
    }

    /// Records from a function of the host's.
    #[wasm_bindgen(js_name = fromRecords)]
    pub fn from_records(callback: u32) -> Self {
        let records = Arc::new(HostRecords(Callback(callback)));
        Self { cache: dat_schema::Assets::new(records.clone()), source: Source::Host(records) }
    }

    /// Loads a motion table. If a read fails, the animations before it stay in the cache.
    pub fn preload(&self, table: u32) -> Result<(), JsError> {
        // If this record can't be read just then, a table is loaded with the usual numbering.
        if let Err(error @ LoadError::Archive(_)) = self.cache.record(Numbering::TELLING_TABLE) {
            return Err(error.into());
        }
        Ok(self.cache.load::<Table>(MotionTableId(table)).map(drop)?)
    }

    /// Has a record read again.
    pub fn forget(&self, id: u32) {
        self.cache.forget(DataId(id));
    }

    /// Drops the assets that nothing uses.
    #[wasm_bindgen(js_name = releaseUnused)]
    pub fn release_unused(&self) -> usize {
        self.cache.release_unused()
    }

    /// The ids of the kind with this name.
    pub fn ids(&self, name: &str) -> Result<Vec<u32>, JsError> {
        let Some(&kind) = RecordKind::ALL.iter().find(|kind| kind.name() == name) else {
            let names: Vec<_> = RecordKind::ALL.iter().map(|kind| kind.name()).collect();
            let message = format!("{name:?} is no kind of record: try {}", names.join(", "));
            return Err(JsError::new(&message));
        };
        match &self.source {
            Source::Archive(archive) => Ok(archive.ids(kind)?.iter().map(|id| id.0).collect()),
            Source::Host(_) => Err(JsError::new("only an archive can list its ids")),
        }
    }

    /// A motion table's stances, and then its cycles, modifiers and links.
    #[wasm_bindgen(js_name = tableEntries)]
    pub fn table_entries(&self, id: u32) -> Result<String, JsError> {
        let table = self.cache.load::<Table>(MotionTableId(id))?;
        let stances = table.stances().into_iter().map(Place::Stance);
        let entries = stances.chain(table.motions().into_iter().map(|it| it.0)).map(|place| {
            let (kind, stance, from, motion) = match place {
                Place::Stance(it) => ("stance", it, 0, table.idle(it).unwrap_or_default()),
                Place::Cycle(key) => ("cycle", key.stance(), 0, key.motion()),
                Place::Modifier(key) => ("modifier", key.stance(), 0, key.motion()),
                Place::Link(key, to) => ("link", key.stance(), key.motion().0, to),
            };
            json!({ "kind": kind, "stance": stance.0, "from": from, "motion": motion.0 })
        });
        Ok(serde_json::Value::from_iter(entries).to_string())
    }

    /// A record's bytes.
    pub fn bytes(&self, id: u32) -> Result<Option<Vec<u8>>, JsError> {
        Ok(match &self.source {
            Source::Host(records) => records.bytes(DataId(id))?,
            Source::Archive(archive) => {
                let Some((archive, entry)) = archive.locate(DataId(id))? else { return Ok(None) };
                Record::check_size(entry.id, archive.unpacked_size(&entry)?)?;
                Some(archive.read_entry(&entry)?)
            }
        })
    }

    /// A mesh record's triangles.
    pub fn mesh(&self, id: u32) -> Result<Vec<u32>, JsError> {
        Ok(triangles(&Mesh::try_from(&self.cache.record_as::<GfxObj>(DataId(id))?)?))
    }

    /// A texture record's pixels.
    pub fn texture(&self, id: u32) -> Result<Vec<u8>, JsError> {
        Ok(pixels(Image::load(&self.cache, DataId(id))?))
    }

    /// A wave record as a file that a browser plays.
    pub fn wave(&self, id: u32) -> Result<Vec<u8>, JsError> {
        Ok(self.cache.record_as::<Wave>(DataId(id))?.into_file())
    }

    /// An animation's size and hooks.
    pub fn animation(&self, id: u32) -> Result<String, JsError> {
        let clip = self.cache.load::<Clip>(AnimationId(id))?;
        let (frames, parts) = (clip.frame_count(), clip.part_count());
        let hooks = (0..frames).flat_map(|frame| {
            let hooks = clip.hooks(frame).iter();
            hooks.map(move |hook| json!({ "frame": frame, "name": hook.kind.name(), "fields": hook.kind }))
        });
        let hooks: Vec<_> = hooks.collect();
        Ok(json!({ "frameCount": frames, "partCount": parts, "hooks": hooks }).to_string())
    }
}

/// The sample's town square, as a list of times with bytes.
#[wasm_bindgen(js_name = townSquare)]
pub fn town_square() -> Result<String, JsError> {
    let messages = acanim_client::sample::town_square()?;
    Ok(serde_json::Value::from_iter(messages.iter().map(|it| json!([it.time, it.bytes])))
        .to_string())
}
