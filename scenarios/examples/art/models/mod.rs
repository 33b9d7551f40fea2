//! The sample 3D models.

mod file;
mod lantern;
mod robot;
mod shapes;

use std::path::Path;

use gullin_golden::{WriteError, write_atomically, write_png};

/// Writes every model, and the files that it names, into a folder.
pub(crate) fn write(folder: &Path) -> Result<(), WriteError> {
    write_robot(folder)?;
    let (text, buffer) = lantern::model().into_gltf("lantern.bin");
    write_atomically(&folder.join("lantern.gltf"), text.as_bytes())?;
    write_atomically(&folder.join("lantern.bin"), &buffer)?;
    for (name, image) in lantern::textures() {
        write_png(&folder.join(format!("lantern/{name}.png")), &image)?;
    }
    Ok(())
}

pub(crate) fn write_robot(folder: &Path) -> Result<(), WriteError> {
    write_atomically(&folder.join("robot.glb"), &robot::model().into_glb())
}
