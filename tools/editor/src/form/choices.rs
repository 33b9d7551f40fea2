//! What a form's pickers offer.

use gullin_world::components::{PhysicsWorld, PhysicsWorld3d};
use gullin_world::fields::AssetKind;
use gullin_world::{FileKind, World};

use crate::project::Project;

/// The references that a field for this kind of asset could hold.
pub(crate) fn assets(project: &Project, kind: AssetKind) -> Vec<String> {
    if kind == AssetKind::Texture {
        return textures(project);
    }
    let files = project.files.iter().filter(|id| id.kind().is_some_and(|own| kind.admits(own)));
    let built_in = (kind == AssetKind::TileSet).then_some("builtin:blocks");
    files.map(|id| id.as_str()).chain(built_in).map(str::to_owned).collect()
}

/// Each image, followed by its sprites.
fn textures(project: &Project) -> Vec<String> {
    let mut all = Vec::new();
    for image in project.files.iter().filter(|id| id.kind().is_some_and(FileKind::is_texture)) {
        all.push(image.to_string());
        all.extend(
            project
                .sheet_of(image)
                .iter()
                .flat_map(|sheet| sheet.names())
                .map(|name| format!("{image}#{name}")),
        );
    }
    all.push("procedural:checkerboard".to_owned());
    all
}

pub(crate) fn entities(world: &World) -> Vec<String> {
    world.in_scene().filter_map(|entity| world.scene_id(entity)).map(str::to_owned).collect()
}

/// The name of each physics layer that a component with this title means, from the lowest bit.
pub(super) fn layer_names(world: Option<&World>, title: &str) -> Vec<String> {
    let Some(world) = world else { return Vec::new() };
    let flat = world.active::<PhysicsWorld>().next().map(|(_, physics)| physics.layers.to_vec());
    let solid = world.active::<PhysicsWorld3d>().next().map(|(_, physics)| physics.layers.to_vec());
    if title.contains("3D") || title.contains("orbit") { solid } else { flat }.unwrap_or_default()
}
