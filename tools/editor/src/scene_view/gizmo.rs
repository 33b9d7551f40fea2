//! The handles that move, rotate and scale the selection.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glam::{DQuat, DVec2, DVec3};
use gullin_world::edit::{Edit, Set};
use gullin_world::{EntityId, Problem, Transform, World};

use super::Sight;
use super::lines::{AXIS_COLOURS, circle_points};
use crate::form::floats;
use crate::workspace::Tool;

/// The length of an arm, and how near the pointer must be to take a handle, in points.
const ARM: f64 = 70.0;
const GRIP: f32 = 7.0;
const TURN_STEP_DEGREES: f64 = 15.0;
const SCALE_STEP: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Handle {
    Axis(usize),
    /// It moves in the XY plane in 2D and along the ground in 3D, or scales every axis.
    Middle,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Gizmo {
    tool: Tool,
    /// The view that it is seen in. For an element of the UI, that is the overlay's.
    sight: Sight,
    centre: DVec3,
    axes: [DVec3; 3],
}

/// A drag of a gizmo. The scene is edited only when it ends, and until then a copy of the world follows it.
pub(super) struct Drag {
    gizmo: Gizmo,
    handle: Handle,
    from: Pos2,
    /// Each entity with its own transform when the drag began.
    starts: Vec<(EntityId, Transform)>,
}

/// A number without the noise that arithmetic leaves, as a person would have typed it.
pub(super) fn without_noise(number: f64) -> f64 {
    (number * 10_000.0).round() / 10_000.0 + 0.0
}

impl Gizmo {
    pub(super) fn new(tool: Tool, sight: Sight, centre: DVec3, pose: &Transform) -> Self {
        let rotation =
            if tool == Tool::Scale { pose.unit_rotation().as_dquat() } else { DQuat::IDENTITY };
        Self { tool, sight, centre, axes: DVec3::AXES.map(|axis| rotation * axis) }
    }

    fn is_3d(&self) -> bool {
        self.sight.eye.lens.perspective
    }

    /// Each handle, as a line through the window.
    fn handles(&self) -> Vec<(Handle, Vec<Pos2>)> {
        let length = self.sight.units_per_point(self.centre) * ARM;
        let project = |points: Vec<DVec3>| {
            points.into_iter().filter_map(|point| self.sight.project(point)).collect::<Vec<_>>()
        };
        let mut all = Vec::new();
        if self.tool != Tool::Rotate {
            all.push((Handle::Middle, project(vec![self.centre; 2])));
        }
        for axis in
            (0..3).filter(|&axis| self.is_3d() || (axis == 2) == (self.tool == Tool::Rotate))
        {
            let points = match self.tool {
                Tool::Rotate => circle_points(
                    self.centre,
                    [1, 2].map(|next| self.axes[(axis + next) % 3] * length),
                ),
                _ => {
                    [0.18, 1.0].map(|share| self.centre + self.axes[axis] * length * share).to_vec()
                }
            };
            all.push((Handle::Axis(axis), project(points)));
        }
        all
    }

    pub(super) fn handle_at(&self, pointer: Pos2) -> Option<Handle> {
        let distance = |&[from, to]: &[Pos2; 2]| {
            let along = ((pointer - from).dot(to - from) / (to - from).length_sq().max(1e-6))
                .clamp(0.0, 1.0);
            pointer.distance(from.lerp(to, along))
        };
        let nearest = |(handle, points): (Handle, Vec<Pos2>)| {
            Some((handle, points.array_windows().map(distance).reduce(f32::min)?))
        };
        let near = self
            .handles()
            .into_iter()
            .filter_map(nearest)
            .filter(|(_, distance)| *distance <= GRIP);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(handle, _)| handle)
    }

    pub(super) fn paint(&self, painter: &Painter, lit: Option<Handle>) {
        for (handle, points) in self.handles() {
            let colour = match handle {
                _ if lit == Some(handle) => Color32::YELLOW,
                Handle::Axis(axis) => AXIS_COLOURS[axis],
                Handle::Middle => Color32::WHITE,
            };
            let [from, .., tip] = points[..] else { continue };
            if handle == Handle::Middle {
                painter.rect_stroke(
                    Rect::from_center_size(tip, vec2(11.0, 11.0)),
                    1.0,
                    (1.5, colour),
                    egui::StrokeKind::Middle,
                );
                continue;
            }
            painter.line(points.clone(), Stroke::new(4.0, Color32::from_black_alpha(130)));
            painter.line(points, Stroke::new(2.0, colour));
            let way = (tip - from).normalized();
            match self.tool {
                Tool::Move => drop(painter.add(Shape::convex_polygon(
                    vec![
                        tip + way * 7.0,
                        tip - way * 4.0 - way.rot90() * 5.0,
                        tip - way * 4.0 + way.rot90() * 5.0,
                    ],
                    colour,
                    Stroke::NONE,
                ))),
                Tool::Scale => drop(painter.rect_filled(
                    Rect::from_center_size(tip, vec2(9.0, 9.0)),
                    1.0,
                    colour,
                )),
                _ => {}
            }
        }
    }
}

