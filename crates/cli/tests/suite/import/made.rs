//! glTF files that the tests make or change.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use glam::{Quat, Vec3};
use serde_json::{Value, json};

use crate::Folder;

pub(super) struct Made {
    pub(super) json: Value,
    pub(super) binary: Vec<u8>,
}

impl Made {
    pub(super) fn from_glb(path: &str) -> Self {
        let bytes = std::fs::read(path).unwrap();
        let glb = gltf::Glb::from_slice(&bytes).unwrap();
        Self { json: serde_json::from_slice(&glb.json).unwrap(), binary: glb.bin.unwrap().into() }
    }

    /// The human's parts without meshes, under a root that has a key for each of `path`, at 30 a
    /// second. Each is a place in the game's axes, and a turn to the left in radians.
    pub(super) fn travelling(path: &[(Vec3, f32)]) -> Self {
        let mut nodes: Vec<Value> =
            (0..34).map(|it| json!({"name": format!("part_{it}")})).collect();
        nodes.push(json!({"name": "root", "children": Vec::from_iter(0..34)}));
        let json = json!({
            "asset": {"version": "2.0"}, "nodes": nodes, "accessors": [], "bufferViews": [],
            "animations": [{"name": "Lunge", "channels": [], "samplers": []}],
        });
        let mut made = Self { json, binary: Vec::new() };
        let times: Vec<_> = (0..path.len()).map(|key| [key as f32 / 30.0]).collect();
        let places: Vec<_> = path.iter().map(|(at, _)| [-at.x, at.z, at.y]).collect();
        let turns: Vec<_> = path.iter().map(|it| Quat::from_rotation_y(it.1).to_array()).collect();
        made.add_channel(34, "translation", &times, &places);
        made.add_channel(34, "rotation", &times, &turns);
        made
    }

    pub(super) fn add_channel<const N: usize>(
        &mut self,
        node: usize,
        path: &str,
        times: &[[f32; 1]],
        values: &[[f32; N]],
    ) {
        let sampler = json!({"input": self.add_rows(times), "output": self.add_rows(values)});
        let animation = &mut self.json["animations"][0];
        let sampler = push(&mut animation["samplers"], sampler);
        let channel = json!({"sampler": sampler, "target": {"node": node, "path": path}});
        push(&mut animation["channels"], channel);
    }

    fn add_rows<const N: usize>(&mut self, rows: &[[f32; N]]) -> usize {
        let (start, length) = (self.binary.len(), size_of_val(rows));
        self.binary.extend(rows.as_flattened().iter().flat_map(|value| value.to_le_bytes()));
        let view = json!({"buffer": 0, "byteOffset": start, "byteLength": length});
        let view = push(&mut self.json["bufferViews"], view);
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1];
        let accessor =
            json!({"bufferView": view, "componentType": 5126, "type": kind, "count": rows.len()});
        push(&mut self.json["accessors"], accessor)
    }

    /// The text of a `.gltf` whose buffer is at `uri`.
    pub(super) fn text_with(&self, uri: &str) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"uri": uri, "byteLength": self.binary.len()}]);
        json.to_string()
    }

    pub(super) fn text(&self) -> String {
        let data = BASE64_STANDARD.encode(&self.binary);
        self.text_with(&format!("data:application/octet-stream;base64,{data}"))
    }

    /// Writes it into a new folder, as `in.gltf`.
    pub(super) fn saved(&self) -> Folder {
        let folder = Folder::new();
        folder.write("in.gltf", self.text());
        folder
    }
}

/// Returns the new item's index.
pub(super) fn push(list: &mut Value, item: Value) -> usize {
    let list = list.as_array_mut().unwrap();
    list.push(item);
    list.len() - 1
}
