use gullin_decay::{Api, Scope};

use crate::game::Game;

pub(super) fn declare(api: &mut Api<Game>) {
    let scope = api.scope(
        Scope::ENTITY,
        "environment",
        "The entity's `sindri.environment`. A write that is out of range is refused.",
    );
    api.unsupported(scope, "ambient_color ambient_intensity fog");
}
