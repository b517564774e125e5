//! Changes one motion in a table's JSON, and keeps the rest of the text, comments included.

use acanim_dat_schema::records::{AnimData, MotionData, MotionKey};
use acanim_motiontable::Place;
use anyhow::{Context, Result, bail};
use jsonc_parser::cst::{CstArray, CstInputValue, CstObject, CstRootNode};
use serde_json::{Value, json};

use super::slot::Table;

/// `text`, which is the JSON of `table`, with the motion at `place` playing only `anim`.
pub(super) fn with_motion(
    text: &str,
    table: &Table,
    place: Place,
    anim: AnimData,
) -> Result<String> {
    let document = CstRootNode::parse(text, &Default::default())?;
    let root = document.object_value().context("it isn't a JSON object")?;
    let too_new = || format!("{place} is too new for the archive's numbering of motions");
    let stored_key = |key| table.numbering.key_from_final(key).with_context(too_new);
    match place {
        Place::Cycle(key) => {
            let stored = stored_key(key)?;
            let index = table.stored.cycles.iter().rposition(|cycle| cycle.key == stored);
            set_or_add(&list(&root, "cycles")?, index, head(key, stored), anim)?;
        }
        Place::Link(from, to) => {
            let (groups, stored_from) = (list(&root, "links")?, stored_key(from)?);
            let stored_to = table.numbering.from_final(to).with_context(too_new)?;
            let known = table.stored.links.iter().rposition(|group| group.key == stored_from);
            if known.is_none() {
                groups.append(input(joined(head(from, stored_from), json!({"motions": []}))));
            }
            let group = element(&groups, known.unwrap_or(table.stored.links.len()))?;
            let links = known.map_or(&[][..], |known| &table.stored.links[known].motions);
            let index = links.iter().rposition(|link| link.key == stored_to);
            let head = json!({"note": to.to_string(), "key": stored_to});
            set_or_add(&list(&group, "motions")?, index, head, anim)?;
        }
        Place::Stance(_) | Place::Modifier(_) => bail!("{place} plays no animation"),
    }
    Ok(document.to_string())
}

/// The fields that an entry starts with, as `show` prints them.
fn head(key: MotionKey, stored: MotionKey) -> Value {
    json!({"note": format!("{} {}", key.stance(), key.motion()), "key": stored})
}

fn set_or_add(motions: &CstArray, index: Option<usize>, head: Value, anim: AnimData) -> Result<()> {
    match index {
        Some(index) => {
            let anims = element(motions, index)?.get("anims").context("a motion has no anims")?;
            anims.set_value(input(json!([anim])));
        }
        None => _ = motions.append(input(joined(head, json!(MotionData::new([anim]))))),
    }
    Ok(())
}

fn list(object: &CstObject, name: &str) -> Result<CstArray> {
    object.array_value(name).with_context(|| format!("it has no list named {name}"))
}

fn element(list: &CstArray, index: usize) -> Result<CstObject> {
    list.elements().get(index).and_then(|it| it.as_object()).context("an entry isn't an object")
}

/// The fields of two objects, in order.
fn joined(first: Value, second: Value) -> Value {
    [first, second].iter().filter_map(Value::as_object).flat_map(Clone::clone).collect()
}

fn input(value: Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(value) => CstInputValue::Bool(value),
        Value::Number(value) => CstInputValue::Number(value.to_string()),
        Value::String(value) => CstInputValue::String(value),
        Value::Array(items) => CstInputValue::Array(items.into_iter().map(input).collect()),
        Value::Object(fields) => {
            CstInputValue::Object(fields.into_iter().map(|(name, it)| (name, input(it))).collect())
        }
    }
}
