//! Parsed JSON in which every value can name its line and its field.

use std::collections::BTreeMap;
use std::rc::Rc;

use jsonc_parser::ast::{ObjectProp, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions};

use super::{JsonError, NON_FINITE, NOTE, Parsed};
use crate::codec::FLATTENED;
use crate::typos::{advice, shortened};
use crate::{EncodeError, Numbering};

pub(super) fn parse(text: &str) -> Parsed<Value<'_>> {
    // Either of these would let a decimal comma, or a slip of the hand, pass for something else.
    let options = ParseOptions {
        allow_missing_commas: false,
        allow_loose_object_property_names: false,
        ..ParseOptions::default()
    };
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options);
    let value = parsed.map_err(|error| JsonError::syntax(text, &error))?.value;
    value.ok_or_else(|| JsonError::new(text, 0, "is missing: the file is empty"))
}

/// A value in a record's text.
#[derive(Clone)]
pub(super) struct Node<'a> {
    text: &'a str,
    pub(super) numbering: Numbering,
    pub(super) value: &'a Value<'a>,
    /// If a flattened field is being read from this object: the fields of the types around it.
    outer_fields: Vec<&'static str>,
    /// What the nearest object's `non_finite` says each `null` stands for, by the `null`'s offset.
    non_finite: Rc<BTreeMap<usize, &'a Value<'a>>>,
}

impl<'a> Node<'a> {
    pub(super) fn root(text: &'a str, numbering: Numbering, value: &'a Value<'a>) -> Self {
        Self { text, numbering, value, outer_fields: Vec::new(), non_finite: Rc::default() }
    }

    pub(super) fn child(&self, value: &'a Value<'a>) -> Self {
        Self { value, outer_fields: Vec::new(), non_finite: self.non_finite.clone(), ..*self }
    }

    /// The same object, for reading a flattened field that lies among `outer_fields`.
    pub(super) fn among(&self, outer_fields: Vec<&'static str>) -> Self {
        Self { outer_fields, ..self.child(self.value) }
    }

    /// All the fields that this object may have, if its flattened part has the fields `own`.
    pub(super) fn fields_with(&self, own: &[&'static str]) -> Vec<&'static str> {
        let outer = &self.outer_fields;
        match outer.iter().position(|&name| name == FLATTENED) {
            Some(gap) => [&outer[..gap], own, &outer[gap + 1..]].concat(),
            None => own.to_vec(),
        }
    }

    pub(super) fn error(&self, reason: impl Into<String>) -> JsonError {
        JsonError::new(self.text, self.value.start(), reason)
    }

    /// The error for a value that is something other than `wanted`.
    pub(super) fn unlike(&self, wanted: &str) -> JsonError {
        let found = match self.value {
            Value::Object(_) => "an object".to_owned(),
            Value::Array(list) => format!("a list of {}", list.elements.len()),
            Value::StringLit(text) => format!("\"{}\"", shortened(&text.value)),
            other => shortened(other.text(self.text)),
        };
        self.error(format!("is {found}, and has to be {wanted}"))
    }

    /// The error for an object that lacks the field `name`.
    pub(super) fn missing(&self, name: &str) -> JsonError {
        self.error("is missing").in_field(name)
    }

    fn error_at(&self, member: &ObjectProp<'_>, reason: String) -> JsonError {
        JsonError::new(self.text, member.start(), reason).in_field(&shortened(member.name.as_str()))
    }

    pub(super) fn text(&self) -> Parsed<&'a str> {
        let text = self.value.as_string_lit().ok_or_else(|| self.unlike("text in quotes"))?;
        Ok(&text.value)
    }

    fn members(&self) -> Parsed<&'a [ObjectProp<'a>]> {
        Ok(&self.value.as_object().ok_or_else(|| self.unlike("an object, in { }"))?.properties)
    }

    pub(super) fn get(&self, name: &str) -> Option<Self> {
        member(self.value, name).map(|value| self.child(value))
    }

    /// A field that decides which others there are, and so is read before they are checked.
    pub(super) fn require(&self, name: &str) -> Parsed<Self> {
        let members = self.members()?;
        self.get(name).ok_or_else(|| {
            let is_slip = |it: &str| strsim::osa_distance(&shortened(it).to_lowercase(), name) <= 1;
            match members.iter().find(|member| is_slip(member.name.as_str())) {
                Some(slip) => self.error_at(slip, format!("stands where {name} is missing")),
                None => self.missing(name),
            }
        })
    }

    /// Refuses a field that isn't one of `names`, or that is there twice.
    pub(super) fn allow_only(&self, names: &[&str]) -> Parsed<()> {
        let members = self.members()?;
        for (index, member) in members.iter().enumerate() {
            let name = member.name.as_str();
            if !names.contains(&name) && ![NOTE, NON_FINITE].contains(&name) {
                let reason = format!("isn't one of the fields here: {}", advice(name, names));
                return Err(self.error_at(member, reason));
            }
            if let Some(first) = members[..index].iter().find(|it| it.name.as_str() == name) {
                let line = self.error_at(first, String::new()).line;
                return Err(self.error_at(member, format!("is given twice, first on line {line}")));
            }
        }
        Ok(())
    }

    /// Those of the fields `names` that this object has. Each knows what its `null`s stand for.
    pub(super) fn fields(&self, names: &[&'static str]) -> Vec<(&'static str, Self)> {
        let given = names.iter().filter_map(|&name| Some((name, member(self.value, name)?)));
        let given: Vec<_> = given.collect();
        let listed = member(self.value, NON_FINITE).and_then(Value::as_object);
        let found = listed.iter().flat_map(|listed| &listed.properties).filter_map(|entry| {
            // An entry's name is a path, such as `parts[3][0]`.
            let mut steps = entry.name.as_str().split('[');
            let first = steps.next()?;
            let &(_, field) = given.iter().find(|(name, _)| *name == first)?;
            let null = steps.try_fold(field, |list, step| {
                list.as_array()?.elements.get(step.strip_suffix(']')?.parse::<usize>().ok()?)
            });
            Some((null?.start(), &entry.value))
        });
        let object = Self { non_finite: Rc::new(found.collect()), ..self.child(self.value) };
        given.into_iter().map(|(name, value)| (name, object.child(value))).collect()
    }

    /// What the object around this `null` says that it stands for.
    pub(super) fn non_finite(&self) -> Option<Self> {
        self.non_finite.get(&self.value.start()).map(|value| self.child(value))
    }

    /// Finds, from the root, the field that the encoder refused.
    pub(super) fn place(&self, error: &EncodeError) -> JsonError {
        let (mut value, mut path) = (self.value, Vec::new());
        let lists = error.items.iter().map(|&(list, index)| (list, Some(index)));
        for (field, index) in lists.chain([(error.field, None)]) {
            let name = field.rsplit('.').next().unwrap_or(field);
            // A script's entry holds its hook in an object of its own.
            if let Some(hook) = member(value, "hook") {
                value = hook;
                path.push("hook".to_owned());
            }
            value = member(value, name).unwrap_or(value);
            value = index.and_then(|index| value.as_array()?.elements.get(index)).unwrap_or(value);
            path.push(index.map_or(name.to_owned(), |index| format!("{name}[{index}]")));
        }
        JsonError { field: path.join("."), ..self.child(value).error(&error.reason) }
    }
}

fn member<'a>(object: &'a Value<'a>, name: &str) -> Option<&'a Value<'a>> {
    Some(&object.as_object()?.get(name)?.value)
}
