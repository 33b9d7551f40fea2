//! Works out where UI elements are. The layout depends only on the world and the screen, and each
//! part is computed when it is first asked for.

use glam::{DQuat, DVec2, Vec2};
use gullin_world::components::{
    Anchor, UiBox, UiGrid, UiImage, UiLayout, UiScroll, UiShape, UiText,
};
use gullin_world::{EntityId, Store, World};

use super::widget::{Height, Widget, WidgetKind};
use super::{Placed, Screen, flex, grid};

/// Reusable memory for laying out. No result depends on what it holds, so a clone starts empty.
#[derive(Debug, Default)]
pub struct LayoutCache {
    chains: Store<Chain>,
    /// The position and size that each child got from its container.
    slots: Store<Slot>,
    own_sizes: Store<Vec2>,
    contents: Store<Vec2>,
    /// The measured size of each text. This and the grids' caches are kept from one layout to the
    /// next.
    measured: Store<Measured>,
    /// Each grid as it was measured. `grid_slots` has each as it was then arranged in its final
    /// room.
    grid_sizes: Store<grid::Solved>,
    grid_slots: Store<grid::Solved>,
    /// Spare lists to reuse. Containers nest, so several can be in use at once.
    spare: Vec<Children>,
    /// The list that the next search for widgets fills.
    pub(super) widgets: Vec<Widget>,
}

/// The layout of one world on one screen.
#[derive(Debug)]
pub struct Layout<'a> {
    pub(super) cache: &'a mut LayoutCache,
    pub(super) world: &'a World,
    pub(super) screen: Screen,
}

/// What an element inherits from its ancestors. On the overlay, scale is a size and is never
/// inherited.
#[derive(Clone, Copy, Debug, Default)]
struct Chain {
    /// The anchor of the outermost element.
    anchor: Option<Anchor>,
    offset: DVec2,
    rotation: DQuat,
    clip: Option<[DVec2; 2]>,
    /// What decides the [`Height`] of the nearest element that draws something.
    art: Option<(i32, u8, f32)>,
}

/// The room that a container gives to a child: its size, and its top-left corner measured right and
/// down from the corner of the container's content.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    pub(super) corner: Vec2,
    pub(super) size: Vec2,
}

/// A child, as a container sees it.
#[derive(Debug)]
pub(super) struct Item {
    pub(super) entity: EntityId,
    pub(super) rules: UiBox,
    pub(super) size: Vec2,
}

/// A container's items in order and, once they are arranged, the room of each.
#[derive(Debug, Default)]
struct Children {
    items: Vec<Item>,
    slots: Vec<Slot>,
}

#[derive(Debug)]
struct Measured {
    text: UiText,
    block: Vec2,
}

impl Clone for LayoutCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl LayoutCache {
    /// Starts a layout of the world as it is now.
    pub fn lay_out<'a>(&'a mut self, world: &'a World, screen: Screen) -> Layout<'a> {
        self.chains.clear();
        self.slots.clear();
        self.own_sizes.clear();
        self.contents.clear();
        Layout { cache: self, world, screen }
    }
}

