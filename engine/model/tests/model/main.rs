//! Reads glTF files that the tests build, and checks values that were worked out by hand.

mod animation;
mod builder;
mod containers;
mod corruption;
mod damage;
mod geometry;
mod limits;
mod materials;
mod nodes;
mod skins;
