//! What the pointer does in the Scene view.

use gullin_world::components::{TileVolume, Tilemap, VoxelWorld};
use gullin_world::{EntityId, World};

use super::Workspace;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Move,
    Rotate,
    Scale,
    Paint,
    Erase,
    Raise,
    Lower,
    AddBlock,
    RemoveBlock,
    Level,
    Pin,
    Place,
    Wall,
}

/// The settings of the tools that work on a grid.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Brush {
    /// The id of the grid that was last selected.
    pub(crate) grid: String,
    /// The terrain, tile or sprite to paint with.
    pub(crate) name: String,
    pub(crate) look: String,
    pub(crate) prefab: String,
    /// Whether a drag fills the rectangle between its ends, in place of leaving a trail.
    pub(crate) is_rectangle: bool,
    pub(crate) level: i32,
    /// Whether the Level tool empties blocks.
    pub(crate) empties: bool,
    /// Whether the levels above `level` are hidden.
    pub(crate) hides_above: bool,
    /// Whether the levels below `level` are hidden.
    pub(crate) hides_below: bool,
    pub(crate) shows_ordering: bool,
    pub(crate) shows_navigation: bool,
}

impl Tool {
    pub(crate) const OF_TRANSFORMS: [Self; 3] = [Self::Move, Self::Rotate, Self::Scale];
    pub(crate) const OF_GRIDS: [Self; 10] = [
        Self::Paint,
        Self::Erase,
        Self::Raise,
        Self::Lower,
        Self::AddBlock,
        Self::RemoveBlock,
        Self::Level,
        Self::Pin,
        Self::Place,
        Self::Wall,
    ];

    pub(crate) fn name(self) -> &'static str {
        self.name_and_hint().0
    }

    /// How it is used.
    pub(crate) fn hint(self) -> &'static str {
        self.name_and_hint().1
    }

    fn name_and_hint(self) -> (&'static str, &'static str) {
        match self {
            Self::Move => ("Move", "Drag an entity, or one of its arrows. (W)"),
            Self::Rotate => ("Rotate", "Drag a ring. (E)"),
            Self::Scale => ("Scale", "Drag an arm, or the middle for every axis. (R)"),
            Self::Paint => ("Paint", "Drag to paint the ground with a terrain or a tile."),
            Self::Erase => ("Erase", "Drag to empty cells."),
            Self::Raise => ("Raise", "Click or drag to raise columns by one level."),
            Self::Lower => ("Lower", "Click or drag to lower columns by one level."),
            Self::AddBlock => ("Add block", "Click a face to put a block against it."),
            Self::RemoveBlock => ("Remove block", "Click any face of a block to remove it."),
            Self::Level => ("Level", "Drag to fill or empty blocks at one level."),
            Self::Pin => ("Pin look", "Click a block to fix which variant it shows."),
            Self::Place => ("Place", "Click a cell to put a prefab on it."),
            Self::Wall => ("Wall", "Click near a cell's side to add or remove a wall for paths."),
        }
    }

    pub(crate) fn is_for_grids(self) -> bool {
        !Self::OF_TRANSFORMS.contains(&self)
    }

    /// Whether it can do anything on this grid.
    pub(crate) fn suits(self, world: &World, grid: EntityId) -> bool {
        let is_volume = world.get::<TileVolume>(grid).is_some();
        match self {
            Self::Pin => is_volume,
            Self::Place => world.get::<gullin_world::components::TileGrid>(grid).is_some(),
            Self::Paint | Self::Erase => true,
            Self::Wall => world.get::<VoxelWorld>(grid).is_none(),
            _ => world.get::<Tilemap>(grid).is_none(),
        }
    }
}

impl Workspace {
    /// The grid that the tools work on: the selected one, or the last that was, or the scene's first.
    pub(crate) fn grid(&self) -> Option<EntityId> {
        let world = self.world()?;
        let is_grid = |&entity: &EntityId| {
            world.get::<TileVolume>(entity).is_some()
                || world.get::<Tilemap>(entity).is_some()
                || world.get::<VoxelWorld>(entity).is_some()
        };
        let chosen =
            self.primary().into_iter().chain(world.by_scene_id(&self.brush.grid)).find(is_grid);
        let volume = || world.active::<TileVolume>().next().map(|(entity, _)| entity);
        let map = || world.active::<Tilemap>().next().map(|(entity, _)| entity);
        let voxels = || world.active::<VoxelWorld>().next().map(|(entity, _)| entity);
        chosen.or_else(volume).or_else(map).or_else(voxels)
    }
}
