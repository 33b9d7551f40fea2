//! The overlay in words, for someone who cannot see it.

use std::collections::BTreeMap;

use glam::DVec2;
use gullin_world::components::{
    Orientation, UiButton, UiDropdown, UiOption, UiSlider, UiText, UiTextInput, UiToggle,
};
use gullin_world::{EntityId, World};
use serde::Serialize;

use super::widget::{WidgetKind, Widgets};
use super::{Layout, Placed, Ui, options};

/// A widget, or a text that is part of none, as a screen reader should present it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Description {
    /// A name that is the same for as long as its entity lives.
    pub id: String,
    /// What it is, and its value.
    #[serde(flatten)]
    pub role: Role,
    /// What to call it.
    pub label: String,
    /// Its left, top, width and height, in pixels.
    pub area: [f32; 4],
    /// The pixel to press in order to use it. On a slider, that is where its value is now.
    pub pixel: [f32; 2],
    /// Whether it ignores input.
    pub is_disabled: bool,
    /// Whether it has the focus.
    pub is_focused: bool,
}

/// A kind of element, by its name in WAI-ARIA.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "role", rename_all = "snake_case")]
#[expect(missing_docs, reason = "WAI-ARIA defines these")]
pub enum Role {
    Paragraph,
    Button,
    Checkbox {
        is_checked: bool,
    },
    Radio {
        is_checked: bool,
    },
    Slider {
        min: f32,
        max: f32,
        now: f32,
        is_vertical: bool,
    },
    Combobox {
        is_open: bool,
        value: String,
    },
    Option {
        is_checked: bool,
    },
    /// The selection counts code points.
    Textbox {
        value: String,
        selection: [usize; 2],
    },
}

/// The words that each widget shows.
type Captions = BTreeMap<EntityId, String>;

impl Layout<'_> {
    /// Describes the overlay's texts and widgets, in the order of the entity list. A widget that
    /// another covers, as a dialog's backdrop does, is left out.
    pub fn describe(&mut self, ui: &Ui) -> Vec<Description> {
        let (world, widgets) = (self.world, Widgets::find(self));
        let (mut captions, mut found) = (Captions::new(), Vec::new());
        let is_captioned = |entity: &EntityId| {
            WidgetKind::of(world, *entity).is_some_and(|kind| kind != WidgetKind::Scroll)
        };
        for (entity, text) in world.active::<UiText>() {
            let words = text.words().to_string();
            if words.trim().is_empty() {
                continue;
            }
            if let Some(widget) = world.with_ancestors(entity).find(is_captioned) {
                let caption = captions.entry(widget).or_default();
                *caption = format!("{caption} {words}").trim().to_owned();
            } else {
                let placed = self.place(entity);
                found.push((entity, self.describe_one(entity, Role::Paragraph, words, &placed)));
            }
        }
        for widget in widgets.list.iter().filter(|widget| !widgets.is_covered(world, widget)) {
            let entity = widget.entity;
            let Some((role, label)) = role_of(world, ui, entity, &captions) else { continue };
            // A disabled button that says nothing is a backdrop, which is only there to block presses.
            if widget.is_disabled && role == Role::Button && label.is_empty() {
                continue;
            }
            let label = match world.name(entity) {
                _ if !label.is_empty() => label,
                Some(name) => name.to_owned(),
                None => world.label(entity).to_string(),
            };
            let description = Description {
                is_disabled: widget.is_disabled,
                is_focused: ui.focused == Some(entity),
                ..self.describe_one(entity, role, label, &widget.placed)
            };
            found.push((entity, description));
        }
        found.sort_by_key(|(entity, _)| world.arrival(*entity));
        found.into_iter().map(|(_, description)| description).collect()
    }

    fn describe_one(
        &self,
        entity: EntityId,
        role: Role,
        label: String,
        placed: &Placed,
    ) -> Description {
        let reach = placed.reach();
        let corner = self.screen.to_pixels(placed.centre + reach * DVec2::new(-1.0, 1.0));
        let size = reach * 2.0 * self.screen.unit();
        let mut point = placed.shown_centre();
        if let Role::Slider { min, max, now, is_vertical } = role
            && max > min
        {
            let axis = usize::from(is_vertical);
            // A press on the very edge would miss.
            let from_middle = (f64::from((now - min) / (max - min)) - 0.5).clamp(-0.495, 0.495);
            point += placed.axes()[axis] * placed.size[axis] * from_middle;
        }
        Description {
            id: entity.to_bits().to_string(),
            role,
            label,
            area: [corner.x, corner.y, size.x, size.y].map(|length| length.round() as f32),
            pixel: self.screen.to_pixels(point).floor().as_vec2().into(),
            is_disabled: false,
            is_focused: false,
        }
    }
}

/// A widget's role, and its own `label`. If it has none and its caption is not its value, that is
/// used instead.
fn role_of(
    world: &World,
    ui: &Ui,
    entity: EntityId,
    captions: &Captions,
) -> Option<(Role, String)> {
    let caption_of = |entity| captions.get(&entity).cloned().unwrap_or_default();
    let or = |label: &str, other: String| if label.is_empty() { other } else { label.to_owned() };
    Some(match WidgetKind::of(world, entity)? {
        WidgetKind::Scroll => return None,
        WidgetKind::Button => {
            (Role::Button, or(&world.get::<UiButton>(entity)?.label, caption_of(entity)))
        }
        WidgetKind::Toggle => {
            let toggle = world.get::<UiToggle>(entity)?;
            let is_checked = toggle.checked;
            let role = if toggle.group.is_empty() {
                Role::Checkbox { is_checked }
            } else {
                Role::Radio { is_checked }
            };
            (role, or(&toggle.label, caption_of(entity)))
        }
        WidgetKind::Option => {
            let option = world.get::<UiOption>(entity)?;
            (Role::Option { is_checked: option.checked }, or(&option.label, caption_of(entity)))
        }
        WidgetKind::Slider => {
            let slider = world.get::<UiSlider>(entity)?;
            let is_vertical = slider.orientation == Orientation::Vertical;
            let role =
                Role::Slider { min: slider.min, max: slider.max, now: slider.value, is_vertical };
            (role, or(&slider.label, caption_of(entity)))
        }
        WidgetKind::Dropdown => {
            let dropdown = world.get::<UiDropdown>(entity)?;
            let chosen = options(world, entity).nth(dropdown.selected as usize);
            let chosen = chosen.and_then(|option| world.get::<UiOption>(option));
            let value = or(&caption_of(entity), chosen.map_or("", |option| &option.label).into());
            (Role::Combobox { is_open: dropdown.open, value }, dropdown.label.to_string())
        }
        WidgetKind::Field => {
            let field = world.get::<UiTextInput>(entity)?;
            let role = Role::Textbox {
                value: field.value.to_string(),
                selection: ui.caret(entity, field),
            };
            (role, or(&field.label, field.placeholder.to_string()))
        }
    })
}
