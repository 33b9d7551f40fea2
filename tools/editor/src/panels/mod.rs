//! What is in each tab. A panel keeps only what matters to itself alone, such as a search.

mod assets;
mod board;
mod build;
mod console;
mod game;
mod hierarchy;
mod history;
mod inspector;
mod lab;
mod mixer;
mod profiler;
mod project;
mod tests;
mod timeline;

use std::rc::Rc;

use egui::Ui;
use gullin_world::{EntityId, World};
use serde::{Deserialize, Serialize};

use crate::graphics::Graphics;
use crate::scene_view::SceneView;
use crate::theme;
use crate::workspace::{NewFile, Workspace};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Panel {
    Hierarchy,
    Project,
    Scene,
    Game,
    Inspector,
    Build,
    Tests,
    Console,
    Timeline,
    History,
    Profiler,
    Mixer,
    Board,
    Preview,
    Sheet,
    NormalMap,
    TileSet,
    Profile,
    Lab,
}

pub(crate) struct Panels {
    pub(crate) scene: SceneView,
    pub(crate) game: game::GameView,
    pub(crate) hierarchy: hierarchy::Hierarchy,
    project: project::Browser,
    inspector: inspector::Inspector,
    build: build::Build,
    tests: tests::TestList,
    console: console::Filter,
    timeline: timeline::Timeline,
    board: board::Board,
    preview: assets::Preview,
    sheet: assets::SheetEditor,
    normal_map: assets::NormalMapper,
    tile_set: assets::TileSetEditor,
    lab: lab::Lab,
}

impl Panel {
    /// Each panel, with the title of its tab.
    pub(crate) const ALL: [(Self, &str); 19] = [
        (Self::Hierarchy, "Hierarchy"),
        (Self::Project, "Project"),
        (Self::Scene, "Scene"),
        (Self::Game, "Game"),
        (Self::Inspector, "Inspector"),
        (Self::Build, "Build"),
        (Self::Tests, "Tests"),
        (Self::Console, "Console"),
        (Self::Timeline, "Timeline"),
        (Self::History, "History"),
        (Self::Profiler, "Profiler"),
        (Self::Mixer, "Mixer"),
        (Self::Board, "Scene board"),
        (Self::Preview, "Preview"),
        (Self::Sheet, "Sprite sheet"),
        (Self::NormalMap, "Normal map"),
        (Self::TileSet, "Tile set"),
        (Self::Profile, "Profile"),
        (Self::Lab, "Particle Lab"),
    ];

    /// Whether a click in it chooses something other than entities, which Delete must then leave alone.
    pub(crate) fn has_its_own_choice(self) -> bool {
        matches!(
            self,
            Self::Project
                | Self::Timeline
                | Self::Tests
                | Self::Board
                | Self::Preview
                | Self::Sheet
                | Self::NormalMap
                | Self::TileSet
                | Self::Profile
                | Self::Lab
        )
    }

    pub(crate) fn title(self) -> &'static str {
        Self::ALL.iter().find(|(panel, _)| *panel == self).map_or("", |(_, title)| title)
    }
}

impl Panels {
    pub(crate) fn new(graphics: &Rc<Graphics>) -> Self {
        Self {
            scene: SceneView::new(graphics),
            game: game::GameView::new(graphics),
            hierarchy: Default::default(),
            project: Default::default(),
            inspector: Default::default(),
            build: Default::default(),
            tests: Default::default(),
            console: Default::default(),
            timeline: Default::default(),
            board: Default::default(),
            preview: assets::Preview::new(graphics),
            sheet: Default::default(),
            normal_map: Default::default(),
            tile_set: Default::default(),
            lab: lab::Lab::new(graphics),
        }
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, panel: Panel, workspace: &mut Workspace) {
        match panel {
            Panel::Hierarchy => self.hierarchy.ui(ui, workspace),
            Panel::Project => self.project.ui(ui, workspace),
            Panel::Scene => self.scene.ui(ui, workspace),
            Panel::Game => self.game.ui(ui, workspace),
            Panel::Inspector => self.inspector.ui(ui, workspace),
            Panel::Build => self.build.ui(ui, workspace),
            Panel::Tests => self.tests.ui(ui, workspace),
            Panel::Console => self.console.ui(ui, workspace),
            Panel::Timeline => self.timeline.ui(ui, workspace),
            Panel::History => history::ui(ui, workspace),
            Panel::Profiler => profiler::ui(ui, workspace),
            Panel::Mixer => mixer::ui(ui, workspace),
            Panel::Board => self.board.ui(ui, workspace),
            Panel::Preview => self.preview.ui(ui, workspace),
            Panel::Sheet => self.sheet.ui(ui, workspace),
            Panel::NormalMap => self.normal_map.ui(ui, workspace),
            Panel::TileSet => self.tile_set.ui(ui, workspace),
            Panel::Profile => assets::profile(ui, workspace),
            Panel::Lab => self.lab.ui(ui, workspace),
        }
    }
}

/// Whether an entity is an element of the overlay, and not of the world.
pub(crate) fn is_ui(world: &World, entity: EntityId) -> bool {
    world.component_keys(entity).any(|key| key.starts_with("sindri.ui."))
}

/// Says why there is no scene to show: that none is open, or what kept it from opening.
pub(crate) fn explain_no_scene(ui: &mut Ui, workspace: &mut Workspace) {
    match workspace.scene().and_then(|scene| scene.session().err()) {
        Some(problems) => {
            theme::hint(
                ui,
                "This scene did not open. The editor will not write over it, and opens it again when its file changes.",
            );
            egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
                for problem in &problems.0 {
                    ui.label(
                        egui::RichText::new(problem.to_string()).monospace().color(theme::RED),
                    );
                }
            });
        }
        None => {
            theme::hint(
                ui,
                "No scene is open. Double-click one in the Project panel, or start another.",
            );
            if ui.button("New scene…").clicked() {
                workspace.ask_name(NewFile::Scene);
            }
        }
    }
}

/// A value that is worked out again only when its key changes.
pub(crate) struct Cached<Key, Value>(Option<(Key, Value)>);

impl<Key, Value> Default for Cached<Key, Value> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Key: PartialEq, Value> Cached<Key, Value> {
    pub(crate) fn get(&mut self, key: Key, make: impl FnOnce() -> Value) -> &mut Value {
        self.0.take_if(|(known, _)| *known != key);
        &mut self.0.get_or_insert_with(|| (key, make())).1
    }
}
