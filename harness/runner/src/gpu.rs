use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use gullin_frame::DrawList;
use gullin_golden::Image;
use gullin_render::{OpenError, Renderer};
use gullin_world::Problem;

/// The one device of a process, opened when a frame is first needed.
///
/// It is never a `static`: a device that outlives `main` can crash the driver on the way out.
#[derive(Default)]
pub struct Gpu {
    renderer: OnceLock<Result<Renderer, OpenError>>,
    is_needed: AtomicBool,
}

impl Gpu {
    /// The renderer, opening it if need be.
    pub fn renderer(&self) -> Result<&Renderer, &OpenError> {
        self.is_needed.store(true, Ordering::Relaxed);
        self.renderer.get_or_init(Renderer::open).as_ref()
    }

    /// Whether there is a device, for a picture that nothing depends on.
    pub(crate) fn is_available(&self) -> bool {
        self.renderer.get_or_init(Renderer::open).is_ok()
    }

    /// The adapter and its driver, once it is open.
    pub(crate) fn adapter(&self) -> Option<String> {
        let adapter = self.renderer.get()?.as_ref().ok()?.adapter();
        Some(format!("{adapter}, {}", adapter.driver))
    }

    /// What came of opening it, if anything has needed to.
    pub fn opened(&self) -> Option<Result<&Renderer, &OpenError>> {
        self.renderer.get().map(Result::as_ref).filter(|_| self.is_needed.load(Ordering::Relaxed))
    }

    /// Renders a frame and reads it back.
    pub fn capture(&self, list: &DrawList) -> Result<Image, Problem> {
        let renderer = self.renderer().map_err(|error| Problem::invalid(error.to_string()))?;
        let rgba = renderer.capture(list).map_err(|error| Problem::invalid(error.to_string()))?;
        let image = Image::from_raw(list.viewport.width(), list.viewport.height(), rgba);
        Ok(image.expect("a capture has four bytes for each pixel of its viewport"))
    }
}

impl From<Renderer> for Gpu {
    fn from(renderer: Renderer) -> Self {
        Self { renderer: Ok(renderer).into(), is_needed: true.into() }
    }
}
