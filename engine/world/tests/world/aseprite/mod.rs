//! Aseprite files as textures.

mod building;
mod painting;
mod sheets;
