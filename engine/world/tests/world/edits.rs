use gullin_world::World;
use gullin_world::edit::History;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{edit, load, saved, tiles};

fn set(entity: &str, field: &str, to: Value) -> Value {
    json!({ "set": { "entity": entity, "field": field, "to": to } })
}

fn garden() -> World {
    let rock = json!({ "format_version": 1, "entities": [{ "id": "rock" }, { "id": "moss", "parent": "rock" }] });
    let entities = json!([
        { "id": "b", "transform_3d": { "position": [0, 0, -5], "z_locked": true } },
        { "id": "d", "components": { "sindri.sprite": { "texture": "procedural:checkerboard" } } },
    ]);
    let (mut world, _) = load(entities, tiles().with("rock.prefab", rock.to_string())).unwrap();
    let edits = json!([
        { "create_grid": { "id": "g", "tileset": "a.tileset", "columns": 4, "rows": 4 } },
        { "paint": { "terrain": "meadow", "at": { "from": [0, 0], "to": [2, 2] } } },
    ]);
    edit(&mut world, &mut History::default(), edits).unwrap();
    world
}

fn ids(world: &World) -> Vec<String> {
    world.entities().map(|entity| world.label(entity)).collect()
}

#[test]
fn new_entities_go_in_id_order_and_old_ones_keep_their_handles() {
    let mut world = garden();
    let sprite = world.by_scene_id("d").unwrap();
    let edits = json!([
        { "create": { "id": "c-1" } },
        { "place": { "prefab": "rock.prefab", "id": "c", "at": [1, 2], "offset": [0.1, 0] } },
        { "create": { "id": "a", "parent": "d" } },
    ]);
    edit(&mut world, &mut History::default(), edits).unwrap();
    assert_eq!(ids(&world), ["a", "b", "c", "c/moss", "c-1", "d", "g"]);
    assert_eq!((world.label(sprite), world.rank(sprite)), ("d".to_owned(), 5));
    let placement =
        json!({ "sindri.grid.placement": { "grid": "g", "cell": [1, 2], "offset": [0.1, 0.0] } });
    let link =
        json!({ "source": "rock.prefab", "overrides": { "rock": { "components": placement } } });
    assert_eq!(saved(&world)[2], json!({ "id": "c", "prefab": link }));
}

#[test]
fn a_refused_edit_says_why_and_takes_its_whole_transaction_with_it() {
    let (mut world, mut history) = (garden(), History::default());
    let before = saved(&world);
    for (refused, expected) in [
        (
            set("b", "transform_3d/position.z", json!(0)),
            "its Z is locked at -5, and this would move it to 0",
        ),
        (json!({ "unset": { "entity": "b", "field": "transform_3d" } }), "its Z is locked"),
        (set("e", "name", json!("E")), "the scene has no entity `e`"),
        (set("d", "sindri.sprit/layer", json!(1)), "did you mean `sindri.sprite`?"),
        (set("d", "sindri.sprite/layr", json!(1)), "did you mean `layer`?"),
        (set("d", "sindri.sprite/layer", json!("top")), "expected a whole number"),
        (set("d", "sindri.sprite/tint.4", json!(1)), "nowhere to put"),
        (set("d", "sindri.sprite/texture", json!("gone.png")), "missing asset"),
        (set("d", "transform_3d/postion", json!([0, 0, 0])), "did you mean `position`?"),
        (set("d", "parent", json!("d")), "its own ancestor"),
        (set("g", "sindri.tile_grid/columns", json!(2)), "cell (2, 0) is outside the 2x4 grid"),
        (
            set("d", "sindri.grid.placement", json!({ "grid": "b" })),
            "has no working `sindri.tile_grid`",
        ),
        (json!({ "create": { "id": "d" } }), "already has an entity `d`"),
        (json!({ "create": { "id": "e", "transform": {} } }), "unknown key `transform`"),
        (json!({ "paint": { "terrain": "medow", "at": [0, 0] } }), "did you mean `meadow`?"),
        (json!({ "paint": { "terrain": "meadow", "at": [0, 4] } }), "outside the 4x4 grid"),
        (
            json!({ "paint": { "terrain": "meadow", "at": [0, 0], "fray": 1 } }),
            "only a rectangle or a disc",
        ),
        (json!({ "raise": { "at": [3, 3] } }), "there is no ground there"),
        (json!({ "raise": { "at": [0, 0], "by": 4_000_000_000_u32 } }), "may span 1024 levels"),
        (json!({ "lower": { "at": [0, 0, 0] } }), "is under a deck"),
        (
            json!({ "place": { "prefab": "rock.prefab", "id": "r", "at": [0, 0, 0] } }),
            "is under a deck",
        ),
        (json!({ "look": { "at": [0, 0], "to": "7" } }), "has no look `7`"),
        (
            json!({ "place": { "prefab": "rok.prefab", "id": "r", "at": [0, 0] } }),
            "did you mean `rock.prefab`?",
        ),
        (json!("undo"), "cannot be part of a transaction"),
    ] {
        let said = edit(
            &mut world,
            &mut history,
            json!([{ "block": { "at": [0, 0, 4], "tile": "earth" } }, refused]),
        )
        .unwrap_err();
        assert!(said.contains(expected), "{expected}: {said}");
        assert_eq!(saved(&world), before);
    }
    assert_eq!(
        edit(&mut world, &mut history, json!(["undo"])),
        Err("there is nothing to undo".to_owned())
    );
}

