//! What the Scene view shows of things that have no picture of their own, such as cameras and lights.

use egui::{Align2, Color32, FontId, Pos2};
use glam::{DAffine3, DQuat, DVec2, DVec3, Quat, Vec3};
use gullin_frame::Viewport;
use gullin_world::components::{
    AudioSource, Burst, Camera, CameraBehavior, CameraOrbit, CameraProjection, Character,
    Collider3d, Light, Light2d, LightKind, Occluder, OccluderShape, Particles, PieceShape3d,
};
use gullin_world::{EntityId, World};

use super::lines::Lines;
use crate::theme::{ACCENT, BLUE, GREEN};

const MARKER_RADIUS: f32 = 10.0;
const FAINT: Color32 = Color32::from_rgba_premultiplied(110, 110, 110, 110);

/// A symbol in the view that selects its entity when it is clicked.
pub(super) struct Marker {
    pub(super) entity: EntityId,
    pub(super) at: Pos2,
}

impl Marker {
    pub(super) fn is_under(&self, pointer: Pos2) -> bool {
        self.at.distance(pointer) <= MARKER_RADIUS
    }
}

fn space(world: &World, entity: EntityId) -> DAffine3 {
    world.pose(entity).as_daffine3()
}

/// Where an entity is and how it is turned, without its scale.
fn unscaled(world: &World, entity: EntityId) -> DAffine3 {
    let pose = world.pose(entity);
    DAffine3::from_rotation_translation(pose.unit_rotation().as_dquat(), pose.position.as_dvec3())
}

pub(super) fn light_centre(world: &World, entity: EntityId, light: &Light2d) -> DVec3 {
    space(world, entity).transform_point3(glam::Vec2::from(light.offset).as_dvec2().extend(0.0))
}

/// The corners of an occluder's outline in the world, unless it follows a tilemap.
pub(super) fn occluder_corners(world: &World, entity: EntityId, occluder: &Occluder) -> Vec<DVec3> {
    let [width, height] = occluder.size.map(|side| side / 2.0);
    let points = match occluder.shape {
        OccluderShape::Box => {
            vec![[width, height], [-width, height], [-width, -height], [width, -height]]
        }
        OccluderShape::Polygon => occluder.points.to_vec(),
        _ => Vec::new(),
    };
    let space = space(world, entity);
    points
        .into_iter()
        .map(|[x, y]| space.transform_point3(DVec3::new(x.into(), y.into(), 0.0)))
        .collect()
}

