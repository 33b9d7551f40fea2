use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeString, DeTable};

use super::{absolute, as_on_disk, not_found, read_text, require_inside};
use crate::{AssetId, Problem, ProjectDocument, SourceFile, did_you_mean};

/// A folder with a `sindri.toml`.
#[derive(Debug)]
pub struct Project {
    pub(super) folder: PathBuf,
    file: SourceFile,
    pub(super) document: ProjectDocument,
}

impl Project {
    /// Reads the project in a folder.
    pub fn open(folder: &Path) -> Result<Self, Problem> {
        let file = read_text(&folder.join(ProjectDocument::FILE_NAME))?;
        Ok(Self { folder: folder.to_owned(), document: ProjectDocument::parse(&file)?, file })
    }

    /// The nearest project above a file.
    pub(super) fn around(file: &Path) -> Result<Option<Self>, Problem> {
        absolute(file)
            .ancestors()
            .skip(1)
            .find(|it| it.join(ProjectDocument::FILE_NAME).is_file())
            .map(Self::open)
            .transpose()
    }

    /// The folder that its asset ids start from.
    pub fn asset_root(&self) -> PathBuf {
        Some(self.folder.join("assets"))
            .filter(|it| it.is_dir())
            .unwrap_or_else(|| self.folder.clone())
    }

    /// The scene that the game starts in.
    pub fn main_scene(&self) -> Result<PathBuf, Problem> {
        let Some(scene) = &self.document.main_scene else {
            return Err(Problem::invalid("this project has no `main_scene`")
                .at(self.file.whole())
                .help("set it under [project], or name a scene file"));
        };
        self.resolve(
            &self.asset_root(),
            scene
                .strip_prefix("assets")
                .and_then(|it| it.strip_prefix(['/', '\\']))
                .unwrap_or(scene),
            scene,
        )
    }

    /// A problem for each file that it names and that is not there, and for each key that looks misspelt.
    pub fn problems(&self) -> Vec<Problem> {
        let ProjectDocument { main_scene, scenes, include, .. } = &self.document;
        let main = main_scene.as_ref().map(|_| self.main_scene());
        let scenes = scenes.iter().map(|scene| self.resolve(&self.folder, scene, scene));
        let included = include.iter().map(|id| self.resolve(&self.asset_root(), id, id));
        main.into_iter()
            .chain(scenes)
            .chain(included)
            .filter_map(Result::err)
            .chain(self.misspelt_keys())
            .collect()
    }

    /// Other tools keep keys of their own here, so only a near miss is worth a word.
    fn misspelt_keys(&self) -> Vec<Problem> {
        const KEYS: [&str; 3] = ["name", "main_scene", "scenes"];
        let table = DeTable::parse(self.file.text()).ok();
        let keys = table
            .iter()
            .filter_map(|it| it.get_ref().get("project")?.get_ref().as_table())
            .flat_map(DeTable::keys);
        let warn = |key: &Spanned<DeString<'_>>| {
            let help =
                did_you_mean(key.get_ref(), KEYS).filter(|_| !KEYS.contains(&&**key.get_ref()))?;
            Some(
                Problem::warning(format!("unknown key `{key}` does nothing"))
                    .at(self.file.place(key.span()))
                    .help(help),
            )
        };
        keys.filter_map(warn).collect()
    }

    /// Finds a file under the name given or, since documents were renamed, with or without `.json`.
    pub(super) fn resolve(&self, root: &Path, id: &str, written: &str) -> Result<PathBuf, Problem> {
        let at = self.file.text().find(written);
        let place =
            at.map_or_else(|| self.file.whole(), |at| self.file.place(at..at + written.len()));
        let id = AssetId::new(id)
            .map_err(|error| Problem::invalid(error.to_string()).at(place.clone()))?;
        let id = id.as_str();
        let renamed = id.strip_suffix(".json").map_or_else(|| format!("{id}.json"), str::to_owned);
        let found = [root.join(id), root.join(renamed)]
            .map(as_on_disk)
            .into_iter()
            .find(|path| path.is_file());
        let found = found.ok_or_else(|| not_found(&root.join(id)));
        found
            .and_then(|it| require_inside(&it, &self.folder).map(|()| it))
            .map_err(|it| it.at(place))
    }
}
