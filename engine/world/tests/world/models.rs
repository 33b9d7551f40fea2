//! Models as assets: their files, their problems, the cache and the budget.

use std::sync::Arc;

use gullin_world::components::{Model, ModelAnimation};
use gullin_world::{AssetSource, Limits, MemorySource, Problem, ProblemKind, World, check_model};
use serde_json::{Value, json};

use crate::{load, messages, saved, scene};

/// A `.gltf` file of one triangle, with the clips `left` and `right`.
pub(crate) fn triangle() -> Value {
    let clip = |name| json!({ "name": name, "channels": [], "samplers": [] });
    json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "componentType": 5126, "type": "VEC3", "count": 3 }],
        "animations": [clip("left"), clip("right")],
    })
}

/// The same, with its positions in `shape.bin`, and `../skin.png` as its colours and its normals.
fn textured() -> Value {
    let mut file = triangle();
    file["buffers"] = json!([{ "uri": "shape.bin", "byteLength": 36 }]);
    file["bufferViews"] = json!([{ "buffer": 0, "byteLength": 36 }]);
    file["accessors"][0]["bufferView"] = json!(0);
    file["images"] = json!([{ "uri": "../skin.png" }]);
    file["textures"] = json!([{ "source": 0 }]);
    file["materials"] =
        json!([{ "emissiveTexture": { "index": 0 }, "normalTexture": { "index": 0 } }]);
    file["meshes"][0]["primitives"][0]["material"] = json!(0);
    file
}

