//! Makes voxel worlds solid.
//!
//! Blocks are merged into boxes, a chunk of 8 by 8 by 8 cells at a time. The solver holds only the
//! chunks that are near a dynamic body or a character. Queries and characters read the blocks
//! themselves, so they meet them anywhere.
//!
//! Parry's own `Voxels` shape is not used, because it cannot hold a slab or a post, and gives no way
//! out to a body that is buried in it.

mod blocks;
mod burial;
mod chunks;
mod queries;
mod resident;
mod seams;

pub(super) use blocks::Blocks;
pub(super) use resident::ResidentVoxels;
pub(super) use seams::Seams;

/// Stands for the position among its entity's pieces, in every box that is made of blocks.
pub(super) const BLOCK_PIECE: u32 = u32::MAX;
