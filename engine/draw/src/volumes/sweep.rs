//! The occlusion sweep, which stands an actor on every floor to find ground that is drawn over it.

use std::collections::BTreeSet;

use glam::{DVec2, Vec2};
use gullin_grid::{Block, Cell, Floor, Gait, Role};
use gullin_world::components::{Sprite, Walker};
use gullin_world::{EntityId, World};

use super::columns::Columns;
use crate::order::Order;
use crate::view::View;
use crate::{DrawError, DrawOptions};

/// Pictures that overlap by less than this count as touching, and not as overlapping.
const TOUCHING: f64 = 1e-6;

/// The actor that a sweep stands on each floor. The size of its picture decides what can cover it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probe {
    /// Two opposite corners of the actor's picture, relative to its feet.
    corners: [DVec2; 2],
    layer: i32,
    index: u32,
    /// The actor's gait and radius if it stands as a walker. With `None`, it stands as a placement.
    walker: Option<(Gait, f64)>,
}

/// What a sweep found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct OcclusionReport {
    /// How many floors the actor stood on.
    pub stood: usize,
    /// Each column that is too low to hide the actor, but is drawn over it anyway.
    pub findings: Vec<Finding>,
}

/// A place where ground is drawn over an actor, although the ground is no higher than its feet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The entity that has the volume.
    pub grid: EntityId,
    /// The block that the actor stands on.
    pub standing: Block,
    /// The highest block of the column that is drawn over the actor.
    pub covering: Block,
    /// The raised column that stopped the actor from sorting in front of `covering`, if there is
    /// one. No single depth suits both a wall and the open ground beside it, so the actor stays
    /// behind the wall.
    pub wall: Option<Cell>,
}

impl Probe {
    /// Makes a probe of this size that stands as a placement. `anchor` is where its feet are, as
    /// fractions from its top left.
    pub fn new(size: DVec2, anchor: DVec2) -> Self {
        let top_left = size * DVec2::new(-anchor.x, anchor.y);
        Self {
            corners: [top_left, top_left + size * DVec2::new(1.0, -1.0)],
            layer: 0,
            index: 0,
            walker: None,
        }
    }

    /// Makes a probe with the size, anchor and layer of an entity's sprite. It stands as a walker
    /// if the entity is one. It is `None` if the entity has no sprite.
    pub fn like(world: &World, entity: EntityId) -> Option<Self> {
        let sprite = world.get::<Sprite>(entity)?;
        let [size, offset, anchor] = [sprite.size, sprite.offset, sprite.region().anchor]
            .map(|pair| Vec2::from(pair).as_dvec2());
        let scale = world.world_transform(entity).unwrap_or_default().scale_2d().as_dvec2();
        Some(Self {
            corners: Self::new(size, anchor).corners.map(|corner| (corner + offset) * scale),
            layer: sprite.layer,
            index: world.arrival(entity),
            walker: world.get::<Walker>(entity).map(|walker| (walker.gait(), walker.radius())),
        })
    }
}

impl OcclusionReport {
    /// The findings that no wall accounts for.
    pub fn unexplained(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.wall.is_none())
    }

    /// How many of the floors are in a corner between a wall and open ground.
    pub fn corners(&self) -> usize {
        let explained = self.findings.iter().filter(|finding| finding.wall.is_some());
        explained.map(|finding| (finding.grid, finding.standing)).collect::<BTreeSet<_>>().len()
    }
}

/// Stands a probe on every walkable floor of one volume, or of all, and sorts it against the
/// ground around it exactly as drawing would.
pub fn sweep_occlusion(
    world: &World,
    grid: Option<EntityId>,
    probe: &Probe,
) -> Result<OcclusionReport, DrawError> {
    let mut report = OcclusionReport::default();
    let Some(view) = View::of_camera(world, glam::Vec3::ZERO, DrawOptions::default())? else {
        return Ok(report);
    };
    for columns in
        Columns::all(world, &view).filter(|columns| grid.is_none_or(|grid| grid == columns.entity))
    {
        let scale = world.world_transform(columns.entity).unwrap_or_default().scale_2d().as_dvec2();
        let probe = Probe { corners: probe.corners.map(|corner| corner / scale), ..*probe };
        let volume = columns.volume();
        for (cell, _) in volume.columns() {
            let floors: Vec<_> = match probe.walker {
                Some((gait, _)) => volume.footings(cell, gait).collect(),
                None => volume.surface(cell).filter(|floor| floor.walkable).into_iter().collect(),
            };
            report.stood += floors.len();
            report
                .findings
                .extend(floors.into_iter().flat_map(|floor| stand(&columns, &probe, floor)));
        }
    }
    Ok(report)
}

fn stand(columns: &Columns<'_>, probe: &Probe, floor: Floor) -> Vec<Finding> {
    let (volume, position) = (columns.volume(), floor.block.cell.position());
    let [a, b] = probe.corners.map(|corner| columns.lattice.point(position, floor.height) + corner);
    let (low, high) = (a.min(b) + TOUCHING, a.max(b) - TOUCHING);
    let order_at = |depth| Order {
        group: crate::order::Group::Images,
        layer: probe.layer,
        distance: columns.distance(a.midpoint(b), depth),
        index: probe.index,
    };

    let stance = probe.walker.map(|(_, radius)| volume.stance(position, radius, floor));
    let standing = volume.standing(position, floor.height);
    let under_deck = stance
        .and_then(|stance| columns.deck_order(&stance))
        .map(|deck| Order { layer: probe.layer, ..deck });
    let actor =
        under_deck.unwrap_or(order_at(stance.map_or(standing.depth, |stance| stance.depth)));
    let but_for_walls = order_at(volume.standing(position, f64::INFINITY).depth);

    let mut findings: Vec<Finding> = Vec::new();
    volume.visit_faces(columns.lattice, Some([low, high]), |face| {
        let [from, to] = columns.rectangle(&face);
        // A decoration stands on the ground as a prop does, so it may cover what is behind it.
        let is_ground = !matches!(face.role, Role::Decoration | Role::Shade(_));
        if !(is_ground && from.cmplt(high).all() && to.cmpgt(low).all()) {
            return;
        }
        // A placement treats a column as one solid thing, but a walker can be between its blocks.
        let surface = volume.surface(face.block.cell).filter(|_| stance.is_none());
        let can_cover =
            floor.is_below(face.top) || surface.is_some_and(|top| floor.is_below(top.height));
        let order = stance
            .and_then(|stance| columns.early_order(&stance, &face))
            .unwrap_or(columns.order(&face));
        if can_cover || order.key() < actor.key() {
            return;
        }
        let wall = standing.wall.filter(|_| stance.is_none() && order.key() < but_for_walls.key());
        findings.retain(|finding| finding.covering.cell != face.block.cell);
        findings.push(Finding {
            grid: columns.entity,
            standing: floor.block,
            covering: face.block,
            wall,
        });
    });
    findings
}
