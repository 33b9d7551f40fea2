//! `light2d`, `sight2d` and `Lighting`.

use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_sim::Lights;
use gullin_world::components::{Light2d, Sight2d};

use super::fields::declare_fields;
use super::parts::{Named, Part};
use super::support::point;
use crate::game::Game;

impl Named for Light2d {
    const TYPE: &str = "Light2d";
}

pub(super) fn declare(api: &mut Api<Game>) {
    let light = Part::<Light2d>::declare(
        api,
        "light2d(name)",
        "A `sindri.light2d`. It can be kept and compared.",
    );
    declare_fields::<Part<Light2d>, Light2d>(api, light);
    let doc = "The entity's `sindri.sight2d`. A write that is out of range is refused.";
    let sight = api.scope(Scope::ENTITY, "sight2d", doc);
    declare_fields::<Handle, Sight2d>(api, sight);

    let doc = "The scene must have its lighting on. The camera makes no difference.";
    let scope = api.scope(Scope::GLOBAL, "Lighting", doc);
    let doc = "Whether no occluder's edge crosses the way. One that only touches it does not.";
    api.query(scope, "visible(from, to)", doc, |game, (from, to)| {
        Ok(lights(game)?.is_clear(point(from)?, point(to)?))
    });
    let doc = "The luminance of the ambient and every light, with hard shadows and without flicker, clouds or sight. A whole white light gives 1.";
    api.query(scope, "level(point)", doc, |game, (at,)| Ok(lights(game)?.level(point(at)?)));
}

pub(super) fn lights(game: &Game) -> Result<Lights<'_>, Fault> {
    Lights::of(&game.world).ok_or_else(|| {
        Fault::host("the scene is not lit; set `lighting_2d.enabled` in its `sindri.environment`")
    })
}
