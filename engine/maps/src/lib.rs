//! Maps to and from other tools: [`import_tiled`] and [`export_pixelroot32`]. Neither writes a file.

mod pixelroot32;
mod tiled;

pub use self::pixelroot32::{Export, export_pixelroot32};
pub use self::tiled::{Import, import_tiled};

/// A name as it is or, if that is taken, with the first number that makes it free.
fn unique(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let numbered = (2_u64..).map(|number| format!("{wanted}_{number}"));
    std::iter::once(wanted.to_owned())
        .chain(numbered)
        .find(|name| !is_taken(name))
        .unwrap_or_default()
}
