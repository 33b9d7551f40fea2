//! The smaller files of a project.

use std::sync::Arc;

use gullin_host::{LabPicture, LabSetup, ParticleLab};
use gullin_project::{Checker, ProjectParts, additions_in};
use gullin_runner::Suite;
use gullin_search::mutants::Marks;
use gullin_session::{Codebase, Vocabulary};
use gullin_world::{AssetSource, FileKind, MemorySource, Sheet, SourceFile};

use super::write;
use crate::playing::{has_no_error, play, show, with_camera};
use crate::samples::TEXTURES;

/// Checks a prefab, and places it in a scene with and without an override.
pub(crate) fn prefab(bytes: &[u8]) -> bool {
    let instances = r#", { "id": "a", "prefab": { "source": "a.prefab" } },
        { "id": "b", "parent": "a", "prefab": { "source": "a.prefab", "overrides": { "ball": { "name": "Ball" } } } }"#;
    check_and_play("a.prefab", bytes, instances)
}

/// Reads a sheet, whose sprites must then lie in their image, and draws with it.
pub(crate) fn sheet(bytes: &[u8]) -> bool {
    let Ok(sheet) = SourceFile::decode("a.sheet", bytes).and_then(Sheet::parse).map_err(show)
    else {
        return false;
    };
    for [x, y, width, height] in sheet.names().filter_map(|name| sheet.sprite(name)) {
        let sides = [x, y, x + width, y + height];
        assert!(sides.iter().all(|side| (0.0..1.001).contains(side)), "{sides:?}");
    }
    let first = sheet.names().next().unwrap_or_default();
    let name: String = first.chars().filter(char::is_ascii_alphanumeric).collect();
    let sprite = format!(
        r#", {{ "id": "a", "components": {{ "sindri.sprite": {{ "texture": "textures/card.png#{name}", "draw": "sliced" }} }} }}"#
    );
    check_and_play("textures/card.sheet", bytes, &sprite)
}

/// Checks a tile set, and draws a voxel world of its blocks in one view or the other.
pub(crate) fn tile_set(bytes: &[u8]) -> bool {
    let view = ["blocks", "map"][bytes.len() % 2];
    let land = format!(
        r#", {{ "id": "a", "components": {{ "sindri.voxel_world": {{ "blocks": "a.tileset", "view": "{view}",
            "generator": {{ "kind": "built" }}, "render_radius": 0, "vertical_radius": 0,
            "edits": [{{ "at": [0, 0, 0], "block": "white" }}, {{ "at": [0, 1, 0], "block": "white" }}] }} }} }}"#
    );
    check_and_play("a.tileset", bytes, &land)
}

/// Checks a profile, and uses it as each kind of material.
pub(crate) fn profile(bytes: &[u8]) -> bool {
    let users = r#", { "id": "a", "components": { "sindri.mesh": { "primitive": "cube", "texture": "textures/white.png" }, "sindri.material": { "profile": "a.profile" } } },
        { "id": "b", "components": { "sindri.physics2d.collider": { "shape": { "shape": "circle", "radius": 1 } },
            "sindri.physics2d.material": { "profile": "a.profile" } } },
        { "id": "c", "components": { "sindri.physics3d.collider": { "pieces": [{ "shape": { "shape": "sphere", "radius": 1 } }] },
            "sindri.physics3d.material": { "profile": "a.profile" } } }"#;
    check_and_play("a.profile", bytes, users)
}

/// Checks a list of input actions.
pub(crate) fn actions(bytes: &[u8]) -> bool {
    check("a.actions", bytes, &(Arc::new(MemorySource::default()) as _))
}

/// Checks a `sindri.toml`, with its tables for exports.
pub(crate) fn manifest(bytes: &[u8]) -> bool {
    check("sindri.toml", bytes, &(Arc::new(MemorySource::default()) as _))
}

/// Reads a `mutants.toml`, in a suite that has the file `a.decay`.
pub(crate) fn mutant_marks(bytes: &[u8]) -> bool {
    write("a.decay", "");
    let suite = Suite::at(&write(Marks::FILE_NAME, bytes).with_file_name(""));
    Marks::read(&suite).map_err(show).is_ok()
}

/// Reads an emitter that was pasted into the Particle Lab, and runs it.
pub(crate) fn emitter(bytes: &[u8]) -> bool {
    let Ok(emitter) = ParticleLab::parse(&String::from_utf8_lossy(bytes)).map_err(show) else {
        return false;
    };
    let setup = LabSetup { emitter, ..LabSetup::default() };
    let mut lab = ParticleLab::new(&setup, &LabPicture::circle()).expect("it was accepted");
    lab.burst();
    lab.advance(0.05);
    true
}

/// Checks a file, and plays a scene of these entities, which use it.
fn check_and_play(id: &str, bytes: &[u8], entities: &str) -> bool {
    let assets: Arc<dyn AssetSource> = Arc::new(TEXTURES.clone().with(id, bytes));
    play(&with_camera(entities), assets.clone(), Codebase::compile(&assets));
    check(id, bytes, &assets)
}

/// Checks a file as `gullin check --sindri` does.
fn check(id: &str, bytes: &[u8], assets: &Arc<dyn AssetSource>) -> bool {
    let kind = FileKind::of(id).expect("the id has a known ending");
    let code = Codebase::compile(assets);
    let vocabulary = Vocabulary::of(assets, &code);
    let project = ProjectParts { assets: assets.clone(), code: &code, vocabulary: &vocabulary };
    if let Ok(file) = SourceFile::decode(id, bytes) {
        has_no_error(&additions_in(kind, &file, &project));
    }
    let mut checker = Checker::new(gullin_player::check_clip);
    let checked = checker.check_file(kind, id, bytes.to_vec(), || Ok(project));
    has_no_error(&checked.unwrap_or_else(|problems| problems.0))
}
