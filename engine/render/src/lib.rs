//! Turns a [`DrawList`](gullin_frame::DrawList) into pixels that are the same on every GPU.
//!
//! The hardware rasteriser and samplers decide nothing here. Geometry is set up on the CPU in
//! `f64`, each fragment works out its own coverage, texel and depth in integers, blending is in
//! floating point and linear light, and one last pass encodes to sRGB.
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
mod error;
mod footprint;
mod gpu;
mod grading;
mod pace;
mod passes;
mod pipelines;
mod presenter;
mod program;
mod recorder;
mod renderer;
mod setup;
mod stopwatch;
mod target;
mod textures;
mod uploads;
mod workload;

pub use adapter::{AdapterInfo, Precision, adapters};
pub use error::{OpenError, RenderError};
pub use footprint::least_frame_bytes;
pub use presenter::Presenter;
pub use renderer::Renderer;
pub use workload::{Workload, WorkloadMeter};
