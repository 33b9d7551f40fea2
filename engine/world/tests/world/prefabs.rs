use std::sync::Arc;

use gullin_world::components::{Occupant, Placement, Sprite};
use gullin_world::{MemorySource, World};
use serde_json::{Value, json};

use crate::{edit, load, messages, parse, saved};

fn prefab(entities: Value) -> String {
    format!("{:#}", json!({ "format_version": 1, "entities": entities }))
}

fn instance(id: &str, source: &str) -> Value {
    json!({ "id": id, "prefab": { "source": source } })
}

/// A lamp, whose shade is an instance too.
fn lamps() -> MemorySource {
    let sprite = json!({ "texture": "procedural:checkerboard", "layer": 2, "tint": [1, 1, 1, 1] });
    let lamp = json!([
        { "id": "moth", "parent": "post" },
        { "id": "wing", "parent": "moth" },
        { "id": "post", "name": "Lamp", "transform_3d": { "scale": [2, 2, 1] }, "components": { "my.loot": { "coins": 1, "list": [{ "a": 1 }, 2] } } },
        { "id": "shade", "parent": "post", "prefab": { "source": "shade.prefab", "overrides": { "bulb": { "name": "Inner" } } } },
        { "id": "chain", "parent": "shade/cloth" },
    ]);
    let shade = json!([{ "id": "cloth" }, { "id": "bulb", "parent": "cloth", "components": { "sindri.sprite": sprite } }]);
    MemorySource::default().with("lamp.prefab", prefab(lamp)).with("shade.prefab", prefab(shade))
}

fn tree(world: &World) -> Vec<String> {
    let parent = |entity| {
        world.parent(entity).map(|parent| format!(" < {}", world.label(parent))).unwrap_or_default()
    };
    world.entities().map(|entity| world.label(entity) + &parent(entity)).collect()
}

#[test]
fn an_instance_takes_its_place_in_the_list_under_ids_of_its_own() {
    let mut lamp = instance("l", "lamp.prefab");
    lamp["prefab"]["removed"] = json!(["moth"]);
    let entities =
        json!([{ "id": "z", "parent": "l/post" }, lamp, { "id": "a", "parent": "l/shade/bulb" }]);
    let (world, problems) = load(entities, lamps()).unwrap();
    assert_eq!(problems, []);
    assert_eq!(
        tree(&world),
        [
            "z < l",
            "l",
            "l/shade < l",
            "l/shade/bulb < l/shade",
            "l/chain < l/shade",
            "a < l/shade/bulb"
        ]
    );
    assert_eq!(world.find("Inner"), world.by_scene_id("l/shade/bulb"));
}

#[test]
fn overrides_patch_components_and_the_instance_has_the_last_word_on_its_root() {
    let loot =
        json!({ "coins": null, "list": { "$length": 3, "$items": { "0": { "b": 2 }, "1": 5 } } });
    let overrides = json!({
        "post": { "name": "Override", "transform_3d": { "position": [9, 9, 9] }, "components": { "my.loot": loot, "my.new": { "x": 1 } } },
        "shade/bulb": { "disabled": true, "components": { "sindri.sprite": { "tint": { "$items": { "3": 0.5 } } } } },
    });
    let lamp = json!({ "id": "l", "transform_3d": { "position": [4, 1, 0] }, "prefab": { "source": "lamp.prefab", "overrides": overrides } });
    let (world, _) = load(json!([lamp]), lamps()).unwrap();
    let [root, bulb] = ["l", "l/shade/bulb"].map(|id| world.by_scene_id(id).unwrap());
    assert_eq!(world.field(root, "my.loot"), Ok(json!({ "list": [{ "a": 1, "b": 2 }, 5, null] })));
    assert_eq!((world.field(root, "my.new/x"), world.name(root)), (Ok(json!(1)), Some("Override")));
    let transform = world.transform(root).unwrap();
    assert_eq!((transform.position.x, transform.scale.x), (4.0, 1.0));
    let sprite = world.get::<Sprite>(bulb).unwrap();
    assert_eq!(
        (sprite.tint, sprite.layer, world.is_active(bulb)),
        ([1.0, 1.0, 1.0, 0.5], 2, false)
    );
}

#[test]
fn an_untouched_instance_is_saved_byte_for_byte() {
    let overrides = json!({
        "gone": { "name": "Kept" },
        "post": { "name": "Override", "editor": { "open": true } },
        "shade/bulb": { "transform_3d": { "position": [1, 0, 0] }, "components": { "sindri.sprite": { "tint": { "$items": { "3": 0.5 } } } } },
    });
    let lamp = json!({ "id": "l", "disabled": true, "prefab": { "source": "lamp.prefab", "overrides": overrides, "removed": ["moth", "ghost"] } });
    let text =
        crate::scene(10, json!([lamp, { "id": "z", "parent": "l/post" }])).unwrap().to_canonical();
    let (world, problems) = World::load(&parse(&text).unwrap(), Arc::new(lamps())).unwrap();
    assert_eq!(world.to_document().to_canonical(), text);
    assert!(
        problems.len() == 2
            && problems
                .iter()
                .all(|problem| problem.is_warning() && problem.message().contains("does nothing"))
    );
}

