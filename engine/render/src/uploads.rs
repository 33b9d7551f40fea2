//! Getting instances to the GPU through memory that is kept, since drivers are slow to hand it out.

use std::ops::Range;
use std::sync::Arc;

use wgpu::util::StagingBelt;

use crate::RenderError;
use crate::pipelines::Pipelines;
use crate::setup::Flats;

const SMALLEST: u64 = 1 << 16;

/// The parts of a device that uploading needs.
#[derive(Clone, Copy)]
pub(crate) struct Uploader<'a> {
    pub(crate) device: &'a wgpu::Device,
    pub(crate) queue: &'a wgpu::Queue,
    pub(crate) pipelines: &'a Pipelines,
}

/// One vertex buffer, which grows as it needs to.
#[derive(Default)]
pub(crate) struct Uploads {
    memory: Option<(wgpu::Buffer, StagingBelt)>,
    /// The [version](Flats::version) of the flat quads that it holds.
    version: Option<Arc<()>>,
}

impl Uploads {
    /// Uploads a frame's flat quads, or only the changed ones if the buffer holds the frame before.
    pub(crate) fn send_flats(
        &mut self,
        flats: &Flats,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
    ) -> Result<Option<wgpu::Buffer>, RenderError> {
        let bytes: &[u8] = bytemuck::cast_slice(&flats.all);
        let holds_the_last = (self.version.take().zip(flats.changed_from.as_ref()))
            .is_some_and(|(held, last)| Arc::ptr_eq(&held, last));
        let buffer = match &mut self.memory {
            Some((buffer, belt)) if holds_the_last && buffer.size() >= bytes.len() as u64 => {
                write(buffer, belt, bytes, flats.changed_bytes(), (device, queue));
                Some(buffer.clone())
            }
            _ => self.send(bytes, device, queue)?,
        };
        self.version = Some(flats.version.clone());
        Ok(buffer)
    }

    /// Uploads these bytes to the start of the buffer, and returns the buffer. It returns `None` if
    /// there are no bytes.
    pub(crate) fn send(
        &mut self,
        bytes: &[u8],
        device: &wgpu::Device,
        queue: &wgpu::Queue,
    ) -> Result<Option<wgpu::Buffer>, RenderError> {
        let (needed, limit) = (bytes.len() as u64, device.limits().max_buffer_size);
        if needed == 0 {
            return Ok(None);
        }
        if needed > limit {
            return Err(RenderError::TooMuchGeometry { needed, limit });
        }
        self.memory.take_if(|(buffer, _)| buffer.size() < needed);
        let (buffer, belt) = self.memory.get_or_insert_with(|| {
            let size = (needed + needed / 4).next_multiple_of(SMALLEST).min(limit);
            let usage = wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST;
            let descriptor =
                wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
            (device.create_buffer(&descriptor), StagingBelt::new(device.clone(), size))
        });
        write(buffer, belt, bytes, std::iter::once(0..bytes.len()), (device, queue));
        Ok(Some(buffer.clone()))
    }
}

/// Copies some ranges of `bytes` to the same places in a buffer.
fn write(
    buffer: &wgpu::Buffer,
    belt: &mut StagingBelt,
    bytes: &[u8],
    ranges: impl Iterator<Item = Range<usize>>,
    (device, queue): (&wgpu::Device, &wgpu::Queue),
) {
    let mut encoder = None;
    for range in ranges {
        let Some(length) = wgpu::BufferSize::new(range.len() as u64) else { continue };
        let encoder =
            encoder.get_or_insert_with(|| device.create_command_encoder(&Default::default()));
        belt.write_buffer(encoder, buffer, range.start as u64, length)
            .copy_from_slice(&bytes[range]);
    }
    if let Some(encoder) = encoder {
        belt.finish();
        queue.submit([encoder.finish()]);
        belt.recall();
    }
}
