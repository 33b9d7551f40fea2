//! Damages a file that uses every feature in many ways, from a fixed seed. Each result is either
//! refused, or can be posed and has only finite numbers.

use gullin_model::{Model, Playhead};
use serde_json::{Value, json};

use crate::builder::*;

const ROUNDS: usize = 4_000;

/// Marsaglia's xorshift generator.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 % bound as u64) as usize
    }
}

fn everything() -> Gltf {
    let mut file = Gltf::arm();
    file.attribute("NORMAL", &[[0.0, 0.6, 0.8]; 3]);
    file.attribute("TANGENT", &[[1.0, 0.0, 0.0, 1.0]; 3]);
    file.attribute("TEXCOORD_0", &[[0.5; 2]; 3]);
    file.attribute("COLOR_0", &[[0.5; 4]; 3]);
    file.indices(&[0, 1, 2]);
    file.primitive()["mode"] = json!(5);
    file.json["bufferViews"][0]["byteStride"] = json!(12);
    file.json["accessors"][0]["sparse"] = json!({
        "count": 1,
        "indices": { "bufferView": file.view(&[1]), "componentType": UNSIGNED_BYTE, "byteOffset": 0 },
        "values": { "bufferView": 0, "byteOffset": 12 },
    });
    file.texture(&image(2, 2, [9; 4]));
    file.json["textures"][0]["sampler"] = json!(file.push("samplers", json!({ "wrapS": 33071 })));
    let turned = json!({ "KHR_texture_transform": { "rotation": 1, "scale": [2, 2] } });
    file.material(
        json!({ "normalTexture": { "index": 0, "extensions": turned }, "alphaMode": "MASK" }),
    );
    let matrix = glam::Mat4::IDENTITY.to_cols_array();
    file.json["nodes"][2]["children"] =
        json!([file.push("nodes", json!({ "mesh": 0, "matrix": matrix }))]);
    file.clip((2, "rotation"), "LINEAR", &[0.0, 1.0], &[NO_TURN, QUARTER_TURN]);
    file.clip((1, "scale"), "CUBICSPLINE", &[0.0, 1.0], &[[1.5, 0.25, 1.0]; 6]);
    file.clip((3, "translation"), "STEP", &[0.0], &[[1.0; 3]]);
    file
}

/// Every piece of a model, at rest and at two moments of each clip.
fn poses(model: &Model) -> Vec<gullin_model::Piece> {
    let moments = |clip| [0.3, 9.0].map(|seconds| Some(Playhead { clip, seconds }));
    let poses = (0..model.clips().len()).flat_map(moments).chain([None]);
    poses.flat_map(|pose| model.pieces(pose)).collect()
}

/// Reads many damaged files. Some must be read and some refused, or the damage tests too little.
fn survive(mut damaged: impl FnMut(&mut Random) -> Vec<u8>) {
    let (mut random, mut refused) = (Random(0x9e37_79b9_7f4a_7c15), 0);
    for round in 0..ROUNDS {
        let Ok(model) = Model::read(PATH, &damaged(&mut random), &mut Files::default()) else {
            refused += 1;
            continue;
        };
        for piece in poses(&model) {
            let mut vertices = piece.mesh.vertices().iter();
            let is_finite =
                vertices.all(|vertex| vertex.position.is_finite() && vertex.normal.is_finite());
            assert!(is_finite && piece.transform.is_finite(), "round {round}");
        }
    }
    assert!((ROUNDS / 50..ROUNDS - ROUNDS / 50).contains(&refused), "{refused} were refused");
}

/// The JSON pointer of every value inside another.
fn pointers(value: &Value, prefix: &str, all: &mut Vec<String>) {
    let fields = value.as_object().into_iter().flatten().map(|(key, field)| (key.clone(), field));
    let items = value.as_array().into_iter().flatten().enumerate();
    for (key, inner) in fields.chain(items.map(|(index, item)| (index.to_string(), item))) {
        let pointer = format!("{prefix}/{key}");
        pointers(inner, &pointer, all);
        all.push(pointer);
    }
}

#[test]
fn any_value_in_the_json_may_be_wrong() {
    let (whole, mut places) = (everything(), Vec::new());
    pointers(&whole.json, "", &mut places);
    let values = json!([
        0,
        1,
        2,
        3,
        4,
        7,
        255,
        BYTE,
        UNSIGNED_INT,
        FLOAT,
        u32::MAX,
        u64::MAX,
        -1,
        0.5,
        3e38,
        1e300,
        null,
        true,
        "",
        "MAT4",
        "SCALAR",
        [],
        {},
        [0, 0],
    ]);
    let values = values.as_array().unwrap();
    survive(|random| {
        let mut file = whole.clone();
        for _ in 0..=random.below(2) {
            if let Some(value) = file.json.pointer_mut(&places[random.below(places.len())]) {
                *value = values[random.below(values.len())].clone();
            }
        }
        file.glb()
    });
}

#[test]
fn any_number_in_the_buffer_may_be_wrong() {
    let whole = everything();
    let numbers = [0.0, -1.0, 1e-44, 1e-20, 1e20, f32::MAX, f32::MIN, f32::INFINITY, f32::NAN];
    survive(|random| {
        let mut file = whole.clone();
        let words = file.binary.as_chunks_mut::<4>().0;
        for _ in 0..=random.below(4) {
            words[random.below(words.len())] = numbers[random.below(numbers.len())].to_le_bytes();
        }
        file.glb()
    });
}

#[test]
fn any_byte_of_the_file_may_be_wrong() {
    let whole = everything().glb();
    survive(|random| {
        let mut bytes = whole.clone();
        let reach = if random.below(10) == 0 { 20 } else { bytes.len() };
        bytes[random.below(reach)] = random.below(256) as u8;
        bytes
    });
}

#[test]
fn a_file_that_is_cut_short_anywhere_is_refused() {
    let whole = everything().glb();
    for length in 0..whole.len() {
        assert!(Model::read(PATH, &whole[..length], &mut Files::default()).is_err(), "{length}");
    }
}

/// The value is only a record. It shows if a machine or a library changes the last bit of a pose.
#[test]
fn poses_are_the_same_bit_for_bit_on_every_machine() {
    let pieces = poses(&everything().read().unwrap());
    let numbers = pieces.iter().flat_map(|piece| {
        let transform = piece.transform.to_cols_array().map(|number| u64::from(number.to_bits()));
        transform.into_iter().chain([piece.mesh.fingerprint()])
    });
    assert_eq!(
        numbers.fold(0, |hash: u64, number| hash.wrapping_mul(31) ^ number),
        3_159_896_157_390_992_833
    );
}
