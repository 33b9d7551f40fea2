//! Finds paths over a grid's surfaces, avoiding its walls and its occupants.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use gullin_grid::{Cell, Floor, Footprint, Gait, Occupancy, Pathfinder, Walls};
use gullin_world::components::{Navigation, Occupant, OneWay, Walker};
use gullin_world::{EntityId, Problem, World};

use super::{Ground, GroundError, place};

/// The footprint of a mover that is not an occupant. Its clones share one allocation.
static ONE_CELL: LazyLock<Footprint> = LazyLock::new(Footprint::default);

/// A cell, and the level of the block that is stood on there.
pub(super) type Spot = (Cell, i32);

/// The first step of the path from a mover to a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The next cell. It is `None` once the mover has arrived, or is beside a target that is an
    /// occupant.
    pub next: Option<Cell>,
    level: i32,
}

/// The obstacles for one mover. They are worked out from the world for each query, so they are
/// never out of date.
pub(super) struct Obstacles<'w> {
    ground: Ground<'w>,
    mover: EntityId,
    footprint: Footprint,
    /// The mover's limits, if it is a walker. Any other mover goes from surface to surface, within
    /// the grid's `max_step`.
    gait: Option<Gait>,
    /// The occupied cells at each level. They are kept by level so that a walker can pass under an
    /// occupant of a bridge.
    storeys: BTreeMap<i32, Occupancy<EntityId>>,
    /// The occupants that overlap another, or are off the grid.
    misplaced: Vec<(EntityId, GroundError)>,
}

/// Moves an entity one cell along the shortest path to another, and says whether it moved.
pub fn step_toward(
    world: &mut World,
    mover: EntityId,
    grid: EntityId,
    target: EntityId,
) -> Result<bool, GroundError> {
    let Some(Route { next: Some(next), level }) = Ground::of(world, grid)?.route(mover, target)?
    else {
        return Ok(false);
    };
    place(world, mover, grid, next.position(), Some(level)).map(|()| true)
}

/// Returns a problem for each occupant that overlaps another or is off its grid. While there is
/// any, that grid finds no paths.
pub fn occupancy_problems(world: &World) -> Vec<Problem> {
    let grids: std::collections::BTreeSet<_> =
        world.active::<Occupant>().filter_map(|(_, occupant)| occupant.grid()).collect();
    let grounds = grids.into_iter().filter_map(|grid| Ground::of(world, grid).ok());
    let explain = |(entity, error): (EntityId, GroundError)| {
        Problem::invalid(error.to_string()).at(world.place(entity, &["id"]))
    };
    grounds
        .flat_map(|ground| Obstacles::new(ground, ground.entity).misplaced)
        .map(explain)
        .collect()
}

impl<'w> Ground<'w> {
    /// The shortest way for one entity to reach another, in steps across sides, if there is any.
    pub fn route(&self, mover: EntityId, target: EntityId) -> Result<Option<Route>, GroundError> {
        let obstacles = Obstacles::new(*self, mover);
        if let Some((_, error)) = obstacles.misplaced.first() {
            return Err(error.clone());
        }
        let (start, goal) = (self.spot_of(mover)?, self.spot_of(target)?);
        let step = |from, to| obstacles.step(from, to, Some(target));
        let open = Walls::new(self.bounds);
        let walls = self.walls().unwrap_or(&open);
        let path =
            Pathfinder::CARDINAL.find_over(walls, &obstacles.footprint, start, goal, step)?;
        Ok(path.map(|path| {
            let next =
                path.nodes.get(1).filter(|(cell, _)| obstacles.step(start, *cell, None).is_some());
            Route {
                next: next.map(|(cell, _)| *cell),
                level: next.map_or(start.1, |(_, level)| *level),
            }
        }))
    }

    /// The steps to a neighbour that no path may take, from the walkable surfaces of some cells. They are
    /// those of a mover or, without one, of something that fills one cell.
    pub fn closed_steps(
        &self,
        mover: Option<EntityId>,
        cells: impl Iterator<Item = Cell>,
    ) -> Vec<[Cell; 2]> {
        let (obstacles, mut closed) =
            (Obstacles::new(*self, mover.unwrap_or(self.entity)), Vec::new());
        for cell in cells.filter(|&cell| self.bounds.contains(cell)) {
            let level = match self.surface(cell).filter(|floor| floor.walkable) {
                Some(floor) => floor.block.level,
                None if self.has_surfaces() => continue,
                None => 0,
            };
            for (column, row) in [(0, -1), (-1, 0), (1, 0), (0, 1)] {
                let to = cell.offset(Cell::new(column, row));
                if self.bounds.contains(to) && obstacles.cross((cell, level), to).is_none() {
                    closed.push([cell, to]);
                }
            }
        }
        closed
    }

