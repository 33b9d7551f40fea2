//! Checking and shipping the sample models.

use std::sync::Arc;

use gullin_project::{ProjectParts, additions_in, reachable_assets};
use gullin_session::{Codebase, Vocabulary};
use gullin_world::{AssetId, AssetSource, FileKind, MemorySource, SourceFile};

use crate::{check, game};

const ROBOT: &[u8] = include_bytes!("../../../../scenarios/lab/assets/models/robot.glb");
const LANTERN: &str = include_str!("../../../../scenarios/lab/assets/models/lantern.gltf");

const PREFAB: &str = r#"{ "format_version": 1, "entities": [
    { "id": "a", "components": { "sindri.model": { "asset": "props/lantern.gltf" } } }
] }"#;

/// The lantern, which lacks its buffer, and a prefab of it.
fn lantern() -> MemorySource {
    MemorySource::default().with("props/lantern.gltf", LANTERN).with("a.prefab", PREFAB)
}

#[test]
fn a_model_reaches_the_buffers_and_images_that_it_names() {
    let files =
        ["props/lantern.bin", "props/lantern/fern.png", "props/other.bin", "props/robot.glb"];
    let assets: Arc<dyn AssetSource> =
        Arc::new(files.iter().fold(lantern(), |all, id| all.with(id, "")));
    let reached = reachable_assets(&assets, &Codebase::compile(&assets), ["a.prefab"]);
    assert_eq!(
        Vec::from_iter(reached.iter().map(AssetId::as_str)),
        ["a.prefab", "props/lantern.bin", "props/lantern.gltf", "props/lantern/fern.png"]
    );
}

#[test]
fn a_models_fault_is_reported_once_though_a_prefab_shows_it() {
    assert_eq!(check(game("").with("robot.glb", ROBOT)), []);
    let problems = check(lantern());
    assert_eq!(
        Vec::from_iter(problems.iter().map(|problem| problem.message())),
        ["cannot use props/lantern.gltf: buffers[0]: missing asset `props/lantern.bin`"]
    );
}

#[test]
fn a_model_in_a_text_file_is_listed_as_something_that_sindri_lacks() {
    let assets: Arc<dyn AssetSource> = Arc::new(lantern());
    let code = Codebase::compile(&assets);
    let vocabulary = Vocabulary::of(&assets, &code);
    let project = ProjectParts { assets, code: &code, vocabulary: &vocabulary };
    let problems = additions_in(FileKind::Prefab, &SourceFile::new("a.prefab", PREFAB), &project);
    assert_eq!(problems[0].message(), "Sindri lacks models in `.gltf` files");
}

#[test]
fn only_a_model_or_3d_physics_needs_the_larger_player() {
    let with = |key: &str| {
        let prefab = PREFAB.replace("sindri.model", key);
        gullin_project::needs_3d(&MemorySource::default().with("a.prefab", prefab))
    };
    assert!(with("sindri.model") && with(r"sindri.physics\u0033d.collider"));
    assert!(!with("sindri.physics2d.collider") && !with("sindri.voxel_world"));
    assert!(gullin_project::needs_3d(&MemorySource::default().with("block.glb", ROBOT)));
}
