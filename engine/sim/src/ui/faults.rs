//! Finding what is wrong with a layout: text that does not fit, and widgets that are out of reach or
//! on top of each other.

use std::collections::BTreeMap;

use glam::DVec2;
use gullin_world::EntityId;
use gullin_world::components::{Text, TextOn, UiImage, UiOption, UiShape, UiText};

use super::widget::{Widget, Widgets, are_related, is_within};
use super::{Layout, Placed, is_widget};

/// Anything that is out by no more than this many pixels is only rounding.
const SLACK: f64 = 0.5;

/// One thing that is wrong with a layout. Distances are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LayoutFault {
    /// A text is wider or taller than its own `bounds`, by this share of them.
    PastBounds(EntityId, f32),
    /// A text sticks out of the widget or the panel that it is on.
    Overflows {
        /// The text.
        text: EntityId,
        /// The widget or the panel.
        holder: EntityId,
        /// How far it sticks out.
        by: f64,
    },
    /// The side of a scroll region cuts this much off a text or a widget. No scrolling shows it.
    CutOff(EntityId, f64),
    /// A text or a widget goes this far past an edge of the frame.
    OffScreen(EntityId, f64),
    /// A text or a widget goes this far outside the safe area.
    OutsideSafeArea(EntityId, f64),
    /// Two widgets share an area of this width and height.
    Overlap([EntityId; 2], DVec2),
}

/// A rectangle on the overlay, as its lower-left and upper-right corners.
type Area = [DVec2; 2];

