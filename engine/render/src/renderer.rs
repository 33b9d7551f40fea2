use std::sync::{Mutex, PoisonError};

use gullin_frame::DrawList;
use wgpu::util::DeviceExt;

use crate::passes::Passes;
use crate::pipelines::Pipelines;
use crate::setup::Instances;
use crate::target::Target;
use crate::textures::Textures;
use crate::{AdapterInfo, OpenError, Precision, RenderError, adapter};

/// Larger frames are drawn a section at a time, which bounds the memory they need.
const LONGEST_SECTION: u32 = 4096;

/// One graphics device. Share it between threads, and drop it before the process exits: a device
/// that is still alive then can crash the driver.
pub struct Renderer {
    info: AdapterInfo,
    /// GL has one context, and gives up on a thread that waits long for it, so threads queue here.
    gpu: Mutex<Gpu>,
}

struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipelines: Pipelines,
    textures: Textures,
    target: Option<Target>,
}

impl Renderer {
    /// Opens the best adapter that `WGPU_BACKEND` and `WGPU_ADAPTER_NAME` allow, at the best
    /// precision it has.
    pub fn open() -> Result<Self, OpenError> {
        Self::open_at_most(Precision::Full)
    }

    /// Like [`open`](Self::open), but blends at no more than `precision`.
    pub fn open_at_most(precision: Precision) -> Result<Self, OpenError> {
        let candidates = adapter::candidates(|it| adapter::describe(it).precision >= precision)?;
        let mut failure = None;
        for candidate in &candidates {
            match Self::start(candidate, precision) {
                Ok(renderer) => return Ok(renderer),
                Err(error) => failure = failure.or(Some(error)),
            }
        }
        Err(failure.unwrap_or(OpenError::NoAdapter { backend: None }))
    }

    fn start(adapter: &wgpu::Adapter, at_most: Precision) -> Result<Self, OpenError> {
        let mut info = adapter::describe(adapter);
        info.precision = info.precision.min(at_most);
        let (format, features) = adapter::blend_format(adapter, info.precision);
        let (device, queue) = adapter::start(adapter, features)?;
        let pipelines = Pipelines::new(&device, format);
        let gpu = Gpu { device, queue, pipelines, textures: Textures::default(), target: None };
        Ok(Self { info, gpu: Mutex::new(gpu) })
    }

    /// The adapter in use, and the precision it is used at.
    pub fn adapter(&self) -> &AdapterInfo {
        &self.info
    }

    /// Draws a frame and reads it back: sRGB bytes, four to a pixel, rows from the top.
    ///
    /// # Panics
    ///
    /// If a batch refers to an item or a texture that the list does not hold.
    pub fn capture(&self, list: &DrawList) -> Result<Vec<u8>, RenderError> {
        let instances = Instances::new(list);
        let mut gpu = self.gpu.lock().unwrap_or_else(PoisonError::into_inner);
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        let scopes = [Validation, Internal, OutOfMemory].map(|it| gpu.device.push_error_scope(it));
        let pixels = gpu.capture(list, &instances);
        let errors: Vec<_> =
            scopes.into_iter().rev().map(|it| pollster::block_on(it.pop())).collect();
        match errors.into_iter().flatten().next() {
            Some(error) => Err(RenderError::Device(error.to_string())),
            None => pixels,
        }
    }
}

impl Gpu {
    fn capture(&mut self, list: &DrawList, instances: &Instances) -> Result<Vec<u8>, RenderError> {
        let Self { device, queue, pipelines, textures, .. } = self;
        let (width, height) = (list.viewport.width(), list.viewport.height());
        let longest = device.limits().max_texture_dimension_2d.min(LONGEST_SECTION);
        let size = [width, height].map(|side| side.div_ceil(side.div_ceil(longest)));
        // Taken, so that a failure part of the way through never leaves a mapped buffer behind.
        let target = self.target.take().filter(|target| target.size == size);
        let target = target.unwrap_or_else(|| Target::new(size, device, pipelines));

        textures.forget_dropped();
        let calls = instances.calls.iter().map(|call| {
            let texture = &list.textures[call.texture.0 as usize];
            Ok((call, textures.bind(texture, device, queue, pipelines)?))
        });
        let passes = Passes {
            calls: calls.collect::<Result<_, _>>()?,
            flats: upload(device, bytemuck::cast_slice(&instances.flats))?,
            facets: upload(device, bytemuck::cast_slice(&instances.facets))?,
            clear: list.clear,
            target: &target,
            pipelines,
            device,
        };

        let mut rgba = vec![0; width as usize * height as usize * 4];
        for top in (0..height).step_by(size[1] as usize) {
            for left in (0..width).step_by(size[0] as usize) {
                let section = [left, top, size[0], size[1]];
                queue.write_buffer(&target.section, 0, bytemuck::bytes_of(&section));
                let length = size[0].min(width - left) as usize * 4;
                target.read(passes.record(), device, queue, |y, row| {
                    if top + y < height {
                        let start = ((top + y) as usize * width as usize + left as usize) * 4;
                        rgba[start..][..length].copy_from_slice(&row[..length]);
                    }
                })?;
            }
        }
        drop(passes);
        self.target = Some(target);
        Ok(rgba)
    }
}

fn upload(device: &wgpu::Device, contents: &[u8]) -> Result<Option<wgpu::Buffer>, RenderError> {
    let (needed, limit) = (contents.len() as u64, device.limits().max_buffer_size);
    if needed > limit {
        return Err(RenderError::TooMuchGeometry { needed, limit });
    }
    let usage = wgpu::BufferUsages::VERTEX;
    let descriptor = wgpu::util::BufferInitDescriptor { label: None, contents, usage };
    Ok((needed > 0).then(|| device.create_buffer_init(&descriptor)))
}
