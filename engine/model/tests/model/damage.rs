//! Each rule that a damaged file can break gives its own place and cause.

use serde_json::{Value, json};

use crate::builder::*;

const NOT_FINITE: &str = "a number is infinite, too large or not a number";

/// Why a triangle is refused once the object at `pointer` has this field.
fn refusal_with(pointer: &str, field: &str, value: Value) -> String {
    let mut file = Gltf::triangle();
    file.material(json!({}));
    file.json.pointer_mut(pointer).unwrap()[field] = value;
    file.refusal()
}

#[test]
fn an_index_must_be_in_its_list() {
    for (pointer, field, place) in [
        ("", "scene", "scene"),
        ("/nodes/0", "mesh", "nodes[0].mesh"),
        ("/meshes/0/primitives/0", "material", "meshes[0].primitives[0].material"),
        (
            "/meshes/0/primitives/0/attributes",
            "POSITION",
            "meshes[0].primitives[0].attributes.POSITION",
        ),
        ("/accessors/0", "bufferView", "accessors[0]"),
        ("/bufferViews/0", "buffer", "bufferViews[0]"),
    ] {
        let expected = format!("{place}: it refers to item 7 of a list of 1");
        assert_eq!(refusal_with(pointer, field, json!(7)), expected);
    }
    let mut file = Gltf::triangle();
    file.indices(&[0, 1, 3]);
    assert_eq!(
        file.refusal(),
        "meshes[0].primitives[0].indices: it refers to item 3 of a list of 3"
    );
}

#[test]
fn a_range_must_be_inside_its_bytes() {
    for (pointer, field, value, place, needed) in [
        ("/buffers/0", "byteLength", 40, "buffers[0]", 40),
        ("/bufferViews/0", "byteOffset", 4, "bufferViews[0]", 40),
        ("/bufferViews/0", "byteStride", 16, "accessors[0]", 44),
        ("/bufferViews/0", "byteStride", u64::MAX, "accessors[0]", u64::MAX),
        ("/accessors/0", "count", 4, "accessors[0]", 48),
        ("/accessors/0", "byteOffset", u64::MAX, "accessors[0]", u64::MAX),
    ] {
        let expected = format!("{place}: it needs {needed} bytes, and there are 36");
        assert_eq!(refusal_with(pointer, field, json!(value)), expected);
    }
    assert_eq!(
        refusal_with("/bufferViews/0", "byteStride", json!(8)),
        "accessors[0]: its elements are 12 bytes long, but only 8 bytes apart"
    );
}

#[test]
fn an_accessor_must_suit_its_use() {
    let attributes = "meshes[0].primitives[0].attributes";
    assert_eq!(
        refusal_with("/accessors/0", "type", json!("VEC2")),
        format!("{attributes}.POSITION: its accessor must hold VEC3")
    );
    assert_eq!(
        refusal_with("/meshes/0/primitives/0", "indices", json!(0)),
        "meshes[0].primitives[0].indices: its accessor must hold unsigned integers"
    );
    let mut file = Gltf::triangle();
    file.attribute("NORMAL", &[[0.0, 0.0, 1.0]; 2]);
    assert_eq!(file.refusal(), format!("{attributes}.NORMAL: it has 2 elements, and must have 3"));
}

#[test]
fn numbers_must_be_finite_and_in_range() {
    assert_eq!(Gltf::of(&[[f32::NAN; 3]; 3]).refusal(), format!("accessors[0]: {NOT_FINITE}"));
    assert_eq!(
        refusal_with("/nodes/0", "scale", json!([1e300, 1, 1])),
        format!("nodes[0]: {NOT_FINITE}")
    );
    assert_eq!(
        refusal_with("/nodes/0", "rotation", json!([0, 0, 0, 0])),
        "nodes[0]: a rotation has no length"
    );
    assert_eq!(
        refusal_with("/materials/0", "pbrMetallicRoughness", json!({ "metallicFactor": 2 })),
        "materials[0].pbrMetallicRoughness.metallicFactor: a number is not from 0 to 1"
    );
}

#[test]
fn a_value_of_the_wrong_type_is_reported_at_its_place() {
    assert_eq!(
        refusal_with("/nodes/0", "scale", json!([1, "wide", 1])),
        "nodes[0].scale[1]: invalid type: string \"wide\", expected f32"
    );
}
