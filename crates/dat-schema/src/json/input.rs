//! Parsed JSON in which every value knows its line and its field.

use std::collections::BTreeMap;

use jsonc_parser::ast::{ObjectProp, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions};

use super::error::{advice, shortened};
use super::{Json, JsonError, NON_FINITE, NOTE, Parsed};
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
    value.ok_or_else(|| {
        JsonError::new(text, 0, String::new(), "is missing: the file is empty".into())
    })
}

/// A value, and the way to it.
pub(crate) struct Node<'a> {
    text: &'a str,
    numbering: Numbering,
    pub(super) value: &'a Value<'a>,
    parent: Parent<'a>,
}

enum Parent<'a> {
    None,
    Object(&'a Members<'a>, &'a str),
    List(&'a Node<'a>, usize),
}

impl<'a> Node<'a> {
    pub(super) fn root(text: &'a str, numbering: Numbering, value: &'a Value<'a>) -> Self {
        Self { text, numbering, value, parent: Parent::None }
    }

    /// Another value of the same text.
    fn other(&self, value: &'a Value<'a>, parent: Parent<'a>) -> Self {
        Self { value, parent, ..*self }
    }

    pub(super) fn numbering(&self) -> Numbering {
        self.numbering
    }

    /// The nearest object around this value, and the way from there, such as `parts[3][0]`.
    fn owner(&self) -> Option<(&'a Members<'a>, String)> {
        match self.parent {
            Parent::None => None,
            Parent::Object(members, name) => Some((members, name.to_owned())),
            Parent::List(list, index) => {
                list.owner().map(|(of, way)| (of, format!("{way}[{index}]")))
            }
        }
    }

    fn field(&self) -> String {
        self.owner().map_or(String::new(), |(members, way)| members.field(&way))
    }

    pub(crate) fn error(&self, reason: impl Into<String>) -> JsonError {
        JsonError::new(self.text, self.value.start(), self.field(), reason.into())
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

    pub(super) fn is_null(&self) -> bool {
        matches!(self.value, Value::NullKeyword(_))
    }

    pub(crate) fn text(&self) -> Parsed<&'a str> {
        let text = self.value.as_string_lit().ok_or_else(|| self.unlike("text in quotes"))?;
        Ok(&text.value)
    }

    pub(super) fn items(&self) -> Parsed<impl ExactSizeIterator<Item = Node<'_>>> {
        let list = self.value.as_array().ok_or_else(|| self.unlike("a list, in [ ]"))?;
        let items = list.elements.iter().enumerate();
        Ok(items.map(|(index, value)| self.other(value, Parent::List(self, index))))
    }

    pub(crate) fn members(&self) -> Parsed<Members<'_>> {
        let object = self.value.as_object().ok_or_else(|| self.unlike("an object, in { }"))?;
        let mut members =
            Members { node: self, all: &object.properties, non_finite: BTreeMap::new() };
        let listed = object.get_object(NON_FINITE).into_iter().flat_map(|list| &list.properties);
        members.non_finite.extend(listed.map(|it| (it.name.as_str(), &it.value)));
        Ok(members)
    }

    /// What the object around this `null` says that it stands for.
    pub(super) fn non_finite(&self) -> Option<Self> {
        let (members, way) = self.owner()?;
        let value = members.non_finite.get(way.as_str())?;
        Some(self.other(value, Parent::Object(members, NON_FINITE)))
    }

    /// Finds, from the root, the field that the encoder refused.
    pub(super) fn place(&self, error: &EncodeError) -> JsonError {
        let (mut value, mut way) = (self.value, Vec::new());
        let lists = error.items.iter().map(|&(list, index)| (list, Some(index)));
        for (field, index) in lists.chain([(error.field, None)]) {
            let name = field.rsplit('.').next().unwrap_or(field);
            // A script's entry holds its hook in an object of its own.
            if let Some(hook) = member(value, "hook") {
                value = hook;
                way.push("hook".to_owned());
            }
            value = member(value, name).unwrap_or(value);
            value = index.and_then(|index| value.as_array()?.elements.get(index)).unwrap_or(value);
            way.push(index.map_or(name.to_owned(), |index| format!("{name}[{index}]")));
        }
        JsonError::new(self.text, value.start(), way.join("."), error.reason.clone())
    }
}

fn member<'a>(object: &'a Value<'a>, name: &str) -> Option<&'a Value<'a>> {
    Some(&object.as_object()?.get(name)?.value)
}

/// The fields of an object.
pub(crate) struct Members<'a> {
    node: &'a Node<'a>,
    all: &'a [ObjectProp<'a>],
    non_finite: BTreeMap<&'a str, &'a Value<'a>>,
}

impl Members<'_> {
    fn field(&self, name: &str) -> String {
        let own = self.node.field();
        if own.is_empty() { name.to_owned() } else { format!("{own}.{name}") }
    }

    fn error_at(&self, member: &ObjectProp<'_>, reason: String) -> JsonError {
        let field = self.field(&shortened(member.name.as_str()));
        JsonError::new(self.node.text, member.start(), field, reason)
    }

    /// Refuses a field that isn't one of `names`, or that is there twice.
    pub(crate) fn allow_only(&self, names: impl IntoIterator<Item = &'static str>) -> Parsed<()> {
        let names: Vec<&str> = names.into_iter().collect();
        for (index, member) in self.all.iter().enumerate() {
            let name = member.name.as_str();
            if !names.contains(&name) && ![NOTE, NON_FINITE].contains(&name) {
                let reason = format!("isn't one of the fields here: {}", advice(name, &names));
                return Err(self.error_at(member, reason));
            }
            if let Some(first) = self.all[..index].iter().find(|it| it.name.as_str() == name) {
                let line = self.error_at(first, String::new()).line;
                return Err(self.error_at(member, format!("is given twice, first on line {line}")));
            }
        }
        Ok(())
    }

    fn get(&self, name: &'static str) -> Option<Node<'_>> {
        let member = self.all.iter().find(|member| member.name.as_str() == name)?;
        Some(self.node.other(&member.value, Parent::Object(self, name)))
    }

    /// A field that decides which others there are, and so is read before they are checked.
    pub(crate) fn require(&self, name: &'static str) -> Parsed<Node<'_>> {
        self.get(name).ok_or_else(|| {
            let is_slip = |it: &str| strsim::osa_distance(&shortened(it).to_lowercase(), name) <= 1;
            match self.all.iter().find(|member| is_slip(member.name.as_str())) {
                Some(slip) => self.error_at(slip, format!("stands where {name} is missing")),
                None => self.missing(name),
            }
        })
    }

    pub(crate) fn read<T: Json>(&self, name: &'static str) -> Parsed<T> {
        match self.get(name) {
            Some(node) => T::read(&node),
            None => T::ABSENT.ok_or_else(|| self.missing(name)),
        }
    }

    fn missing(&self, name: &str) -> JsonError {
        JsonError { field: self.field(name), ..self.node.error("is missing") }
    }
}
