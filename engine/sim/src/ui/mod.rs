//! The overlay: where its elements are, and what a person is doing to them.

mod cells;
mod covers;
mod description;
mod faults;
mod field;
mod flex;
mod grid;
mod layout;
mod navigation;
mod pointing;
mod reach;
mod screen;
mod values;
mod widget;

use std::sync::Arc;

use gullin_world::components::{UiDropdown, UiScroll, UiTextInput, UiToggle};
use gullin_world::{EntityId, World};
use serde::Serialize;

pub use description::{Description, Role};
pub use faults::LayoutFault;
pub(crate) use layout::around;
pub use layout::{Layout, LayoutCache};
pub(crate) use pointing::Grip;
pub use screen::{Placed, Screen};
pub use values::{options, set_checked, set_slider, set_text, settle_dropdowns};

pub use widget::is_enabled_widget;

use crate::{Input, Sim};
use widget::{Widget, WidgetKind, Widgets};

/// What is being done to widgets in this step. It is worked out before any script runs.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Ui {
    /// The widget under the pointer.
    pub hovered: Option<EntityId>,
    /// The widget that has the focus, and so takes keys and gamepad input.
    pub focused: Option<EntityId>,
    /// The widgets that are being held down.
    pub held: Vec<EntityId>,
    /// The widgets on which a press was completed in this step.
    pub pressed: Vec<EntityId>,
    /// The widgets whose value the player changed in this step.
    pub changed: Vec<EntityId>,
    /// How far each press that began on a widget has moved in this step, in overlay units.
    pub dragged: Vec<(EntityId, glam::DVec2)>,
    /// The field that Enter has just been pressed in.
    pub submitted: Option<EntityId>,
    /// Whether the pointer is on a widget, even a disabled one, or is in a press that began on one.
    pub has_pointer: bool,
    /// In the focused field, where the selection began and where the caret is.
    caret: [usize; 2],
    /// The widgets with `autofocus` that the last step saw, in order of handle.
    offered: Vec<EntityId>,
    /// The last key that can repeat, as an index into the table of strokes, and for how many steps
    /// it has been held.
    repeat: Option<(usize, u32)>,
}

/// One step's work on the widgets.
struct Turn<'a> {
    ui: &'a mut Ui,
    input: &'a mut Input,
    world: &'a mut World,
    widgets: Widgets,
    screen: Screen,
    copied: Option<Arc<str>>,
}

/// Whether an entity is a widget of any kind.
pub fn is_widget(world: &World, entity: EntityId) -> bool {
    WidgetKind::of(world, entity).is_some()
}

impl Sim {
    /// Applies this step's pointer, key and gamepad input to the widgets. Returns any text that was
    /// copied.
    pub fn work_widgets(&mut self, world: &mut World, cache: &mut LayoutCache) -> Option<Arc<str>> {
        let (screen, Self { ui, input, .. }) = (self.screen(), self);
        ui.held.clear();
        ui.pressed.clear();
        ui.changed.clear();
        ui.submitted = None;
        ui.dragged.clear();
        let widgets = Widgets::find(&mut cache.lay_out(world, screen));
        let mut turn = Turn { ui, input, world, widgets, screen, copied: None };
        turn.offer_focus();
        let was_typing = turn.ui.is_typing(turn.world);
        turn.point();
        turn.type_text();
        turn.navigate();
        turn.input.is_typing = was_typing || turn.ui.is_typing(turn.world);
        settle_dropdowns(turn.world);
        cache.widgets = turn.widgets.list;
        turn.copied
    }
}

impl Ui {
    /// Whether a text field has the focus.
    pub fn is_typing(&self, world: &World) -> bool {
        self.focused.is_some_and(|entity| {
            world.is_active(entity) && world.get::<UiTextInput>(entity).is_some()
        })
    }

