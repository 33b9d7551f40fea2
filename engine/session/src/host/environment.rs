use gullin_decay::{Api, Handle, Scope};
use gullin_world::components::Environment;

use super::fields::declare_fields;
use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>) {
    let scope = api.scope(
        Scope::ENTITY,
        "environment",
        "The entity's `sindri.environment`. A write that is out of range is refused.",
    );
    declare_fields::<Handle, Environment>(api, scope);
    api.unsupported(scope, "ambient_color ambient_intensity fog");
}