#[test]
fn undo_takes_back_only_its_own_field_and_is_not_stopped_by_a_lock_that_it_set() {
    let (mut world, mut history) = (garden(), History::default());
    let locked = json!({ "position": [0, 0, 3], "z_locked": true });
    edit(
        &mut world,
        &mut history,
        json!([set("d", "transform_3d", locked), set("d", "sindri.sprite/tint.g", json!(0.5))]),
    )
    .unwrap();
    let sprite = world.by_scene_id("d").unwrap();
    assert_eq!(world.field(sprite, "sindri.sprite/tint"), Ok(json!([1.0, 0.5, 1.0, 1.0])));
    world.get_mut::<gullin_world::components::Sprite>(sprite).unwrap().layer = 4;
    edit(&mut world, &mut history, json!(["undo"])).unwrap();
    let components =
        json!({ "sindri.sprite": { "texture": "procedural:checkerboard", "layer": 4 } });
    assert_eq!(saved(&world)[1], json!({ "id": "d", "components": components }));

    edit(&mut world, &mut history, json!([set("d", "name", json!("D"))])).unwrap();
    assert_eq!(
        edit(&mut world, &mut history, json!(["redo"])),
        Err("there is nothing to redo".to_owned())
    );
}

fn any_edit() -> impl Strategy<Value = Value> {
    let id = || prop::sample::select(&["a", "b", "c", "c/moss", "d", "e"]);
    let cell = || [0..4, 0..4];
    prop_oneof![
        (cell(), prop::sample::select(&["meadow", "water", ""]))
            .prop_map(|(at, terrain)| json!({ "paint": { "at": at, "terrain": terrain } })),
        (cell(), prop::sample::select(&["raise", "lower"]), 1..3)
            .prop_map(|(at, verb, by)| json!({ verb: { "at": at, "by": by } })),
        [0..4, 0..4, -1..3].prop_map(|at| json!({ "block": { "at": at, "tile": "earth" } })),
        (id(), cell()).prop_map(
            |(id, at)| json!({ "place": { "prefab": "rock.prefab", "id": id, "at": at } })
        ),
        (id(), id()).prop_map(|(id, parent)| json!({ "create": { "id": id, "parent": parent } })),
        (id(), id()).prop_map(|(id, parent)| set(id, "parent", json!(parent))),
        (id(), 0..3).prop_map(|(id, x)| set(id, "transform_3d/scale.x", json!(x))),
        (id(), any::<bool>()).prop_map(|(id, off)| set(id, "disabled", json!(off))),
        (id(), 0..3).prop_map(|(id, coins)| set(id, "my.loot", json!({ "$coins": coins }))),
        id().prop_map(|id| json!({ "remove": id })),
    ]
}

