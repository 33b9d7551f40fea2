use gullin_frame::Quad;
use gullin_grid::{Cell, Exposed, Stance};
use gullin_sim::Ground;
use gullin_world::components::Walker;
use gullin_world::{EntityId, World};

use super::columns::Columns;
use crate::DrawError;
use crate::order::Order;
use crate::queue::Queue;
use crate::view::View;

/// The changes that walkers need in a frame's draw order, which a single Z for each walker cannot
/// express.
#[derive(Debug, Default)]
pub(crate) struct Walkers {
    /// The columns that are a step ahead of a walker which could not sort in front of them, each
    /// with that walker's stance. They are sorted by volume and cell.
    ahead: Vec<((EntityId, Cell), Stance)>,
    /// The walkers that are under a deck, each with its deck's order. They are sorted by entity.
    covered: Vec<(EntityId, Order)>,
    /// The sprites of those walkers and their descendants, each with its own order and its deck's.
    covered_sprites: Vec<(EntityId, Quad, Order, Order)>,
    pub(super) early_faces: Vec<(Exposed, Order)>,
}

impl Walkers {
    pub(crate) fn begin(&mut self, world: &World, view: &View) {
        self.ahead.clear();
        self.covered.clear();
        self.covered_sprites.clear();
        for (entity, walker) in world.active::<Walker>() {
            let Some(columns) = walker.grid().and_then(|grid| Columns::of(world, view, grid))
            else {
                continue;
            };
            let Some(stance) =
                Ground::of(world, columns.entity).ok().and_then(|ground| ground.stance(walker))
            else {
                continue;
            };
            let cells = stance.ahead.0.iter().map(|&by| stance.floor.block.cell.offset(by));
            self.ahead.extend(cells.map(|cell| ((columns.entity, cell), stance)));
            let is_free = !world.transform(entity).is_some_and(|transform| transform.z_locked);
            self.covered.extend(
                columns.deck_order(&stance).filter(|_| is_free).map(|order| (entity, order)),
            );
        }
        self.ahead.sort_unstable_by_key(|(key, _)| *key);
        self.covered.sort_unstable_by_key(|(entity, _)| *entity);
    }

    #[inline]
    pub(crate) fn has_covered(&self) -> bool {
        !self.covered.is_empty()
    }

    /// Queues a sprite or, if it belongs to a walker under a deck, keeps it for [`end_sprites`](Self::end_sprites).
    pub(crate) fn sprite(
        &mut self,
        (world, entity): (&World, EntityId),
        view: &View,
        order: Order,
        quad: Quad,
        queue: &mut Queue,
    ) -> Result<(), DrawError> {
        let position_of =
            |above| self.covered.binary_search_by_key(&above, |(walker, _)| *walker).ok();
        if self.has_covered()
            && let Some(at) = world.with_ancestors(entity).find_map(position_of)
        {
            self.covered_sprites.push((entity, quad, order, self.covered[at].1));
            return Ok(());
        }
        queue.quad(entity, view, order, quad)
    }

    /// Queues the sprites of walkers that are under decks. Sprites under one deck all get the same
    /// order, so they are sorted among themselves first.
    pub(crate) fn end_sprites(
        &mut self,
        world: &World,
        view: &View,
        queue: &mut Queue,
    ) -> Result<(), DrawError> {
        let walker_depth = |entity| {
            world
                .with_ancestors(entity)
                .find_map(|above| world.get::<Walker>(above))
                .map_or(0.0, |walker| walker.position.element_sum())
        };
        self.covered_sprites.sort_unstable_by(|(a, _, first, _), (b, _, second, _)| {
            walker_depth(*a).total_cmp(&walker_depth(*b)).then(first.key().cmp(&second.key()))
        });
        self.covered_sprites.drain(..).try_for_each(|(entity, quad, own, deck)| {
            queue.quad(entity, view, Order { layer: own.layer, ..deck }, quad)
        })
    }

    /// Returns the earliest order that any walker needs a face to be drawn at, if one needs it
    /// early.
    #[inline]
    pub(super) fn early_order(&self, columns: &Columns<'_>, face: &Exposed) -> Option<Order> {
        let key = (columns.entity, face.block.cell);
        let behind = self.ahead[self.ahead.partition_point(|(own, _)| *own < key)..].iter();
        let orders = behind
            .take_while(|(own, _)| *own == key)
            .filter_map(|(_, stance)| columns.early_order(stance, face));
        orders.min_by_key(Order::key)
    }
}
