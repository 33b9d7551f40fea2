//! Rows and columns.
//!
//! This is not taffy's flexbox. CSS hands what a clamped item cannot take to the others, and the
//! scene format shares room out once.

use std::ops::Range;

use glam::Vec2;
use gullin_world::EntityId;
use gullin_world::components::{Align, Direction, Justify, UiLayout};

use super::layout::{Item, Slot, around, clamped, sides};

/// A line may be this much too long, and not break.
const SLACK: f32 = 1e-5;

/// A layout's children, with X along its lines and Y across them.
struct Flow<'a> {
    layout: &'a UiLayout,
    items: &'a [Item],
    gap: f32,
}

/// The size that the children come to, in as much room as there is.
pub(super) fn measure(layout: &UiLayout, items: &[Item], room: [Option<f32>; 2]) -> Vec2 {
    let flow = Flow { layout, items, gap: layout.spacing.max(0.0) };
    let lines = flow.lines(flow.turned(room.map(|it| it.unwrap_or(f32::INFINITY)).into()).x);
    let gaps = Vec2::Y * flow.gap * lines.len().saturating_sub(1) as f32;
    flow.turned(
        lines.iter().fold(gaps, |all, (_, size)| Vec2::new(all.x.max(size.x), all.y + size.y)),
    )
}

/// Each child's room. `content` gives the least that one can shrink to.
pub(super) fn arrange(
    layout: &UiLayout,
    items: &[Item],
    room: Vec2,
    mut content: impl FnMut(EntityId) -> Vec2,
) -> Vec<Slot> {
    let flow = Flow { layout, items, gap: layout.spacing.max(0.0) };
    let (room, mut slots) = (flow.turned(room), Vec::<Slot>::new());
    let lines = flow.lines(room.x);
    let spare = room.y + flow.gap - lines.iter().map(|(_, size)| size.y + flow.gap).sum::<f32>();
    let mut top = 0.0;
    for (range, size) in &lines {
        let breadth =
            if lines.len() == 1 { room.y } else { size.y + spare.max(0.0) / lines.len() as f32 };
        let (line, free) = (&items[range.clone()], room.x - size.x);
        let weight = |it: &Item| {
            if free > 0.0 { it.rules.grow } else { it.rules.shrink * flow.base(it).x }.max(0.0)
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
        let sizes: Vec<_> = sized.collect();
        let gained: f32 =
            line.iter().zip(&sizes).map(|(item, size)| size.x - flow.base(item).x).sum();
        let (mut left, between) = spread(layout.justify, free - gained, line.len() as f32);
        for (item, size) in line.iter().zip(sizes) {
            let [before, after] = sides(item.rules.margin).map(|it| flow.turned(it));
            let share = match item.rules.align_self.or(layout.align) {
                Align::Start | Align::Stretch => 0.0,
                Align::Center => 0.5,
                Align::End => 1.0,
            };
            let corner =
                before + Vec2::new(left, top + (breadth - size.y - before.y - after.y) * share);
            slots.push(Slot { corner: flow.turned(corner), size: flow.turned(size) });
            left = corner.x + size.x + after.x + flow.gap + between;
        }
        top += breadth + flow.gap;
    }
    slots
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
    /// From the screen's axes to its own, or back.
    fn turned(&self, it: Vec2) -> Vec2 {
        if self.layout.direction == Direction::Row { it } else { Vec2::new(it.y, it.x) }
    }

    fn base(&self, Item { rules, size, .. }: &Item) -> Vec2 {
        let size = self.turned(*size);
        self.turned(clamped(
            rules,
            self.turned(if rules.basis >= 0.0 { size.with_x(rules.basis) } else { size }),
        ))
    }

    /// The items of each line, and its size before any grows or shrinks.
    fn lines(&self, room: f32) -> Vec<(Range<usize>, Vec2)> {
        let mut lines = Vec::<(Range<usize>, Vec2)>::new();
        for (at, item) in self.items.iter().enumerate() {
            let outer = self.base(item) + self.turned(around(item.rules.margin));
            match lines.last_mut() {
                Some((range, size))
                    if !self.layout.wrap || size.x + self.gap + outer.x <= room + SLACK =>
                {
                    (range.end, *size) =
                        (at + 1, Vec2::new(size.x + self.gap + outer.x, size.y.max(outer.y)));
                }
                _ => lines.push((at..at + 1, outer)),
            }
        }
        lines
    }
}
