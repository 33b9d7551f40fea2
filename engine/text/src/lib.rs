//! Text, from a template to placed glyphs and the distance fields that draw them.
//!
//! It reads only its built-in font and those that it is given, never the system's, and does all its
//! work on the CPU with no hinting, so its results are the same everywhere. It knows no world.
//!
//! ```
//! use gullin_text::{Words, fill_template};
//!
//! let words = Words::rich(&fill_template("[b]{}[/b] of {.1}", &[3.0, 7.25]));
//! assert_eq!(words.to_string(), "3 of 7.3");
//! ```

mod atlas;
mod characters;
mod colour_layers;
mod font;
mod layout;
mod raster;
mod shaping;
mod spacing;
mod template;
mod words;
mod wrapping;

pub use atlas::{Atlas, Picture, SPREAD, TEXELS_PER_EM};
pub use characters::character_edges;
pub use font::{Font, FontError};
pub use layout::{Align, Glyph, Layout, Style, Wrap};
pub use template::fill_template;
pub use words::{Case, Words};

/// The licence of the built-in font, which must go wherever the font does.
pub const FONT_LICENCE: &str = include_str!("../fonts/OFL.txt");
