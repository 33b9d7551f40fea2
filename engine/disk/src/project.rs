//! A project's folder, and the files that its `sindri.toml` names.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use gullin_world::{AssetId, FileKind, Place, Problem, ProjectDocument, SourceFile, did_you_mean};
use toml::de::DeTable;

use crate::names::{Names, holds};
use crate::paths::file_names;
use crate::{absolute, is_searched, read_text, require_inside};

/// A folder with a `sindri.toml`.
#[derive(Clone, Debug)]
pub struct Project {
    pub(crate) folder: PathBuf,
    file: SourceFile,
    pub(crate) document: ProjectDocument,
    pub(crate) names: Arc<Names>,
    asset_root: OnceLock<PathBuf>,
}

impl Project {
    /// Reads the project in a folder.
    pub fn open(folder: &Path) -> Result<Self, Problem> {
        Self::with_file(
            folder,
            read_text(&Names::default().locate(folder, ProjectDocument::FILE_NAME)?)?,
        )
    }

    /// The project in a folder, as a text of its `sindri.toml` has it.
    pub fn with_file(folder: &Path, file: SourceFile) -> Result<Self, Problem> {
        let names = Arc::new(Names::default());
        let document = ProjectDocument::parse(&file)?;
        Ok(Self { folder: folder.to_owned(), file, document, names, asset_root: OnceLock::new() })
    }

    /// Its `sindri.toml`.
    pub fn file(&self) -> &SourceFile {
        &self.file
    }

    /// The settings in its `sindri.toml`.
    pub fn document(&self) -> &ProjectDocument {
        &self.document
    }

    /// Finds a file that its `sindri.toml` names by a path from its folder.
    pub fn named_file(&self, path: &str) -> Result<PathBuf, Problem> {
        self.resolve(&self.folder, path, path)
    }

    /// Whether a folder has a project's file in it.
    pub(crate) fn is_in(folder: &Path) -> bool {
        let name = ProjectDocument::FILE_NAME;
        folder.join(name).is_file() && holds(folder, name)
    }

    /// The folder of the nearest project at or above an absolute path.
    pub fn folder_around(path: &Path) -> Option<&Path> {
        path.ancestors().find(|folder| Self::is_in(folder))
    }

    /// The nearest project above a file.
    pub(crate) fn around(file: &Path) -> Result<Option<Self>, Problem> {
        absolute(file).parent().and_then(Self::folder_around).map(Self::open).transpose()
    }

    /// The folder that its asset ids start from. That is its usual root, unless the files that its
    /// scenes name are beside its main scene instead.
    pub fn asset_root(&self) -> PathBuf {
        self.asset_root.get_or_init(|| self.find_asset_root()).clone()
    }

    fn find_asset_root(&self) -> PathBuf {
        let usual = self.usual_root();
        let Ok(main) = self.main_scene() else { return usual };
        let Some(beside) = main.parent().filter(|&folder| folder != usual) else { return usual };
        // The first file that is named, and is in only one of the two places, settles it.
        let others = self
            .document
            .scenes
            .iter()
            .filter_map(|scene| self.find_file(&self.folder, scene).ok());
        let scenes =
            [main.clone()].into_iter().chain(others).filter_map(|path| read_text(&path).ok());
        for file in scenes.chain([self.file.clone()]) {
            let names =
                file.text().split(['"', '\'', '#']).filter(|text| looks_like_an_asset(text));
            for name in names.collect::<BTreeSet<_>>() {
                match [&usual, beside].map(|root| self.has_file(root, name)) {
                    [true, false] => return usual,
                    [false, true] => return beside.to_owned(),
                    _ => {}
                }
            }
        }
        let is_empty = !file_names(&usual).into_iter().any(|name| is_searched(&name));
        if is_empty { beside.to_owned() } else { usual }
    }

    /// Its `assets` folder if it has one, and otherwise its own folder.
    fn usual_root(&self) -> PathBuf {
        Some(self.folder.join("assets"))
            .filter(|root| root.is_dir() && self.names.find(&self.folder, "assets").is_ok())
            .unwrap_or_else(|| self.folder.clone())
    }

