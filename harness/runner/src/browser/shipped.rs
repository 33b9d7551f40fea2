//! Which of a project's files a scenario may use in a browser.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gullin_disk as disk;
use gullin_project::{reachable_assets, texts_of};
use gullin_scenario::{OpenedScene, Scenario};
use gullin_world::{AssetId, AssetSource, FileKind, Problem, SourceFile};

/// The assets that an export would hold if it also listed the scenario's scene, and those that the
/// scenario's own steps bring in. A game that asks for any other fails in the browser, as its export would.
///
/// The browser has all of these from the start. So it is an error if the game itself asks for one of
/// the second kind before its step.
pub(super) fn shipped_assets(scenario: &Scenario) -> Result<BTreeSet<AssetId>, Problem> {
    let mut available = exported_with(scenario, &[]);
    let shipped = exported_with(scenario, &scenario.files_brought_in().collect::<Vec<_>>());
    if shipped == available {
        return Ok(shipped);
    }
    let watched =
        Arc::new(Watched { source: scenario.scene().assets.clone(), asked: Mutex::default() });
    let mut early = None;
    scenario.play_to_last_file(watched.clone(), &mut |files| {
        let asked = watched.asked();
        let lacking = asked.intersection(&shipped).find(|id| !available.contains(id)).cloned();
        early = early.take().or(lacking);
        drop(asked);
        available.extend(exported_with(scenario, files));
    });
    early.map_or(Ok(shipped), |id| {
        Err(Problem::invalid(format!("the game asks for `{id}`, which its export would lack"))
            .note("only a later step of this scenario names it")
            .help("list it under `[assets] include` in sindri.toml"))
    })
}

fn exported_with(scenario: &Scenario, files: &[&str]) -> BTreeSet<AssetId> {
    let OpenedScene { document, assets, .. } = scenario.scene();
    let included = disk::included_assets(Path::new(document.file().name()));
    let in_scene = texts_of(document.file());
    let texts = included.iter().chain(&in_scene).map(String::as_str).chain([document.name()]);
    let mut exported =
        reachable_assets(assets, scenario.code(), texts.chain(files.iter().copied()));
    exported.extend(assets.all().into_iter().filter(|id| id.kind() == Some(FileKind::Script)));
    exported
}

/// A source that notes what it is asked for. It has no cache, so that nothing is asked for unseen.
#[derive(Debug)]
struct Watched {
    source: Arc<dyn AssetSource>,
    asked: Mutex<BTreeSet<AssetId>>,
}

impl Watched {
    fn asked(&self) -> MutexGuard<'_, BTreeSet<AssetId>> {
        self.asked.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl AssetSource for Watched {
    fn read(&self, id: &AssetId) -> io::Result<Vec<u8>> {
        self.note_required(id);
        self.source.read(id)
    }

    fn note_required(&self, id: &AssetId) {
        self.asked().insert(id.clone());
    }

    fn list(&self, folder: &str) -> Vec<AssetId> {
        self.source.list(folder)
    }

    fn all(&self) -> Vec<AssetId> {
        self.source.all()
    }

    fn listed_scene(&self, name: &str) -> Option<Result<SourceFile, Problem>> {
        self.source.listed_scene(name)
    }

    fn listed_scene_names(&self) -> Vec<String> {
        self.source.listed_scene_names()
    }

    fn stylesheets(&self) -> Vec<String> {
        self.source.stylesheets()
    }

    fn describe(&self, id: &AssetId) -> String {
        self.source.describe(id)
    }

    fn check_sound(&self, id: &AssetId) -> Result<(), Problem> {
        self.source.check_sound(id)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::projects::Projects;

    /// What the browser may have for a scenario with these steps, apart from its scene. The game
    /// itself names none of its project's files.
    fn shipped_for(steps: &str) -> Vec<String> {
        try_shipping(steps).unwrap()
    }

    fn try_shipping(steps: &str) -> Result<Vec<String>, Problem> {
        let folder = tempfile::tempdir().unwrap();
        let scene = r#"{ "format_version": 10, "entities": [{ "id": "a", "name": "a" }] }"#;
        let scenario = format!(
            "scene = 'main.scene'\n[[step]]\n{steps}\n[[step]]\nexpect = 'Test.exists(\"a\")'"
        );
        let hut = r#"{ "format_version": 1, "entities": [{ "id": "hut", "name": "roof.png" }] }"#;
        for (name, text) in [
            ("main.scene", scene),
            ("a.scenario.toml", &scenario),
            ("hut.prefab", hut),
            ("roof.png", ""),
            ("skin.png", ""),
            ("tone.wav", gullin_world::sound_file::SILENCE),
        ] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let path = folder.path().join("a.scenario.toml");
        let runs = Projects::default().scenario(&path, "a").unwrap();
        let shipped = shipped_assets(&runs[0])?;
        Ok(shipped.iter().map(AssetId::to_string).filter(|id| id != "main.scene").collect())
    }

    #[test]
    fn a_file_that_a_scenario_only_mentions_is_not_shipped() {
        for steps in [
            r#"expect = 'World.find("a").sprite.texture == "skin.png"'"#,
            r#"expect = 'Test.played("tone.wav") == 1'"#,
            "frames = 1 # The game builds the name \"hut.prefab\".",
            r#"do = 'if World.find("a").sprite.texture == "skin.png" { Game.set("seen", 1); }'"#,
            r#"do = 'Game.set("plays", Test.played("tone.wav"));'"#,
            r#"edit.remove = "skin.png""#,
        ] {
            assert_eq!(shipped_for(steps), [""; 0], "{steps}");
        }
    }

    #[test]
    fn a_file_that_a_step_gives_to_the_game_is_shipped_with_what_it_needs() {
        for (steps, expected) in [
            (r#"do = 'World.find("a").sprite.texture = "skin.png";'"#, &["skin.png"][..]),
            (r#"do = 'Audio.play("tone.wav", 1);'"#, &["tone.wav"]),
            (
                r#"edit.set = { entity = "a", field = "sindri.sprite", to = { texture = "skin.png#0" } }"#,
                &["skin.png"],
            ),
            (
                r#"edit.create = { id = "b", prefab = { source = "hut.prefab" } }"#,
                &["hut.prefab", "roof.png"],
            ),
            (
                r#"edit.place = { prefab = "hut.prefab", id = "b", at = [0, 0] }"#,
                &["hut.prefab", "roof.png"],
            ),
        ] {
            assert_eq!(shipped_for(steps), expected, "{steps}");
        }
    }

    #[test]
    fn a_file_that_the_game_asks_for_before_a_step_gives_it_is_missing() {
        let asks = r#"do = 'var name = "tone."; name += "wav"; Audio.play(name, 1);'"#;
        let gives = r#"do = 'Audio.play("tone.wav", 1);'"#;
        let refusal = try_shipping(&format!("{asks}\n[[step]]\n{gives}")).unwrap_err();
        assert_eq!(refusal.message(), "the game asks for `tone.wav`, which its export would lack");
        assert_eq!(shipped_for(&format!("{gives}\n[[step]]\n{asks}")), ["tone.wav"]);
    }
}
