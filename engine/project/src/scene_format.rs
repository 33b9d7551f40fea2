//! Whether a scene's file is up to date, and what rewriting it would change.

use gullin_world::{Problem, SceneDocument};

/// How the file of a scene or a prefab compares with what Gullin would write for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SceneFormat {
    /// It is of this older format, and was migrated as it was read.
    Old(u64),
    /// It is of the current format, in a layout of its own.
    Current,
    /// It is exactly what Gullin would write, apart from its line endings.
    Canonical,
}

impl SceneFormat {
    /// The format of the file that a scene was read from.
    pub fn of(scene: &SceneDocument) -> Self {
        match scene.migrated_from() {
            Some(version) => Self::Old(version),
            None if scene.to_canonical().lines().eq(scene.file().text().lines()) => Self::Canonical,
            None => Self::Current,
        }
    }
}

/// What its author should know before a scene is written in canonical form.
pub fn rewrite_warnings(scene: &SceneDocument) -> Vec<Problem> {
    let mut warnings = scene.migration_notes().to_vec();
    if !scene.entities.is_sorted_by_key(|entity| &entity.id) {
        let message = "the entities are now sorted by id, and their order settles ties in drawing and running";
        let help = "a scenario step `unchanged = \"save-reload\"` on the original shows whether that matters";
        warnings.push(Problem::warning(message).at(scene.file().whole()).help(help));
    }
    warnings
}
