//! The actions that a scenario may hold by name.

use gullin_sim::Control;
use gullin_world::disk::OpenScene;
use gullin_world::{AssetId, SceneDocument};

/// Those of every scene and prefab of the project, since play may lead to any of them. Whether the
/// scene being played has one is checked when it is held.
pub(super) fn declared(OpenScene { document, assets }: &OpenScene) -> Vec<Control> {
    let read = |id: AssetId| {
        let parse = match id.as_str().trim_end_matches(".json").rsplit('.').next()? {
            "scene" => SceneDocument::parse,
            "prefab" => SceneDocument::parse_prefab,
            _ => return None,
        };
        parse(assets.text(&id).ok().filter(|it| it.text().contains("sindri.input.actions"))?).ok()
    };
    let others: Vec<_> = assets.all().into_iter().filter_map(read).collect();
    let actions = others.iter().chain([document]).flat_map(SceneDocument::actions);
    let mut all: Vec<_> =
        actions.flat_map(|it| Control::all_of(&it.name, it.kind).collect::<Vec<_>>()).collect();
    all.sort();
    all.dedup();
    all
}
