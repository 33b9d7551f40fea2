//! What a press, a drag and a release do in the Scene view.

use egui::{Color32, Key, Pos2, Rect, Response, StrokeKind, Ui, vec2};
use glam::DVec3;
use gullin_world::components::{Placement, Walker};
use gullin_world::edit::{Edit, Set};
use gullin_world::{AssetId, EntityId, World};
use serde_json::json;

use super::gizmo::{Drag, Gizmo, Handle, overlay_sight, without_noise};
use super::grids::GridShape;
use super::handles::FieldHandle;
use super::lines::Lines;
use super::painting::{Painter, Stroke};
use super::{SceneView, Sight, picking, shown};
use crate::panels::is_ui;
use crate::theme;
use crate::workspace::{Tool, Workspace};

/// How far the pointer must go for a press to become a drag, in points.
const SLACK: f32 = 4.0;
const HANDLE_SIZE: f32 = 8.0;

/// What the primary button is doing.
pub(super) enum Activity {
    Idle,
    /// It has gone down on an entity, or on nothing, and has yet to move.
    Pressed(Pos2, Option<EntityId>),
    Selecting(Pos2),
    Transforming(Box<Drag>),
    /// It carries something that stands on a grid from cell to cell.
    Carrying(EntityId),
    Setting(Box<FieldHandle>),
    Painting(Stroke),
}

impl Activity {
    pub(super) fn moves_a_copy(&self) -> bool {
        matches!(self, Self::Transforming(_))
    }
}

impl SceneView {
    pub(super) fn follow_pointer(
        &mut self,
        ui: &Ui,
        response: &Response,
        workspace: &mut Workspace,
        sight: &Sight,
    ) {
        let (pointer, modifiers, is_pressed, is_down, is_cancelled) = ui.input(|input| {
            let pointer = &input.pointer;
            (
                pointer.latest_pos(),
                input.modifiers,
                pointer.primary_pressed(),
                pointer.primary_down(),
                input.key_pressed(Key::Escape),
            )
        });
        let Some(pointer) = pointer.filter(|_| !is_cancelled) else {
            self.activity = Activity::Idle;
            return;
        };
        if let Some(asset) = response.dnd_release_payload::<AssetId>() {
            let normal = if sight.eye.lens.perspective { DVec3::Y } else { DVec3::Z };
            let point = sight.on_plane(pointer, DVec3::ZERO, normal).unwrap_or_default();
            workspace.add_asset(
                &asset,
                point.to_array().map(|number| without_noise((number * 10.0).round() / 10.0) as f32),
            );
        }
        let adds = modifiers.shift || modifiers.command;
        if is_pressed && response.hovered() {
            // The pointer may have moved on within the frame that it was pressed in.
            let origin = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            self.activity = self.press(workspace, sight, origin);
        }
        self.drag(ui, workspace, sight, pointer, self.snaps != modifiers.command);
        if !is_down {
            self.release(workspace, sight, pointer, adds);
        }
    }

