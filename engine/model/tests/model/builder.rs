//! Builds glTF files, and stands in for a project's files and image decoders.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use glam::Vec3;
use gullin_frame::Texture;
use gullin_model::{EncodedImage, FileError, Model, ModelError, ModelFiles, Piece, Playhead};
use serde_json::{Value, json};

pub(crate) const PATH: &str = "models/test.glb";
pub(crate) const CORNERS: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
const HALF_ROOT: f32 = std::f32::consts::FRAC_1_SQRT_2;
/// A quarter of a turn about Z, which takes +X to +Y.
pub(crate) const QUARTER_TURN: [f32; 4] = [0.0, 0.0, HALF_ROOT, HALF_ROOT];
pub(crate) const NO_TURN: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

pub(crate) const BYTE: u32 = 5120;
pub(crate) const UNSIGNED_BYTE: u32 = 5121;
pub(crate) const SHORT: u32 = 5122;
pub(crate) const UNSIGNED_SHORT: u32 = 5123;
pub(crate) const UNSIGNED_INT: u32 = 5125;
pub(crate) const FLOAT: u32 = 5126;

#[derive(Clone)]
pub(crate) struct Gltf {
    pub(crate) json: Value,
    pub(crate) binary: Vec<u8>,
}

impl Gltf {
    /// One node that shows one triangle, whose positions are accessor 0.
    pub(crate) fn triangle() -> Self {
        Self::of(&CORNERS)
    }

    /// One node that shows one primitive, whose positions are accessor 0.
    pub(crate) fn of(positions: &[[f32; 3]]) -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        });
        let mut file = Self { json, binary: Vec::new() };
        file.floats(positions);
        file
    }

    /// A triangle on two joints. The first is at the origin, and the second is its child at
    /// (1, 0, 0). The first corner follows the first joint, the second corner is at (2, 0, 0) and
    /// follows the second, and the third is at (1, 1, 0) and follows both equally.
    pub(crate) fn arm() -> Self {
        let mut file = Self::of(&[[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [1.0, 1.0, 0.0]]);
        let joints = file.accessor(&[0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0], UNSIGNED_BYTE, "VEC4", 3);
        file.primitive()["attributes"]["JOINTS_0"] = json!(joints);
        file.attribute(
            "WEIGHTS_0",
            &[[1.0, 0.0, 0.0, 0.0], [1.0, 0.0, 0.0, 0.0], [0.5, 0.5, 0.0, 0.0]],
        );
        let binds =
            [Vec3::ZERO, Vec3::NEG_X].map(|by| glam::Mat4::from_translation(by).to_cols_array());
        let binds = file.floats(&binds);
        file.json["skins"] = json!([{ "joints": [1, 2], "inverseBindMatrices": binds }]);
        file.json["nodes"] =
            json!([{ "mesh": 0, "skin": 0 }, { "children": [2] }, { "translation": [1, 0, 0] }]);
        file.json["scenes"][0]["nodes"] = json!([0, 1]);
        file
    }

    /// Adds an item to one of the file's lists, and returns its index.
    pub(crate) fn push(&mut self, list: &str, item: Value) -> usize {
        if self.json[list].is_null() {
            self.json[list] = json!([]);
        }
        let items = self.json[list].as_array_mut().unwrap();
        items.push(item);
        items.len() - 1
    }

    pub(crate) fn view(&mut self, bytes: &[u8]) -> usize {
        let start = self.binary.len();
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{ "byteLength": self.binary.len() }]);
        self.push(
            "bufferViews",
            json!({ "buffer": 0, "byteOffset": start, "byteLength": bytes.len() }),
        )
    }

    pub(crate) fn accessor(
        &mut self,
        bytes: &[u8],
        component: u32,
        shape: &str,
        count: usize,
    ) -> usize {
        let view = self.view(bytes);
        let accessor = json!({ "bufferView": view, "componentType": component, "type": shape, "count": count });
        self.push("accessors", accessor)
    }

    pub(crate) fn floats<const N: usize>(&mut self, elements: &[[f32; N]]) -> usize {
        let shape = match N {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{N}"),
        };
        self.accessor(&bytes_of(elements.as_flattened()), FLOAT, &shape, elements.len())
    }

    pub(crate) fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub(crate) fn attribute<const N: usize>(&mut self, name: &str, elements: &[[f32; N]]) {
        let accessor = self.floats(elements);
        self.primitive()["attributes"][name] = json!(accessor);
    }

    pub(crate) fn indices(&mut self, indices: &[u8]) {
        let accessor = self.accessor(indices, UNSIGNED_BYTE, "SCALAR", indices.len());
        self.primitive()["indices"] = json!(accessor);
    }

    /// Gives the first primitive a material.
    pub(crate) fn material(&mut self, material: Value) {
        let index = self.push("materials", material);
        self.primitive()["material"] = json!(index);
    }

    /// Adds a texture whose image is inside the file, and returns its index.
    pub(crate) fn texture(&mut self, image: &[u8]) -> usize {
        let view = self.view(image);
        let source = self.push("images", json!({ "bufferView": view, "mimeType": "image/png" }));
        self.push("textures", json!({ "source": source }))
    }

    /// Adds an animation of one channel, and returns its index.
    pub(crate) fn clip<const N: usize>(
        &mut self,
        (node, path): (usize, &str),
        interpolation: &str,
        times: &[f32],
        values: &[[f32; N]],
    ) -> usize {
        let (input, output) = (self.floats::<1>(times.as_chunks().0), self.floats(values));
        let animation = json!({
            "channels": [{ "sampler": 0, "target": { "node": node, "path": path } }],
            "samplers": [{ "input": input, "output": output, "interpolation": interpolation }],
        });
        self.push("animations", animation)
    }

    pub(crate) fn glb(&self) -> Vec<u8> {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let length = 28 + text.len() + self.binary.len();
        let header = [*b"glTF", word(2), word(length), word(text.len()), *b"JSON"];
        let binary_header = [word(self.binary.len()), *b"BIN\0"];
        [header.as_flattened(), &text, binary_header.as_flattened(), &self.binary].concat()
    }

    /// The text of a `.gltf` file whose buffer is at this URI.
    pub(crate) fn text(&self, buffer: &str) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"][0]["uri"] = json!(buffer);
        json.to_string().into_bytes()
    }

    pub(crate) fn read(&self) -> Result<Model, ModelError> {
        Model::read(PATH, &self.glb(), &mut Files::default())
    }

    pub(crate) fn pieces(&self) -> Vec<Piece> {
        self.read().unwrap().pieces(None)
    }

    /// The first piece, at a moment of the first clip.
    pub(crate) fn piece_at(&self, seconds: f32) -> Piece {
        self.read().unwrap().pieces(Some(Playhead { clip: 0, seconds })).remove(0)
    }

    /// Why the file is refused.
    #[track_caller]
    pub(crate) fn refusal(&self) -> String {
        self.read().unwrap_err().to_string()
    }
}

