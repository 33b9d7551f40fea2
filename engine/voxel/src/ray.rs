//! Following a ray from cell to cell.

use glam::{DVec3, IVec3};
use gullin_grid::{Extent, Face};

use crate::{BlockKind, Terrain, Voxel};

/// The cells that a ray passes through, from the one that it starts in. Where it meets two walls at
/// once, it crosses X first, then Y, then Z.
#[derive(Clone, Debug)]
pub struct RayWalk {
    origin: DVec3,
    direction: DVec3,
    next: Option<Crossing>,
}

/// A ray's entry into a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    /// The cell.
    pub cell: IVec3,
    /// The cell that it came from. For the first, that is the same cell.
    pub before: IVec3,
    /// How far along the ray this is, in lengths of its direction.
    pub distance: f64,
}

/// Where a ray meets a block's box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlockHit {
    /// The block's cell.
    pub cell: IVec3,
    /// The face that it meets, or `None` if it starts inside the box.
    pub face: Option<Face>,
    /// How far along the ray this is, in lengths of its direction.
    pub distance: f64,
}

impl RayWalk {
    /// The walk is empty if a number is not finite, and ends at the edge of a [`Terrain`].
    pub fn new(origin: DVec3, direction: DVec3) -> Self {
        let cell = origin.floor().as_ivec3();
        let is_usable = origin.is_finite() && direction.is_finite();
        let next = is_usable.then_some(Crossing { cell, before: cell, distance: 0.0 });
        Self { origin, direction, next }
    }

    /// The first box that the ray meets within a distance. `extent_in` gives the box in a cell.
    pub fn first_box(
        self,
        farthest: f64,
        mut extent_in: impl FnMut(IVec3) -> Option<Extent>,
    ) -> Option<BlockHit> {
        let (origin, direction) = (self.origin, self.direction);
        let hit = self.take_while(|step| step.distance <= farthest).find_map(
            |Crossing { cell, .. }| {
                let (face, distance) =
                    enter(origin - cell.as_dvec3(), direction, &extent_in(cell)?)?;
                Some(BlockHit { cell, face, distance })
            },
        );
        hit.filter(|hit| hit.distance <= farthest)
    }
}

impl Iterator for RayWalk {
    type Item = Crossing;

    fn next(&mut self) -> Option<Crossing> {
        let crossing = self.next.filter(|crossing| Terrain::contains(crossing.cell))?;
        let (mut nearest, before) = (None::<Crossing>, crossing.cell);
        for axis in (0..3).filter(|&axis| self.direction[axis] != 0.0) {
            let is_forward = self.direction[axis] > 0.0;
            let wall = f64::from(before[axis] + i32::from(is_forward));
            let distance = (wall - self.origin[axis]) / self.direction[axis];
            if nearest.is_none_or(|other| distance < other.distance) {
                let cell = before + IVec3::AXES[axis] * if is_forward { 1 } else { -1 };
                nearest = Some(Crossing { cell, before, distance });
            }
        }
        self.next = nearest;
        Some(crossing)
    }
}

impl Terrain {
    /// The most cells that [`cast`](Self::cast) looks through.
    pub const LONGEST_CAST: usize = 4096;

    /// The first block that a ray meets within a distance, among the kinds that `stops` picks. Each
    /// block is its own box. The distance is in lengths of `direction`.
    pub fn cast(
        &self,
        [origin, direction]: [DVec3; 2],
        farthest: f64,
        stops: impl Fn(IVec3, &BlockKind) -> bool,
    ) -> Option<BlockHit> {
        let limit = Self::LONGEST_CAST as f64 / direction.abs().element_sum();
        RayWalk::new(origin, direction).first_box(farthest.min(limit), |cell| {
            let voxel = Some(self.voxel(cell)).filter(|&voxel| voxel != Voxel::AIR)?;
            let kind = self.blocks().kind(voxel);
            stops(cell, kind).then_some(kind.extent)
        })
    }
}

/// The face through which a ray enters a box, and how far along that is.
fn enter(origin: DVec3, direction: DVec3, extent: &Extent) -> Option<(Option<Face>, f64)> {
    const FACES: [[Face; 2]; 3] =
        [[Face::West, Face::East], [Face::Bottom, Face::Top], [Face::North, Face::South]];
    let (mut face, mut entry, mut exit) = (None, 0.0, f64::INFINITY);
    for (axis, faces) in FACES.into_iter().enumerate() {
        let [low, high] = [extent.min[axis], extent.max[axis]].map(|wall| wall - origin[axis]);
        if direction[axis] == 0.0 {
            if low > 0.0 || high < 0.0 {
                return None;
            }
            continue;
        }
        let is_backward = direction[axis] < 0.0;
        let [near, far] = if is_backward { [high, low] } else { [low, high] };
        if near / direction[axis] > entry {
            (face, entry) = (Some(faces[usize::from(is_backward)]), near / direction[axis]);
        }
        exit = exit.min(far / direction[axis]);
    }
    (entry <= exit).then_some((face, entry))
}
