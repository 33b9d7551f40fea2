//! Drawing with a device, and into a texture, that the caller made.

use gullin_frame::{DrawList, Texture};
use gullin_render::{Precision, RenderError, Renderer};
use pollster::block_on;
use wgpu::{TextureFormat, TextureUsages};

use crate::{centred, list, take_turn, white};

/// A row of this many pixels needs no padding when it is read back.
const WIDTH: u32 = 64;
const HEIGHT: u32 = 48;
const USAGE: TextureUsages = TextureUsages::RENDER_ATTACHMENT.union(TextureUsages::COPY_SRC);

/// A program that has a device of its own, and a renderer on it.
struct Caller {
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
}

impl Caller {
    fn open(features: impl Fn(&wgpu::Adapter) -> wgpu::Features) -> Self {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            flags: wgpu::InstanceFlags::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle_from_env()
        });
        let best = gullin_render::adapters().unwrap().swap_remove(0);
        let adapter = block_on(instance.enumerate_adapters(wgpu::Backends::all()))
            .into_iter()
            .find(|adapter| {
                let info = adapter.get_info();
                info.name == best.name && info.backend.to_str() == best.backend
            })
            .unwrap();
        let request = adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: features(&adapter),
            required_limits: wgpu::Limits::downlevel_webgl2_defaults(),
            ..Default::default()
        });
        let (device, queue) = block_on(request).unwrap();
        let renderer = Renderer::on_device(&adapter, &device, &queue).unwrap();
        Self { device, queue, renderer }
    }

    fn texture(&self, format: TextureFormat, usage: TextureUsages) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: WIDTH, height: HEIGHT, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        })
    }

    /// Has a frame drawn into a new texture, and reads that without the renderer's help.
    fn draw_and_read(&self, list: &DrawList, format: TextureFormat) -> Vec<[u8; 4]> {
        let texture = self.texture(format, USAGE);
        self.renderer.draw_into(list, &texture).unwrap();
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(WIDTH * HEIGHT * 4),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(WIDTH * 4), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |result| result.unwrap());
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        buffer.get_mapped_range(..).unwrap().as_chunks().0.to_vec()
    }
}

/// Translucent gradients over each other, so that blending and every channel count.
fn gradients() -> DrawList {
    let texture = Texture::from_fn("gradient", 32, 32, |x, y| {
        [x as u8 * 8, y as u8 * 8, 200, 60 + x as u8 * 3]
    });
    let quads = vec![centred(&texture, 60.0, 30.0), centred(&texture, 21.0, 45.0)];
    DrawList { clear: [0.1, 0.2, 0.05, 1.0], ..list(WIDTH, HEIGHT, texture, quads) }
}

#[test]
fn a_callers_texture_gets_the_very_pixels_of_a_capture() {
    let _turn = take_turn();
    let list = gradients();
    let captured = Renderer::open().unwrap().capture(&list).unwrap();
    let expected: &[[u8; 4]] = captured.as_chunks().0;
    assert!(expected.iter().any(|pixel| *pixel != expected[0]));

    let caller = Caller::open(Renderer::wanted_features);
    assert_eq!(caller.draw_and_read(&list, TextureFormat::Rgba8Unorm), expected);
    let swapped: Vec<_> = expected.iter().map(|&[r, g, b, a]| [b, g, r, a]).collect();
    assert_eq!(caller.draw_and_read(&list, TextureFormat::Bgra8Unorm), swapped);
    assert_eq!(caller.renderer.capture(&list).unwrap(), captured);
}

#[test]
fn a_device_with_no_features_blends_at_half_precision_and_a_small_frame_is_scaled_to_fit() {
    let _turn = take_turn();
    let caller = Caller::open(|_| wgpu::Features::empty());
    assert_eq!(caller.renderer.adapter().precision, Precision::Half);
    let square = list(4, 4, white(), vec![centred(&white(), 4.0, 4.0)]);
    let margin = (WIDTH - HEIGHT) / 2;
    for (index, pixel) in (0..).zip(caller.draw_and_read(&square, TextureFormat::Rgba8Unorm)) {
        let level = if (margin..WIDTH - margin).contains(&(index % WIDTH)) { 255 } else { 0 };
        assert_eq!(pixel, [level, level, level, 255], "pixel {index}");
    }
}

#[test]
fn an_unsuitable_texture_or_a_lost_device_is_an_error() {
    let _turn = take_turn();
    let (caller, list) = (Caller::open(Renderer::wanted_features), gradients());
    for (format, usage) in [
        (TextureFormat::Rgba8UnormSrgb, USAGE),
        (TextureFormat::Rgba8Unorm, TextureUsages::TEXTURE_BINDING),
    ] {
        let result = caller.renderer.draw_into(&list, &caller.texture(format, usage));
        assert!(matches!(result, Err(RenderError::UnsuitableTexture)), "{result:?}");
    }
    let texture = caller.texture(TextureFormat::Rgba8Unorm, USAGE);
    caller.renderer.draw_into(&list, &texture).unwrap();
    caller.device.destroy();
    for _ in 0..2 {
        let result = caller.renderer.draw_into(&list, &texture);
        assert!(matches!(result, Err(RenderError::Device(_))), "{result:?}");
    }
}
