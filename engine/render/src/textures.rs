//! Textures on the GPU, kept for as long as something else holds the original.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use gullin_frame::{Batch, DrawList, Texture, linear_from_srgb};
use wgpu::util::DeviceExt;

use crate::RenderError;
use crate::by_address::ByAddress;
use crate::mipmaps::{self, Texel};
use crate::pipelines::WORDS_FORMAT;
use crate::setup::Entry;
use crate::uploads::Uploader;
use crate::waiting::wait;

/// How many entries are in a row of a table, as the shaders have it.
const TABLE_WIDTH: usize = 2048;

/// A texture is converted and sent in bands of this many texels, so that no whole copy is made on the way.
const TEXELS_A_BAND: usize = 1 << 22;

/// The most that is kept of the textures which a frame does not use, in case a later one does.
const MOST_SPARE_BYTES: usize = 128 << 20;

/// Each sRGB byte as linear light in 16 bits, which is within 0.03 of a level everywhere.
static LINEAR: LazyLock<[u16; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| (linear_from_srgb(byte as f64 / 255.0) * 65_535.0).round() as u16)
});

#[derive(Default)]
pub(crate) struct Textures {
    /// Those without their smaller copies, and those with them.
    uploaded: [ByAddress<Texture, Uploaded>; 2],
}

/// A texture on the GPU.
#[derive(Clone)]
pub(crate) struct Uploaded {
    pub(crate) view: wgpu::TextureView,
    /// The view, bound alone.
    pub(crate) group: wgpu::BindGroup,
}

impl Textures {
    /// Frees the textures that have been dropped, and also those that a frame does not have if they
    /// take much memory.
    pub(crate) fn make_room_for(&mut self, list: &DrawList) {
        let mut wanted: BTreeSet<_> = list.textures.iter().map(Arc::as_ptr).collect();
        for batch in list.batches.iter().filter(|batch| batch.geometry.is_of_meshes()) {
            wanted.extend(textures_of(list, batch).map(|(texture, _)| Arc::as_ptr(texture)));
        }
        let mut spare_bytes = 0;
        for (uploaded, has_mipmaps) in self.uploaded.iter_mut().zip([false, true]) {
            uploaded.retain(|texture| {
                if wanted.contains(&Arc::as_ptr(texture)) {
                    return true;
                }
                let with_it = spare_bytes + stored_bytes(texture, has_mipmaps);
                if with_it <= MOST_SPARE_BYTES {
                    spare_bytes = with_it;
                }
                with_it <= MOST_SPARE_BYTES
            });
        }
    }

    /// Uploads a texture, unless it is on the GPU already.
    pub(crate) async fn get(
        &mut self,
        texture: &Arc<Texture>,
        has_mipmaps: bool,
        Uploader { device, queue, pipelines }: Uploader<'_>,
    ) -> Result<Uploaded, RenderError> {
        let known = &mut self.uploaded[usize::from(has_mipmaps)];
        if let Some(uploaded) = known.get(texture) {
            return Ok(uploaded.clone());
        }
        let [width, height] = stored_size(texture, has_mipmaps);
        let limit = device.limits().max_texture_dimension_2d;
        if width.max(height) > limit {
            let name = texture.name().to_owned();
            return Err(RenderError::TextureTooLarge { name, width, height, limit });
        }
        let view =
            upload(texture, has_mipmaps, device, queue).await?.create_view(&Default::default());
        let group =
            pipelines.bind(&pipelines.image_layout, [wgpu::BindingResource::TextureView(&view)]);
        let uploaded = Uploaded { view, group };
        known.insert(texture, uploaded.clone());
        Ok(uploaded)
    }
}

