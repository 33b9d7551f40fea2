//! The render pipelines, each compiled when a frame first needs it.

use std::collections::BTreeMap;
use std::sync::Arc;

use gullin_frame::Shader;
use wgpu::PrimitiveTopology::{TriangleList, TriangleStrip};

use crate::meshes::{MeshProgram, Purpose};
use crate::program::Program;
use crate::setup::{FacetInstance, FlatInstance, MESH_ATTRIBUTES, MeshRecord};

pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
/// GL cannot be relied on to read a depth buffer, so a shadow map holds its depths as colours too.
pub(crate) const SHADOW_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R32Uint;
pub(crate) const OUTPUT_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// The formats that a finished frame can be copied to with its bytes unchanged.
pub(crate) const COPY_FORMATS: [wgpu::TextureFormat; 2] =
    [wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Bgra8Unorm];
/// Any four 32-bit words. Every adapter can draw to it, and none rounds it.
pub(crate) const WORDS_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;

/// A project's shaders may be edited without end, so their pipelines are not kept for ever.
const MOST_PIPELINES: usize = 256;

/// How a draw is combined with what is already in the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mode {
    Blended,
    DepthTested,
    /// A solid image, which tests depth and writes it.
    DepthWritten,
    /// Clamps anything above 1 down to 1.
    Ceiling,
}

/// A pass over a whole target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Screen {
    Gather,
    Blur,
    Compose,
    /// As `Compose`, with depth of field and night vision.
    ComposeBlurred,
    Encode,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    /// A drawing pipeline: its program, a project's shader text, its mode, and whether its pass has
    /// a depth buffer.
    Draw(Program, Option<String>, Mode, bool),
    Mesh(MeshProgram),
    Screen(Screen),
    Copy {
        is_bgra: bool,
    },
}

pub(crate) struct Pipelines {
    device: wgpu::Device,
    pub(crate) blend_format: wgpu::TextureFormat,
    /// The layout that binds the section, the scene and the records. For meshes, the shadow map
    /// takes the place of the records.
    pub(crate) frame_layout: wgpu::BindGroupLayout,
    /// The layout that binds the section and the grade.
    pub(crate) grade_layout: wgpu::BindGroupLayout,
    pub(crate) image_layout: wgpu::BindGroupLayout,
    pub(crate) light_layout: wgpu::BindGroupLayout,
    pub(crate) mesh_layout: wgpu::BindGroupLayout,
    pub(crate) maps_layout: wgpu::BindGroupLayout,
    compiled: BTreeMap<Key, wgpu::RenderPipeline>,
}

