//! The Scene view: the scene through the editor's own camera, with what is needed to change it there.

mod camera;
mod gizmo;
mod grids;
mod handles;
mod lines;
mod markers;
mod navigation;
mod painting;
mod picking;
mod pointer;
mod stage;
mod viewer;

use std::rc::Rc;

use egui::{Align2, Color32, FontId, PointerButton, Response, Sense, StrokeKind, Ui};
use glam::DVec2;
use gullin_draw::{DrawOptions, Drawer, Finding, Probe, sweep_occlusion};
use gullin_sim::Sim;
use gullin_world::{EntityId, World};

pub(crate) use camera::{SceneCamera, Sight};
use lines::Lines;
use pointer::Activity;
use stage::{Previews, Stage};
pub(crate) use viewer::Viewer;

use crate::graphics::{Canvas, Graphics, WHOLE, viewport_of};
use crate::panels::Panel;
use crate::theme;
use crate::workspace::{Tool, Workspace};

pub(crate) struct SceneView {
    canvas: Canvas,
    drawer: Drawer,
    /// How the view saw the scene in the last frame.
    pub(crate) sight: Option<Sight>,
    /// What the canvas shows. It is drawn again only when this would differ.
    drawn: Option<(u64, Sight, DrawOptions, Option<Option<EntityId>>)>,
    /// Why the scene could not be drawn, if it could not.
    fault: Option<String>,
    /// The revision and the previews that `stage` was made for.
    staged: (u64, Previews),
    stage: Option<Box<Stage>>,
    activity: Activity,
    markers: Vec<markers::Marker>,
    /// What the ordering view has found, in words.
    ordering: Option<String>,
    snaps: bool,
    snap_step: f64,
    shows_grid: bool,
    shows_colliders: bool,
}

/// The world and the state around it that the view shows.
fn shown<'a>(
    stage: &'a Option<Box<Stage>>,
    workspace: &'a Workspace,
) -> Option<(&'a World, &'a Sim)> {
    let staged = stage.as_ref().map(|stage| (&stage.world, &stage.sim));
    staged.or_else(|| workspace.session().map(|session| (session.world(), session.sim())))
}

impl SceneView {
    pub(crate) fn new(graphics: &Rc<Graphics>) -> Self {
        Self {
            canvas: Canvas::new(graphics),
            drawer: Drawer::default(),
            sight: None,
            drawn: None,
            fault: None,
            staged: Default::default(),
            stage: None,
            activity: Activity::Idle,
            markers: Vec::new(),
            ordering: None,
            snaps: false,
            snap_step: 0.5,
            shows_grid: true,
            shows_colliders: false,
        }
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let Some(world) = workspace.world() else {
            self.sight = None;
            return crate::panels::explain_no_scene(ui, workspace);
        };
        let mut camera = workspace
            .scene()
            .and_then(|scene| scene.camera)
            .unwrap_or_else(|| SceneCamera::of(world));
        ui.horizontal_wrapped(|ui| self.toolbar(ui, workspace, &mut camera));
        let response = ui.allocate_response(ui.available_size().floor(), Sense::click_and_drag());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Scene view"));
        let Some(viewport) = viewport_of(response.rect, ui.ctx()) else { return };
        navigate(ui, &response, &mut camera);
        self.update_stage(ui, workspace);
        if std::mem::take(&mut workspace.wants_focus) {
            self.focus(workspace, &mut camera, response.rect, viewport);
        }
        let sight = camera.sight(response.rect, viewport);
        self.sight = Some(sight);
        if let Some(scene) = workspace.scene_mut() {
            scene.camera = Some(camera);
        }
        self.follow_pointer(ui, &response, workspace, &sight);
        self.update_stage(ui, workspace);
        self.draw(workspace, &sight);
        self.paint(ui, &response, workspace, &camera, &sight);
    }

