//! Meshes that a skeleton bends. [`Gltf::arm`] describes the one that these start from.

use std::sync::Arc;

use gullin_model::Playhead;
use serde_json::json;

use crate::builder::*;

const STRAIGHT: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [1.0, 1.0, 0.0]];
/// The second joint takes the third corner to the origin, and the first leaves it at (1, 1, 0).
const BENT: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.5, 0.5, 0.0]];

fn bending() -> Gltf {
    let mut file = Gltf::arm();
    file.clip((2, "rotation"), "LINEAR", &[0.0, 1.0], &[NO_TURN, QUARTER_TURN]);
    file
}

#[test]
fn a_vertex_follows_its_joints_by_their_weights() {
    assert_near(&corners(&bending().piece_at(0.0)), &STRAIGHT);
    assert_near(&corners(&bending().piece_at(1.0)), &BENT);
}

#[test]
fn the_rest_pose_is_the_joints_own_and_the_meshs_node_does_not_move_it() {
    let mut file = Gltf::arm();
    file.json["nodes"][0]["translation"] = json!([100, 0, 0]);
    file.json["nodes"][2]["rotation"] = json!(QUARTER_TURN);
    assert_near(&corners(&file.pieces()[0]), &BENT);
}

#[test]
fn the_rest_pose_is_kept_and_a_pose_shares_its_triangles() {
    let model = bending().read().unwrap();
    let (rest, posed) =
        (model.pieces(None), model.pieces(Some(Playhead { clip: 0, seconds: 1.0 })));
    assert!(Arc::ptr_eq(&rest[0].mesh, &model.pieces(None)[0].mesh));
    assert!(Arc::ptr_eq(rest[0].mesh.triangles(), posed[0].mesh.triangles()));
    assert_near(&posed[0].mesh.bounds(), &[[0.0; 3], [1.0, 1.0, 0.0]]);
}

#[test]
fn normals_and_tangents_turn_with_their_joints() {
    let mut file = bending();
    file.attribute("NORMAL", &[[0.0, 1.0, 0.0]; 3]);
    file.attribute("TANGENT", &[[1.0, 0.0, 0.0, -1.0]; 3]);
    let mesh = file.piece_at(1.0).mesh;
    let normals: Vec<_> = mesh.vertices().iter().map(|vertex| vertex.normal).collect();
    let half = 0.5_f32.sqrt();
    assert_near(&normals, &[[0.0, 1.0, 0.0], [-1.0, 0.0, 0.0], [-half, half, 0.0]]);
    assert_near(&[mesh.tangents()[1].truncate()], &[[0.0, 1.0, 0.0]]);
    assert_eq!(mesh.tangents()[1].w, -1.0);
}

#[test]
fn a_normal_stays_square_to_a_stretched_surface() {
    let mut file = Gltf::arm();
    file.attribute("NORMAL", &[[1.0, 1.0, 0.0]; 3]);
    file.json["nodes"][1]["scale"] = json!([4, 3, 1]);
    assert_near(&[file.pieces()[0].mesh.vertices()[0].normal], &[[0.6, 0.8, 0.0]]);
}

#[test]
fn a_mirrored_skeleton_gives_a_mirroring_transform() {
    let mut file = Gltf::arm();
    let mirror = file.push("nodes", json!({ "scale": [1, -1, 1], "children": [0, 1] }));
    file.json["scenes"][0]["nodes"] = json!([mirror]);
    let piece = &file.pieces()[0];
    assert_near(&corners(piece), &[[0.0; 3], [2.0, 0.0, 0.0], [1.0, -1.0, 0.0]]);
    assert_eq!(piece.transform.matrix3.determinant(), -1.0);
}

#[test]
fn weights_come_from_every_set_and_are_scaled_to_add_up_to_one() {
    let mut file = bending();
    file.attribute("WEIGHTS_0", &[[0.0; 4], [0.1, 0.0, 0.0, 0.0], [3.0, 0.0, 0.0, 0.0]]);
    file.attribute("WEIGHTS_1", &[[0.0; 4], [0.0; 4], [3.0, 0.0, 0.0, 0.0]]);
    // A joint that the skin lacks does no harm where it has no weight.
    let joints = file.accessor(&[1, 200, 200, 200].repeat(3), UNSIGNED_BYTE, "VEC4", 3);
    file.primitive()["attributes"]["JOINTS_1"] = json!(joints);
    assert_near(&corners(&file.piece_at(1.0)), &BENT);
}

#[test]
fn without_inverse_bind_matrices_a_vertex_is_in_its_joints_space() {
    let mut file = Gltf::arm();
    file.json["skins"] = json!([{ "joints": [1, 2] }]);
    assert_near(&corners(&file.pieces()[0]), &[[0.0; 3], [3.0, 0.0, 0.0], [1.5, 1.0, 0.0]]);
}

#[test]
fn bad_joints_and_weights_are_refused() {
    let with_joints = |joints| {
        let mut file = Gltf::arm();
        file.json["skins"][0]["joints"] = joints;
        file.refusal()
    };
    assert_eq!(
        with_joints(json!([1])),
        "nodes[0]: a vertex is bound to joint 1, and the skin has 1"
    );
    assert_eq!(with_joints(json!([1, 3])), "skins[0].joints: it refers to item 3 of a list of 3");
    assert_eq!(
        with_joints(json!([0, 1, 2])),
        "skins[0].inverseBindMatrices: it has 2 elements, and must have 3"
    );
    let mut file = Gltf::arm();
    file.attribute("WEIGHTS_1", &[[0.0; 4]; 3]);
    assert_eq!(file.refusal(), "meshes[0].primitives[0]: it must have both JOINTS_1 and WEIGHTS_1");
    file.attribute("WEIGHTS_0", &[[-1.0; 4]; 3]);
    assert_eq!(
        file.refusal(),
        "meshes[0].primitives[0].attributes.WEIGHTS_0: a number is not 0 or more"
    );
}
