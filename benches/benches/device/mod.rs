//! What the baselines that draw with wgpu alone have in common: a device, and a frame to read back.

use gullin_render::AdapterInfo;
use wgpu::{BufferUsages, TextureUsages};

pub(crate) const FRAME: [u32; 2] = [1280, 720];
pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

pub(crate) struct Device {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) target: wgpu::TextureView,
    readback: wgpu::Buffer,
}

impl Device {
    /// Opens the adapter that a renderer uses.
    pub(crate) fn new(like: &AdapterInfo) -> Self {
        let backends = wgpu::Backends::from_comma_list(like.backend);
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            flags: wgpu::InstanceFlags::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let adapters = pollster::block_on(instance.enumerate_adapters(backends));
        let adapter = adapters
            .iter()
            .find(|adapter| adapter.get_info().name == like.name)
            .expect("the renderer found it");
        let wanted =
            wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wanted)).expect("the renderer opened it");
        let target = device
            .create_texture(&texture(
                FRAME,
                TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
            ))
            .create_view(&Default::default());
        let (size, usage) =
            (u64::from(FRAME[0] * FRAME[1] * 4), BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let readback = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        });
        Self { device, queue, target, readback }
    }

    /// Submits a frame, and returns its pixels.
    pub(crate) fn finish(&self, mut encoder: wgpu::CommandEncoder) -> Vec<u8> {
        let (frame, layout) = (
            self.target.texture(),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(FRAME[0] * 4), ..Default::default() },
        );
        encoder.copy_texture_to_buffer(
            frame.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &self.readback, layout },
            frame.size(),
        );
        self.queue.submit([encoder.finish()]);
        self.readback.map_async(wgpu::MapMode::Read, .., |result| result.expect("the buffer maps"));
        self.device.poll(wgpu::PollType::wait_indefinitely()).expect("the device finishes");
        let rgba = self.readback.get_mapped_range(..).expect("it is mapped").to_vec();
        self.readback.unmap();
        rgba
    }
}

pub(crate) fn texture(
    [width, height]: [u32; 2],
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    let (size, dimension) =
        (wgpu::Extent3d { width, height, depth_or_array_layers: 1 }, wgpu::TextureDimension::D2);
    wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension,
        format: FORMAT,
        usage,
        view_formats: &[],
    }
}
