//! Opening a renderer in a browser, and showing frames on a canvas.

use gullin_frame::DrawList;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{HtmlCanvasElement, OffscreenCanvas, WebGl2RenderingContext};
use wgpu::CurrentSurfaceTexture as Current;

use crate::pipelines::COPY_FORMATS;
use crate::{AdapterInfo, OpenError, Precision, RenderError, Renderer, adapter};

/// One of a browser's two ways to the GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BrowserBackend {
    /// WebGPU.
    WebGpu,
    /// WebGL2, for a browser that lacks WebGPU.
    WebGl2,
}

/// A renderer that draws to a canvas, and blends at 16 bits as a window does.
///
/// A canvas keeps its first backend for good, and a browser's adapter gives only one device. So
/// after any failure, open another presenter on another canvas.
pub struct CanvasPresenter {
    surface: wgpu::Surface<'static>,
    /// Its size is zero until the first frame.
    settings: wgpu::SurfaceConfiguration,
    renderer: Renderer,
}

impl BrowserBackend {
    /// The backend called `webgl2`, or for any other name WebGPU.
    pub fn named(name: &str) -> Self {
        if name == "webgl2" { Self::WebGl2 } else { Self::WebGpu }
    }

    fn failure(self, cause: impl ToString) -> OpenError {
        let backend = if self == Self::WebGpu { "WebGPU" } else { "WebGL2" };
        OpenError::Browser { backend, cause: cause.to_string() }
    }

    async fn connect(
        self,
        canvas: wgpu::SurfaceTarget<'static>,
    ) -> Result<(wgpu::Surface<'static>, wgpu::Adapter), OpenError> {
        let backends =
            if self == Self::WebGpu { wgpu::Backends::BROWSER_WEBGPU } else { wgpu::Backends::GL };
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            flags: wgpu::InstanceFlags::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let surface = instance.create_surface(canvas).map_err(|error| self.failure(error))?;
        let wanted = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter =
            instance.request_adapter(&wanted).await.map_err(|error| self.failure(error))?;
        Ok((surface, adapter))
    }
}

impl Renderer {
    /// Opens a renderer that reads frames back, at the best precision that the backend has.
    pub async fn open_in_browser(backend: BrowserBackend) -> Result<Self, OpenError> {
        let canvas = OffscreenCanvas::new(1, 1)
            .map_err(|error: JsValue| backend.failure(format!("{error:?}")))?;
        let target = wgpu::SurfaceTarget::OffscreenCanvas(canvas.clone());
        let (_, adapter) = backend.connect(target).await?;
        if backend == BrowserBackend::WebGl2 && blends_floats(&canvas) {
            let info = AdapterInfo { precision: Precision::Full, ..adapter::describe(&adapter) };
            let (format, features) = (wgpu::TextureFormat::Rgba32Float, wgpu::Features::empty());
            return Self::start_as(&adapter, info, format, features).await;
        }
        Self::start(&adapter, Precision::Full, false).await
    }
}

/// wgpu has no feature for this extension of WebGL2, so the context is asked.
fn blends_floats(canvas: &OffscreenCanvas) -> bool {
    let Ok(Some(context)) = canvas.get_context("webgl2") else { return false };
    let context: WebGl2RenderingContext = context.unchecked_into();
    matches!(context.get_extension("EXT_float_blend"), Ok(Some(_)))
}

impl CanvasPresenter {
    /// Opens a backend on a canvas that has never been drawn to.
    pub async fn open(
        canvas: HtmlCanvasElement,
        backend: BrowserBackend,
    ) -> Result<Self, OpenError> {
        let (surface, adapter) = backend.connect(wgpu::SurfaceTarget::Canvas(canvas)).await?;
        let formats = surface.get_capabilities(&adapter).formats;
        let format = formats.into_iter().find(|format| COPY_FORMATS.contains(format));
        let (settings, format) = (surface.get_default_config(&adapter, 0, 0).zip(format))
            .ok_or_else(|| backend.failure("it cannot draw to a canvas"))?;
        let renderer = Renderer::start(&adapter, Precision::Half, false).await?;
        Ok(Self { surface, settings: wgpu::SurfaceConfiguration { format, ..settings }, renderer })
    }

    /// Shows a frame. The canvas takes the frame's size.
    pub async fn present(&mut self, list: &DrawList) -> Result<(), RenderError> {
        let Self { surface, settings, renderer } = self;
        let size = [list.viewport.width(), list.viewport.height()];
        renderer
            .with_gpu(list, async |gpu, instances| {
                // Drawing may yield to the browser, and a canvas's texture does not outlast that.
                let drawn = gpu.draw(list, instances).await?;
                if [settings.width, settings.height] != size {
                    [settings.width, settings.height] = size;
                    surface.configure(&gpu.device, settings);
                }
                let (Current::Success(texture) | Current::Suboptimal(texture)) =
                    surface.get_current_texture()
                else {
                    return Err(RenderError::device("the canvas was lost"));
                };
                gpu.submit_into(drawn, &texture.texture);
                gpu.queue.present(texture);
                Ok(())
            })
            .await
    }
}
