//! One device with all that is kept on it, and turning a frame into its passes.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use gullin_frame::{Blend, DrawList, Finish, Geometry, Lighting, Stage, Surface, TextureId};
use wgpu::util::DeviceExt;

use crate::destination::{self, Capture, LONGEST_SECTION};
use crate::grading::Grading;
use crate::pace::Pace;
use crate::passes::{Draw, Passes};
use crate::pipelines::{Mode, Pipelines, Screen, WORDS_FORMAT};
use crate::program::Program;
use crate::setup::{Instances, SCENE_BYTES};
use crate::stopwatch::Stopwatch;
use crate::target::Target;
use crate::textures::{Textures, descriptor};
use crate::uploads::Uploads;
use crate::{OpenError, RenderError, adapter};

/// The width of the texture of records, as `common.wgsl` has it.
const RECORDS_ACROSS: usize = 2048;
/// Mesa's rasteriser keeps about a kilobyte for each quad until its pass ends.
const MOST_A_SOFTWARE_PASS: u32 = 8192;
/// About as many of a shader's operations as drawing a pixel of a plain sprite takes.
const OPERATIONS_A_PLAIN_PIXEL: f64 = 64.0;

pub(crate) struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) pipelines: Pipelines,
    textures: Textures,
    target: Option<Target>,
    /// The vertex buffers for flat quads and for facets.
    uploads: [Uploads; 2],
    most_a_pass: u32,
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
            target: None,
            uploads: Default::default(),
            most_a_pass: if adapter::describe(adapter).software {
                MOST_A_SOFTWARE_PASS
            } else {
                u32::MAX
            },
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
        self.textures.make_room_for(&list.textures);
        let draws = self.draws(list, instances).await?;
        let records = self.records(&instances.records)?;
        let Self { device, queue, pipelines, stopwatch, uploads, most_a_pass, .. } = self;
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
                uploads[0].send(bytemuck::cast_slice(&instances.flats), device, queue)?,
                uploads[1].send(bytemuck::cast_slice(&instances.facets), device, queue)?,
            ],
            grading: Grading::new(list, target, device, pipelines),
            encode: pipelines.screen(Screen::Encode),
            stopwatch: stopwatch.as_ref(),
            has_depth: list.has_depth(),
            clear: list.clear,
            frame_size: [list.viewport.width(), list.viewport.height()],
            target,
            geometry: instances,
            draws,
            most_a_pass: *most_a_pass,
            device,
            queue,
        })
    }

    async fn draws(
        &mut self,
        list: &DrawList,
        instances: &Instances,
    ) -> Result<Vec<Draw>, RenderError> {
        let Self { device, queue, pipelines, textures, .. } = self;
        let batches =
            list.batches.iter().zip(&instances.ranges).filter(|(_, range)| !range.is_empty());
        let world_has_depth = list.has_depth();
        let mut draws = Vec::new();
        for (batch, range) in batches {
            let finish = list.finishes[batch.finish.0 as usize];
            let mask = finish.mask.map(|at| &list.masks[at as usize]);
            let mut bind = async |id: Option<TextureId>| {
                let texture = &list.textures[id.unwrap_or(batch.texture).0 as usize];
                textures.bind(texture, device, queue, pipelines).await
            };
            let images = [
                bind(None).await?,
                bind(finish.normal_map).await?,
                bind(mask.map(|mask| mask.texture)).await?,
            ];
            let (is_facet, has_depth) = (
                batch.geometry != Geometry::FlatQuads,
                world_has_depth && batch.stage < Stage::Overlay,
            );
            let plain = Program {
                is_facet,
                surface: Surface::Image,
                blend: Blend::Alpha,
                lit: false,
                lit_from_base: false,
                normal_mapped: false,
                clouded: false,
                sighted: false,
                mask: None,
            };
            let program = Program {
                surface: finish.surface,
                blend: finish.blend,
                lit: finish.lit,
                lit_from_base: finish.lit_from_base,
                clouded: finish.lit && list.lighting.clouds.is_some(),
                sighted: finish.lit && list.lighting.sight.is_some(),
                normal_mapped: finish.normal_map.is_some(),
                mask: mask.map(|mask| mask.inverted),
                ..plain
            };
            let mode = match batch.geometry {
                Geometry::Triangles => Mode::Solid,
                _ if has_depth && finish.blend == Blend::Solid => Mode::DepthWritten,
                _ if has_depth && finish.surface != Surface::Glyph => Mode::DepthTested,
                _ => Mode::Blended,
            };
            let pipeline = pipelines.draw(
                program,
                finish.shader.map(|at| &list.shaders[at as usize]),
                mode,
                has_depth,
            );
            let draw = draws.push_mut(Draw {
                stage: batch.stage,
                pipeline,
                images,
                is_facet,
                instances: range.clone(),
                clip: finish.clip,
                weight: weight(list, &finish),
            });
            // A fixed-point target clamps every blend. A float one must be made to, or what is
            // drawn over a bright sum would differ between the two.
            if matches!(finish.blend, Blend::Additive | Blend::Premultiplied)
                && pipelines.blend_format != wgpu::TextureFormat::Rgba16Unorm
            {
                let ceiling = Draw {
                    pipeline: pipelines.draw(plain, None, Mode::Ceiling, has_depth),
                    weight: 1.0,
                    ..draw.clone()
                };
                draws.push(ceiling);
            }
        }
        Ok(draws)
    }

    fn records(&self, entries: &[[u32; 4]]) -> Result<wgpu::TextureView, RenderError> {
        let size =
            [entries.len().clamp(1, RECORDS_ACROSS), entries.len().div_ceil(RECORDS_ACROSS).max(1)];
        let limit = self.device.limits().max_texture_dimension_2d as usize;
        if size[1] > limit {
            let [needed, limit] =
                [size[1], limit].map(|rows| (rows * RECORDS_ACROSS * size_of::<[u32; 4]>()) as u64);
            return Err(RenderError::TooMuchGeometry { needed, limit });
        }
        let mut entries = entries.to_vec();
        entries.resize(size[0] * size[1], [0; 4]);
        let descriptor = descriptor(
            size.map(|side| side as u32),
            WORDS_FORMAT,
            wgpu::TextureUsages::TEXTURE_BINDING,
        );
        let texture = self.device.create_texture_with_data(
            &self.queue,
            &descriptor,
            Default::default(),
            bytemuck::cast_slice(&entries),
        );
        Ok(texture.create_view(&Default::default()))
    }
}

/// Roughly how many pixels of a plain sprite take as long as one with this finish.
fn weight(list: &DrawList, finish: &Finish) -> f64 {
    let mut weight = 1.0;
    if finish.surface == Surface::Shape {
        weight += 1.0;
    }
    if finish.lit {
        for (_, shadow_maps) in list.lighting.lights.iter().take(Lighting::MOST_LIGHTS) {
            weight += 1.0 + shadow_maps.len() as f64;
        }
        weight +=
            f64::from(list.lighting.clouds.is_some()) + f64::from(list.lighting.sight.is_some());
    }
    if let Some(shader) = finish.shader {
        let operations = list.shaders[shader as usize].operations;
        weight += f64::from(operations) / OPERATIONS_A_PLAIN_PIXEL;
    }
    weight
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
