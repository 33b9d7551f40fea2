//! Getting a body out of blocks that it is buried in, as when one has been built inside it.
//!
//! Contacts cannot do that. They push a body out through the nearest side of each box, which may
//! lead into the next box, or down through the ground.

use glam::{DVec3, Vec3};
use rapier3d::parry::query::contact;
use rapier3d::prelude::{Collider, Pose};

use super::Blocks;
use super::chunks::CellBox;
use super::resident::Mover;
use crate::physics3d::solver::Solver;

/// A piece is buried once it is this far into a block, as a share of a cell.
const DEEP: f64 = 0.1;

/// How far a body may be into the ground that it rests on, in world units.
const RESTING: f64 = 0.02;

/// The most cells that a buried body is moved.
const LONGEST_WAY_OUT: f64 = 256.0;

/// The ways out, as an axis and a sign. Up comes first, and wins a tie. Down is never one.
const WAYS_OUT: [(usize, f64); 5] = [(1, 1.0), (0, 1.0), (0, -1.0), (2, 1.0), (2, -1.0)];

impl Blocks<'_> {
    /// Wakes the dynamic bodies that are by any of the `changed` bounds, and frees those that are buried.
    pub(super) fn disturb(&self, movers: &[Mover], changed: &[CellBox], solver: &mut Solver) {
        for mover in movers {
            let body = &solver.bodies[mover.body];
            let near = mover.bounds.grown(DVec3::splat(DEEP));
            let is_disturbed = changed.iter().any(|changed| changed.overlaps(near));
            let may_be_buried = || !body.is_sleeping() && self.is_solid_at(mover.bounds.centre());
            if !body.is_dynamic() || !(is_disturbed || may_be_buried()) {
                continue;
            }
            let pieces = body.colliders().iter().map(|&piece| &solver.colliders[piece]);
            let placed = |piece: &Collider| {
                body.position() * piece.position_wrt_parent().copied().unwrap_or_default()
            };
            let pieces: Vec<_> = pieces
                .filter(|piece| self.meet(piece))
                .map(|piece| (piece, placed(piece)))
                .collect();
            if let Some(way_out) = self.way_out(&pieces) {
                let pose = Pose::from_parts(body.translation() + way_out, *body.rotation());
                solver.put(mover.body, pose);
            }
            if is_disturbed {
                solver.islands.wake_up(&mut solver.bodies, mover.body, true);
            }
        }
    }

    /// The shortest straight move, upward or sideways, that takes some pieces clear of the blocks. It
    /// is `None` if none of them is buried, or if there is no such move.
    pub(in crate::physics3d) fn way_out(&self, pieces: &[(&Collider, Pose)]) -> Option<Vec3> {
        if !pieces.iter().any(|(piece, pose)| self.buries(piece, pose)) {
            return None;
        }
        let all = pieces.iter().map(|(piece, pose)| self.frame.bounds_of(piece.shape(), pose));
        let bounds = all.reduce(CellBox::with)?;
        let slack = self.slack_of(bounds);
        let (mut best, mut longest) = (None, LONGEST_WAY_OUT * self.frame.cell.y);
        for (axis, sign) in WAYS_OUT {
            let cell = self.frame.cell[axis];
            if let Some(cells) = self.distance_out(bounds.grown(-slack), axis, sign, longest / cell)
            {
                best = Some(DVec3::AXES[axis] * sign * (cells + slack[axis]));
                longest = cells * cell - RESTING;
            }
        }
        best.map(|cells| self.frame.vector_in_world(cells).as_vec3())
    }

    /// How far some bounds may be into a block and still be clear of it, in cells.
    fn slack_of(&self, bounds: CellBox) -> DVec3 {
        (RESTING / self.frame.cell).min(bounds.half_size() / 2.0)
    }

    fn buries(&self, piece: &Collider, pose: &Pose) -> bool {
        let bounds = self.frame.bounds_of(piece.shape(), pose);
        let deep = (DEEP * self.cell_size()).min(piece.shape().ccd_thickness().into());
        self.boxes_in(bounds.grown(-self.slack_of(bounds))).any(|cells| {
            let (shape, place) = self.frame.place(cells);
            let found = contact(&place, &*shape, pose, piece.shape(), 0.0).ok().flatten();
            found.is_some_and(|found| f64::from(found.dist) < -deep)
        })
    }

    /// How many cells some bounds must go one way to overlap no block, if that is fewer than `most`.
    fn distance_out(&self, bounds: CellBox, axis: usize, sign: f64, most: f64) -> Option<f64> {
        let mut distance = 0.0;
        while distance < most {
            // Going a little further each time keeps rounding from finding the same box again.
            let here = bounds.moved(DVec3::AXES[axis] * sign * (distance + 1e-6));
            let to_clear = |found: CellBox| {
                if sign > 0.0 {
                    found.high[axis] - bounds.low[axis]
                } else {
                    bounds.high[axis] - found.low[axis]
                }
            };
            match self.boxes_in(here).map(to_clear).reduce(f64::max) {
                Some(further) => distance = further,
                None => return Some(distance),
            }
        }
        None
    }
}
