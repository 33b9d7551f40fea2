use glam::IVec3;
use gullin_world::components::VoxelWorld;
use gullin_world::edit::History;
use gullin_world::{MemorySource, World};
use serde_json::{Value, json};

use crate::{edit, load, messages, saved, tiles, world};

fn land(payload: Value) -> Value {
    json!([{ "id": "land", "components": { "sindri.voxel_world": payload } }])
}

/// Grass at level 3, over three of dirt and then stone.
fn plain(edits: Value) -> Value {
    let generator = json!({ "height_variation": 0, "surface_voxel": "grass", "subsurface_voxel": "dirt", "deep_voxel": "stone" });
    land(json!({ "blocks": "builtin:blocks", "generator": generator, "edits": edits }))
}

fn block(world: &World, cell: [i32; 3]) -> &str {
    let terrain = world.all::<VoxelWorld>().next().unwrap().1.terrain();
    terrain.blocks().name(terrain.voxel(cell.into()))
}

fn saved_edits(world: &World) -> Value {
    saved(world)[0]["components"]["sindri.voxel_world"]["edits"].take()
}

#[test]
fn with_no_fields_it_is_hills_of_three_numbered_materials() {
    let mut world = world(land(json!({})));
    assert_eq!([8, 7, 6, 3].map(|y| block(&world, [12, y, -7])), ["", "1", "2", "3"]);
    assert_eq!(saved(&world), land(json!({})));
    let edits = json!([
        { "block": { "at": [12, -7, 7], "tile": "" } },
        { "block": { "at": [12, -7, 9], "tile": "2" } },
    ]);
    edit(&mut world, &mut History::default(), edits).unwrap();
    let expected = json!([{ "at": [12, 7, -7], "block": 0 }, { "at": [12, 9, -7], "block": 2 }]);
    assert_eq!(saved_edits(&world), expected);
}

#[test]
fn the_built_in_set_has_seventeen_blocks() {
    let world = world(plain(json!([])));
    let voxels = world.all::<VoxelWorld>().next().unwrap().1;
    let blocks = voxels.terrain().blocks();
    let names = "clay dirt earth grass gravel ice lava leaves log moss mud planks rock sand snow stone water";
    assert_eq!(blocks.names().collect::<Vec<_>>().join(" "), names);
    let lava = voxels.voxel("lava").unwrap();
    assert_eq!((blocks.kind(lava).glow, blocks.kind(lava).walkable), (0.9, false));
    let top = blocks.look(lava, IVec3::ZERO, 0).unwrap().picture(gullin_grid::Face::Top).unwrap();
    let picture = &voxels.art().pictures[top as usize];
    let frames = picture.frames();
    assert_eq!(frames.len(), 8);
    assert_eq!(
        [0.24, 0.25, 2.3].map(|seconds| *picture.at(seconds)),
        [frames[0], frames[1], frames[1]]
    );
    assert_ne!(frames[0], frames[1]);
}

#[test]
fn saving_changes_only_the_edits_that_changed_and_undoing_brings_them_back() {
    let written = json!([
        { "at": [1, 9, 1], "block": "ice", "note": "overruled" },
        { "at": [0, 3, 0], "block": "grass", "note": "as generated" },
        { "at": [1, 9, 1], "block": "log" },
        { "at": [2, 3, 2], "block": "sand", "note": "kept" },
    ]);
    let (mut world, mut history) = (world(plain(written.clone())), History::default());
    assert_eq!((block(&world, [1, 9, 1]), saved_edits(&world)), ("log", written.clone()));
    let edits = json!([
        { "block": { "at": [1, 1, 9], "tile": "" } },
        { "block": { "at": [2, 2, 3], "tile": "clay" } },
        { "block": { "at": [0, 0, 3], "tile": "mud" } },
        { "block": { "at": [-5, 6, 4], "tile": "rock" } },
    ]);
    edit(&mut world, &mut history, edits).unwrap();
    let expected = json!([
        { "at": [0, 3, 0], "block": "mud", "note": "as generated" },
        { "at": [2, 3, 2], "block": "clay", "note": "kept" },
        { "at": [-5, 4, 6], "block": "rock" },
    ]);
    assert_eq!(saved_edits(&world), expected);
    edit(&mut world, &mut history, json!(["undo"])).unwrap();
    assert_eq!(saved_edits(&world), written);
    edit(&mut world, &mut history, json!(["redo"])).unwrap();
    // A new id loads the entity again, from the list as it is now.
    let id = world.label(world.in_scene().next().unwrap());
    edit(&mut world, &mut history, json!([{ "rename": { "entity": id, "to": "renamed" } }]))
        .unwrap();
    for _ in 0..2 {
        edit(&mut world, &mut history, json!(["undo"])).unwrap();
    }
    assert_eq!(saved_edits(&world), written);
    edit(&mut world, &mut history, json!(["redo"])).unwrap();
    assert_eq!(saved_edits(&world), expected);
}