impl Layout<'_> {
    /// Whether an entity draws on the overlay, or is a widget.
    pub fn is_element(&self, entity: EntityId) -> bool {
        self.anchor(entity).is_some()
    }

    /// Where an entity is.
    pub fn place(&mut self, entity: EntityId) -> Placed {
        let Chain { anchor, offset, rotation, clip, .. } = self.chain(entity);
        let centre = self.screen.point_of(anchor.unwrap_or(Anchor::Center)) + offset;
        Placed { centre, rotation, size: self.size(entity).as_dvec2(), clip }
    }

    /// How far a scroll region can move its content.
    pub fn travel(&mut self, entity: EntityId) -> f32 {
        let stated = self.world.get::<UiScroll>(entity).map_or(0.0, |scroll| scroll.content_height);
        let laid_out = if self.is_container(entity) { self.content(entity).y } else { 0.0 };
        (stated.max(laid_out) - self.size(entity).y.abs()).max(0.0)
    }

    /// How far a scroll region has moved its content.
    pub fn scrolled(&mut self, entity: EntityId) -> f32 {
        self.world
            .get::<UiScroll>(entity)
            .map_or(0.0, |scroll| scroll.offset.min(self.travel(entity)).max(0.0))
    }

    /// Returns an entity's place in the overlay's draw order.
    pub(super) fn height(&mut self, entity: EntityId) -> Height {
        Height::new(self.chain(entity).art, self.world.arrival(entity))
    }

    fn anchor(&self, entity: EntityId) -> Option<Anchor> {
        (self.world.get::<UiImage>(entity).map(|image| image.anchor))
            .or_else(|| self.world.get::<UiShape>(entity).map(|shape| shape.anchor))
            .or_else(|| self.world.get::<UiText>(entity).map(|text| text.anchor))
            .or_else(|| WidgetKind::of(self.world, entity).map(|_| Anchor::Center))
    }

    fn chain(&mut self, entity: EntityId) -> Chain {
        if let Some(chain) = self.cache.chains.get(entity) {
            return *chain;
        }
        let (parent, own) =
            (self.world.parent(entity), self.world.transform(entity).copied().unwrap_or_default());
        let mut above = parent.map(|parent| self.chain(parent)).unwrap_or_default();
        if let Some(scroll) = parent.filter(|&parent| self.world.get::<UiScroll>(parent).is_some())
        {
            let region = self.place(scroll);
            let [low, high] = [region.centre - region.reach(), region.centre + region.reach()];
            above.clip =
                Some(above.clip.map_or([low, high], |clip| [clip[0].max(low), clip[1].min(high)]));
            above.offset.y += f64::from(self.scrolled(scroll));
        }
        let shift = self.slot(entity).zip(parent).map_or(Vec2::ZERO, |(slot, parent)| {
            let from_top_left =
                sides(self.rules(parent).padding)[0] + slot.corner + slot.size / 2.0;
            (from_top_left - self.size(parent).abs() / 2.0) * Vec2::new(1.0, -1.0)
        });
        let position = own.position_2d().as_dvec2() + shift.as_dvec2();
        let chain = Chain {
            anchor: above.anchor.or_else(|| self.anchor(entity)),
            offset: above.offset + (above.rotation * position.extend(0.0)).truncate(),
            rotation: above.rotation * own.unit_rotation().as_dquat(),
            clip: above.clip,
            art: Height::of_art(self.world, entity).or(above.art),
        };
        self.cache.chains.insert(entity, chain);
        chain
    }

    fn size(&mut self, entity: EntityId) -> Vec2 {
        self.slot(entity).map_or_else(|| self.own_size(entity), |slot| slot.size)
    }

    fn slot(&mut self, entity: EntityId) -> Option<Slot> {
        let parent = self
            .world
            .parent(entity)
            .filter(|&parent| self.is_container(parent) && self.is_item(entity))?;
        if self.cache.slots.get(entity).is_none() {
            let mut outer = self.size(parent).abs();
            if self.world.get::<UiScroll>(parent).is_some() {
                outer.y = self.content(parent).y;
            }
            let room = (outer - around(self.rules(parent).padding)).max(Vec2::ZERO);
            let Children { items, mut slots } = self.children(parent);
            match (self.world.get::<UiLayout>(parent), self.world.get::<UiGrid>(parent)) {
                (Some(layout), _) => {
                    flex::arrange(layout, &items, room, &mut slots, |child| self.content(child))
                }
                (None, cells) => {
                    let is_unbounded = self.unbounded_axes(parent);
                    let room = [0, 1].map(|axis| (!is_unbounded[axis]).then_some(room[axis]));
                    let solved = self.cache.grid_slots.get_or_default(parent);
                    slots.extend_from_slice(&solved.update(cells?, &items, room).slots);
                }
            }
            for (item, slot) in items.iter().zip(&slots) {
                self.cache.slots.insert(item.entity, *slot);
            }
            self.cache.spare.push(Children { items, slots });
        }
        self.cache.slots.get(entity).copied()
    }

    /// Returns an element's size before its container changes it.
    fn own_size(&mut self, entity: EntityId) -> Vec2 {
        let (scale, fits) = (self.scale(entity), self.fits(entity));
        if fits == [false; 2] && self.world.get::<UiBox>(entity).is_none() {
            return scale;
        }
        if let Some(size) = self.cache.own_sizes.get(entity) {
            return *size;
        }
        let size = if fits == [false; 2] {
            scale
        } else {
            Vec2::select(fits.into(), self.content(entity), scale)
        };
        let size = clamped(&self.rules(entity), size.abs()) * size.signum();
        self.cache.own_sizes.insert(entity, size);
        size
    }

    /// Returns the size of an element's children or its text, including its padding.
    fn content(&mut self, entity: EntityId) -> Vec2 {
        if let Some(size) = self.cache.contents.get(entity) {
            return *size;
        }
        let (padding, is_unbounded) =
            (around(self.rules(entity).padding), self.unbounded_axes(entity));
        let room = (self.scale(entity).abs() - padding).max(Vec2::ZERO);
        let room = [0, 1]
            .map(|axis| (!is_unbounded[axis] && is_unbounded != [false; 2]).then_some(room[axis]));
        let children = self.is_container(entity).then(|| self.children(entity));
        let items = children.as_ref().map_or(&[][..], |children| &children.items);
        let size = padding
            + match (self.world.get::<UiLayout>(entity), self.world.get::<UiGrid>(entity)) {
                (Some(layout), _) => flex::measure(layout, items, room),
                (None, Some(cells)) => {
                    self.cache.grid_sizes.get_or_default(entity).update(cells, items, room).size
                }
                (None, None) => self.words(entity).unwrap_or_default(),
            };
        self.cache.spare.extend(children);
        self.cache.contents.insert(entity, size);
        size
    }

    fn words(&mut self, entity: EntityId) -> Option<Vec2> {
        let text = self.world.get::<UiText>(entity)?;
        let font = text.font()?;
        if let Some(measured) =
            self.cache.measured.get(entity).filter(|measured| measured.text.is_set_as(text))
        {
            return Some(measured.block);
        }
        let block = Vec2::from(gullin_text::Layout::new(font, &text.words(), &text.style()).block);
        self.cache.measured.insert(entity, Measured { text: text.clone(), block });
        Some(block)
    }

    /// Collects a container's items in order. The caller should return the list to `spare`.
    fn children(&mut self, container: EntityId) -> Children {
        let Children { mut items, mut slots } = self.cache.spare.pop().unwrap_or_default();
        items.clear();
        slots.clear();
        for &entity in self.world.children(container) {
            if self.is_item(entity) {
                items.push(Item {
                    entity,
                    rules: self.rules(entity),
                    size: self.own_size(entity).abs(),
                });
            }
        }
        items.sort_unstable_by_key(|item| (item.rules.order, self.world.arrival(item.entity)));
        Children { items, slots }
    }

    /// Whether an element takes its width, and its height, from its content.
    fn fits(&self, entity: EntityId) -> [bool; 2] {
        let as_layout = self.world.get::<UiLayout>(entity).map(|layout| layout.fit_content);
        let as_container =
            as_layout.or(self.world.get::<UiGrid>(entity).map(|grid| grid.fit_content));
        let as_box = self.world.get::<UiBox>(entity).map(|rules| rules.fit_content);
        [0, 1].map(|axis| [as_container, as_box].iter().flatten().any(|fits| fits[axis]))
    }

    /// The axes on which an element's content may take all the room that it needs: those that fit
    /// their content, and a scroll region's height.
    fn unbounded_axes(&self, entity: EntityId) -> [bool; 2] {
        let [across, down] = self.fits(entity);
        [across, down || self.world.get::<UiScroll>(entity).is_some()]
    }

    fn is_container(&self, entity: EntityId) -> bool {
        self.world.get::<UiLayout>(entity).is_some() || self.world.get::<UiGrid>(entity).is_some()
    }

    fn is_item(&self, entity: EntityId) -> bool {
        !self.world.is_disabled(entity) && !self.rules(entity).absolute
    }

    fn rules(&self, entity: EntityId) -> UiBox {
        self.world.get(entity).copied().unwrap_or_default()
    }

    fn scale(&self, entity: EntityId) -> Vec2 {
        self.world.transform(entity).map_or(Vec2::ONE, |transform| transform.scale_2d())
    }
}

/// A margin or a padding as its left and top, and its right and bottom.
pub(super) fn sides([top, right, bottom, left]: [f32; 4]) -> [Vec2; 2] {
    [Vec2::new(left, top), Vec2::new(right, bottom)].map(|corner| corner.max(Vec2::ZERO))
}

/// Returns what a margin or a padding adds to a width and a height.
pub(crate) fn around(edges: [f32; 4]) -> Vec2 {
    sides(edges).into_iter().sum()
}

/// Clamps a size to an element's limits. If the limits conflict, the minimum wins.
pub(super) fn clamped(rules: &UiBox, size: Vec2) -> Vec2 {
    let most = Vec2::from(rules.max_size.map(|side| if side > 0.0 { side } else { f32::MAX }));
    size.min(most).max(rules.min_size.into())
}