impl Pipelines {
    pub(crate) fn new(device: &wgpu::Device, blend_format: wgpu::TextureFormat) -> Self {
        let layout = |types: &[wgpu::BindingType]| {
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
                ty,
                count: None,
            };
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
                label: None,
                entries: &(0..).zip(types).map(entry).collect::<Vec<_>>(),
            })
        };
        let texture = |sample_type| wgpu::BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let words = texture(wgpu::TextureSampleType::Uint);
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        Self {
            device: device.clone(),
            blend_format,
            frame_layout: layout(&[uniform, uniform, words]),
            grade_layout: layout(&[uniform, uniform]),
            image_layout: layout(&[words]),
            light_layout: layout(&[texture(wgpu::TextureSampleType::Float { filterable: false })]),
            mesh_layout: layout(&[words, words]),
            maps_layout: layout(&[uniform, words, words, words, words, words]),
            compiled: BTreeMap::new(),
        }
    }

    /// Binds resources, in order, to one of this set's layouts.
    pub(crate) fn bind<const N: usize>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: [wgpu::BindingResource<'_>; N],
    ) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        })
    }

    pub(crate) fn draw(
        &mut self,
        program: Program,
        custom: Option<&Arc<Shader>>,
        mode: Mode,
        has_depth: bool,
    ) -> wgpu::RenderPipeline {
        self.get(
            Key::Draw(program, custom.map(|shader| shader.source.clone()), mode, has_depth),
            |this| {
                let (source, prefix) = program.source(custom.map(Arc::as_ref));
                let (stride, attributes) = if program.is_facet {
                    (size_of::<FacetInstance>(), FacetInstance::ATTRIBUTES)
                } else {
                    (size_of::<FlatInstance>(), FlatInstance::ATTRIBUTES)
                };
                let lesser = wgpu::BlendComponent {
                    src_factor: wgpu::BlendFactor::One,
                    dst_factor: wgpu::BlendFactor::One,
                    operation: wgpu::BlendOperation::Min,
                };
                let over = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
                let (fragment, blend, compare) = match mode {
                    Mode::Blended => ("blended", over, wgpu::CompareFunction::Always),
                    Mode::DepthTested => ("depth_tested", over, wgpu::CompareFunction::Less),
                    Mode::DepthWritten => ("depth_written", None, wgpu::CompareFunction::LessEqual),
                    Mode::Ceiling => (
                        "ceiling",
                        Some(wgpu::BlendState { color: lesser, alpha: lesser }),
                        wgpu::CompareFunction::Always,
                    ),
                };
                let image = Some(&this.image_layout);
                this.compile(Recipe {
                    source: &source,
                    prefix,
                    fragment,
                    groups: &[Some(&this.frame_layout), image, image, image],
                    instance: Some(wgpu::VertexBufferLayout {
                        array_stride: stride as u64,
                        step_mode: wgpu::VertexStepMode::Instance,
                        attributes,
                    }),
                    target: wgpu::ColorTargetState { blend, ..this.blend_format.into() },
                    depth: has_depth.then(|| depth_state(compare, mode == Mode::DepthWritten)),
                    topology: TriangleStrip,
                })
            },
        )
    }

    pub(crate) fn mesh(&mut self, program: MeshProgram) -> wgpu::RenderPipeline {
        use wgpu::CompareFunction::{Greater, Less};
        self.get(Key::Mesh(program), |this| {
            let over = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
            let (fragment, format, blend, compare) = match program.purpose {
                Purpose::Shadow => ("shadow", SHADOW_FORMAT, None, Less),
                Purpose::Silhouette => ("silhouette", this.blend_format, over, Greater),
                Purpose::Opaque => ("lit", this.blend_format, None, Less),
                Purpose::Blended => ("lit", this.blend_format, over, Less),
            };
            this.compile(Recipe {
                source: &program.source(),
                prefix: "",
                fragment,
                groups: &[&this.frame_layout, &this.mesh_layout, &this.maps_layout].map(Some),
                instance: Some(wgpu::VertexBufferLayout {
                    array_stride: size_of::<MeshRecord>() as u64,
                    step_mode: wgpu::VertexStepMode::Instance,
                    attributes: MESH_ATTRIBUTES,
                }),
                target: wgpu::ColorTargetState { blend, ..format.into() },
                depth: Some(depth_state(compare, blend.is_none())),
                topology: TriangleList,
            })
        })
    }

    pub(crate) fn screen(&mut self, screen: Screen) -> wgpu::RenderPipeline {
        self.get(Key::Screen(screen), |this| {
            let groups = [&this.light_layout, &this.grade_layout, &this.image_layout].map(Some);
            let (fragment, format, groups) = match screen {
                Screen::Gather => ("gather", WORDS_FORMAT, &groups[..2]),
                Screen::Blur => ("blur", WORDS_FORMAT, &groups[..]),
                Screen::Compose => ("compose", this.blend_format, &groups[..]),
                Screen::ComposeBlurred => ("compose_blurred", this.blend_format, &groups[..]),
                Screen::Encode => ("encode", OUTPUT_FORMAT, &groups[..1]),
            };
            let source = include_str!("shaders/screen.wgsl");
            this.compile(Recipe {
                source,
                prefix: "",
                fragment,
                groups,
                instance: None,
                target: format.into(),
                depth: None,
                topology: TriangleStrip,
            })
        })
    }

    /// A pipeline that copies the encoded output to a texture of one of the [`COPY_FORMATS`].
    pub(crate) fn copy(&mut self, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
        self.get(Key::Copy { is_bgra: format == wgpu::TextureFormat::Bgra8Unorm }, |this| {
            this.compile(Recipe {
                source: include_str!("shaders/present.wgsl"),
                prefix: "",
                fragment: "present",
                groups: &[Some(&this.light_layout)],
                instance: None,
                target: format.into(),
                depth: None,
                topology: TriangleStrip,
            })
        })
    }

    fn get(
        &mut self,
        key: Key,
        compile: impl FnOnce(&Self) -> wgpu::RenderPipeline,
    ) -> wgpu::RenderPipeline {
        if let Some(pipeline) = self.compiled.get(&key) {
            return pipeline.clone();
        }
        if self.compiled.len() >= MOST_PIPELINES {
            self.compiled.clear();
        }
        let pipeline = compile(self);
        self.compiled.insert(key, pipeline.clone());
        pipeline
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
        let [vertex, fragment] =
            ["cover", recipe.fragment].map(|name| [recipe.prefix, name].concat());
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(&vertex),
                compilation_options: Default::default(),
                buffers: &buffers,
            },
            primitive: wgpu::PrimitiveState { topology: recipe.topology, ..Default::default() },
            depth_stencil: recipe.depth,
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(&fragment),
                compilation_options: Default::default(),
                targets: &[Some(recipe.target)],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

struct Recipe<'a> {
    source: &'a str,
    prefix: &'static str,
    fragment: &'static str,
    groups: &'a [Option<&'a wgpu::BindGroupLayout>],
    instance: Option<wgpu::VertexBufferLayout<'static>>,
    target: wgpu::ColorTargetState,
    depth: Option<wgpu::DepthStencilState>,
    topology: wgpu::PrimitiveTopology,
}

fn depth_state(compare: wgpu::CompareFunction, writes: bool) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(writes),
        depth_compare: Some(compare),
        stencil: Default::default(),
        bias: Default::default(),
    }
}
