//! Writes small glTF files.

use base64::Engine;
use serde_json::{Value, json};

pub struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Gltf {
    pub fn new(nodes: Value) -> Self {
        let json = json!({"nodes": nodes, "accessors": [], "bufferViews": [], "meshes": [], "animations": []});
        Self { json, buffer: Vec::new() }
    }

    pub fn push(&mut self, list: &str, entry: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: impl IntoIterator<Item = u8>) -> usize {
        let start = self.buffer.len();
        self.buffer.extend(bytes);
        self.push("bufferViews", json!({"buffer": 0, "byteOffset": start, "byteLength": self.buffer.len() - start}))
    }

    /// An accessor of floats.
    pub fn floats<const N: usize>(&mut self, values: &[[f32; N]]) -> usize {
        let view = self.view(values.as_flattened().iter().flat_map(|value| value.to_le_bytes()));
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1];
        self.push("accessors", json!({"bufferView": view, "count": values.len(), "componentType": 5126, "type": kind}))
    }

    /// Adds an unnamed clip of one channel.
    pub fn clip(&mut self, node: usize, path: &str, interpolation: &str, times: &[f32], output: usize) {
        let input = self.floats::<1>(times.as_chunks().0);
        let samplers = json!([{"input": input, "output": output, "interpolation": interpolation}]);
        let channels = json!([{"sampler": 0, "target": {"node": node, "path": path}}]);
        self.push("animations", json!({"channels": channels, "samplers": samplers}));
    }

    /// Adds a clip in which a node goes 2 forward in a second.
    pub fn with_stride(mut self, node: usize) -> Self {
        let output = self.floats(&[[0.0; 3], [0.0, 0.0, 2.0]]);
        self.clip(node, "translation", "LINEAR", &[0.0, 1.0], output);
        self
    }

    pub fn with_mesh(mut self, mode: u8, vertices: &[[f32; 3]]) -> Self {
        let positions = self.floats(vertices);
        self.push("meshes", json!({"primitives": [{"attributes": {"POSITION": positions}, "mode": mode}]}));
        self
    }

    pub fn with(mut self, key: &str, value: Value) -> Self {
        self.json[key] = value;
        self
    }

    /// The file, with its buffer at `uri`.
    pub fn text_beside(&self, uri: &str) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"uri": uri, "byteLength": self.buffer.len()}]);
        json.to_string()
    }

    pub fn text(&self) -> String {
        let encoded = base64::engine::general_purpose::STANDARD.encode(&self.buffer);
        self.text_beside(&format!("data:application/octet-stream;base64,{encoded}"))
    }
}
