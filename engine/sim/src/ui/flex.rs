//! Lays children out in rows and columns.
//!
//! This does not use taffy's flexbox. In CSS, room that a clamped item cannot take goes to the
//! other items, but the scene format shares room out only once.

use std::ops::Range;

use glam::Vec2;
use gullin_world::EntityId;
use gullin_world::components::{Align, Direction, Justify, UiLayout};

use super::layout::{Item, Slot, around, clamped, sides};

/// A line may be too long by this much without wrapping.
const SLACK: f32 = 1e-5;

/// A layout's children, with X along its lines and Y across them.
struct Flow<'a> {
    layout: &'a UiLayout,
    items: &'a [Item],
    gap: f32,
}

/// Returns the total size of a layout's children, given the room that is available.
pub(super) fn measure(layout: &UiLayout, items: &[Item], room: [Option<f32>; 2]) -> Vec2 {
    let flow = Flow { layout, items, gap: layout.spacing.max(0.0) };
    let length = flow.turned(room.map(|side| side.unwrap_or(f32::INFINITY)).into()).x;
    let gaps = Vec2::Y * flow.gap * flow.lines(length).count().saturating_sub(1) as f32;
    flow.turned(
        flow.lines(length)
            .fold(gaps, |all, (_, size)| Vec2::new(all.x.max(size.x), all.y + size.y)),
    )
}

/// Fills `slots`, which must be empty, with each child's position and size. `content` returns the
/// smallest size that a child can shrink to.
pub(super) fn arrange(
    layout: &UiLayout,
    items: &[Item],
    room: Vec2,
    slots: &mut Vec<Slot>,
    mut content: impl FnMut(EntityId) -> Vec2,
) {
    let flow = Flow { layout, items, gap: layout.spacing.max(0.0) };
    let room = flow.turned(room);
    let count = flow.lines(room.x).count();
    let spare =
        room.y + flow.gap - flow.lines(room.x).map(|(_, size)| size.y + flow.gap).sum::<f32>();
    let mut top = 0.0;
    for (range, size) in flow.lines(room.x) {
        let breadth = if count == 1 { room.y } else { size.y + spare.max(0.0) / count as f32 };
        let (line, free) = (&items[range.clone()], room.x - size.x);
        let weight = |item: &Item| {
            if free > 0.0 { item.rules.grow } else { item.rules.shrink * flow.base(item).x }
                .max(0.0)
        };
        let total: f32 = line.iter().map(weight).sum();
        let sized = line.iter().map(|item| {
            let (base, mut size) = (flow.base(item), flow.base(item));
            size.x += if total > 0.0 { free * (weight(item) / total) } else { 0.0 };
            if size.x < base.x && flow.turned(item.rules.min_size.into()).x <= 0.0 {
                size.x = size.x.max(flow.turned(content(item.entity)).x.min(base.x));
            }
            if item.rules.align_self.or(layout.align) == Align::Stretch {
                size.y = breadth - flow.turned(around(item.rules.margin)).y;
            }
            flow.turned(clamped(&item.rules, flow.turned(size.max(Vec2::ZERO))))
        });
        // Until a slot is placed, its size is measured along the line and across it, and not in X
        // and Y.
        slots.extend(sized.map(|size| Slot { corner: Vec2::ZERO, size }));
        let own = &mut slots[range];
        let gained: f32 =
            line.iter().zip(&*own).map(|(item, slot)| slot.size.x - flow.base(item).x).sum();
        let (mut left, between) = spread(layout.justify, free - gained, line.len() as f32);
        for (item, slot) in line.iter().zip(own) {
            let size = slot.size;
            let [before, after] = sides(item.rules.margin).map(|side| flow.turned(side));
            let share = match item.rules.align_self.or(layout.align) {
                Align::Start | Align::Stretch => 0.0,
                Align::Center => 0.5,
                Align::End => 1.0,
            };
            let corner =
                before + Vec2::new(left, top + (breadth - size.y - before.y - after.y) * share);
            *slot = Slot { corner: flow.turned(corner), size: flow.turned(size) };
            left = corner.x + size.x + after.x + flow.gap + between;
        }
        top += breadth + flow.gap;
    }
}

/// The room before a line's first item, and what is added to each gap.
fn spread(justify: Justify, free: f32, count: f32) -> (f32, f32) {
    match justify {
        Justify::SpaceBetween if free > 0.0 && count > 1.0 => (0.0, free / (count - 1.0)),
        Justify::SpaceAround if free > 0.0 => (free / count / 2.0, free / count),
        Justify::SpaceEvenly if free > 0.0 => (free / (count + 1.0), free / (count + 1.0)),
        Justify::Start | Justify::SpaceBetween => (0.0, 0.0),
        Justify::Center | Justify::SpaceAround | Justify::SpaceEvenly => (free / 2.0, 0.0),
        Justify::End => (free, 0.0),
    }
}

impl Flow<'_> {
    /// Converts a vector between the screen's axes and the layout's own, in either direction.
    fn turned(&self, vector: Vec2) -> Vec2 {
        if self.layout.direction == Direction::Row { vector } else { Vec2::new(vector.y, vector.x) }
    }

    fn base(&self, Item { rules, size, .. }: &Item) -> Vec2 {
        let size = self.turned(*size);
        self.turned(clamped(
            rules,
            self.turned(if rules.basis >= 0.0 { size.with_x(rules.basis) } else { size }),
        ))
    }

    /// Returns each line's range of items, and the line's size before any item grows or shrinks.
    fn lines(&self, room: f32) -> impl Iterator<Item = (Range<usize>, Vec2)> {
        let outer = move |item: &Item| self.base(item) + self.turned(around(item.rules.margin));
        let (mut outers, mut end) = (self.items.iter().map(outer).peekable(), 0_usize);
        std::iter::from_fn(move || {
            let (start, mut size): (usize, Vec2) = (end, outers.next()?);
            end += 1;
            while let Some(next) = outers
                .next_if(|outer| !self.layout.wrap || size.x + self.gap + outer.x <= room + SLACK)
            {
                size = Vec2::new(size.x + self.gap + next.x, size.y.max(next.y));
                end += 1;
            }
            Some((start..end, size))
        })
    }
}
