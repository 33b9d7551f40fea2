//! The Scene view's own camera, which is no part of the scene.

use egui::{Pos2, Rect, pos2};
use glam::{DAffine3, DQuat, DVec2, DVec3, EulerRot};
use gullin_draw::Eye;
use gullin_frame::{Lens, Viewport};
use gullin_world::components::{Camera, CameraProjection, Mesh, Model, VoxelView, VoxelWorld};
use gullin_world::{Transform, World};

/// How far in front of its focus the flat view stands. It sees as far again behind.
const FLAT_DISTANCE: f64 = 1000.0;
/// What the solid view sees from top to bottom, at a distance of one unit.
const SOLID_SPREAD: f64 = 1.0;
const HEIGHTS: [f64; 2] = [0.01, 1_000_000.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SceneCamera {
    /// Whether it has perspective, and can turn. Otherwise it looks straight along −Z.
    pub(crate) is_3d: bool,
    /// The point in the middle of the view, which it turns about.
    pub(crate) focus: DVec3,
    /// How many units it sees from top to bottom, at its focus.
    pub(crate) height: f64,
    yaw: f64,
    pitch: f64,
}

/// The camera, as it sees one part of the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sight {
    pub(crate) eye: Eye,
    pub(crate) viewport: Viewport,
    pub(crate) rect: Rect,
    to_world: DAffine3,
}

impl SceneCamera {
    /// A 2D view of this height around a point.
    pub(crate) fn flat(focus: DVec2, height: f64) -> Self {
        Self { is_3d: false, focus: focus.extend(0.0), height, yaw: 0.6, pitch: -0.45 }
    }

    /// A view of about what the scene's own camera sees.
    pub(crate) fn of(world: &World) -> Self {
        let mut view = Self::flat(DVec2::ZERO, 11.0);
        let has_solids = world.active::<Mesh>().next().is_some()
            || world.active::<Model>().next().is_some()
            || world.active::<VoxelWorld>().any(|(_, voxels)| voxels.view() == VoxelView::Blocks);
        view.is_3d = has_solids;
        let Some((entity, camera)) = world.active::<Camera>().next() else { return view };
        let pose = world.world_transform(entity).unwrap_or_default();
        let (position, rotation) = (pose.position.as_dvec3(), pose.unit_rotation().as_dquat());
        let is_flat = camera.projection == CameraProjection::Orthographic;
        view.is_3d = has_solids && !is_flat || (rotation * DVec3::Z).z < 0.999;
        if view.is_3d {
            (view.yaw, view.pitch, _) = rotation.to_euler(EulerRot::YXZ);
            view.focus = position - rotation * DVec3::Z * view.height / SOLID_SPREAD;
        } else {
            let spread = 2.0 * (f64::from(camera.vertical_fov_degrees).to_radians() / 2.0).tan();
            let seen =
                if is_flat { camera.vertical_size.into() } else { spread * position.z.abs() };
            (view.focus, view.height) =
                (position.with_z(0.0), (seen * 1.25).clamp(1.0, HEIGHTS[1]));
        }
        view
    }

    pub(crate) fn rotation(&self) -> DQuat {
        if self.is_3d {
            DQuat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0)
        } else {
            DQuat::IDENTITY
        }
    }

    pub(crate) fn sight(&self, rect: Rect, viewport: Viewport) -> Sight {
        let pixels = viewport.size().y;
        let (distance, lens) = if self.is_3d {
            let distance = self.height / SOLID_SPREAD;
            (
                distance,
                Lens {
                    scale: pixels / SOLID_SPREAD,
                    perspective: true,
                    near: distance / 100.0,
                    far: distance * 20.0 + 500.0,
                },
            )
        } else {
            (
                FLAT_DISTANCE,
                Lens {
                    scale: pixels / self.height,
                    perspective: false,
                    near: 0.0,
                    far: 2.0 * FLAT_DISTANCE,
                },
            )
        };
        let position = (self.focus + self.rotation() * DVec3::Z * distance).as_vec3();
        let pose =
            Transform { position, rotation: self.rotation().as_quat(), ..Transform::IDENTITY };
        let to_world = DAffine3::from_rotation_translation(self.rotation(), position.as_dvec3());
        Sight { eye: Eye { pose, lens }, viewport, rect, to_world }
    }

    /// Moves the view so that the scene follows the pointer.
    pub(crate) fn pan(&mut self, by: egui::Vec2, rect: Rect) {
        let units =
            DVec3::new(-f64::from(by.x), by.y.into(), 0.0) * self.height / f64::from(rect.height());
        self.focus += self.rotation() * units;
    }

    pub(crate) fn orbit(&mut self, by: egui::Vec2) {
        self.yaw -= f64::from(by.x) * 0.008;
        self.pitch = (self.pitch - f64::from(by.y) * 0.008).clamp(-1.55, 1.55);
    }

    /// Magnifies the view, and keeps still whatever is under the pointer at the depth of the focus.
    pub(crate) fn zoom(&mut self, factor: f64, pointer: Pos2, rect: Rect) {
        self.pan(rect.center() - pointer, rect);
        self.height = (self.height / factor).clamp(HEIGHTS[0], HEIGHTS[1]);
        self.pan(pointer - rect.center(), rect);
    }

    /// Looks at a box of the world.
    pub(crate) fn frame(&mut self, [low, high]: [DVec3; 2], rect: Rect) {
        let size = high - low;
        let seen = if self.is_3d {
            size.length()
        } else {
            size.y.max(size.x / f64::from(rect.aspect_ratio()))
        };
        self.focus = if self.is_3d { (low + high) / 2.0 } else { ((low + high) / 2.0).with_z(0.0) };
        self.height = (seen * 1.3).clamp(3.0, HEIGHTS[1]);
    }
}

