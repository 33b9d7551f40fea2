//! How sprites lean in the wind, and away from whatever moves among them.

use glam::{DAffine3, DVec2, DVec3};
use gullin_frame::Quad;
use gullin_world::components::Wake;
use gullin_world::{EntityId, World};

use crate::view::View;

/// A wake this nearly in line with a sprite's foot is on neither side of it, and does not push it.
const IN_LINE: f64 = 0.001;

/// Everything that moves swaying sprites in one frame.
pub(crate) struct Wind {
    seconds: f64,
    to_world: DAffine3,
    /// Each wake, with its entity and its position in the world.
    wakes: Vec<(EntityId, DVec2, Wake)>,
}

impl Wind {
    pub(crate) fn new(world: &World, view: &View, seconds: f64) -> Self {
        let placed = |(entity, wake): (EntityId, &Wake)| {
            (entity, world.position_in_plane(entity).as_dvec2(), wake.clone())
        };
        Self { seconds, to_world: view.to_world(), wakes: world.active().map(placed).collect() }
    }

    /// How far the top edge of an entity's sprite moves, in view space.
    pub(crate) fn lean(&self, entity: EntityId, sprite: &Quad, sway: f32) -> DVec3 {
        let foot = self.to_world.transform_point3(sprite.bottom_middle()).truncate();
        let (t, DVec2 { x, y }) = (self.seconds, foot);
        let gust = 0.55 + 0.45 * libm::sin(0.45 * t + 0.11 * x - 0.07 * y);
        let swing =
            0.7 * libm::sin(1.9 * t + 0.9 * x + 0.6 * y) + 0.3 * libm::sin(3.1 * t + 1.7 * x);
        // A mirrored sprite leans the same way as a plain one.
        let rightward = (self.to_world.transform_vector3(sprite.across).x + 0.0001).signum();
        sprite.across * rightward * (f64::from(sway) * swing * gust + self.push(entity, foot))
    }

    /// How far the wakes of other entities push a sprite to the right, as a share of its width.
    fn push(&self, entity: EntityId, foot: DVec2) -> f64 {
        let mut total = 0.0;
        for (owner, position, wake) in &self.wakes {
            let (way, radius) = (foot - position, f64::from(wake.radius));
            if *owner != entity && way.x.abs() >= IN_LINE && way.length() < radius {
                let nearness = 1.0 - way.length() / radius;
                total += f64::from(wake.strength) * nearness * nearness * way.x.signum();
            }
        }
        total
    }
}

/// Shears one piece of a sprite whose top edge moves by `lean`, so that the pieces stay joined.
/// `part` is the piece's left, top, width and height, as fractions of the whole sprite.
pub(crate) fn shear(piece: &mut Quad, [_, top, _, height]: [f32; 4], lean: DVec3) {
    piece.corner += lean * (1.0 - f64::from(top));
    piece.down -= lean * f64::from(height);
}
