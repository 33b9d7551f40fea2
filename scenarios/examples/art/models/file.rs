//! Writing a glTF file.

use serde_json::{Value, json};

use super::shapes::Shape;

const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_SHORT: u32 = 5123;
const FLOAT: u32 = 5126;

/// A glTF file with one buffer, whose scene is its nodes that have no parent.
pub(super) struct ModelFile {
    pub(super) json: Value,
    buffer: Vec<u8>,
}

impl ModelFile {
    pub(super) fn new() -> Self {
        let asset = json!({ "version": "2.0", "generator": "Gullin's art example" });
        Self { json: json!({ "asset": asset, "scene": 0 }), buffer: Vec::new() }
    }

    /// Adds an item to one of the file's lists, and returns its index.
    pub(super) fn push(&mut self, list: &str, item: Value) -> usize {
        append(&mut self.json[list], item)
    }

    /// Adds a node, and returns its index.
    pub(super) fn node(&mut self, parent: Option<usize>, node: Value) -> usize {
        let index = self.push("nodes", node);
        match parent {
            Some(parent) => append(&mut self.json["nodes"][parent]["children"], json!(index)),
            None if self.json["scenes"].is_null() => {
                self.push("scenes", json!({ "nodes": [index] }))
            }
            None => append(&mut self.json["scenes"][0]["nodes"], json!(index)),
        };
        index
    }

    /// Adds bytes to the buffer, and returns the index of their view.
    pub(super) fn view(&mut self, bytes: &[u8]) -> usize {
        let view =
            json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    /// Adds an accessor of floats, and returns its index.
    pub(super) fn floats<const N: usize>(
        &mut self,
        elements: impl Iterator<Item = [f32; N]>,
    ) -> usize {
        let elements: Vec<_> = elements.collect();
        let shape = match N {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{N}"),
        };
        let bytes: Vec<_> = elements.as_flattened().iter().flat_map(|n| n.to_le_bytes()).collect();
        let index = self.accessor(&bytes, FLOAT, &shape, elements.len());
        // glTF requires the bounds of positions and of times.
        if matches!(N, 1 | 3) {
            for (key, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
                let bound = |axis: usize| elements.iter().map(|element| element[axis]).reduce(pick);
                self.json["accessors"][index][key] = (0..N).map(bound).collect();
            }
        }
        index
    }

    /// Adds an accessor of four bytes for each vertex, and returns its index.
    pub(super) fn bytes(&mut self, elements: &[[u8; 4]], are_fractions: bool) -> usize {
        let index = self.accessor(elements.as_flattened(), UNSIGNED_BYTE, "VEC4", elements.len());
        if are_fractions {
            self.json["accessors"][index]["normalized"] = json!(true);
        }
        index
    }

    /// Adds a shape's positions, normals, UVs and triangles, and returns a primitive of them.
    pub(super) fn primitive(&mut self, shape: &Shape, material: usize) -> Value {
        let vertices = || shape.vertices.iter();
        let attributes = json!({
            "POSITION": self.floats(vertices().map(|vertex| vertex.position.to_array())),
            "NORMAL": self.floats(vertices().map(|vertex| vertex.normal.to_array())),
            "TEXCOORD_0": self.floats(vertices().map(|vertex| vertex.uv.to_array())),
        });
        let bytes: Vec<_> = shape.indices.iter().flat_map(|index| index.to_le_bytes()).collect();
        let indices = self.accessor(&bytes, UNSIGNED_SHORT, "SCALAR", shape.indices.len());
        json!({ "attributes": attributes, "indices": indices, "material": material })
    }

    /// The text of a `.gltf` file, and the content of the buffer that it names.
    pub(super) fn into_gltf(mut self, buffer_name: &str) -> (String, Vec<u8>) {
        self.push("buffers", json!({ "uri": buffer_name, "byteLength": self.buffer.len() }));
        (format!("{:#}\n", self.json), self.buffer)
    }

    pub(super) fn into_glb(mut self) -> Vec<u8> {
        self.push("buffers", json!({ "byteLength": self.buffer.len() }));
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let chunk = |kind: &[u8], content: &[u8]| [&word(content.len()), kind, content].concat();
        let chunks = [chunk(b"JSON", &text), chunk(b"BIN\0", &self.buffer)].concat();
        [&b"glTF"[..], &word(2), &word(12 + chunks.len()), &chunks].concat()
    }

    fn accessor(&mut self, bytes: &[u8], component: u32, shape: &str, count: usize) -> usize {
        let view = self.view(bytes);
        let accessor = json!({ "bufferView": view, "componentType": component, "type": shape, "count": count });
        self.push("accessors", accessor)
    }
}

/// Adds an item to a list, which may not be there yet, and returns its index.
fn append(list: &mut Value, item: Value) -> usize {
    if list.is_null() {
        *list = json!([]);
    }
    let items = list.as_array_mut().expect("it is a list");
    items.push(item);
    items.len() - 1
}
