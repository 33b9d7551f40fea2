//! Showing the engine's frames and images among egui's widgets.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use eframe::egui_wgpu::RenderState;
use egui::{ColorImage, Context, Rect, TextureHandle, TextureId, TextureOptions, pos2};
use gullin_draw::DrawError;
use gullin_frame::{DrawList, TexelRect, Texture, Viewport};
use gullin_render::{OpenError, Renderer, wgpu};
use gullin_world::World;
use image::RgbaImage;

/// The whole of a texture, in egui's texture coordinates.
pub(crate) const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

/// The engine's renderer, on the window's own device.
pub(crate) struct Graphics {
    window: RenderState,
    renderer: Renderer,
    /// How long the renderer has been called for, in all.
    pub(crate) time_spent: Cell<Duration>,
}

/// A texture that the engine draws into and egui shows.
pub(crate) struct Canvas {
    graphics: Rc<Graphics>,
    target: Option<(wgpu::Texture, TextureId)>,
}

impl Graphics {
    pub(crate) fn new(window: RenderState) -> Result<Self, OpenError> {
        let renderer = Renderer::on_device(&window.adapter, &window.device, &window.queue)?;
        Ok(Self { window, renderer, time_spent: Cell::default() })
    }
}

impl Canvas {
    pub(crate) fn new(graphics: &Rc<Graphics>) -> Self {
        Self { graphics: graphics.clone(), target: None }
    }

    /// The last frame that was drawn, if there is one.
    pub(crate) fn texture(&self) -> Option<TextureId> {
        self.target.as_ref().map(|(_, id)| *id)
    }

    /// Renders what a drawer made of a world. If either of them fails, it returns the cause in words.
    pub(crate) fn draw(
        &mut self,
        list: Result<&DrawList, DrawError>,
        world: &World,
    ) -> Result<(), String> {
        let list = list.map_err(|error| error.explain(world).summary())?;
        let size = [list.viewport.width(), list.viewport.height()];
        let texture = match &self.target {
            Some((texture, _)) if [texture.width(), texture.height()] == size => texture.clone(),
            _ => self.resize(size),
        };
        let started = Instant::now();
        let result = self.graphics.renderer.draw_into(list, &texture);
        self.graphics.time_spent.update(|time| time + started.elapsed());
        result.map_err(|error| error.to_string())
    }

    fn resize(&mut self, size: [u32; 2]) -> wgpu::Texture {
        let RenderState { device, renderer, .. } = &self.graphics.window;
        let [width, height] = size.map(|side| side.min(device.limits().max_texture_dimension_2d));
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("editor view"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8Unorm,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        let (view, filter) = (texture.create_view(&Default::default()), wgpu::FilterMode::Linear);
        let mut renderer = renderer.write();
        let id = match self.texture() {
            Some(id) => {
                renderer.update_egui_texture_from_wgpu_texture(device, &view, filter, id);
                id
            }
            None => renderer.register_native_texture(device, &view, filter),
        };
        self.target = Some((texture.clone(), id));
        texture
    }
}

impl Drop for Canvas {
    fn drop(&mut self) {
        if let Some(id) = self.texture() {
            self.graphics.window.renderer.write().free_texture(&id);
        }
    }
}

/// The size in physical pixels of a part of the window, unless it has none.
pub(crate) fn viewport_of(rect: Rect, context: &Context) -> Option<Viewport> {
    let pixels = (rect.size() * context.pixels_per_point()).round();
    Viewport::new(pixels.x as u32, pixels.y as u32).ok()
}

/// The largest rectangle of some proportions that fits in the middle of another.
pub(crate) fn fitted(size: egui::Vec2, within: Rect) -> Rect {
    let scale = (within.size() / size).min_elem().max(0.0);
    Rect::from_center_size(within.center(), size * scale)
}

/// Gives an image to egui. It keeps sharp texels when it is enlarged.
pub(crate) fn upload(context: &Context, image: &RgbaImage) -> TextureHandle {
    let most = context.input(|input| input.max_texture_side) as u32;
    let longest = image.width().max(image.height());
    if longest > most {
        let shrunk = |side: u32| (u64::from(side) * u64::from(most) / u64::from(longest)).max(1);
        let [width, height] = [image.width(), image.height()].map(|side| shrunk(side) as u32);
        return upload(context, &image::imageops::thumbnail(image, width, height));
    }
    let size = [image.width() as usize, image.height() as usize];
    let options =
        TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
    context.load_texture("picture", ColorImage::from_rgba_unmultiplied(size, image), options)
}

pub(crate) fn upload_texture(context: &Context, texture: &Texture) -> TextureHandle {
    let image = RgbaImage::from_raw(texture.width(), texture.height(), texture.texels().concat());
    upload(context, &image.unwrap_or_default())
}

/// A part of a texture, in egui's texture coordinates.
pub(crate) fn share_of(texture: &Texture, part: TexelRect) -> Rect {
    let whole = egui::vec2(texture.width() as f32, texture.height() as f32);
    Rect::from_min_size(
        (egui::vec2(part.x, part.y) / whole).to_pos2(),
        egui::vec2(part.width, part.height) / whole,
    )
}
