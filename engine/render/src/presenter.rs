use std::fmt::Debug;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use gullin_frame::DrawList;
use wgpu::CurrentSurfaceTexture as Current;
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};

use crate::passes::begin;
use crate::{AdapterInfo, OpenError, Precision, RenderError, Renderer, adapter};

/// A renderer that draws to a window. It prefers hardware, and blends at 16 bits.
pub struct Presenter {
    surface: wgpu::Surface<'static>,
    settings: wgpu::SurfaceConfiguration,
    is_configured: bool,
    pipeline: Option<wgpu::RenderPipeline>,
    renderer: Renderer,
}

impl Presenter {
    /// Opens the best adapter that can draw to a window.
    pub fn open<W>(window: &Arc<W>) -> Result<Self, OpenError>
    where
        W: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync + 'static,
    {
        let with_display =
            || adapter::without_display().with_display_handle(Box::new(window.clone()));
        let mut candidates =
            adapter::candidates(|it| !adapter::describe(it).software, &with_display)?;
        candidates.sort_by_key(|(_, it)| adapter::describe(it).software);
        let start = |(instance, adapter): &(wgpu::Instance, wgpu::Adapter)| {
            let fail = |cause: String| OpenError::Device {
                adapter: adapter::describe(adapter).to_string(),
                cause,
            };
            let surface =
                instance.create_surface(window.clone()).map_err(|it| fail(it.to_string()))?;
            let mut formats = surface
                .get_capabilities(adapter)
                .formats
                .into_iter()
                .map(|it| it.remove_srgb_suffix());
            let format = formats.find(|it| {
                matches!(it, wgpu::TextureFormat::Bgra8Unorm | wgpu::TextureFormat::Rgba8Unorm)
            });
            let (settings, format) = surface
                .get_default_config(adapter, 1, 1)
                .zip(format)
                .ok_or_else(|| fail("it cannot draw to this window".to_owned()))?;
            let settings = wgpu::SurfaceConfiguration {
                format,
                present_mode: wgpu::PresentMode::AutoVsync,
                ..settings
            };
            Ok(Self {
                renderer: Renderer::start(adapter, Precision::Half, false)?,
                surface,
                settings,
                is_configured: false,
                pipeline: None,
            })
        };
        let mut failure = None;
        let opened = candidates
            .iter()
            .find_map(|it| start(it).map_err(|it| _ = failure.get_or_insert(it)).ok());
        opened.ok_or_else(|| failure.unwrap_or(OpenError::NoAdapter { backend: None }))
    }

    /// The adapter in use.
    pub fn adapter(&self) -> &AdapterInfo {
        self.renderer.adapter()
    }

    /// Shows a frame in a window of this size. If their sizes differ, it is scaled to fit.
    pub fn present(&mut self, list: &DrawList, window: [u32; 2]) -> Result<(), RenderError> {
        let Self { surface, settings, is_configured, pipeline, renderer } = self;
        renderer.with_gpu(list, |gpu, instances| {
            let (frame, limit) = (
                [list.viewport.width(), list.viewport.height()],
                gpu.device.limits().max_texture_dimension_2d,
            );
            if let Some([width, height]) =
                [frame, window].into_iter().find(|it| it[0].max(it[1]) > limit)
            {
                return Err(RenderError::Device(format!(
                    "a window of {width}x{height} is past its limit of {limit} pixels a side"
                )));
            }
            if !std::mem::replace(is_configured, true)
                || [settings.width, settings.height] != window
            {
                [settings.width, settings.height] = window.map(|it| it.max(1));
                surface.configure(&gpu.device, settings);
            }
            let current = surface.get_current_texture();
            *is_configured =
                matches!(current, Current::Success(_) | Current::Timeout | Current::Occluded);
            let (Current::Success(texture) | Current::Suboptimal(texture)) = current else {
                return Ok(());
            };
            let view = texture.texture.create_view(&Default::default());
            let pipeline = pipeline.get_or_insert_with(|| gpu.pipelines.present(settings.format));
            let (device, queue, layout) =
                (gpu.device.clone(), gpu.queue.clone(), gpu.pipelines.light_layout.clone());
            let [frame, window] =
                [frame, [settings.width, settings.height]].map(|it| UVec2::from(it).as_vec2());
            let size = (frame * (window / frame).min_element()).round().min(window).max(Vec2::ONE);
            let corner = ((window - size) / 2.0).floor();
            gpu.render(list, instances, limit, |mut encoder, target, _| {
                let entries = &[wgpu::BindGroupEntry {
                    binding: 0,
                    resource: wgpu::BindingResource::TextureView(&target.output),
                }];
                let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
                    label: None,
                    layout: &layout,
                    entries,
                });
                let mut pass =
                    begin(&mut encoder, &view, wgpu::LoadOp::Clear(wgpu::Color::BLACK), None);
                pass.set_pipeline(pipeline);
                pass.set_bind_group(0, &group, &[]);
                pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
                pass.draw(0..3, 0..1);
                drop(pass);
                queue.submit([encoder.finish()]);
                Ok(())
            })?;
            queue.present(texture);
            Ok(())
        })
    }
}
