//! What is kept on a voxel map near play: scattered things, and walls.
//!
//! A square is a column and a row, and rows run south. In the space of the map's entity, which is
//! called the land, square (c, r) is centred at (c + 0.5, −r − 0.5).

mod placing;
mod scattered;
mod sites;
mod squares;
mod stream;
mod walls;

use gullin_voxel::Terrain;

pub use scattered::{Scattered, Spawner, Spawning};
pub use walls::Walls;

/// Identifies a terrain as it was at one time, without holding on to its edits.
#[derive(Clone, Debug)]
struct TerrainVersion {
    generated: Terrain,
    stamp: u64,
}

impl TerrainVersion {
    fn of(terrain: &Terrain) -> Self {
        Self { generated: terrain.without_edits(), stamp: terrain.stamp() }
    }

    fn matches(&self, terrain: &Terrain) -> bool {
        self.generated.shares_land_with(terrain) && self.stamp == terrain.stamp()
    }
}
