//! Opening a renderer, and giving each frame its turn at the device.

use std::panic::{AssertUnwindSafe, resume_unwind};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use futures_util::FutureExt;
use gullin_frame::DrawList;
use wgpu::ErrorFilter;

use crate::destination::Capture;
use crate::footprint::frame_bytes;
use crate::gpu::Gpu;
use crate::pace::Pace;
use crate::setup::Instances;
use crate::stopwatch::Stopwatch;
use crate::{AdapterInfo, OpenError, Precision, RenderError, adapter};

/// One graphics device. Share it between threads, and drop it before the process exits: a device
/// that is still alive then can crash the driver.
pub struct Renderer {
    info: AdapterInfo,
    adapter: wgpu::Adapter,
    /// Whether the renderer started the device itself, and so may replace it.
    owns_device: bool,
    /// The device. Frames queue for it here, because GL has one context and gives up on a thread
    /// that waits long for that.
    gpu: futures_util::lock::Mutex<Gpu>,
    /// Working memory. Each thread sets its frame up before it takes its turn.
    spare: Mutex<Vec<Instances>>,
}

impl Renderer {
    /// Opens the best adapter that `WGPU_BACKEND` and `WGPU_ADAPTER_NAME` allow, and blends at no
    /// more than `precision`.
    pub async fn open_async(precision: Precision) -> Result<Self, OpenError> {
        Self::open_best(precision, false).await
    }

    /// Draws with the caller's own device, which must come from `adapter` and have at least
    /// WebGL2's limits. It blends at the best precision that the device's features allow.
    ///
    /// The device stays the caller's. If it is lost, frames fail until the caller makes a new renderer.
    pub fn on_device(
        adapter: &wgpu::Adapter,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
    ) -> Result<Self, OpenError> {
        adapter::require_usable(adapter)?;
        let precision = adapter::best_precision(device.features());
        let (format, _) = adapter::blend_format(adapter, device.features(), precision);
        Ok(Self {
            info: AdapterInfo { precision, ..adapter::describe(adapter) },
            adapter: adapter.clone(),
            owns_device: false,
            gpu: Gpu::on_device(adapter, device.clone(), queue.clone(), format).into(),
            spare: Mutex::default(),
        })
    }

    /// The features to request for a device that is given to [`on_device`](Self::on_device), so
    /// that it blends as precisely as its adapter can.
    pub fn wanted_features(adapter: &wgpu::Adapter) -> wgpu::Features {
        let available = adapter.features();
        adapter::blend_format(adapter, available, adapter::best_precision(available)).1
    }

