//! One device with all that is kept on it, and turning a frame into its passes.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use gullin_frame::DrawList;

use crate::destination::{self, Capture, LONGEST_SECTION};
use crate::draws::DrawMaker;
use crate::grading::Grading;
use crate::meshes::MeshStore;
use crate::pace::{HARDWARE_WORK, Pace, SOFTWARE_WORK};
use crate::passes::Passes;
use crate::pipelines::{Pipelines, Screen};
use crate::setup::{Instances, SCENE_BYTES};
use crate::stopwatch::Stopwatch;
use crate::target::Target;
use crate::textures::{Textures, table};
use crate::uploads::{Uploader, Uploads};
use crate::{OpenError, RenderError, adapter};

/// Mesa's rasteriser keeps about a kilobyte for each quad until its pass ends.
const MOST_A_SOFTWARE_PASS: u32 = 8192;

pub(crate) struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) pipelines: Pipelines,
    textures: Textures,
    meshes: MeshStore,
    target: Option<Target>,
    /// The vertex buffers for flat quads and for facets.
    uploads: [Uploads; 2],
    is_software: bool,
    stopwatch: Option<Stopwatch>,
    /// Why the device was lost, once it has been.
    pub(crate) loss: Arc<OnceLock<String>>,
    /// Whether its last frame panicked, was dropped half way, or left the device stuck.
    pub(crate) needs_restart: bool,
}

impl Gpu {
    /// Starts a device of the renderer's own.
    pub(crate) async fn start(
        adapter: &wgpu::Adapter,
        format: wgpu::TextureFormat,
        features: wgpu::Features,
    ) -> Result<Self, OpenError> {
        let (device, queue) = adapter::start(adapter, features).await?;
        let gpu = Self::on_device(adapter, device, queue, format);
        let loss = gpu.loss.clone();
        gpu.device.set_device_lost_callback(move |reason, message| {
            _ = loss.set(format!("{reason:?} {message}").trim().to_owned())
        });
        Ok(gpu)
    }

    /// Uses a device as it is. Its callbacks are left to its owner.
    pub(crate) fn on_device(
        adapter: &wgpu::Adapter,
        device: wgpu::Device,
        queue: wgpu::Queue,
        format: wgpu::TextureFormat,
    ) -> Self {
        Self {
            pipelines: Pipelines::new(&device, format),
            stopwatch: Stopwatch::new(&device),
            textures: Textures::default(),
            meshes: MeshStore::default(),
            target: None,
            uploads: Default::default(),
            is_software: adapter::describe(adapter).software,
            device,
            queue,
            loss: Arc::default(),
            needs_restart: false,
        }
    }

    /// Draws a frame and reads it back, a section at a time.
    pub(crate) async fn capture(
        &mut self,
        list: &DrawList,
        instances: &Instances,
        mut pace: Pace<'_>,
    ) -> Result<Capture, RenderError> {
        let frame = [list.viewport.width(), list.viewport.height()];
        let longest = self.device.limits().max_texture_dimension_2d.min(LONGEST_SECTION);
        let [(width, columns), (height, rows)] =
            frame.map(|side| sections(side, longest, list.effects_reach()));
        self.require_size("glowing frame", [width, height])?;
        let target = self.take_target([width, height]);
        let passes = self.prepare(list, instances, &target).await?;
        let mut capture = Capture::blank(frame);
        for row in &rows {
            for column in &columns {
                capture.add_section(&passes, [column, row], &mut pace).await?;
            }
        }
        drop(passes);
        self.target = Some(target);
        Ok(capture)
    }

    /// Draws a frame into a texture, in one submission that is not waited for.
    pub(crate) async fn draw_into(
        &mut self,
        list: &DrawList,
        instances: &Instances,
        texture: &wgpu::Texture,
    ) -> Result<(), RenderError> {
        destination::require_suitable(texture)?;
        let drawn = self.draw(list, instances).await?;
        self.submit_into(drawn, texture);
        Ok(())
    }

    /// Records a frame, for [`submit_into`](Self::submit_into).
    pub(crate) async fn draw(
        &mut self,
        list: &DrawList,
        instances: &Instances,
    ) -> Result<(wgpu::CommandEncoder, Target), RenderError> {
        let frame = [list.viewport.width(), list.viewport.height()];
        self.require_size("frame", frame)?;
        let target = self.take_target(frame);
        let passes = self.prepare(list, instances, &target).await?;
        let encoder = passes.record([0, 0], None).await?;
        drop(passes);
        Ok((encoder, target))
    }

