use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use gullin_frame::{DrawList, Viewport};
use gullin_golden::Image;
use gullin_render::{OpenError, RenderError, Renderer, least_frame_bytes};
use gullin_scenario::{Workload, WorkloadMeter, frame_time};
use gullin_world::{Limits, Problem};

/// How many copies of a frame are held while it is judged: itself, its golden, their difference, and
/// one that is being encoded.
const PICTURES_HELD: u64 = 4;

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

    /// Renders a frame and reads it back, within the default limits.
    pub fn capture(&self, list: &DrawList) -> Result<Image, Problem> {
        self.capture_within(list, &Limits::default())
    }

    /// Renders a frame and reads it back, within these limits. A frame that passes one fails alone, and the next can be rendered.
    pub fn capture_within(&self, list: &DrawList, limits: &Limits) -> Result<Image, Problem> {
        Self::check_viewport(list.viewport, limits)?;
        let renderer = self.renderer().map_err(|error| Problem::invalid(error.to_string()))?;
        let pictures = picture_bytes(list.viewport);
        let (allowed, mut started) = (frame_time(limits), None);
        let time_left =
            || allowed.saturating_sub(started.get_or_insert_with(Instant::now).elapsed());
        let rendered = renderer.capture_within(list, most_bytes(limits) - pictures, time_left);
        let rgba = rendered.map_err(|error| match error {
            RenderError::TooMuchMemory { needed, .. } => {
                let contents = "this frame, with its textures, lights and effects,";
                too_large(contents, needed + pictures, limits)
            }
            RenderError::OutOfTime | RenderError::Hopeless { .. } | RenderError::Stuck => {
                limits.late_frame(error)
            }
            _ => Problem::invalid(error.to_string()),
        })?;
        let image = Image::from_raw(list.viewport.width(), list.viewport.height(), rgba);
        Ok(image.expect("a capture has four bytes for each pixel of its viewport"))
    }

    /// Fails if even an empty frame of this size would pass the limit on frames. It needs no device.
    pub fn check_viewport(viewport: Viewport, limits: &Limits) -> Result<(), Problem> {
        let needed = least_frame_bytes(viewport) + picture_bytes(viewport);
        if needed <= most_bytes(limits) {
            return Ok(());
        }
        let subject = format!("a viewport of {}x{}", viewport.width(), viewport.height());
        Err(too_large(&subject, needed, limits))
    }
}

/// Counts what each frame would ask of the renderer. It needs no device.
pub fn workload_meter() -> WorkloadMeter {
    let mut meter = gullin_render::WorkloadMeter::default();
    Box::new(move |list| {
        let gullin_render::Workload { draw_calls, instances, bytes_uploaded, .. } =
            meter.count(list);
        Workload { draw_calls, instances, bytes_uploaded }
    })
}

fn most_bytes(limits: &Limits) -> u64 {
    u64::from(limits.frames) << 20
}

fn picture_bytes(viewport: Viewport) -> u64 {
    u64::from(viewport.width()) * u64::from(viewport.height()) * 4 * PICTURES_HELD
}

fn too_large(subject: &str, bytes: u64, limits: &Limits) -> Problem {
    let (needed, limit) = (bytes.div_ceil(1 << 20), limits.frames);
    let message = format!(
        "{subject} needs {needed} MiB to render and judge, which is past the limit of {limit} MiB on frames"
    );
    // With room for what the frame shows.
    let enough = (needed + needed / 8).next_multiple_of(64);
    Problem::invalid(message)
        .with_code(Limits::EXCEEDED)
        .help(Limits::how_to_raise("frames", enough))
}

impl From<Renderer> for Gpu {
    fn from(renderer: Renderer) -> Self {
        Self { renderer: Ok(renderer).into(), is_needed: true.into() }
    }
}