#[test]
fn saving_writes_the_difference_from_the_prefab_and_nothing_that_is_empty() {
    let mut lamp = instance("l", "lamp.prefab");
    lamp["prefab"]["overrides"] =
        json!({ "chain": {}, "post": { "components": { "my.loot": { "coins": 1 } } } });
    let (mut world, _) = load(json!([lamp]), lamps()).unwrap();
    assert_eq!(saved(&world), json!([instance("l", "lamp.prefab")]));

    let edits = json!([
        { "set": { "entity": "l/shade/bulb", "field": "sindri.sprite/layer", "to": 7 } },
        { "unset": { "entity": "l", "field": "my.loot" } },
        { "set": { "entity": "l", "field": "name", "to": "Mine" } },
        { "remove": "l/moth" },
        { "unset": { "entity": "l/chain", "field": "parent" } },
    ]);
    edit(&mut world, &mut Default::default(), edits).unwrap();
    let overrides = json!({
        "post": { "components": { "my.loot": null } },
        "shade/bulb": { "components": { "sindri.sprite": { "layer": 7 } } },
    });
    let link =
        json!({ "source": "lamp.prefab", "overrides": overrides, "removed": ["moth", "chain"] });
    assert_eq!(
        saved(&world),
        json!([{ "id": "l", "name": "Mine", "prefab": link }, { "id": "l/chain" }])
    );

    let (before, bulb) = (tree(&world), world.by_scene_id("l/shade/bulb").unwrap());
    world.reload_from_saved().unwrap();
    assert_eq!((tree(&world), world.get::<Sprite>(bulb).unwrap().layer), (before, 7));
}

#[test]
fn a_reference_looks_inside_its_own_instance_first_and_a_placement_never_does() {
    let grid = |id: &str| json!({ "id": id, "components": { "sindri.tile_grid": { "columns": 1, "rows": 1 } } });
    let on = |id: &str| json!({ "sindri.grid.occupant": { "grid": id }, "sindri.grid.placement": { "grid": id } });
    let room =
        json!([grid("floor"), { "id": "chair", "parent": "floor", "components": on("floor") }]);
    let assets = MemorySource::default().with("room.prefab", prefab(room));
    let (world, _) = load(json!([grid("floor"), instance("room", "room.prefab")]), assets).unwrap();
    let chair = world.by_scene_id("room/chair").unwrap();
    assert_eq!(world.get::<Occupant>(chair).unwrap().grid(), world.by_scene_id("room"));
    assert_eq!(world.get::<Placement>(chair).unwrap().grid(), world.by_scene_id("floor"));
}

#[test]
fn an_instance_that_cannot_be_expanded_is_reported_and_kept() {
    let nest = |assets: MemorySource, level: u32, copies: u32| {
        let inner = (0..copies).map(|copy| json!({ "id": format!("c{copy}"), "parent": "r", "prefab": { "source": format!("{}", level - 1) } }));
        assets.with(&level.to_string(), prefab(inner.chain([json!({ "id": "r" })]).collect()))
    };
    let leaf = || MemorySource::default().with("1", prefab(json!([{ "id": "r" }])));
    let deep = || (2..=17).fold(leaf(), |assets, level| nest(assets, level, 1));
    assert_eq!(load(json!([instance("i", "16")]), deep()).unwrap().0.entities().count(), 16);

    let with = |text: String| MemorySource::default().with("p", text);
    let patched = |link: Value| json!({ "id": "i", "prefab": link });
    for (written, assets, expected) in [
        (instance("i", "17"), deep(), "may nest 16 deep"),
        (
            instance("i", "9"),
            (2..=9).fold(leaf(), |assets, level| nest(assets, level, 20)),
            "may expand to 500000 entities",
        ),
        (instance("i", "lamp.prefb"), lamps(), "missing asset `lamp.prefb`"),
        (instance("i", "p"), with(prefab(json!([instance("again", "p")]))), "contains itself"),
        (
            instance("i", "p"),
            with(prefab(json!([{ "id": "a" }, { "id": "b" }]))),
            "`b` is a second",
        ),
        (instance("i", "p"), with(r#"{ "format_version": 10 }"#.to_owned()), "prefab format 1"),
        (
            patched(json!({ "source": "lamp.prefab", "removed": ["post"] })),
            lamps(),
            "root cannot be removed",
        ),
        (
            patched(
                json!({ "source": "lamp.prefab", "overrides": { "post": { "components": { "my.loot": { "list": { "$items": { "2": 0 } } } } } } }),
            ),
            lamps(),
            "the list has 2 items",
        ),
    ] {
        let entities = json!([written, { "id": "j", "parent": "i/inside" }]);
        let (world, problems) = load(entities.clone(), assets).unwrap();
        assert!(
            messages(&problems).len() == 1 && problems[0].message().contains(expected),
            "{expected}: {problems:?}"
        );
        assert_eq!(saved(&world), entities);
    }
}

#[test]
fn a_mistake_is_placed_in_the_file_that_made_it() {
    let broken = |layer: Value| json!({ "sindri.sprite": { "texture": "procedural:checkerboard", "layer": layer } });
    let place = |own: Value, overrides: Value| {
        let assets = MemorySource::default()
            .with("p.prefab", prefab(json!([{ "id": "r", "components": broken(own) }])));
        let problems = load(
            json!([{ "id": "i", "prefab": { "source": "p.prefab", "overrides": overrides } }]),
            assets,
        )
        .unwrap_err();
        problems.0[0].place().unwrap().to_string()
    };
    assert_eq!(place(json!("high"), json!({})), "p.prefab:6:20");
    assert_eq!(
        place(json!(1), json!({ "r": { "components": broken(json!("high")) } })),
        "test.scene:10:26"
    );
}