impl Drag {
    pub(super) fn new(
        gizmo: Gizmo,
        handle: Handle,
        from: Pos2,
        world: &World,
        entities: &[EntityId],
    ) -> Self {
        let starts = entities
            .iter()
            .map(|&entity| (entity, world.transform(entity).copied().unwrap_or_default()));
        Self { gizmo, handle, from, starts: starts.collect() }
    }

    pub(super) fn handle(&self) -> Handle {
        self.handle
    }

    /// Puts each entity where the pointer has taken it. With a `step`, it goes by whole steps.
    pub(super) fn follow(&self, world: &mut World, pointer: Pos2, step: Option<f64>) {
        for &(entity, start) in &self.starts {
            let parent = world
                .parent_space(entity)
                .filter(|_| !crate::panels::is_ui(world, entity))
                .unwrap_or_default();
            let moved = match self.gizmo.tool {
                Tool::Rotate => self.turned(start, &parent, pointer, step.is_some()),
                Tool::Scale => Some(self.scaled(start, pointer, step.is_some())),
                _ => self.moved(start, &parent, pointer, step),
            };
            if let Some(moved) = moved {
                // The world refuses what it would refuse of an edit, such as leaving a locked Z.
                _ = world.set_transform(entity, Some(moved));
            }
        }
    }

    /// Where a plane through the gizmo was under the pointer at first, and where it is now.
    fn on_plane(&self, normal: DVec3, pointer: Pos2) -> Option<[DVec3; 2]> {
        let Gizmo { sight, centre, .. } = &self.gizmo;
        Some([
            sight.on_plane(self.from, *centre, normal)?,
            sight.on_plane(pointer, *centre, normal)?,
        ])
    }

    fn moved(
        &self,
        start: Transform,
        parent: &Transform,
        pointer: Pos2,
        step: Option<f64>,
    ) -> Option<Transform> {
        let toward_eye = self.gizmo.sight.toward_eye();
        let (normal, free) = match self.handle {
            Handle::Axis(axis) => {
                (toward_eye.reject_from(DVec3::AXES[axis]).try_normalize()?, DVec3::AXES[axis])
            }
            Handle::Middle if self.gizmo.is_3d() && toward_eye.y.abs() > 0.1 => {
                (DVec3::Y, DVec3::new(1.0, 0.0, 1.0))
            }
            Handle::Middle => (DVec3::Z, DVec3::new(1.0, 1.0, 0.0)),
        };
        let [from, to] = self.on_plane(normal, pointer)?;
        let by = parent.unit_rotation().conjugate().as_dquat() * ((to - from) * free)
            / parent.scale.as_dvec3();
        // Without snapping, a position is still rounded to what a pixel can tell apart.
        let finest =
            10.0_f64.powf(self.gizmo.sight.units_per_point(self.gizmo.centre).log10().floor());
        let step = step.unwrap_or(finest);
        let mut moved = start;
        for axis in (0..3).filter(|&axis| by[axis].abs() > 1e-9) {
            moved.position[axis] =
                without_noise(((f64::from(start.position[axis]) + by[axis]) / step).round() * step)
                    as f32;
        }
        Some(moved)
    }

