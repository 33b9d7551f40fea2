//! Getting instances to the GPU through memory that is kept, since drivers are slow to hand it out.

use wgpu::util::StagingBelt;

use crate::RenderError;

const SMALLEST: u64 = 1 << 16;

/// One vertex buffer, which grows as it needs to.
#[derive(Default)]
pub(crate) struct Uploads {
    memory: Option<(wgpu::Buffer, StagingBelt)>,
}

impl Uploads {
    /// Uploads these bytes to the start of the buffer, and returns the buffer. It returns `None` if
    /// there are no bytes.
    pub(crate) fn send(
        &mut self,
        bytes: &[u8],
        device: &wgpu::Device,
        queue: &wgpu::Queue,
    ) -> Result<Option<wgpu::Buffer>, RenderError> {
        let (needed, limit) = (bytes.len() as u64, device.limits().max_buffer_size);
        let Some(length) = wgpu::BufferSize::new(needed) else { return Ok(None) };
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
        let mut encoder = device.create_command_encoder(&Default::default());
        belt.write_buffer(&mut encoder, buffer, 0, length).copy_from_slice(bytes);
        belt.finish();
        queue.submit([encoder.finish()]);
        belt.recall();
        Ok(Some(buffer.clone()))
    }
}
