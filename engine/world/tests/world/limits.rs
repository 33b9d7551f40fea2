//! Small files that ask for a great deal.

use gullin_world::components::ProjectedMap;
use gullin_world::{MemorySource, Sheet, SourceFile};
use serde_json::{Value, json};

use crate::{edit, load, scene, tiles, world};

fn prefab(components: Value) -> MemorySource {
    let entities = json!([{ "id": "root", "components": components }]);
    let file = json!({ "format_version": 1, "entities": entities });
    MemorySource::default().with("a.prefab", file.to_string())
}

fn instances(count: u32) -> Value {
    (0..count)
        .map(|n| json!({ "id": format!("i{n}"), "prefab": { "source": "a.prefab" } }))
        .collect()
}

#[test]
fn an_override_may_pad_its_lists_only_so_far_in_all() {
    let padded = |lists: Value| {
        let overrides = json!({ "root": { "components": { "my.lists": lists } } });
        let entities =
            json!([{ "id": "i", "prefab": { "source": "a.prefab", "overrides": overrides } }]);
        load(entities, prefab(json!({}))).unwrap().1
    };
    let long = json!({ "$length": 40_000 });
    assert!(padded(json!({ "a": long })).is_empty());
    assert!(padded(json!({ "a": long, "b": long }))[0].message().contains("65536 nulls in all"));
}

#[test]
fn the_nulls_that_overrides_add_count_towards_what_prefabs_may_expand_to() {
    // Each plain instance counts as 100,000 values, and they share one copy of them.
    let source = prefab(json!({ "my.notes": "12345678".repeat(100_000) }));
    let overrides = json!({ "root": { "components": { "my.list": { "$length": 60_000 } } } });
    let link = json!({ "source": "a.prefab", "overrides": overrides });
    let mut entities = instances(199);
    (entities[0]["prefab"], entities[1]["prefab"]) = (link.clone(), link);
    let (_, problems) = load(entities, source).unwrap();
    assert_eq!(problems.len(), 1);
    assert!(problems[0].message().contains("with 20000000 values"), "{}", problems[0]);
}

#[test]
fn the_palettes_of_a_migrated_scene_share_one_limit() {
    let map =
        |id: &str| json!({ "id": id, "components": { "sindri.tilemap": { "tiles": [600_000] } } });
    let refusal = scene(3, json!([map("a"), map("b")])).err().unwrap();
    assert!(refusal.message().contains("1048576 names in all"), "{refusal}");
}

#[test]
fn a_migrated_scene_with_thousands_of_suns_gives_each_an_id_at_once() {
    let lit = json!({ "sindri.environment": { "directional": { "intensity": 1 } } });
    let entities = (0..10_000).map(|n| json!({ "id": format!("e{n}"), "components": lit }));
    let migrated = scene(9, entities.collect()).unwrap();
    let ids = [10_000, 10_001, 19_999].map(|position| migrated.entities[position].id.as_str());
    assert_eq!(ids, ["sun", "sun-2", "sun-10000"]);
}

#[test]
fn only_the_first_few_missing_sprites_of_a_palette_are_reported() {
    let palette: Vec<_> = (0..100).map(|n: u32| n.to_string()).collect();
    let map = json!({
        "texture": "procedural:checkerboard", "palette": palette, "columns": 1, "rows": 1, "tiles": [0],
    });
    let entities = json!([{ "id": "a", "components": { "sindri.tilemap": map } }]);
    assert_eq!(load(entities, MemorySource::default()).unwrap().1.len(), 16);
}

#[test]
fn a_vast_projected_map_with_no_layers_loads_at_once() {
    let map = json!({
        "projection": [-32_000, -32_000, 1, 0, 0, 1], "columns": 64_000, "rows": 64_000,
        "tile_size": [1, 1], "order": "right_down", "layers": [],
        "tiles": [{}, { "texture": "procedural:checkerboard" }],
    });
    let world = world(json!([{ "id": "a", "components": { "gullin.projected_map": map } }]));
    assert_eq!(world.all::<ProjectedMap>().count(), 1);
}

#[test]
fn a_mistake_that_a_prefab_multiplies_is_not_explained_without_end() {
    let misshapen = prefab(json!({ "sindri.sprite": [] }));
    assert_eq!(load(instances(150), misshapen).err().unwrap().0.len(), 100);

    let joint = prefab(json!({ "sindri.physics2d.distance_joint": { "first": "j1" } }));
    let (_, problems) = load(instances(50), joint).unwrap();
    let hinted =
        problems.iter().filter(|problem| problem.summary().contains("did you mean")).count();
    assert_eq!((problems.len(), hinted), (50, 32));
}

#[test]
fn an_edit_that_would_never_finish_is_refused() {
    let grid = json!({
        "sindri.tile_grid": { "columns": 1_000_000, "rows": 1_000_000 },
        "sindri.tile_volume": { "tileset": "a.tileset" },
        "my.notes": {},
    });
    let map = json!({
        "texture": "procedural:checkerboard", "palette": ["grass"], "columns": 1, "rows": 1, "tiles": [0],
    });
    let entities = json!([
        { "id": "g", "components": grid },
        { "id": "m", "components": { "sindri.tilemap": map } },
    ]);
    let (mut world, _) = load(entities, tiles()).unwrap();
    let disc = json!({ "centre": [-1e7, -1e7], "radius": 1.2e7 });
    let deep = format!("my.notes/{}a", "a.".repeat(10_000));
    for (asked, expected) in [
        (json!({ "paint": { "grid": "g", "at": disc, "terrain": "meadow" } }), "around a disc"),
        (json!({ "set": { "entity": "g", "field": deep, "to": 1 } }), "may have 32 keys"),
        (
            json!({ "convert": { "map": "m", "tileset": "a.tileset", "level": 4_000_000, "fill": "earth" } }),
            "may span 1024 levels",
        ),
    ] {
        let said = edit(&mut world, &mut Default::default(), json!([asked])).unwrap_err();
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn a_sheet_of_no_size_cannot_have_borders() {
    let sheet = json!({ "format_version": 1, "size": [0, 0], "borders": { "": [0, 0, 0, 0] } });
    let refusal = Sheet::parse(SourceFile::new("a.sheet", sheet.to_string())).unwrap_err();
    assert!(refusal.message().contains("must be above 0"), "{refusal}");
}

#[test]
fn each_of_very_many_unknown_keys_is_placed_without_reading_the_file_again() {
    let mut sheet = json!({ "format_version": 1, "grid": { "columns": 1, "rows": 1 } });
    for number in 0..50_000 {
        sheet[format!("key{number}")] = number.into();
    }
    let sheet = Sheet::parse(SourceFile::new("a.sheet", format!("{sheet:#}"))).unwrap();
    assert_eq!(sheet.warnings().len(), 50_000);
    let warning = sheet.warnings().iter().find(|warning| warning.message().contains("`key777`"));
    assert_eq!(warning.unwrap().place().unwrap().line_text(), r#""key777": 777,"#);
}
