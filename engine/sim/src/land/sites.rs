//! Where a scatter's sites are, and which of their pieces stand.

use std::f64::consts::TAU;

use glam::{DVec2, IVec2};
use gullin_voxel::Voxel;
use gullin_world::components::{Scatter, ScatterSite, SitePiece};

use super::placing::{Plan, Thing, choices};
use super::stream::Stream;

/// Sets the streams of sites apart from those of rules.
const SALT: u64 = 0x5173_5173_A5A5_0001;
/// How many middles a patch tries.
const TRIES: usize = 6;
/// How many points are tested for walkable ground on each of a site's two rings.
const RING_POINTS: u32 = 16;
const MOST_PIECES: i32 = 256;

/// One site on the map.
#[derive(Clone, Copy)]
struct Layout {
    /// Its middle, in columns and rows.
    centre: DVec2,
    is_mirrored: bool,
}

/// Adds the pieces of one kind of site to a plan, and keeps the rules out of each such site.
pub(super) fn place(scatter: &Scatter, number: usize, plan: &mut Plan<'_>) {
    let site = &scatter.sites[number];
    let prefabs: Vec<_> = site.pieces.iter().map(|piece| choices(&piece.prefabs)).collect();
    if prefabs.iter().all(Vec::is_empty) {
        return;
    }
    let (allowed, radius) = (plan.blocks_named(&site.on), f64::from(site.radius));
    // A site lies wholly inside its patch, so no other patch can reach the area.
    for patch in plan.area.patches(site.spacing as i32).iter() {
        let stream = Stream::new(scatter.seed ^ SALT, patch, number as u32);
        let Some(layout) = find_layout(site, patch, stream, &allowed, plan) else { continue };
        let overlaps = |&[column, row, cleared]: &[f64; 3]| {
            cleared > 0.0 && layout.centre.distance(DVec2::new(column, row)) < cleared + radius
        };
        if scatter.clearings.iter().any(overlaps) {
            continue;
        }
        plan.claim_circle(layout.centre, radius);
        let mut stream = Stream::new(scatter.seed ^ SALT.rotate_left(29), patch, number as u32);
        for (index, (piece, prefabs)) in (0..).zip(site.pieces.iter().zip(&prefabs)) {
            let (stands, choice) = (stream.fraction() < piece.chance, stream.next());
            let point = layout.point_of(piece);
            let square = point.floor().as_ivec2();
            let key = [square.x, square.y, -1 - (MOST_PIECES * number as i32 + index)];
            let is_wanted = stands && plan.area.contains(square) && !plan.taken.contains(&key);
            if is_wanted && !prefabs.is_empty() {
                let prefab = prefabs[(choice % prefabs.len() as u64) as usize].clone();
                let is_mirrored = layout.is_mirrored;
                plan.things.push((key, Thing { prefab, point: point.into(), is_mirrored }));
            }
        }
    }
}

/// The site of a patch, if it has one. `allowed` are the blocks that its middle may be on.
fn find_layout(
    site: &ScatterSite,
    patch: IVec2,
    mut stream: Stream,
    allowed: &[Voxel],
    plan: &Plan<'_>,
) -> Option<Layout> {
    if stream.fraction() >= site.chance {
        return None;
    }
    let is_mirrored = stream.fraction() < 0.5;
    let (side, margin) = (site.spacing as i32, site.radius.ceil() as i32);
    (0..TRIES).find_map(|_| {
        let middle = patch * side + margin + stream.square_below(side - 2 * margin);
        let layout = Layout { centre: middle.as_dvec2() + 0.5, is_mirrored };
        let pieces = site.pieces.iter().map(|piece| layout.point_of(piece));
        let rings = [site.radius, site.radius / 2.0].map(|radius| layout.ring(radius.into()));
        let mut points = pieces.chain(rings.into_iter().flatten());
        let fits = plan.ground(middle).is_some_and(|block| allowed.contains(&block))
            && points.all(|point| plan.ground(point.floor().as_ivec2()).is_some());
        fits.then_some(layout)
    })
}

impl Layout {
    fn point_of(self, piece: &SitePiece) -> DVec2 {
        let [east, north] = piece.at.map(f64::from);
        self.centre + DVec2::new(if self.is_mirrored { -east } else { east }, -north)
    }

    fn ring(self, radius: f64) -> impl Iterator<Item = DVec2> {
        (0..RING_POINTS).map(move |number| {
            let (sine, cosine) = libm::sincos(TAU * f64::from(number) / f64::from(RING_POINTS));
            self.centre + DVec2::new(cosine, sine) * radius
        })
    }
}
