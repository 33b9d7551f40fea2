//! Draws the findings of an occlusion sweep over their grid.

use std::collections::BTreeMap;

use glam::DVec2;
use gullin_grid::{Block, Face};
use gullin_world::World;

use super::Finding;
use super::columns::Columns;
use crate::DrawError;
use crate::images::mark_quad;
use crate::order::Order;
use crate::queue::Queue;
use crate::view::View;

/// The colours of the marks, in linear light. In sRGB they are #ffb000 and #ff2020.
const AMBER: [f32; 3] = [1.0, 0.434, 0.0];
const RED: [f32; 3] = [1.0, 0.0144, 0.0144];

const FILL_ALPHA: f32 = 0.6;
const LINE_PIXELS: f64 = 2.0;

/// For each finding, fills the floor that the actor stood on, outlines the ground that covers the
/// actor, and joins the two with a line.
pub(crate) fn draw_marks(
    world: &World,
    view: &View,
    findings: &[Finding],
    queue: &mut Queue,
) -> Result<(), DrawError> {
    let mut is_red = BTreeMap::new();
    for finding in findings {
        *is_red.entry((finding.grid, finding.standing)).or_default() |= finding.wall.is_none();
    }
    for ((grid, standing), is_red) in is_red {
        let Some(columns) = Columns::of(world, view, grid) else { continue };
        mark(&columns, view, queue, top(&columns, standing), (is_red, FILL_ALPHA))?;
    }
    for finding in findings {
        let Some(columns) = Columns::of(world, view, finding.grid) else { continue };
        let scale = view.lens.scale / view.lens.divisor(columns.placement.origin);
        let width = LINE_PIXELS / scale / columns.placement.axes.x_axis.length();
        let centre = |[corner, a, b]: [DVec2; 3]| corner + (a + b) / 2.0;
        let covering @ [corner, a, b] = top(&columns, finding.covering);
        let join = (centre(covering), centre(top(&columns, finding.standing)) - centre(covering));
        for (from, along) in [(corner, a), (corner, b), (corner + b, a), (corner + a, b), join] {
            let across = along.normalize_or_zero().perp() * width;
            mark(
                &columns,
                view,
                queue,
                [from - across / 2.0, along, across],
                (finding.wall.is_none(), 1.0),
            )?;
        }
    }
    Ok(())
}

fn top(columns: &Columns<'_>, block: Block) -> [DVec2; 3] {
    let volume = columns.volume();
    let filled =
        volume.get(block).map_or(1.0, |content| volume.palette().tile(content.tile).extent.max.y);
    columns.lattice.outline(block, filled, Face::Top)
}

fn mark(
    columns: &Columns<'_>,
    view: &View,
    queue: &mut Queue,
    [corner, a, b]: [DVec2; 3],
    (is_red, alpha): (bool, f32),
) -> Result<(), DrawError> {
    let ([red, green, blue], placement) = (if is_red { RED } else { AMBER }, &columns.placement);
    let sides = [placement.point(corner), placement.vector(a), placement.vector(b)];
    let quad = mark_quad(columns.entity, sides, [red, green, blue, alpha]);
    let order = Order::of_mark(is_red.into());
    queue.quad(columns.entity, view, order, quad)
}