impl Layout<'_> {
    /// Every fault of the texts and the widgets that are showing, and how many of those there are.
    pub fn faults(&mut self) -> (Vec<LayoutFault>, usize) {
        let (world, mut faults, mut checked) = (self.world, Vec::new(), 0);
        for (entity, text) in world.active::<Text>() {
            if let Some(block) = block_of(text) {
                checked += 1;
                faults.extend(past_bounds(entity, text, block));
            }
        }
        let widgets = Widgets::find(self).list;
        let mut by_parent = BTreeMap::<_, Vec<_>>::new();
        for widget in widgets.iter().filter(|widget| !widget.is_disabled) {
            by_parent.entry(world.parent(widget.entity)).or_default().push(widget);
        }
        for (entity, text) in world.active::<UiText>() {
            let Some(block) = block_of(text) else { continue };
            checked += 1;
            let mut words = self.place(entity);
            let ([x, y], away) = (words.axes(), -text.anchor.direction() * block / 2.0);
            (words.centre, words.size) = (words.centre + x * away.x + y * away.y, block);
            let mut siblings = by_parent.get(&world.parent(entity)).into_iter().flatten();
            let under = siblings
                .find(|widget| widget.placed.contains(words.centre))
                .map(|widget| widget.entity);
            let fault =
                past_bounds(entity, text, block).or_else(|| self.overflow(entity, &words, under));
            faults.extend(fault.or_else(|| self.out_of_sight(entity, &words)));
        }
        for widget in widgets.iter().filter(|widget| !self.fills_frame(&widget.placed)) {
            faults.extend(self.out_of_sight(widget.entity, &widget.placed));
        }
        faults.extend(self.overlaps(&widgets));
        (faults, checked + widgets.len())
    }

    /// A text is on what its middle is inside: a widget with the same parent, which is `under`, or else the
    /// nearest widget, image or shape at or above it. A label that is beside its widget is not on it.
    fn overflow(
        &mut self,
        text: EntityId,
        words: &Placed,
        under: Option<EntityId>,
    ) -> Option<LayoutFault> {
        let world = self.world;
        let holds_text = |&above: &EntityId| {
            is_widget(world, above)
                || world.get::<UiImage>(above).is_some()
                || world.get::<UiShape>(above).is_some()
        };
        let holder = under.or_else(|| world.with_ancestors(text).find(holds_text))?;
        let (room, [x, y]) = (self.place(holder), words.axes());
        // What does not fit in a scroll region is scrolled to.
        if room.clip != words.clip
            || !room.within(words.centre).abs().cmple(DVec2::splat(0.5)).all()
        {
            return None;
        }
        let mut by = 0.0_f64;
        for [across, up] in [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]] {
            let corner = words.centre + x * words.size.x * across + y * words.size.y * up;
            let outside = (room.within(corner).abs() - 0.5) * room.size.abs();
            by = by.max(outside.max_element() * self.screen.unit());
        }
        (by > SLACK).then_some(LayoutFault::Overflows { text, holder, by })
    }

    fn out_of_sight(&self, entity: EntityId, placed: &Placed) -> Option<LayoutFault> {
        let (unit, [low, high]) = (self.screen.unit(), area_of(placed));
        if let Some([clip_low, clip_high]) = placed.clip {
            let by = (clip_low.x - low.x).max(high.x - clip_high.x) * unit;
            if by > SLACK {
                return Some(LayoutFault::CutOff(entity, by));
            }
        }
        let [low, high] = shown_area_of(placed)?;
        let beyond = |[room_low, room_high]: Area| {
            Some((room_low - low).max(high - room_high).max_element() * unit)
                .filter(|by| *by > SLACK)
        };
        let ([frame_low, frame_high], insets) = (self.frame(), self.screen.safe_area);
        let [top, right, bottom, left] = insets.map(|pixels| f64::from(pixels) / unit);
        let safe = [frame_low + DVec2::new(left, bottom), frame_high - DVec2::new(right, top)];
        let off_screen = beyond(self.frame()).map(|by| LayoutFault::OffScreen(entity, by));
        off_screen.or(beyond(safe).map(|by| LayoutFault::OutsideSafeArea(entity, by)))
    }

    /// Widgets may overlap if one is part of the other, if one is an option of an open list, or if the
    /// lower is behind a disabled widget that blocks all of it, as behind a dialog.
    fn overlaps(&self, widgets: &[Widget]) -> Vec<LayoutFault> {
        let (world, slack) = (self.world, SLACK / self.screen.unit());
        let mut shown: Vec<_> = widgets
            .iter()
            .filter_map(|widget| Some((widget, shown_area_of(&widget.placed)?)))
            .collect();
        shown.sort_by(|(_, [one, _]), (_, [other, _])| one.y.total_cmp(&other.y));
        let holds = |[low, high]: Area, [inner_low, inner_high]: Area| {
            (low - inner_low).max(inner_high - high).max_element() <= slack
        };
        let blockers: Vec<_> = shown.iter().filter(|(widget, _)| widget.is_disabled).collect();
        let mut faults = Vec::new();
        for (position, &(one, one_area)) in shown.iter().enumerate() {
            let rest = shown[position + 1..].iter();
            for &(other, other_area) in rest.take_while(|(_, [low, _])| low.y < one_area[1].y) {
                let shared = one_area[1].min(other_area[1]) - one_area[0].max(other_area[0]);
                if shared.min_element() <= slack || are_related(world, one.entity, other.entity) {
                    continue;
                }
                let mut pair = [(one, one_area), (other, other_area)];
                if one.height > other.height {
                    pair.reverse();
                }
                let [(lower, lower_area), (upper, upper_area)] = pair;
                let is_option = |widget: &Widget| world.get::<UiOption>(widget.entity).is_some();
                let is_blocked = |&&(blocker, area): &&(&Widget, Area)| {
                    lower.height < blocker.height
                        && (blocker.height <= upper.height
                            || is_within(world, upper.entity, blocker.entity))
                        && (holds(area, lower_area) || self.fills_frame(&blocker.placed))
                };
                let is_on_panel = lower.is_disabled && holds(lower_area, upper_area);
                if is_option(lower) == is_option(upper)
                    && !is_on_panel
                    && !blockers.iter().any(is_blocked)
                {
                    let size = shared * self.screen.unit();
                    faults.push(LayoutFault::Overlap([lower.entity, upper.entity], size));
                }
            }
        }
        faults
    }

    /// A widget that covers the whole frame is a backdrop, which is meant to reach past its edges.
    fn fills_frame(&self, placed: &Placed) -> bool {
        let ([low, high], [frame_low, frame_high]) = (area_of(placed), self.frame());
        (low - frame_low).max(frame_high - high).max_element() * self.screen.unit() <= SLACK
    }

    fn frame(&self) -> Area {
        let corner = DVec2::new(self.screen.viewport.aspect(), 1.0);
        [-corner, corner]
    }
}

fn area_of(placed: &Placed) -> Area {
    [placed.centre - placed.reach(), placed.centre + placed.reach()]
}

/// The part of an element that is not scrolled out of view, if there is one.
fn shown_area_of(placed: &Placed) -> Option<Area> {
    let [mut low, mut high] = area_of(placed);
    if let Some([clip_low, clip_high]) = placed.clip {
        (low, high) = (low.max(clip_low), high.min(clip_high));
    }
    low.cmplt(high).all().then_some([low, high])
}

/// The width and the height of a text's lines, unless it has no words or no font.
fn block_of<const SCREEN: bool>(text: &TextOn<SCREEN>) -> Option<DVec2> {
    let layout = gullin_text::Layout::new(text.font()?, &text.words(), &text.style());
    (!layout.glyphs.is_empty()).then(|| glam::Vec2::from(layout.block).as_dvec2())
}

fn past_bounds<const SCREEN: bool>(
    entity: EntityId,
    text: &TextOn<SCREEN>,
    block: DVec2,
) -> Option<LayoutFault> {
    let sides = block.to_array().into_iter().zip(text.style().bounds);
    let excess =
        sides.filter_map(|(used, bound)| Some(used as f32 / bound? - 1.0)).fold(0.0, f32::max);
    (excess > 1e-3).then_some(LayoutFault::PastBounds(entity, excess))
}
