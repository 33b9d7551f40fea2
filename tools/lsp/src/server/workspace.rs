//! The files that the editor has open, and the projects that those belong to.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use gullin_disk::{self as disk, FolderWatch};
use gullin_project::Unsaved;
use gullin_runner::Checkable;
use gullin_session::Vocabulary;
use gullin_world::SourceFile;
use lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    DidSaveTextDocumentParams, Url,
};

use crate::answers::Subject;
use crate::positions::Lines;
use crate::project::{Home, Project};

#[derive(Default)]
pub(super) struct Workspace {
    pub(super) documents: BTreeMap<PathBuf, Document>,
    pub(super) projects: BTreeMap<Home, OpenProject>,
    /// The documents that have been opened or edited since they were last asked for. It is `None` if
    /// nothing at all has changed.
    edited: Option<BTreeSet<PathBuf>>,
}

pub(super) struct Document {
    /// Its address, as the editor spells that.
    pub(super) address: Url,
    pub(super) version: i32,
    pub(super) file: SourceFile,
    pub(super) home: Home,
}

pub(super) struct OpenProject {
    pub(super) project: Project,
    /// Whether it has changed since all of it was checked.
    pub(super) needs_check: bool,
    /// A folder with no `sindri.toml` could be any size, and is not watched.
    watch: Option<FolderWatch>,
}

pub(super) fn path_of(address: &Url) -> Option<PathBuf> {
    Some(disk::absolute(&address.to_file_path().ok()?))
}

impl Workspace {
    pub(super) fn subject<'a>(&'a self, path: &Path) -> Option<Subject<'a>> {
        let (path, Document { file, home, .. }) = self.documents.get_key_value(path)?;
        let project = &self.projects.get(home)?.project;
        Some(Subject { project, path, file, lines: Lines::new(file.text()) })
    }

    pub(super) fn unsaved(&self) -> Unsaved {
        self.documents.values().map(|document| document.file.clone()).collect()
    }

    /// Takes in a file, unless it is of a kind that Gullin does not know or is on no disk.
    pub(super) fn open(
        &mut self,
        DidOpenTextDocumentParams { text_document: item }: DidOpenTextDocumentParams,
    ) {
        let Some(path) = path_of(&item.uri).filter(|path| Checkable::of(path).is_some()) else {
            return;
        };
        let file = source_file(&path, item.text);
        let home = Home::of(&path, &self.unsaved().with([file.clone()]));
        let is_new = self
            .projects
            .get(&home)
            .is_some_and(|open| open.project.files.iter().all(|(_, own)| *own != path));
        let document =
            Document { address: item.uri, version: item.version, file, home: home.clone() };
        self.documents.insert(path.clone(), document);
        self.note_edit(path);
        if is_new {
            self.read_again(&home);
        }
    }

    pub(super) fn change(&mut self, change: DidChangeTextDocumentParams) {
        let Some(path) = path_of(&change.text_document.uri) else { return };
        let Some(document) = self.documents.get_mut(&path) else { return };
        let mut text = document.file.text().to_owned();
        for part in change.content_changes {
            let bytes = part.range.map_or(0..text.len(), |range| Lines::new(&text).bytes(range));
            text.replace_range(bytes, &part.text);
        }
        (document.file, document.version) =
            (source_file(&path, text), change.text_document.version);
        // A scenario's text says which project it plays.
        if Checkable::of(&path) == Some(Checkable::Scenario) {
            document.home = Home::of(&path, &Unsaved::from_iter([document.file.clone()]));
        }
        self.note_edit(path);
    }

    pub(super) fn save(&mut self, saved: &DidSaveTextDocumentParams) {
        let document = path_of(&saved.text_document.uri).and_then(|path| self.documents.get(&path));
        if let Some(home) = document.map(|document| document.home.clone()) {
            self.read_again(&home);
        }
    }

    pub(super) fn close(&mut self, closed: &DidCloseTextDocumentParams) {
        if let Some(document) =
            path_of(&closed.text_document.uri).and_then(|path| self.documents.remove(&path))
        {
            self.edited.get_or_insert_default();
            self.open_projects_of_documents();
            self.read_again(&document.home);
        }
    }

    /// Reads a project from the disk again, if it is open.
    pub(super) fn read_again(&mut self, home: &Home) {
        let unsaved = self.unsaved();
        let Some(open) = self.projects.get_mut(home) else { return };
        (open.project, open.needs_check) = (open.project.read_again(unsaved.clone()), true);
        self.edited.get_or_insert_default();
        // A `sindri.toml` may have come or gone.
        for (path, document) in self.documents.iter_mut().filter(|(_, own)| own.home == *home) {
            document.home = Home::of(path, &unsaved);
        }
        self.open_projects_of_documents();
    }

    pub(super) fn notice_disk(&mut self) {
        let mut changed = Vec::new();
        for (home, open) in &mut self.projects {
            if open.watch.as_mut().is_some_and(FolderWatch::has_settled) {
                changed.push(home.clone());
            }
        }
        for home in changed {
            self.read_again(&home);
        }
    }

    /// The documents that have been edited, unless nothing has changed since the last call.
    pub(super) fn take_changes(&mut self) -> Option<BTreeSet<PathBuf>> {
        self.edited.take()
    }

    pub(super) fn note_checked(&mut self, home: &Home, vocabulary: Option<Box<Vocabulary>>) {
        let Some(open) = self.projects.get_mut(home) else { return };
        open.needs_check = false;
        if let Some(vocabulary) = vocabulary {
            open.project.vocabulary = *vocabulary;
        }
    }

    fn note_edit(&mut self, path: PathBuf) {
        self.open_projects_of_documents();
        let (unsaved, home) = (self.unsaved(), &self.documents[&path].home);
        for (own, open) in &mut self.projects {
            open.project.lay_over(&unsaved);
            open.needs_check |= own == home;
        }
        self.edited.get_or_insert_default().insert(path);
    }

    /// Opens each document's project, and closes any other.
    fn open_projects_of_documents(&mut self) {
        let homes: BTreeSet<_> = self.documents.values().map(|document| &document.home).collect();
        self.projects.retain(|home, _| homes.contains(home));
        for home in homes {
            if !self.projects.contains_key(home) {
                let folders = std::slice::from_ref(&home.folder);
                let watch = home.has_manifest.then(|| FolderWatch::of_assets(folders, None));
                let project = Project::open(home.clone(), self.unsaved());
                self.projects
                    .insert(home.clone(), OpenProject { project, needs_check: true, watch });
            }
        }
    }
}

/// A byte-order mark becomes a space, which every kind of file allows, so that no column moves.
fn source_file(path: &Path, text: String) -> SourceFile {
    let text = text.strip_prefix('\u{feff}').map(|rest| format!(" {rest}")).unwrap_or(text);
    SourceFile::new(disk::display(path), text)
}
