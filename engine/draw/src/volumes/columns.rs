use glam::DVec2;
use gullin_grid::{Exposed, Lattice, Stance, Volume};
use gullin_world::components::{TileGrid, TileVolume};
use gullin_world::{EntityId, World};

use crate::order::Order;
use crate::view::{Placement, View};

/// A volume as a camera sees it. Drawing, picking and sweeping all take their order from here.
pub(super) struct Columns<'w> {
    pub(super) entity: EntityId,
    pub(super) component: &'w TileVolume,
    pub(super) lattice: &'w Lattice,
    pub(super) placement: Placement,
    /// How much nearer the camera one unit of Z is.
    nearness: f64,
}

impl<'w> Columns<'w> {
    /// Those of every active volume that is projected.
    pub(super) fn all(world: &'w World, view: &View) -> impl Iterator<Item = Self> {
        world.active::<TileVolume>().filter_map(move |(entity, _)| Self::of(world, view, entity))
    }

    pub(super) fn of(world: &'w World, view: &View, entity: EntityId) -> Option<Self> {
        let grid = world.get::<TileGrid>(entity).filter(|grid| grid.solid_cell().is_none())?;
        Some(Self {
            entity,
            component: world.get(entity)?,
            lattice: grid.lattice(),
            placement: view.place(world, entity, false),
            nearness: view.nearness_of_z(),
        })
    }

    pub(super) fn volume(&self) -> &'w Volume {
        self.component.volume()
    }

    /// The lowest corner of a face's picture, and the highest, in the volume's own space.
    #[inline]
    pub(super) fn rectangle(&self, Exposed { block, visual, .. }: &Exposed) -> [DVec2; 2] {
        let centre = self.lattice.point(block.cell.position(), block.level.into()) + visual.offset;
        [centre - visual.size / 2.0, centre + visual.size / 2.0]
    }

    /// The distance of a point of the plane, once it has the Z of a depth.
    #[inline]
    pub(super) fn distance(&self, point: DVec2, depth: f64) -> f64 {
        -self.placement.point(point).z - self.nearness * self.lattice.z(depth)
    }

    /// A face sorts where its column meets the ground, however high it is.
    #[inline]
    pub(super) fn order(&self, face: &Exposed) -> Order {
        self.order_at(face.block.cell, self.lattice.face_depth(face.block.cell), face.index)
    }

    /// The order of a walker that is under a deck: that of the deck, which a sprite wins ties with.
    pub(super) fn deck_order(&self, stance: &Stance) -> Option<Order> {
        let deck = stance.deck?;
        Some(self.order_at(
            deck.cell,
            self.lattice.face_depth(deck.cell),
            self.volume().painter_index(deck)?,
        ))
    }

    /// The order of a face that would otherwise be drawn over a walker whose feet are no lower.
    pub(super) fn early_order(&self, stance: &Stance, face: &Exposed) -> Option<Order> {
        let ((ahead, depth), cell) = (stance.ahead, face.block.cell);
        let is_ahead = ahead.iter().any(|&by| stance.floor.block.cell.offset(by) == cell);
        (is_ahead && !stance.floor.is_below(face.top)).then(|| match self.deck_order(stance) {
            Some(deck) => Order { index: deck.index.saturating_sub(1), ..deck },
            None => self.order_at(cell, depth, face.index),
        })
    }

    #[inline]
    fn order_at(&self, cell: gullin_grid::Cell, depth: f64, index: u32) -> Order {
        let distance = self.distance(self.lattice.space.centre(cell), depth);
        Order::new(self.component.layer, distance, index)
    }
}
