use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use gullin_frame::DrawList;

use crate::footprint::frame_bytes;
use crate::gpu::{Gpu, Section};
use crate::pace::Pace;
use crate::setup::Instances;
use crate::stopwatch::Stopwatch;
use crate::target::Target;
use crate::{AdapterInfo, OpenError, Precision, RenderError, adapter};

/// Larger frames are drawn a section at a time, which bounds the memory they need.
pub(crate) const LONGEST_SECTION: u32 = 4096;

/// One graphics device. Share it between threads, and drop it before the process exits: a device
/// that is still alive then can crash the driver.
pub struct Renderer {
    info: AdapterInfo,
    adapter: wgpu::Adapter,
    /// GL has one context, and gives up on a thread that waits long for it, so threads queue here.
    gpu: Mutex<Gpu>,
    /// Working memory. Each thread sets its frame up before it takes its turn.
    spare: Mutex<Vec<Instances>>,
}

impl Renderer {
    /// Opens the best adapter that `WGPU_BACKEND` and `WGPU_ADAPTER_NAME` allow, at the best
    /// precision it has.
    pub fn open() -> Result<Self, OpenError> {
        Self::open_at_most(Precision::Full)
    }

    /// Like [`open`](Self::open), but blends at no more than `precision`.
    pub fn open_at_most(precision: Precision) -> Result<Self, OpenError> {
        Self::open_best(precision, false)
    }

    /// The same, ready for [`capture_timed`](Self::capture_timed).
    pub fn open_timed(precision: Precision) -> Result<Self, OpenError> {
        Self::open_best(precision, true)
    }

