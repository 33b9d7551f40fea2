//! Waiting for the GPU, which a browser and a native process do differently.

use std::time::Duration;

use futures_channel::oneshot;

use crate::RenderError;

/// Waits for all that has been submitted, and fails if no time is left by then.
#[cfg(not(target_family = "wasm"))]
pub(crate) async fn wait(
    device: &wgpu::Device,
    _queue: &wgpu::Queue,
    time_left: &mut dyn FnMut() -> Duration,
) -> Result<(), RenderError> {
    /// How long one wait lasts. GL cannot wait much longer at once.
    const ONE_WAIT: Duration = Duration::from_secs(1);
    /// How many more waits are allowed once time has run out, before the device counts as stuck.
    const WAITS_OF_GRACE: u32 = 10;

    let mut late_waits = 0;
    while late_waits <= WAITS_OF_GRACE {
        let waited =
            device.poll(wgpu::PollType::Wait { submission_index: None, timeout: Some(ONE_WAIT) });
        let is_late = time_left().is_zero();
        match waited {
            Ok(_) if is_late => return Err(RenderError::OutOfTime),
            Ok(_) => return Ok(()),
            Err(wgpu::PollError::Timeout) => late_waits += u32::from(is_late),
            Err(error) => return Err(RenderError::device(error)),
        }
    }
    Err(RenderError::Stuck)
}

/// Waits for all that has been submitted, and fails if no time is left by then. A device that hangs
/// is the browser's to end.
#[cfg(target_family = "wasm")]
pub(crate) async fn wait(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    time_left: &mut dyn FnMut() -> Duration,
) -> Result<(), RenderError> {
    #[wasm_bindgen::prelude::wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_name = setTimeout)]
        fn set_timeout(callback: &js_sys::Function, milliseconds: u32);
    }

    let (sender, mut done) = oneshot::channel();
    queue.on_submitted_work_done(move || _ = sender.send(()));
    // On WebGL2 only a poll notices that work is done, and only after the browser has had a turn.
    while done.try_recv().map_err(RenderError::device)?.is_none() {
        let turn = js_sys::Promise::new(&mut |resolve, _| set_timeout(&resolve, 0));
        _ = wasm_bindgen_futures::JsFuture::from(turn).await;
        device.poll(wgpu::PollType::Poll).map_err(RenderError::device)?;
    }
    if time_left().is_zero() { Err(RenderError::OutOfTime) } else { Ok(()) }
}

/// Waits for all that has been submitted, and gives `read` the bytes of a buffer.
pub(crate) async fn read_buffer<T>(
    buffer: &wgpu::Buffer,
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    time_left: &mut dyn FnMut() -> Duration,
    read: impl FnOnce(&[u8]) -> T,
) -> Result<T, RenderError> {
    let (sender, mapped) = oneshot::channel();
    // The receiver is gone only if waiting failed, and that is reported below.
    buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
    wait(device, queue, time_left).await?;
    mapped.await.map_err(RenderError::device)?.map_err(RenderError::device)?;
    let value = read(&buffer.get_mapped_range(..).map_err(RenderError::device)?);
    buffer.unmap();
    Ok(value)
}
