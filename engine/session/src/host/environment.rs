use gullin_decay::{Api, Handle, Scope};
use gullin_world::components::Environment;

use super::fields::fields;
use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>) {
    let scope = api.scope(
        Scope::ENTITY,
        "environment",
        "The entity's `sindri.environment`. A write that is out of range is refused.",
    );
    fields!(api, scope, Handle, Environment; background: "The colour behind everything.",);
    api.unsupported(scope, "ambient_color ambient_intensity fog");

    let grade = api.scope(scope, "post_process", "");
    fields!(api, grade, Handle, Environment[post_process];
        exposure: "In stops, from −8 to 8.",
        contrast: "From 0 to 4.",
        saturation: "From 0 to 4.",
        vignette: "From 0 to 1.",
    );
    let bloom = api.scope(scope, "bloom", "");
    fields!(api, bloom, Handle, Environment[bloom];
        enabled: "Whether bright colours glow.",
        threshold: "How bright.",
        knee: "How gently that starts, from 0.0001 to 1.",
        intensity: "Multiplies the glow.",
    );
}
