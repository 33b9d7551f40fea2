//! The editor, driven as a person would drive it: by clicks, drags and keys.

mod acceptance;
mod assets;
mod driver;
mod files;
mod hierarchy;
mod inspector;
mod playing;
mod random;
mod scene_view;
mod screens;
mod testing;
mod tutorial;
mod workspace;