    fn open_best(precision: Precision, is_timed: bool) -> Result<Self, OpenError> {
        let candidates = adapter::candidates(
            |it| adapter::describe(it).precision >= precision,
            &adapter::without_display,
        )?;
        let mut failure = None;
        for (_, candidate) in &candidates {
            match Self::start(candidate, precision, is_timed) {
                Ok(renderer) => return Ok(renderer),
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        Err(failure.unwrap_or(OpenError::NoAdapter { backend: None }))
    }

    pub(crate) fn start(
        adapter: &wgpu::Adapter,
        at_most: Precision,
        is_timed: bool,
    ) -> Result<Self, OpenError> {
        let mut info = adapter::describe(adapter);
        info.precision = info.precision.min(at_most);
        let (format, mut features) = adapter::blend_format(adapter, info.precision);
        features
            .set(Stopwatch::FEATURES, is_timed && adapter.features().contains(Stopwatch::FEATURES));
        let gpu = Mutex::new(Gpu::start(adapter, format, features)?);
        Ok(Self { info, adapter: adapter.clone(), gpu, spare: Mutex::default() })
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
    pub fn capture(&self, list: &DrawList) -> Result<Vec<u8>, RenderError> {
        self.capture_timed(list).map(|(rgba, _)| rgba)
    }

    /// The same, with the time that the GPU spent drawing, if it was [opened](Self::open_timed) to tell and can.
    pub fn capture_timed(
        &self,
        list: &DrawList,
    ) -> Result<(Vec<u8>, Option<Duration>), RenderError> {
        self.capture_and_time(list, u64::MAX, || Duration::MAX)
    }

    /// Like [`capture`](Self::capture), for a frame that may take only so much memory and time.
    ///
    /// `most_bytes` is for its targets, geometry, lights and textures, and leaves out the picture
    /// that is returned. `time_left` is first called when the frame has its turn at the device, so
    /// a clock that starts then does not count the frames of other threads.
    pub fn capture_within(
        &self,
        list: &DrawList,
        most_bytes: u64,
        time_left: impl FnMut() -> Duration,
    ) -> Result<Vec<u8>, RenderError> {
        self.capture_and_time(list, most_bytes, time_left).map(|(rgba, _)| rgba)
    }

    fn capture_and_time(
        &self,
        list: &DrawList,
        most_bytes: u64,
        time_left: impl FnMut() -> Duration,
    ) -> Result<(Vec<u8>, Option<Duration>), RenderError> {
        let (mut rgba, mut spent) = (Vec::new(), None);
        let (width, height) = (list.viewport.width() as usize, list.viewport.height() as usize);
        // Both the pace and the reading of each section ask it.
        let clock = RefCell::new(time_left);
        let mut time_left = || clock.borrow_mut()();
        self.with_gpu(list, |gpu, instances| {
            let needed = frame_bytes(list, instances);
            if needed > most_bytes {
                return Err(RenderError::TooMuchMemory { needed, limit: most_bytes });
            }
            rgba = vec![0; width * height * 4];
            let (device, queue, stopwatch) =
                (gpu.device.clone(), gpu.queue.clone(), gpu.stopwatch.clone());
            let read = |encoder, target: &Target, [columns, rows]: [&Section; 2]| {
                let ((left, kept), (top, kept_rows)) = (columns, rows);
                target.read(encoder, &device, &queue, &mut || clock.borrow_mut()(), |y, row| {
                    if kept_rows.contains(&(top + y)) {
                        let start = ((top + y) as usize * width + kept.start as usize) * 4;
                        rgba[start..][..kept.len() * 4].copy_from_slice(
                            &row[(kept.start - left) as usize * 4..][..kept.len() * 4],
                        );
                    }
                })?;
                if let Some(stopwatch) = &stopwatch {
                    *spent.get_or_insert(Duration::ZERO) += stopwatch.read(&device, &queue)?;
                }
                Ok(())
            };
            let mut pace = Pace::new(&mut time_left);
            gpu.render_paced(list, instances, LONGEST_SECTION, Some(&mut pace), read)
        })?;
        Ok((rgba, spent))
    }

    /// Sets a frame up, takes its turn at the device, and fails if that reports any error.
    pub(crate) fn with_gpu(
        &self,
        list: &DrawList,
        work: impl FnOnce(&mut Gpu, &Instances) -> Result<(), RenderError>,
    ) -> Result<(), RenderError> {
        let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let mut instances = spare().pop().unwrap_or_default();
        instances.set_up(list);
        let mut gpu = self.gpu.lock().unwrap_or_else(PoisonError::into_inner);
        // A lost or stuck device, or a panic, costs only the frame that it happened in.
        if gpu.loss.get().is_some() || gpu.is_stuck || self.gpu.is_poisoned() {
            let fresh =
                Gpu::start(&self.adapter, gpu.pipelines.blend_format, gpu.device.features());
            *gpu = fresh.map_err(|it| RenderError::Device(it.to_string()))?;
            self.gpu.clear_poison();
        }
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let scopes = [Validation, Internal, OutOfMemory].map(|it| gpu.device.push_error_scope(it));
        let result = catch_unwind(AssertUnwindSafe(|| work(&mut gpu, &instances)));
        spare().push(instances);
        if matches!(result, Ok(Err(RenderError::Stuck))) {
            gpu.is_stuck = true;
            // Dropping the last handle to a queue waits for its work, and so might never return.
            std::mem::forget(gpu.queue.clone());
        }
        let errors: Vec<_> =
            scopes.into_iter().rev().map(|it| pollster::block_on(it.pop())).collect();
        // wgpu's helpers panic on a lost device, and only a poll says that it was lost.
        if !matches!(result, Ok(Ok(()))) {
            _ = gpu.device.poll(wgpu::PollType::Poll);
        }
        let loss = gpu.loss.get().map(|it| format!("it was lost ({it})"));
        match loss.or(errors.iter().flatten().next().map(ToString::to_string)) {
            Some(cause) => Err(RenderError::Device(cause)),
            None => result.unwrap_or_else(|it| resume_unwind(it)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_or_stuck_device_or_a_panic_fails_one_frame_and_the_next_is_right() {
        let (renderer, list) = (
            Renderer::open().unwrap(),
            DrawList { clear: [1.0, 0.0, 0.0, 1.0], ..DrawList::default() },
        );
        let is_red = || renderer.capture(&list).unwrap().chunks(4).all(|it| it == [255, 0, 0, 255]);
        assert!(is_red());
        renderer.gpu.lock().unwrap().device.destroy();
        let error = renderer.capture(&list).unwrap_err().to_string();
        assert!(error.contains("lost"), "{error}");
        assert!(is_red());
        assert!(
            catch_unwind(
                AssertUnwindSafe(|| renderer.with_gpu(&list, |_, _| panic!("on purpose")))
            )
            .is_err()
        );
        assert!(is_red());

        let device = || renderer.gpu.lock().unwrap().device.clone();
        let stuck_device = device();
        let stuck = renderer.with_gpu(&list, |_, _| Err(RenderError::Stuck));
        assert!(matches!(stuck, Err(RenderError::Stuck)));
        assert!(is_red());
        assert!(device() != stuck_device);
    }
}
