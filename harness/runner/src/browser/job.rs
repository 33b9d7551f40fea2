//! Packing a scenario for a browser, which has no disk to read it from.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gullin_browser::{Job, ReadFiles, SceneFile, Task};
use gullin_disk as disk;
use gullin_golden::Digest;
use gullin_project::{reachable_assets, texts_of};
use gullin_scenario::{Files, OpenedScene, Scenario};
use gullin_world::{AssetId, FileKind, Problem};

/// Files that note every question that they are asked, with its answer.
#[derive(Debug)]
struct Noting {
    files: Arc<dyn Files>,
    read: Mutex<ReadFiles>,
}

/// Reads a scenario again, to see which files it takes. It also gives the assets that the browser may have.
pub(super) fn job_for(
    scenario: &Scenario,
    (name, run): (&str, usize),
    task: Task,
) -> Result<(Job, BTreeSet<AssetId>), Problem> {
    let noting = Arc::new(Noting { files: scenario.files().clone(), read: Mutex::default() });
    Scenario::read(noting.clone(), scenario.path(), name)
        .map_err(|_| Problem::invalid("the scenario has changed since it was read"))?;
    let mut files = noting.notes().clone();
    let shipped = shipped_assets(scenario);
    files.scene = scene_file(scenario.scene(), &shipped);
    Ok((Job { path: text_of(scenario.path()), name: name.to_owned(), run, files, task }, shipped))
}

/// The assets that an export would hold if it also listed the scenario's scene, and those that the
/// scenario's own steps bring in. A game that asks for any other fails in the browser, as its export would.
fn shipped_assets(scenario: &Scenario) -> BTreeSet<AssetId> {
    let OpenedScene { document, assets, .. } = scenario.scene();
    let included = disk::included_assets(Path::new(document.file().name()));
    let mut texts: Vec<_> = included.iter().map(String::as_str).chain([document.name()]).collect();
    let in_scene = texts_of(document.file());
    texts.extend(in_scene.iter().map(String::as_str));
    texts.extend(scenario.files_brought_in());
    let mut shipped = reachable_assets(assets, scenario.code(), texts);
    shipped.extend(assets.all().into_iter().filter(|id| id.kind() == Some(FileKind::Script)));
    shipped
}

fn scene_file(
    OpenedScene { document, assets, .. }: &OpenedScene,
    shipped: &BTreeSet<AssetId>,
) -> SceneFile {
    let ids: Vec<_> = shipped.iter().map(AssetId::to_string).collect();
    let digest = Digest::of(ids.join("\n").as_bytes());
    let (listed_scenes, stylesheets) = (assets.listed_scene_names(), assets.stylesheets());
    // The name of any asset has the project's asset root in it.
    let root = AssetId::new("any").map(|id| assets.describe(&id)).unwrap_or_default();
    SceneFile {
        file: document.file().into(),
        project: format!("{root:?} {listed_scenes:?} {stylesheets:?} {digest}"),
        assets: ids,
        listed_scenes,
        stylesheets,
    }
}

impl Noting {
    fn notes(&self) -> MutexGuard<'_, ReadFiles> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for Noting {
    fn resolve(&self, from: &Path, written: &str) -> Result<PathBuf, Problem> {
        let path = self.files.resolve(from, written)?;
        self.notes().resolved.insert((text_of(from), written.to_owned()), text_of(&path));
        Ok(path)
    }

    fn relative(&self, from: &Path, target: &Path) -> String {
        self.files.relative(from, target)
    }

    fn describe(&self, path: &Path) -> String {
        let name = self.files.describe(path);
        self.notes().names.insert(text_of(path), name.clone());
        name
    }

    fn read_bytes(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        let bytes = self.files.read_bytes(path)?;
        self.notes().contents.insert(text_of(path), bytes.clone());
        Ok(bytes)
    }

    fn open_scene(&self, path: &Path) -> Result<OpenedScene, Problem> {
        self.files.open_scene(path)
    }
}

fn text_of(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::projects::Projects;

    /// What the browser may have for a scenario with these steps, apart from its scene. The game
    /// itself names none of its project's files.
    fn shipped_for(steps: &str) -> Vec<String> {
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
            ("tone.wav", ""),
        ] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let path = folder.path().join("a.scenario.toml");
        let runs = Projects::default().scenario(&path, "a").unwrap();
        let (_, shipped) = job_for(&runs[0], ("a", 0), Task::Time { repeats: 1 }).unwrap();
        shipped.iter().map(AssetId::to_string).filter(|id| id != "main.scene").collect()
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
}
