//! Draw lists, before any pixel is made of them.

use std::sync::Arc;

use gullin_draw::{DrawError, DrawOptions, Drawer};
use gullin_frame::{DrawList, Part, Stage};
use gullin_sim::Sim;
use gullin_world::{EntityId, MemorySource, SceneDocument, SourceFile, World};
use proptest::prelude::*;
use serde_json::{Value, json};

const TEXTURE: &str = "procedural:checkerboard";

fn world(entities: Value) -> World {
    let text = json!({ "format_version": 10, "entities": entities }).to_string();
    let scene = SceneDocument::parse(SourceFile::new("test.scene", text)).unwrap();
    World::load(&scene, Arc::new(MemorySource::default())).unwrap().0
}

fn draw(world: &World, culling: bool) -> Result<DrawList, DrawError> {
    let mut options = DrawOptions::default();
    options.culling = culling;
    Drawer::default().draw(world, &Sim::new(0), options).cloned()
}

fn entity(id: &str, position: [f32; 3], key: &str, payload: Value) -> Value {
    json!({ "id": id, "transform_3d": { "position": position }, "components": { key: payload } })
}

fn camera(id: &str, [x, y]: [f32; 2]) -> Value {
    entity(
        id,
        [x, y, 10.0],
        "sindri.camera",
        json!({ "projection": "orthographic", "vertical_size": 9, "near": 0, "far": 100 }),
    )
}

fn sprite(id: &str, position: [f32; 3], texture: &str) -> Value {
    entity(id, position, "sindri.sprite", json!({ "texture": texture }))
}

fn tilemap(side: usize, projection: &str, overhang: f32) -> Value {
    let map = json!({
        "texture": TEXTURE, "palette": ["any"], "columns": side, "rows": side, "tiles": vec![0; side * side],
        "projection": projection, "tile_overhang": overhang,
    });
    entity("map", [0.0; 3], "sindri.tilemap", map)
}

fn order(world: &World) -> Vec<String> {
    let list = draw(world, true).unwrap();
    let name = |quad: gullin_frame::Quad| match quad.source.part {
        Part::Tile { column, row } => format!("{column},{row}"),
        _ => world.label(EntityId::from_bits(quad.source.entity).unwrap()),
    };
    list.drawn_quads().map(name).collect()
}

#[test]
fn world_content_needs_exactly_one_active_camera() {
    let lone = world(json!([sprite("s", [0.0; 3], TEXTURE)]));
    let error = draw(&lone, true).unwrap_err();
    assert_eq!(error, DrawError::MissingWorldCamera(lone.by_scene_id("s").unwrap()));
    assert!(error.explain(&lone).to_string().starts_with("error[MissingWorldCamera]: entity `s`"));

    let mut two = world(json!([camera("a", [0.0; 2]), camera("b", [0.0; 2])]));
    let [a, b] = ["a", "b"].map(|id| two.by_scene_id(id).unwrap());
    assert_eq!(draw(&two, true).unwrap_err(), DrawError::MultipleWorldCameras(a, b));
    two.set_disabled(a, true).unwrap();
    assert!(draw(&two, true).is_ok());
}

#[test]
fn a_transform_that_overflows_through_its_parent_is_an_error_and_not_a_blank() {
    let huge = json!({ "position": [1e30, 0, 0], "scale": [1e30, 1, 1] });
    let mut child = sprite("child", [1e30, 0.0, 0.0], TEXTURE);
    child["parent"] = json!("parent");
    let world =
        world(json!([camera("c", [0.0; 2]), { "id": "parent", "transform_3d": huge }, child]));
    assert_eq!(
        draw(&world, true).unwrap_err(),
        DrawError::NotFinite(world.by_scene_id("child").unwrap())
    );
}

#[test]
fn a_sprites_slot_and_a_tiles_index_are_compared_as_plain_numbers_and_the_sprite_goes_first() {
    let entities = json!([
        tilemap(2, "orthogonal", 0.0),
        camera("c", [0.0; 2]),
        sprite("slot 2", [0.0; 3], TEXTURE)
    ]);
    assert_eq!(order(&world(entities)), ["0,0", "1,0", "slot 2", "0,1", "1,1"]);
    let entities = json!([tilemap(2, "isometric", 0.0), camera("c", [0.0; 2])]);
    assert_eq!(order(&world(entities)), ["0,0", "0,1", "1,0", "1,1"]);
}

#[test]
fn moving_the_world_and_the_camera_together_keeps_the_order() {
    let at = |by: f32| {
        let sprites = [("c", 0.002), ("a", -0.001), ("tie 1", -0.0), ("tie 2", 0.0)]
            .map(|(id, z)| sprite(id, [by + z, by, z], TEXTURE));
        order(&world(sprites.into_iter().chain([camera("camera", [by; 2])]).collect()))
    };
    assert_eq!(at(0.0), ["a", "tie 1", "tie 2", "c"]);
    assert_eq!(at(-1000.0), at(0.0));
}

#[test]
fn batches_are_runs_of_the_sorted_order_and_never_cross_a_stage() {
    let textures = [TEXTURE, TEXTURE, "missing.png", TEXTURE];
    let sprites = textures
        .iter()
        .zip([1.0, 0.0, 2.0, 3.0])
        .map(|(texture, z)| sprite(&z.to_string(), [0.0, 0.0, z], texture));
    let hud = entity("hud", [0.0; 3], "sindri.ui.image", json!({ "texture": TEXTURE }));
    let list = draw(&world(sprites.chain([hud, camera("c", [0.0; 2])]).collect()), true).unwrap();
    let batches: Vec<_> =
        list.batches.iter().map(|batch| (batch.stage, batch.items.clone())).collect();
    let world = Stage::Transparent;
    assert_eq!(batches, [(world, 0..2), (world, 2..3), (world, 3..4), (Stage::Overlay, 4..5)]);
}

proptest! {
    #[test]
    fn culling_keeps_every_tile_that_touches_the_frame(
        position in prop::array::uniform2(-30.0_f32..30.0),
        turn in prop::array::uniform2(-1.0_f32..1.0),
        scale in prop::array::uniform2(-2.0_f32..2.0),
        overhang in 0.0_f32..6.0,
        projection in prop::sample::select(&["orthogonal", "isometric"]),
    ) {
        let mut map = tilemap(30, projection, overhang);
        map["transform_3d"] = json!({ "rotation": [0, 0, turn[0], turn[1]], "scale": [scale[0], scale[1], 1] });
        let world = world(json!([map, camera("c", position)]));
        let (all, kept) = (draw(&world, false).unwrap(), draw(&world, true).unwrap());
        prop_assert_eq!((all.quads.len(), kept.quads.len() + kept.culled), (900, 900));
        for quad in &all.quads {
            let corners = [(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0), (0.5, 0.5)].map(|(u, v)| quad.corner + quad.across * u + quad.down * v);
            if corners.iter().any(|point| point.x.abs() < 8.0 && point.y.abs() < 4.5) {
                prop_assert!(kept.quads.contains(quad), "{:?}", quad.source.part);
            }
        }
    }
}
