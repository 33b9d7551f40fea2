//! What is drawn over what.

use gullin_draw::{DrawOptions, Drawer};
use gullin_session::Session;
use gullin_world::EntityId;
use serde_json::{Value, json};

use crate::{control, element, fed, given, mouse, play, prefab, project, run, session};

const TEXTURE: &str = "procedural:checkerboard";

fn at(id: &str, z: f64, key: &str, payload: Value) -> Value {
    json!({ "id": id, "transform_3d": { "position": [0, 0, z] }, "components": { key: payload } })
}

fn camera() -> Value {
    let lens = json!({ "projection": "orthographic", "vertical_size": 9, "near": 0, "far": 99 });
    at("camera", 10.0, "sindri.camera", lens)
}

/// The entities that are drawn, from back to front.
fn drawn(game: &Session) -> Vec<String> {
    let mut drawer = Drawer::default();
    let list = drawer.draw(game.world(), game.sim(), DrawOptions::default()).unwrap();
    let entities = list.quads_at(0..list.order.len()).map(|quad| quad.source.entity);
    entities.map(|bits| game.world().label(EntityId::from_bits(bits).unwrap())).collect()
}

#[test]
fn sprites_shapes_and_flecks_sort_together_by_distance() {
    let entities = json!([
        camera(),
        at("fleck at 5", 5.0, "sindri.particles", json!({ "texture": TEXTURE, "rate": 0 })),
        at("glow at 2", 2.0, "sindri.shape", json!({ "kind": "rect", "blend": "add" })),
        at("shape at 2", 2.0, "sindri.shape", json!({ "kind": "rect" })),
        at("sprite at 2", 2.0, "sindri.sprite", json!({ "texture": TEXTURE })),
        at("glow at -4", -4.0, "sindri.shape", json!({ "kind": "rect", "blend": "add" })),
        at("shape at -5", -5.0, "sindri.shape", json!({ "kind": "rect" })),
    ]);
    let game = &mut session(entities, "");
    run(game, r#"Effects.emit(Test.entity("fleck at 5"), 1);"#);
    assert_eq!(
        drawn(game),
        ["shape at -5", "glow at -4", "sprite at 2", "shape at 2", "glow at 2", "fleck at 5"]
    );
}

#[test]
fn on_the_overlay_a_shape_sorts_by_z_for_drawing_and_for_presses() {
    let mut image = element(
        "image",
        "",
        [0.0, 0.0, 1.0, 1.0],
        json!({ "image": { "texture": TEXTURE }, "button": {} }),
    );
    image["transform_3d"]["position"][2] = 1.into();
    let shape = element(
        "shape",
        "",
        [0.0, 0.0, 1.0, 1.0],
        json!({ "shape": { "kind": "rect" }, "button": {} }),
    );
    let game = &mut session(json!([image, shape]), "");
    assert_eq!(drawn(game), ["shape", "image"]);
    let middle = game.sim().viewport.size().as_ivec2() / 2;
    fed(game, [mouse(middle.x, middle.y), control("mouse.Left", true)]);
    assert_eq!(run(game, r#"print(Ui.is_held(Test.entity("image")));"#), "true");
}

/// A game that despawns two entities, and then spawns three copies of one under `list`.
fn respawned(components: Value) -> Session {
    let script = r#"script Maker { @export let item: Prefab; fn start() {
        World.despawn(World.find("a")); World.despawn(World.find("b"));
        for i in 0..3 { World.set_parent(World.spawn(item), World.find("list")); }
    } }"#;
    let item = prefab(
        json!([{ "id": "item", "transform_3d": { "scale": [0.1, 0.1, 1] }, "components": components }]),
    );
    let mut kept = at("kept", 0.0, "sindri.sprite", json!({ "texture": TEXTURE }));
    kept["components"] = components;
    let entities = json!([
        camera(), { "id": "a", "name": "a" }, { "id": "b", "name": "b" }, kept,
        element("list", "", [0.0, 0.0, 1.0, 1.0], json!({ "layout": { "direction": "row" } })),
        given("Maker", json!({ "item": "item.prefab" })),
    ]);
    let mut game = project(entities, &[("test.decay", script), ("item.prefab", &item)]);
    play(&mut game, 1);
    game
}

#[test]
fn what_is_spawned_later_is_drawn_on_top_whatever_was_despawned() {
    let map =
        json!({ "texture": TEXTURE, "palette": ["any"], "columns": 1, "rows": 1, "tiles": [0] });
    for components in [
        json!({ "sindri.sprite": { "texture": TEXTURE } }),
        json!({ "sindri.shape": { "kind": "rect" } }),
        json!({ "sindri.ui.image": { "texture": TEXTURE } }),
        json!({ "sindri.tilemap": map }),
    ] {
        let game = &mut respawned(components.clone());
        assert_eq!(drawn(game), ["kept", "item#1", "item#2", "item#3"], "{components}");
        // An edit numbers the entities again.
        let mut world = game.world().clone();
        world.set_scene_order(&world.entities().collect::<Vec<_>>());
        let mut arrived: Vec<_> = world.entities().collect();
        arrived.sort_by_key(|&entity| world.arrival(entity));
        let labels: Vec<_> = arrived.into_iter().map(|entity| world.label(entity)).collect();
        assert_eq!(labels, ["camera", "kept", "list", "Maker", "item#1", "item#2", "item#3"]);
    }
}

#[test]
fn spawned_rows_are_laid_out_in_the_order_they_were_spawned() {
    let game = respawned(json!({ "sindri.ui.image": { "texture": TEXTURE } }));
    let mut drawer = Drawer::default();
    let list = drawer.draw(game.world(), game.sim(), DrawOptions::default()).unwrap();
    let across: Vec<_> = list.quads_at(1..4).map(|quad| quad.centre().x).collect();
    assert!(across[0] < across[1] && across[1] < across[2], "{across:?}");
}
