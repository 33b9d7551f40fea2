//! Plain sprites, which are kept from frame to frame and made again only when their entity changes.
//!
//! A kept quad is placed as a camera at the world's origin would see it, so moving the camera changes
//! none of them. Any other sprite is *loose*, and is drawn afresh in every frame.

mod order;

use glam::{DMat3, DVec3, Vec2};
use gullin_frame::{Finish, FinishId, Quad};
use gullin_world::components::{BlendMode, Shadow2d, Sprite, SpriteAnimation};
use gullin_world::{EntityId, World};

pub(crate) use order::KeptOrder;

use crate::changes::{Changes, Written};
use crate::images::blend_of;
use crate::queue::{Queue, has_finite_colours};
use crate::sprites::{self, Layout, Poses};
use crate::view::View;

/// Every component that decides whether a sprite is kept, or how a kept one looks.
const WATCHED: [Written; 4] = [
    World::components_written::<Sprite>,
    World::components_written::<BlendMode>,
    World::components_written::<Shadow2d>,
    World::components_written::<SpriteAnimation>,
];

/// The gaps that removed sprites leave are closed when they outnumber the sprites by this many.
const MOST_GAPS: usize = 1024;

#[derive(Debug, Default)]
pub(crate) struct KeptSprites {
    changes: Changes,
    conditions: Option<Conditions>,
    /// The camera's rotation when the quads were placed.
    rotation: DMat3,
    /// What has become of the sprite in each slot of the world.
    slots: Vec<Status>,
    /// For each kept quad, what placing it again needs. A gap is `None`.
    entries: Vec<Option<(EntityId, Layout)>>,
    gaps: Vec<u32>,
    /// Under a snapping camera, the X and the Y of the outermost ancestor of each quad's entity.
    roots: Vec<Vec2>,
    /// The quads that a snapping camera has shifted.
    steadied: Vec<u32>,
    loose: Vec<EntityId>,
    is_loose_stale: bool,
    pub(crate) order: KeptOrder,
}

/// What holds for a whole frame, and decides how every sprite is kept.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Conditions {
    is_lit: bool,
    snaps: bool,
    keeps_any: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Status {
    #[default]
    NoSprite,
    Loose(EntityId),
    Kept(u32),
}

/// What one update works with.
struct Context<'a> {
    world: &'a World,
    /// The camera, moved to the world's origin.
    view: &'a View,
    queue: &'a mut Queue,
    poses: Poses,
    keeps_any: bool,
}

impl KeptSprites {
    /// Brings the kept quads up to date, and finds the visible ones. Unless it `keeps_any`, every
    /// sprite is loose. Call it before anything else asks the queue for a finish.
    pub(crate) fn update(
        &mut self,
        world: &World,
        view: &View,
        keeps_any: bool,
        queue: &mut Queue,
    ) {
        let conditions = Conditions { is_lit: queue.is_lit, snaps: view.snaps(), keeps_any };
        let is_current = self.changes.gather(world, &WATCHED)
            & (self.conditions.replace(conditions) == Some(conditions))
            && self.gaps.len() < self.entries.len() / 2 + MOST_GAPS;
        let has_turned = std::mem::replace(&mut self.rotation, view.rotation()) != view.rotation();
        queue.list.kept.shift = view.plane_at(DVec3::ZERO).origin;
        if !is_current {
            self.clear(queue);
        }
        self.order.set_shift(queue.list.kept.shift);
        self.slots.resize(world.slot_count(), Status::NoSprite);

        let at_origin = view.at_origin();
        let context =
            &mut Context { world, view: &at_origin, queue, poses: Poses::default(), keeps_any };
        if is_current {
            self.catch_up(has_turned, context);
        } else {
            for (entity, sprite) in world.active::<Sprite>() {
                self.add(entity, sprite, context);
            }
        }
        self.steady(context);
        if std::mem::take(&mut self.is_loose_stale) {
            self.loose.retain(|&own| self.slots[own.slot() as usize] == Status::Loose(own));
            self.loose.sort_by_key(|&entity| world.rank(entity));
            self.loose.dedup();
        }
        queue.keep_finishes();
        queue.list.culled += self.order.find_visible(view);
    }

    /// The sprites that are not kept, in list order.
    pub(crate) fn loose(&self) -> &[EntityId] {
        &self.loose
    }

    fn clear(&mut self, queue: &mut Queue) {
        queue.forget_kept();
        self.order.clear();
        self.slots.clear();
        self.entries.clear();
        self.gaps.clear();
        self.roots.clear();
        self.steadied.clear();
        self.loose.clear();
    }

    fn catch_up(&mut self, has_turned: bool, context: &mut Context<'_>) {
        let changes = std::mem::take(&mut self.changes);
        for &slot in &changes.restyled {
            self.make_again(slot, context);
        }
        for &slot in &changes.moved {
            let entity = context.world.entity_in(slot).filter(|&own| context.world.is_active(own));
            match (self.slots[slot as usize], entity) {
                (Status::Kept(index), Some(entity)) if self.is_of(index, entity, context.world) => {
                    self.place(index, context);
                }
                _ => self.make_again(slot, context),
            }
        }
        self.changes = changes;
        if has_turned {
            for index in 0..self.entries.len() as u32 {
                self.place(index, context);
            }
        }
    }

