//! What the editor remembers between runs. It is kept apart from every project and from game saves.

use std::path::{Path, PathBuf};

use egui_tiles::Tree;
use gullin_golden::{WriteError, write_atomically};
use serde::{Deserialize, Serialize};

use crate::panels::Panel;

const FILE_NAME: &str = "preferences.json";
const MOST_RECENT_PROJECTS: usize = 12;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    /// The folders of the projects that were opened last, with the latest first.
    pub(crate) recent: Vec<PathBuf>,
    pub(crate) layout: Option<Tree<Panel>>,
}

impl Preferences {
    /// Reads them from the editor's own folder. Any that cannot be read are the usual ones.
    pub(crate) fn read(folder: &Path) -> Self {
        let bytes = gullin_disk::read_bytes(&folder.join(FILE_NAME)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    pub(crate) fn write(&self, folder: &Path) -> Result<(), WriteError> {
        write_atomically(&folder.join(FILE_NAME), &serde_json::to_vec(self).unwrap_or_default())
    }

    pub(crate) fn note_opened(&mut self, project: &Path) {
        self.recent.retain(|known| known != project);
        // JSON holds only text, so a path that is not Unicode cannot be remembered.
        if project.to_str().is_some() {
            self.recent.insert(0, project.to_owned());
        }
        self.recent.truncate(MOST_RECENT_PROJECTS);
    }
}
