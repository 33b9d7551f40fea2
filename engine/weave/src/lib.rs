//! Weave, a small CSS for game menus. This crate parses stylesheets, matches their selectors against
//! any [`Tree`], and works out which value each property has. It knows nothing of worlds.
//!
//! ```
//! use gullin_weave::{Property, Stylesheet};
//!
//! let read = &mut |_: &str| Some("button { padding: 4px 8px }".into());
//! let sheet = Stylesheet::compose("ui/menu.weave", read)?;
//! let last = sheet.rules()[0].declarations().last().unwrap();
//! assert_eq!((last.property, &*last.text), (Property::PaddingLeft, "8px"));
//! # Ok::<(), gullin_weave::Error>(())
//! ```

mod block;
mod cascade;
mod declaration;
mod error;
mod imports;
mod media;
mod motion;
mod parse;
mod property;
mod selector;
mod sheet;
mod shorthand;
mod source;
mod value;
mod variables;

pub use cascade::{Cascade, Style};
pub use declaration::{Declaration, Origin};
pub use error::{Error, ErrorKind, Location, Warning, WarningKind};
pub use motion::{Easing, Motion};
pub use property::Property;
pub use selector::{Change, Matcher, Reach, Selector, Siblings, State, Tree};
pub use sheet::{Rule, Stylesheet};
pub use value::{InvalidValue, Length, Shadow, Track, Value, to_linear};

/// How deeply brackets, `@media` blocks and imports may nest.
const MOST_NESTING: usize = 32;
/// The most declarations in a sheet with its imports. Each counts once for every selector, or time
/// in an animation, that it is written under, because it costs that much to apply.
const MOST_DECLARATIONS: usize = 100_000;
/// The most names of variables in a sheet with its imports. Each may fill in to a long text.
const MOST_VARIABLES: usize = 1024;
