//! Grids, which are CSS's, through taffy.

use glam::Vec2;
use gullin_world::components::{Align, TrackSize, UiGrid};
use taffy::prelude::*;
use taffy::{GridTemplateComponent, TaffyError};

use super::layout::{Item, Slot};

/// The size of the tracks, and each child's room. A side that is not given is that of the content.
pub(super) fn arrange(grid: &UiGrid, items: &[Item], room: [Option<f32>; 2]) -> (Vec2, Vec<Slot>) {
    solve(grid, items, room).expect("every node is of this tree")
}

fn solve(
    grid: &UiGrid,
    items: &[Item],
    room: [Option<f32>; 2],
) -> Result<(Vec2, Vec<Slot>), TaffyError> {
    let mut tree = TaffyTree::<Vec2>::new();
    tree.disable_rounding();
    let children = items.iter().map(|it| tree.new_leaf_with_context(style_of(grid, it), it.size));
    let children = children.collect::<Result<Vec<_>, _>>()?;
    let style = Style {
        display: Display::Grid,
        size: size(room.map(|it| it.map_or(auto(), length))),
        gap: size(grid.gap.map(|it| length(it.max(0.0)))),
        grid_template_columns: grid.columns.iter().map(track).collect(),
        grid_template_rows: grid.rows.iter().map(track).collect(),
        ..Style::default()
    };
    let root = tree.new_with_children(style, &children)?;
    tree.compute_layout_with_measure(root, Size::MAX_CONTENT, |inputs, _, own, style| {
        let own = size(own.copied().unwrap_or_default().to_array());
        taffy::compute_leaf_layout(inputs, style, |_, _| 0.0, |known, _| known.unwrap_or(own))
    })?;
    let slot = |node| {
        let Layout { location, size, .. } = tree.layout(node)?;
        Ok(Slot {
            corner: Vec2::new(location.x, location.y),
            size: Vec2::new(size.width, size.height),
        })
    };
    Ok((slot(root)?.size, children.into_iter().map(slot).collect::<Result<_, _>>()?))
}

fn style_of(grid: &UiGrid, Item { rules, size: own, .. }: &Item) -> Style {
    let aligns = [grid.justify_items, rules.align_self.or(grid.align_items)];
    let [justify_self, align_self] = aligns.map(|align| {
        Some(match align {
            Align::Start => AlignItems::START,
            Align::Center => AlignItems::CENTER,
            Align::End => AlignItems::END,
            Align::Stretch => AlignItems::STRETCH,
        })
    });
    let [top, right, bottom, left] = rules.margin.map(|it| length(it.max(0.0)));
    let [grid_column, grid_row] = [rules.grid_column, rules.grid_row].map(|[start, count]| Line {
        start: if start == 0 { auto() } else { line(start.cast_signed()) },
        end: span(count.max(1)),
    });
    Style {
        size: size(
            [0, 1].map(
                |axis| if aligns[axis] == Align::Stretch { auto() } else { length(own[axis]) },
            ),
        ),
        min_size: size(rules.min_size.map(|it| length(it.max(0.0)))),
        max_size: size(rules.max_size.map(|it| if it > 0.0 { length(it) } else { auto() })),
        margin: Rect { left, right, top, bottom },
        justify_self,
        align_self,
        grid_column,
        grid_row,
        ..Style::default()
    }
}

/// A share may be smaller than what is in it, as a child's size is 1 until it is given another.
fn track(size: &TrackSize) -> GridTemplateComponent<String> {
    match *size {
        TrackSize::Auto => auto(),
        TrackSize::Share(share) => minmax(zero(), fr(share)),
        TrackSize::Percent(part) => percent(part / 100.0),
        TrackSize::Length(units) => length(units),
    }
}

fn size<T>([width, height]: [T; 2]) -> Size<T> {
    Size { width, height }
}
