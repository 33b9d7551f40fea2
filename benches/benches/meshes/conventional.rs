//! A conventional indexed draw of one lit mesh and its shadow map, at 8 bits, and a readback.

use glam::{DMat4, DVec4};
use gullin_frame::{DrawList, Lens, Viewport};
use gullin_render::AdapterInfo;
use wgpu::util::DeviceExt;
use wgpu::{BindingResource, BufferUsages, TextureUsages};

use crate::device::{Device, FORMAT, FRAME, texture};

const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub(crate) struct Conventional {
    gpu: Device,
    scene: wgpu::Buffer,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    /// The shadow's pass, and then the camera's.
    passes: [Pass; 2],
}

struct Pass {
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
    depth: wgpu::TextureView,
}

impl Conventional {
    /// Uploads the first mesh of a list, with its texture.
    pub(crate) fn new(like: &AdapterInfo, list: &DrawList) -> Self {
        let gpu = Device::new(like);
        let (device, instance) = (&gpu.device, &list.meshes.instances[0]);
        let buffer = |contents, usage| {
            device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents,
                usage,
            })
        };
        let vertices = instance.mesh.vertices().iter().flat_map(|vertex| {
            [&vertex.position.to_array()[..], &vertex.normal.to_array(), &vertex.uv.to_array()]
                .concat()
        });
        let vertices: Vec<f32> = vertices.collect();
        let scene = buffer(&[0; 160], BufferUsages::UNIFORM | BufferUsages::COPY_DST);

        let art = &instance.material.maps.base_colour.as_ref().expect("it has a texture").texture;
        let size = texture([art.width(), art.height()], TextureUsages::TEXTURE_BINDING);
        let image = device
            .create_texture_with_data(
                &gpu.queue,
                &size,
                Default::default(),
                art.texels().as_flattened(),
            )
            .create_view(&Default::default());
        let side = list.meshes.lighting.shadows().expect("the sun casts shadows").size.width();
        let [shadow_map, depth] = [[side; 2], FRAME].map(|size| {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
            let descriptor = wgpu::TextureDescriptor { format: DEPTH, ..texture(size, usage) };
            device.create_texture(&descriptor).create_view(&Default::default())
        });
        let nearest = device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            ..Default::default()
        });
        let comparing = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::LessEqual),
            ..Default::default()
        });
        let resources = [
            scene.as_entire_binding(),
            BindingResource::TextureView(&image),
            BindingResource::Sampler(&nearest),
            BindingResource::TextureView(&shadow_map),
            BindingResource::Sampler(&comparing),
        ];
        let passes = [
            pass(device, true, &resources[..1], &shadow_map),
            pass(device, false, &resources, &depth),
        ];
        Self {
            vertices: buffer(bytemuck::cast_slice(&vertices), BufferUsages::VERTEX),
            indices: buffer(bytemuck::cast_slice(instance.mesh.triangles()), BufferUsages::INDEX),
            scene,
            passes,
            gpu,
        }
    }

    /// Draws from a list's camera, under its sun.
    pub(crate) fn draw(&self, list: &DrawList) -> Vec<u8> {
        let sun = list.meshes.lighting.sun.expect("there is a sun");
        let shadows = sun.shadows.expect("it casts shadows");
        let to_clip = projection(list.lens, list.viewport) * list.to_world.inverse();
        let to_shadow = projection(shadows.lens, shadows.size) * shadows.to_world.inverse();
        let numbers = [
            &to_clip.to_cols_array()[..],
            &to_shadow.to_cols_array(),
            &list.to_world.translation.extend(0.0).to_array(),
            &(-sun.direction).extend(0.0).to_array(),
        ];
        let numbers: Vec<_> = numbers.concat().into_iter().map(|number| number as f32).collect();
        self.gpu.queue.write_buffer(&self.scene, 0, bytemuck::cast_slice(&numbers));

        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let ops = wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
            ..Default::default()
        };
        let view = &self.gpu.target;
        let colour = [Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops,
        })];
        for (Pass { pipeline, group, depth }, colour) in self.passes.iter().zip([&[][..], &colour])
        {
            let depth_ops =
                Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), ..Default::default() });
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: colour,
                depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                    view: depth,
                    depth_ops,
                    stencil_ops: None,
                }),
                ..Default::default()
            });
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, group, &[]);
            pass.set_vertex_buffer(0, self.vertices.slice(..));
            pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..self.indices.size() as u32 / 4, 0, 0..1);
        }
        self.gpu.finish(encoder)
    }
}

fn projection(Lens { scale, perspective, near, far }: Lens, size: Viewport) -> DMat4 {
    let (half, depth) = (2.0 * scale / size.size(), 1.0 / (near - far));
    let [z, w] = if perspective {
        [DVec4::new(0.0, 0.0, far * depth, -1.0), DVec4::Z * near * far * depth]
    } else {
        [DVec4::Z * depth, DVec4::new(0.0, 0.0, near * depth, 1.0)]
    };
    DMat4::from_cols(DVec4::X * half.x, DVec4::Y * half.y, z, w)
}

fn pass(
    device: &wgpu::Device,
    is_shadow: bool,
    resources: &[BindingResource<'_>],
    depth: &wgpu::TextureView,
) -> Pass {
    let module = &device.create_shader_module(wgpu::include_wgsl!("conventional.wgsl"));
    let vertex = wgpu::VertexBufferLayout {
        array_stride: 32,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2],
    };
    let bias = wgpu::DepthBiasState { constant: 2, slope_scale: 2.0, clamp: 0.0 };
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(if is_shadow { "caster" } else { "place" }),
            compilation_options: Default::default(),
            buffers: &[Some(vertex)],
        },
        primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: if is_shadow { bias } else { Default::default() },
        }),
        multisample: Default::default(),
        fragment: (!is_shadow).then_some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(FORMAT.into())],
        }),
        multiview_mask: None,
        cache: None,
    });
    let entries = (0..).zip(resources.iter().cloned());
    let entries: Vec<_> =
        entries.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    let layout = &pipeline.get_bind_group_layout(0);
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    });
    Pass { pipeline, group, depth: depth.clone() }
}
