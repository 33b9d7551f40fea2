//! Turns a [`DrawList`](gullin_frame::DrawList) into pixels that are the same on every GPU.
//!
//! The hardware rasteriser and samplers decide nothing here. Each fragment works out its own
//! coverage, texel and depth: a quad's in integers that the CPU sets up, and a mesh's in floats that
//! no compiler may rearrange. Blending is in linear light, and one last pass encodes to sRGB.
//!
//! Whatever waits for the GPU is `async`, and in a browser it yields to the event loop. A native
//! device makes progress only while a thread waits on it, so there those futures block the thread
//! that polls them, and each has a plain blocking form.
//!
//! ```
//! use gullin_frame::DrawList;
//! use gullin_render::Renderer;
//!
//! let list = DrawList { clear: [0.5, 0.0, 0.0, 1.0], ..DrawList::default() };
//! let rgba = Renderer::open()?.capture(&list)?;
//! assert_eq!(rgba[..4], [188, 0, 0, 255]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adapter;
#[cfg(not(target_family = "wasm"))]
mod blocking;
#[cfg(target_family = "wasm")]
mod browser;
mod by_address;
mod destination;
mod draws;
mod error;
mod footprint;
mod gpu;
mod grading;
mod meshes;
mod mipmaps;
mod pace;
mod passes;
mod pipelines;
#[cfg(not(target_family = "wasm"))]
mod presenter;
mod program;
mod recorder;
mod renderer;
mod setup;
mod stopwatch;
mod target;
mod textures;
mod uploads;
mod waiting;
mod workload;

pub use adapter::{AdapterInfo, Precision};
#[cfg(not(target_family = "wasm"))]
pub use blocking::adapters;
#[cfg(target_family = "wasm")]
pub use browser::{BrowserBackend, CanvasPresenter};
pub use error::{OpenError, RenderError};
pub use footprint::least_frame_bytes;
#[cfg(not(target_family = "wasm"))]
pub use presenter::Presenter;
pub use renderer::Renderer;
pub use wgpu;
pub use workload::{Workload, WorkloadMeter};
