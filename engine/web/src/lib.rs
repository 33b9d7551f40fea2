//! Plays an exported game on a canvas.
//!
//! The scripts in `page/` download the game, and turn the browser's events, sound and storage into
//! calls on a `Player`. The Particle Lab's page calls a `Lab`. On any target but the browser, this crate
//! only holds the pages' files for the exporter.

#[cfg(target_family = "wasm")]
mod input;
#[cfg(target_family = "wasm")]
mod lab;
#[cfg(target_family = "wasm")]
mod page;
#[cfg(target_family = "wasm")]
mod player;
#[cfg(target_family = "wasm")]
mod screen;

#[cfg(target_family = "wasm")]
pub use gullin_world::link_3d;

/// The page, with blanks such as `{name}` to fill in.
pub const PAGE: &str = include_str!("../page/index.html");

macro_rules! page_files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../page/", $name)))),*]
    };
}

/// The name and the text of each file that goes beside the player.
pub const PAGE_FILES: [(&str, &str); 11] = page_files![
    "boot.js",
    "download.js",
    "game.js",
    "keyboard.js",
    "mirror.js",
    "page.css",
    "pointer.js",
    "sound.js",
    "stage.js",
    "storage.js",
    "typing.js"
];

/// The Particle Lab's page, with the blank `{player}` to fill in.
pub const LAB_PAGE: &str = include_str!("../page/lab.html");

/// The name and the text of each file that goes beside the Particle Lab's player.
pub const LAB_FILES: [(&str, &str); 4] =
    page_files!["lab-form.js", "lab.css", "lab.js", "stage.js"];
