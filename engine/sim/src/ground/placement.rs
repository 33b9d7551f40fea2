//! Deriving transforms from cells.

use std::collections::BTreeSet;

use glam::{DMat2, DMat3, DVec2, DVec3, Vec3};
use gullin_grid::Cell;
use gullin_world::components::{Placement, TileGrid, Walker};
use gullin_world::{EntityId, Problem, World};
use serde::Serialize;

use super::walking::follow_transform;
use super::{Ground, GroundError, volume_of};

/// Keeps the transforms of placements and walkers in line with their grids.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Placements {
    /// The entities that could not be placed last time. They are remembered so that each is
    /// reported once, and not on every step.
    stranded: BTreeSet<EntityId>,
    #[serde(skip)]
    entities: Vec<EntityId>,
}

impl Placements {
    /// Places every active placement and walker, and returns a problem for each that has newly
    /// lost its ground. Those stay where they were.
    pub fn settle(&mut self, world: &mut World) -> Vec<Problem> {
        self.entities.extend(
            world
                .active::<Placement>()
                .filter(|(_, placement)| placement.grid().is_some())
                .map(|(entity, _)| entity),
        );
        self.entities.extend(
            world
                .active::<Walker>()
                .filter(|(_, walker)| walker.grid().is_some())
                .map(|(entity, _)| entity),
        );
        // A child's local position depends on its parent's, so parents are placed first.
        let depth = |entity: &EntityId| world.with_ancestors(*entity).count();
        if !self.entities.is_sorted_by_key(depth) {
            self.entities.sort_by_cached_key(depth);
        }
        let (reported, mut problems) = (std::mem::take(&mut self.stranded), Vec::new());
        for entity in self.entities.drain(..) {
            let (key, result) = match world.get::<Walker>(entity) {
                Some(_) => (
                    "gullin.walker",
                    follow_transform(world, entity).and_then(|()| show(world, entity)),
                ),
                None => ("sindri.grid.placement", show(world, entity)),
            };
            let Err(error) = result else { continue };
            self.stranded.insert(entity);
            if !reported.contains(&entity) {
                let problem = match error {
                    GroundError::NoFooting(cell) if world.get::<Walker>(entity).is_none() => {
                        Problem::invalid(format!("cell {cell} has nothing to hold it up"))
                    }
                    GroundError::Misplaced(_, error) => Problem::invalid(error.to_string()),
                    other => Problem::invalid(other.to_string()),
                };
                let problem =
                    problem.with_code("UnsupportedCell").help("move it, or put ground under it");
                problems.push(world.blame(entity, &["components", key], problem));
            }
        }
        problems
    }
}

/// Puts an entity at a position in cells, ignoring anything in the way. A walker lands on the floor
/// nearest to `level`, or else to its own level. A placement takes the new cell. Any other entity
/// keeps its Z, or on a solid grid stands on the surface.
pub fn place(
    world: &mut World,
    entity: EntityId,
    grid: EntityId,
    position: DVec2,
    level: Option<i32>,
) -> Result<(), GroundError> {
    let ground = Ground::of(world, grid)?;
    if let Some(mut walker) = ground.walker(entity).cloned() {
        (walker.position, walker.level) = (position, level.or(walker.level));
        return replace_and_show(world, entity, walker);
    }
    if let Some(mut placement) =
        ground.placement(entity).filter(|placement| placement.cell.is_some()).cloned()
    {
        let cell = Cell::containing(position)?;
        (placement.cell, placement.offset) =
            (Some(cell), (position - cell.position()).as_vec2().into());
        return replace_and_show(world, entity, placement);
    }
    let mut transform = world.transform(entity).copied().unwrap_or_default();
    if ground.is_solid {
        let height = ground.surface(Cell::containing(position)?).map_or(0.0, |floor| floor.height);
        transform.position = world.local_position(entity, ground.solid_point(position, height));
    } else {
        let z = world.world_transform(entity).unwrap_or_default().position.z;
        let point = ground.project(position, 0.0)?.as_vec2().extend(z);
        transform.set_position_2d(world.local_position(entity, point).truncate());
    }
    Ok(world.set_transform(entity, Some(transform))?)
}

/// Replaces an entity's component, and updates its transform to match. If that fails, the old
/// component is put back.
fn replace_and_show<T: gullin_world::components::Component>(
    world: &mut World,
    entity: EntityId,
    mut component: T,
) -> Result<(), GroundError> {
    let mut swap = |world: &mut World| {
        if let Some(own) = world.get_mut(entity) {
            std::mem::swap(own, &mut component);
        }
    };
    swap(world);
    show(world, entity).inspect_err(|_| swap(world))
}

