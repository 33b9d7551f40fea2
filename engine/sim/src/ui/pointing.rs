//! Controls widgets with the mouse and the fingers. Each finger can hold a different widget, so one
//! can steer while another fires.

use gullin_world::EntityId;
use gullin_world::components::{Orientation, UiDropdown, UiSlider};

use super::widget::{Widget, WidgetKind, is_within};
use super::{Turn, set_slider};
use crate::input::{Contact, thresholds};

/// The widgets that one press is acting on.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub(crate) struct Grip {
    /// The widget that the press began on. It is cleared if the press turns into scrolling.
    widget: Option<EntityId>,
    /// The scroll region that dragging this press would scroll.
    region: Option<EntityId>,
}

impl Turn<'_> {
    pub(super) fn point(&mut self) {
        let position = self.input.pointer.position().filter(|_| !self.input.pointer.is_locked());
        let under = position.and_then(|point| self.under(point));
        self.ui.hovered = under.filter(|widget| !widget.is_disabled).map(|widget| widget.entity);
        self.ui.has_pointer = under.is_some();
        let turned = self.input.pointer.wheel().y;
        if let Some(region) =
            under.and_then(|widget| self.region_of(&widget)).filter(|_| turned != 0.0)
        {
            self.scroll(&region, f64::from(turned) / self.screen.unit());
        }
        for at in 0..self.input.pointer.contacts.len() {
            let mut contact = self.input.pointer.contacts[at];
            if contact.steps == 0 && (contact.finger.is_some() || position.is_some()) {
                self.begin(&mut contact);
            }
            self.follow(&mut contact);
            self.ui.has_pointer |= contact.is_on_ui && Some(contact.at) == position;
            self.input.pointer.contacts[at] = contact;
        }
    }

    fn under(&self, pixel: glam::Vec2) -> Option<Widget> {
        self.widgets.at(self.world, self.screen.to_overlay(pixel)).copied()
    }

    /// Returns the nearest enabled scroll region, at or above a widget, that has room to scroll.
    fn region_of(&self, widget: &Widget) -> Option<Widget> {
        let mut above = self
            .world
            .with_ancestors(widget.entity)
            .filter_map(|above| self.widgets.get(self.world, above));
        above.find(|region| region.travel > 0.0 && !region.is_disabled).copied()
    }

    /// Starts a press. A press outside an open dropdown only closes the dropdown.
    fn begin(&mut self, contact: &mut Contact) {
        let under = self.under(contact.start);
        let is_outside =
            |dropdown| under.is_none_or(|widget| !is_within(self.world, widget.entity, dropdown));
        let dismisses =
            self.world.active::<UiDropdown>().any(|(entity, list)| list.open && is_outside(entity));
        let under = under.filter(|_| !dismisses);
        contact.is_on_ui = dismisses || under.is_some();
        contact.grip = Grip {
            widget: under.filter(|widget| !widget.is_disabled).map(|widget| widget.entity),
            region: under
                .filter(|widget| widget.kind != WidgetKind::Slider || widget.is_disabled)
                .and_then(|widget| self.region_of(&widget))
                .map(|region| region.entity),
        };
        match under {
            Some(widget) if widget.takes_focus() => self.focus(Some(widget.entity)),
            Some(_) => {}
            None if self.widgets.list.is_empty() => {}
            None => self.focus(None),
        }
    }

    fn follow(&mut self, contact: &mut Contact) {
        let unit = self.screen.unit();
        if let Some(region) =
            contact.grip.region.and_then(|region| self.widgets.get(self.world, region)).copied()
            && f64::from(contact.reach) > f64::from(thresholds(self.world).slop) * unit
        {
            // When scrolling starts, the content catches up with the part of the drag that was
            // within the slop.
            let from =
                if contact.grip.widget.take().is_some() { contact.start } else { contact.previous };
            self.scroll(&region, f64::from(from.y - contact.at.y) / unit);
        }
        if let Some(entity) =
            contact.grip.widget.or(contact.grip.region).filter(|_| !contact.is_cancelled)
        {
            let by = self.screen.to_overlay(contact.at) - self.screen.to_overlay(contact.previous);
            self.ui.dragged.push((entity, by));
        }
        let gripped =
            contact.grip.widget.and_then(|widget| self.widgets.get(self.world, widget)).copied();
        let Some(widget) = gripped.filter(|widget| !widget.is_disabled && !contact.is_cancelled)
        else {
            return;
        };
        if let Some(slider) = self.world.get_mut::<UiSlider>(widget.entity) {
            let place = widget.placed.within(self.screen.to_overlay(contact.at)) + 0.5;
            let share =
                if slider.orientation == Orientation::Horizontal { place.x } else { place.y };
            let value = f64::from(slider.min) * (1.0 - share) + f64::from(slider.max) * share;
            if share.is_finite() && set_slider(slider, value as f32) {
                self.ui.changed.push(widget.entity);
            }
        }
        let is_on_it = self.under(contact.at).is_some_and(|under| under.entity == widget.entity);
        match contact.has_ended {
            true if is_on_it => self.press(widget),
            false if is_on_it || widget.kind == WidgetKind::Slider => {
                self.ui.held.push(widget.entity)
            }
            _ => {}
        }
    }
}
