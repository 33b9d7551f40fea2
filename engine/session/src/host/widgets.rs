//! The `Ui` calls about layout and widgets.

use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_sim::ui::{self, Layout, Placed, Ui};
use gullin_world::EntityId;
use gullin_world::components::{UiButton, UiDropdown, UiScroll, UiSlider, UiTextInput, UiToggle};

use super::fields::Field;
use super::support::Text;
use super::widget_values::{select, set_checked};
use crate::game::Game;

const MOST_CLASSES: usize = 256;
const LONGEST_CLASS: usize = 256;

pub(super) fn declare(api: &mut Api<Game>, scope: Scope) {
    let mut state = |signature, doc, read: fn(&Ui, EntityId) -> bool| {
        api.query(scope, signature, doc, move |game, (handle,)| {
            let entity = game.entity(handle)?;
            let is_not_one = || {
                Fault::host(format!(
                    "entity `{}` is not a widget, such as a `sindri.ui.button`",
                    game.world.label(entity)
                ))
            };
            ui::is_widget(&game.world, entity)
                .then(|| read(&game.sim.ui, entity))
                .ok_or_else(is_not_one)
        });
    };
    state(
        "is_pressed(button)",
        "True for the step in which a click or a key completes a press.",
        |ui, entity| ui.pressed.contains(&entity),
    );
    state("is_held(button)", "Whether a press is resting on it.", |ui, entity| {
        ui.held.contains(&entity)
    });
    state("is_hovered(button)", "Whether the pointer is on it.", |ui, entity| {
        ui.hovered == Some(entity)
    });
    state("is_focused(element)", "Whether keys and pads work it.", |ui, entity| {
        ui.focused == Some(entity)
    });
    state(
        "changed(element)",
        "True for the step in which the person changes its value.",
        |ui, entity| ui.changed.contains(&entity),
    );
    api.query_rearranging(
        scope,
        "position(element)",
        "Its middle, in the overlay's units.",
        |game, (element,)| Ok(placed(game, element)?.centre.to_array()),
    );
    api.query_rearranging(
        scope,
        "size(element)",
        "Its size, after any layout.",
        |game, (element,)| Ok(placed(game, element)?.size.to_array()),
    );
    let doc = "How far a press that began on it has moved in this step, in the overlay's units.";
    api.query(scope, "drag(element)", doc, |game, (element,)| {
        let entity = game.entity(element)?;
        let own = game.sim.ui.dragged.iter().filter(|(dragged, _)| *dragged == entity);
        Ok(own.fold(glam::DVec2::ZERO, |all, (_, by)| all + *by).to_array())
    });
    let doc = "Disables a button, or enables it.";
    api.command(scope, "set_disabled(button, disabled)", doc, |game, (button, disabled)| {
        game.component_mut::<UiButton>(button)?.disabled = disabled;
        Ok(())
    });
    let doc = "Gives any entity a class for [stylesheets](styles.md), or takes it away.";
    api.command(
        scope,
        "set_class(element, class, on)",
        doc,
        |game, (element, class, on): (Handle, Text, bool)| {
            if class.is_empty() || class.contains(char::is_whitespace) {
                return Err(Fault::host(format!("a class is one word, and `{class:.80}` is not")));
            }
            let entity = game.entity(element)?;
            if on
                && (class.len() > LONGEST_CLASS || game.world.classes(entity).len() >= MOST_CLASSES)
            {
                return Err(Fault::host(format!(
                    "an entity may have {MOST_CLASSES} classes of {LONGEST_CLASS} bytes"
                )));
            }
            if class.contains('.') {
                let problem = gullin_world::Problem::warning(format!(
                    "no selector can name the class `{class}`"
                ));
                game.report_once(
                    format!("class {class}"),
                    problem.help("give `Ui.set_class` the name without its dot"),
                );
            }
            game.world.set_class(entity, &class, on);
            Ok(())
        },
    );
    choices(api, scope);
    fields(api, scope);
    api.query(scope, "scroll_offset(scroll)", "How far up its content is.", |game, (handle,)| {
        game.component::<UiScroll>(handle)?;
        laid_out(game, handle, |layout, entity| f64::from(layout.scrolled(entity)))
    });
    api.command(
        scope,
        "set_scroll_offset(scroll, offset)",
        "Clamped to its content.",
        |game, (handle, offset)| {
            game.component_mut::<UiScroll>(handle)?.offset = f32::stored(offset)?
                .min(laid_out(game, handle, |layout, entity| layout.travel(entity))?)
                .max(0.0);
            Ok(())
        },
    );
}

