//! The draw list: everything a renderer needs for one frame, as plain data.
//!
//! Quads are in view space and in `f64`, because `f32` corners leave cracks between tiles on
//! large targets. Meshes stay in their own space, and the GPU places them. Every item names its
//! [`Source`], so a pixel can be traced back to an entity.
//!
//! ```
//! use gullin_frame::{Lens, Viewport};
//! use glam::{DVec2, DVec3};
//!
//! let viewport = Viewport::new(640, 360).unwrap();
//! let top_centre = Lens::overlay(viewport).to_screen(DVec3::Y, viewport);
//! assert_eq!(top_centre, DVec2::new(320.0, 0.0));
//! ```

mod clouds;
mod draw_list;
mod finish;
mod grade;
mod kept;
mod lens;
mod lighting;
mod material;
mod mesh;
mod mesh_instance;
mod mesh_lighting;
mod outline;
mod primitive;
mod shadow_map;
mod srgb;
mod texture;
mod viewport;
mod visibility;

pub use clouds::Clouds;
pub use draw_list::{Batch, DrawList, Geometry, Stage};
pub use finish::{Blend, Figure, Finish, FinishId, Mask, Shader, Shape, SpriteDetail, Surface};
pub use grade::{Bloom, Blur, DepthOfField, Grade, NightVision, ToneMapping};
pub use kept::{KeptQuads, KeptRevision};
pub use lens::Lens;
pub use lighting::{Cone, Light, Lighting, Sight};
pub use material::{AlphaMode, Filter, Map, Maps, Material, Sampler, Shading, Sides, Wrap};
pub use mesh::{BakedLight, Mesh, Vertex};
pub use mesh_instance::{MeshInstance, Meshes};
pub use mesh_lighting::{Beam, Fog, Lamp, MeshLighting, Sun, SunShadows};
pub use outline::clip_outline;
pub use primitive::{Part, Quad, Source};
pub use shadow_map::{ShadowMap, ShadowSpan};
pub use srgb::{linear_from_srgb, srgb_from_linear};
pub use texture::{TexelRect, Texture, TextureId};
pub use viewport::{Viewport, ViewportError};
