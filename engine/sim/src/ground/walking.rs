//! Moving a walker, by the same rules that paths are found by.

use glam::DVec2;
use gullin_grid::{Cell, GridError};
use gullin_world::components::Walker;
use gullin_world::{EntityId, World};

use super::navigation::{Obstacles, Spot};
use super::placement::show;
use super::{Ground, GroundError};

/// A long move is split into strides of this many cells, so that it stays close to a straight line.
const STRIDE: f64 = 0.25;
const MOST_STRIDES: f64 = 1024.0;

/// The smallest gap from a blocked edge, so that even a walker with no radius stops inside its own
/// cell.
const LEAST_MARGIN: f64 = 1e-6;

/// Moves a walker by this many columns and rows, sliding along whatever stops it. Returns whether
/// it got all the way.
pub fn walk(world: &mut World, entity: EntityId, by: DVec2) -> Result<bool, GroundError> {
    follow_transform(world, entity)?;
    let arrived = advance(world, entity, by)?;
    show(world, entity).map(|()| arrived)
}

/// If a script has written a walker's X and Y, treats the change as a request to walk that far.
pub(super) fn follow_transform(world: &mut World, entity: EntityId) -> Result<(), GroundError> {
    let (ground, walker) = Ground::under(world, entity)?;
    let now = world.transform(entity).copied().unwrap_or_default().position;
    let Some(shown) = walker.shown_at.filter(|&shown| shown != now.truncate()) else {
        return Ok(());
    };
    let cells = |local| ground.unproject(world.world_position(entity, local).truncate().as_dvec2());
    let by = cells(now)? - cells(shown.extend(now.z))?;
    advance(world, entity, by).map(drop)
}

fn advance(world: &mut World, entity: EntityId, by: DVec2) -> Result<bool, GroundError> {
    if !by.is_finite() {
        return Err(GridError::OutOfRange.into());
    }
    let (ground, walker) = Ground::under(world, entity)?;
    let mut stroll = Stroll {
        obstacles: std::cell::LazyCell::new(|| Obstacles::new(ground, entity)),
        margin: walker.radius().max(LEAST_MARGIN),
        position: walker.position,
        spot: ground.spot_of(entity)?,
    };
    let strides = (by.abs().max_element() / STRIDE).ceil().min(MOST_STRIDES);
    let mut arrived = true;
    for axis in (0..strides as usize).flat_map(|_| [0, 1]) {
        arrived &= stroll.slide(axis, by[axis] / strides);
    }
    let (position, level) = (stroll.position, ground.volume.map(|_| stroll.spot.1));
    drop(stroll);
    if let Some(walker) = world.get_mut::<Walker>(entity) {
        (walker.position, walker.level, walker.shown_at) = (position, level, None);
    }
    Ok(arrived)
}

struct Stroll<'w, Derive> {
    /// The obstacles, which are worked out only if the walker comes near an edge.
    obstacles: std::cell::LazyCell<Obstacles<'w>, Derive>,
    margin: f64,
    position: DVec2,
    spot: Spot,
}

impl<'w, Derive: FnOnce() -> Obstacles<'w>> Stroll<'w, Derive> {
    /// Moves along one axis, and says whether nothing was in the way.
    fn slide(&mut self, axis: usize, distance: f64) -> bool {
        let (sign, goal) = (distance.signum(), self.position[axis] + distance);
        let ahead = if axis == 0 { Cell::new(sign as i32, 0) } else { Cell::new(0, sign as i32) };
        loop {
            let edge = self.spot.0.position()[axis] + sign * 0.5;
            let (limit, next) = (edge - sign * self.margin, self.spot.0.offset(ahead));
            if distance == 0.0 || (goal - limit) * sign <= 0.0 {
                break;
            }
            match self.obstacles.cross(self.spot, next) {
                // A position exactly on the edge belongs to the cell with the higher number.
                Some(level) if (goal >= edge) == (sign > 0.0) => self.spot = (next, level),
                Some(_) => break,
                // A walker that came round a corner may already be inside its margin. It is not
                // pushed back.
                None => {
                    self.position[axis] = (self.position[axis] * sign).max(limit * sign) * sign;
                    return false;
                }
            }
        }
        self.position[axis] = goal;
        true
    }
}