impl Lines<'_> {
    /// Draws the reach of lights, occluders and cameras, which shows whether or not they are selected.
    pub(super) fn outlines(&self, world: &World, game: Viewport) {
        for (entity, light) in world.active_with_parts::<Light2d>() {
            let radius = f64::from(light.radius);
            self.circle(
                light_centre(world, entity, light),
                [DVec3::X * radius, DVec3::Y * radius],
                (1.0, ACCENT.gamma_multiply(0.45)),
            );
        }
        for (entity, occluder) in world.active_with_parts::<Occluder>() {
            self.outline(
                &occluder_corners(world, entity, occluder),
                (1.0, BLUE.gamma_multiply(0.7)),
            );
        }
        for (entity, camera) in world.active::<Camera>() {
            let space = unscaled(world, entity);
            let stub = self.sight.units_per_point(space.translation) * 40.0;
            self.line(
                space.translation,
                space.transform_point3(DVec3::NEG_Z * stub),
                (1.5, Color32::LIGHT_GRAY),
            );
            if !self.sight.eye.lens.perspective {
                // In 2D, what the game shows of the plane at Z = 0 is worth having in sight.
                self.outline(
                    &section(&space, camera, game, space.translation.z.abs()),
                    (1.0, FAINT),
                );
            }
        }
    }

    /// Draws the markers that can be clicked, and returns them.
    pub(super) fn markers(&self, world: &World) -> Vec<Marker> {
        let cameras = world.active::<Camera>().map(|(entity, _)| (entity, "🎥"));
        let flat_lights = world.active_with_parts::<Light2d>().map(|(entity, _)| (entity, "💡"));
        let lights = world.active::<Light>().map(|(entity, _)| (entity, "☀"));
        let emitters = world.active_with_parts::<Particles>().map(|(entity, _)| (entity, "✨"));
        let sounds = world.active::<AudioSource>().map(|(entity, _)| (entity, "🔊"));
        // Something with a picture is picked by that, and a marker would only hide it.
        let has_picture = |entity| {
            world.component_keys(entity).any(|key| {
                ["sindri.sprite", "sindri.shape", "sindri.mesh", "sindri.model"].contains(&key)
            })
        };
        let mut markers = Vec::new();
        for (entity, symbol) in
            cameras.chain(flat_lights).chain(lights).chain(emitters).chain(sounds)
        {
            let at = self
                .sight
                .project(space(world, entity).translation)
                .filter(|at| self.sight.rect.contains(*at));
            if let Some(at) = at.filter(|_| !has_picture(entity)) {
                self.painter.circle_filled(at, MARKER_RADIUS, Color32::from_black_alpha(150));
                self.painter.text(
                    at,
                    Align2::CENTER_CENTER,
                    symbol,
                    FontId::proportional(13.0),
                    Color32::WHITE,
                );
                markers.push(Marker { entity, at });
            }
        }
        markers
    }

    /// Draws what shows only for a selected entity. None of it can be picked.
    pub(super) fn details(&self, world: &World, entity: EntityId, game: Viewport) {
        let own = unscaled(world, entity);
        if let Some(camera) = world.get::<Camera>(entity) {
            let [near, far] = [camera.near, camera.far]
                .map(|distance| section(&own, camera, game, distance.into()));
            for corners in [near, far] {
                self.outline(&corners, (1.0, Color32::LIGHT_GRAY));
            }
            for (from, to) in near.into_iter().zip(far) {
                self.line(from, to, (1.0, Color32::LIGHT_GRAY));
            }
        }
        if let Some(orbit) = world.get::<CameraOrbit>(entity) {
            self.orbit(world, orbit, own.translation);
        }
        if let Some(confine) =
            world.get::<CameraBehavior>(entity).and_then(|behavior| behavior.confine.as_ref())
        {
            let [low, high] =
                [confine.min, confine.max].map(|[x, y]| DVec3::new(x.into(), y.into(), 0.0));
            self.cuboid(&DAffine3::IDENTITY, [low, high], (1.0, ACCENT));
        }
        if let Some(follow) =
            world.get::<CameraBehavior>(entity).and_then(|behavior| behavior.follow.as_ref())
        {
            // The target moves freely inside this box.
            let centre = (own.translation - Vec3::from(follow.offset).as_dvec3()).with_z(0.0);
            let half = glam::Vec2::from(follow.dead_zone).as_dvec2().extend(0.0) / 2.0;
            self.cuboid(&DAffine3::IDENTITY, [centre - half, centre + half], (1.0, BLUE));
        }
        if let Some(light) = world.get::<Light>(entity) {
            self.light(&own, light);
        }
        if let Some(burst) = world.get::<Burst>(entity) {
            let reach = f64::from(burst.speed * burst.lifetime);
            self.circle(own.translation, [DVec3::X * reach, DVec3::Y * reach], (1.0, ACCENT));
        }
        if let Some(character) = world.get::<Character>(entity) {
            // The steepest ground that it can stand on, to either side.
            let down = -glam::Vec2::from(character.up).as_dvec2().normalize_or(DVec2::Y);
            for side in [-1.0, 1.0] {
                let way =
                    DVec2::from_angle(side * f64::from(character.max_slope_angle)).rotate(down);
                self.line(own.translation, own.translation + way.extend(0.0), (1.0, GREEN));
            }
        }
        for piece in
            world.get::<Collider3d>(entity).iter().flat_map(|collider| collider.pieces().iter())
        {
            let rotation: DQuat = Quat::from_array(piece.rotation).as_dquat();
            let place =
                DAffine3::from_rotation_translation(rotation, Vec3::from(piece.offset).as_dvec3());
            self.piece(&(space(world, entity) * place), piece.shape());
        }
    }

    fn orbit(&self, world: &World, orbit: &CameraOrbit, actual: DVec3) {
        let Some(target) = orbit.target() else { return };
        let focus = space(world, target).translation + Vec3::from(orbit.offset).as_dvec3();
        let [yaw, pitch, distance] = [orbit.yaw, orbit.pitch, orbit.distance].map(f64::from);
        let (radius, above) = (distance * pitch.cos(), focus + DVec3::Y * distance * pitch.sin());
        let wanted = above + DVec3::new(yaw.sin(), 0.0, yaw.cos()) * radius;
        self.circle(above, [DVec3::X * radius, DVec3::Z * radius], (1.0, ACCENT));
        self.line(focus, wanted, (1.5, ACCENT));
        let is_elsewhere = actual.distance(wanted) > 0.05;
        if is_elsewhere {
            self.line(focus, actual, (1.5, BLUE));
        }
        for (point, colour) in [(focus, ACCENT), (wanted, ACCENT)]
            .into_iter()
            .chain(is_elsewhere.then_some((actual, BLUE)))
        {
            if let Some(at) = self.sight.project(point) {
                self.painter.circle_filled(at, 4.0, colour);
            }
        }
    }

    fn light(&self, own: &DAffine3, light: &Light) {
        let ([x, y, z], range) =
            ([0, 1, 2].map(|axis| own.matrix3.col(axis)), f64::from(light.range));
        let (centre, stroke) = (own.translation, (1.0, ACCENT));
        match light.kind {
            LightKind::Point => self.sphere(centre, [x, y, z].map(|axis| axis * range), stroke),
            LightKind::Spot => {
                let (sine, cosine) = f64::from(light.outer_angle).sin_cos();
                let (end, radius) = (centre - z * range * cosine, range * sine);
                self.circle(end, [x * radius, y * radius], stroke);
                for side in [x, y, -x, -y] {
                    self.line(centre, end + side * radius, stroke);
                }
            }
            _ => self.line(centre, centre - z * self.sight.units_per_point(centre) * 120.0, stroke),
        }
    }

    fn piece(&self, space: &DAffine3, shape: PieceShape3d) {
        let (stroke, axes) = ((1.0, GREEN), [0, 1, 2].map(|axis| space.matrix3.col(axis)));
        let (half_height, radius) = match shape {
            PieceShape3d::Box(half) => {
                let half = Vec3::from(half).as_dvec3();
                return self.cuboid(space, [-half, half], stroke);
            }
            PieceShape3d::Sphere(radius) => (0.0, f64::from(radius)),
            PieceShape3d::Capsule { half_height, radius } => {
                (f64::from(half_height), f64::from(radius))
            }
        };
        let [top, bottom] =
            [1.0, -1.0].map(|side| space.translation + axes[1] * half_height * side);
        for centre in [top, bottom] {
            self.sphere(centre, axes.map(|axis| axis * radius), stroke);
        }
        for side in [axes[0], -axes[0], axes[2], -axes[2]] {
            self.line(top + side * radius, bottom + side * radius, stroke);
        }
    }
}

/// The corners of what a camera sees at some distance, in a frame of the game's size.
fn section(space: &DAffine3, camera: &Camera, game: Viewport, distance: f64) -> [DVec3; 4] {
    let spread = if camera.projection == CameraProjection::Perspective { distance } else { 1.0 };
    let half = game.size() / 2.0 / camera.scale(game, None) * spread;
    [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]
        .map(|sides| space.transform_point3((half * DVec2::from(sides)).extend(-distance)))
}
