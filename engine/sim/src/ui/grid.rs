//! Lays children out in a CSS grid, using taffy.

use std::sync::Arc;

use glam::Vec2;
use gullin_world::components::{Align, TrackSize, UiGrid};
use taffy::prelude::*;
use taffy::{GridTemplateComponent, TaffyError};

use super::layout::{Item, Slot};

/// A grid's last layout, cached with the inputs that gave it. Solving again builds a tree, which is
/// slow.
#[derive(Debug, Default)]
pub(super) struct Solved {
    tracks: Option<Tracks>,
    children: Vec<Child>,
    /// The total size of the grid's columns and rows.
    pub(super) size: Vec2,
    /// Each child's position and size.
    pub(super) slots: Vec<Slot>,
}

/// What the solver is told of a grid.
#[derive(Debug, PartialEq)]
struct Tracks {
    columns: Arc<[TrackSize]>,
    rows: Arc<[TrackSize]>,
    gap: [f32; 2],
    room: [Option<f32>; 2],
}

/// What the solver is told about a child.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Child {
    size: Vec2,
    aligns: [Align; 2],
    margin: [f32; 4],
    min_size: [f32; 2],
    max_size: [f32; 2],
    /// Its first column and how many it spans, and then the same for rows.
    cells: [[u16; 2]; 2],
}

impl Solved {
    /// Solves the grid again if its inputs have changed. On an axis where `room` is `None`, the
    /// grid takes the size of its content.
    pub(super) fn update(
        &mut self,
        grid: &UiGrid,
        items: &[Item],
        room: [Option<f32>; 2],
    ) -> &Self {
        let tracks =
            Tracks { columns: grid.columns.clone(), rows: grid.rows.clone(), gap: grid.gap, room };
        let children = items.iter().map(|item| Child {
            size: item.size,
            aligns: [grid.justify_items, item.rules.align_self.or(grid.align_items)],
            margin: item.rules.margin,
            min_size: item.rules.min_size,
            max_size: item.rules.max_size,
            cells: [item.rules.grid_column, item.rules.grid_row],
        });
        if self.tracks.as_ref() != Some(&tracks)
            || children.clone().ne(self.children.iter().copied())
        {
            self.children = children.collect();
            (self.size, self.slots) =
                solve(&tracks, &self.children).expect("every node is of this tree");
            self.tracks = Some(tracks);
        }
        self
    }
}

fn solve(grid: &Tracks, children: &[Child]) -> Result<(Vec2, Vec<Slot>), TaffyError> {
    let mut tree = TaffyTree::<Vec2>::new();
    tree.disable_rounding();
    let children =
        children.iter().map(|child| tree.new_leaf_with_context(style_of(child), child.size));
    let children = children.collect::<Result<Vec<_>, _>>()?;
    let style = Style {
        display: Display::Grid,
        size: size(grid.room.map(|side| side.map_or(auto(), length))),
        gap: size(grid.gap.map(|gap| length(gap.max(0.0)))),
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

fn style_of(&Child { size: own, aligns, margin, min_size, max_size, cells }: &Child) -> Style {
    let [justify_self, align_self] = aligns.map(|align| {
        Some(match align {
            Align::Start => AlignItems::START,
            Align::Center => AlignItems::CENTER,
            Align::End => AlignItems::END,
            Align::Stretch => AlignItems::STRETCH,
        })
    });
    let [top, right, bottom, left] = margin.map(|side| length(side.max(0.0)));
    let [grid_column, grid_row] = cells.map(|[start, count]| Line {
        start: if start == 0 { auto() } else { line(start.cast_signed()) },
        end: span(count.max(1)),
    });
    Style {
        size: size(
            [0, 1].map(
                |axis| if aligns[axis] == Align::Stretch { auto() } else { length(own[axis]) },
            ),
        ),
        min_size: size(min_size.map(|side| length(side.max(0.0)))),
        max_size: size(max_size.map(|side| if side > 0.0 { length(side) } else { auto() })),
        margin: Rect { left, right, top, bottom },
        justify_self,
        align_self,
        grid_column,
        grid_row,
        ..Style::default()
    }
}

/// Converts the size of a column or a row. A share is allowed to be smaller than its content,
/// because a child's size is 1 by default.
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
