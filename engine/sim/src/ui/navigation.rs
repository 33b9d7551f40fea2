//! Controls widgets with keys and gamepads.

use glam::DVec2;
use gullin_world::EntityId;
use gullin_world::components::{Orientation, UiDropdown, UiOption, UiSlider};

use super::widget::{Widget, WidgetKind, is_within};
use super::{Turn, options, set_slider, values};
use crate::{Key, PadButton, Switch};

/// The number of steps before a held key repeats, and the number between repeats. The engine counts
/// these itself, and not the operating system, so that a replay repeats keys as its recording did.
const REPEAT: [u32; 2] = [24, 3];
/// The fraction of its range by which one key press moves a slider that has no `step`.
const NUDGE: f32 = 0.05;

/// Each key that controls widgets, the gamepad button that does the same, and whether holding it
/// repeats.
const STROKES: [(Key, Option<PadButton>, bool); 16] = [
    (Key::A, None, false),
    (Key::C, None, false),
    (Key::X, None, false),
    (Key::V, None, true),
    (Key::Home, None, false),
    (Key::End, None, false),
    (Key::ArrowLeft, Some(PadButton::DpadLeft), true),
    (Key::ArrowRight, Some(PadButton::DpadRight), true),
    (Key::Backspace, None, true),
    (Key::Delete, None, true),
    (Key::ArrowUp, Some(PadButton::DpadUp), true),
    (Key::ArrowDown, Some(PadButton::DpadDown), true),
    (Key::Tab, None, true),
    (Key::Space, None, false),
    (Key::Enter, Some(PadButton::South), false),
    (Key::Escape, Some(PadButton::East), false),
];