    fn turned(
        &self,
        start: Transform,
        parent: &Transform,
        pointer: Pos2,
        snaps: bool,
    ) -> Option<Transform> {
        let Handle::Axis(axis) = self.handle else { return None };
        let normal = DVec3::AXES[axis];
        let [from, to] = self.on_plane(normal, pointer)?.map(|point| point - self.gizmo.centre);
        let step = if snaps { TURN_STEP_DEGREES } else { 1.0 };
        let degrees =
            (from.cross(to).dot(normal).atan2(from.dot(to)).to_degrees() / step).round() * step;
        let local_axis = parent.unit_rotation().conjugate().as_dquat() * normal;
        let turn = DQuat::from_axis_angle(local_axis.normalize(), degrees.to_radians());
        let rotation = if degrees == 0.0 {
            start.rotation
        } else {
            (turn * start.unit_rotation().as_dquat()).as_quat()
        };
        Some(Transform { rotation, ..start })
    }

    fn scaled(&self, start: Transform, pointer: Pos2, snaps: bool) -> Transform {
        let Gizmo { sight, centre, axes, .. } = self.gizmo;
        let way = match self.handle {
            Handle::Axis(axis) => sight
                .project_line(centre, centre + axes[axis] * sight.units_per_point(centre))
                .map(|[from, to]| (to - from).normalized()),
            Handle::Middle => None,
        };
        let along = (pointer - self.from).dot(way.unwrap_or(vec2(1.0, -1.0).normalized()));
        let (factor, step) = (1.0 + f64::from(along) / ARM, if snaps { SCALE_STEP } else { 0.01 });
        let mut scaled = start;
        let is_scaled = |&axis: &usize| {
            self.handle == Handle::Axis(axis)
                || self.handle == Handle::Middle && (axis < 2 || self.gizmo.is_3d())
        };
        for axis in (0..3).filter(is_scaled) {
            let before = f64::from(start.scale[axis]);
            scaled.scale[axis] = without_noise(
                ((before.abs() * factor / step).round() * step).max(step).copysign(before),
            ) as f32;
        }
        scaled
    }

    /// Fails if a stylesheet sets what the drag would change, since the change would not show.
    pub(super) fn require_unstyled(&self, world: &World) -> Result<(), Problem> {
        let field = match self.gizmo.tool {
            Tool::Rotate => "rotation",
            Tool::Scale => "scale",
            _ => "position",
        };
        let is_dragged = |entity| self.starts.iter().any(|(dragged, _)| *dragged == entity);
        let styled = world.style_writes().find(|(entity, write)| {
            write.value.component() == "transform"
                && write.value.field() == field
                && is_dragged(*entity)
        });
        let Some((entity, write)) = styled else { return Ok(()) };
        Err(Problem::invalid(format!(
            "the {field} of {} is set by {}",
            world.label(entity),
            write.declaration
        ))
        .help("change it in the stylesheet"))
    }

    /// What the drag is called in the history, and the edits that give the scene what `moved` shows.
    pub(super) fn edits(&self, moved: &World) -> (&'static str, Vec<Edit>) {
        let edit = |&(entity, start): &(EntityId, Transform)| {
            let now = moved.transform(entity).filter(|now| **now != start)?;
            let (field, value) = match self.gizmo.tool {
                Tool::Rotate => ("transform_3d/rotation", floats(&now.rotation.to_array())),
                Tool::Scale => ("transform_3d/scale", floats(&now.scale.to_array())),
                _ => ("transform_3d/position", floats(&now.position.to_array())),
            };
            Some(Edit::Set(Set::new(&moved.label(entity), field, value)))
        };
        (self.gizmo.tool.name(), self.starts.iter().filter_map(edit).collect())
    }
}

/// The view of the overlay, in which the frame is two units high.
pub(super) fn overlay_sight(sight: &Sight) -> Sight {
    super::SceneCamera::flat(DVec2::ZERO, 2.0).sight(sight.rect, sight.viewport)
}
