//! Everything that a script can reach, declared once.

mod animation;
mod cells;
mod grid;
mod images;
mod input;
mod maths;
mod random;
mod run;
mod testing;
mod transform;
mod world;

use std::sync::LazyLock;

use gullin_decay::{Api, Fault, Handle, Scope};
use gullin_world::EntityId;
use gullin_world::components::Component;

use crate::game::Game;

type Text = std::sync::Arc<str>;

/// What a game's scripts can reach.
pub(crate) static API: LazyLock<Api<Game>> = LazyLock::new(|| for_games(run::declare_print));

/// What a scenario's own Decay can.
pub(crate) static SCENARIO_API: LazyLock<Api<Game>> = LazyLock::new(|| {
    for_games(|api| {
        run::declare_print(api);
        testing::declare(api);
    })
});

/// What a bot can.
pub(crate) static BOT_API: LazyLock<Api<Game>> = LazyLock::new(|| {
    for_games(|api| {
        api.forbid_changes("a bot can only give input, with `Bot.hold`");
        run::declare_print(api);
        testing::declare(api);
        testing::declare_for_bots(api);
    })
});

fn for_games(and_then: fn(&mut Api<Game>)) -> Api<Game> {
    let mut api = Api::new();
    maths::declare(&mut api);
    run::declare(&mut api);
    transform::declare(&mut api);
    images::declare(&mut api);
    world::declare(&mut api);
    input::declare(&mut api);
    random::declare(&mut api);
    animation::declare(&mut api);
    grid::declare(&mut api);
    api.unsupported(Scope::ENTITY, "shape world_text light2d light environment particles");
    api.unsupported(
        Scope::GLOBAL,
        "Action Aim Audio Camera Effects Gamepad Gesture Lighting Physics Physics3d Pointer
         Profiles Save Scene Sequence Stick Touch Tween Ui Viewport",
    );
    and_then(&mut api);
    api
}

/// Every member that a script, a scenario or a bot can reach, as Markdown.
pub fn api_reference() -> String {
    BOT_API.reference()
}

impl Game {
    /// The entity that a handle names, which must still exist.
    #[inline]
    fn entity(&self, handle: Handle) -> Result<EntityId, Fault> {
        let entity =
            EntityId::from_bits(handle.0).ok_or_else(|| Fault::host("the entity is null"))?;
        let gone = || Fault::host("the entity no longer exists; `World.exists` tells");
        self.world.exists(entity).then_some(entity).ok_or_else(gone)
    }

    #[inline]
    fn component<T: Component>(&self, handle: Handle) -> Result<&T, Fault> {
        let entity = self.entity(handle)?;
        let lacks =
            || Fault::host(format!("entity `{}` has no `{}`", self.world.label(entity), T::KEY));
        self.world.get(entity).ok_or_else(lacks)
    }

    #[inline]
    fn component_mut<T: Component>(&mut self, handle: Handle) -> Result<&mut T, Fault> {
        self.component::<T>(handle)?;
        Ok(self.world.get_mut(self.entity(handle)?).expect("it was just found"))
    }
}

/// Scripts count in 64 bits and the engine stores 32. This is where the two meet.
#[inline]
fn narrow<const N: usize>(numbers: [f64; N]) -> Result<[f32; N], Fault> {
    let narrowed = numbers.map(|number| number as f32);
    match narrowed.iter().position(|number| !number.is_finite()) {
        None => Ok(narrowed),
        Some(at) => Err(Fault::host(format!(
            "expected a finite number that fits in 32 bits, found {}",
            numbers[at]
        ))),
    }
}