fn png(side: u32, shade: u8) -> Vec<u8> {
    let mut png = std::io::Cursor::new(Vec::new());
    let image = image::RgbaImage::from_pixel(side, side, image::Rgba([shade; 4]));
    image.write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

fn kit() -> MemorySource {
    MemorySource::default()
        .with("kit/a.gltf", format!("{:#}", textured()))
        .with("kit/b.gltf", textured().to_string())
        .with("kit/shape.bin", [0; 36])
        .with("skin.png", png(256, 7))
}

fn showing(assets: &[&str]) -> Value {
    let entity = |(id, asset): (usize, _)| json!({ "id": id.to_string(), "components": { "sindri.model": { "asset": asset } } });
    assets.iter().enumerate().map(entity).collect()
}

fn model_of(world: &World, id: &str) -> Option<Arc<gullin_model::Model>> {
    world.get::<Model>(world.by_scene_id(id).unwrap()).unwrap().model().cloned()
}

/// The one problem of a scene that shows `kit/a.gltf` twice.
#[track_caller]
fn problem_with(assets: MemorySource) -> Problem {
    let (_, mut problems) = load(showing(&["kit/a.gltf"; 2]), assets).unwrap();
    assert_eq!(problems.len(), 1, "{problems:?}");
    problems.remove(0)
}

#[test]
fn a_model_is_read_once_and_models_share_an_image() {
    let (entities, assets) = (showing(&["kit/a.gltf", "kit\\a.gltf", "kit/b.gltf"]), kit());
    let (world, problems) = load(entities.clone(), assets.clone()).unwrap();
    assert_eq!(problems, []);
    let [first, again, other] = ["0", "1", "2"].map(|id| model_of(&world, id).unwrap());
    assert!(Arc::ptr_eq(&first, &again));
    assert!(Arc::ptr_eq(&first.textures()[0], &other.textures()[0]));
    let maps = &first.pieces(None)[0].material.maps;
    let [colours, normals] =
        [&maps.emissive, &maps.normal].map(|map| &map.as_ref().unwrap().texture);
    assert_eq!((colours.name(), colours.texels()[0]), ("skin.png", [7; 4]));
    assert_eq!((colours.is_data(), normals.is_data()), (false, true));

    let second_world = load(entities, assets).unwrap().0;
    assert!(Arc::ptr_eq(&first, &model_of(&second_world, "0").unwrap()));
}

#[test]
fn a_reload_takes_in_a_changed_image() {
    let document = scene(10, showing(&["kit/a.gltf"])).unwrap();
    let (world, _) = World::load(&document, Arc::new(kit())).unwrap();
    let (world, problems) =
        world.refreshed(&document, Arc::new(kit().with("skin.png", png(1, 9)))).unwrap();
    assert_eq!(problems, []);
    assert_eq!(model_of(&world, "0").unwrap().textures()[0].texels(), [[9; 4]]);
}

#[test]
fn a_missing_model_is_an_error_that_leaves_its_scene_open() {
    let (world, problems) = load(showing(&["kit/a.gtlf"]), kit()).unwrap();
    assert_eq!(messages(&problems), ["entity `0`: missing asset `kit/a.gtlf`"]);
    assert!(problems[0].summary().contains("did you mean `kit/a.gltf`?"));
    assert!(model_of(&world, "0").is_none());
}

#[test]
fn a_fault_is_shown_at_its_line_of_the_model() {
    let changed =
        |from, to| kit().with("kit/a.gltf", format!("{:#}", textured()).replace(from, to));
    let problem = problem_with(changed("\"POSITION\": 0", "\"POSITION\": 4"));
    assert_eq!(
        problem.summary(),
        "cannot use kit/a.gltf: meshes[0].primitives[0].attributes.POSITION: it refers to item 4 of a \
         list of 1; export the model again"
    );
    assert_eq!(problem.place().unwrap().line_text(), "\"POSITION\": 4");

    let problem = problem_with(changed("\"POSITION\": 0", "\"POSITION\" 0"));
    assert_eq!(problem.place().unwrap().line_text(), "\"POSITION\" 0");

    let problem = problem_with(changed("skin.png", "skim.png"));
    assert_eq!(problem.message(), "cannot use kit/a.gltf: images[0]: missing asset `skim.png`");
    assert!(problem.summary().ends_with("did you mean `skin.png`?"));
    assert_eq!(problem.place().unwrap().file_name(), "kit/a.gltf");

    let problem = problem_with(kit().with("skin.png", &png(256, 7)[..60]));
    assert!(problem.message().contains("images[0]: skin.png is not a readable PNG"), "{problem}");
}

#[test]
fn what_is_not_read_is_unsupported_and_what_is_ignored_is_a_warning() {
    let with = |key: &str, value| {
        let mut file = triangle();
        file[key] = value;
        problem_with(kit().with("kit/a.gltf", file.to_string()))
    };
    let draco = with("extensionsRequired", json!(["KHR_draco_mesh_compression"]));
    assert_eq!(*draco.kind(), ProblemKind::Unsupported("sindri.model".into()));
    let cameras = with("cameras", json!([{ "type": "perspective" }]));
    assert!(cameras.is_warning());
    assert_eq!(cameras.message(), "kit/a.gltf: its cameras are ignored");
}

#[test]
fn models_count_against_the_budget_whether_or_not_they_are_cached() {
    let load = |assets: &MemorySource, ids: &[&str], mebibytes| {
        let mut limits = Limits::default();
        limits.textures = mebibytes;
        let document = scene(10, showing(ids)).unwrap();
        World::load_within(&document, Arc::new(assets.clone()), limits).unwrap().1
    };
    // The image takes a quarter of a MiB as colours and as much again as normals, and is shared.
    assert_eq!(load(&kit(), &["kit/a.gltf", "kit/b.gltf"], 1), []);

    let large = kit().with("skin.png", png(512, 0));
    let refused = load(&large, &["kit/a.gltf"], 1);
    assert_eq!(refused[0].code(), Some(Limits::EXCEEDED));
    assert_eq!(load(&large, &["kit/a.gltf"], 3), []);
    assert_eq!(load(&large, &["kit/a.gltf"], 1), refused);

    let mut dense = triangle();
    dense["accessors"][0]["count"] = json!(30_000);
    let refused = load(&kit().with("c.gltf", dense.to_string()), &["c.gltf"], 1);
    assert_eq!(refused[0].code(), Some(Limits::EXCEEDED));
}

#[test]
fn an_animation_needs_a_model_that_has_its_clips() {
    let animation = json!({ "playing": "lfet", "once": ["right", "jump"] });
    let components =
        json!({ "sindri.model": { "asset": "kit/a.gltf" }, "gullin.animation.model": animation });
    let entities = json!([
        { "id": "a", "components": components },
        { "id": "b", "components": { "gullin.animation.model": {} } },
    ]);
    let summaries: Vec<_> = load(entities, kit()).unwrap().1.iter().map(Problem::summary).collect();
    assert_eq!(
        summaries,
        [
            "entity `a`: the model `kit/a.gltf` has no clip `lfet`; did you mean `left`?",
            "entity `a`: the model `kit/a.gltf` has no clip `jump`; its clips are: left, right",
            "entity `b`: `gullin.animation.model` needs a working `sindri.model` on the same entity",
        ]
    );
}

#[test]
fn an_animation_that_is_added_in_play_is_saved() {
    let mut world = load(showing(&["kit/a.gltf"]), kit()).unwrap().0;
    let entity = world.by_scene_id("0").unwrap();
    world.add_model_animation(entity);
    world.get_mut::<ModelAnimation>(entity).unwrap().set_playing(Some("right".into()));
    assert_eq!(
        saved(&world)[0]["components"]["gullin.animation.model"],
        json!({ "playing": "right" })
    );
}

#[test]
fn a_model_outside_the_assets_is_checked_only_if_it_names_no_files() {
    let assets: Arc<dyn AssetSource> = Arc::new(kit());
    let check = |name, file: Value| check_model(name, file.to_string().as_bytes(), &assets);
    assert_eq!(check("kit/b.gltf", textured()), []);
    assert_eq!(check("../art/c.gltf", triangle()), []);
    assert_eq!(
        messages(&check("../art/c.gltf", json!({}))),
        ["cannot use ../art/c.gltf: it is not a glTF file"]
    );
    assert!(check("../art/c.gltf", textured())[0].is_warning());
}
