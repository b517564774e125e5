//! Reads the motion in a glTF file.
//!
//! The `gltf` crate parses the file. Its own checks and readers panic on some damaged files, so the
//! indices and ranges that are used are checked here. Nothing in this folder knows of archives.

mod buffers;
mod cast;
mod curve;
mod data;
mod shape;
mod take;
mod tree;

use anyhow::{Context, Result, ensure};
pub(crate) use buffers::open;
pub(crate) use cast::Cast;
use data::Data;
use gltf::Glb;
use gltf::json::Root;
pub(crate) use shape::Shape;
pub(crate) use take::{KEYFRAMES_PER_SECOND, Take};
pub(crate) use tree::Placed;
use tree::Tree;

/// A glTF file with its buffers.
pub(crate) struct File {
    json: Root,
    data: Data,
    tree: Tree,
}

impl File {
    /// Takes a `.glb` or a `.gltf`. `neighbour` reads a buffer that is in a file of its own.
    pub(crate) fn parse(
        bytes: &[u8],
        neighbour: impl FnMut(&str) -> Result<Vec<u8>>,
    ) -> Result<Self> {
        let (json, binary) = if bytes.starts_with(b"glTF") {
            let glb = split_glb(bytes)?;
            (parse_json(&glb.json)?, glb.bin.map(Vec::from))
        } else {
            (parse_json(bytes)?, None)
        };
        let tree = Tree::new(&json.nodes)?;
        let data = Data::new(buffers::load(&json.buffers, binary, neighbour)?);
        Ok(Self { json, data, tree })
    }

    fn name_of(&self, node: usize) -> &str {
        self.json.nodes[node].name.as_deref().unwrap_or_default()
    }
}

fn split_glb(bytes: &[u8]) -> Result<Glb<'_>> {
    const HEADER_SIZE: u32 = 12;
    let stated = bytes.get(8..).and_then(<[u8]>::first_chunk).map(|it| u32::from_le_bytes(*it));
    ensure!(
        stated.is_some_and(|size| size >= HEADER_SIZE && size as usize <= bytes.len()),
        "it is cut short, or its header is damaged: export it again"
    );
    Glb::from_slice(bytes).context("it is a damaged glTF file")
}

fn parse_json(bytes: &[u8]) -> Result<Root> {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    ensure!(
        text.trim_start().starts_with('{'),
        "it isn't a glTF file: in Blender, write one with File > Export > glTF 2.0"
    );
    Root::from_str(&text).context("it isn't valid glTF 2.0")
}

/// A name without the `.001` that Blender adds when the name is taken.
fn without_copy_number(name: &str) -> &str {
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    name.rsplit_once('.').filter(|(_, end)| is_number(end)).map_or(name, |(start, _)| start)
}

/// Names from the file for a message, quoted and with control characters escaped.
pub(crate) fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const MOST: usize = 100;
    let names: Vec<String> = names.into_iter().map(|name| format!("{name:?}")).collect();
    match names.split_at_checked(MOST) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}