    /// Where a field's selection began and where its caret is, in characters. Without the focus,
    /// both are at its end.
    pub fn caret(&self, entity: EntityId, field: &UiTextInput) -> [usize; 2] {
        let length = field.value.chars().count();
        if self.focused == Some(entity) {
            self.caret.map(|caret| caret.min(length))
        } else {
            [length; 2]
        }
    }
}

impl Turn<'_> {
    fn focused(&self) -> Option<Widget> {
        self.widgets.get(self.world, self.ui.focused?).copied()
    }

    /// Takes the focus from a widget that can no longer have it, and gives it to an `autofocus`
    /// widget that has just appeared.
    fn offer_focus(&mut self) {
        let offered =
            self.widgets.list.iter().filter(|widget| widget.autofocus && widget.takes_focus());
        let is_lost =
            self.ui.focused.is_some() && self.focused().is_none_or(|widget| !widget.takes_focus());
        let new =
            offered.clone().filter(|widget| self.ui.offered.binary_search(&widget.entity).is_err());
        let mut wanting = new.chain(offered.clone().filter(|_| is_lost));
        let next = wanting
            .find(|widget| !self.widgets.is_covered(self.world, widget))
            .map(|widget| widget.entity);
        self.ui.offered.clear();
        self.ui.offered.extend(offered.map(|widget| widget.entity));
        self.ui.offered.sort_unstable();
        if next.is_some() || is_lost {
            self.focus(next);
        }
    }

    /// Moves the focus, and closes any open dropdown that the focus has left.
    fn focus(&mut self, entity: Option<EntityId>) {
        if std::mem::replace(&mut self.ui.focused, entity) != entity {
            self.ui.caret = [usize::MAX; 2];
        }
        let is_left =
            |dropdown| entity.is_none_or(|entity| !widget::is_within(self.world, entity, dropdown));
        let left = self
            .world
            .all::<UiDropdown>()
            .filter(|(dropdown, list)| list.open && is_left(*dropdown));
        for dropdown in left.map(|(entity, _)| entity).collect::<Vec<_>>() {
            if let Some(list) = self.world.get_mut::<UiDropdown>(dropdown) {
                list.open = false;
            }
        }
    }

    /// Completes a press.
    fn press(&mut self, Widget { entity, kind, .. }: Widget) {
        self.ui.pressed.push(entity);
        match kind {
            WidgetKind::Toggle => {
                let checks = self
                    .world
                    .get::<UiToggle>(entity)
                    .is_some_and(|toggle| !toggle.checked || !toggle.group.is_empty());
                self.ui.changed.extend(set_checked(self.world, entity, checks));
            }
            WidgetKind::Dropdown => {
                if let Some(dropdown) = self.world.get_mut::<UiDropdown>(entity) {
                    dropdown.open = !dropdown.open;
                }
            }
            WidgetKind::Option => {
                let Some((owner, _)) = values::owner(self.world, entity) else { return };
                let position = options(self.world, owner)
                    .take_while(|option| *option != entity)
                    .count() as u32;
                let Some(dropdown) = self.world.get_mut::<UiDropdown>(owner) else { return };
                if dropdown.selected != position {
                    self.ui.changed.push(owner);
                }
                (dropdown.selected, dropdown.open) = (position, false);
                self.focus(Some(owner));
            }
            WidgetKind::Button | WidgetKind::Field | WidgetKind::Scroll | WidgetKind::Slider => {}
        }
    }

    /// Scrolls a region's content up by a distance, and returns how far it really moved.
    fn scroll(&mut self, region: &Widget, by: f64) -> f64 {
        let Some(scroll) =
            self.world.get_mut::<UiScroll>(region.entity).filter(|scroll| !scroll.disabled)
        else {
            return 0.0;
        };
        let before = scroll.offset.min(region.travel).max(0.0);
        scroll.offset = (before + by as f32).min(region.travel).max(0.0);
        if scroll.offset != before {
            self.ui.changed.push(region.entity);
        }
        (scroll.offset - before).into()
    }
}