    fn toolbar(&mut self, ui: &mut Ui, workspace: &mut Workspace, camera: &mut SceneCamera) {
        for tool in Tool::OF_TRANSFORMS {
            ui.selectable_value(&mut workspace.tool, tool, tool.name()).on_hover_text(tool.hint());
        }
        if workspace.tool.is_for_grids() {
            let name = workspace.tool.name();
            let button =
                ui.selectable_label(true, name).accessible_name(format!("{name} is in use"));
            if button.on_hover_text(workspace.tool.hint()).clicked() {
                workspace.show_panel(Panel::Build);
            }
        }
        ui.separator();
        ui.selectable_value(&mut camera.is_3d, false, "2D");
        ui.selectable_value(&mut camera.is_3d, true, "3D")
            .on_hover_text("Drag with the right button to turn the view.");
        ui.separator();
        ui.toggle_value(&mut self.snaps, "Snap").on_hover_text("Move by whole steps, turn by 15° and scale by quarters. Ctrl does the opposite for one drag.");
        ui.add(egui::DragValue::new(&mut self.snap_step).range(0.001..=1000.0).speed(0.01))
            .accessible_name("Snap step");
        ui.separator();
        ui.toggle_value(&mut self.shows_grid, "Grid");
        ui.toggle_value(&mut self.shows_colliders, "Colliders")
            .on_hover_text("Shows every collider and joint. Those of the selection always show.");
    }

    /// Keeps the copy of the scene that previews are shown in, for as long as there are any.
    fn update_stage(&mut self, ui: &Ui, workspace: &Workspace) {
        let Some(session) = workspace.session() else { return };
        let wanted = (workspace.revision, Previews::of(workspace, session.world()));
        let needs_stage = wanted.1 != Previews::default() || self.activity.moves_a_copy();
        if wanted != self.staged || needs_stage != self.stage.is_some() {
            let mut stage = needs_stage
                .then(|| Box::new(Stage::new(session.world(), session.sim(), &wanted.1)));
            // Flecks go on through an edit of their emitter, and start afresh when it is selected again.
            if let Some((stage, earlier)) = stage
                .as_mut()
                .zip(self.stage.take())
                .filter(|_| wanted.1.emitter.is_some() && wanted.1 == self.staged.1)
            {
                stage.sim.effects = earlier.sim.effects;
            }
            (self.stage, self.staged, self.drawn) = (stage, wanted, None);
        }
        if let Some(stage) = self.stage.as_mut().filter(|_| self.staged.1.emitter.is_some()) {
            // This is called twice in a frame.
            stage
                .sim
                .effects
                .advance(&stage.world, ui.input(|input| input.stable_dt).min(0.1) / 2.0);
            self.drawn = None;
            ui.ctx().request_repaint();
        }
    }

    /// Looks at the selection or, with none, at everything.
    fn focus(
        &mut self,
        workspace: &Workspace,
        camera: &mut SceneCamera,
        rect: egui::Rect,
        viewport: gullin_frame::Viewport,
    ) {
        let Some((world, sim)) = shown(&self.stage, workspace) else { return };
        let selected = workspace.selected();
        let is_wanted = |bits| {
            let mut family = EntityId::from_bits(bits)
                .into_iter()
                .flat_map(|entity| world.with_ancestors(entity));
            selected.is_empty() || family.any(|entity| selected.contains(&entity))
        };
        let mut options = DrawOptions::new(viewport);
        // An endless map must be culled, and anything else may be out of sight.
        options.culling = world.active::<gullin_world::components::VoxelWorld>().next().is_some();
        let list =
            self.drawer.draw_from(&camera.sight(rect, viewport).eye, world, sim, options, &[]).ok();
        let grid = || grids::GridShape::of(world, *selected.last()?)?.world_bounds();
        let position = || Some([world.world_transform(*selected.last()?)?.position.as_dvec3(); 2]);
        if let Some(bounds) =
            grid().or_else(|| picking::world_bounds(list?, is_wanted)).or_else(position)
        {
            camera.frame(bounds, rect);
        }
        self.drawn = None;
    }

    fn draw(&mut self, workspace: &Workspace, sight: &Sight) {
        let Some((world, sim)) = shown(&self.stage, workspace) else { return };
        // The pieces of a 3D collider are drawn for their own entity alone.
        let has_collider = |entity| {
            world.component_keys(entity).any(|key| {
                key.starts_with("sindri.physics2d")
                    || key.ends_with("_collider")
                    || key.ends_with("_joint")
            })
        };
        let options = DrawOptions::new(sight.viewport)
            .with_physics(self.shows_colliders || workspace.primary().is_some_and(has_collider));
        let probe = workspace.brush.shows_ordering.then(|| workspace.primary());
        let wanted = Some((workspace.revision, *sight, options, probe));
        if self.drawn == wanted {
            return;
        }
        let (findings, ordering) = probe.map(|like| sweep(world, like)).unzip();
        let list =
            self.drawer.draw_from(&sight.eye, world, sim, options, &findings.unwrap_or_default());
        let drawn = self.canvas.draw(list, world);
        (self.drawn, self.fault, self.ordering) = (wanted, drawn.err(), ordering);
    }

