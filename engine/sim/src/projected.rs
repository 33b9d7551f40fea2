//! What stands on a projected map, and the cameras that are kept on one.

use glam::{DVec2, Vec3};
use gullin_frame::Viewport;
use gullin_grid::Y_DOWN;
use gullin_world::components::{Camera, CameraBehavior, MapConfine, MapPlacement, ProjectedMap};
use gullin_world::{EntityId, Transform, World};

use crate::Sim;

/// A projected map, together with its world transform.
#[derive(Clone, Copy)]
pub struct PosedMap<'a> {
    map: &'a ProjectedMap,
    pose: Transform,
}

impl<'a> PosedMap<'a> {
    /// An entity's map, if it has one.
    pub fn of(world: &'a World, entity: EntityId) -> Option<Self> {
        Some(Self {
            map: world.get(entity)?,
            pose: world.world_transform(entity).unwrap_or_default(),
        })
    }

    /// The point of the world that a column and a row are anchored at.
    pub fn anchor(&self, cells: DVec2) -> Vec3 {
        self.point(self.map.projection().point(cells), 0.0)
    }

    /// The cell that holds a point of the world. It may be outside the map.
    pub fn cell_at(&self, point: Vec3) -> gullin_grid::Cell {
        // The small offset keeps an anchor in its own cell, however the map's transform has rounded
        // it.
        self.map.projection().cell_at((self.pixel(point) + 1.0 / 256.0).floor().as_ivec2())
    }

    fn pixel(&self, point: Vec3) -> DVec2 {
        self.pose.to_local(point.with_z(self.pose.position.z)).truncate().as_dvec2() * Y_DOWN
    }

    fn point(&self, pixel: DVec2, z: f32) -> Vec3 {
        let local =
            Transform { position: (pixel * Y_DOWN).as_vec2().extend(0.0), ..Transform::IDENTITY };
        self.pose.apply_to(&local).position + Vec3::Z * z
    }

    /// Returns the Z offset for a pixel of the map. It is from 0 to 1, and grows down the screen,
    /// even outside the map.
    fn depth(&self, pixel: DVec2) -> f32 {
        let bounds = self.map.screen_bounds();
        let half = f64::from(bounds.size().y).max(2.0) / 2.0;
        let below = (pixel.y - f64::from(bounds.start.y)) / half - 1.0;
        (0.5 + 0.5 * below / (1.0 + below.abs())) as f32
    }
}

impl Sim {
    /// Gives whatever is placed on a projected map its position, and then confines cameras.
    pub fn settle_on_maps(&mut self, world: &mut World) {
        settle(world, self.viewport, &mut self.moves);
    }
}

/// Places entities and confines cameras. In each pass, every move is worked out before any is made,
/// so that the order of the entity list changes nothing.
fn settle(world: &mut World, viewport: Viewport, moves: &mut Vec<(EntityId, Vec3)>) {
    let place = |(entity, placement): (_, &MapPlacement)| {
        let (on, own) =
            (PosedMap::of(world, placement.map()?)?, world.position_in_plane(entity).extend(0.0));
        let pixel = placement
            .cell
            .map_or(on.pixel(own), |cell| on.map.projection().point(cell.map(f64::from).into()));
        let local = world.local_position(entity, on.point(pixel, placement.z + on.depth(pixel)));
        let kept = world.transform(entity).map_or(Vec3::ZERO, |transform| transform.position);
        Some((entity, if placement.cell.is_some() { local } else { kept.with_z(local.z) }))
    };
    moves.extend(world.all().filter_map(place));
    for (entity, to) in moves.drain(..) {
        put(world, entity, to);
    }
    let confine = |(entity, confine): (_, &MapConfine)| {
        Some((entity, confined(world, entity, PosedMap::of(world, confine.map()?)?, viewport)?))
    };
    moves.extend(world.active().filter_map(confine));
    for (entity, to) in moves.drain(..) {
        put(world, entity, to);
    }
}

/// Returns a camera's new local position, or `None` if its view is already on the map. The camera's
/// shake is not confined, so it still shows at an edge.
fn confined(world: &World, camera: EntityId, on: PosedMap<'_>, viewport: Viewport) -> Option<Vec3> {
    let scale = world.get::<Camera>(camera)?.scale(viewport, world.get(camera));
    let view = viewport.size() / scale / on.pose.scale_2d().as_dvec2().abs();
    let shake = world
        .get::<CameraBehavior>(camera)
        .map_or(Vec3::ZERO, |behavior| glam::Vec2::from(behavior.shake.offset).extend(0.0));
    let eye = world.world_position(
        camera,
        world.transform(camera).map_or(Vec3::ZERO, |transform| transform.position),
    );
    let corner = on.pixel(eye - shake) - view / 2.0;
    let allowed =
        on.map.screen_bounds().camera_range((view - 1e-3).ceil().as_ivec2()).confine(corner);
    (allowed != corner).then(|| {
        world.local_position(camera, (on.point(allowed + view / 2.0, 0.0) + shake).with_z(eye.z))
    })
}

fn put(world: &mut World, entity: EntityId, to: Vec3) {
    let mut transform = world.transform(entity).copied().unwrap_or_default();
    transform.position = if transform.z_locked { to.with_z(transform.position.z) } else { to };
    // A map with zero scale gives no valid position, so the entity stays where it was.
    _ = world.set_transform(entity, Some(transform));
}
