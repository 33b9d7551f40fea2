//! A camera that moves by whole pixels, and the things that it keeps steady.
//!
//! Rounding the camera alone makes whatever moves with it shake, because the two would step to the
//! next pixel in different frames. So those things are rounded together with the camera.

use glam::{BVec2, DMat3, DVec2, DVec3, Vec2};
use gullin_world::components::CameraBehavior;
use gullin_world::{EntityId, World};

/// A gap is rounded up from a little under half a pixel. Exactly half is a likely gap for a scene
/// to have, and the last bit of a position would then decide which way it went.
const HALF_A_PIXEL: f64 = 0.5 + 1.0 / 64.0;

/// How a camera's pixels lie in the world.
pub(crate) struct PixelGrid {
    pub(crate) from_world: DMat3,
    /// Pixels to a unit.
    pub(crate) scale: f64,
    /// Half of the frame's size, in pixels.
    pub(crate) half_frame: DVec2,
}

/// What a snapping camera moves, and by how much, in view space.
#[derive(Clone)]
pub(crate) struct Snapping {
    camera: (EntityId, DVec2),
    /// The entity that the camera follows, or else the one that carries it.
    subject: Option<(EntityId, DVec2)>,
    /// The camera's X and Y before snapping.
    position: DVec2,
}

impl PixelGrid {
    /// Snaps a camera at `eye`. Returns where it looks from, and what it keeps steady.
    pub(crate) fn snap(&self, world: &World, camera: EntityId, eye: DVec3) -> (DVec3, Snapping) {
        let place_of = |entity| self.pixels(world.pose(entity).position.as_dvec3());
        let exact = self.pixels(eye);
        let follow = world.get::<CameraBehavior>(camera).and_then(|all| all.follow.as_ref());
        let target = follow.and_then(|follow| Some((follow.target()?, follow.keeps_pace())));
        let (rounded, subject) = match (target, world.parent(camera)) {
            (Some((target, keeps_pace)), _) if world.is_active(target) => {
                let (rounded, place) = (self.round(exact), place_of(target));
                // While both move, the gap between them is what must be steady. Otherwise the
                // target must be steady against the scenery.
                let with_camera = rounded + round_gap(place - exact);
                let shown = DVec2::select(keeps_pace, with_camera, self.round(place));
                (rounded, Some((target, shown - place)))
            }
            (_, Some(parent)) => {
                let place = place_of(parent);
                let shown = self.round(place);
                (shown - round_gap(place - exact), Some((parent, shown - place)))
            }
            _ => (self.round(exact), None),
        };
        let snapping = Snapping {
            camera: (camera, (rounded - exact) / self.scale),
            subject: subject.map(|(entity, shift)| (entity, shift / self.scale)),
            position: eye.truncate(),
        };
        // The world's origin is kept on the corner of a pixel, even in a frame with an odd side.
        let centre = (rounded - self.half_frame.fract()) / self.scale;
        (self.from_world.transpose() * centre.extend((self.from_world * eye).z), snapping)
    }

    fn pixels(&self, point: DVec3) -> DVec2 {
        (self.from_world * point).truncate() * self.scale
    }

    fn round(&self, pixels: DVec2) -> DVec2 {
        (pixels - self.half_frame.floor()).round() + self.half_frame.floor()
    }
}

impl Snapping {
    /// How far an entity is drawn from its true place, in view space. It is at most a pixel.
    #[inline(never)]
    pub(crate) fn shift_of(&self, world: &World, entity: EntityId) -> DVec2 {
        let mut root = entity;
        for above in world.with_ancestors(entity) {
            let mut steadied = std::iter::once(self.camera).chain(self.subject);
            if let Some((_, shift)) = steadied.find(|(entity, _)| *entity == above) {
                return shift;
            }
            root = above;
        }
        let is_level =
            world.transform(root).map_or(BVec2::FALSE, |own| self.is_level_with(own.position_2d()));
        DVec2::select(is_level, self.camera.1, DVec2::ZERO)
    }

    /// Whether a position has the camera's own X, and its own Y. A script that copies an entity's X
    /// or Y to the camera is following it too.
    #[inline]
    pub(crate) fn is_level_with(&self, position: Vec2) -> BVec2 {
        position.as_dvec2().cmpeq(self.position)
    }

    /// The entities that are shifted, with all that is under them, wherever they are.
    pub(crate) fn carried(&self) -> impl Iterator<Item = EntityId> {
        std::iter::once(self.camera).chain(self.subject).map(|(entity, _)| entity)
    }
}

fn round_gap(pixels: DVec2) -> DVec2 {
    (pixels + HALF_A_PIXEL).floor()
}
