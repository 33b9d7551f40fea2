use gullin_world::{EntityId, Problem, World};

/// Why a world cannot be drawn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// This entity is drawn in the world, and no camera looks at it.
    #[error("it is drawn in the world, but the scene has no active camera")]
    MissingWorldCamera(EntityId),
    /// These two entities are both active cameras. The engine never chooses between them.
    #[error("the scene has more than one active camera")]
    MultipleWorldCameras(EntityId, EntityId),
    /// These two entities are both active environments.
    #[error("the scene has more than one active environment")]
    MultipleEnvironments(EntityId, EntityId),
    /// This entity's position or colour is infinite or NaN.
    #[error("its place in the world or its colour is not finite")]
    NotFinite(EntityId),
}

impl DrawError {
    /// Turns the error into a problem that gives its place in the scene file and how to fix it.
    pub fn explain(&self, world: &World) -> Problem {
        let choose =
            |first| format!("remove or disable either this one or `{}`", world.label(first));
        let (entity, code, help) = match *self {
            Self::MissingWorldCamera(entity) => {
                (entity, "MissingWorldCamera", "add one entity with a `sindri.camera`".to_owned())
            }
            Self::MultipleWorldCameras(first, second) => {
                (second, "MultipleWorldCameras", choose(first))
            }
            Self::MultipleEnvironments(first, second) => {
                (second, "MultipleEnvironments", choose(first))
            }
            Self::NotFinite(entity) => {
                (entity, "NotFinite", "check its tint, and its scale and its ancestors'".to_owned())
            }
        };
        world.blame(entity, &["id"], Problem::invalid(self.to_string()).with_code(code).help(help))
    }
}
