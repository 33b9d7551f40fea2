//! The passes of one frame.

use gullin_frame::{Geometry, Stage};

use crate::pipelines::{Mode, Pipelines, Shape};
use crate::setup::Call;
use crate::target::Target;

/// A frame whose data is on the GPU.
pub(crate) struct Passes<'a> {
    pub(crate) device: &'a wgpu::Device,
    pub(crate) pipelines: &'a Pipelines,
    pub(crate) target: &'a Target,
    pub(crate) clear: [f32; 4],
    pub(crate) flats: Option<wgpu::Buffer>,
    pub(crate) facets: Option<wgpu::Buffer>,
    /// Each call, in order, with its texture.
    pub(crate) calls: Vec<(&'a Call, wgpu::BindGroup)>,
}

impl Passes<'_> {
    /// Records everything up to the encoded output.
    pub(crate) fn record(&self) -> wgpu::CommandEncoder {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let [r, g, b, a] = self.clear.map(f64::from);
        let mut load = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a });

        // Without opaque geometry there is nothing to test against, and no depth buffer at all.
        let has_opaque = self.calls.first().is_some_and(|(call, _)| call.stage == Stage::Opaque);
        let tested =
            self.calls.partition_point(|(call, _)| has_opaque && call.stage < Stage::Overlay);
        let (tested, blended) = self.calls.split_at(tested);
        if has_opaque {
            let depth = Some(self.target.depth(self.device));
            self.draw(
                begin(&mut encoder, &self.target.light, load, depth),
                tested,
                Mode::DepthTested,
            );
            load = wgpu::LoadOp::Load;
        }
        self.draw(begin(&mut encoder, &self.target.light, load, None), blended, Mode::Blended);

        let mut pass = begin(&mut encoder, &self.target.output, wgpu::LoadOp::default(), None);
        pass.set_pipeline(self.pipelines.encode());
        pass.set_bind_group(0, &self.target.light_group, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        encoder
    }

    fn draw(
        &self,
        mut pass: wgpu::RenderPass<'_>,
        calls: &[(&Call, wgpu::BindGroup)],
        quads: Mode,
    ) {
        pass.set_bind_group(0, &self.target.section_group, &[]);
        let mut current = None;
        for (call, texture) in calls {
            if current.replace(call.geometry) != Some(call.geometry) {
                let (shape, mode, instances) = match call.geometry {
                    Geometry::Triangles => (Shape::Facet, Mode::Opaque, &self.facets),
                    Geometry::TiltedQuads => (Shape::Facet, quads, &self.facets),
                    Geometry::FlatQuads => (Shape::Flat, quads, &self.flats),
                };
                pass.set_pipeline(self.pipelines.draw(shape, mode));
                pass.set_vertex_buffer(0, instances.as_ref().map(|buffer| buffer.slice(..)));
            }
            pass.set_bind_group(1, texture, &[]);
            pass.draw(0..4, call.instances.clone());
        }
    }
}

fn begin<'a>(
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
