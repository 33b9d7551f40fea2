//! Where a finished frame goes: into memory, or into a texture.

use std::time::Duration;

use glam::{UVec2, Vec2};

use crate::RenderError;
use crate::gpu::Section;
use crate::pace::Pace;
use crate::passes::{Passes, begin};
use crate::pipelines::{COPY_FORMATS, Pipelines};

/// Larger captures are drawn a section at a time, which bounds the memory they need.
pub(crate) const LONGEST_SECTION: u32 = 4096;

/// A frame that has been read back.
pub(crate) struct Capture {
    /// sRGB bytes, four to a pixel, in rows from the top.
    pub(crate) rgba: Vec<u8>,
    width: usize,
    /// The time that the GPU spent drawing, if it has a stopwatch.
    pub(crate) gpu_time: Option<Duration>,
}

impl Capture {
    pub(crate) fn blank([width, height]: [u32; 2]) -> Self {
        let (width, height) = (width as usize, height as usize);
        Self { rgba: vec![0; width * height * 4], width, gpu_time: None }
    }

    /// Draws one section of the frame, and reads back the part of it that is kept.
    pub(crate) async fn add_section(
        &mut self,
        passes: &Passes<'_>,
        [(left, kept_columns), (top, kept_rows)]: [&Section; 2],
        pace: &mut Pace<'_>,
    ) -> Result<(), RenderError> {
        let encoder = passes.record([*left, *top], Some(&mut *pace)).await?;
        let copy_row = |y: u32, row: &[u8]| {
            if kept_rows.contains(&(top + y)) {
                let from = (kept_columns.start - left) as usize * 4;
                let to = ((top + y) as usize * self.width + kept_columns.start as usize) * 4;
                let length = kept_columns.len() * 4;
                self.rgba[to..][..length].copy_from_slice(&row[from..][..length]);
            }
        };
        passes.target.read(encoder, passes.device, passes.queue, pace.time_left, copy_row).await?;
        if let Some(stopwatch) = passes.stopwatch {
            let time = stopwatch.read(passes.device, passes.queue).await?;
            *self.gpu_time.get_or_insert_default() += time;
        }
        Ok(())
    }
}

/// Refuses a texture that [`copy_to_texture`] cannot draw into.
pub(crate) fn require_suitable(texture: &wgpu::Texture) -> Result<(), RenderError> {
    let is_suitable = COPY_FORMATS.contains(&texture.format())
        && texture.usage().contains(wgpu::TextureUsages::RENDER_ATTACHMENT)
        && texture.dimension() == wgpu::TextureDimension::D2
        && texture.depth_or_array_layers() == 1
        && texture.sample_count() == 1;
    if is_suitable { Ok(()) } else { Err(RenderError::UnsuitableTexture) }
}

/// Records a copy of a finished frame to the middle of a texture, scaled to fit, with black around it.
pub(crate) fn copy_to_texture(
    encoder: &mut wgpu::CommandEncoder,
    frame: &wgpu::TextureView,
    texture: &wgpu::Texture,
    pipelines: &mut Pipelines,
) {
    let [frame_size, room] =
        [frame.texture(), texture].map(|image| UVec2::new(image.width(), image.height()).as_vec2());
    let size = (frame_size * (room / frame_size).min_element()).round().min(room).max(Vec2::ONE);
    let corner = ((room - size) / 2.0).floor();

    let view = texture.create_view(&wgpu::TextureViewDescriptor {
        mip_level_count: Some(1),
        ..Default::default()
    });
    let group =
        pipelines.bind(&pipelines.light_layout, [wgpu::BindingResource::TextureView(frame)]);
    let mut pass = begin(encoder, &view, wgpu::LoadOp::Clear(wgpu::Color::BLACK), None);
    pass.set_pipeline(&pipelines.copy(texture.format()));
    pass.set_bind_group(0, &group, &[]);
    pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
    pass.draw(0..3, 0..1);
}
