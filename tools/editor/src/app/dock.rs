//! Where the panels are. Any tab can be dragged beside, or among, any others.

use egui::{Color32, Context, Ui, Visuals};
use egui_tiles::{
    Behavior, Container, EditAction, Linear, LinearDir, SimplificationOptions, TabState, Tile,
    TileId, Tiles, Tree, UiResponse,
};

use crate::panels::{Panel, Panels};
use crate::theme;
use crate::workspace::Workspace;

/// The most panels and groups of them in a layout that is remembered.
const MOST_TILES: usize = 256;

pub(super) struct Dock {
    tree: Tree<Panel>,
    /// Whether the layout differs from the one that was last remembered.
    has_changed: bool,
}

struct Contents<'a> {
    panels: &'a mut Panels,
    workspace: &'a mut Workspace,
    has_changed: &'a mut bool,
}

fn usual_layout() -> Tree<Panel> {
    let mut tiles = Tiles::default();
    let groups: [&[Panel]; 5] = [
        &[Panel::Hierarchy],
        &[Panel::Project],
        &[Panel::Scene, Panel::Game],
        &[
            Panel::Console,
            Panel::Tests,
            Panel::Timeline,
            Panel::History,
            Panel::Profiler,
            Panel::Mixer,
        ],
        &[Panel::Inspector, Panel::Build],
    ];
    let [hierarchy, project, views, bottom, right] = groups.map(|panels| {
        let panes = panels.iter().map(|panel| tiles.insert_pane(*panel)).collect();
        tiles.insert_tab_tile(panes)
    });
    let left =
        tiles.insert_container(Linear::new_binary(LinearDir::Vertical, [hierarchy, project], 0.55));
    let middle =
        tiles.insert_container(Linear::new_binary(LinearDir::Vertical, [views, bottom], 0.66));
    let mut columns = Linear::new(LinearDir::Horizontal, vec![left, middle, right]);
    for (column, share) in [(left, 0.5), (middle, 1.75), (right, 0.75)] {
        columns.shares.set_share(column, share);
    }
    let root = tiles.insert_container(columns);
    Tree::new(egui::Id::unique("dock"), root, tiles)
}

/// Whether a layout from a file is a small tree, with no tile in two places, that shows the Scene view.
fn is_usable(tree: &Tree<Panel>) -> bool {
    let (mut waiting, mut seen, mut has_scene) = (Vec::from_iter(tree.root()), Vec::new(), false);
    while let Some(id) = waiting.pop() {
        if seen.contains(&id) || seen.len() == MOST_TILES {
            return false;
        }
        seen.push(id);
        match tree.tiles.get(id) {
            Some(Tile::Container(group)) => waiting.extend(group.children()),
            Some(Tile::Pane(panel)) => has_scene |= *panel == Panel::Scene,
            None => return false,
        }
    }
    has_scene
}

impl Dock {
    pub(super) fn new(remembered: Option<Tree<Panel>>) -> Self {
        let tree = remembered.filter(is_usable).unwrap_or_else(usual_layout);
        let mut dock = Self { tree, has_changed: false };
        // The tab that was left in front of it would have no file to show.
        dock.reveal(Panel::Scene);
        dock
    }

    pub(super) fn reset() -> Self {
        Self { tree: usual_layout(), has_changed: true }
    }

    /// The layout, if it has changed and the pointer has let go of it.
    pub(super) fn take_changed_layout(&mut self, context: &Context) -> Option<Tree<Panel>> {
        let is_held = context.input(|input| input.pointer.any_down());
        (!is_held && std::mem::take(&mut self.has_changed)).then(|| self.tree.clone())
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, panels: &mut Panels, workspace: &mut Workspace) {
        for panel in std::mem::take(&mut workspace.wanted_panels) {
            self.reveal(panel);
        }
        ui.painter().rect_filled(ui.max_rect(), 0.0, theme::BACKDROP);
        self.tree.ui(&mut Contents { panels, workspace, has_changed: &mut self.has_changed }, ui);
        if !workspace.wanted_panels.is_empty() {
            ui.ctx().request_repaint();
        }
    }

