//! The properties that hold a widget's value. A write follows the same rules as the `Ui` call for it,
//! so these are not plain properties from the field table.

use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_sim::ui;
use gullin_world::components::{UiDropdown, UiSlider, UiTextInput, UiToggle};

use super::fields::Field;
use super::support::Text;
use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>) {
    let toggle = api.scope(Scope::ENTITY, "ui_toggle", "The entity's `sindri.ui.toggle`.");
    api.property(
        toggle,
        "checked",
        "Whether it is on. Checking one unchecks the rest of its group.",
        |game, toggle: Handle| Ok(game.component::<UiToggle>(toggle)?.checked),
        set_checked,
    );
    let slider = api.scope(Scope::ENTITY, "ui_slider", "The entity's `sindri.ui.slider`.");
    api.property(
        slider,
        "value",
        "Its value. A write goes as near as its range and its step allow.",
        |game, slider: Handle| Ok(game.component::<UiSlider>(slider)?.value.seen()),
        |game, slider, value| {
            ui::set_slider(game.component_mut(slider)?, f32::stored(value)?);
            Ok(())
        },
    );
    let input = api.scope(Scope::ENTITY, "ui_text_input", "The entity's `sindri.ui.text_input`.");
    api.property(
        input,
        "value",
        "The text that it holds. A write keeps as much as `max_length` allows, on one line.",
        |game, input: Handle| Ok(game.component::<UiTextInput>(input)?.value.clone()),
        |game, input, text: Text| {
            ui::set_text(game.component_mut(input)?, &text);
            Ok(())
        },
    );
    let dropdown = api.scope(Scope::ENTITY, "ui_dropdown", "The entity's `sindri.ui.dropdown`.");
    api.property(
        dropdown,
        "selected",
        "The position of the chosen option, from 0. One that it does not have is an error.",
        |game, dropdown: Handle| Ok(f64::from(game.component::<UiDropdown>(dropdown)?.selected)),
        select,
    );
}

/// Turns a toggle on or off. Turning one on turns the rest of its group off.
pub(super) fn set_checked(game: &mut Game, toggle: Handle, checked: bool) -> Result<(), Fault> {
    let entity = game.component::<UiToggle>(toggle).and(game.entity(toggle))?;
    ui::set_checked(&mut game.world, entity, checked);
    Ok(())
}

/// Chooses one of a dropdown's options.
pub(super) fn select(game: &mut Game, dropdown: Handle, index: f64) -> Result<(), Fault> {
    let count = ui::options(&game.world, game.entity(dropdown)?).count() as u32;
    let position = (0..count).find(|position| f64::from(*position) == index);
    game.component_mut::<UiDropdown>(dropdown)?.selected = position.ok_or_else(|| {
        Fault::host(format!("it has {count} options, counted from 0, so none is number {index}"))
    })?;
    ui::settle_dropdowns(&mut game.world);
    Ok(())
}