#[test]
fn shapes_reach_voxels_anywhere_and_survive_a_change_of_field() {
    let mut world = world(plain(json!([])));
    let edits = json!([
        { "raise": { "at": { "from": [-9_000_001, -3], "to": [-9_000_000, -3] }, "by": 2 } },
        { "paint": { "at": { "centre": [-20, -20], "radius": 1 }, "terrain": "sand", "level": 1 } },
        { "set": { "entity": "land", "field": "sindri.voxel_world/generator.deep_voxel", "to": "rock" } },
    ]);
    edit(&mut world, &mut History::default(), edits).unwrap();
    assert_eq!([6, 5, 4].map(|y| block(&world, [-9_000_001, y, -3])), ["", "grass", "grass"]);
    assert_eq!([2, 1, 0, -1].map(|y| block(&world, [-21, y, -20])), ["", "sand", "dirt", "rock"]);
    assert_eq!(block(&world, [-21, 3, -21]), "grass");
    assert_eq!(saved_edits(&world).as_array().unwrap().len(), 2 * 2 + 5 * 3);

    for (refused, cause) in [
        (
            json!({ "block": { "at": [0, 0, 2_000_000_000], "tile": "ice" } }),
            "reaches 268435456 blocks",
        ),
        (
            json!({ "block": { "at": { "from": [0, 0], "to": [9000, 9000] }, "tile": "" } }),
            "may touch",
        ),
        (json!({ "paint": { "at": [0, 0], "terrain": "snwo" } }), "did you mean `snow`"),
    ] {
        let error = edit(&mut world, &mut History::default(), json!([refused])).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_mistake_is_named_and_the_scene_still_opens_and_keeps_it() {
    let built = json!({ "kind": "built" });
    let one = |block| json!([{ "at": [0, 0, 0], "block": block }]);
    for (payload, expected) in [
        (
            json!({ "blocks": "builtin:blocks" }),
            "`builtin:blocks` has no block `1`: its blocks have names",
        ),
        (json!({ "blocks": "builtin:block" }), "unknown built-in tile set `builtin:block`"),
        (json!({ "edits": one(json!("grass")) }), "there is no block `grass`, as `blocks` is null"),
        (json!({ "edits": one(json!(4)) }), "no material has the number 4"),
        (
            json!({ "edits": one(json!(1.5)) }),
            "expected a block's name, or the number of a material",
        ),
        (json!({ "materials": [{}, {}], "generator": built }), "must differ from every other"),
        (json!({ "render_radius": 9 }), "must be at most 8"),
        (
            json!({ "generator": { "kind": "natural_terrain", "biomes": [] } }),
            "from 1 to 256 biomes",
        ),
        (
            json!({ "generator": { "kind": "natural_terrain", "feature_size": 0 } }),
            "from 8 to 4096",
        ),
        (
            json!({ "blocks": "a.tileset", "generator": built, "edits": one(json!("grass")) }),
            "block `grass` has no `north` face, and no `south` face to borrow",
        ),
    ] {
        let (world, problems) = load(land(payload.clone()), tiles()).unwrap();
        assert!(messages(&problems)[0].contains(expected), "{:?}", messages(&problems));
        assert_eq!((world.all::<VoxelWorld>().count(), saved(&world)), (0, land(payload)));
    }
}

#[test]
fn a_mistake_in_what_only_voxels_use_does_not_stop_a_volume() {
    let face = json!({ "sprite": "procedural:checkerboard", "size": [1, 1], "animation": { "frames": ["gone.png"], "fps": 2 } });
    let tile = json!({ "faces": { "top": face }, "covered": 3, "model": "gone.glb" });
    let set = json!({ "format_version": 1, "tiles": { "a": tile } });
    let problems_of = |components: Value| {
        let assets = MemorySource::default().with("a.tileset", set.to_string());
        load(json!([{ "id": "a", "components": components }]), assets).unwrap().1
    };
    let volume = json!({ "sindri.tile_grid": { "columns": 1, "rows": 1 }, "sindri.tile_volume": { "tileset": "a.tileset" } });
    assert_eq!(messages(&problems_of(volume)), [""; 0]);
    let voxels = json!({ "blocks": "a.tileset", "view": "map", "generator": { "kind": "built" } });
    let problems = problems_of(json!({ "sindri.voxel_world": voxels }));
    let found = messages(&problems).join("; ");
    assert!(["gone.png", "gone.glb", "covered"].iter().all(|part| found.contains(part)), "{found}");
}

#[test]
fn a_tile_set_with_more_tiles_than_a_world_can_number_is_reported() {
    let top = r#"{ "sprite": "procedural:checkerboard", "size": [1, 1], "offset": [0, 0] }"#;
    let tile = |number| format!(r#""{number}": {{ "faces": {{ "top": {top} }} }}"#);
    let tiles = (0..=u16::MAX).map(tile).collect::<Vec<_>>().join(",");
    let set = format!(r#"{{ "format_version": 1, "tiles": {{ {tiles} }} }}"#);
    let entities = land(json!({ "blocks": "a.tileset", "generator": { "kind": "built" } }));
    let (_, problems) = load(entities, MemorySource::default().with("a.tileset", set)).unwrap();
    let [problem] = &problems[..] else { panic!("{problems:?}") };
    assert!(problem.message().contains("a voxel world can use at most 65535 tiles"), "{problem}");
}
