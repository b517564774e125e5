//! Edits an animation's hooks in the overlay's file, and takes such edits back.

mod file;
mod history;
mod splice;
mod templates;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use acanim_dat_schema::json::{self, JsonError, Style};
use acanim_dat_schema::records::Animation;
use acanim_dat_schema::{AnimationId, DataId, HookKind, Record, RecordKind};
use anyhow::{Context, Result, anyhow, ensure};
use file::Encoding;
use history::Step;
pub(super) use history::{History, Undoable};
use serde::Deserialize;
use splice::{Fields, HookText};
pub(super) use templates::templates;
use ts_rs::TS;

use crate::source::Source;

/// What the page asks for.
#[derive(Deserialize, TS)]
#[serde(tag = "action", rename_all = "lowercase")]
#[ts(rename = "EditRequest")]
pub(super) enum Request {
    Edit(Edit),
    Undo,
    Redo,
}

#[derive(Deserialize, TS)]
pub(super) struct Edit {
    #[ts(type = "string")]
    animation: AnimationId,
    /// The [`version`] of the record that the user was looking at.
    version: String,
    /// The hook to change. Without it, one is added.
    #[ts(optional)]
    from: Option<HookPlace>,
    /// The keyframe that the hook is to be on. Without it, the hook is deleted.
    #[ts(optional)]
    to: Option<usize>,
    /// The fields that get new values. If `name` is among them, they are the whole hook.
    #[serde(default)]
    #[ts(optional, type = "Record<string, unknown>")]
    fields: Fields,
}

#[derive(Clone, Copy, Deserialize, TS)]
struct HookPlace {
    keyframe: usize,
    /// Among that keyframe's hooks as they are played, which is without any AnimationDone.
    index: usize,
}

/// Tells a record's bytes from those that it had earlier.
pub(super) fn version(bytes: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    bytes.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

impl Request {
    /// Writes one file of the overlay, or fails and writes nothing.
    pub(super) fn carry_out(self, source: &Source, history: &mut History) -> Result<()> {
        match self {
            Self::Edit(edit) => history.take(edit.step(source)?),
            Self::Undo => history.undo(source),
            Self::Redo => history.redo(source),
        }
    }
}

/// The overlay's file for a record, or the one that it would get.
fn path_of(source: &Source, id: DataId) -> Result<PathBuf> {
    let folder = source.overlay_folder().context("there is no overlay to write to")?;
    let present = source.overlay_file(id).map(|file| file.path().to_owned());
    Ok(present.unwrap_or_else(|| folder.join(format!("{:08X}.json", id.0))))
}

impl Edit {
    /// Works out what the file is to hold. It starts from the file as it is now, so a comment that
    /// was added a moment ago stays.
    fn step(&self, source: &Source) -> Result<Step> {
        let id = DataId::from(self.animation);
        ensure!(id.kind() == Some(RecordKind::Animation), "{id} isn't an animation");
        let (path, numbering) = (path_of(source, id)?, source.assets.numbering());
        let before = file::read(&path)?;
        let is_binary = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("bin"));
        let printed = |bytes: &[u8]| json::print(id, bytes, numbering, Style::ForPeople);
        let (text, encoding) = match &before {
            Some(bytes) if is_binary => (printed(bytes)?, Encoding::Utf8),
            Some(bytes) => Encoding::decode(bytes).with_context(|| path.display().to_string())?,
            None => (printed(&source.bytes(id)?)? + "\n", Encoding::Utf8),
        };
        let (mark, text) = text.split_at(text.len() - text.trim_start_matches('\u{FEFF}').len());
        let bytes = json::parse(id, text, numbering).ok();
        let bytes = bytes.filter(|bytes| version(bytes) == self.version).with_context(|| {
            format!(
                "{id} has been changed elsewhere since the page showed it, so nothing was written"
            )
        })?;
        let animation = Animation::try_from(Record::decode(id, &bytes)?)
            .map_err(|expected| anyhow!("{id} is no {expected}"))?;

        let (text, label) = self.apply(text, &animation)?;
        let bytes = json::parse(id, &text, numbering).map_err(in_brief)?;
        let after = Some(if is_binary { bytes } else { encoding.encode(&[mark, &text].concat()) });
        Ok(Step { id, path, before, after, label })
    }

    /// Gives the edited text, and the edit in words.
    fn apply(&self, text: &str, animation: &Animation) -> Result<(String, String)> {
        let (id, count) = (animation.id, animation.frames.len());
        if let Some(to) = self.to {
            ensure!(to < count, "there is no frame {to}: {id} has {count}, counted from 0");
        }
        let Some(place) = self.from else {
            let to = self.to.context("a new hook needs a frame")?;
            let text = splice::insert(text, to, &splice::written(&self.fields))?;
            return Ok((text, format!("adding a hook to frame {to} of {id}")));
        };
        let from = place.keyframe;
        let (index, name) = place.find(animation).context("there is no such hook")?;
        let Some(to) = self.to else {
            let text = HookText::find(text, from, index)?.removed();
            return Ok((text, format!("deleting {name} from frame {from} of {id}")));
        };
        let text = HookText::find(text, from, index)?.changed(&self.fields)?;
        if to == from {
            return Ok((text, format!("changing {name} on frame {from} of {id}")));
        }
        let hook = HookText::find(&text, from, index)?;
        let text = splice::insert(&hook.removed(), to, hook.own_text())?;
        Ok((text, format!("moving {name} from frame {from} to {to} of {id}")))
    }
}

impl HookPlace {
    /// The hook's place in the file's list, and its name.
    fn find(self, animation: &Animation) -> Option<(usize, &'static str)> {
        let hooks = animation.frames.get(self.keyframe)?.hooks.iter().enumerate();
        let mut played = hooks.filter(|(_, hook)| hook.kind != HookKind::AnimationDone);
        played.nth(self.index).map(|(index, hook)| (index, hook.kind.name()))
    }
}

/// The text was never saved, so its line numbers would mislead.
fn in_brief(error: JsonError) -> anyhow::Error {
    anyhow!("{} {}", error.field.rsplit('.').next().unwrap_or_default(), error.reason)
}
