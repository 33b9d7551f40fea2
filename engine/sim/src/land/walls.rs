//! Keeping walls on the unwalkable squares near play.

use std::collections::BTreeMap;

use glam::{DAffine3, DVec3, IVec2, Quat, Vec2, Vec3};
use gullin_voxel::{SIDE, SectionAt, Terrain};
use gullin_world::components::{Layers, MapWalls, VoxelWorld};
use gullin_world::{EntityId, Problem, Transform, World, WorldError};
use serde::Serialize;

use super::TerrainVersion;
use super::squares::{Area, middle};

/// The walls that each land has.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Walls {
    lands: BTreeMap<EntityId, LandWalls>,
}

#[derive(Clone, Debug, Default, Serialize)]
struct LandWalls {
    /// The walls of each chunk of 16 by 16 squares, by the chunk's row and then its column.
    chunks: BTreeMap<[i32; 2], Vec<(Run, EntityId)>>,
    /// What the walls were last made for. It only saves work, so it is not hashed.
    #[serde(skip)]
    made_for: Option<(Inputs, TerrainVersion)>,
}

/// Everything but the terrain that a land's walls depend on.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Inputs {
    chunks: Area,
    /// From the land's space to the world.
    space: DAffine3,
    rotation: Quat,
    square_size: Vec2,
    layers: Layers,
}

/// Neighbours in one row that cannot be walked on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
struct Run {
    first_column: i32,
    row: i32,
    length: i32,
}

impl Walls {
    /// Makes and removes walls as play has moved and the land has changed, and returns whatever
    /// went wrong. `pan` is how far scripts have moved the view.
    pub fn update(&mut self, world: &mut World, pan: Vec3) -> Vec<Problem> {
        self.lands.retain(|&land, walls| {
            let is_on = world.is_active(land)
                && world.get::<MapWalls>(land).is_some()
                && world.get::<VoxelWorld>(land).is_some();
            // The walls of a scene that has been left are switched off with it.
            let stays = is_on || world.exists(land) && !world.is_in_scene(land);
            if !stays {
                walls.remove_chunks(world, |_, _, _| true);
            }
            stays
        });
        let lands: Vec<_> = world
            .active::<MapWalls>()
            .filter_map(|(land, own)| Some((land, Inputs::of(world, land, own, pan)?)))
            .collect();
        let mut problems = Vec::new();
        for (land, inputs) in lands {
            let Some(voxels) = world.get::<VoxelWorld>(land) else { continue };
            let (terrain, walls) = (voxels.terrain().clone(), self.lands.entry(land).or_default());
            if let Err(error) = walls.update(world, inputs, &terrain) {
                let problem = Problem::invalid(format!("some walls cannot be made: {error}"));
                let path = ["components", "sindri.map_walls", "reach"];
                problems.push(world.blame(land, &path, problem.help("make `reach` smaller")));
            }
        }
        problems
    }
}

impl Inputs {
    fn of(world: &World, land: EntityId, walls: &MapWalls, pan: Vec3) -> Option<Self> {
        let squares = Area::around(middle(world, land, &walls.around, pan)?, walls.reach);
        let pose = world.world_transform(land).unwrap_or_default();
        Some(Self {
            chunks: squares.patches(SIDE),
            space: world.map_space(land),
            rotation: pose.rotation,
            square_size: pose.scale_2d().abs(),
            layers: Layers { memberships: walls.memberships, filter: walls.filter },
        })
    }
}

impl LandWalls {
    /// A wall that is still right is kept, so that whatever touches it goes on touching it.
    fn update(
        &mut self,
        world: &mut World,
        inputs: Inputs,
        terrain: &Terrain,
    ) -> Result<(), WorldError> {
        if let Some((old, old_terrain)) = self.made_for.take() {
            let is_same_terrain = old_terrain.matches(terrain);
            if old == inputs && is_same_terrain {
                self.made_for = Some((old, old_terrain));
                return Ok(());
            }
            let is_reshaped = (old.square_size, old.layers) != (inputs.square_size, inputs.layers);
            self.remove_chunks(world, |world, chunk, walls| {
                let standing = walls.iter().filter(|(_, wall)| world.exists(*wall));
                is_reshaped
                    || !inputs.chunks.grown(1).contains(chunk)
                    || !is_same_terrain && standing.map(|(run, _)| *run).ne(runs_in(terrain, chunk))
            });
            if old.space != inputs.space {
                for &(run, wall) in self.chunks.values().flatten() {
                    _ = world.set_transform(wall, Some(run.pose(&inputs)));
                }
            }
        }
        self.made_for = Some((inputs, TerrainVersion::of(terrain)));
        for chunk in inputs.chunks.iter() {
            if self.chunks.contains_key(&[chunk.y, chunk.x]) {
                continue;
            }
            let walls = self.chunks.entry([chunk.y, chunk.x]).or_default();
            for run in runs_in(terrain, chunk) {
                let size = inputs.square_size * Vec2::new(run.length as f32, 1.0);
                let wall = world.spawn_map_wall(size / 2.0, inputs.layers)?;
                walls.push((run, wall));
                world.set_transform(wall, Some(run.pose(&inputs)))?;
            }
        }
        Ok(())
    }

    /// Despawns the walls of each chunk that `is_doomed` picks.
    fn remove_chunks(
        &mut self,
        world: &mut World,
        is_doomed: impl Fn(&World, IVec2, &[(Run, EntityId)]) -> bool,
    ) {
        self.chunks.retain(|&[row, column], walls| {
            let goes = is_doomed(world, IVec2::new(column, row), walls);
            if goes {
                for &(_, wall) in &*walls {
                    // A script may have despawned it already.
                    _ = world.despawn(wall);
                }
            }
            !goes
        });
    }
}

impl Run {
    fn pose(self, land: &Inputs) -> Transform {
        let x = f64::from(self.first_column) + f64::from(self.length) / 2.0;
        let centre = land.space.transform_point3(DVec3::new(x, -f64::from(self.row) - 0.5, 0.0));
        Transform { position: centre.as_vec3(), rotation: land.rotation, ..Transform::IDENTITY }
    }
}

/// The longest runs in each row of a chunk, from the north-west. A hole cannot be walked on either.
fn runs_in(terrain: &Terrain, chunk: IVec2) -> Vec<Run> {
    let surfaces = terrain.surfaces(SectionAt { x: chunk.x, y: 0, z: chunk.y });
    let mut runs = Vec::<Run>::new();
    for (index, surface) in (0..).zip(surfaces) {
        if surface.is_some_and(|top| top.walkable) {
            continue;
        }
        let square = chunk * SIDE + IVec2::new(index % SIDE, index / SIDE);
        match runs.last_mut() {
            Some(run) if run.row == square.y && run.first_column + run.length == square.x => {
                run.length += 1;
            }
            _ => runs.push(Run { first_column: square.x, row: square.y, length: 1 }),
        }
    }
    runs
}