impl Turn<'_> {
    pub(super) fn navigate(&mut self) {
        if self.widgets.list.is_empty() {
            self.ui.repeat = None;
            return;
        }
        for (position, (key, button, repeats)) in STROKES.into_iter().enumerate() {
            let on_keys = self.input.keyboard.key(key);
            let switch = on_keys
                .or(button
                    .map_or(Switch::default(), |button| self.input.gamepads.button(0, button)));
            if switch.was_pressed {
                self.ui.repeat = repeats.then_some((position, 0));
            }
            self.ui.repeat.take_if(|(held, _)| *held == position && !switch.is_down);
            let steps =
                self.ui.repeat.as_mut().filter(|(held, _)| *held == position).map(|(_, steps)| {
                    std::mem::replace(
                        steps,
                        if *steps == REPEAT[0] { REPEAT[0] + 1 - REPEAT[1] } else { *steps + 1 },
                    )
                });
            if switch.was_pressed || steps == Some(REPEAT[0]) {
                let is_from_keys = on_keys.is_down || on_keys.was_pressed;
                if !((is_from_keys || key == Key::Enter) && self.edit(key)) {
                    self.strike(key);
                }
            }
            if switch.is_down && matches!(key, Key::Space | Key::Enter) {
                self.ui.held.extend(self.pressable().map(|widget| widget.entity));
            }
        }
    }

    pub(super) fn is_held(&self, keys: &[Key]) -> bool {
        keys.iter().any(|&key| self.input.keyboard.is_down(key))
    }

    fn strike(&mut self, key: Key) {
        let way = match key {
            Key::ArrowLeft => DVec2::NEG_X,
            Key::ArrowRight => DVec2::X,
            Key::ArrowUp => DVec2::Y,
            Key::ArrowDown => DVec2::NEG_Y,
            Key::Tab => return self.go_to(self.next_in_order()),
            Key::Space | Key::Enter => return self.activate(),
            Key::Escape => return self.back_out(),
            Key::Home | Key::End => {
                self.slide(|slider| Some(if key == Key::Home { slider.min } else { slider.max }));
                return;
            }
            _ => return,
        };
        let nudged = |slider: &UiSlider| {
            let along =
                if slider.orientation == Orientation::Horizontal { way.x } else { way.y } as f32;
            let step =
                if slider.step > 0.0 { slider.step } else { (slider.max - slider.min) * NUDGE };
            // The value can lie between two steps, as `max` can. Then move to the next step in that
            // direction, without skipping it.
            let (steps, is_stepped) =
                ((slider.value - slider.min) / step * along, slider.step > 0.0);
            let stepped = slider.min + ((steps + 1e-3).floor() + 1.0) * along * step;
            (along != 0.0).then_some(if is_stepped { stepped } else { slider.value + along * step })
        };
        if !self.slide(nudged) {
            self.go_to(self.nearest(way));
        }
    }

    /// The focused widget, unless something has come to cover it.
    pub(super) fn reachable(&self) -> Option<Widget> {
        self.focused().filter(|widget| !self.widgets.is_covered(self.world, widget))
    }

    fn pressable(&self) -> Option<Widget> {
        self.reachable()
            .filter(|widget| !matches!(widget.kind, WidgetKind::Field | WidgetKind::Slider))
    }

    /// Presses the focused widget. Opening a dropdown puts the focus on its selected option.
    fn activate(&mut self) {
        let Some(widget) = self.pressable() else { return };
        self.press(widget);
        if let Some(dropdown) =
            self.world.get::<UiDropdown>(widget.entity).filter(|dropdown| dropdown.open)
        {
            let rows = || options(self.world, widget.entity).zip(0..);
            let is_enabled =
                |row| self.world.get::<UiOption>(row).is_some_and(|option| !option.disabled);
            let row = rows()
                .find(|&(row, at)| at == dropdown.selected && is_enabled(row))
                .or_else(|| rows().find(|row| is_enabled(row.0)));
            self.ui.focused = row.map(|(row, _)| row).or(self.ui.focused);
        }
    }

    fn back_out(&mut self) {
        let open = self.open_list();
        self.focus(None);
        self.ui.focused = open;
    }

    /// The open dropdown that the focus is on or in.
    fn open_list(&self) -> Option<EntityId> {
        let focused = self.ui.focused?;
        let dropdown = values::owner(self.world, focused).map_or(focused, |(owner, _)| owner);
        self.world.get::<UiDropdown>(dropdown)?.open.then_some(dropdown)
    }

    /// Sets the focused slider to the value that `choose` returns, and returns whether there was
    /// such a slider and value.
    fn slide(&mut self, choose: impl Fn(&UiSlider) -> Option<f32>) -> bool {
        let Some(Widget { entity, .. }) = self.reachable() else { return false };
        let Some((slider, value)) = self
            .world
            .get_mut::<UiSlider>(entity)
            .and_then(|slider| choose(slider).map(|value| (slider, value)))
        else {
            return false;
        };
        if set_slider(slider, value) {
            self.ui.changed.push(entity);
        }
        true
    }

    /// The widgets that the focus could move to: the options of an open dropdown, or else any
    /// widget that is not covered.
    fn candidates(&self) -> impl DoubleEndedIterator<Item = &Widget> + Clone {
        let list = self.open_list();
        self.widgets.list.iter().filter(move |widget| {
            widget.takes_focus()
                && match list {
                    Some(list) => {
                        widget.kind == WidgetKind::Option
                            && is_within(self.world, widget.entity, list)
                    }
                    None => !self.widgets.is_covered(self.world, widget),
                }
        })
    }

    fn next_in_order(&self) -> Option<Widget> {
        let (mut all, own) =
            (self.candidates(), self.ui.focused.map(|entity| self.world.arrival(entity)));
        let arrival = |widget: &Widget| Some(self.world.arrival(widget.entity));
        if self.is_held(&[Key::ShiftLeft, Key::ShiftRight]) {
            all.clone().rfind(|widget| arrival(widget) < own).or_else(|| all.next_back())
        } else {
            all.clone().find(|widget| arrival(widget) > own).or_else(|| all.next())
        }
        .copied()
    }

    /// Returns the widget to move the focus to in a direction. Widgets in the same scroll region
    /// are preferred, and then those that are nearest and most in line.
    fn nearest(&self, way: DVec2) -> Option<Widget> {
        let Some(from) = self.reachable() else {
            return self.candidates().find(|widget| widget.autofocus).copied();
        };
        let region = |widget: &Widget| {
            self.widgets
                .above(self.world, widget.entity, WidgetKind::Scroll)
                .map(|scroll| scroll.entity)
        };
        let (own_region, aside) = (region(&from), way.perp().abs());
        let cost = |to: &Widget| {
            let is_sibling = own_region.is_some() && region(to) == own_region;
            let apart = if is_sibling {
                to.placed.centre - from.placed.centre
            } else {
                to.placed.shown_centre() - from.placed.shown_centre()
            };
            let gaps = apart.abs() - from.placed.reach() - to.placed.reach();
            let (ahead, off_line) = (apart.dot(way), gaps.dot(aside).max(0.0));
            // A widget that overlaps this one along the direction, and lies mostly to one side,
            // does not count as being in that direction.
            let is_that_way = ahead > 1e-6 && gaps.dot(way.abs()) >= gaps.dot(aside).min(-1e-6);
            let is_hidden = !is_sibling && !to.placed.lets_through(to.placed.centre);
            is_that_way.then(|| {
                (!is_sibling, is_hidden, ahead + 2.0 * off_line + 0.01 * apart.abs().dot(aside))
            })
        };
        let costs = self.candidates().filter_map(|widget| Some((cost(widget)?, *widget)));
        costs
            .reduce(|best, next| if next.0 < best.0 { next } else { best })
            .map(|(_, widget)| widget)
    }

    /// Focuses a widget, and scrolls it into view.
    fn go_to(&mut self, widget: Option<Widget>) {
        let Some(Widget { entity, placed, .. }) = widget else { return };
        self.focus(Some(entity));
        let regions = self
            .world
            .with_ancestors(entity)
            .filter_map(|above| self.widgets.get(self.world, above))
            .filter(|widget| widget.travel > 0.0);
        let mut height = placed.centre.y;
        for region in regions.copied().collect::<Vec<_>>() {
            let room = (region.placed.reach().y - placed.reach().y).max(0.0);
            let below = region.placed.centre.y - height;
            height += self.scroll(&region, below - below.min(room).max(-room));
        }
    }
}
