//! Merging the blocks of a chunk into boxes.

use glam::{DVec3, IVec3};
use gullin_grid::Extent;
use gullin_voxel::{BlockSet, Section, Terrain, Voxel};
use serde::Serialize;

/// How many cells a chunk has along each side. A section holds a whole number of chunks.
pub(super) const SIDE: i32 = 8;

/// The place of a chunk, counted in chunks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(super) struct ChunkAt([i32; 3]);

/// All the chunks between two, including those.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub(super) struct ChunkRange([ChunkAt; 2]);

/// A box among the blocks, measured in cells.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub(super) struct CellBox {
    pub(super) low: DVec3,
    pub(super) high: DVec3,
}

impl ChunkAt {
    fn holding(point: DVec3) -> Self {
        let reach = IVec3::splat(Terrain::REACH);
        Self(
            point.floor().as_ivec3().clamp(-reach, reach - 1).div_euclid(IVec3::splat(SIDE)).into(),
        )
    }

    /// Its lowest cell on every axis.
    pub(super) fn corner(self) -> IVec3 {
        IVec3::from(self.0) * SIDE
    }

    pub(super) fn bounds(self) -> CellBox {
        CellBox { low: self.corner().as_dvec3(), high: (self.corner() + SIDE).as_dvec3() }
    }

    /// Its blocks, from the section that it is in. X changes fastest, then Z, and then Y.
    pub(super) fn cells(self, section: &Section) -> Vec<Voxel> {
        (0..SIDE.pow(3)).map(|index| section.get(self.corner() + offset_at(index))).collect()
    }

    /// Boxes that fill exactly what its `cells` make solid.
    pub(super) fn merge(self, cells: &[Voxel], blocks: &BlockSet) -> Vec<CellBox> {
        let mut left: Vec<_> = cells.iter().map(|&voxel| solid_extent(blocks, voxel)).collect();
        let mut boxes = Vec::new();
        for index in 0..SIDE.pow(3) {
            let Some(extent) = left[index as usize] else { continue };
            let (first, mut last) = (offset_at(index), offset_at(index));
            // Along X and Z first, so that a floor is made of few and wide boxes.
            for axis in [0, 2, 1] {
                let meets_next = extent.min[axis] == 0.0 && extent.max[axis] == 1.0;
                while meets_next && last[axis] + 1 < SIDE {
                    let (mut from, mut to) = (first, last);
                    (from[axis], to[axis]) = (last[axis] + 1, last[axis] + 1);
                    if !indices_between(from, to).all(|next| left[next] == Some(extent)) {
                        break;
                    }
                    last = to;
                }
            }
            for taken in indices_between(first, last) {
                left[taken] = None;
            }
            let [first, last] = [first, last].map(|cell| (self.corner() + cell).as_dvec3());
            boxes.push(CellBox { low: first + extent.min, high: last + extent.max });
        }
        boxes
    }
}

impl ChunkRange {
    /// The chunks that a box reaches into.
    pub(super) fn covering(bounds: CellBox) -> Self {
        Self([bounds.low, bounds.high].map(ChunkAt::holding))
    }

    pub(super) fn chunks(self) -> impl Iterator<Item = ChunkAt> {
        let [ChunkAt(low), ChunkAt(high)] = self.0;
        (low[0]..=high[0]).flat_map(move |x| {
            (low[1]..=high[1])
                .flat_map(move |y| (low[2]..=high[2]).map(move |z| ChunkAt([x, y, z])))
        })
    }
}

impl CellBox {
    pub(super) fn centre(self) -> DVec3 {
        self.low.midpoint(self.high)
    }

    pub(super) fn half_size(self) -> DVec3 {
        (self.high - self.low) / 2.0
    }

    pub(super) fn grown(self, by: DVec3) -> Self {
        Self { low: self.low - by, high: self.high + by }
    }

    pub(super) fn moved(self, by: DVec3) -> Self {
        Self { low: self.low + by, high: self.high + by }
    }

    /// The smallest box that holds both.
    pub(super) fn with(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Whether they share some volume. Boxes that only touch do not.
    pub(super) fn overlaps(self, other: Self) -> bool {
        self.low.cmplt(other.high).all() && other.low.cmplt(self.high).all()
    }
}

/// The part of its cell that a block makes solid, if it makes any.
pub(super) fn solid_extent(blocks: &BlockSet, voxel: Voxel) -> Option<&Extent> {
    let kind = blocks.kind(voxel);
    (kind.collides && kind.extent.min.cmplt(kind.extent.max).all()).then_some(&kind.extent)
}

fn offset_at(index: i32) -> IVec3 {
    IVec3::new(index % SIDE, index / (SIDE * SIDE), index / SIDE % SIDE)
}

fn indices_between(from: IVec3, to: IVec3) -> impl Iterator<Item = usize> {
    (from.y..=to.y).flat_map(move |y| {
        (from.z..=to.z)
            .flat_map(move |z| (from.x..=to.x).map(move |x| ((y * SIDE + z) * SIDE + x) as usize))
    })
}
