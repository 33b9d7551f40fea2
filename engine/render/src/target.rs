//! What a frame is drawn into, and reading it back.

use std::sync::OnceLock;
use std::time::Duration;

use wgpu::TextureUsages as Usage;

use crate::RenderError;
use crate::pipelines::{DEPTH_FORMAT, OUTPUT_FORMAT, Pipelines, WORDS_FORMAT};
use crate::textures::descriptor;
use crate::waiting::read_buffer;

/// The attachments for one section of a frame, which is all of it unless the frame is very large.
pub(crate) struct Target {
    pub(crate) size: [u32; 2],
    pub(crate) section: wgpu::Buffer,
    pub(crate) light: Layer,
    pub(crate) output: wgpu::TextureView,
    depth: OnceLock<wgpu::TextureView>,
    grading: OnceLock<(Layer, [Layer; 2])>,
    readback: wgpu::Buffer,
    row_bytes: u32,
}

/// Something that one pass draws to and a later one reads.
pub(crate) struct Layer {
    pub(crate) view: wgpu::TextureView,
    pub(crate) group: wgpu::BindGroup,
}

impl Layer {
    fn new(
        size: [u32; 2],
        format: wgpu::TextureFormat,
        device: &wgpu::Device,
        pipelines: &Pipelines,
    ) -> Self {
        let view = attachment(device, size, format, Usage::TEXTURE_BINDING);
        let layout =
            if format == WORDS_FORMAT { &pipelines.image_layout } else { &pipelines.light_layout };
        Self { group: pipelines.bind(layout, [wgpu::BindingResource::TextureView(&view)]), view }
    }
}

impl Target {
    pub(crate) fn new(size: [u32; 2], device: &wgpu::Device, pipelines: &Pipelines) -> Self {
        let buffer = |size, usage| {
            let usage = usage | wgpu::BufferUsages::COPY_DST;
            device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size,
                usage,
                mapped_at_creation: false,
            })
        };
        let section = buffer(size_of::<[u32; 8]>() as u64, wgpu::BufferUsages::UNIFORM);
        let row_bytes = (size[0] * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        Self {
            size,
            section,
            light: Layer::new(size, pipelines.blend_format, device, pipelines),
            output: attachment(
                device,
                size,
                OUTPUT_FORMAT,
                Usage::COPY_SRC | Usage::TEXTURE_BINDING,
            ),
            depth: OnceLock::new(),
            grading: OnceLock::new(),
            readback: buffer(
                u64::from(row_bytes) * u64::from(size[1]),
                wgpu::BufferUsages::MAP_READ,
            ),
            row_bytes,
        }
    }

    pub(crate) fn depth(&self, device: &wgpu::Device) -> &wgpu::TextureView {
        self.depth.get_or_init(|| attachment(device, self.size, DEPTH_FORMAT, Usage::empty()))
    }

    /// Where the graded world goes, and the two layers that its glow is blurred between.
    pub(crate) fn grading(
        &self,
        device: &wgpu::Device,
        pipelines: &Pipelines,
    ) -> &(Layer, [Layer; 2]) {
        self.grading.get_or_init(|| {
            let glow = |()| {
                Layer::new(self.size.map(|side| side.div_ceil(4)), WORDS_FORMAT, device, pipelines)
            };
            (Layer::new(self.size, pipelines.blend_format, device, pipelines), [(); 2].map(glow))
        })
    }

    /// Submits `encoder`, waits for it, and hands over each row of the output from the top.
    pub(crate) async fn read(
        &self,
        mut encoder: wgpu::CommandEncoder,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        time_left: &mut dyn FnMut() -> Duration,
        mut row: impl FnMut(u32, &[u8]),
    ) -> Result<(), RenderError> {
        let output = self.output.texture();
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(self.row_bytes),
            rows_per_image: None,
        };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &self.readback, layout };
        encoder.copy_texture_to_buffer(output.as_image_copy(), destination, output.size());
        queue.submit([encoder.finish()]);

        read_buffer(&self.readback, device, queue, time_left, |bytes| {
            for (y, padded) in (0..).zip(bytes.chunks(self.row_bytes as usize)) {
                row(y, &padded[..self.size[0] as usize * 4]);
            }
        })
        .await
    }
}

pub(crate) fn attachment(
    device: &wgpu::Device,
    size: [u32; 2],
    format: wgpu::TextureFormat,
    usage: Usage,
) -> wgpu::TextureView {
    let texture =
        device.create_texture(&descriptor(size, format, usage | Usage::RENDER_ATTACHMENT));
    texture.create_view(&Default::default())
}
