use std::sync::Arc;

use gullin_world::components::Sprite;
use gullin_world::{MemorySource, World};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{parse, scene, world};

const CANONICAL: &str = r#"{
  "format_version": 10,
  "metadata": {
    "name": "Everything",
    "editor": {
      "zoom": 2
    },
    "author": "kept"
  },
  "entities": [
    {
      "id": "Z sorts before a",
      "parent": "lamp/bulb"
    },
    {
      "id": "a",
      "name": "A \"quoted\" näme",
      "transform_3d": {
        "position": [0.1, -0.0, 1e-7],
        "rotation": [0.0, 0.0, 0.0, 2.0],
        "scale": [1.0, 1.0, 1.0],
        "z_locked": true,
        "pivot": "kept"
      },
      "components": {
        "sindri.sprite": {
          "future": {},
          "layer": 3.0,
          "texture": "procedural:checkerboard",
          "tint": [1, 0.30000000000000004, 1.0, 1]
        },
        "studio.thing": {
          "empty": [],
          "nested": [
            [1, 2],
            {
              "a": null
            }
          ]
        }
      },
      "disabled": true,
      "editor": {
        "open": false
      },
      "later": 18446744073709551615
    },
    {
      "id": "lamp",
      "prefab": {
        "source": "lamp.prefab"
      }
    }
  ],
  "unknown": 1
}
"#;

#[test]
fn a_canonical_scene_is_saved_byte_for_byte_even_through_a_world() {
    let scene = parse(CANONICAL).unwrap();
    assert_eq!(scene.to_canonical(), CANONICAL);
    let (world, _) = World::load(&scene, Arc::new(MemorySource::default())).unwrap();
    assert_eq!(world.to_document().to_canonical(), CANONICAL);
}

#[test]
fn saving_sorts_fills_in_a_transform_and_leaves_out_what_is_empty() {
    let untidy = r#"{"entities":[{"id":"b","disabled":false,"components":{},"editor":{}},
        {"transform_3d":{"scale":[2,2,2],"z_locked":false},"id":"a"}],"format_version":10.0}"#;
    let tidy = r#"{
  "format_version": 10,
  "metadata": {},
  "entities": [
    {
      "id": "a",
      "transform_3d": {
        "position": [0.0, 0.0, 0.0],
        "rotation": [0.0, 0.0, 0.0, 1.0],
        "scale": [2.0, 2.0, 2.0]
      }
    },
    {
      "id": "b"
    }
  ]
}
"#;
    assert_eq!(parse(untidy).unwrap().to_canonical(), tidy);
}

#[test]
fn a_list_stays_on_one_line_only_while_that_line_is_under_96_bytes() {
    // The line is `      "list": ["`, the text, and `"]`: 18 bytes more than the text.
    let saved = |length| {
        scene(10, json!([{ "id": "a", "list": ["x".repeat(length)] }])).unwrap().to_canonical()
    };
    assert!(saved(77).contains("\"list\": [\"x"));
    assert!(saved(78).contains("\"list\": [\n        \"x"));
}

#[test]
fn only_what_changed_is_written_into_a_payload() {
    let payload = json!({ "texture": "procedural:checkerboard", "size": [2, 2], "mine": true });
    let mut world = world(json!([{ "id": "a", "components": { "sindri.sprite": payload } }]));
    let sprite = world.get_mut::<Sprite>(world.by_scene_id("a").unwrap()).unwrap();
    (sprite.layer, sprite.color_transform.offset[0]) = (4, 0.1);
    let saved: Value = serde_json::from_str(&world.to_document().to_canonical()).unwrap();
    let expected = json!({
        "texture": "procedural:checkerboard", "size": [2, 2], "mine": true,
        "layer": 4, "color_transform": { "offset": [0.1, 0.0, 0.0, 0.0] },
    });
    assert_eq!(saved["entities"][0]["components"]["sindri.sprite"], expected);
}

#[test]
fn a_spawned_entity_is_saved_under_an_id_that_is_free() {
    let mut world = world(json!([{ "id": "spawned-1" }]));
    let spawned = world.spawn();
    world.set_parent(world.by_scene_id("spawned-1").unwrap(), Some(spawned)).unwrap();
    let saved = parse(&world.to_document().to_canonical()).unwrap();
    assert_eq!(saved.entities[0].parent.as_deref(), Some("spawned-1_"));
}

proptest! {
    #[test]
    fn every_number_survives_a_save(narrow in prop::num::f32::NORMAL | prop::num::f32::SUBNORMAL, wide in prop::num::f64::NORMAL) {
        let entity = json!({ "id": "a", "transform_3d": { "position": [narrow, 0, 0] }, "components": { "x": wide } });
        let text = scene(10, json!([entity])).unwrap().to_canonical();
        let again = parse(&text).unwrap();
        prop_assert_eq!(again.entities[0].transform.unwrap().position.x, narrow);
        prop_assert_eq!(again.to_canonical(), text.clone());
        prop_assert_eq!(&serde_json::from_str::<Value>(&text).unwrap()["entities"][0]["components"]["x"], &json!(wide));
    }
}
