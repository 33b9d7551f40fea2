//! Finding the widgets that are over a point, without trying every widget.

use glam::DVec2;

use super::widget::{Height, Widget};

/// Boxes are grown by this, so that rounding cannot put a point on a widget outside the widget's
/// box.
const MARGIN: f64 = 1e-6;

/// A tree of bounding boxes around the visible parts of widgets.
///
/// It is stored as a flat list: the root of any range is in its middle, with one subtree on either
/// side.
pub(super) struct Covers(Vec<Node>);

struct Node {
    /// The widget's position in the list that the tree was built from.
    position: usize,
    /// With `high`, the corners of the box around this widget and all the nodes below it.
    low: DVec2,
    high: DVec2,
    /// The greatest draw height of this widget and the nodes below it.
    highest: Height,
}

impl Covers {
    pub(super) fn new(widgets: &[Widget]) -> Self {
        let mut nodes = Vec::with_capacity(widgets.len());
        for (position, Widget { placed, height, .. }) in widgets.iter().enumerate() {
            let reach = placed.reach() * (1.0 + MARGIN) + MARGIN;
            let reach = if reach.is_finite() { reach } else { DVec2::INFINITY };
            let (mut low, mut high) = (placed.centre - reach, placed.centre + reach);
            if let Some([clip_low, clip_high]) = placed.clip {
                (low, high) = (low.max(clip_low), high.min(clip_high));
            }
            if low.cmple(high).all() {
                nodes.push(Node { position, low, high, highest: *height });
            }
        }
        arrange(&mut nodes);
        Self(nodes)
    }

    /// Whether `covers` returns true for any widget, given the widget's index. It is called for
    /// every widget that is over `point` and higher than `height`, and may skip the others.
    pub(super) fn any(&self, point: DVec2, height: Height, covers: impl Fn(usize) -> bool) -> bool {
        search(&self.0, point, height, &covers)
    }
}

/// Splits the nodes across the longer side of the box around them, and then each half in turn.
fn arrange(nodes: &mut [Node]) {
    let Some(&Node { mut low, mut high, mut highest, .. }) = nodes.first() else { return };
    for node in &*nodes {
        (low, high) = (low.min(node.low), high.max(node.high));
        if node.highest > highest {
            highest = node.highest;
        }
    }
    let axis = usize::from(high.y - low.y > high.x - low.x);
    let (before, root, after) =
        nodes.select_nth_unstable_by(nodes.len() / 2, |a, b| a.low[axis].total_cmp(&b.low[axis]));
    (root.low, root.high, root.highest) = (low, high, highest);
    arrange(before);
    arrange(after);
}

fn search(nodes: &[Node], point: DVec2, height: Height, covers: &impl Fn(usize) -> bool) -> bool {
    let middle = nodes.len() / 2;
    let Some(root) = nodes.get(middle) else { return false };
    let may_cover =
        root.highest > height && point.cmpge(root.low).all() && point.cmple(root.high).all();
    may_cover
        && (covers(root.position)
            || search(&nodes[..middle], point, height, covers)
            || search(&nodes[middle + 1..], point, height, covers))
}

#[cfg(test)]
mod tests {
    use glam::DQuat;
    use gullin_world::EntityId;

    use super::*;
    use crate::Rng;
    use crate::ui::Placed;
    use crate::ui::widget::WidgetKind;

    #[test]
    fn the_tree_finds_a_cover_exactly_when_trying_every_widget_does() {
        let mut random = Rng::gameplay(1);
        let mut number = || f64::from(random.fraction()) * 2.0 - 1.0;
        let mut widgets = Vec::new();
        for rank in 0..300 {
            let placed = Placed {
                centre: DVec2::new(number(), number()),
                rotation: DQuat::from_rotation_z(number() * 3.0),
                size: DVec2::new(number(), number()) * 0.4,
                clip: (rank % 3 == 0).then_some([DVec2::splat(-0.5), DVec2::splat(0.5)]),
            };
            widgets.push(Widget {
                entity: EntityId::from_bits(1 << 32).unwrap(),
                kind: WidgetKind::Button,
                is_disabled: false,
                autofocus: false,
                placed,
                height: Height::new(Some(((number() * 3.0) as i32, 0, 0.0)), rank),
                travel: 0.0,
            });
        }
        let (tree, mut covered) = (Covers::new(&widgets), 0);
        for widget in &widgets {
            let point = widget.placed.centre;
            let covers = |position: usize| {
                widgets[position].height > widget.height && widgets[position].placed.contains(point)
            };
            let is_covered = (0..widgets.len()).any(covers);
            assert_eq!(tree.any(point, widget.height, covers), is_covered);
            covered += usize::from(is_covered);
        }
        assert!((50..250).contains(&covered), "{covered}");
    }
}