    /// Whether a kept quad is this entity's, and still has its place in the order of arrival.
    #[inline]
    fn is_of(&self, index: u32, entity: EntityId, world: &World) -> bool {
        self.entries[index as usize].as_ref().is_some_and(|(own, _)| *own == entity)
            && self.order.arrival(index) == world.arrival(entity)
    }

    fn make_again(&mut self, slot: u32, context: &mut Context<'_>) {
        self.remove(slot);
        let world = context.world;
        if let Some(entity) = world.entity_in(slot).filter(|&entity| world.is_active(entity))
            && let Some(sprite) = world.get::<Sprite>(entity)
        {
            self.add(entity, sprite, context);
        }
    }

    fn remove(&mut self, slot: u32) {
        match std::mem::take(&mut self.slots[slot as usize]) {
            Status::NoSprite => {}
            Status::Loose(_) => self.is_loose_stale = true,
            Status::Kept(index) => {
                self.entries[index as usize] = None;
                self.gaps.push(index);
                self.order.remove(index);
            }
        }
    }

    fn add(&mut self, entity: EntityId, sprite: &Sprite, context: &mut Context<'_>) {
        let Context { world, queue, .. } = context;
        let quad = sprites::quad(entity, sprite, [DVec3::ZERO; 3], FinishId::default());
        let is_kept = context.keeps_any
            && sprites::is_plain(world, entity, sprite, queue.is_lit)
            && sprite.borders().is_none()
            && sprite.sway == 0.0
            && world.get::<SpriteAnimation>(entity).is_none()
            && has_finite_colours(&quad);
        if !is_kept {
            return self.add_loose(entity);
        }
        let finish = queue.finish(Finish {
            blend: blend_of(world, entity),
            lit: !sprite.unlit,
            normal_map: sprite.normal_map(),
            ..Finish::default()
        });
        let index = self.gaps.pop().unwrap_or(self.entries.len() as u32);
        queue.list.kept.put(index, Quad { finish, ..quad });
        put(&mut self.entries, index, Some((entity, Layout::of(sprite))));
        self.order.insert(index, sprite.layer, world.arrival(entity));
        self.slots[entity.slot() as usize] = Status::Kept(index);
        self.place(index, context);
    }

    fn add_loose(&mut self, entity: EntityId) {
        self.slots[entity.slot() as usize] = Status::Loose(entity);
        self.loose.push(entity);
        self.is_loose_stale = true;
    }

    /// Works out where a kept quad is.
    #[inline(always)]
    fn place(&mut self, index: u32, context: &mut Context<'_>) {
        let Some((entity, layout)) = &self.entries[index as usize] else { return };
        let (entity, Context { world, view, queue, poses, .. }) = (*entity, context);
        let quad = queue.list.kept.get_mut(index);
        [quad.corner, quad.across, quad.down] = layout.sides(view, poses.of(world, entity));
        if view.snaps() {
            quad.corner += view.steadying(world, entity);
            let root = world.with_ancestors(entity).last().and_then(|root| world.transform(root));
            self.roots.resize(self.entries.len(), Vec2::NAN);
            self.roots[index as usize] = root.map_or(Vec2::NAN, |root| root.position_2d());
        }
        if quad.centre().element_sum().is_finite() {
            self.order.place(index, quad);
        } else {
            // Drawing it as a loose sprite reports the error.
            self.remove(entity.slot());
            self.add_loose(entity);
        }
    }

    /// Places again whatever a snapping camera shifts in this frame, or shifted in the last.
    fn steady(&mut self, context: &mut Context<'_>) {
        let Some(snapping) = context.view.snapping() else { return };
        let mut steadied = std::mem::take(&mut self.steadied);
        let from_last_frame = steadied.len();
        let level = (0..).zip(&self.roots).filter(|(_, root)| snapping.is_level_with(**root).any());
        steadied.extend(level.map(|(index, _)| index));
        for entity in snapping.carried() {
            self.list_kept_under(entity, context.world, &mut steadied);
        }
        for &index in &steadied {
            self.place(index, context);
        }
        steadied.drain(..from_last_frame);
        self.steadied = steadied;
    }

    fn list_kept_under(&self, entity: EntityId, world: &World, list: &mut Vec<u32>) {
        if let Status::Kept(index) = self.slots[entity.slot() as usize] {
            list.push(index);
        }
        for &child in world.children(entity) {
            self.list_kept_under(child, world, list);
        }
    }
}

/// Replaces an item of a list, or adds one if `index` is the list's length.
#[inline]
fn put<T>(list: &mut Vec<T>, index: u32, item: T) {
    match list.get_mut(index as usize) {
        Some(old) => *old = item,
        None => list.push(item),
    }
}
