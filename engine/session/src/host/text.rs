//! `world_text`, and the `Ui` calls that fill labels and bars.

use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_world::EntityId;
use gullin_world::components::{Text as WorldText, UiImage, UiText};

use super::fields::Field;
use super::images;
use super::support::Text;
use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>) {
    let scope = api.scope(Scope::ENTITY, "world_text", "The entity's `sindri.text`. ");
    images::declare_layer::<WorldText>(api, scope, |text| text.layer, |text| &mut text.layer);

    let ui = api.scope(
        Scope::GLOBAL,
        "Ui",
        "Labels and [widgets](ui.md). A label is an entity with a `sindri.ui.text` or a `sindri.text`.",
    );
    api.command(
        ui,
        "set_text(label, text)",
        "Replaces its template.",
        |game, (entity, text): (Handle, Text)| {
            *label(game, entity)?.0 = text;
            game.warn_of_missing_characters(game.entity(entity)?);
            Ok(())
        },
    );
    api.command(
        ui,
        "set_number(label, value)",
        "Fills its first slot.",
        |game, (entity, value)| fill_slots(game, entity, &[value]),
    );
    api.command(
        ui,
        "set_numbers(label, first, second)",
        "Fills its first two.",
        |game, (entity, first, second)| fill_slots(game, entity, &[first, second]),
    );
    api.command(
        ui,
        "set_fill(bar, amount)",
        "How much of a `sindri.ui.image` shows, clamped to 0..1.",
        |game, (bar, amount)| {
            game.component_mut::<UiImage>(bar)?.fill.amount = f32::stored(amount)?.clamp(0.0, 1.0);
            Ok(())
        },
    );
    super::widgets::declare(api, ui);
}

/// What a label shows.
pub(super) fn words(game: &Game, entity: Handle) -> Result<Text, Fault> {
    let words = game
        .component(entity)
        .map(UiText::words)
        .or_else(|_| game.component(entity).map(WorldText::words));
    words.map(|words| words.to_string().into()).map_err(|_| is_no_label(game, entity))
}

/// Fills a label's number slots. A NaN or an infinity is kept, and is shown as it is.
fn fill_slots(game: &mut Game, entity: Handle, numbers: &[f64]) -> Result<(), Fault> {
    let (_, values) = label(game, entity)?;
    values.clear();
    values.extend(numbers);
    Ok(())
}

fn label(game: &mut Game, entity: Handle) -> Result<(&mut Text, &mut Vec<f64>), Fault> {
    if game.world.get::<UiText>(game.entity(entity)?).is_some() {
        return game.component_mut::<UiText>(entity).map(|text| (&mut text.text, &mut text.values));
    }
    game.component::<WorldText>(entity).map_err(|_| is_no_label(game, entity))?;
    game.component_mut::<WorldText>(entity).map(|text| (&mut text.text, &mut text.values))
}

impl Game {
    /// Warns if a label's font lacks some of its characters. The same warning is given only once.
    pub(crate) fn warn_of_missing_characters(&mut self, entity: EntityId) {
        let warning = match self.world.get::<UiText>(entity) {
            Some(text) => text.missing_characters(),
            None => self.world.get::<WorldText>(entity).and_then(WorldText::missing_characters),
        };
        if let Some(warning) = warning {
            let key = warning.message().to_owned();
            self.report_once(key, self.world.blame(entity, &["components"], warning));
        }
    }
}

fn is_no_label(game: &Game, entity: Handle) -> Fault {
    game.lacks(entity, "sindri.ui.text` or `sindri.text")
}
