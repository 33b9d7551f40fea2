//! Hooks for the other tests to add, like those of a scenario's rules.

use gullin_world::components::ComponentType;
use gullin_world::fields::{Field, Meaning};
use gullin_world::{LoadHook, Problems, World};

#[derive(Debug)]
pub(crate) struct NoLayers;

#[derive(Debug)]
pub(crate) struct Reversed;

#[derive(Debug)]
pub(crate) struct SavedAgain;

impl LoadHook for NoLayers {
    fn pins(&self, _: &ComponentType, field: &Field) -> bool {
        field.meaning == Meaning::Layer
    }
}

impl LoadHook for Reversed {
    fn apply(&self, world: &mut World) -> Result<(), Problems> {
        world.reverse_scene();
        Ok(())
    }
}

impl LoadHook for SavedAgain {
    fn apply(&self, world: &mut World) -> Result<(), Problems> {
        world.reload_from_saved()
    }
}
