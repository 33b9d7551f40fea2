//! A hook that pins fields, as the `delete-layers` rule's does.

use std::sync::Arc;

use gullin_world::LoadHook;
use gullin_world::components::{ComponentType, Particles, ProjectedMap, Sprite, UiImage};
use gullin_world::edit::History;
use gullin_world::fields::{Field, Meaning};
use serde_json::json;

use crate::{edit, world};

const TEXTURE: &str = "procedural:checkerboard";

#[derive(Debug)]
struct NoLayers;

impl LoadHook for NoLayers {
    fn pins(&self, component: &ComponentType, field: &Field) -> bool {
        field.meaning == Meaning::Layer && !component.key.starts_with("sindri.ui.")
    }
}

#[test]
fn a_map_and_a_named_part_lose_their_layers_and_the_ui_keeps_its_own() {
    let map = json!({
        "projection": [0, 0, 64, 0, 0, 64], "columns": 1, "rows": 1, "tile_size": [64, 64],
        "tiles": [{}, { "texture": TEXTURE }], "layers": [{ "name": "floor", "indices": [1] }],
        "layer": 5,
    });
    assert!(
        world(json!([{ "id": "a", "components": { "gullin.projected_map": map } }]))
            .has_values_pinned_by(&NoLayers)
    );

    let mut world = world(json!([{ "id": "a", "components": {
        "gullin.projected_map": map,
        "sindri.particles#smoke": { "texture": TEXTURE, "layer": 4 },
        "sindri.ui.image": { "texture": TEXTURE, "layer": 3 },
    } }]));
    world.add_hook(Arc::new(NoLayers)).unwrap();
    let entity = world.by_scene_id("a").unwrap();
    assert!(!world.has_values_pinned_by(&NoLayers));
    assert_eq!(world.get::<ProjectedMap>(entity).unwrap().layer, 0);
    assert_eq!(world.part::<Particles>(entity, Some("smoke")).unwrap().look().layer, 0);
    assert_eq!(world.get::<UiImage>(entity).unwrap().layer, 3);
}

#[test]
fn a_layer_on_a_component_that_draws_nothing_does_not_count_as_a_layer() {
    let components = json!({ "sindri.hologram": { "layer": 2 }, "game.cake": { "layer": 2 } });
    assert!(
        !world(json!([{ "id": "a", "components": components }])).has_values_pinned_by(&NoLayers)
    );
}

#[test]
fn an_edit_cannot_bring_a_layer_back() {
    let mut world =
        world(json!([{ "id": "a", "components": { "sindri.sprite": { "texture": TEXTURE } } }]));
    let raise = json!([{ "set": { "entity": "a", "field": "sindri.sprite/layer", "to": 7 } }]);
    let layer_after_raising = |world: &mut gullin_world::World| {
        edit(world, &mut History::default(), raise.clone()).unwrap();
        world.all::<Sprite>().next().unwrap().1.layer
    };
    assert_eq!(layer_after_raising(&mut world.clone()), 7);
    world.add_hook(Arc::new(NoLayers)).unwrap();
    assert_eq!(layer_after_raising(&mut world), 0);
}
