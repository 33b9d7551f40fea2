//! Casts and overlap tests against blocks, wherever those are.

use std::collections::BTreeSet;

use glam::DVec3;
use gullin_voxel::{Terrain, normal_of};

use super::blocks::{Blocks, chunks_near};
use super::chunks::SIDE;
use crate::physics3d::Hit;
use crate::physics3d::queries::{Caster, nearest};
use crate::physics3d::solids::{Path, Solid};

/// Bounds are grown by this share of a cell, so that they overlap what they only touch.
const TOUCHING: f64 = 1e-3;

impl Blocks<'_> {
    /// The layers that the blocks are on.
    pub(in crate::physics3d) fn layers(&self) -> u32 {
        self.collider.layers.memberships
    }

    /// The boxes of blocks that a path's box may touch where it starts.
    pub(in crate::physics3d) fn solids_at(&self, path: Path) -> impl Iterator<Item = Solid> {
        let bounds = self.frame.bounds_around(path.start, path.half_size);
        self.boxes_in(bounds.grown(DVec3::splat(TOUCHING))).map(|cells| self.solid(cells))
    }

    /// The first block that a cast hits, within [`Terrain::LONGEST_CAST`] cells.
    pub(in crate::physics3d) fn first_hit(&self, caster: &Caster<'_>) -> Option<Hit> {
        if caster.is_ray() { self.ray_hit(caster.path) } else { self.shape_hit(caster) }
    }

    fn ray_hit(&self, Path { start, direction, length, .. }: Path) -> Option<Hit> {
        let ray = [self.frame.point_in_cells(start), self.frame.vector_in_cells(direction)];
        // Positions are stored as `f32`, so a hit at the very end is judged at that precision.
        let hit = self.terrain.cast(ray, length * (1.0 + 1e-7), |_, kind| kind.collides)?;
        let normal =
            hit.face.map_or(DVec3::ZERO, |face| self.frame.rotation * normal_of(face).as_dvec3());
        Some(Hit {
            entity: self.entity,
            point: start + direction * hit.distance,
            normal,
            distance: hit.distance,
        })
    }

    /// Goes along the path a chunk's length at a time, until nothing further on could be nearer.
    fn shape_hit(&self, caster: &Caster<'_>) -> Option<Hit> {
        let Path { start, half_size, direction, length } = caster.path;
        let leg = f64::from(SIDE) * self.cell_size();
        let length = length.min(Terrain::LONGEST_CAST as f64 * self.cell_size());
        let (mut seen, mut best, mut reached) = (BTreeSet::new(), None::<Hit>, 0.0);
        loop {
            let half_leg = leg.min(length - reached) / 2.0;
            let middle = start + direction * (reached + half_leg);
            let bounds = self.frame.bounds_around(middle, half_size + direction.abs() * half_leg);
            for chunk in chunks_near(bounds.grown(DVec3::splat(TOUCHING))).chunks() {
                if seen.insert(chunk) {
                    let hits = self
                        .boxes_of(chunk)
                        .into_iter()
                        .filter_map(|cells| caster.hit(&self.solid(cells)));
                    best = nearest(best.into_iter().chain(hits));
                }
            }
            reached += leg;
            if reached >= length || best.is_some_and(|hit| hit.distance <= reached) {
                return best;
            }
        }
    }
}