proptest! {
    #[test]
    fn undo_and_redo_pass_through_every_state_and_each_reopens_as_it_was_saved(
        transactions in prop::collection::vec(prop::collection::vec(any_edit(), 1..3), 1..25),
    ) {
        let (mut world, mut history) = (garden(), History::default());
        let state = |world: &World| (saved(world), ids(world));
        let mut states = vec![state(&world)];
        for edits in transactions {
            if edit(&mut world, &mut history, edits.into()).is_ok() {
                states.push(state(&world));
            }
            let mut reopened = world.clone();
            reopened.reload_from_saved().unwrap();
            prop_assert_eq!(saved(&reopened), saved(&world));
            for entity in world.entities() {
                let own = |world: &World| (world.parent(entity), world.transform(entity).copied(), world.is_active(entity));
                prop_assert_eq!(own(&reopened), own(&world));
            }
        }
        for expected in states.iter().rev().skip(1) {
            edit(&mut world, &mut history, json!(["undo"])).unwrap();
            prop_assert_eq!(&state(&world), expected);
        }
        for expected in &states[1..] {
            edit(&mut world, &mut history, json!(["redo"])).unwrap();
            prop_assert_eq!(&state(&world), expected);
        }
    }
}

#[test]
fn a_new_id_reaches_children_parts_and_fields_and_is_undone() {
    let (mut world, mut history) = (garden(), History::default());
    let place = json!([{ "place": { "prefab": "rock.prefab", "id": "c", "at": [1, 2] } }, { "create": { "id": "a", "parent": "c/moss" } }]);
    edit(&mut world, &mut history, place).unwrap();
    let before = saved(&world);
    let rename = |entity: &str, to: &str| json!({ "rename": { "entity": entity, "to": to } });
    edit(&mut world, &mut history, json!([rename("g", "lawn"), rename("c", "stone")])).unwrap();
    let mut all = ids(&world);
    all.sort();
    assert_eq!(all, ["a", "b", "d", "lawn", "stone", "stone/moss"]);
    let field = |id, field| world.field(world.by_scene_id(id).unwrap(), field).unwrap();
    assert_eq!(
        [field("a", "parent"), field("stone", "sindri.grid.placement/grid")],
        ["stone/moss", "lawn"]
    );
    for refused in [rename("b", "d"), rename("b", ""), rename("stone/moss", "lichen")] {
        assert!(edit(&mut world, &mut history, json!([refused])).is_err(), "{refused}");
    }
    edit(&mut world, &mut history, json!(["undo"])).unwrap();
    assert_eq!(saved(&world), before);
}

#[test]
fn an_entity_moves_in_the_list_with_what_is_under_it() {
    let (mut world, mut history) = (garden(), History::default());
    edit(&mut world, &mut history, json!([{ "create": { "id": "e", "parent": "d" } }])).unwrap();
    for (change, order) in [
        (json!({ "reorder": { "entity": "d", "before": "b" } }), ["d", "e", "b", "g"]),
        (json!({ "reorder": { "entity": "d" } }), ["b", "g", "d", "e"]),
        (json!("undo"), ["d", "e", "b", "g"]),
        (json!("undo"), ["b", "d", "e", "g"]),
    ] {
        edit(&mut world, &mut history, json!([change])).unwrap();
        assert_eq!(ids(&world), order);
    }
}

#[test]
fn a_removed_block_comes_back_in_its_place_with_its_unknown_fields_after_other_edits() {
    let mut world = garden();
    let cell = saved(&world)[2]["components"]["sindri.tile_volume"]["cells"][0].clone();
    let noted =
        |column: i32| json!({ "position": [column, 0, 0], "tile": cell["tile"], "note": column });
    let cells = set("g", "sindri.tile_volume/cells", json!([noted(2), noted(1), noted(0)]));
    let mut history = History::for_editor();
    edit(&mut world, &mut history, json!([cells])).unwrap();
    let before = saved(&world);
    let steps = [
        json!({ "block": { "at": [1, 0, 0], "tile": "" } }),
        set("g", "sindri.tile_volume/variant_seed", json!(7)),
        json!({ "rename": { "entity": "g", "to": "ground" } }),
        json!("undo"),
        json!("undo"),
        json!("undo"),
    ];
    for step in steps {
        edit(&mut world, &mut history, json!([step])).unwrap();
    }
    assert_eq!(saved(&world), before);
}
