//! `sprite` and `ui_image`.

use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_world::EntityId;
use gullin_world::components::{Component, Sprite, UiImage};

use super::fields::Field;
use super::{colour, narrow};
use crate::game::Game;

const TINT: &str = "Multiplies each texel, in linear light.";
const LAYER: &str = "Higher is in front. A write is rounded.";

pub(super) fn declare(api: &mut Api<Game>) {
    let image = api.scope(Scope::ENTITY, "ui_image", "The entity's `sindri.ui.image`.");
    colour(api, image, "tint", TINT, image_tint, image_tint_mut);
    api.property(image, "layer", LAYER, image_layer, set_image_layer);

    let doc = "The entity's `sindri.sprite`. If it has only a `sindri.ui.image`, as an old scene's screen \
               sprites do once migrated, `tint` and `layer` reach that instead, with one warning.";
    let sprite = api.scope(Scope::ENTITY, "sprite", doc);
    colour(
        api,
        sprite,
        "tint",
        TINT,
        |game, entity| match is_only_on_screen(game, entity) {
            true => image_tint(game, entity),
            false => Ok(game.component::<Sprite>(entity)?.tint),
        },
        |game, entity| match is_only_on_screen(game, entity) {
            true => image_tint_mut(game, entity),
            false => Ok(&mut game.component_mut::<Sprite>(entity)?.tint),
        },
    );
    api.property(
        sprite,
        "layer",
        LAYER,
        |game, entity| match is_only_on_screen(game, entity) {
            true => image_layer(game, entity),
            false => Ok(game.component::<Sprite>(entity)?.layer.into()),
        },
        |game, entity, layer| match is_only_on_screen(game, entity) {
            true => set_image_layer(game, entity, layer),
            false => set_world_layer::<Sprite>(game, entity, layer, |it| &mut it.layer),
        },
    );
    colour(
        api,
        sprite,
        "color_multiply",
        "Multiplies each texel after the tint.",
        |game, entity| Ok(game.component::<Sprite>(entity)?.color_transform.multiply),
        |game, entity| Ok(&mut game.component_mut::<Sprite>(entity)?.color_transform.multiply),
    );
    colour(
        api,
        sprite,
        "color_offset",
        "Is added last, so it can brighten black art.",
        |game, entity| Ok(game.component::<Sprite>(entity)?.color_transform.offset),
        |game, entity| Ok(&mut game.component_mut::<Sprite>(entity)?.color_transform.offset),
    );
    let params = api.scope(sprite, "shader_params", "The four numbers that its shader is handed.");
    for (at, name) in ["x", "y", "z", "w"].into_iter().enumerate() {
        api.property(
            params,
            name,
            "Its meaning is the shader's.",
            move |game, entity| Ok(f64::from(game.component::<Sprite>(entity)?.shader_params[at])),
            move |game, entity, number| {
                [game.component_mut::<Sprite>(entity)?.shader_params[at]] = narrow([number])?;
                Ok(())
            },
        );
    }
}

/// Whether `sprite` must fall back on the entity's UI image. If so, that is noted for the warning.
#[inline]
fn is_only_on_screen(game: &Game, entity: Handle) -> bool {
    let falls_back = EntityId::from_bits(entity.0).is_some_and(|it| {
        game.world.get::<Sprite>(it).is_none() && game.world.get::<UiImage>(it).is_some()
    });
    if falls_back {
        game.caller.reached_ui_image.set(true);
    }
    falls_back
}

fn image_tint(game: &Game, entity: Handle) -> Result<[f32; 4], Fault> {
    Ok(game.component::<UiImage>(entity)?.tint)
}

fn image_tint_mut(game: &mut Game, entity: Handle) -> Result<&mut [f32; 4], Fault> {
    Ok(&mut game.component_mut::<UiImage>(entity)?.tint)
}

fn image_layer(game: &Game, entity: Handle) -> Result<f64, Fault> {
    Ok(game.component::<UiImage>(entity)?.layer.into())
}

fn set_image_layer(game: &mut Game, entity: Handle, layer: f64) -> Result<(), Fault> {
    game.component_mut::<UiImage>(entity)?.layer = Field::stored(layer)?;
    Ok(())
}

/// Declares the `layer` of something else that is drawn in the world.
pub(super) fn declare_layer<T: Component>(
    api: &mut Api<Game>,
    scope: Scope,
    read: fn(&T) -> i32,
    place: fn(&mut T) -> &mut i32,
) {
    api.property(
        scope,
        "layer",
        LAYER,
        move |game, entity| Ok(read(game.component(entity)?).seen()),
        move |game, entity, layer| set_world_layer(game, entity, layer, place),
    );
}

fn set_world_layer<T: Component>(
    game: &mut Game,
    entity: Handle,
    layer: f64,
    place: fn(&mut T) -> &mut i32,
) -> Result<(), Fault> {
    let (layer, ignored) = (i32::stored(layer)?, game.ignore_layer_writes);
    let own = place(game.component_mut(entity)?);
    if !ignored {
        *own = layer;
    }
    game.influence.layer_written |= layer != 0;
    Ok(())
}
