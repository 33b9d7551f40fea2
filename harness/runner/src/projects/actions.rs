//! The actions that a scenario may hold by name.

use std::sync::Arc;

use gullin_sim::Control;
use gullin_world::{AssetSource, SceneDocument};

/// Those of every scene and prefab of a project, since play may lead to any of them. Whether the
/// scene being played has one is checked when it is held.
pub(super) fn declared(assets: &Arc<dyn AssetSource>) -> Vec<Control> {
    let mut all = Vec::new();
    for id in assets.all() {
        let parse = match id.as_str().trim_end_matches(".json").rsplit('.').next() {
            Some("scene") => SceneDocument::parse,
            Some("prefab") => SceneDocument::parse_prefab,
            _ => continue,
        };
        if let Ok(file) = assets.text(&id)
            && file.text().contains("sindri.input.actions")
            && let Ok(document) = parse(file)
        {
            all.extend(of_scene(&document));
        }
    }
    all
}

/// Those of one scene or prefab.
pub(crate) fn of_scene(document: &SceneDocument) -> Vec<Control> {
    let mut all = Vec::new();
    for action in document.actions() {
        all.extend(Control::all_of(&action.name, action.kind));
    }
    all
}
