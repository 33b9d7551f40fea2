//! Scenes, and the tree of nodes.

use std::sync::Arc;

use gullin_model::Warning;
use serde_json::json;

use crate::builder::*;

fn across(file: &Gltf) -> Vec<f32> {
    file.pieces().iter().map(|piece| piece.transform.translation.x).collect()
}

#[test]
fn a_node_is_scaled_then_turned_then_moved_inside_its_parent() {
    let mut file = Gltf::triangle();
    file.json["nodes"] = json!([
        { "children": [1], "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 3, 0, 10, 0, 0, 1] },
        { "mesh": 0, "scale": [2, 1, 1], "rotation": QUARTER_TURN, "translation": [0, 0, 1] },
    ]);
    assert_near(
        &corners(&file.pieces()[0]),
        &[[10.0, 0.0, 3.0], [10.0, 2.0, 3.0], [9.0, 0.0, 3.0]],
    );
}

#[test]
fn pieces_follow_the_tree_and_share_their_mesh() {
    let mut file = Gltf::triangle();
    file.json["nodes"] = json!([
        { "mesh": 0, "translation": [1, 0, 0] },
        { "mesh": 0, "translation": [2, 0, 0] },
        { "mesh": 0, "translation": [10, 0, 0], "children": [3, 0] },
        { "mesh": 0, "translation": [4, 0, 0] },
    ]);
    file.json["scenes"] = json!([{ "nodes": [2, 1] }]);
    assert_eq!(across(&file), [10.0, 14.0, 11.0, 2.0]);
    let pieces = file.pieces();
    assert!(pieces.iter().all(|piece| Arc::ptr_eq(&piece.mesh, &pieces[0].mesh)));
}

#[test]
fn the_default_scene_shows_or_else_the_first_or_else_every_node() {
    let mut file = Gltf::triangle();
    file.push("nodes", json!({ "mesh": 0, "translation": [5, 0, 0] }));
    file.push("scenes", json!({ "nodes": [1] }));
    assert_eq!(across(&file), [0.0]);
    file.json["scene"] = json!(1);
    assert_eq!(across(&file), [5.0]);
    file.json["scenes"] = json!([]);
    assert_eq!(across(&file), [0.0, 5.0]);
}

#[test]
fn an_empty_scene_is_a_warning() {
    let mut file = Gltf::triangle();
    file.json["scenes"] = json!([{ "name": "empty" }]);
    assert_eq!(file.read().unwrap().warnings(), [Warning::NothingToDraw]);
}

#[test]
fn a_very_deep_tree_is_read() {
    let mut file = Gltf::triangle();
    let link = |node| json!({ "translation": [1, 0, 0], "children": [node + 1] });
    file.json["nodes"] = (0..50_000).map(link).chain([json!({ "mesh": 0 })]).collect();
    assert_eq!(across(&file), [50_000.0]);
}

#[test]
fn a_cycle_is_refused() {
    let mut file = Gltf::triangle();
    file.json["nodes"] = json!([{ "children": [1] }, { "children": [0] }]);
    assert_eq!(file.refusal(), "nodes[0]: the node is inside itself, or inside one that is");
}

#[test]
fn a_tree_that_doubles_at_each_level_is_refused() {
    let mut file = Gltf::triangle();
    let fork = |node| json!({ "children": [node + 1, node + 1] });
    file.json["nodes"] = (0..64).map(fork).chain([json!({ "mesh": 0 })]).collect();
    assert_eq!(file.refusal(), "nodes[0].children: the node 1 is in the tree more than once");

    let mut file = Gltf::triangle();
    file.json["scenes"] = json!([{ "nodes": [0, 0] }]);
    assert_eq!(file.refusal(), "scenes[0].nodes: the node 0 is in the tree more than once");
}