    pub(crate) async fn open_best(precision: Precision, is_timed: bool) -> Result<Self, OpenError> {
        let is_good_enough =
            |adapter: &wgpu::Adapter| adapter::describe(adapter).precision >= precision;
        let candidates = adapter::candidates(is_good_enough, &adapter::without_display).await?;
        let mut failure = None;
        for (_, candidate) in &candidates {
            match Self::start(candidate, precision, is_timed).await {
                Ok(renderer) => return Ok(renderer),
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        Err(failure.unwrap_or(OpenError::NoAdapter { backend: None }))
    }

    pub(crate) async fn start(
        adapter: &wgpu::Adapter,
        at_most: Precision,
        is_timed: bool,
    ) -> Result<Self, OpenError> {
        let mut info = adapter::describe(adapter);
        info.precision = info.precision.min(at_most);
        let (format, mut features) =
            adapter::blend_format(adapter, adapter.features(), info.precision);
        features
            .set(Stopwatch::FEATURES, is_timed && adapter.features().contains(Stopwatch::FEATURES));
        Self::start_as(adapter, info, format, features).await
    }

    /// Starts a device that blends in this format.
    pub(crate) async fn start_as(
        adapter: &wgpu::Adapter,
        info: AdapterInfo,
        format: wgpu::TextureFormat,
        features: wgpu::Features,
    ) -> Result<Self, OpenError> {
        let gpu = Gpu::start(adapter, format, features).await?.into();
        Ok(Self { info, adapter: adapter.clone(), owns_device: true, gpu, spare: Mutex::default() })
    }

    /// The adapter in use, and the precision it is used at.
    pub fn adapter(&self) -> &AdapterInfo {
        &self.info
    }

    /// Draws a frame and reads it back: sRGB bytes, four to a pixel, rows from the top.
    ///
    /// # Panics
    ///
    /// If a batch refers to an item or a texture that the list does not hold.
    pub async fn capture_async(&self, list: &DrawList) -> Result<Vec<u8>, RenderError> {
        self.capture_within_async(list, u64::MAX, || Duration::MAX).await
    }

    /// Like [`capture_async`](Self::capture_async), for a frame that may take only so much memory
    /// and time.
    ///
    /// `most_bytes` is for its targets, geometry, lights and textures, and leaves out the picture
    /// that is returned. `time_left` is first called when the frame has its turn at the device, so
    /// a clock that starts then does not count the frames of other threads.
    pub async fn capture_within_async(
        &self,
        list: &DrawList,
        most_bytes: u64,
        time_left: impl FnMut() -> Duration,
    ) -> Result<Vec<u8>, RenderError> {
        Ok(self.capture_and_time(list, most_bytes, time_left).await?.rgba)
    }

    /// Draws a frame into a texture of the device that was given to [`on_device`](Self::on_device).
    /// The work is submitted and not waited for, so whatever is submitted next sees the frame.
    ///
    /// The texture is `Rgba8Unorm` or `Bgra8Unorm`, with `RENDER_ATTACHMENT` usage. It gets the sRGB
    /// bytes that a capture has, and is opaque. A frame of another size is scaled to fit.
    pub async fn draw_into_async(
        &self,
        list: &DrawList,
        texture: &wgpu::Texture,
    ) -> Result<(), RenderError> {
        self.with_gpu(list, async |gpu, instances| gpu.draw_into(list, instances, texture).await)
            .await
    }

    pub(crate) async fn capture_and_time(
        &self,
        list: &DrawList,
        most_bytes: u64,
        mut time_left: impl FnMut() -> Duration,
    ) -> Result<Capture, RenderError> {
        self.with_gpu(list, async |gpu, instances| {
            let needed = frame_bytes(list, instances);
            if needed > most_bytes {
                return Err(RenderError::TooMuchMemory { needed, limit: most_bytes });
            }
            gpu.capture(list, instances, Pace::new(&mut time_left)).await
        })
        .await
    }

    /// Sets a frame up, takes its turn at the device, and fails if that reports any error.
    pub(crate) async fn with_gpu<T>(
        &self,
        list: &DrawList,
        work: impl AsyncFnOnce(&mut Gpu, &Instances) -> Result<T, RenderError>,
    ) -> Result<T, RenderError> {
        let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let mut instances = spare().pop().unwrap_or_default();
        instances.set_up(list);
        let mut gpu = self.gpu.lock().await;
        // A lost or stuck device, or a panic, costs only the frame that it happened in.
        if gpu.loss.get().is_some() || gpu.needs_restart {
            *gpu = self.restart(&gpu).await?;
        }
        // Scopes must end in reverse order. As separate variables they do, even if this is dropped.
        let validation = gpu.device.push_error_scope(ErrorFilter::Validation);
        let internal = gpu.device.push_error_scope(ErrorFilter::Internal);
        let out_of_memory = gpu.device.push_error_scope(ErrorFilter::OutOfMemory);
        gpu.needs_restart = true;
        let result = AssertUnwindSafe(work(&mut gpu, &instances)).catch_unwind().await;
        spare().push(instances);
        let is_stuck = matches!(result, Ok(Err(RenderError::Stuck)));
        gpu.needs_restart = is_stuck || result.is_err();
        if is_stuck {
            // Dropping the last handle to a queue waits for its work, and so might never return.
            std::mem::forget(gpu.queue.clone());
        }
        let scopes = (out_of_memory.pop(), internal.pop(), validation.pop());
        let error = scopes.0.await.or(scopes.1.await).or(scopes.2.await);
        // wgpu's helpers panic on a lost device, and only a poll says that it was lost.
        if !matches!(result, Ok(Ok(_))) {
            _ = gpu.device.poll(wgpu::PollType::Poll);
        }
        if let Some(loss) = gpu.loss.get() {
            return Err(RenderError::Device(format!("it was lost ({loss})")));
        }
        if let Some(error) = error {
            return Err(RenderError::device(error));
        }
        match result {
            Ok(result) => result,
            Err(panic) if self.owns_device => resume_unwind(panic),
            // Only a device's owner is told that it was lost.
            Err(_) => Err(RenderError::device("it refused a command, and may have been lost")),
        }
    }

    /// Starts afresh, on a new device unless the old one is the caller's.
    async fn restart(&self, old: &Gpu) -> Result<Gpu, RenderError> {
        let format = old.pipelines.blend_format;
        if self.owns_device {
            Gpu::start(&self.adapter, format, old.device.features())
                .await
                .map_err(RenderError::device)
        } else {
            Ok(Gpu::on_device(&self.adapter, old.device.clone(), old.queue.clone(), format))
        }
    }
}

#[cfg(test)]
mod tests {
    use std::panic::catch_unwind;

    use pollster::block_on;

    use super::*;

    #[test]
    fn a_lost_or_stuck_device_or_a_panic_fails_one_frame_and_the_next_is_right() {
        let renderer = Renderer::open().unwrap();
        let list = DrawList { clear: [1.0, 0.0, 0.0, 1.0], ..DrawList::default() };
        let is_red =
            || renderer.capture(&list).unwrap().chunks(4).all(|pixel| pixel == [255, 0, 0, 255]);
        let device = || block_on(renderer.gpu.lock()).device.clone();
        assert!(is_red());
        device().destroy();
        let error = renderer.capture(&list).unwrap_err().to_string();
        assert!(error.contains("lost"), "{error}");
        assert!(is_red());

        let panics = || block_on(renderer.with_gpu::<()>(&list, async |_, _| panic!("on purpose")));
        assert!(catch_unwind(AssertUnwindSafe(panics)).is_err());
        assert!(is_red());

        // A frame that is dropped while it waits.
        let waits = renderer.with_gpu::<()>(&list, async |_, _| std::future::pending().await);
        assert!(waits.now_or_never().is_none());
        assert!(is_red());

        let stuck_device = device();
        let stuck = block_on(renderer.with_gpu::<()>(&list, async |_, _| Err(RenderError::Stuck)));
        assert!(matches!(stuck, Err(RenderError::Stuck)));
        assert!(is_red());
        assert!(device() != stuck_device);
    }
}
