//! Which entities are hovered, pressed, focused, disabled, checked or open.

use gullin_weave::State;
use gullin_world::components::{
    Component, UiButton, UiDropdown, UiOption, UiScroll, UiSlider, UiTextInput, UiToggle,
};
use gullin_world::{EntityId, World};
use serde::Serialize;

use crate::ui::Ui;

/// Each state that holds for a widget or for an ancestor of one, in order.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(super) struct States(Vec<(EntityId, State)>);

impl States {
    pub(super) fn of(world: &World, ui: &Ui) -> Self {
        let mut states = Self::default();
        for (widgets, state) in [(ui.hovered.as_slice(), State::Hover), (&ui.held, State::Active)] {
            let entities = widgets.iter().flat_map(|&widget| world.with_ancestors(widget));
            states.0.extend(entities.map(|entity| (entity, state)));
        }
        states.0.extend(ui.focused.map(|entity| (entity, State::Focus)));
        states.add(world, State::Disabled, |button: &UiButton| button.disabled);
        states.add(world, State::Disabled, |toggle: &UiToggle| toggle.disabled);
        states.add(world, State::Disabled, |slider: &UiSlider| slider.disabled);
        states.add(world, State::Disabled, |list: &UiDropdown| list.disabled);
        states.add(world, State::Disabled, |option: &UiOption| option.disabled);
        states.add(world, State::Disabled, |field: &UiTextInput| field.disabled);
        states.add(world, State::Disabled, |region: &UiScroll| region.disabled);
        states.add(world, State::Checked, |toggle: &UiToggle| toggle.checked);
        states.add(world, State::Checked, |option: &UiOption| option.checked);
        states.add(world, State::Open, |list: &UiDropdown| list.open);
        states.0.sort_unstable();
        states.0.dedup();
        states
    }

    pub(super) fn has(&self, entity: EntityId, state: State) -> bool {
        self.0.binary_search(&(entity, state)).is_ok()
    }

    /// The states that are in this or in another, but not in both.
    pub(super) fn differences(&self, other: &Self) -> Vec<(EntityId, State)> {
        if self == other {
            return Vec::new();
        }
        let both = self.0.iter().chain(&other.0).copied();
        both.filter(|&(entity, state)| self.has(entity, state) != other.has(entity, state))
            .collect()
    }

    fn add<T: Component>(&mut self, world: &World, state: State, holds: fn(&T) -> bool) {
        let entities = world.all::<T>().filter(|(_, widget)| holds(widget));
        self.0.extend(entities.map(|(entity, _)| (entity, state)));
    }
}

/// Whether a state comes from the pointer or the focus. Such a state is never settled.
pub(super) fn is_passing(state: State) -> bool {
    matches!(state, State::Hover | State::Active | State::Focus)
}
