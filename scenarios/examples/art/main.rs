//! Draws every texture of the sample projects: `cargo run --example art`.

mod canvas;
mod lab;
mod meadow;

use std::path::Path;

use gullin_golden::{WriteError, write_png};

fn main() -> Result<(), WriteError> {
    for (project, textures) in [("lab", lab::textures()), ("meadow", meadow::textures())] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(project).join("assets/textures");
        for (name, image) in textures {
            write_png(&folder.join(format!("{name}.png")), &image)?;
        }
    }
    Ok(())
}
