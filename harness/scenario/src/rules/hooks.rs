//! The rules that reach every scene and prefab which a game loads.

use gullin_world::components::ComponentType;
use gullin_world::fields::{Field, Meaning};
use gullin_world::{LoadHook, Problems, World};

/// `delete-layers`. The UI keeps its layers.
#[derive(Debug)]
pub(crate) struct DeleteLayers;

/// `reverse-entities`. Adding it a second time undoes it.
#[derive(Debug)]
pub(super) struct ReverseEntities;

/// `save-reload`.
#[derive(Debug)]
pub(super) struct SaveReload;

impl LoadHook for DeleteLayers {
    fn pins(&self, component: &ComponentType, field: &Field) -> bool {
        field.meaning == Meaning::Layer
            && !component.shows.iter().any(|shown| shown.is_on_overlay())
    }
}

impl LoadHook for ReverseEntities {
    fn apply(&self, world: &mut World) -> Result<(), Problems> {
        world.reverse_scene();
        Ok(())
    }
}

impl LoadHook for SaveReload {
    fn apply(&self, world: &mut World) -> Result<(), Problems> {
        world.reload_from_saved()
    }
}
