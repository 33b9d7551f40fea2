//! Documents, assets, entities and components. This crate knows no GPU and no scripts.
//!
//! A [`SceneDocument`] is a file's content at the current format. A [`World`] is that content
//! parsed once into typed storage, with whatever it does not understand kept aside for saving.
//!
//! ```
//! use std::sync::Arc;
//! use gullin_world::{MemorySource, SceneDocument, SourceFile, World};
//!
//! let text = r#"{ "format_version": 1, "entities": [
//!     { "id": "hero", "transform_2d": { "position": [2, 3] } } ] }"#;
//! let scene = SceneDocument::parse(SourceFile::new("old.scene", text))?;
//! let (world, problems) = World::load(&scene, Arc::new(MemorySource::default()))?;
//! assert!(problems.is_empty());
//! let hero = world.by_scene_id("hero").unwrap();
//! assert_eq!(world.transform(hero).unwrap().position_2d().y, 3.0);
//! # Ok::<(), gullin_world::Problems>(())
//! ```

mod assets;
mod budget;
pub mod components;
mod document;
pub mod edit;
mod entity;
pub mod fields;
mod file_kind;
mod json;
mod limits;
mod linking;
mod lookup;
mod open_scene;
mod prefab;
mod problem;
mod revision;
pub mod schema;
mod source_file;
mod store;
mod suggestion;
mod toml_file;
mod transform;
mod unique_names;
mod world;

pub use assets::{
    AssetCache, AssetId, AssetIdError, AssetSource, Assets, BlockArt, BlockPicture, Borders,
    ImageFile, MemorySource, Region, Relief, builtin_tile_set, check_model, check_shader,
    check_tile_set, files_of_model, sound_file,
};
pub use budget::Limits;
pub use document::{
    AuthoredValue, EntityDocument, FORMAT_VERSION, Profile, ProjectDocument, Scalar, SceneDocument,
    Sheet, Word, canonical_json,
};
pub use entity::EntityId;
pub use file_kind::FileKind;
pub use gullin_weave::Easing;
pub use linking::{has_3d, link_3d};
pub use open_scene::OpenScene;
pub use problem::{Place, Problem, ProblemKind, Problems};
pub use revision::Revision;
pub use source_file::SourceFile;
pub use store::Store;
pub use suggestion::{did_you_mean, one_of};
pub use transform::Transform;
pub use unique_names::UniqueNames;
pub use world::{
    LoadHook, NumberPath, PrefabPart, RemovedStyles, Setting, StyleLayer, StyleWrite, StyledField,
    TreeChange, World, WorldError,
};
