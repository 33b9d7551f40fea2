//! Textures on the GPU, kept for as long as something else holds the original.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Weak};

use gullin_frame::Texture;
use wgpu::util::DeviceExt;

use crate::RenderError;
use crate::pipelines::Pipelines;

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
    /// By address. The weak reference stops that address from being given to another texture.
    uploaded: BTreeMap<usize, (Weak<Texture>, wgpu::BindGroup)>,
}

impl Textures {
    pub(crate) fn forget_dropped(&mut self) {
        self.uploaded.retain(|_, (texture, _)| texture.strong_count() > 0);
    }

    pub(crate) fn bind(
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
        let linear = |byte: u8| {
            if texture.is_data() { u16::from(byte) * 257 } else { LINEAR[usize::from(byte)] }
        };
        let texels: Vec<[u16; 4]> = (texture.texels().iter())
            .map(|&[r, g, b, a]| [linear(r), linear(g), linear(b), u16::from(a) * 257])
            .collect();
        let format = wgpu::TextureFormat::Rgba16Uint;
        let descriptor = descriptor([width, height], format, wgpu::TextureUsages::TEXTURE_BINDING);
        let view = device
            .create_texture_with_data(
                queue,
                &descriptor,
                Default::default(),
                bytemuck::cast_slice(&texels),
            )
            .create_view(&Default::default());
        let group =
            pipelines.bind(&pipelines.image_layout, [wgpu::BindingResource::TextureView(&view)]);
        self.uploaded.insert(address, (Arc::downgrade(texture), group.clone()));
        Ok(group)
    }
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
