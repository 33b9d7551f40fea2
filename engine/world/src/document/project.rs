use serde::Deserialize;
use toml::Spanned;

use crate::{Problem, SourceFile};

/// `sindri.toml`. Tables that Gullin has no use for are ignored.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ProjectDocument {
    /// The name to show.
    pub name: String,
    /// The scene that the game starts in, as a path from the project's folder.
    pub main_scene: Option<String>,
    /// Its other scenes, in the same form.
    pub scenes: Vec<String>,
    /// Asset ids to ship although no scene names them.
    #[serde(skip)]
    pub include: Vec<String>,
}

#[derive(Deserialize)]
struct File {
    format_version: Spanned<u32>,
    #[serde(default)]
    project: ProjectDocument,
    #[serde(default)]
    assets: AssetsTable,
}

#[derive(Default, Deserialize)]
struct AssetsTable {
    #[serde(default)]
    include: Vec<String>,
}

impl ProjectDocument {
    /// The name of a project's file.
    pub const FILE_NAME: &str = "sindri.toml";

    /// Reads a project file.
    pub fn parse(file: &SourceFile) -> Result<Self, Problem> {
        let File { format_version, project, assets } = file.parse_toml()?;
        match format_version.get_ref() {
            1 => Ok(Self { include: assets.include, ..project }),
            other => Err(Problem::invalid(format!(
                "project format {other} is not one that this Gullin reads"
            ))
            .at(file.place(format_version.span()))
            .help("the current format is 1; if the project is newer, update Gullin")),
        }
    }
}
