//! Timing passes by the GPU's own clock.

use std::time::Duration;

use wgpu::{BufferUsages, Features};

use crate::RenderError;
use crate::waiting::read_buffer;

const BYTES: u64 = size_of::<[u64; 2]>() as u64;

pub(crate) struct Stopwatch {
    stamps: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readback: wgpu::Buffer,
}

impl Stopwatch {
    pub(crate) const FEATURES: Features =
        Features::TIMESTAMP_QUERY.union(Features::TIMESTAMP_QUERY_INSIDE_ENCODERS);

    /// Makes a stopwatch, or returns `None` if the device was not started with [`Self::FEATURES`].
    pub(crate) fn new(device: &wgpu::Device) -> Option<Self> {
        let buffer = |usage| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: BYTES,
                usage,
                mapped_at_creation: false,
            })
        };
        device.features().contains(Self::FEATURES).then(|| Self {
            stamps: device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count: 2,
            }),
            resolved: buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            readback: buffer(BufferUsages::MAP_READ | BufferUsages::COPY_DST),
        })
    }

    pub(crate) fn start(&self, encoder: &mut wgpu::CommandEncoder) {
        encoder.write_timestamp(&self.stamps, 0);
    }

    pub(crate) fn stop(&self, encoder: &mut wgpu::CommandEncoder) {
        encoder.write_timestamp(&self.stamps, 1);
        encoder.resolve_query_set(&self.stamps, 0..2, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readback, 0, BYTES);
    }

    /// The time between the start and the stop. The frame must have been waited for.
    pub(crate) async fn read(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
    ) -> Result<Duration, RenderError> {
        let [start, stop]: [u64; 2] = read_buffer(
            &self.readback,
            device,
            queue,
            &mut || Duration::MAX,
            bytemuck::pod_read_unaligned,
        )
        .await?;
        let nanoseconds =
            stop.saturating_sub(start) as f64 * f64::from(queue.get_timestamp_period());
        Ok(Duration::from_nanos(nanoseconds as u64))
    }
}
