//! The least that wgpu can do: one instanced, textured, blended draw at 8 bits, and a readback.

use gullin_render::AdapterInfo;
use wgpu::util::DeviceExt;
use wgpu::{BufferUsages, TextureUsages};

const FRAME: [u32; 2] = [1280, 720];
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

pub(crate) struct Bare {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    image: wgpu::BindGroup,
    target: wgpu::TextureView,
    readback: wgpu::Buffer,
}

impl Bare {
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
        let pipeline = pipeline(&device);
        let white = device.create_texture_with_data(
            &queue,
            &texture([64; 2], TextureUsages::TEXTURE_BINDING),
            Default::default(),
            &[255; 64 * 64 * 4],
        );
        let (view, sampler) =
            (white.create_view(&Default::default()), device.create_sampler(&Default::default()));
        let entries = [
            (0, wgpu::BindingResource::TextureView(&view)),
            (1, wgpu::BindingResource::Sampler(&sampler)),
        ]
        .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
        let image = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &entries,
        });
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
        Self { device, queue, pipeline, image, target, readback }
    }

    /// Each corner is a sprite's lower left, in pixels from the middle.
    pub(crate) fn draw(&self, corners: &[[f32; 2]]) -> Vec<u8> {
        let (contents, usage) = (bytemuck::cast_slice(corners), BufferUsages::VERTEX);
        let instances = self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        });
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let colour = wgpu::RenderPassColorAttachment {
            view: &self.target,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(colour)],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.image, &[]);
        pass.set_vertex_buffer(0, instances.slice(..));
        pass.draw(0..4, 0..corners.len() as u32);
        drop(pass);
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

fn texture([width, height]: [u32; 2], usage: TextureUsages) -> wgpu::TextureDescriptor<'static> {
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

fn pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("sprites.wgsl"));
    let instance = wgpu::VertexBufferLayout {
        array_stride: 8,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2],
    };
    let target =
        wgpu::ColorTargetState { blend: Some(wgpu::BlendState::ALPHA_BLENDING), ..FORMAT.into() };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(instance)],
        },
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(target)],
        }),
        multiview_mask: None,
        cache: None,
    })
}
