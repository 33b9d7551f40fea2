//! The blocking form of each call that waits for the GPU. A browser cannot block, so it has none.

use std::time::Duration;

use gullin_frame::DrawList;
use pollster::block_on;

use crate::{AdapterInfo, OpenError, Precision, RenderError, Renderer, adapter};

/// Every adapter that `WGPU_BACKEND` and `WGPU_ADAPTER_NAME` allow, best first.
pub fn adapters() -> Result<Vec<AdapterInfo>, OpenError> {
    let candidates = block_on(adapter::candidates(|_| false, &adapter::without_display))?;
    Ok(candidates.iter().map(|(_, candidate)| adapter::describe(candidate)).collect())
}

impl Renderer {
    /// Opens the best adapter that `WGPU_BACKEND` and `WGPU_ADAPTER_NAME` allow, at the best
    /// precision it has.
    pub fn open() -> Result<Self, OpenError> {
        Self::open_at_most(Precision::Full)
    }

    /// The blocking form of [`open_async`](Self::open_async).
    pub fn open_at_most(precision: Precision) -> Result<Self, OpenError> {
        block_on(Self::open_async(precision))
    }

    /// Opens a renderer that is ready for [`capture_timed`](Self::capture_timed).
    pub fn open_timed(precision: Precision) -> Result<Self, OpenError> {
        block_on(Self::open_best(precision, true))
    }

    /// The blocking form of [`capture_async`](Self::capture_async).
    pub fn capture(&self, list: &DrawList) -> Result<Vec<u8>, RenderError> {
        block_on(self.capture_async(list))
    }

    /// Captures a frame, with the time that the GPU spent drawing it. There is a time only if the
    /// renderer came from [`open_timed`](Self::open_timed) and its adapter has a clock.
    pub fn capture_timed(
        &self,
        list: &DrawList,
    ) -> Result<(Vec<u8>, Option<Duration>), RenderError> {
        let capture = block_on(self.capture_and_time(list, u64::MAX, || Duration::MAX))?;
        Ok((capture.rgba, capture.gpu_time))
    }

    /// The blocking form of [`capture_within_async`](Self::capture_within_async).
    pub fn capture_within(
        &self,
        list: &DrawList,
        most_bytes: u64,
        time_left: impl FnMut() -> Duration,
    ) -> Result<Vec<u8>, RenderError> {
        block_on(self.capture_within_async(list, most_bytes, time_left))
    }

    /// The blocking form of [`draw_into_async`](Self::draw_into_async).
    pub fn draw_into(&self, list: &DrawList, texture: &wgpu::Texture) -> Result<(), RenderError> {
        block_on(self.draw_into_async(list, texture))
    }
}
