//! Vertices, triangles and the accessors that hold them.

use glam::{Vec2, Vec3, Vec4};
use gullin_frame::Vertex;
use serde_json::json;

use crate::builder::*;

#[test]
fn every_attribute_is_read_and_further_sets_are_ignored() {
    let mut file = Gltf::triangle();
    file.attribute("NORMAL", &[[0.0, 0.0, 2.0]; 3]);
    file.attribute("TANGENT", &[[1.0, 0.0, 0.0, -1.0]; 3]);
    file.attribute("TEXCOORD_0", &[[0.0, 0.0], [0.25, 0.5], [1.0, 1.0]]);
    file.attribute("COLOR_0", &[[0.5, 0.25, 0.0]; 3]);
    for ignored in ["TEXCOORD_1", "COLOR_1", "_HEAT"] {
        file.attribute(ignored, &[[9.0; 2]; 3]);
    }
    let mesh = &file.pieces()[0].mesh;
    assert_eq!(
        mesh.vertices()[1],
        Vertex { position: Vec3::X, normal: Vec3::Z, uv: Vec2::new(0.25, 0.5) }
    );
    assert_eq!(mesh.tangents(), [Vec4::new(1.0, 0.0, 0.0, -1.0); 3]);
    assert_eq!(mesh.colours(), [Vec4::new(0.5, 0.25, 0.0, 1.0); 3]);
    assert_eq!(mesh.triangles()[..], [[0, 1, 2]]);
}

#[test]
fn a_mesh_without_normals_is_flat_and_has_no_tangents() {
    let mut file = Gltf::triangle();
    file.attribute("TANGENT", &[[1.0, 0.0, 0.0, 1.0]; 3]);
    let mesh = &file.pieces()[0].mesh;
    assert!(mesh.vertices().iter().all(|vertex| vertex.normal == Vec3::ZERO));
    assert_eq!(mesh.tangents(), []);
}

#[test]
fn indices_may_have_one_two_or_four_bytes() {
    for (component, size) in [(UNSIGNED_BYTE, 1), (UNSIGNED_SHORT, 2), (UNSIGNED_INT, 4)] {
        let mut file = Gltf::triangle();
        let bytes = [2_u32, 0, 1].map(|index| index.to_le_bytes()[..size].to_vec()).concat();
        let accessor = file.accessor(&bytes, component, "SCALAR", 3);
        file.primitive()["indices"] = json!(accessor);
        assert_eq!(file.pieces()[0].mesh.triangles()[..], [[2, 0, 1]]);
    }
}

#[test]
fn strips_and_fans_become_triangles_that_face_one_way() {
    let mut file = Gltf::of(&[[0.0; 3]; 5]);
    file.primitive()["mode"] = json!(5);
    assert_eq!(file.pieces()[0].mesh.triangles()[..], [[0, 1, 2], [1, 3, 2], [2, 3, 4]]);
    file.primitive()["mode"] = json!(6);
    file.indices(&[4, 3, 2, 1]);
    assert_eq!(file.pieces()[0].mesh.triangles()[..], [[3, 2, 4], [2, 1, 4]]);
}

#[test]
fn integers_are_fractions_only_when_they_are_normalised() {
    let uv = |bytes: &[u8], component, normalised: bool| {
        let mut file = Gltf::triangle();
        let accessor = file.accessor(&bytes.repeat(3), component, "VEC2", 3);
        file.json["accessors"][accessor]["normalized"] = json!(normalised);
        file.primitive()["attributes"]["TEXCOORD_0"] = json!(accessor);
        file.pieces()[0].mesh.vertices()[2].uv.to_array()
    };
    assert_eq!(uv(&[255, 51], UNSIGNED_BYTE, true), [1.0, 0.2]);
    assert_eq!(uv(&[128, 127], BYTE, true), [-1.0, 1.0]);
    assert_eq!(uv(&[0xff, 0xff, 0x33, 0x33], UNSIGNED_SHORT, true), [1.0, 0.2]);
    assert_eq!(uv(&[0x01, 0x80, 0xff, 0x7f], SHORT, true), [-1.0, 1.0]);
    assert_eq!(uv(&[0xfe, 0xff, 0x00, 0x01], SHORT, false), [-2.0, 256.0]);
}

#[test]
fn interleaved_attributes_are_read_by_their_stride_and_offset() {
    let mut file = Gltf::triangle();
    let numbers: Vec<_> = (0..15_u8).map(f32::from).collect();
    let view = file.view(&bytes_of(&numbers));
    file.json["bufferViews"][view]["byteStride"] = json!(20);
    file.json["accessors"] = json!([
        { "bufferView": view, "byteOffset": 8, "componentType": FLOAT, "type": "VEC3", "count": 3 },
    ]);
    assert_near(
        &corners(&file.pieces()[0]),
        &[[2.0, 3.0, 4.0], [7.0, 8.0, 9.0], [12.0, 13.0, 14.0]],
    );
}

#[test]
fn a_sparse_accessor_replaces_some_elements_of_its_view_or_of_zeros() {
    let mut file = Gltf::triangle();
    let (indices, values) = (file.view(&[2]), file.view(&bytes_of(&[7.0, 8.0, 9.0])));
    file.json["accessors"][0]["sparse"] = json!({
        "count": 1,
        "indices": { "bufferView": indices, "componentType": UNSIGNED_BYTE },
        "values": { "bufferView": values },
    });
    assert_near(&corners(&file.pieces()[0]), &[CORNERS[0], CORNERS[1], [7.0, 8.0, 9.0]]);
    file.json["accessors"][0]["bufferView"] = json!(null);
    assert_near(&corners(&file.pieces()[0]), &[[0.0; 3], [0.0; 3], [7.0, 8.0, 9.0]]);
    file.json["accessors"][0]["count"] = json!(2);
    file.indices(&[0, 1, 1]);
    assert_eq!(file.refusal(), "accessors[0].sparse: it refers to item 2 of a list of 2");
}

#[test]
fn points_lines_and_morph_targets_are_refused_by_name() {
    for (field, value, name) in [
        ("mode", json!(0), "points"),
        ("mode", json!(3), "lines"),
        ("targets", json!([{ "POSITION": 0 }]), "morph targets"),
    ] {
        let mut file = Gltf::triangle();
        file.primitive()[field] = value;
        assert_eq!(file.refusal(), format!("meshes[0].primitives[0]: {name} are not supported"));
    }
}

#[test]
fn memory_counts_vertices_and_triangles() {
    assert_eq!(Gltf::triangle().read().unwrap().memory(), 3 * 32 + 12);
}
