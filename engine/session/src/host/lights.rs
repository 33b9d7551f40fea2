//! `light2d`, `sight2d` and `Lighting`.

use gullin_decay::{Api, Fault, Scope};
use gullin_sim::Lights;
use gullin_world::components::Light2d;

use super::parts::{Named, Part};
use super::support::point;
use crate::game::Game;

impl Named for Light2d {
    const TYPE: &str = "Light2d";
}

pub(super) fn declare(api: &mut Api<Game>) {
    Part::<Light2d>::declare(
        api,
        "light2d(name)",
        "A `sindri.light2d`. It can be kept and compared.",
    );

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
