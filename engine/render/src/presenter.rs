//! Showing frames in a native window.

use std::fmt::Debug;
use std::sync::{Arc, OnceLock};

use gullin_frame::DrawList;
use pollster::block_on;
use wgpu::CurrentSurfaceTexture as Current;
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};

use crate::pipelines::COPY_FORMATS;
use crate::{AdapterInfo, OpenError, Precision, RenderError, Renderer, adapter};

/// Enough for one frame to find that its device is lost, and then that its new surface is out of date.
const ATTEMPTS: usize = 3;

/// A renderer that draws to a window. It prefers hardware, and blends at 16 bits.
///
/// When its device or its surface is lost, it opens the best adapter again, which may be another.
pub struct Presenter {
    connect: Box<dyn Fn() -> Result<Connection, OpenError> + Send + Sync>,
    /// The surface and its device. It is `None` between losing one and opening the next.
    connection: Option<Connection>,
    adapter: AdapterInfo,
    needs_another_frame: bool,
}

/// What came of one try at showing a frame.
enum Attempt {
    Shown,
    /// The window is hidden, or the display is busy.
    Skipped,
    SurfaceOutdated,
    SurfaceLost,
    /// The renderer has started a new device, which the surface knows nothing of.
    DeviceReplaced,
}

/// A surface, and all that belongs to the device that draws to it.
struct Connection {
    /// Why that device was lost, once it has been. It is known from the first frame on.
    device_loss: Option<Arc<OnceLock<String>>>,
    surface: wgpu::Surface<'static>,
    settings: wgpu::SurfaceConfiguration,
    is_configured: bool,
    renderer: Renderer,
}

impl Presenter {
    /// Opens the best adapter that can draw to a window.
    pub fn open<W>(window: &Arc<W>) -> Result<Self, OpenError>
    where
        W: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync + 'static,
    {
        let connection = Connection::open(window)?;
        let window = window.clone();
        Ok(Self {
            connect: Box::new(move || Connection::open(&window)),
            adapter: connection.renderer.adapter().clone(),
            connection: Some(connection),
            needs_another_frame: false,
        })
    }

    /// The adapter in use.
    pub fn adapter(&self) -> &AdapterInfo {
        &self.adapter
    }

    /// Whether the last frame missed the window for a reason that may pass. Present it again soon.
    pub fn needs_another_frame(&self) -> bool {
        self.needs_another_frame
    }

    /// Shows a frame in a window of this size. If their sizes differ, it is scaled to fit.
    pub fn present(&mut self, list: &DrawList, window: [u32; 2]) -> Result<(), RenderError> {
        self.needs_another_frame = true;
        let mut result = Ok(());
        for _ in 0..ATTEMPTS {
            // A window can have only one surface, so a lost one is dropped before the next is made.
            let mut connection = match self.connection.take().filter(|old| !old.is_device_lost()) {
                Some(connection) => connection,
                None => (self.connect)().map_err(|error| RenderError::Device(error.to_string()))?,
            };
            self.adapter.clone_from(connection.renderer.adapter());
            let attempt = connection.present(list, window);
            // A surface is also lost when its window is destroyed, and some drivers crash on being
            // given a window that has gone. So the caller handles its events before the next try.
            if matches!(attempt, Ok(Attempt::SurfaceLost)) && !connection.is_device_lost() {
                return Ok(());
            }
            if connection.is_device_lost() || matches!(attempt, Ok(Attempt::DeviceReplaced)) {
                result = attempt.map(drop);
                continue;
            }
            self.connection = Some(connection);
            if !matches!(attempt, Ok(Attempt::SurfaceOutdated)) {
                self.needs_another_frame = matches!(attempt, Ok(Attempt::Skipped));
                return attempt.map(drop);
            }
        }
        result
    }
}

impl Connection {
    fn open<W>(window: &Arc<W>) -> Result<Self, OpenError>
    where
        W: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync + 'static,
    {
        let with_display =
            || adapter::without_display().with_display_handle(Box::new(window.clone()));
        let mut candidates = block_on(adapter::candidates(
            |adapter| !adapter::describe(adapter).software,
            &with_display,
        ))?;
        candidates.sort_by_key(|(_, adapter)| adapter::describe(adapter).software);
        let start = |(instance, adapter): &(wgpu::Instance, wgpu::Adapter)| {
            let fail = |cause: String| OpenError::Device {
                adapter: adapter::describe(adapter).to_string(),
                cause,
            };
            let surface =
                instance.create_surface(window.clone()).map_err(|error| fail(error.to_string()))?;
            let mut formats = surface
                .get_capabilities(adapter)
                .formats
                .into_iter()
                .map(|format| format.remove_srgb_suffix());
            let format = formats.find(|format| COPY_FORMATS.contains(format));
            let (settings, format) = surface
                .get_default_config(adapter, 1, 1)
                .zip(format)
                .ok_or_else(|| fail("it cannot draw to this window".to_owned()))?;
            let settings = wgpu::SurfaceConfiguration {
                format,
                present_mode: wgpu::PresentMode::AutoVsync,
                ..settings
            };
            Ok(Self {
                renderer: block_on(Renderer::start(adapter, Precision::Half, false))?,
                device_loss: None,
                surface,
                settings,
                is_configured: false,
            })
        };
        let mut failure = None;
        for candidate in &candidates {
            match start(candidate) {
                Ok(connection) => return Ok(connection),
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        Err(failure.unwrap_or(OpenError::NoAdapter { backend: None }))
    }

    fn is_device_lost(&self) -> bool {
        self.device_loss.as_ref().is_some_and(|loss| loss.get().is_some())
    }

    fn present(&mut self, list: &DrawList, window: [u32; 2]) -> Result<Attempt, RenderError> {
        let Self { device_loss, surface, settings, is_configured, renderer } = self;
        let mut attempt = Attempt::Shown;
        block_on(renderer.with_gpu(list, async |gpu, instances| {
            // After a panic the renderer starts a new device.
            if !Arc::ptr_eq(device_loss.get_or_insert_with(|| gpu.loss.clone()), &gpu.loss) {
                attempt = Attempt::DeviceReplaced;
                return Ok(());
            }
            gpu.require_size("window", window)?;
            if !std::mem::replace(is_configured, true)
                || [settings.width, settings.height] != window
            {
                [settings.width, settings.height] = window.map(|side| side.max(1));
                surface.configure(&gpu.device, settings);
            }
            let current = surface.get_current_texture();
            *is_configured =
                matches!(current, Current::Success(_) | Current::Timeout | Current::Occluded);
            attempt = match current {
                Current::Success(_) | Current::Suboptimal(_) => Attempt::Shown,
                Current::Timeout | Current::Occluded => Attempt::Skipped,
                Current::Outdated => Attempt::SurfaceOutdated,
                Current::Lost | Current::Validation => Attempt::SurfaceLost,
            };
            let (Current::Success(texture) | Current::Suboptimal(texture)) = current else {
                return Ok(());
            };
            gpu.draw_into(list, instances, &texture.texture).await?;
            gpu.queue.present(texture);
            Ok(())
        }))?;
        Ok(attempt)
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests;
