//! Maps to and from other tools: [`import_tiled`] and [`export_pixelroot32`]. Neither writes a file.

mod pixelroot32;
mod tiled;

pub use self::pixelroot32::{Export, export_pixelroot32};
pub use self::tiled::{Import, import_tiled};
