//! Whether a scene's file is up to date, and the text to rewrite it with.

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
            None if Rewrite::of(scene, false).text.lines().eq(scene.file().text().lines()) => {
                Self::Canonical
            }
            None => Self::Current,
        }
    }
}

/// A scene as text of the current format.
pub struct Rewrite {
    /// The text.
    pub text: String,
    /// What its author should know.
    pub warnings: Vec<Problem>,
}

impl Rewrite {
    /// Canonical form sorts entities by id, but their order settles ties in drawing, layout and running.
    /// So a scene in which that could matter keeps its order, unless it `must_sort`.
    pub fn of(scene: &SceneDocument, must_sort: bool) -> Self {
        let mut warnings = scene.migration_notes().to_vec();
        let Some([first, second]) = scene.pair_that_sorting_would_swap() else {
            return Self { text: scene.to_canonical(), warnings };
        };
        let (text, message, help) = if must_sort {
            (
                scene.to_canonical(),
                format!("`{second}` now comes before `{first}`, and their order settles ties"),
                "run your scenarios to see whether that matters",
            )
        } else {
            (
                scene.to_text_in_list_order(),
                format!(
                    "the entities keep their order, because sorting them by id would put `{second}` before `{first}`, which can change the game"
                ),
                "to sort them, add `--sort`; a step `unchanged = \"save-reload\"` shows whether that matters",
            )
        };
        warnings.push(Problem::warning(message).at(scene.file().whole()).help(help));
        Self { text, warnings }
    }
}