    fn with_painter<T>(
        &self,
        workspace: &Workspace,
        sight: &Sight,
        work: impl FnOnce(&Painter<'_>) -> T,
    ) -> Option<T> {
        let (world, _) = shown(&self.stage, workspace)?;
        let grid = GridShape::of(
            world,
            workspace.grid().filter(|&grid| workspace.tool.suits(world, grid))?,
        )?;
        Some(work(&Painter {
            tool: workspace.tool,
            brush: &workspace.brush,
            grid: &grid,
            world,
            sight,
        }))
    }

    fn press(&mut self, workspace: &mut Workspace, sight: &Sight, pointer: Pos2) -> Activity {
        if workspace.tool.is_for_grids() {
            return match self
                .with_painter(workspace, sight, |painter| painter.press(pointer))
                .unwrap_or(Ok((None, None)))
            {
                Ok((stroke, edit)) => {
                    apply_stroke(workspace, edit);
                    stroke.map_or(Activity::Idle, Activity::Painting)
                }
                Err(problem) => {
                    workspace.console.report(problem);
                    Activity::Idle
                }
            };
        }
        let Some(world) = workspace.world() else { return Activity::Idle };
        let is_under = |handle: &FieldHandle| {
            sight.project(handle.at).is_some_and(|at| at.distance(pointer) <= HANDLE_SIZE)
        };
        let handles = workspace
            .primary()
            .map(|entity| FieldHandle::all_of(world, entity))
            .unwrap_or_default();
        if let Some(handle) = handles.into_iter().find(is_under) {
            return Activity::Setting(Box::new(handle));
        }
        let gizmo = self.gizmo(workspace, world, sight);
        if let Some((gizmo, handle)) =
            gizmo.and_then(|gizmo| Some((gizmo, gizmo.handle_at(pointer)?)))
        {
            return transform(workspace, world, gizmo, handle, pointer);
        }
        let marked = self
            .markers
            .iter()
            .rev()
            .find(|marker| marker.is_under(pointer))
            .map(|marker| marker.entity);
        let drawn = picking::entity_at(self.drawer.list(), sight.pixel(pointer))
            .filter(|&entity| world.exists(entity));
        // A marker may lie over the very thing that is wanted, as a camera's does in the middle of a scene.
        let entity = drawn
            .filter(|&entity| marked.is_none() || workspace.selected().contains(&entity))
            .or(marked);
        Activity::Pressed(pointer, entity)
    }

    fn drag(
        &mut self,
        ui: &Ui,
        workspace: &mut Workspace,
        sight: &Sight,
        pointer: Pos2,
        snaps: bool,
    ) {
        let mut activity = std::mem::replace(&mut self.activity, Activity::Idle);
        if let Activity::Pressed(from, entity) = activity
            && from.distance(pointer) > SLACK
        {
            activity = self.begin_drag(workspace, sight, from, entity);
        }
        match &mut activity {
            Activity::Carrying(entity) => {
                if let Some(edit) =
                    workspace.world().and_then(|world| carried(world, *entity, sight, pointer))
                {
                    workspace.edit("Move", &[edit]);
                }
            }
            Activity::Setting(handle)
                if ui.input(|input| {
                    input.pointer.press_origin().is_some_and(|origin| origin != pointer)
                }) =>
            {
                let id = workspace
                    .world()
                    .zip(workspace.primary())
                    .map(|(world, entity)| world.label(entity));
                if let Some((id, point)) = id.zip(sight.on_plane(pointer, handle.at, DVec3::Z)) {
                    let value = handle.value_at(point, if snaps { self.snap_step } else { 0.01 });
                    workspace.edit(
                        &format!("Set {}", handle.field),
                        &[Edit::Set(Set::new(&id, &handle.field, value))],
                    );
                }
            }
            Activity::Painting(stroke) => {
                let edit = self
                    .with_painter(workspace, sight, |painter| painter.drag(stroke, pointer))
                    .flatten();
                apply_stroke(workspace, edit);
            }
            _ => {}
        }
        self.activity = activity;
        if self.activity.moves_a_copy() && self.stage.is_none() {
            self.update_stage(ui, workspace);
        }
        if let (Activity::Transforming(drag), Some(stage)) = (&self.activity, &mut self.stage) {
            drag.follow(&mut stage.world, pointer, snaps.then_some(self.snap_step));
            self.drawn = None;
        }
    }

    /// A drag that begins on an entity moves it. One that begins on ground, or on nothing, selects.
    fn begin_drag(
        &self,
        workspace: &mut Workspace,
        sight: &Sight,
        from: Pos2,
        entity: Option<EntityId>,
    ) -> Activity {
        let is_movable = |&entity: &EntityId| {
            workspace.tool == Tool::Move
                && workspace.world().is_some_and(|world| GridShape::of(world, entity).is_none())
        };
        let Some(entity) = entity.filter(is_movable) else { return Activity::Selecting(from) };
        if let Some(id) = workspace
            .world()
            .filter(|_| !workspace.selected().contains(&entity))
            .map(|world| world.label(entity))
        {
            workspace.select([id]);
        }
        match workspace.world() {
            Some(world) if world.is_placed_by_cell(entity) => Activity::Carrying(entity),
            Some(world) => self.gizmo(workspace, world, sight).map_or(Activity::Idle, |gizmo| {
                transform(workspace, world, gizmo, Handle::Middle, from)
            }),
            None => Activity::Idle,
        }
    }

    fn release(&mut self, workspace: &mut Workspace, sight: &Sight, pointer: Pos2, adds: bool) {
        let label = |entity| workspace.world().map(|world| world.label(entity));
        match std::mem::replace(&mut self.activity, Activity::Idle) {
            Activity::Pressed(_, entity) => match entity.and_then(label) {
                Some(id) if adds => workspace.toggle_selected(id),
                None if adds => {}
                id => workspace.select(id),
            },
            Activity::Selecting(from) => {
                let marked = self
                    .markers
                    .iter()
                    .filter(|marker| Rect::from_two_pos(from, pointer).contains(marker.at));
                let inside = picking::entities_inside(self.drawer.list(), sight, [from, pointer])
                    .into_iter()
                    .chain(marked.map(|marker| marker.entity));
                let mut ids: std::collections::BTreeSet<_> = inside.filter_map(label).collect();
                ids.extend(workspace.selection().iter().filter(|_| adds).cloned());
                workspace.select(ids);
            }
            Activity::Transforming(drag) => {
                let moved = self.stage.take().map(|stage| drag.edits(&stage.world));
                if let Some((label, edits)) = moved.filter(|(_, edits)| !edits.is_empty()) {
                    let allowed =
                        workspace.world().map_or(Ok(()), |world| drag.require_unstyled(world));
                    if workspace.report(allowed) {
                        workspace.edit(label, &edits);
                    }
                }
                self.drawn = None;
            }
            Activity::Painting(stroke) => {
                let edit = self
                    .with_painter(workspace, sight, |painter| painter.release(&stroke))
                    .flatten();
                apply_stroke(workspace, edit);
            }
            Activity::Idle | Activity::Carrying(_) | Activity::Setting(_) => {}
        }
    }

    /// The gizmo of the selection. Something that a grid places is moved by its cell, and has no arrows.
    fn gizmo(&self, workspace: &Workspace, world: &World, sight: &Sight) -> Option<Gizmo> {
        let entity = workspace
            .primary()
            .filter(|&entity| workspace.tool != Tool::Move || !world.is_placed_by_cell(entity))?;
        let pose = world.pose(entity);
        if !is_ui(world, entity) {
            return Some(Gizmo::new(workspace.tool, *sight, pose.position.as_dvec3(), &pose));
        }
        let ((_, bounds), overlay) =
            (picking::bounds_of(self.drawer.list(), sight, &[entity]).pop()?, overlay_sight(sight));
        Some(Gizmo::new(
            workspace.tool,
            overlay,
            overlay.on_plane(bounds.center(), DVec3::ZERO, DVec3::Z)?,
            &pose,
        ))
    }

    /// Shows the current tool's handles or its target, and returns words for the target.
    pub(super) fn paint_tool(
        &self,
        lines: &Lines<'_>,
        workspace: &Workspace,
        pointer: Option<Pos2>,
    ) -> Option<String> {
        let (world, _) = shown(&self.stage, workspace)?;
        if workspace.tool.is_for_grids() {
            let stroke =
                if let Activity::Painting(stroke) = &self.activity { Some(stroke) } else { None };
            return self.with_painter(workspace, lines.sight, |painter| {
                painter.paint_grid(lines);
                painter.preview(lines, stroke, pointer)
            })?;
        }
        if let Some((Activity::Selecting(from), to)) = pointer.map(|to| (&self.activity, to)) {
            lines.painter.rect(
                Rect::from_two_pos(*from, to),
                0.0,
                theme::BLUE.gamma_multiply(0.15),
                (1.0, theme::BLUE),
                StrokeKind::Middle,
            );
        }
        let entity = workspace.primary()?;
        if let Some(grid) = GridShape::of(world, entity) {
            grid.paint_lines(lines, 0.0);
        }
        if let Some(gizmo) = self.gizmo(workspace, world, lines.sight) {
            let held = if let Activity::Transforming(drag) = &self.activity {
                Some(drag.handle())
            } else {
                None
            };
            gizmo.paint(lines.painter, held.or_else(|| gizmo.handle_at(pointer?)));
        }
        for at in FieldHandle::all_of(world, entity)
            .iter()
            .filter_map(|handle| lines.sight.project(handle.at))
        {
            lines.painter.rect(
                Rect::from_center_size(at, vec2(HANDLE_SIZE, HANDLE_SIZE)),
                2.0,
                theme::ACCENT,
                (1.0, Color32::BLACK),
                StrokeKind::Middle,
            );
        }
        None
    }
}

fn transform(
    workspace: &Workspace,
    world: &World,
    gizmo: Gizmo,
    handle: Handle,
    from: Pos2,
) -> Activity {
    let mut entities = workspace.selected_roots();
    entities.retain(|&entity| workspace.tool != Tool::Move || !world.is_placed_by_cell(entity));
    Activity::Transforming(Box::new(Drag::new(gizmo, handle, from, world, &entities)))
}

fn apply_stroke(workspace: &mut Workspace, edit: Option<Edit>) {
    if let Some(edit) = edit {
        workspace.edit(workspace.tool.name(), &[edit]);
    }
}

/// The edit that takes a prop or a walker to the cell under the pointer, unless it is there.
fn carried(world: &World, entity: EntityId, sight: &Sight, pointer: Pos2) -> Option<Edit> {
    let (grid, field, current) = match (world.get::<Walker>(entity), world.get::<Placement>(entity))
    {
        (Some(walker), _) => (walker.grid()?, "gullin.walker/position", walker.position),
        (None, placement) => {
            (placement?.grid()?, "sindri.grid.placement/cell", placement?.cell?.position())
        }
    };
    let cell = GridShape::of(world, grid)?.spot_at(world, sight, pointer)?.block.cell;
    (cell.position() != current)
        .then(|| Edit::Set(Set::new(&world.label(entity), field, json!([cell.column, cell.row]))))
}
