//! The render pipelines, each compiled when a frame first needs it.

use std::sync::OnceLock;

use crate::setup::{FacetInstance, FlatInstance};

pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub(crate) const OUTPUT_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

const FLAT: &str = concat!(include_str!("shaders/common.wgsl"), include_str!("shaders/flat.wgsl"));
const FACET: &str =
    concat!(include_str!("shaders/common.wgsl"), include_str!("shaders/facet.wgsl"));
const ENCODE: &str = include_str!("shaders/encode.wgsl");

/// Which instance a pipeline draws.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Flat,
    Facet,
}

/// How a pipeline meets what is already drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Blended,
    DepthTested,
    Opaque,
}

pub(crate) struct Pipelines {
    device: wgpu::Device,
    pub(crate) blend_format: wgpu::TextureFormat,
    pub(crate) section_layout: wgpu::BindGroupLayout,
    pub(crate) image_layout: wgpu::BindGroupLayout,
    pub(crate) light_layout: wgpu::BindGroupLayout,
    draw: [[OnceLock<wgpu::RenderPipeline>; 3]; 2],
    encode: OnceLock<wgpu::RenderPipeline>,
}

impl Pipelines {
    pub(crate) fn new(device: &wgpu::Device, blend_format: wgpu::TextureFormat) -> Self {
        let layout = |visibility, ty| {
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &[wgpu::BindGroupLayoutEntry { binding: 0, visibility, ty, count: None }],
            })
        };
        let texture = |sample_type| {
            let view_dimension = wgpu::TextureViewDimension::D2;
            let ty =
                wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false };
            layout(wgpu::ShaderStages::FRAGMENT, ty)
        };
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        Self {
            device: device.clone(),
            blend_format,
            section_layout: layout(wgpu::ShaderStages::VERTEX_FRAGMENT, uniform),
            image_layout: texture(wgpu::TextureSampleType::Uint),
            light_layout: texture(wgpu::TextureSampleType::Float { filterable: false }),
            draw: Default::default(),
            encode: OnceLock::new(),
        }
    }

    /// Binds one resource to one of this set's layouts.
    pub(crate) fn bind(
        &self,
        layout: &wgpu::BindGroupLayout,
        resource: wgpu::BindingResource<'_>,
    ) -> wgpu::BindGroup {
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
        })
    }

    pub(crate) fn draw(&self, shape: Shape, mode: Mode) -> &wgpu::RenderPipeline {
        self.draw[shape as usize][mode as usize].get_or_init(|| {
            let (source, stride, attributes) = match shape {
                Shape::Flat => (FLAT, size_of::<FlatInstance>(), FlatInstance::ATTRIBUTES),
                Shape::Facet => (FACET, size_of::<FacetInstance>(), FacetInstance::ATTRIBUTES),
            };
            let over = wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING;
            self.compile(Recipe {
                source,
                fragment: match mode {
                    Mode::Blended => "blended",
                    Mode::DepthTested => "depth_tested",
                    Mode::Opaque => "opaque",
                },
                groups: &[Some(&self.section_layout), Some(&self.image_layout)],
                instance: Some(wgpu::VertexBufferLayout {
                    array_stride: stride as u64,
                    step_mode: wgpu::VertexStepMode::Instance,
                    attributes,
                }),
                target: wgpu::ColorTargetState {
                    blend: (mode != Mode::Opaque).then_some(over),
                    ..self.blend_format.into()
                },
                depth: (mode != Mode::Blended).then(|| wgpu::DepthStencilState {
                    format: DEPTH_FORMAT,
                    depth_write_enabled: Some(mode == Mode::Opaque),
                    depth_compare: Some(wgpu::CompareFunction::Less),
                    stencil: Default::default(),
                    bias: Default::default(),
                }),
            })
        })
    }

    pub(crate) fn encode(&self) -> &wgpu::RenderPipeline {
        self.encode.get_or_init(|| {
            self.compile(Recipe {
                source: ENCODE,
                fragment: "encode",
                groups: &[Some(&self.light_layout)],
                instance: None,
                target: OUTPUT_FORMAT.into(),
                depth: None,
            })
        })
    }

    fn compile(&self, recipe: Recipe<'_>) -> wgpu::RenderPipeline {
        let label = Some(recipe.fragment);
        let source = wgpu::ShaderSource::Wgsl(recipe.source.into());
        let module =
            &self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: recipe.groups,
            immediate_size: 0,
        });
        let buffers: Vec<_> = recipe.instance.into_iter().map(Some).collect();
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("cover"),
                compilation_options: Default::default(),
                buffers: &buffers,
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: recipe.depth,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(recipe.fragment),
                compilation_options: Default::default(),
                targets: &[Some(recipe.target)],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

struct Recipe<'a> {
    source: &'static str,
    fragment: &'static str,
    groups: &'a [Option<&'a wgpu::BindGroupLayout>],
    instance: Option<wgpu::VertexBufferLayout<'static>>,
    target: wgpu::ColorTargetState,
    depth: Option<wgpu::DepthStencilState>,
}