pub(crate) fn bytes_of(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

pub(crate) fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", STANDARD.encode(bytes))
}

/// An image as [`Files`] decodes it: a width, a height and one colour.
pub(crate) fn image(width: u16, height: u16, colour: [u8; 4]) -> Vec<u8> {
    [&width.to_le_bytes()[..], &height.to_le_bytes(), &colour].concat()
}

#[derive(Default)]
pub(crate) struct Files {
    pub(crate) contents: BTreeMap<String, Vec<u8>>,
    /// The names of the images that have been decoded.
    pub(crate) decoded: Vec<String>,
}

impl Files {
    pub(crate) fn with(mut self, path: &str, content: Vec<u8>) -> Self {
        self.contents.insert(path.to_owned(), content);
        self
    }
}

impl ModelFiles for Files {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError> {
        Ok(self.contents.get(path).ok_or("there is no such file")?.clone())
    }

    fn measure(&mut self, image: &EncodedImage<'_>) -> Result<[u32; 2], FileError> {
        let &[a, b, c, d, _, _, _, _] = image.bytes else {
            return Err("it is not an image".into());
        };
        Ok([[a, b], [c, d]].map(|side| u16::from_le_bytes(side).into()))
    }

    /// Makes one texel whatever the size, so that tests of the limits take no memory.
    fn decode(&mut self, image: &EncodedImage<'_>) -> Result<Arc<Texture>, FileError> {
        self.decoded.push(image.name.to_owned());
        Ok(Arc::new(Texture::from_texels(image.name, 1, vec![image.bytes[4..].try_into()?])))
    }
}

/// Where a piece's vertices are in the model's space.
pub(crate) fn corners(piece: &Piece) -> Vec<Vec3> {
    let vertices = piece.mesh.vertices().iter();
    vertices.map(|vertex| piece.transform.transform_point3(vertex.position)).collect()
}

#[track_caller]
pub(crate) fn assert_near(found: &[Vec3], expected: &[[f32; 3]]) {
    let is_near =
        |(found, &expected): (&Vec3, _)| found.abs_diff_eq(Vec3::from_array(expected), 1e-5);
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(is_near),
        "{found:?} is not {expected:?}"
    );
}