    pub(super) fn spot_of(&self, entity: EntityId) -> Result<Spot, GroundError> {
        let cell = self.bounds.check(self.cell_of(entity)?);
        let cell = cell.map_err(|error| GroundError::Misplaced(self.world.label(entity), error))?;
        Ok((cell, self.floor_of(entity)?.map_or(0, |floor| floor.block.level)))
    }

    fn walls(&self) -> Option<&'w Walls> {
        let one_way = self.world.get(self.entity).map(OneWay::walls);
        one_way.or(self.world.get(self.entity).map(Navigation::walls))
    }

    /// Returns the level of the column's floor that is nearest to the given level.
    fn level_near(&self, (cell, level): Spot) -> i32 {
        if self.terrain.is_some() {
            return self.surface(cell).map_or(level, |floor| floor.block.level);
        }
        let levels = self
            .volume
            .into_iter()
            .flat_map(|volume| volume.floors(cell))
            .map(|floor| floor.block.level);
        levels.min_by_key(|own| own.abs_diff(level)).unwrap_or(level)
    }
}

impl<'w> Obstacles<'w> {
    pub(super) fn new(ground: Ground<'w>, mover: EntityId) -> Self {
        let (world, mut storeys, mut misplaced) = (ground.world, BTreeMap::new(), Vec::new());
        let is_here = |occupant: &Occupant| occupant.grid() == Some(ground.entity);
        for (entity, occupant) in
            world.active::<Occupant>().filter(|(_, occupant)| is_here(occupant))
        {
            let placed = ground.spot_of(entity).and_then(|(anchor, level)| {
                let mut parts: BTreeMap<_, Vec<_>> = BTreeMap::new();
                for &by in occupant.footprint.offsets() {
                    parts
                        .entry(ground.level_near((anchor.offset(by), level)))
                        .or_default()
                        .push(by);
                }
                let placed = parts.into_iter().try_for_each(|(level, offsets)| {
                    let storey =
                        storeys.entry(level).or_insert_with(|| Occupancy::new(ground.bounds));
                    storey.place(entity, anchor, &offsets.try_into()?)
                });
                placed.map_err(|error| GroundError::Misplaced(world.label(entity), error))
            });
            misplaced.extend(placed.err().map(|error| (entity, error)));
        }
        let own = world.get::<Occupant>(mover).filter(|occupant| is_here(occupant));
        let footprint = own.map_or(&*ONE_CELL, |occupant| &occupant.footprint).clone();
        Self {
            ground,
            mover,
            footprint,
            gait: ground.walker(mover).map(Walker::gait),
            storeys,
            misplaced,
        }
    }

    /// Like [`step`](Self::step), for a step that no pathfinder has checked against the walls.
    pub(super) fn cross(&self, from: Spot, to: Cell) -> Option<i32> {
        let mut crossings = self.footprint.at(from.0).zip(self.footprint.at(to));
        let is_open =
            self.ground.walls().is_none_or(|walls| crossings.all(|(a, b)| walls.allow(a, b)));
        self.step(from, to, None).filter(|_| is_open && self.ground.bounds.contains(to))
    }

    /// The level that a step to a neighbour ends on, if the ground and the occupants allow it.
    fn step(&self, (from, level): Spot, to: Cell, ignoring: Option<EntityId>) -> Option<i32> {
        let is_free = |cell, level| {
            let owner = self.storeys.get(&level).and_then(|storey| storey.at(cell));
            self.ground.bounds.contains(cell)
                && owner.is_none_or(|owner| owner == self.mover || Some(owner) == ignoring)
        };
        let mut crossings = self.footprint.at(from).zip(self.footprint.at(to));
        let fits = crossings
            .all(|(a, b)| self.climb((a, level), b).is_some_and(|level| is_free(b, level)));
        self.climb((from, level), to).filter(|_| fits)
    }

    fn climb(&self, (from, level): Spot, to: Cell) -> Option<i32> {
        if !self.ground.has_surfaces() {
            return Some(0);
        }
        let floor = match self.gait.zip(self.ground.volume) {
            Some((gait, volume)) => {
                let own =
                    volume.floors(from).min_by_key(|floor| floor.block.level.abs_diff(level))?;
                volume.step(&own, to, gait)?
            }
            None => {
                let navigation = self.ground.world.get::<Navigation>(self.ground.entity);
                let max_step = f64::from(navigation.map_or(1.0, |navigation| navigation.max_step));
                let surface =
                    |cell| self.ground.surface(cell).filter(|floor: &Floor| floor.walkable);
                let (own, next) = (surface(from)?, surface(to)?);
                (!own.is_below(next.height - max_step) && !next.is_below(own.height - max_step))
                    .then_some(next)?
            }
        };
        Some(floor.block.level)
    }
}
