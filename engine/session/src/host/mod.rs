//! Everything that a script can reach, declared once.

mod actions;
mod animation;
mod assets;
mod audio;
mod camera;
mod cells;
mod effects;
mod environment;
mod fields;
mod gamepad;
mod grid;
mod images;
mod input;
mod lights;
mod maths;
mod parts;
mod physics;
mod pointer;
mod projected;
mod random;
mod rotation;
mod run;
mod save;
mod sequence;
mod shapes;
mod testing;
mod text;
mod transform;
mod tween;
mod widgets;
mod world;

use std::sync::LazyLock;

use glam::DVec2;
use gullin_decay::{Api, Fault, Handle, Reference, Scope};
use gullin_world::EntityId;
use gullin_world::components::Component;

pub(crate) use assets::{PREFAB, PROFILE};
pub(crate) use audio::clip_id;
pub(crate) use pointer::mouse_button_named;
pub(crate) use tween::easing_named;

use crate::game::Game;
use crate::scripts::Seat;

type Text = std::sync::Arc<str>;

/// What scripts, scenarios and bots can reach.
pub(crate) static API: LazyLock<Api<Game>> = LazyLock::new(|| {
    let mut api = Api::new();
    maths::declare(&mut api);
    run::declare(&mut api);
    transform::declare(&mut api);
    images::declare(&mut api);
    world::declare(&mut api);
    shapes::declare(&mut api);
    text::declare(&mut api);
    lights::declare(&mut api);
    effects::declare(&mut api);
    environment::declare(&mut api);
    camera::declare(&mut api);
    input::declare(&mut api);
    physics::declare(&mut api);
    random::declare(&mut api);
    animation::declare(&mut api);
    sequence::declare(&mut api);
    grid::declare(&mut api);
    projected::declare(&mut api);
    assets::declare(&mut api);
    tween::declare(&mut api);
    audio::declare(&mut api);
    save::declare(&mut api);
    testing::declare(&mut api);
    api.unsupported(Scope::ENTITY, "light sight2d");
    api.unsupported(Scope::GLOBAL, "Aim Physics3d");
    api.unsupported_types(
        "RayHit3d CharacterMotion3d
         CharacterMovement3d CharacterCollision3d CharacterCarry3d",
    );
    api
});

/// Every member that a script, a scenario or a bot can reach.
pub fn api_reference() -> Reference {
    API.reference()
}

/// What the engine has refused to do, as a script's error.
fn refusal(problem: gullin_world::Problem) -> Fault {
    Fault::host(problem.summary())
}

#[inline]
fn handle(entity: EntityId) -> Handle {
    Handle(entity.to_bits())
}

impl Game {
    /// The entity that a handle names, which must still exist.
    #[inline]
    pub(crate) fn entity(&self, handle: Handle) -> Result<EntityId, Fault> {
        let entity =
            EntityId::from_bits(handle.0).ok_or_else(|| Fault::host("the entity is null"))?;
        let gone = || Fault::host("the entity no longer exists; `World.exists` tells");
        self.world.exists(entity).then_some(entity).ok_or_else(gone)
    }

    /// The script that is calling.
    fn seat(&self) -> Result<Seat, Fault> {
        self.caller.seat.ok_or_else(|| Fault::host("only a script on an entity can do this"))
    }

    /// A store knows whose each value is, so a stale handle finds nothing.
    #[inline]
    fn component<T: Component>(&self, handle: Handle) -> Result<&T, Fault> {
        EntityId::from_bits(handle.0)
            .and_then(|entity| self.world.get(entity))
            .ok_or_else(|| self.lacks(handle, T::KEY))
    }

    #[inline]
    fn component_mut<T: Component>(&mut self, handle: Handle) -> Result<&mut T, Fault> {
        self.component::<T>(handle)?;
        Ok(EntityId::from_bits(handle.0)
            .and_then(|entity| self.world.get_mut(entity))
            .expect("it was just found"))
    }

    #[cold]
    fn lacks(&self, handle: Handle, key: &str) -> Fault {
        self.entity(handle).map_or_else(
            |fault| fault,
            |entity| Fault::host(format!("entity `{}` has no `{key}`", self.world.label(entity))),
        )
    }
}

/// Declares a colour that is stored as four 32-bit channels.
fn colour(
    api: &mut Api<Game>,
    scope: Scope,
    name: &'static str,
    doc: &'static str,
    get: impl Fn(&Game, Handle) -> Result<[f32; 4], Fault> + Send + Sync + 'static,
    place: impl Fn(&mut Game, Handle) -> Result<&mut [f32; 4], Fault> + Copy + Send + Sync + 'static,
) {
    api.property_by_parts(
        scope,
        name,
        doc,
        move |game, entity| Ok(get(game, entity)?.map(f64::from)),
        move |game, entity, colour| {
            place(game, entity).and_then(|channels| narrow(colour).map(|it| *channels = it))
        },
        move |game, entity, at, number| {
            place(game, entity)
                .and_then(|channels| narrow([number]).map(|[it]| channels[at % 4] = it))
        },
    );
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

/// It must fit in 32 bits, but is used as it is.
fn point(numbers: [f64; 2]) -> Result<DVec2, Fault> {
    narrow(numbers).map(|_| numbers.into())
}