    fn has_file(&self, root: &Path, id: &str) -> bool {
        AssetId::new(id)
            .is_ok_and(|id| self.names.find(root, id.as_str()).is_ok_and(|path| path.is_file()))
    }

    /// The scene that the game starts in.
    pub fn main_scene(&self) -> Result<PathBuf, Problem> {
        let Some(scene) = &self.document.main_scene else {
            return Err(Problem::invalid("this project has no `main_scene`")
                .at(self.file.whole())
                .help("set it under [project], or name a scene file"));
        };
        let inside = scene.strip_prefix("assets").and_then(|rest| rest.strip_prefix(['/', '\\']));
        self.resolve(&self.usual_root(), inside.unwrap_or(scene), scene)
            .or_else(|problem| self.find_file(&self.folder, scene).or(Err(problem)))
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

    /// The ids of the stylesheets that it applies to its scenes.
    pub(crate) fn stylesheets(&self) -> impl Iterator<Item = &String> {
        let is_stylesheet = |id: &&String| FileKind::of(id) == Some(FileKind::Stylesheet);
        self.document.include.iter().filter(is_stylesheet)
    }

    /// Where some text is written in its file.
    fn place_of(&self, written: &str) -> Place {
        match self.file.text().find(written) {
            Some(start) => self.file.place(start..start + written.len()),
            None => self.file.whole(),
        }
    }

    /// Other tools keep keys of their own here, so only a near miss is worth a word.
    fn misspelt_keys(&self) -> Vec<Problem> {
        const TOP: &[&str] = &["format_version", "project", "assets", "web", "report"];
        const TABLES: [(&str, &[&str]); 3] = [
            ("project", &["name", "main_scene", "scenes"]),
            ("assets", &["include"]),
            ("web", &["splash", "full_screen_button"]),
        ];
        let Ok(top) = DeTable::parse(self.file.text()) else { return Vec::new() };
        let top = top.get_ref();
        let inner = TABLES
            .iter()
            .filter_map(|&(name, known)| Some((top.get(name)?.get_ref().as_table()?, known)));
        let mut warnings = Vec::new();
        for (table, known) in inner.chain([(top, TOP)]) {
            for key in table.keys().filter(|key| !known.contains(&&**key.get_ref())) {
                if let Some(help) = did_you_mean(key.get_ref(), known) {
                    let warning = Problem::warning(format!("unknown key `{key}` does nothing"));
                    warnings.push(warning.at(self.file.place(key.span())).help(help));
                }
            }
        }
        warnings
    }

    /// Finds a file under the name given or, since documents were renamed, with or without `.json`.
    pub(crate) fn resolve(&self, root: &Path, id: &str, written: &str) -> Result<PathBuf, Problem> {
        self.find_file(root, id).map_err(|problem| problem.at(self.place_of(written)))
    }

    fn find_file(&self, root: &Path, id: &str) -> Result<PathBuf, Problem> {
        let id = AssetId::new(id).map_err(|error| Problem::invalid(error.to_string()))?;
        let id = id.as_str();
        let renamed = id.strip_suffix(".json").map_or_else(|| format!("{id}.json"), str::to_owned);
        for candidate in [id, &renamed] {
            if let Ok(path) = self.names.find(root, candidate)
                && path.is_file()
            {
                return require_inside(&path, &self.folder).map(|()| path);
            }
        }
        let path = self.names.locate(root, id)?;
        Err(Problem::invalid(format!("{} is not a file", crate::display(&path))))
    }
}

/// Whether some text ends as a file's name does. Scenes do not count, because they are never named
/// by their asset ids.
fn looks_like_an_asset(text: &str) -> bool {
    let ending = text.rsplit_once('.').map_or("", |(_, ending)| ending);
    ending.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && ending.chars().all(|letter| letter.is_ascii_alphanumeric())
        && FileKind::of(text) != Some(FileKind::Scene)
}
