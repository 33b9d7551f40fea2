//! What a scatter puts in an area. That depends only on its fields and on the terrain.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{DVec2, IVec2, Vec2};
use gullin_voxel::{Terrain, Voxel};
use gullin_world::components::{BlockName, Scatter, ScatterRule};
use serde::Serialize;

use super::sites;
use super::squares::Area;
use super::stream::Stream;

/// A rule's thing may be anywhere in a box of this side, around the centre of its square.
const JITTER: f32 = 0.66;

/// Identifies a thing, as `taken` does: its column, its row, and the number of its rule. A piece of
/// a site has a negative number.
pub(super) type Key = [i32; 3];

/// What stands somewhere.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct Thing {
    pub(super) prefab: Arc<str>,
    /// Where it stands, in columns and rows.
    pub(super) point: [f64; 2],
    pub(super) is_mirrored: bool,
}

/// The things of an area, while they are being worked out.
pub(super) struct Plan<'a> {
    pub(super) terrain: &'a Terrain,
    pub(super) area: Area,
    pub(super) things: Vec<(Key, Thing)>,
    pub(super) taken: BTreeSet<Key>,
    /// For each square, row by row, whether a clearing, a site or a rule has it.
    claimed: Vec<bool>,
}

/// The things that belong in an area: the pieces of sites, and then those of each rule in turn.
pub(super) fn things_in(area: Area, scatter: &Scatter, terrain: &Terrain) -> Vec<(Key, Thing)> {
    let is_here = |&&[column, row, _]: &&Key| area.contains(IVec2::new(column, row));
    let mut plan = Plan {
        terrain,
        area,
        things: Vec::new(),
        taken: scatter.taken.iter().filter(is_here).copied().collect(),
        claimed: vec![false; (area.last - area.first + 1).element_product() as usize],
    };
    for &[column, row, radius] in scatter.clearings.iter() {
        plan.claim_circle(DVec2::new(column, row), radius);
    }
    for number in 0..scatter.sites.len() {
        sites::place(scatter, number, &mut plan);
    }
    for (number, rule) in (0..).zip(scatter.rules.iter()) {
        plan.place_rule(scatter.seed, number, rule);
    }
    plan.things
}

/// The entries of a list of prefabs that are not blank.
pub(super) fn choices(prefabs: &[Arc<str>]) -> Vec<&Arc<str>> {
    prefabs.iter().filter(|id| !id.trim().is_empty()).collect()
}

impl Plan<'_> {
    /// Keeps the rules off each square whose centre is nearer to a point than `radius`.
    pub(super) fn claim_circle(&mut self, centre: DVec2, radius: f64) {
        let first = (centre - radius).floor().as_ivec2().max(self.area.first);
        let last = (centre + radius).floor().as_ivec2().min(self.area.last);
        for square in (Area { first, last }).iter() {
            if (square.as_dvec2() + 0.5).distance(centre) < radius {
                self.claim(square);
            }
        }
    }

    /// The blocks with these names. Loading has reported any that does not exist.
    pub(super) fn blocks_named(&self, names: &[BlockName]) -> Vec<Voxel> {
        names.iter().filter_map(|name| self.terrain.blocks().voxel(name.as_str())).collect()
    }

    /// The block on top of a square, if that can be walked on.
    pub(super) fn ground(&self, square: IVec2) -> Option<Voxel> {
        self.terrain.surface(square.x, square.y).filter(|top| top.walkable).map(|top| top.voxel)
    }

    /// Claims a square of the area, and returns whether it was free.
    fn claim(&mut self, square: IVec2) -> bool {
        let (offset, width) = (square - self.area.first, self.area.last.x - self.area.first.x + 1);
        !std::mem::replace(&mut self.claimed[(offset.y * width + offset.x) as usize], true)
    }

    fn place_rule(&mut self, seed: u64, number: u32, rule: &ScatterRule) {
        let (prefabs, allowed) = (choices(&rule.prefabs), self.blocks_named(&rule.on));
        if prefabs.is_empty() {
            return;
        }
        let side = rule.spacing as i32;
        for patch in self.area.patches(side).iter() {
            let mut stream = Stream::new(seed, patch, number);
            if stream.fraction() >= rule.chance {
                continue;
            }
            let square = patch * side + stream.square_below(side);
            let key = [square.x, square.y, number as i32];
            // The square stays claimed even if its ground does not suit this rule.
            if !self.area.contains(square) || self.taken.contains(&key) || !self.claim(square) {
                continue;
            }
            if !self.ground(square).is_some_and(|block| allowed.contains(&block)) {
                continue;
            }
            let prefab = prefabs[(stream.next() % prefabs.len() as u64) as usize].clone();
            let [east, north] = [(); 2].map(|()| (stream.fraction() - 0.5) * JITTER);
            let point = square.as_dvec2() + 0.5 + Vec2::new(east, -north).as_dvec2();
            let is_mirrored = rule.flip && stream.fraction() < 0.5;
            self.things.push((key, Thing { prefab, point: point.into(), is_mirrored }));
        }
    }
}