/// The textures that are bound for a batch, each with whether it has its smaller copies.
pub(crate) fn textures_of<'a>(
    list: &'a DrawList,
    batch: &Batch,
) -> impl Iterator<Item = (&'a Arc<Texture>, bool)> {
    let all = match list.meshes_of(batch).next() {
        Some(instance) => (instance.material.maps.all())
            .map(|map| map.map(|map| (&map.texture, map.sampler.mipmaps.is_some()))),
        None => {
            let finish = list.finishes[batch.finish.0 as usize];
            let mask = finish.mask.map(|position| list.masks[position as usize].texture);
            [Some(batch.texture), finish.normal_map, mask, None, None]
                .map(|id| id.map(|id| (&list.textures[id.0 as usize], false)))
        }
    };
    all.into_iter().flatten()
}

fn stored_size(texture: &Texture, has_mipmaps: bool) -> [u32; 2] {
    if has_mipmaps { mipmaps::stored_size(texture) } else { [texture.width(), texture.height()] }
}

/// The memory that a texture takes on the GPU.
pub(crate) fn stored_bytes(texture: &Texture, has_mipmaps: bool) -> usize {
    let [width, height] = stored_size(texture, has_mipmaps);
    width as usize * height as usize * size_of::<Texel>()
}

async fn upload(
    texture: &Texture,
    has_mipmaps: bool,
    device: &wgpu::Device,
    queue: &wgpu::Queue,
) -> Result<wgpu::Texture, RenderError> {
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let size = stored_size(texture, has_mipmaps);
    let uploaded = device.create_texture(&descriptor(size, wgpu::TextureFormat::Rgba16Uint, usage));
    let channel = |byte: u8| {
        if texture.is_data() { u16::from(byte) * 257 } else { LINEAR[usize::from(byte)] }
    };
    let linear = |[r, g, b, a]: [u8; 4]| [channel(r), channel(g), channel(b), u16::from(a) * 257];
    let write = |[x, y]: [u32; 2], width: u32, texels: &[Texel]| {
        let origin = wgpu::Origin3d { x, y, z: 0 };
        let bytes_per_row = Some(width * size_of::<Texel>() as u32);
        queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..uploaded.as_image_copy() },
            bytemuck::cast_slice(texels),
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None },
            wgpu::Extent3d { width, height: texels.len() as u32 / width, depth_or_array_layers: 1 },
        );
    };
    let (width, mut top) = (texture.width(), 0);
    for band in texture.texels().chunks(TEXELS_A_BAND.next_multiple_of(width as usize)) {
        write([0, top], width, &band.iter().copied().map(linear).collect::<Vec<_>>());
        top += band.len() as u32 / width;
        // The queue keeps its own copy of a band until that has been sent.
        if band.len() >= TEXELS_A_BAND {
            queue.submit([]);
            wait(device, queue, &mut || Duration::MAX).await?;
        }
    }
    if has_mipmaps {
        for level in mipmaps::levels(texture, linear) {
            write(level.corner, level.width, &level.texels);
        }
    }
    Ok(uploaded)
}

/// Uploads a list that a shader reads by index, as a texture. WebGL2 has no other way to hold one.
pub(crate) fn table(
    mut entries: Vec<Entry>,
    device: &wgpu::Device,
    queue: &wgpu::Queue,
) -> Result<wgpu::TextureView, RenderError> {
    let size = [entries.len().clamp(1, TABLE_WIDTH), entries.len().div_ceil(TABLE_WIDTH).max(1)];
    let limit = device.limits().max_texture_dimension_2d as usize;
    if size[1] > limit {
        let [needed, limit] =
            [size[1], limit].map(|rows| (rows * TABLE_WIDTH * size_of::<Entry>()) as u64);
        return Err(RenderError::TooMuchGeometry { needed, limit });
    }
    entries.resize(size[0] * size[1], [0; 4]);
    let usage = wgpu::TextureUsages::TEXTURE_BINDING;
    let descriptor = descriptor(size.map(|side| side as u32), WORDS_FORMAT, usage);
    let bytes = bytemuck::cast_slice(&entries);
    let texture = device.create_texture_with_data(queue, &descriptor, Default::default(), bytes);
    Ok(texture.create_view(&Default::default()))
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
