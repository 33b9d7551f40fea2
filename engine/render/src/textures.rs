//! Textures on the GPU, kept for as long as something else holds the original.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock, Weak};
use std::time::Duration;

use gullin_frame::Texture;

use crate::RenderError;
use crate::pipelines::Pipelines;
use crate::waiting::wait;

/// The size of a texel on the GPU.
pub(crate) const TEXEL_BYTES: usize = size_of::<[u16; 4]>();

/// A texture is converted and sent in bands of this many texels, so that no whole copy is made on the way.
const TEXELS_A_BAND: usize = 1 << 22;

/// The most that is kept of the textures which a frame does not use, in case a later one does.
const MOST_SPARE_BYTES: usize = 128 << 20;

/// Each sRGB byte as linear light in 16 bits, which is within 0.03 of a level everywhere.
static LINEAR: LazyLock<[u16; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| {
        let srgb = byte as f64 / 255.0;
        let linear =
            if srgb <= 0.04045 { srgb / 12.92 } else { libm::pow((srgb + 0.055) / 1.055, 2.4) };
        (linear * 65_535.0).round() as u16
    })
});

#[derive(Default)]
pub(crate) struct Textures {
    /// The uploaded textures, keyed by address. The weak reference stops that address from being
    /// given to another texture.
    uploaded: BTreeMap<usize, (Weak<Texture>, wgpu::BindGroup)>,
}

impl Textures {
    /// Frees the textures that have been dropped, and also those that are not `wanted` if they take
    /// much memory.
    pub(crate) fn make_room_for(&mut self, wanted: &[Arc<Texture>]) {
        let wanted: BTreeSet<usize> =
            wanted.iter().map(|texture| Arc::as_ptr(texture).addr()).collect();
        let mut spare_bytes = 0;
        self.uploaded.retain(|address, (texture, _)| {
            let Some(texture) = texture.upgrade() else { return false };
            if wanted.contains(address) {
                return true;
            }
            let with_it = spare_bytes + texture.texels().len() * TEXEL_BYTES;
            if with_it <= MOST_SPARE_BYTES {
                spare_bytes = with_it;
            }
            with_it <= MOST_SPARE_BYTES
        });
    }

    pub(crate) async fn bind(
        &mut self,
        texture: &Arc<Texture>,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        pipelines: &Pipelines,
    ) -> Result<wgpu::BindGroup, RenderError> {
        let address = Arc::as_ptr(texture).addr();
        if let Some((_, group)) = self.uploaded.get(&address) {
            return Ok(group.clone());
        }
        let (width, height) = (texture.width(), texture.height());
        let limit = device.limits().max_texture_dimension_2d;
        if width.max(height) > limit {
            let name = texture.name().to_owned();
            return Err(RenderError::TextureTooLarge { name, width, height, limit });
        }
        let view = upload(texture, device, queue).await?.create_view(&Default::default());
        let group =
            pipelines.bind(&pipelines.image_layout, [wgpu::BindingResource::TextureView(&view)]);
        self.uploaded.insert(address, (Arc::downgrade(texture), group.clone()));
        Ok(group)
    }
}

async fn upload(
    texture: &Texture,
    device: &wgpu::Device,
    queue: &wgpu::Queue,
) -> Result<wgpu::Texture, RenderError> {
    let (width, height) = (texture.width(), texture.height());
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let uploaded =
        device.create_texture(&descriptor([width, height], wgpu::TextureFormat::Rgba16Uint, usage));
    let linear = |byte: u8| {
        if texture.is_data() { u16::from(byte) * 257 } else { LINEAR[usize::from(byte)] }
    };
    let layout = wgpu::TexelCopyBufferLayout {
        offset: 0,
        bytes_per_row: Some(width * TEXEL_BYTES as u32),
        rows_per_image: None,
    };
    let mut top = 0;
    for band in texture.texels().chunks(TEXELS_A_BAND.next_multiple_of(width as usize)) {
        let texels: Vec<[u16; 4]> = (band.iter())
            .map(|&[r, g, b, a]| [linear(r), linear(g), linear(b), u16::from(a) * 257])
            .collect();
        let rows = band.len() as u32 / width;
        let origin = wgpu::Origin3d { x: 0, y: top, z: 0 };
        queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..uploaded.as_image_copy() },
            bytemuck::cast_slice(&texels),
            layout,
            wgpu::Extent3d { width, height: rows, depth_or_array_layers: 1 },
        );
        top += rows;
        // The queue keeps its own copy of a band until that has been sent.
        if band.len() >= TEXELS_A_BAND {
            queue.submit([]);
            wait(device, queue, &mut || Duration::MAX).await?;
        }
    }
    Ok(uploaded)
}

pub(crate) fn descriptor(
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}
