//! Changing a widget's value, by the same rules whether a person or a script does it.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use gullin_world::components::{UiDropdown, UiOption, UiSlider, UiTextInput, UiToggle};
use gullin_world::{EntityId, World};

/// Sets a toggle, and returns each toggle that this changed.
pub fn set_checked(world: &mut World, entity: EntityId, checked: bool) -> Vec<EntityId> {
    let group = world
        .get::<UiToggle>(entity)
        .map(|toggle| &toggle.group)
        .filter(|group| checked && !group.is_empty());
    let differs = |&(other, toggle): &(EntityId, &UiToggle)| {
        if other == entity {
            toggle.checked != checked
        } else {
            toggle.checked
                && Some(&toggle.group) == group
                && world.is_in_scene(other) == world.is_in_scene(entity)
        }
    };
    let changed: Vec<_> = if group.is_some() {
        world.all::<UiToggle>().filter(differs).map(|(entity, _)| entity).collect()
    } else {
        let own = world.get::<UiToggle>(entity).map(|toggle| (entity, toggle));
        own.into_iter().filter(differs).map(|(entity, _)| entity).collect()
    };
    for &other in &changed {
        if let Some(toggle) = world.get_mut::<UiToggle>(other) {
            toggle.checked ^= true;
        }
    }
    changed
}

/// Moves a slider as near to a value as its range and its step allow, and says whether that changed it.
pub fn set_slider(slider: &mut UiSlider, value: f32) -> bool {
    let [value, min, max, step] = [value, slider.min, slider.max, slider.step].map(f64::from);
    let step = as_written(slider.step).unwrap_or(step);
    let stepped =
        if step > 0.0 && value < max { min + ((value - min) / step).round() * step } else { value };
    let value = stepped.min(max).max(min) as f32;
    std::mem::replace(&mut slider.value, value) != value
}

/// Converts a step to the `f64` with the same decimal digits, so that three steps of 0.1 make 0.3.
fn as_written(step: f32) -> Option<f64> {
    let mut digits = Cursor::new([0_u8; 32]);
    write!(digits, "{step:e}").ok()?;
    std::str::from_utf8(&digits.get_ref()[..digits.position() as usize]).ok()?.parse().ok()
}

/// Sets a field's text, without control characters and cut to the field's maximum length. Returns
/// whether that changed the field.
pub fn set_text(field: &mut UiTextInput, text: &str) -> bool {
    let text = super::field::fitted(text, field.max_length as usize);
    *std::mem::replace(&mut field.value, text.into()) != *field.value
}

/// A dropdown's options, in order of arrival.
pub fn options(world: &World, dropdown: EntityId) -> impl Iterator<Item = EntityId> {
    let all = world.all_by_arrival::<UiOption>().map(|(entity, _)| entity);
    all.filter(move |&option| owner(world, option).is_some_and(|(owner, _)| owner == dropdown))
}

/// Returns the dropdown that an option belongs to, and the dropdown's child that is or contains the
/// option.
pub(super) fn owner(world: &World, option: EntityId) -> Option<(EntityId, EntityId)> {
    world.with_ancestors(option).find_map(|child| {
        Some((
            world.parent(child).filter(|&parent| world.get::<UiDropdown>(parent).is_some())?,
            child,
        ))
    })
}

/// Shows each dropdown's list only while it is open, and checks only its chosen option.
pub fn settle_dropdowns(world: &mut World) {
    let mut counts = BTreeMap::<EntityId, u32>::new();
    world.visit::<UiOption>(|world, option| {
        let Some((dropdown, list)) = owner(world, option) else { return };
        let Some(&UiDropdown { selected, open, .. }) = world.get(dropdown) else { return };
        let position = counts.entry(dropdown).or_default();
        if let Some(option) = world.get_mut::<UiOption>(option) {
            option.checked = *position == selected;
        }
        *position += 1;
        if world.is_disabled(list) == open {
            _ = world.set_disabled(list, !open);
        }
    });
}
