//! The least that wgpu can do: one instanced, textured, blended draw at 8 bits, and a readback.

use gullin_render::AdapterInfo;
use wgpu::util::DeviceExt;
use wgpu::{BufferUsages, TextureUsages};

use crate::device::{Device, FORMAT, texture};

pub(crate) struct Bare {
    gpu: Device,
    pipeline: wgpu::RenderPipeline,
    image: wgpu::BindGroup,
}

impl Bare {
    pub(crate) fn new(like: &AdapterInfo) -> Self {
        let gpu = Device::new(like);
        let (device, pipeline) = (&gpu.device, pipeline(&gpu.device));
        let white = device.create_texture_with_data(
            &gpu.queue,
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
        Self { gpu, pipeline, image }
    }

    /// Each corner is a sprite's lower left, in pixels from the middle.
    pub(crate) fn draw(&self, corners: &[[f32; 2]]) -> Vec<u8> {
        let (contents, usage) = (bytemuck::cast_slice(corners), BufferUsages::VERTEX);
        let instances = self.gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        });
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let colour = wgpu::RenderPassColorAttachment {
            view: &self.gpu.target,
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
        self.gpu.finish(encoder)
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
