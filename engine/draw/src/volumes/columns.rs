use glam::DVec2;
use gullin_grid::{Exposed, Lattice, Role, Stance, Volume};
use gullin_world::components::{TileGrid, TileVolume};
use gullin_world::{EntityId, World};

use crate::order::Order;
use crate::view::{Placement, View};

/// A volume as a camera sees it. Drawing, picking and the occlusion sweep all take the order of
/// faces from here, so that they agree.
pub(super) struct Columns<'w> {
    pub(super) entity: EntityId,
    pub(super) component: &'w TileVolume,
    pub(super) lattice: &'w Lattice,
    pub(super) placement: Placement,
    /// How much nearer to the camera a point gets when its world Z rises by one unit.
    nearness: f64,
}

impl<'w> Columns<'w> {
    /// Returns every active volume, except those that are hidden or on solid grids.
    pub(super) fn all(world: &'w World, view: &View) -> impl Iterator<Item = Self> {
        world
            .active_by_arrival::<TileVolume>()
            .filter_map(move |(entity, _)| Self::of(world, view, entity))
    }

    pub(super) fn of(world: &'w World, view: &View, entity: EntityId) -> Option<Self> {
        let grid = world.get::<TileGrid>(entity).filter(|grid| grid.solid_cell().is_none())?;
        Some(Self {
            entity,
            component: world.get::<TileVolume>(entity).filter(|volume| volume.visible)?,
            lattice: grid.lattice(),
            placement: view.place(world, entity, false),
            nearness: view.nearness_of_z(),
        })
    }

    pub(super) fn volume(&self) -> &'w Volume {
        self.component.volume()
    }

    /// Returns the lower-left and upper-right corners of a face's picture, in the volume's own
    /// space.
    #[inline]
    pub(super) fn rectangle(&self, Exposed { block, visual, .. }: &Exposed) -> [DVec2; 2] {
        let centre = self.lattice.point(block.cell.position(), block.level.into()) + visual.offset;
        [centre - visual.size / 2.0, centre + visual.size / 2.0]
    }

    /// Returns the distance from the camera to a point of the volume's plane, after moving the
    /// point to the Z of a grid depth.
    #[inline]
    pub(super) fn distance(&self, point: DVec2, depth: f64) -> f64 {
        -self.placement.point(point).z - self.nearness * self.lattice.z(depth)
    }

    /// Returns a face's place in the draw order. It is sorted where its column meets the ground,
    /// however high the face is.
    #[inline]
    pub(super) fn order(&self, face: &Exposed) -> Order {
        let cell = face.block.cell;
        let depth = if face.role == Role::Decoration {
            self.decoration_depth(face)
        } else {
            self.lattice.face_depth(cell)
        };
        self.order_at(cell, depth, face.index)
    }

    /// A decoration sorts as a prop on its cell does, but just behind it. One that has a block over
    /// it stays with its column's faces, so that the block covers it.
    fn decoration_depth(&self, Exposed { block, top, .. }: &Exposed) -> f64 {
        const BEHIND_A_PROP: f64 = 0.01;
        match self.volume().column(block.cell).last() {
            Some((highest, _)) if *highest > block.level => self.lattice.face_depth(block.cell),
            _ => self.volume().standing(block.cell.position(), *top).depth - BEHIND_A_PROP,
        }
    }

    /// Returns the order of a walker that is under a deck. That is the deck's own order, because a
    /// sprite is drawn before a face that it ties with.
    pub(super) fn deck_order(&self, stance: &Stance) -> Option<Order> {
        let deck = stance.deck?;
        Some(self.order_at(
            deck.cell,
            self.lattice.face_depth(deck.cell),
            self.volume().painter_index(deck)?,
        ))
    }

    /// Returns an earlier order for a face that is just ahead of a walker and no higher than its
    /// feet, so that the face is not drawn over the walker. It is `None` for any other face.
    pub(super) fn early_order(&self, stance: &Stance, face: &Exposed) -> Option<Order> {
        let ((ahead, depth), cell) = (stance.ahead, face.block.cell);
        let is_ahead = ahead.iter().any(|&by| stance.floor.block.cell.offset(by) == cell);
        (is_ahead && face.role != Role::Decoration && !stance.floor.is_below(face.top)).then(|| {
            match self.deck_order(stance) {
                Some(deck) => Order { index: deck.index.saturating_sub(1), ..deck },
                None => self.order_at(cell, depth, face.index),
            }
        })
    }

    #[inline]
    fn order_at(&self, cell: gullin_grid::Cell, depth: f64, index: u32) -> Order {
        let distance = self.distance(self.lattice.space.centre(cell), depth);
        Order::new(self.component.layer, distance, index)
    }
}
