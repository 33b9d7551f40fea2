//! Clips that move nodes.

use std::sync::Arc;

use gullin_model::{Model, Playhead, Warning};
use serde_json::json;

use crate::builder::*;

fn across(file: &Gltf, seconds: f32) -> f32 {
    file.piece_at(seconds).transform.translation.x
}

fn sliding(interpolation: &str, times: &[f32], values: &[f32]) -> Gltf {
    let mut file = Gltf::triangle();
    let values: Vec<_> = values.iter().map(|&x| [x, 0.0, 0.0]).collect();
    file.clip((0, "translation"), interpolation, times, &values);
    file
}

#[test]
fn linear_keys_blend_and_the_first_and_last_hold() {
    let file = sliding("LINEAR", &[1.0, 2.0, 4.0], &[10.0, 20.0, 0.0]);
    let times = [f32::NAN, -1.0, 1.0, 1.25, 2.0, 3.5, 4.0, f32::INFINITY];
    assert_eq!(
        times.map(|time| across(&file, time)),
        [10.0, 10.0, 10.0, 12.5, 20.0, 5.0, 0.0, 0.0]
    );
}

#[test]
fn a_step_holds_until_the_next_key() {
    let file = sliding("STEP", &[0.0, 1.0, 2.0], &[1.0, 2.0, 3.0]);
    assert_eq!([0.99, 1.0, 1.99, 2.0].map(|time| across(&file, time)), [1.0, 2.0, 2.0, 3.0]);
}

#[test]
fn two_keys_at_one_time_make_a_jump() {
    let file = sliding("LINEAR", &[0.0, 1.0, 1.0, 2.0], &[0.0, 2.0, 10.0, 12.0]);
    assert_eq!([0.5, 1.0, 1.5].map(|time| across(&file, time)), [1.0, 10.0, 11.0]);
}

#[test]
fn a_cubic_spline_follows_its_slopes() {
    // From 0 with a slope of 0, to 8 with a slope of 12, in two seconds. That is t cubed.
    let file = sliding("CUBICSPLINE", &[0.0, 2.0], &[99.0, 0.0, 0.0, 12.0, 8.0, 99.0]);
    assert_eq!([0.0, 0.5, 1.0, 2.0].map(|time| across(&file, time)), [0.0, 0.125, 1.0, 8.0]);
    // With a slope of 4 at both ends, it is a line.
    let file = sliding("CUBICSPLINE", &[0.0, 2.0], &[99.0, 0.0, 4.0, 4.0, 8.0, 99.0]);
    assert_eq!(across(&file, 0.5), 2.0);
}

#[test]
fn a_rotation_turns_at_an_even_rate_by_the_shorter_way() {
    for end in [QUARTER_TURN, QUARTER_TURN.map(|number| -number)] {
        let mut file = Gltf::triangle();
        file.clip((0, "rotation"), "LINEAR", &[0.0, 3.0], &[NO_TURN, end]);
        // A third of the way is 30 degrees.
        assert_near(&corners(&file.piece_at(1.0))[1..2], &[[0.75_f32.sqrt(), 0.5, 0.0]]);
    }
}

#[test]
fn a_cubic_rotation_does_not_scale() {
    let mut file = Gltf::triangle();
    let flat = [0.0; 4];
    file.clip(
        (0, "rotation"),
        "CUBICSPLINE",
        &[0.0, 2.0],
        &[flat, NO_TURN, flat, flat, QUARTER_TURN, flat],
    );
    assert_near(&corners(&file.piece_at(1.0))[1..2], &[[0.5_f32.sqrt(), 0.5_f32.sqrt(), 0.0]]);
}

#[test]
fn a_clip_replaces_only_what_it_names_and_moves_children_too() {
    let mut file = Gltf::triangle();
    file.json["nodes"] = json!([
        { "translation": [0, 0, 5], "scale": [9, 9, 9], "children": [1] },
        { "mesh": 0, "translation": [1, 0, 0] },
    ]);
    file.clip((0, "scale"), "LINEAR", &[0.0, 1.0], &[[1.0; 3], [3.0; 3]]);
    assert_near(
        &corners(&file.piece_at(0.5)),
        &[[2.0, 0.0, 5.0], [4.0, 0.0, 5.0], [2.0, 2.0, 5.0]],
    );
}

#[test]
fn an_unskinned_mesh_is_the_same_in_every_pose() {
    let model = sliding("LINEAR", &[0.0, 1.0], &[0.0, 1.0]).read().unwrap();
    let posed = model.pieces(Some(Playhead { clip: 0, seconds: 0.5 }));
    assert!(Arc::ptr_eq(&posed[0].mesh, &model.pieces(None)[0].mesh));
    assert_eq!(model.pieces(Some(Playhead { clip: 1, seconds: 0.5 })), model.pieces(None));
}

#[test]
fn a_pose_that_overflows_stays_at_rest() {
    let mut file = sliding("STEP", &[0.0], &[f32::MAX]);
    file.push("nodes", json!({ "scale": [2, 2, 2], "children": [0] }));
    file.json["scenes"][0]["nodes"] = json!([1]);
    assert_eq!(file.piece_at(0.0), file.pieces()[0]);
}

#[test]
fn every_clip_has_a_length_and_a_name_of_its_own() {
    let mut file = Gltf::triangle();
    for (name, end) in [(json!("walk"), 1.5), (json!(null), 0.0), (json!("walk"), 2.0)] {
        let clip = file.clip((0, "scale"), "STEP", &[end], &[[1.0; 3]]);
        file.json["animations"][clip]["name"] = name;
    }
    let model = file.read().unwrap();
    let clips: Vec<_> = model.clips().iter().map(|clip| (clip.name(), clip.seconds())).collect();
    assert_eq!(clips, [("walk", 1.5), ("animation_1", 0.0), ("walk_2", 2.0)]);
    assert_eq!(Model::clip_names(&file.glb()).unwrap(), ["walk", "animation_1", "walk_2"]);
    assert_eq!((model.clip_named("walk_2"), model.clip_named("run")), (Some(2), None));
}

#[test]
fn a_channel_that_moves_no_node_is_a_warning() {
    let mut file = sliding("STEP", &[0.0], &[1.0]);
    file.json["animations"][0]["channels"][0]["target"] = json!({ "path": "pointer" });
    assert_eq!(file.read().unwrap().warnings(), [Warning::Channels("animation_0".into())]);
}

#[test]
fn keys_must_be_in_order_and_have_a_value_each() {
    let sampler = "animations[0].samplers[0]";
    for (file, refusal) in [
        (sliding("LINEAR", &[1.0, 0.0], &[0.0; 2]), "input: its times go backwards"),
        (sliding("LINEAR", &[], &[]), "input: it has no data"),
        (
            sliding("CUBICSPLINE", &[0.0, 1.0], &[0.0; 2]),
            "output: it has 2 elements, and must have 6",
        ),
        (sliding("BOUNCE", &[0.0], &[0.0]), "interpolation: this is not a value that glTF allows"),
    ] {
        assert_eq!(file.refusal(), format!("{sampler}.{refusal}"));
    }
}