    /// Submits a recorded frame, with a copy of it to a texture.
    pub(crate) fn submit_into(
        &mut self,
        (mut encoder, target): (wgpu::CommandEncoder, Target),
        texture: &wgpu::Texture,
    ) {
        destination::copy_to_texture(&mut encoder, &target.output, texture, &mut self.pipelines);
        self.queue.submit([encoder.finish()]);
        self.target = Some(target);
    }

    /// Refuses a frame or a window that is too large to be one texture.
    pub(crate) fn require_size(
        &self,
        what: &str,
        [width, height]: [u32; 2],
    ) -> Result<(), RenderError> {
        let limit = self.device.limits().max_texture_dimension_2d;
        if width.max(height) > limit {
            return Err(RenderError::Device(format!(
                "a {what} of {width}x{height} is past its limit of {limit} pixels a side"
            )));
        }
        Ok(())
    }

    /// Takes the target of this size, or makes one. It is put back only after a frame succeeds, so
    /// a failure never leaves its buffer mapped.
    fn take_target(&mut self, size: [u32; 2]) -> Target {
        let target = self.target.take().filter(|target| target.size == size);
        target.unwrap_or_else(|| Target::new(size, &self.device, &self.pipelines))
    }

    /// Puts a frame's textures and geometry on the device.
    async fn prepare<'a>(
        &'a mut self,
        list: &DrawList,
        instances: &'a Instances,
        target: &'a Target,
    ) -> Result<Passes<'a>, RenderError> {
        let Self { device, queue, pipelines, textures, meshes, stopwatch, uploads, .. } = self;
        textures.make_room_for(list);
        let uploader = Uploader { device, queue, pipelines };
        let mesh_frame = meshes.begin(list, &instances.meshes, &target.section, uploader)?;
        let maker = DrawMaker { list, device, queue, pipelines, textures, meshes };
        let draws = maker.all(instances, mesh_frame.as_ref()).await?;
        let records = table(instances.records.clone(), device, queue)?;
        let scene = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: SCENE_BYTES as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        queue.write_buffer(&scene, 0, bytemuck::cast_slice(&instances.scene));
        let resources = [
            target.section.as_entire_binding(),
            scene.as_entire_binding(),
            wgpu::BindingResource::TextureView(&records),
        ];
        Ok(Passes {
            frame_group: pipelines.bind(&pipelines.frame_layout, resources),
            instances: [
                uploads[0].send_flats(&instances.flats, device, queue)?,
                uploads[1].send(bytemuck::cast_slice(&instances.facets), device, queue)?,
                mesh_frame.as_ref().map(|frame| frame.records.clone()),
            ],
            shadow_map: mesh_frame.and_then(|frame| frame.shadow_map),
            grading: Grading::new(list, target, device, pipelines),
            encode: pipelines.screen(Screen::Encode),
            stopwatch: stopwatch.as_ref(),
            has_depth: list.has_depth(),
            clear: list.clear,
            frame_size: [list.viewport.width(), list.viewport.height()],
            target,
            geometry: instances,
            draws,
            most_a_pass: if self.is_software { MOST_A_SOFTWARE_PASS } else { u32::MAX },
            submission_work: if self.is_software { SOFTWARE_WORK } else { HARDWARE_WORK },
            device,
            queue,
        })
    }
}

/// Where a section starts on one side of a frame, and the part of that side which is kept from it.
pub(crate) type Section = (u32, Range<u32>);

/// Cuts one side of a frame into sections: their length, and each of them.
/// They overlap by `margin`, so that a glow or a blur crosses from one into the next. A very wide
/// margin makes them longer than `longest`, so that at least half of each is kept.
pub(crate) fn sections(side: u32, longest: u32, margin: u32) -> (u32, Vec<Section>) {
    let longest = longest.max(4 * margin);
    if side <= longest {
        return (side, vec![(0, 0..side)]);
    }
    let kept = side.div_ceil(side.div_ceil(longest - 2 * margin)).next_multiple_of(4);
    let section = |start: u32| (start.saturating_sub(margin), start..side.min(start + kept));
    (kept + 2 * margin, (0..side).step_by(kept as usize).map(section).collect())
}