impl Sight {
    /// The position in the frame's own pixels of a point of the window.
    pub(crate) fn pixel(&self, position: Pos2) -> DVec2 {
        let share = (position - self.rect.min) / self.rect.size();
        DVec2::new(share.x.into(), share.y.into()) * self.viewport.size()
    }

    /// The inverse of [`pixel`](Self::pixel).
    pub(crate) fn point_at(&self, pixel: DVec2) -> Pos2 {
        let share = (pixel / self.viewport.size()).as_vec2();
        pos2(
            self.rect.left() + share.x * self.rect.width(),
            self.rect.top() + share.y * self.rect.height(),
        )
    }

    fn seen(&self, point: DVec3) -> DVec3 {
        self.to_world.matrix3.transpose() * (point - self.to_world.translation)
    }

    /// Where in the window a point of the world is, unless it is behind the eye.
    pub(crate) fn project(&self, point: DVec3) -> Option<Pos2> {
        let (seen, lens) = (self.seen(point), self.eye.lens);
        Some(self.point_at(lens.to_screen(seen, self.viewport)))
            .filter(|at| -seen.z >= lens.near && at.is_finite())
    }

    /// The part of a line that is in front of the eye. It is cut before it is projected, because a
    /// point behind the eye would land on the wrong side.
    pub(crate) fn project_line(&self, from: DVec3, to: DVec3) -> Option<[Pos2; 2]> {
        let (lens, [a, b]) = (self.eye.lens, [from, to].map(|point| self.seen(point)));
        let [depth_a, depth_b] = [a, b].map(|seen| -seen.z - lens.near);
        let crossing = a.lerp(b, depth_a / (depth_a - depth_b));
        let ends = match (depth_a >= 0.0, depth_b >= 0.0) {
            (true, true) => [a, b],
            (true, false) => [a, crossing],
            (false, true) => [crossing, b],
            (false, false) => return None,
        };
        Some(ends.map(|seen| self.point_at(lens.to_screen(seen, self.viewport))))
            .filter(|ends| ends.iter().all(|end| end.is_finite()))
    }

    /// The start and the direction of the line of sight through a point of the window.
    pub(crate) fn ray(&self, position: Pos2) -> [DVec3; 2] {
        let from_centre =
            (self.pixel(position) - self.viewport.size() / 2.0) * DVec2::new(1.0, -1.0);
        let (from, along) = self.eye.lens.sight_line(from_centre);
        [self.to_world.transform_point3(from), self.to_world.transform_vector3(along).normalize()]
    }

    /// The point of a plane that is under a point of the window.
    pub(crate) fn on_plane(&self, position: Pos2, origin: DVec3, normal: DVec3) -> Option<DVec3> {
        let [from, along] = self.ray(position);
        let distance = (origin - from).dot(normal) / along.dot(normal);
        (distance.is_finite() && distance > 0.0).then(|| from + along * distance)
    }

    /// How long one point of the window is in the world, at some place.
    pub(crate) fn units_per_point(&self, at: DVec3) -> f64 {
        let lens = self.eye.lens;
        lens.divisor(self.seen(at)).abs() / lens.scale * self.viewport.size().y
            / f64::from(self.rect.height())
    }

    pub(crate) fn toward_eye(&self) -> DVec3 {
        self.to_world.matrix3.z_axis
    }
}