/// Sets an entity's transform from its placement or its walker. A locked Z is left alone.
pub(super) fn show(world: &mut World, entity: EntityId) -> Result<(), GroundError> {
    let mut transform = world.transform(entity).copied().unwrap_or_default();
    let (position, level) = match world.get::<Placement>(entity) {
        Some(placement) => (placed_position(world, entity, placement, transform.position)?, None),
        None => walker_position(world, entity)?,
    };
    transform.position =
        if transform.z_locked { position.with_z(transform.position.z) } else { position };
    world.set_transform(entity, Some(transform))?;
    if let Some(walker) = world.get_mut::<Walker>(entity) {
        (walker.level, walker.shown_at) = (level, Some(position.truncate()));
    }
    Ok(())
}

fn walker_position(world: &World, entity: EntityId) -> Result<(Vec3, Option<i32>), GroundError> {
    let (ground, walker) = Ground::under(world, entity)?;
    let ((cell, _), stance) = (ground.spot_of(entity)?, ground.stance(walker));
    let (height, depth) = match stance {
        Some(stance) => (stance.floor.height, stance.depth),
        None if ground.volume.is_some() => return Err(GroundError::NoFooting(cell)),
        None => (0.0, ground.lattice.space.projection().depth(walker.position)),
    };
    let z = f64::from(world.world_transform(ground.entity).unwrap_or_default().position.z)
        + ground.lattice.z(depth);
    let point = ground.project(walker.position, height)?.extend(z).as_vec3();
    Ok((world.local_position(entity, point), stance.map(|stance| stance.floor.block.level)))
}

/// Works out a placement's local position. `now` is the one that it has.
fn placed_position(
    world: &World,
    entity: EntityId,
    placement: &Placement,
    now: Vec3,
) -> Result<Vec3, GroundError> {
    let found = placement.grid().and_then(|grid| Some((grid, world.get::<TileGrid>(grid)?)));
    let Some((owner, grid)) = found else { return Ok(now) };
    let ground = Ground::of(world, owner)?;
    if ground.is_solid {
        return position_on_solid_grid(&ground, entity, placement, now);
    }
    let (lattice, volume) = (grid.lattice(), volume_of(world, owner));
    let pose = world.world_transform(owner).unwrap_or_default();
    let (origin, turn) = (pose.position.as_dvec3(), pose.unit_rotation().as_dquat());
    let axes = DMat3::from_quat(turn) * DMat3::from_diagonal(pose.scale.as_dvec3());

    let (position, height, point) = match placement.cell {
        Some(cell) => {
            let surface = |cell| {
                volume
                    .map_or(Some(0.0), |volume| Some(volume.surface(cell)?.height))
                    .ok_or(GroundError::NoFooting(cell))
            };
            placement.footprint.at(cell).try_for_each(|cell| surface(cell).map(drop))?;
            let position = cell.position() + glam::Vec2::from(placement.offset).as_dvec2();
            let height = surface(cell)?;
            (position, height, lattice.point(position, height))
        }
        None => {
            let flat = DMat2::from_mat3(axes).try_inverse();
            let flat = flat.ok_or_else(|| GroundError::NotFlat(world.label(owner)))?;
            let point = flat * (world.world_position(entity, now).as_dvec3() - origin).truncate();
            let position = lattice.space.unproject(point);
            let floor = volume.and_then(|volume| volume.surface(Cell::nearest(position).ok()?));
            (
                position,
                floor.filter(|floor| floor.walkable).map_or(0.0, |floor| floor.height),
                point,
            )
        }
    };
    let depth = match volume.filter(|volume| volume.count() > 0) {
        Some(volume) => volume.standing(position, height).depth,
        None => lattice.space.projection().depth(position),
    };
    let point = origin + axes * point.extend(0.0) + DVec3::Z * lattice.z(depth);
    let local = world.local_position(entity, point.as_vec3());
    Ok(if placement.cell.is_some() { local } else { now.with_z(local.z) })
}

/// With no cell, the entity keeps its X and Z, and stands on the walkable surface there.
fn position_on_solid_grid(
    ground: &Ground<'_>,
    entity: EntityId,
    placement: &Placement,
    now: Vec3,
) -> Result<Vec3, GroundError> {
    let local = |position, height| {
        ground.world.local_position(entity, ground.solid_point(position, height))
    };
    let Some(cell) = placement.cell else {
        let position = ground.under_point(ground.world.world_position(entity, now))?;
        let floor = ground.surface(Cell::nearest(position)?).filter(|floor| floor.walkable);
        return Ok(now.with_y(local(position, floor.map_or(0.0, |floor| floor.height)).y));
    };
    let height = |cell| match ground.surface(cell) {
        None if ground.has_surfaces() => Err(GroundError::NoFooting(cell)),
        floor => Ok(floor.map_or(0.0, |floor| floor.height)),
    };
    placement.footprint.at(cell).try_for_each(|cell| height(cell).map(drop))?;
    Ok(local(cell.position() + glam::Vec2::from(placement.offset).as_dvec2(), height(cell)?))
}
