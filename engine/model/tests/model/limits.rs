//! A small file that asks for a great deal is refused before the memory is taken.

use gullin_model::{Cause, Limit, Model};
use serde_json::{Value, json};

use crate::builder::*;

#[track_caller]
fn passed(file: &Gltf) -> Limit {
    match file.read().unwrap_err().cause {
        Cause::TooLarge { limit, .. } => limit,
        other => panic!("{other}"),
    }
}

/// Adds an accessor with no bytes, which stands for any number of zeros.
fn zeros(file: &mut Gltf, component: u32, shape: &str, count: u64) -> Value {
    json!(
        file.push(
            "accessors",
            json!({ "componentType": component, "type": shape, "count": count })
        )
    )
}

/// Shows the first node's mesh at this many nodes.
fn repeat_node(file: &mut Gltf, count: usize) {
    for _ in 1..count {
        file.push("nodes", file.json["nodes"][0].clone());
    }
    file.json["scenes"] = json!([]);
}

#[test]
fn one_primitive_is_limited() {
    let mut file = Gltf::triangle();
    file.primitive()["indices"] = zeros(&mut file, UNSIGNED_INT, "SCALAR", u64::MAX);
    assert_eq!(passed(&file), Limit::PrimitiveTriangles);
    file.primitive()["attributes"]["POSITION"] = zeros(&mut file, FLOAT, "VEC3", 2_000_001);
    assert_eq!(
        file.refusal(),
        "meshes[0].primitives[0]: it has at least 2000001 vertices in one primitive, and the limit is 2000000"
    );
}

#[test]
fn primitives_that_share_an_accessor_each_count() {
    let mut file = Gltf::triangle();
    file.primitive()["attributes"]["POSITION"] = zeros(&mut file, FLOAT, "VEC3", 2_000_000);
    file.indices(&[]);
    file.json["meshes"][0]["primitives"] = json!(vec![file.primitive().clone(); 3]);
    assert_eq!(passed(&file), Limit::Vertices);
}

#[test]
fn what_is_drawn_counts_for_each_node() {
    let mut file = Gltf::triangle();
    repeat_node(&mut file, 400);
    let mut many_primitives = file.clone();
    many_primitives.json["meshes"][0]["primitives"] = json!(vec![file.primitive().clone(); 200]);
    assert_eq!(passed(&many_primitives), Limit::Pieces);
    file.primitive()["indices"] = zeros(&mut file, UNSIGNED_INT, "SCALAR", 300_000);
    assert_eq!(passed(&file), Limit::DrawnTriangles);
}

#[test]
fn skins_are_limited() {
    let mut file = Gltf::arm();
    file.json["skins"][0]["inverseBindMatrices"] = zeros(&mut file, FLOAT, "MAT4", 1 << 40);
    assert_eq!(passed(&file), Limit::Joints);

    let mut file = Gltf::arm();
    let attributes = &mut file.primitive()["attributes"];
    for set in 1..5 {
        attributes[format!("JOINTS_{set}")] = attributes["JOINTS_0"].clone();
        attributes[format!("WEIGHTS_{set}")] = attributes["WEIGHTS_0"].clone();
    }
    assert_eq!(passed(&file), Limit::JointsOfVertex);

    let mut file = Gltf::arm();
    for (name, shape) in [("POSITION", "VEC3"), ("JOINTS_0", "VEC4"), ("WEIGHTS_0", "VEC4")] {
        file.primitive()["attributes"][name] = zeros(&mut file, UNSIGNED_BYTE, shape, 30_000);
    }
    repeat_node(&mut file, 40);
    assert_eq!(passed(&file), Limit::SkinnedVertices);
}

#[test]
fn animations_are_limited() {
    let mut file = Gltf::triangle();
    file.clip((0, "scale"), "STEP", &[0.0], &[[1.0; 3]]);
    file.json["animations"][0]["samplers"][0]["input"] = zeros(&mut file, FLOAT, "SCALAR", 1 << 40);
    assert_eq!(passed(&file), Limit::Keys);
    file.json["animations"] = json!(vec![json!({ "channels": [], "samplers": [] }); 4_097]);
    assert_eq!(passed(&file), Limit::Clips);
}

#[test]
fn nodes_and_json_are_limited() {
    let mut file = Gltf::triangle();
    file.json["nodes"] = json!(vec![json!({}); 65_537]);
    assert_eq!(passed(&file), Limit::Nodes);
    file.json["nodes"] = json!(vec![json!({}); 500_000]);
    assert_eq!(passed(&file), Limit::JsonContainers);
}

#[test]
fn an_image_that_is_too_large_is_not_decoded() {
    let mut file = Gltf::triangle();
    file.texture(&image(4_097, 1, [0; 4]));
    file.material(json!({ "emissiveTexture": { "index": 0 } }));
    let mut files = Files::default();
    let error = Model::read(PATH, &file.glb(), &mut files).unwrap_err();
    assert!(matches!(error.cause, Cause::TooLarge { limit: Limit::ImageSide, amount: 4_097 }));
    assert!(files.decoded.is_empty());
}

#[test]
fn the_pixels_of_all_images_are_limited() {
    let with_images = |count| {
        let mut file = Gltf::triangle();
        let primitive = |_| {
            let texture = file.texture(&image(4_096, 4_096, [0; 4]));
            let material =
                file.push("materials", json!({ "emissiveTexture": { "index": texture } }));
            json!({ "attributes": { "POSITION": 0 }, "material": material })
        };
        let primitives = (0..count).map(primitive).collect();
        file.json["meshes"][0]["primitives"] = primitives;
        file
    };
    assert_eq!(with_images(16).read().unwrap().textures().len(), 16);
    assert_eq!(passed(&with_images(17)), Limit::Pixels);
}