fn choices(api: &mut Api<Game>, scope: Scope) {
    api.query(scope, "slider_value(slider)", "Its value.", |game, (slider,)| {
        let value = game
            .component::<UiSlider>(slider)
            .map(|slider| slider.value.min(slider.max).max(slider.min))?;
        Ok(super::support::shortest_decimal(value))
    });
    api.command(
        scope,
        "set_slider_value(slider, value)",
        "As near as its range and its step allow.",
        |game, (slider, value)| {
            ui::set_slider(game.component_mut(slider)?, f32::stored(value)?);
            Ok(())
        },
    );
    api.query(scope, "slider_changed(slider)", "The same as `changed`.", |game, (slider,)| {
        game.component::<UiSlider>(slider)?;
        Ok(game.sim.ui.changed.contains(&game.entity(slider)?))
    });
    api.query(scope, "is_checked(toggle)", "Whether it is on.", |game, (toggle,)| {
        Ok(game.component::<UiToggle>(toggle)?.checked)
    });
    api.command(
        scope,
        "set_checked(toggle, checked)",
        "Checking one unchecks the rest of its group.",
        |game, (toggle, checked)| set_checked(game, toggle, checked),
    );
    api.query(scope, "selected(dropdown)", "The chosen option, from 0.", |game, (dropdown,)| {
        Ok(f64::from(game.component::<UiDropdown>(dropdown)?.selected))
    });
    api.command(
        scope,
        "set_selected(dropdown, index)",
        "One that it does not have is an error.",
        |game, (dropdown, index)| select(game, dropdown, index),
    );
    api.query(scope, "is_open(dropdown)", "Whether its list is showing.", |game, (dropdown,)| {
        Ok(game.component::<UiDropdown>(dropdown)?.open)
    });
}

fn fields(api: &mut Api<Game>, scope: Scope) {
    api.query(scope, "input_text(input)", "What a text field holds.", |game, (input,)| {
        Ok(game.component::<UiTextInput>(input)?.value.clone())
    });
    api.command(
        scope,
        "set_input_text(input, text)",
        "As much as its `max_length` allows, on one line.",
        |game, (input, text): (Handle, Text)| {
            ui::set_text(game.component_mut(input)?, &text);
            Ok(())
        },
    );
    api.query(
        scope,
        "submitted(input)",
        "True for the step in which Enter is pressed in it.",
        |game, (input,)| {
            game.component::<UiTextInput>(input)?;
            Ok(game.sim.ui.submitted == Some(game.entity(input)?))
        },
    );
    let mut position = |signature, doc, choose: fn([usize; 2]) -> usize| {
        api.query(scope, signature, doc, move |game, (input,)| {
            Ok(choose(game.sim.ui.caret(game.entity(input)?, game.component(input)?)) as f64)
        });
    };
    position("caret(input)", "In characters.", |[_, caret]| caret);
    position("selection_start(input)", "The caret, if nothing is selected.", |[anchor, caret]| {
        anchor.min(caret)
    });
    position("selection_end(input)", "The caret, if nothing is selected.", |[anchor, caret]| {
        anchor.max(caret)
    });
}

/// Where an element is as a person sees it, passing styles included.
fn placed(game: &mut Game, handle: Handle) -> Result<Placed, Fault> {
    let were_hidden = game.world.show_passing_styles();
    let placed = placed_now(game, handle);
    if were_hidden {
        game.world.hide_passing_styles();
    }
    placed
}

fn placed_now(game: &Game, handle: Handle) -> Result<Placed, Fault> {
    laid_out(game, handle, |layout, entity| {
        let fail = |cause| {
            Err(Fault::host(format!(
                "entity `{}` is not laid out, because it {cause}",
                game.world.label(entity)
            )))
        };
        match (game.world.is_active(entity), layout.is_element(entity)) {
            (false, _) => fail("is switched off"),
            (_, false) => fail("is no widget, and draws nothing on the overlay"),
            _ => Ok(layout.place(entity)),
        }
    })?
}

fn laid_out<T>(
    game: &Game,
    handle: Handle,
    read: impl FnOnce(&mut Layout<'_>, EntityId) -> T,
) -> Result<T, Fault> {
    game.entity(handle).map(|entity| game.laid_out(|layout| read(layout, entity)))
}
