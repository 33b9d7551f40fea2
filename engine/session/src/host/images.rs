//! `sprite` and `ui_image`.
//!
//! These are not plain properties from the field table. Some have another name than their field, a
//! write to `layer` is noted for the rules, and scripts write tints often enough to need a direct path.

use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_world::components::{Component, Sprite, UiImage};

use super::fields::Field;
use super::support::{colour, narrow};
use crate::game::Game;

const TINT: &str = "Multiplies each texel, in linear light.";
const LAYER: &str = "Higher is in front. A write is rounded.";

pub(super) fn declare(api: &mut Api<Game>) {
    let image = api.scope(Scope::ENTITY, "ui_image", "The entity's `sindri.ui.image`.");
    colour(api, image, "tint", TINT, image_tint, image_tint_mut);
    api.property(image, "layer", LAYER, image_layer, set_image_layer);

    let sprite = api.scope(Scope::ENTITY, "sprite", "The entity's `sindri.sprite`.");
    colour(
        api,
        sprite,
        "tint",
        TINT,
        |game, entity| Ok(sprite_of(game, entity)?.tint),
        |game, entity| Ok(&mut sprite_mut(game, entity)?.tint),
    );
    api.property(
        sprite,
        "layer",
        LAYER,
        |game, entity| Ok(f64::from(sprite_of(game, entity)?.layer)),
        |game, entity, layer| {
            sprite_of(game, entity)?;
            set_world_layer::<Sprite>(game, entity, layer, |sprite| &mut sprite.layer)
        },
    );
    colour(
        api,
        sprite,
        "color_multiply",
        "Multiplies each texel after the tint.",
        |game, entity| Ok(sprite_of(game, entity)?.color_transform.multiply),
        |game, entity| Ok(&mut sprite_mut(game, entity)?.color_transform.multiply),
    );
    colour(
        api,
        sprite,
        "color_offset",
        "Is added last, so it can brighten black art.",
        |game, entity| Ok(sprite_of(game, entity)?.color_transform.offset),
        |game, entity| Ok(&mut sprite_mut(game, entity)?.color_transform.offset),
    );
    let params = api.scope(sprite, "shader_params", "The four numbers that its shader is handed.");
    for (at, name) in ["x", "y", "z", "w"].into_iter().enumerate() {
        api.property(
            params,
            name,
            "Its meaning is the shader's.",
            move |game, entity| Ok(f64::from(sprite_of(game, entity)?.shader_params[at])),
            move |game, entity, number| {
                [sprite_mut(game, entity)?.shader_params[at]] = narrow([number])?;
                Ok(())
            },
        );
    }
}

#[inline]
fn sprite_of(game: &Game, entity: Handle) -> Result<&Sprite, Fault> {
    game.component(entity).map_err(|fault| no_sprite(game, entity, fault))
}

#[inline]
fn sprite_mut(game: &mut Game, entity: Handle) -> Result<&mut Sprite, Fault> {
    sprite_of(game, entity)?;
    game.component_mut(entity)
}

/// Says what to write instead, if the entity that has no sprite has a UI image.
#[cold]
fn no_sprite(game: &Game, entity: Handle, fault: Fault) -> Fault {
    match game.entity(entity) {
        Ok(entity) if game.world.get::<UiImage>(entity).is_some() => Fault::host(format!(
            "entity `{}` has no `sindri.sprite`; to reach its `sindri.ui.image`, write \
             `ui_image.tint` or `ui_image.layer`",
            game.world.label(entity)
        )),
        _ => fault,
    }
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
    let (layer, ignored) = (i32::stored(layer)?, game.world.is_pinned(T::KEY, "layer"));
    let own = place(game.component_mut(entity)?);
    if !ignored {
        *own = layer;
    }
    game.influence.layer_written |= layer != 0;
    Ok(())
}
