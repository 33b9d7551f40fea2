//! The settings of a voxel world that affect only its map view.

use super::super::prelude::*;
use super::BlockName;

/// Water that is drawn over a map's low ground. It changes no block.
#[fields]
#[derive(PartialEq)]
pub struct MapFlood {
    /// A column is flooded if its height is below this.
    pub level: f32,
    /// The block whose top the water is drawn with.
    pub block: BlockName,
}

/// Draws some blocks of a map as moving water.
#[fields]
#[derive(PartialEq)]
pub struct MapWater {
    /// The blocks that are water.
    #[field(default = vec!["water".into()])]
    pub blocks: Vec<BlockName>,
    /// The colour of shallow water, in linear RGB.
    #[field(default = [0.55, 0.85, 0.9], color, min = 0)]
    pub shallow: [f32; 3],
    /// The colour of deep water, in linear RGB.
    #[field(default = [0.12, 0.22, 0.45], color, min = 0)]
    pub deep: [f32; 3],
    /// How many blocks deep water must be to have the `deep` colour.
    #[field(default = 6.0, min = 1, max = 32)]
    pub depth: f32,
    /// The strength of its ripples.
    #[field(default = 0.6, min = 0)]
    pub waves: f32,
    /// The strength of the points of light on it.
    #[field(default = 0.5, min = 0)]
    pub glints: f32,
    /// The strength of the foam along its shore.
    #[field(default = 0.6, min = 0)]
    pub foam: f32,
    /// How fast all of that moves.
    #[field(default = 1.0, min = 0)]
    pub speed: f32,
    /// How much the bank beside it is darkened.
    #[field(min = 0, max = 1)]
    pub wet: f32,
    /// How strongly it mirrors billboard sprites.
    #[field(min = 0, max = 1)]
    pub reflections: f32,
}
