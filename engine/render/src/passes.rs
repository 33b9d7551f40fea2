//! The passes of one frame.

use std::ops::Range;

use gullin_frame::Stage;

use crate::RenderError;
use crate::grading::Grading;
use crate::meshes::ShadowTarget;
use crate::pace::Pace;
use crate::recorder::{Canvas, Recorder};
use crate::setup::{Instances, MeshRun};
use crate::stopwatch::Stopwatch;
use crate::target::Target;

/// A frame whose data is on the GPU.
pub(crate) struct Passes<'a> {
    pub(crate) device: &'a wgpu::Device,
    pub(crate) queue: &'a wgpu::Queue,
    pub(crate) target: &'a Target,
    /// The size of the whole frame, of which the target may hold only a section.
    pub(crate) frame_size: [u32; 2],
    pub(crate) clear: [f32; 4],
    pub(crate) frame_group: wgpu::BindGroup,
    /// The vertex buffer for each kind of [`Items`].
    pub(crate) instances: [Option<wgpu::Buffer>; 3],
    pub(crate) shadow_map: Option<ShadowTarget>,
    /// What those vertex buffers hold, as it is on the CPU.
    pub(crate) geometry: &'a Instances,
    pub(crate) draws: Vec<Draw>,
    /// Whether the world is drawn with a depth buffer. It is not unless something writes depth.
    pub(crate) has_depth: bool,
    /// The most instances that one pass may draw.
    pub(crate) most_a_pass: u32,
    /// The most work that one submission may have, in plain pixels.
    pub(crate) submission_work: f64,
    pub(crate) grading: Option<Grading<'a>>,
    pub(crate) encode: wgpu::RenderPipeline,
    pub(crate) stopwatch: Option<&'a Stopwatch>,
}

#[derive(Clone)]
pub(crate) struct Draw {
    pub(crate) stage: Stage,
    pub(crate) pipeline: wgpu::RenderPipeline,
    /// For quads: the picture, the normal map and the mask. For meshes: the view, the mesh and its maps.
    pub(crate) groups: [wgpu::BindGroup; 3],
    pub(crate) items: Items,
    /// Which of those items it draws.
    pub(crate) instances: Range<u32>,
    /// Its left, top, right and bottom edges in the frame.
    pub(crate) clip: Option<[u16; 4]>,
    /// Roughly how many pixels of a plain sprite take as long as one of its own.
    pub(crate) weight: f64,
}

/// The list of [`Instances`] that a draw takes its items from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Items {
    Flats,
    Facets,
    MeshRuns,
}

impl Passes<'_> {
    /// Records everything up to the encoded output, for the section that starts here.
    ///
    /// With a `pace`, it submits and waits for all but the last part of a heavy section.
    pub(crate) async fn record(
        &self,
        origin: [u32; 2],
        pace: Option<&mut Pace<'_>>,
    ) -> Result<wgpu::CommandEncoder, RenderError> {
        let section = [origin, self.target.size, self.frame_size];
        self.queue.write_buffer(&self.target.section, 0, bytemuck::bytes_of(&section));
        let mut recorder = Recorder::new(self, origin, pace);
        if let Some(stopwatch) = self.stopwatch {
            stopwatch.start(&mut recorder.encoder);
        }
        let [r, g, b, a] = self.clear.map(|channel| f64::from(channel.clamp(0.0, 1.0)));
        let clear = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a });

        let is_split = self.has_depth || self.grading.is_some();
        let (casters, seen) =
            self.draws.split_at(self.draws.partition_point(|draw| draw.stage == Stage::Shadows));
        if let Some(ShadowTarget { casters: view, depth }) = &self.shadow_map {
            let empty = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);
            recorder.draw(Canvas::new(view, empty, Some(depth)), casters).await?;
        }
        let (world, rest) =
            seen.split_at(seen.partition_point(|draw| !is_split || draw.stage < Stage::Overlay));
        let mut light = &self.target.light;
        let depth = self.has_depth.then(|| self.target.depth(self.device));
        recorder.draw(Canvas::new(&light.view, clear, depth), world).await?;
        if let Some(grading) = &self.grading {
            light = grading.record(&mut recorder.encoder, light);
        }
        if !rest.is_empty() {
            recorder.draw(Canvas::new(&light.view, wgpu::LoadOp::Load, None), rest).await?;
        }
        let mut encoder = recorder.encoder;
        cover(&mut encoder, &self.target.output, &self.encode, &[&light.group], 0);
        if let Some(stopwatch) = self.stopwatch {
            stopwatch.stop(&mut encoder);
        }
        Ok(encoder)
    }

    /// The left, top, right and bottom edges, in the frame, of what a draw may touch in the section
    /// that starts at `origin`.
    pub(crate) fn visible_edges(&self, draw: &Draw, origin: [u32; 2]) -> [u32; 4] {
        let edges = draw.clip.unwrap_or([0, 0, u16::MAX, u16::MAX]);
        let [left, top, right, bottom] = [0, 1, 2, 3].map(|side| {
            let start = origin[side % 2];
            u32::from(edges[side]).clamp(start, start + self.target.size[side % 2])
        });
        [left, top, right.max(left), bottom.max(top)]
    }

    pub(crate) fn draw(&self, mut pass: wgpu::RenderPass<'_>, draws: &[Draw], origin: [u32; 2]) {
        let mut last: Option<&Draw> = None;
        for draw in draws {
            if last.is_none_or(|last| last.pipeline != draw.pipeline) {
                pass.set_pipeline(&draw.pipeline);
                pass.set_bind_group(0, &self.frame_group, &[]);
                pass.set_vertex_buffer(
                    0,
                    self.instances[draw.items as usize].as_ref().map(|buffer| buffer.slice(..)),
                );
            }
            if last.and_then(|last| last.clip) != draw.clip {
                let [left, top, right, bottom] = self.visible_edges(draw, origin);
                pass.set_scissor_rect(
                    left - origin[0],
                    top - origin[1],
                    right - left,
                    bottom - top,
                );
            }
            // Meshes have a first group of their own.
            let first_group = u32::from(draw.items != Items::MeshRuns);
            for (index, group) in (first_group..).zip(&draw.groups) {
                pass.set_bind_group(index, group, &[]);
            }
            if draw.items == Items::MeshRuns {
                for run in draw.instances.clone() {
                    let MeshRun { triangles, instances, .. } =
                        &self.geometry.meshes.runs[run as usize];
                    pass.draw(3 * triangles.start..3 * triangles.end, instances.clone());
                }
            } else {
                pass.draw(0..4, draw.instances.clone());
            }
            last = Some(draw);
        }
    }
}

/// A pass over the whole of a target. Its shader is told `number`.
pub(crate) fn cover(
    encoder: &mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    pipeline: &wgpu::RenderPipeline,
    groups: &[&wgpu::BindGroup],
    number: u32,
) {
    let mut pass = begin(encoder, view, wgpu::LoadOp::default(), None);
    pass.set_pipeline(pipeline);
    for (index, group) in (0..).zip(groups) {
        pass.set_bind_group(index, *group, &[]);
    }
    pass.draw(number * 3..number * 3 + 3, 0..1);
}

pub(crate) fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
    depth: Option<(&wgpu::TextureView, wgpu::Operations<f32>)>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let colour =
        wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(colour)],
        depth_stencil_attachment: depth.map(|(view, operations)| {
            wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(operations),
                stencil_ops: None,
            }
        }),
        ..Default::default()
    })
}
