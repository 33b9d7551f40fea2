//! Rectangles of squares, and finding the square that play is on.

use glam::{DVec3, IVec2, Vec3};
use gullin_voxel::Terrain;
use gullin_world::components::Camera;
use gullin_world::{EntityId, World};

/// A rectangle of squares or of patches, with both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area {
    pub(super) first: IVec2,
    pub(super) last: IVec2,
}

impl Area {
    pub(super) fn around(middle: IVec2, reach: u32) -> Self {
        Self { first: middle, last: middle }.grown(reach as i32)
    }

    pub(super) fn grown(self, by: i32) -> Self {
        Self { first: self.first - by, last: self.last + by }
    }

    pub(super) fn contains(self, square: IVec2) -> bool {
        square.cmpge(self.first).all() && square.cmple(self.last).all()
    }

    /// The patches that it meets, when the map is cut into patches with this side.
    pub(super) fn patches(self, side: i32) -> Self {
        let side = IVec2::splat(side);
        Self { first: self.first.div_euclid(side), last: self.last.div_euclid(side) }
    }

    /// Its members, row by row.
    pub(super) fn iter(self) -> impl Iterator<Item = IVec2> {
        let Self { first, last } = self;
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
    }
}

/// The square of a land that the entity with the id `around` is over. If that is empty, it is the
/// square in the middle of the frame. `pan` is how far scripts have moved the view.
pub(super) fn middle(world: &World, land: EntityId, around: &str, pan: Vec3) -> Option<IVec2> {
    let to_land = world.map_space(land).inverse();
    let point = if around.trim().is_empty() {
        let camera = world.pose(world.active::<Camera>().next()?.0);
        let eye = to_land.transform_point3(camera.position.as_dvec3() + pan.as_dvec3());
        let forward = to_land.transform_vector3(camera.unit_rotation().as_dquat() * DVec3::NEG_Z);
        eye - forward * (eye.z / forward.z)
    } else {
        to_land.transform_point3(world.pose(world.by_scene_id(around.trim())?).position.as_dvec3())
    };
    // Far outside the world there are only holes, and a square's number would overflow.
    let is_near_world = point.truncate().abs().max_element() < 2.0 * f64::from(Terrain::REACH);
    (point.is_finite() && is_near_world)
        .then(|| IVec2::new(point.x.floor() as i32, (-point.y).floor() as i32))
}
