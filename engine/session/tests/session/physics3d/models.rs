//! Colliders that take their shape from a model.

use std::sync::Arc;

use gullin_session::SessionOptions;
use gullin_world::{MemorySource, SceneDocument, SourceFile};

use super::*;

/// Adds a model that is a list of triangles, under a node that is moved up by 1.
fn with_model(assets: MemorySource, name: &str, corners: &[[f32; 3]]) -> MemorySource {
    let bytes: Vec<_> =
        corners.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
    let file = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0, "translation": [0, 1, 0] }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "buffers": [{ "uri": format!("{name}.bin"), "byteLength": bytes.len() }],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": corners.len() }],
    });
    assets.with(&format!("{name}.gltf"), file.to_string()).with(&format!("{name}.bin"), bytes)
}

/// `field.gltf` is 20 by 20 level squares at a height of 1. `pyramid.gltf` has a base of 2 by 2 at
/// that height and is 3 tall. `dot.gltf` is a triangle with no area.
fn game(all: impl IntoIterator<Item = Value>) -> Session {
    let squares =
        (-10..10_i8).flat_map(|x| (-10..10_i8).map(move |z| (f32::from(x), f32::from(z))));
    let corners = [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]];
    let field: Vec<_> =
        squares.flat_map(|(x, z)| corners.map(|[a, b]| [x + a, 0.0, z + b])).collect();
    let (top, base) =
        ([0.0, 3.0, 0.0], [[-1.0, 0.0, -1.0], [-1.0, 0.0, 1.0], [1.0, 0.0, 1.0], [1.0, 0.0, -1.0]]);
    let pyramid: Vec<_> = (0..4).flat_map(|side| [base[side], base[(side + 1) % 4], top]).collect();
    let assets = with_model(MemorySource::default(), "field", &field);
    let assets = with_model(with_model(assets, "pyramid", &pyramid), "dot", &[[0.0; 3]; 3]);
    let scene = SourceFile::new("test.scene", crate::scene(entities(9.81, all)));
    Session::load(
        &SceneDocument::parse(scene).unwrap(),
        Arc::new(assets),
        SessionOptions::default(),
    )
    .unwrap()
}

fn field() -> Value {
    thing("field", [0.0; 3], json!({ "model_collider": { "asset": "field.gltf", "friction": 0 } }))
}

#[test]
fn a_mesh_is_solid_from_both_sides_where_its_node_and_its_scale_put_it() {
    let game = &mut game([
        scaled(field(), [1.0, 3.0, 1.0]),
        dynamic("ball", [0.3, 9.0, 0.2], sphere(0.5)),
    ]);
    survives_checkpoints(game, 150, |_, _| {});
    is_at(game, "ball", [0.3, 3.5, 0.2], 0.02);
    let from_below = format!("Physics3d.raycast(Vec3(4.2, 0, 4.1), Vec3(0, 1, 0), 9, {SOLIDS})");
    near(number(game, &format!("{from_below}.distance")), 3.0, 1e-5);
    is_vector(game, &format!("{from_below}.normal"), [0.0, -1.0, 0.0], 1e-5);
}

#[test]
fn nothing_catches_on_the_edges_between_triangles() {
    let puck = body("puck", [-8.0, 1.5, 3.2], cube(), json!({ "linear_velocity": [6, 0, 1] }));
    let game =
        &mut game([field(), puck, hero([-8.0, 2.0, -5.3], cuboid([0.4, 1.0, 0.4]), json!({}))]);
    walk(game, [0.1, -0.16, 0.03], false, 120);
    is_at(game, "puck", [4.0, 1.5, 5.2], 0.02);
    is_at(game, "hero", [4.0, 2.01, -1.7], 0.005);
}

#[test]
fn a_hull_closes_a_model_and_has_its_mass_beside_the_other_pieces() {
    let components = json!({
        "model_convex_collider": { "asset": "pyramid.gltf" },
        "collider": { "pieces": [with(cube(), "/offset", json!([0, 2, 0]))] },
        "rigid_body": {},
    });
    let game = &mut game([floor(), thing("pyramid", [0.0; 3], components)]);
    survives_checkpoints(game, 120, |_, _| {});
    is_at(game, "pyramid", [0.0, -1.0, 0.0], 0.01);
    // The pyramid's volume is 4, and the cube's is 1.
    act(game, "Physics3d.apply_impulse(@pyramid, Vec3(0, 10, 0));");
    near(number(game, "Physics3d.velocity(@pyramid).y"), 2.0, 0.01);
}

#[test]
fn a_model_that_makes_no_shape_is_reported_and_the_rest_goes_on() {
    for (collider, asset, scale, expected) in [
        ("model_convex_collider", "field.gltf", 1.0, "its model is flat, so it has no convex hull"),
        ("model_convex_collider", "dot.gltf", 1.0, "its model is flat"),
        ("model_convex_collider", "pyramid.gltf", 1e-20, "its model is flat"),
        (
            "model_convex_collider",
            "pyramid.gltf",
            1e30,
            "each size must be from 0.0001 to a million",
        ),
        ("model_collider", "dot.gltf", 1.0, "its model has no triangles"),
        ("model_collider", "lost.gltf", 1.0, "lost.gltf"),
    ] {
        let broken =
            scaled(thing("broken", [0.0; 3], json!({ collider: { "asset": asset } })), [scale; 3]);
        let game = &mut game([broken, dynamic("ball", [0.0, 2.0, 0.0], sphere(0.5))]);
        let said = play(game, 60);
        assert!(said.len() == 1 && said[0].contains(expected), "{said:?}");
        assert!(at(game, "ball").y < -2.0);
    }
}