    fn paint(
        &mut self,
        ui: &Ui,
        response: &Response,
        workspace: &Workspace,
        camera: &SceneCamera,
        sight: &Sight,
    ) {
        let Some((world, _)) = shown(&self.stage, workspace) else { return };
        let painter = &ui.painter_at(response.rect);
        painter.rect_filled(response.rect, 0.0, theme::BACKDROP);
        if let Some(texture) = self.canvas.texture().filter(|_| self.fault.is_none()) {
            painter.image(texture, response.rect, WHOLE, Color32::WHITE);
        }
        let lines = Lines { painter, sight };
        if self.shows_grid && !workspace.tool.is_for_grids() {
            lines.reference_grid(camera);
        }
        lines.outlines(world, workspace.game_viewport);
        // A tool for grids picks no marker, which would only hide a cell.
        self.markers =
            if workspace.tool.is_for_grids() { Vec::new() } else { lines.markers(world) };
        let selected = workspace.selected();
        if !workspace.tool.is_for_grids() && self.fault.is_none() {
            for (_, bounds) in picking::bounds_of(self.drawer.list(), sight, &selected) {
                painter.rect_stroke(bounds, 0.0, (1.5, theme::ACCENT), StrokeKind::Outside);
            }
        }
        for entity in selected {
            lines.details(world, entity, workspace.game_viewport);
        }
        let is_navigation_shown = workspace.brush.shows_navigation || workspace.tool == Tool::Wall;
        let navigation = workspace.grid().filter(|_| is_navigation_shown).and_then(|grid| {
            grids::GridShape::of(world, grid)?.paint_navigation(&lines, world, workspace.primary())
        });
        let words = self.paint_tool(&lines, workspace, response.hover_pos());
        lines.axis_indicator(camera);
        let notes = [
            (self.fault.clone(), theme::RED),
            (self.ordering.clone(), Color32::WHITE),
            (navigation, Color32::WHITE),
            (words, Color32::WHITE),
        ];
        let mut corner = response.rect.left_top() + egui::vec2(8.0, 8.0);
        for (text, colour) in notes.into_iter().filter_map(|(text, colour)| Some((text?, colour))) {
            let galley = painter.layout(
                text.clone(),
                FontId::proportional(13.0),
                colour,
                response.rect.width() - 16.0,
            );
            let rect = Align2::LEFT_TOP.anchor_size(corner, galley.size());
            painter.rect_filled(rect.expand(3.0), 3.0, Color32::from_black_alpha(170));
            painter.galley(corner, galley, colour);
            // A screen reader finds the note through this.
            ui.interact(rect, ui.scope_id().with(&text), Sense::hover())
                .widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &text));
            corner.y = rect.bottom() + 8.0;
        }
    }
}

/// The middle button pans. The right one turns a 3D view, and pans a 2D one or with Shift. The wheel zooms.
fn navigate(ui: &Ui, response: &Response, camera: &mut SceneCamera) {
    let is_right = response.dragged_by(PointerButton::Secondary);
    if is_right && camera.is_3d && !ui.input(|input| input.modifiers.shift) {
        camera.orbit(response.drag_delta());
    } else if is_right || response.dragged_by(PointerButton::Middle) {
        camera.pan(response.drag_delta(), response.rect);
    }
    let factor =
        ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 250.0).exp());
    if let Some(pointer) = response.hover_pos().filter(|_| factor != 1.0) {
        camera.zoom(factor.into(), pointer, response.rect);
    }
}

/// Stands an actor on every floor to see what is wrongly drawn over it. The actor is like the
/// selected sprite, or else one unit wide and two high.
fn sweep(world: &World, like: Option<EntityId>) -> (Vec<Finding>, String) {
    let usual = || Probe::new(DVec2::new(1.0, 2.0), DVec2::new(0.5, 1.0));
    match sweep_occlusion(
        world,
        None,
        &like.and_then(|entity| Probe::like(world, entity)).unwrap_or_else(usual),
    ) {
        Ok(report) => {
            let words = format!(
                "Ordering: {} floors, {} wall corners, {} faults",
                report.stood,
                report.corners(),
                report.unexplained().count()
            );
            (report.findings, words)
        }
        Err(error) => (Vec::new(), error.explain(world).summary()),
    }
}
