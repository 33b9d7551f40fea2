//! Everything that a script can reach, declared once.

mod actions;
mod additions;
mod aim;
mod animation;
mod assets;
mod audio;
mod camera;
mod cells;
mod effects;
mod family;
mod fields;
mod gamepad;
mod grid;
mod images;
mod input;
mod lights;
mod maths;
mod orbit;
mod parts;
mod physics;
mod physics3d;
mod pointer;
mod projected;
mod properties;
mod random;
mod records;
mod rotation;
mod run;
mod save;
mod sequence;
mod shapes;
mod support;
mod testing;
mod text;
mod transform;
mod tween;
mod voxels;
mod widget_values;
mod widgets;
mod world;

use std::sync::LazyLock;

use gullin_decay::{Api, Reference};

pub(crate) use pointer::mouse_button_named;
pub(crate) use properties::field_of_member;
pub(crate) use tween::easing_named;

use crate::game::Game;

/// What scripts, scenarios and bots can reach.
pub(crate) static API: LazyLock<Api<Game>> = LazyLock::new(|| {
    let mut api = Api::new();
    maths::declare(&mut api);
    run::declare(&mut api);
    transform::declare(&mut api);
    images::declare(&mut api);
    world::declare(&mut api);
    family::declare(&mut api);
    widget_values::declare(&mut api);
    shapes::declare(&mut api);
    text::declare(&mut api);
    lights::declare(&mut api);
    effects::declare(&mut api);
    camera::declare(&mut api);
    input::declare(&mut api);
    physics::declare(&mut api);
    physics3d::declare(&mut api);
    random::declare(&mut api);
    animation::declare(&mut api);
    sequence::declare(&mut api);
    grid::declare(&mut api);
    aim::declare(&mut api);
    projected::declare(&mut api);
    assets::declare(&mut api);
    tween::declare(&mut api);
    audio::declare(&mut api);
    save::declare(&mut api);
    testing::declare(&mut api);
    // These two come last, because each goes by what has been declared already.
    properties::declare(&mut api);
    additions::mark(&mut api);
    api
});

/// Every member that a script, a scenario or a bot can reach.
pub fn api_reference() -> Reference {
    API.reference()
}