    /// Brings a panel to the front. One that is closed opens beside the panel that it is most like.
    fn reveal(&mut self, panel: Panel) {
        let tiles = &mut self.tree.tiles;
        if tiles.find_pane(&panel).is_none() {
            let like = match panel {
                Panel::Hierarchy | Panel::Project => [Panel::Hierarchy, Panel::Project],
                Panel::Inspector | Panel::Build => [Panel::Inspector, Panel::Build],
                Panel::Console
                | Panel::Tests
                | Panel::Timeline
                | Panel::History
                | Panel::Profiler
                | Panel::Mixer => [Panel::Console, Panel::Tests],
                _ => [Panel::Scene; 2],
            };
            let group = like
                .into_iter()
                .chain([Panel::Scene])
                .find_map(|other| tiles.parent_of(tiles.find_pane(&other)?));
            let pane = tiles.insert_pane(panel);
            if let Some(Tile::Container(group)) = group.and_then(|group| tiles.get_mut(group)) {
                Container::add_child(group, pane);
            }
            self.has_changed = true;
        }
        self.tree.make_active(|_, tile| *tile == Tile::Pane(panel));
    }
}

impl Behavior<Panel> for Contents<'_> {
    fn pane_ui(&mut self, ui: &mut Ui, _: TileId, panel: &mut Panel) -> UiResponse {
        let rect = ui.max_rect();
        ui.painter().rect_filled(rect, 0.0, theme::PANEL);
        if ui.rect_contains_pointer(rect) && ui.input(|input| input.pointer.any_pressed()) {
            self.workspace.active_panel = *panel;
        }
        let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(rect.shrink(5.0)));
        inside.shrink_clip_rect(rect);
        self.panels.ui(&mut inside, *panel, self.workspace);
        UiResponse::None
    }

    fn tab_title_for_pane(&mut self, panel: &Panel) -> egui::WidgetText {
        panel.title().into()
    }

    /// A tab offers to close only while it is in front, and the Scene view never does.
    fn is_tab_closable(&self, tiles: &Tiles<Panel>, tile: TileId) -> bool {
        let is_in_front = matches!(tiles.parent_of(tile).and_then(|group| tiles.get_container(group)), Some(Container::Tabs(tabs)) if tabs.is_active(tile));
        is_in_front && tiles.get_pane(&tile).is_some_and(|panel| *panel != Panel::Scene)
    }

    fn on_tab_close(&mut self, _: &mut Tiles<Panel>, _: TileId) -> bool {
        *self.has_changed = true;
        true
    }

    fn on_edit(&mut self, _: EditAction) {
        *self.has_changed = true;
    }

    fn simplification_options(&self) -> SimplificationOptions {
        SimplificationOptions {
            all_panes_must_have_tabs: true,
            flatten_tabs_in_tabs: true,
            ..Default::default()
        }
    }

    fn gap_width(&self, _: &egui::Style) -> f32 {
        3.0
    }

    fn min_size(&self) -> f32 {
        120.0
    }

    fn tab_bar_color(&self, _: &Visuals) -> Color32 {
        theme::BACKDROP
    }

    fn tab_text_color(
        &self,
        _: &Visuals,
        _: &Tiles<Panel>,
        _: TileId,
        state: &TabState,
    ) -> Color32 {
        if state.active { Color32::WHITE } else { Color32::from_gray(0xa8) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The Scene view inside this many groups, each of which holds the next this many times.
    fn nested(depth: usize, copies: usize) -> Tree<Panel> {
        let mut tiles = Tiles::default();
        let mut root = tiles.insert_pane(Panel::Scene);
        for _ in 0..depth {
            root = tiles.insert_vertical_tile(vec![root; copies]);
        }
        Tree::new(egui::Id::unique("dock"), root, tiles)
    }

    #[test]
    fn a_remembered_layout_gives_way_to_the_usual_one_unless_it_is_a_small_tree_with_the_scene() {
        let kept = nested(MOST_TILES - 1, 1);
        assert_eq!(Dock::new(Some(kept.clone())).tree, kept);
        let (too_deep, doubling, without_scene) = (nested(100_000, 1), nested(60, 2), nested(1, 0));
        for damaged in [too_deep, doubling, without_scene] {
            assert_eq!(Dock::new(Some(damaged)).tree, Dock::new(None).tree);
        }
    }
}
