//! The passes of one frame.

use std::ops::Range;

use gullin_frame::Stage;

use crate::grading::Grading;
use crate::stopwatch::Stopwatch;
use crate::target::Target;

/// A frame whose data is on the GPU.
pub(crate) struct Passes<'a> {
    pub(crate) device: &'a wgpu::Device,
    pub(crate) target: &'a Target,
    pub(crate) clear: [f32; 4],
    pub(crate) frame_group: wgpu::BindGroup,
    /// The flat quads, and the facets.
    pub(crate) instances: [Option<wgpu::Buffer>; 2],
    pub(crate) draws: Vec<Draw>,
    /// Instances.
    pub(crate) most_a_pass: u32,
    pub(crate) grading: Option<Grading<'a>>,
    pub(crate) encode: wgpu::RenderPipeline,
    pub(crate) stopwatch: Option<&'a Stopwatch>,
}

#[derive(Clone)]
pub(crate) struct Draw {
    pub(crate) stage: Stage,
    pub(crate) pipeline: wgpu::RenderPipeline,
    /// Its picture, its normal map and its mask.
    pub(crate) images: [wgpu::BindGroup; 3],
    pub(crate) is_facet: bool,
    pub(crate) instances: Range<u32>,
    /// Its left, top, right and bottom edges in the frame.
    pub(crate) clip: Option<[u16; 4]>,
}

impl Passes<'_> {
    /// Records everything up to the encoded output, for the section that starts here.
    pub(crate) fn record(&self, origin: [u32; 2]) -> wgpu::CommandEncoder {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.stopwatch.iter().for_each(|it| it.start(&mut encoder));
        let [r, g, b, a] = self.clear.map(|channel| f64::from(channel.clamp(0.0, 1.0)));
        let clear = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a });

        // Without opaque geometry there is nothing to test against, and no depth buffer at all.
        let has_opaque = self.draws.first().is_some_and(|draw| draw.stage == Stage::Opaque);
        let is_split = has_opaque || self.grading.is_some();
        let (world, rest) = self
            .draws
            .split_at(self.draws.partition_point(|draw| !is_split || draw.stage < Stage::Overlay));
        let mut light = &self.target.light;
        if has_opaque {
            let depth = Some(self.target.depth(self.device));
            self.draw(begin(&mut encoder, &light.view, clear, depth), world, origin);
        } else {
            self.draw_in_passes(&mut encoder, &light.view, clear, world, origin);
        }
        if let Some(grading) = &self.grading {
            light = grading.record(&mut encoder, light);
        }
        if !rest.is_empty() {
            self.draw_in_passes(&mut encoder, &light.view, wgpu::LoadOp::Load, rest, origin);
        }
        cover(&mut encoder, &self.target.output, &self.encode, &[&light.group], 0);
        self.stopwatch.iter().for_each(|it| it.stop(&mut encoder));
        encoder
    }

    /// Always at least one, so that a frame with nothing in it is cleared.
    fn draw_in_passes(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
        mut load: wgpu::LoadOp<wgpu::Color>,
        draws: &[Draw],
        origin: [u32; 2],
    ) {
        let (mut pieces, mut room) = (Vec::new(), self.most_a_pass);
        for draw in draws {
            let mut rest = draw.instances.clone();
            while !rest.is_empty() {
                if room == 0 {
                    self.draw(begin(encoder, view, load, None), &pieces, origin);
                    (pieces, room, load) = (Vec::new(), self.most_a_pass, wgpu::LoadOp::Load);
                }
                let taken = room.min(rest.end - rest.start);
                pieces.push(Draw { instances: rest.start..rest.start + taken, ..draw.clone() });
                (rest.start, room) = (rest.start + taken, room - taken);
            }
        }
        self.draw(begin(encoder, view, load, None), &pieces, origin);
    }

    fn draw(&self, mut pass: wgpu::RenderPass<'_>, draws: &[Draw], origin: [u32; 2]) {
        pass.set_bind_group(0, &self.frame_group, &[]);
        let mut last: Option<&Draw> = None;
        for draw in draws {
            if last.is_none_or(|last| last.pipeline != draw.pipeline) {
                pass.set_pipeline(&draw.pipeline);
                pass.set_vertex_buffer(
                    0,
                    self.instances[usize::from(draw.is_facet)]
                        .as_ref()
                        .map(|buffer| buffer.slice(..)),
                );
            }
            if last.and_then(|last| last.clip) != draw.clip {
                let edges = draw.clip.unwrap_or([0, 0, u16::MAX, u16::MAX]);
                let [left, top, right, bottom] = [0, 1, 2, 3].map(|at| {
                    u32::from(edges[at])
                        .saturating_sub(origin[at % 2])
                        .min(self.target.size[at % 2])
                });
                pass.set_scissor_rect(
                    left,
                    top,
                    right.saturating_sub(left),
                    bottom.saturating_sub(top),
                );
            }
            (1..)
                .zip(&draw.images)
                .for_each(|(group, image)| pass.set_bind_group(group, image, &[]));
            pass.draw(0..4, draw.instances.clone());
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
    (0..).zip(groups).for_each(|(index, group)| pass.set_bind_group(index, *group, &[]));
    pass.draw(number * 3..number * 3 + 3, 0..1);
}

pub(crate) fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
    depth: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let colour =
        wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(colour)],
        depth_stencil_attachment: depth.map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(1.0),
                store: wgpu::StoreOp::Discard,
            }),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
